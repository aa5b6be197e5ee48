"""What the scripts share: reading tiltmill's tables lazily, and failing in one line."""

import csv
import glob
import json
import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import polars as pl

RESULT_COLUMNS = ("index", "puzzle", "rows", "cols", "walls", "status", "moves", "max_moves")
CENSUS_COLUMNS = ("status", "moves", "boards")

# Any other column is text. Nothing is inferred, so a column that begins with a million missing
# values has the right type all the same.
WHOLE_NUMBERS = {"index", "rows", "cols", "walls", "moves", "max_moves", "states", "solutions"}


class UserError(Exception):
    """Something that the user can fix, told in one line."""


def shown(text: object) -> str:
    """Text that cannot drive a terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in str(text))


def warn(message: str) -> None:
    print(f"warning: {shown(message)}", file=sys.stderr)


def run(main: Callable[[], int | None]) -> None:
    try:
        status = main()
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 0
    except KeyboardInterrupt:
        status = 130
    except (UserError, OSError, pl.exceptions.PolarsError) as error:
        sys.exit(f"{Path(sys.argv[0]).name}: {shown(str(error).strip().partition(chr(10))[0])}")
    sys.exit(status)


def scan(path: Path, needed: Iterable[str] = ()) -> pl.LazyFrame:
    """A table in any of the three formats, whatever its name, or a folder of Parquet parts."""
    table = _scan_parts(path) if path.is_dir() else _scan_file(path)
    require(table, path, needed)
    return table


def require(table: pl.LazyFrame, path: Path, needed: Iterable[str]) -> None:
    missing = [name for name in needed if name not in table.collect_schema()]
    if missing:
        raise UserError(f"{path} has no column `{missing[0]}`; is it the right table?")


def collect(table: pl.LazyFrame) -> pl.DataFrame:
    """Works through the table a piece at a time."""
    return table.collect(engine="streaming")


def is_census(table: pl.LazyFrame) -> bool:
    return tuple(table.collect_schema()) == CENSUS_COLUMNS


def census_counts(table: pl.LazyFrame) -> pl.DataFrame:
    """A census with its shards added up, the unsolvable first."""
    boards = pl.col("boards").cast(pl.Int64).sum()
    return collect(table.group_by("status", "moves").agg(boards).sort("moves"))


def solved_within(limit: int | None) -> str:
    """A limit leaves boards unsolved that have a solution, so the words must say which it is."""
    return "solvable" if limit is None else f"solved within {limit}"


def _schema(names: Iterable[str]) -> pl.Schema:
    return pl.Schema({name: pl.Int64() if name in WHOLE_NUMBERS else pl.String() for name in names})


def _scan_parts(folder: Path) -> pl.LazyFrame:
    parts = sorted(folder.glob("*.parquet"))
    if not parts:
        raise UserError(f"{folder} holds no Parquet parts")
    if (folder / "unfinished").exists():
        warn(f"the run in {folder} is not finished")
    return pl.scan_parquet(parts, glob=False)


def _scan_file(path: Path) -> pl.LazyFrame:
    if path.exists() and not path.is_file():
        raise UserError(f"{path} is not a regular file; write the table with -o")
    with path.open("rb") as file:
        first = file.readline(1 << 20)
    if first.startswith(b"PAR1"):
        return pl.scan_parquet(path, glob=False)
    if not first:
        return pl.LazyFrame(schema=_schema(RESULT_COLUMNS))
    try:
        if first.startswith(b"{"):
            return pl.scan_ndjson(glob.escape(str(path)), schema=_schema(json.loads(first)))
        names = next(csv.reader([first.decode("utf-8-sig")]))
    except (ValueError, csv.Error):
        names = []
    if len(names) < 2:
        raise UserError(f"{path} is no table; write one with `tiltmill solve -o FILE.parquet`")
    table = pl.scan_csv(path, schema=_schema(names), glob=False)
    # In CSV alone, a tag that a spreadsheet would run as a formula has an apostrophe before it.
    return table.with_columns(pl.col(pl.String).str.replace(r"^'([=+\-@\t\r])", "$1"))
