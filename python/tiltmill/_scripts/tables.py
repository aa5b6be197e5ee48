"""Reading tiltmill's tables lazily, and telling which kind each is."""

import csv
import enum
import glob
import itertools
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import polars as pl

from .messages import UserError, warn

RESULT_COLUMNS = ("index", "puzzle", "rows", "cols", "walls", "status", "moves", "max_moves")
CENSUS_COLUMNS = ("status", "moves", "boards")
# What tells the points of a sweep apart.
POINT_COLUMNS = ("puzzle", "rows", "cols", "wall_chance", "max_moves")
SWEEP_COLUMNS = (*POINT_COLUMNS, *CENSUS_COLUMNS)
RACE_COLUMNS = ("input", "puzzle", "engine", "visited", "ns_per_board")
BOARD_COLUMNS = ("index", "board")

VERDICTS = ("optimal", "wins", "loses", "unfinished", "unreadable")
MOVE_VALUES = ("moves_d", "moves_l", "moves_r", "moves_u")

# Any other column is text. Nothing is inferred, so a column that begins with a million missing
# values has the right type all the same.
WHOLE_NUMBERS = {"index", "rows", "cols", "walls", "moves", "max_moves", "states", "solutions"}

# A tag may have the name of a label, so what a label's text looks like tells them apart.
COUNT_OR_MISSING = r"([1-9]\d*)?"
LABELS = {
    "best_moves": r"D?L?R?U?",
    "canonical": r"[#./RBOo]*",
    "verdict": "|".join([*VERDICTS, ""]),
    "mistake": COUNT_OR_MISSING,
    "read_as": r"[DLRU]*|-1",
    **dict.fromkeys([*MOVE_VALUES, "solo_moves"], COUNT_OR_MISSING),
}
# So does their company: these labels never come without those.
COMPANIONS = {
    **dict.fromkeys(["verdict", "mistake", "read_as"], ("verdict", "mistake")),
    **dict.fromkeys(MOVE_VALUES, MOVE_VALUES),
}


class Kind(enum.StrEnum):
    """What a table holds."""

    RUN = "a run"
    GRADES = "grades"
    SWEEP = "a sweep"
    CENSUS = "a census"
    RACE = "a race"
    BOARDS = "boards alone"


def scan(path: Path, needed: Iterable[str] = ()) -> pl.LazyFrame:
    """A table in any of the three formats, whatever its name, or a folder of Parquet parts."""
    table = pl.scan_parquet(_parts(path), glob=False) if path.is_dir() else _scan_file(path)
    require(table, path, needed)
    return table


def warn_if_unfinished(paths: Iterable[Path]) -> None:
    for path in paths:
        if path.is_dir() and (path / "unfinished").exists():
            warn(f"the run in {path} is not finished")


def scan_each(path: Path, needed: Iterable[str] = ()) -> Iterator[tuple[Path, pl.LazyFrame]]:
    """A folder's parts one by one, or the one file. Polars may count only 2^32 rows at once."""
    for part in _parts(path) if path.is_dir() else [path]:
        yield part, scan(part, needed)


def require(table: pl.LazyFrame, path: Path, needed: Iterable[str]) -> None:
    missing = [name for name in needed if name not in table.collect_schema()]
    if missing:
        raise UserError(f"{path} has no column `{missing[0]}`; is it the right table?")


def collect(table: pl.LazyFrame) -> pl.DataFrame:
    """Works through the table a piece at a time."""
    return table.collect(engine="streaming")


def count_boards(table: pl.LazyFrame, keys: list[pl.Expr], **more: pl.Expr) -> pl.DataFrame:
    """The number of `boards` in each group. `pl.len()` would count in 32 bits."""
    keyed = table.select(*keys, "index", boards=pl.lit(1, pl.Int64))
    names = keyed.collect_schema().names()[: len(keys)]
    return collect(keyed.group_by(names).agg(pl.col("boards").sum(), **more))


def column(table: pl.LazyFrame, name: str) -> pl.Expr:
    """`pl.col` would take a name like `*` or `^a$` for a pattern."""
    return pl.nth(table.collect_schema().names().index(name))


def labels(table: pl.LazyFrame) -> list[str]:
    """The columns that label boards, like `verdict`, and are no tags of the same name."""
    names = [name for name in LABELS if name in table.collect_schema()]
    first = collect(table.select(names).head(1)).rows(named=True) if names else []
    return _labels(first[0]) if first else names


