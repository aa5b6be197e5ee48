"""Reading tiltmill's tables lazily, and telling which kind each is."""

import csv
import enum
import glob
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import groupby, product, zip_longest
from pathlib import Path

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from .messages import UserError, warn

RESULT_COLUMNS = ("index", "puzzle", "rows", "cols", "walls", "status", "moves", "max_moves")
CENSUS_COLUMNS = ("status", "moves", "boards")
# These columns tell the points of a sweep apart.
POINT_COLUMNS = ("puzzle", "rows", "cols", "wall_chance", "max_moves")
SWEEP_COLUMNS = (*POINT_COLUMNS, *CENSUS_COLUMNS)
RACE_COLUMNS = ("input", "puzzle", "engine", "visited", "ns_per_board")

VERDICTS = ("optimal", "wins", "loses", "unfinished", "unreadable")
MOVE_VALUES = ("moves_d", "moves_l", "moves_r", "moves_u")

# CSV has no types, so they go by a column's name, and any other column is text. Inferring them
# would turn the tag 007 into 7.
WHOLE_NUMBERS = "index rows cols walls moves max_moves states solutions"
# These are numbers only in a table with no `index`, since in a run they could be tags.
COUNTS = "boards threads state_bits visited_bytes"
FRACTIONS = """wall_chance ratio ratio_low ratio_high spread
    ns_per_board ns_per_state expanded_per_board touched_bytes"""

# A tag may have the name of a label, so what a label's text looks like tells them apart.
NUMBER_OR_MISSING = r"(0|[1-9]\d*)?"
LABELS = {
    "best_moves": r"D?L?R?U?",
    "canonical": r"[#./RBOo]*",
    "verdict": "|".join([*VERDICTS, ""]),
    "mistake": NUMBER_OR_MISSING,
    "read_as": r"[DLRU]*|-1",
    **dict.fromkeys([*MOVE_VALUES, "solo_moves", "fold"], NUMBER_OR_MISSING),
}
# The other columns do so too: each of these labels always comes with its companions.
COMPANIONS = {
    **dict.fromkeys(["verdict", "mistake", "read_as"], ("verdict", "mistake")),
    **dict.fromkeys(MOVE_VALUES, MOVE_VALUES),
}


class TableKind(enum.StrEnum):
    """What a table holds."""

    RUN = "a run"
    GRADES = "grades"
    SWEEP = "a sweep"
    CENSUS = "a census"
    RACE = "a race"
    BOARDS = "boards alone"


class Table:
    """A file in any of the three formats, whatever its name, or a folder of Parquet parts.

    With `may_skip`, a filter skips rows by Parquet's statistics. That is quicker, but statistics
    have no checksum, so a damaged one would lose rows in silence.
    """

    def __init__(self, path: Path, may_skip: bool = False) -> None:
        self.path = path
        self.stamps = _stamps(path)
        if not self.stamps:
            raise UserError(f"{path} holds no Parquet parts")
        self.parts = {part: _scan_file(part, may_skip) for part in self.stamps}
        # One scan of many files takes far less memory than many scans, but needs one schema.
        alike = groupby(self.parts, key=lambda part: self.parts[part].collect_schema())
        scans = (_scan_parquet(own, may_skip) for _, own in alike)
        self.rows = stacked(scans) if path.is_dir() else self.parts[path]
        self.kind = _kind(self.rows)
        if self.kind in (TableKind.SWEEP, TableKind.CENSUS):
            self.require(CENSUS_COLUMNS)

    def require(self, needed: Iterable[str]) -> pl.LazyFrame:
        """Returns the rows, once every part is known to have the columns."""
        for (path, part), name in product(self.parts.items(), needed):
            if name not in part.collect_schema():
                raise UserError(f"{path} has no column `{name}`; is it the right table?")
        return self.rows


@contextmanager
def reading(paths: list[Path], may_skip: bool = False) -> Iterator[list[Table]]:
    """Opens the tables, and fails at the end if one of them has changed meanwhile."""
    found = [Table(path, may_skip) for path in paths]
    for path in paths:
        if (path / "unfinished").exists():
            warn(f"the run in {path} is not finished")
    yield found
    # A part that a running `distribute` has added meanwhile was not read, and does no harm.
    for table in found:
        if not table.stamps.items() <= _stamps(table.path).items():
            raise UserError(f"{table.path} changed while it was read")


def stacked(parts: Iterable[pl.LazyFrame]) -> pl.LazyFrame:
    """Puts tables end to end. A part's column may be absent, or of the null type."""
    return pl.concat(parts, how="diagonal_relaxed", parallel=False)


def collect(table: pl.LazyFrame) -> pl.DataFrame:
    """Works through the table a piece at a time."""
    return table.collect(engine="streaming")


def labels(table: pl.LazyFrame) -> list[str]:
    """Lists the columns that label boards, like `verdict`, but no tags of the same name."""
    names = [name for name in LABELS if name in table.collect_schema()]
    first = collect(table.select(names).head(1)).rows(named=True) if names else []
    return _labels(first[0]) if first else names


def stem(path: Path) -> str:
    """Names a table after its file, less the extension, or after its folder."""
    return path.resolve().name if path.is_dir() else path.stem


