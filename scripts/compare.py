#!/usr/bin/env python3
# /// script
# requires-python = ">=3.11"
# dependencies = ["polars>=1.30"]
# ///
"""Compares two runs board by board, and lists where they differ. Exits with 1 if they do."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import polars as pl

import tables
from tables import UserError, collect, shown, warn

# Tags and the limit describe a run, not a board.
COMPARED = (
    "puzzle",
    "rows",
    "cols",
    "walls",
    "status",
    "moves",
    "path",
    "states",
    "solutions",
    "board",
)
# A join holds both sides in memory, so it takes this many indices at a time.
WINDOW = 5_000_000


def differences(runs: list[pl.LazyFrame], names: list[str]) -> Iterator[tuple[int, pl.DataFrame]]:
    """For each window of indices: how many boards it has, and those that differ."""
    windows = collect(pl.concat(run.select(pl.col("index") // WINDOW).unique() for run in runs))
    for window in sorted(set(windows["index"].drop_nulls())):
        inside = pl.col("index").is_between(window * WINDOW, min((window + 1) * WINDOW, 2**63) - 1)
        first, second = (collect(run.filter(inside).select("index", *names)) for run in runs)
        if any(side["index"].n_unique() < len(side) for side in (first, second)):
            raise UserError("an index comes twice in one table, so its boards cannot be paired")
        both = first.join(second, on="index", how="full", coalesce=True, suffix="_2")
        differs = pl.any_horizontal(pl.col(name).ne_missing(pl.col(f"{name}_2")) for name in names)
        yield len(both), both.filter(differs).sort("index")


def describe(row: dict[str, object], names: list[str]) -> str:
    if row["status"] is None or row["status_2"] is None:
        return f"only in the {'second' if row['status'] is None else 'first'}"
    pairs = ((name, row[name], row[f"{name}_2"]) for name in names)
    return "; ".join(
        f"{name} {one} / {other}" for name, one, other in pairs if one != other
    ).replace("None", "-")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=Path, nargs=2, metavar="TABLE")
    parser.add_argument("--most", type=int, default=20, help="differences to list (default 20)")
    args = parser.parse_args()

    runs = [tables.scan(path, tables.RESULT_COLUMNS) for path in args.tables]
    names = [name for name in COMPARED if all(name in run.collect_schema() for run in runs)]
    limits = [set(collect(run.select("max_moves").unique())["max_moves"]) for run in runs]
    if all(limits) and limits[0] != limits[1]:
        warn("the runs had different limits, so a board may be unsolved in one for that alone")

    boards = differing = 0
    for count, rows in differences(runs, names):
        for row in rows.head(max(args.most - differing, 0)).rows(named=True):
            print(shown(f"board {row['index']}: {describe(row, names)}"))
        boards, differing = boards + count, differing + len(rows)
    print(f"{differing:,} of {boards:,} boards differ in {', '.join(names)}")
    return int(differing > 0)


if __name__ == "__main__":
    tables.run(main)