def kind(table: pl.LazyFrame) -> Kind:
    """A table that is no other kind is taken for a run, and told which column it lacks."""
    names = table.collect_schema().names()
    if tuple(names) == CENSUS_COLUMNS:
        return Kind.CENSUS
    if _is_sweep(names):
        return Kind.SWEEP
    if "index" not in names and "ns_per_board" in names:
        return Kind.RACE
    if tuple(names[:2]) == BOARD_COLUMNS:
        return Kind.BOARDS
    return Kind.GRADES if "verdict" in labels(table) else Kind.RUN


def census_counts(table: pl.LazyFrame) -> pl.DataFrame:
    """A census with its shards added up, the unsolvable first."""
    boards = pl.col("boards").cast(pl.Int64).sum()
    return collect(table.group_by("status", "moves").agg(boards).sort("moves"))


def sweep_counts(table: pl.LazyFrame) -> pl.DataFrame:
    """A sweep with its parts added up, in the order of a single run."""
    groups = table.group_by(*POINT_COLUMNS, "status", "moves", maintain_order=True)
    counts = collect(groups.agg(pl.col("boards").cast(pl.Int64).sum())).with_row_index("place")
    return counts.sort(pl.col("place").min().over(POINT_COLUMNS), "moves").drop("place")


def solved_within(limit: int | None) -> str:
    """A limit leaves boards unsolved that have a solution, so the words must say which it is."""
    return "solvable" if limit is None else f"solved within {limit}"


def _is_sweep(names: Iterable[str]) -> bool:
    present = set(names)
    return "index" not in present and present.issuperset(SWEEP_COLUMNS)


def _labels(row: Mapping[str, object]) -> list[str]:
    texts = {name: str(row[name] or "") for name in LABELS if name in row and row[name] != ""}
    fit = [name for name, text in texts.items() if re.fullmatch(LABELS[name], text)]
    return [name for name in fit if all(other in fit for other in COMPANIONS.get(name, ()))]


def schema(row: Mapping[str, object]) -> pl.Schema:
    """The types of a table's columns, given its first row."""
    types: dict[str, pl.DataType] = dict.fromkeys(WHOLE_NUMBERS, pl.Int64())
    types |= {name: pl.Int64() for name in _labels(row) if LABELS[name] == COUNT_OR_MISSING}
    if _is_sweep(row):
        types.update(wall_chance=pl.Float64(), boards=pl.Int64())
    return pl.Schema({name: types.get(name, pl.String()) for name in row})


def _parts(folder: Path) -> list[Path]:
    # Spark, Dask and macOS keep files of their own beside the parts.
    if parts := sorted(folder.glob("[!_.]*.parquet")):
        return parts
    raise UserError(f"{folder} holds no Parquet parts")


def _scan_file(path: Path) -> pl.LazyFrame:
    if path.exists() and not path.is_file():
        raise UserError(f"{path} is not a regular file; write the table with -o")
    with path.open("rb") as file:
        first = file.readline(1 << 20)
    if first.startswith(b"PAR1"):
        return pl.scan_parquet(path, glob=False)
    if not first:
        return pl.LazyFrame(schema=schema(dict.fromkeys(RESULT_COLUMNS)))
    try:
        if first.startswith(b"{"):
            return pl.scan_ndjson(glob.escape(str(path)), schema=schema(json.loads(first)))
        return _scan_csv(path)
    except (ValueError, csv.Error):
        raise UserError(
            f"{path} is no table; write one with `tiltmill solve -o FILE.parquet`"
        ) from None


def _scan_csv(path: Path) -> pl.LazyFrame:
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = csv.reader(file)
        header = next(rows, [])
        first = next(rows, [])
    if len(header) < 2:
        raise ValueError("too few columns")
    names = pl.DataFrame({"name": header}).select(_unguarded(pl.col("name")))["name"]
    cells = itertools.chain((cell or None for cell in first), itertools.repeat(None))
    types = schema(dict(zip(names, cells, strict=False)))
    # Polars would take some names for patterns, so the columns get theirs last.
    numbered = {str(place): kind for place, kind in enumerate(types.values())}
    table = pl.scan_csv(path, schema=numbered, has_header=False, skip_rows=1, glob=False)
    return table.select(
        (_unguarded(pl.col(place)) if kind == pl.String else pl.col(place)).alias(name)
        for place, (name, kind) in zip(numbered, types.items(), strict=True)
    )


def _unguarded(text: pl.Expr) -> pl.Expr:
    """Takes off the apostrophe that tiltmill puts in CSV before what looks like a formula."""
    is_number = text.str.contains(r"^'+[+-](\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$") & (
        text.str.strip_chars_start("'").cast(pl.Float64, strict=False).is_finite().fill_null(False)
    )
    is_guarded = text.str.contains(r"(?s)^'+[=+\-@\t\r].") & ~is_number
    return pl.when(is_guarded).then(text.str.slice(1)).otherwise(text)