def natural_order(text: str) -> tuple[str, str]:
    """Makes a sort key by which `part.2` comes before `part.10`, as in src/input/named.rs."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(40), text), text


def is_formula(text: pl.Expr) -> pl.Expr:
    """Tells whether CSV needs an apostrophe before the text, as in src/output/table/csv.rs."""
    bare = text.str.strip_chars_start("'")
    is_number = bare.cast(pl.Float64, strict=False).is_finite().fill_null(False)
    return bare.str.contains(r"(?s)^[=+\-@\t\r].") & ~is_number


def _kind(table: pl.LazyFrame) -> TableKind:
    """A table that is no other kind is taken for a run, and told which column it lacks."""
    names = table.collect_schema().names()
    if {*names} - {"shard"} == {*CENSUS_COLUMNS}:
        return TableKind.CENSUS
    if "index" not in names and {*names} >= {*SWEEP_COLUMNS}:
        return TableKind.SWEEP
    if "index" not in names and "ns_per_board" in names:
        return TableKind.RACE
    if names[:2] == ["index", "board"]:
        return TableKind.BOARDS
    return TableKind.GRADES if "verdict" in labels(table) else TableKind.RUN


def _labels(row: Mapping[str, object]) -> list[str]:
    given = [name for name in LABELS if name in row and row[name] != ""]
    fit = [name for name in given if re.fullmatch(LABELS[name], str(row[name] or ""))]
    return [name for name in fit if all(other in fit for other in COMPANIONS.get(name, ()))]


def number_types(row: Mapping[str, object]) -> dict[str, pl.DataType]:
    """Gives the types of the columns that tiltmill writes as numbers, given a table's first row."""
    whole = [name for name in _labels(row) if LABELS[name] == NUMBER_OR_MISSING]
    types: dict[str, pl.DataType] = dict.fromkeys([*WHOLE_NUMBERS.split(), *whole], pl.Int64())
    if "index" not in row:
        types |= dict.fromkeys(COUNTS.split(), pl.Int64())
        types |= dict.fromkeys(FRACTIONS.split(), pl.Float64())
    # A kept column may have such a name too, as `moves` with letters in it.
    numbers = (name for name in row if re.fullmatch(r"[-+.\deE]*", str(row[name] or "")))
    return {name: types[name] for name in numbers if name in types}


def _stamps(path: Path) -> dict[Path, tuple[int, int]]:
    """Gives the size and the time of modification of each of a table's files, in order."""
    if not path.is_dir():
        return {path: (path.stat().st_size, path.stat().st_mtime_ns)}
    stamps: dict[Path, tuple[int, int]] = {}
    for entry in sorted(os.scandir(path), key=lambda entry: natural_order(entry.name)):
        # Spark, Dask and macOS keep files of their own beside the parts.
        if entry.name[0] not in "_." and (entry.is_dir() or entry.name[-8:].lower() == ".parquet"):
            stamps |= _stamps(Path(entry))
    return stamps


def _scan_file(path: Path, may_skip: bool) -> pl.LazyFrame:
    if not path.is_file():
        raise UserError(f"{path} is not a regular file; write the table with -o")
    with path.open("rb") as file:
        first = file.readline(1 << 24)
    if first.startswith(b"PAR1"):
        _verify_parquet(path)
        return _scan_parquet([path], may_skip)
    if not first and path.suffix.lower() in (".parquet", ".tmb", ".gz", ".zst"):
        raise UserError(f"{path} is empty, so whatever wrote it has most likely failed")
    try:
        if first and not first.startswith(b"{"):
            return _scan_csv(path)
        return _scan_jsonl(path, first)
    except (ValueError, csv.Error):
        raise UserError(f"{path} is no table; write one with `solve -o FILE.parquet`") from None


def _verify_parquet(path: Path) -> None:
    """polars ignores the pages' checksums, so pyarrow reads the file through first."""
    try:
        with pq.ParquetFile(path, page_checksum_verification=True, pre_buffer=False) as file:
            if sum(map(len, file.iter_batches())) != file.metadata.num_rows:
                raise ValueError("its counts of rows disagree")
    except (OSError, ValueError, pa.ArrowException) as error:
        raise UserError(f"{path} is damaged: {error}") from None


def _scan_parquet(paths: Iterable[Path], may_skip: bool) -> pl.LazyFrame:
    return pl.scan_parquet([*map(Path.absolute, paths)], glob=False, use_statistics=may_skip)


def _scan_jsonl(path: Path, first: bytes) -> pl.LazyFrame:
    row = json.loads(first) if first else dict.fromkeys(RESULT_COLUMNS)
    types = dict.fromkeys({"puzzle", "status", "path"} & {*row}, pl.String()) | number_types(row)
    if not first:
        return pl.LazyFrame(schema={name: types[name] for name in row})
    name = glob.escape(str(path.absolute()))
    # A kept column's type may show only in the last row, so one pass learns the types.
    table = pl.scan_ndjson(name, infer_schema_length=None, schema_overrides=types)
    return pl.scan_ndjson(name, schema=table.collect_schema()).cast({pl.Int128: pl.UInt64})


def _scan_csv(path: Path) -> pl.LazyFrame:
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = csv.reader(file)
        header, first = next(rows, []), next(rows, [])
    if len(header) < 2:
        raise ValueError("too few columns")
    names = pl.select(_unguarded(pl.lit(pl.Series(header)))).to_series()
    numbers = number_types({name: cell or None for name, cell in zip_longest(names, first)})
    # polars would take some names for patterns, so the columns get theirs last.
    types = {str(place): numbers.get(name, pl.String()) for place, name in enumerate(names)}
    table = pl.scan_csv(path.absolute(), schema=types, has_header=False, skip_rows=1, glob=False)
    return table.with_columns(_unguarded(pl.col(pl.String))).rename(lambda at: names[int(at)])


def _unguarded(text: pl.Expr) -> pl.Expr:
    """Takes off the apostrophe that the CSV writer puts before a formula."""
    is_guarded = text.str.starts_with("'") & is_formula(text)
    return pl.when(is_guarded).then(text.str.slice(1)).otherwise(text)
