"""`--by`: telling a table's boards apart by any columns or expressions."""

import argparse
import re
from collections.abc import Iterator

import polars as pl
import polars.selectors as cs

from . import expressions, tables
from .messages import shown

# The values that tell groups apart are columns with this prefix, so they travel with the counts.
PREFIX = "--by "
COLUMNS = cs.starts_with(PREFIX)
KEY = pl.struct(COLUMNS)


def parse_with_by(parser: argparse.ArgumentParser, arguments: list[str]) -> argparse.Namespace:
    """Adds `--by` to a command's own flags, and parses them all."""
    about = "tell groups apart by this column or expression; may be given again"
    parser.add_argument("--by", metavar="SQL", action="append", default=[], help=about)
    # A tag's name or an expression may begin with a dash, which argparse would take for a flag.
    words = iter(arguments)
    joined = [f"{w}={next(words, '')}" if w in ("--by", "--x", "--y") else w for w in words]
    return parser.parse_args(joined)


def added(table: pl.LazyFrame, by: list[str]) -> pl.LazyFrame:
    return table.with_columns(**{PREFIX + text: expressions.parse(table, text) for text in by})


def count_boards(table: pl.LazyFrame, *keys: str) -> pl.DataFrame:
    """Counts the `boards` of each group and value of the keys. `pl.len()` would use 32 bits."""
    counted = table.with_columns(boards=pl.lit(1, pl.Int64))
    return tables.collect(counted.group_by(COLUMNS, *keys).agg(pl.sum("boards")))


def split(counts: pl.DataFrame) -> Iterator[tuple[str, pl.DataFrame]]:
    """Yields the label and the rows of each group, in order.

    A label is NAME=VALUE for each column, or the value alone for `puzzle` and for an empty name.
    """
    names = counts.select(COLUMNS).columns
    # CSV holds a kept column as text, and 10 must still follow 9.
    numbers = [pl.col(name).cast(pl.String).cast(pl.Float64, strict=False) for name in names]
    order = [key for pair in zip(numbers, names, strict=True) for key in pair]
    for own in counts.sort(order, maintain_order=True).partition_by(names) if names else [counts]:
        pairs = (f"{name.removeprefix(PREFIX)}={own[name][0]}" for name in names)
        yield shown(", ".join(re.sub("^(puzzle)?=", "", pair) for pair in pairs)), own
