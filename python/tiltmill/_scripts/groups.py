"""`--by`: telling a table's boards apart by any of its columns."""

import argparse
from collections.abc import Iterator

import polars as pl

from . import tables
from .messages import shown


def parse_with_by(parser: argparse.ArgumentParser, arguments: list[str]) -> argparse.Namespace:
    """Adds the flag to a command's own, and parses them all."""
    parser.add_argument(
        "--by",
        metavar="COLUMN",
        action="append",
        default=[],
        help="also tell apart by this tag or column; may be given again",
    )
    # A tag's name may begin with a dash, which argparse would take for another flag.
    words = iter(arguments)
    args = parser.parse_args([f"--by={next(words, '')}" if w == "--by" else w for w in words])
    args.by = list(dict.fromkeys(filter(None, args.by)))
    return args


def columns(table: pl.LazyFrame, by: list[str]) -> list[pl.Expr]:
    """The columns `by`, under names that no column of counts has."""
    named = zip(by, _names(by), strict=True)
    return [tables.column(table, name).alias(alias) for name, alias in named]


def split(counts: pl.DataFrame, by: list[str]) -> Iterator[tuple[str, int | None, pl.DataFrame]]:
    """The label, the limit and the counts of each group, where `counts` has those `columns`."""
    order = [pl.col("puzzle"), pl.col("max_moves")]
    for value in map(pl.col, _names(by)):
        # CSV holds a kept column as text, and 10 must still follow 9.
        order += [value.cast(pl.String).cast(pl.Float64, strict=False), value]
    groups = counts.sort(order).group_by("puzzle", "max_moves", *_names(by), maintain_order=True)
    for (puzzle, limit, *values), own in groups:
        pairs = (f", {name}={value}" for name, value in zip(by, values, strict=True))
        yield shown(f"{puzzle}{''.join(pairs)}"), limit, own


def _names(by: list[str]) -> list[str]:
    return [f"by {place}" for place in range(len(by))]
