"""Compares two runs board by board, two sweeps or censuses count by count, or two races.

Lists where they differ, and exits with 1 if they do.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from . import compare_races, tables
from .messages import UserError, shown, warn
from .tables import Kind, collect

# Tags, folds and the limit describe a run, not a board.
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


def by_window(parts: list[pl.LazyFrame]) -> dict[int, list[pl.LazyFrame]]:
    """The parts that have an index in each window."""
    windows = defaultdict(list)
    for part in parts:
        for window in collect(part.select(pl.col("index") // WINDOW).unique())["index"]:
            windows[window].append(part)
    windows.pop(None, None)
    return windows


def differences(
    runs: list[list[pl.LazyFrame]], names: list[str]
) -> Iterator[tuple[int, pl.DataFrame]]:
    """For each window of indices: how many boards it has, and those that differ."""
    windows = [by_window(parts) for parts in runs]
    for window in sorted({*windows[0], *windows[1]}):
        inside = pl.col("index").is_between(window * WINDOW, min((window + 1) * WINDOW, 2**63) - 1)
        first, second = (
            pl.concat(
                collect(part.filter(inside).select("index", *names))
                for part in own.get(window, [parts[0].head(0)])
            )
            for parts, own in zip(runs, windows, strict=True)
        )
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


def compare_counts(counts: list[pl.DataFrame], most: int) -> int:
    keys = counts[0].columns[:-1]
    first, second = ({row[:-1]: row[-1] for row in table.rows()} for table in counts)
    rows = {**first, **second}
    differing = [row for row in rows if first.get(row, 0) != second.get(row, 0)]
    for row in differing[:most]:
        told = ", ".join(f"{k} {v}" for k, v in zip(keys, row, strict=True) if v is not None)
        print(shown(f"{told}: {first.get(row, 0):,} / {second.get(row, 0):,} boards"))
    print(f"{len(differing):,} of {len(rows):,} counts differ")
    return int(bool(differing))


def compare_boards(paths: list[Path], most: int) -> int:
    runs = [[part for _, part in tables.scan_each(path, tables.RESULT_COLUMNS)] for path in paths]
    names = [name for name in COMPARED if all(name in run[0].collect_schema() for run in runs)]
    names += [name for name in tables.labels(runs[0][0]) if name in tables.labels(runs[1][0])]
    limits = [
        {limit for part in run for limit in collect(part.select("max_moves").unique())["max_moves"]}
        for run in runs
    ]
    if all(limits) and limits[0] != limits[1]:
        warn("the runs had different limits, so a board may be unsolved in one for that alone")

    boards = differing = 0
    for count, rows in differences(runs, names):
        for row in rows.head(max(most - differing, 0)).rows(named=True):
            print(shown(f"board {row['index']}: {describe(row, names)}"))
        boards += count
        differing += len(rows)
    print(f"{differing:,} of {boards:,} boards differ in {', '.join(names)}")
    return int(differing > 0)


def main(program: str, arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(program, description=__doc__)
    parser.add_argument("tables", type=Path, nargs=2, metavar="TABLE")
    parser.add_argument("--most", type=int, default=20, help="differences to list (default 20)")
    args = parser.parse_args(arguments)
    most = max(args.most, 0)

    tables.warn_if_unfinished(args.tables)
    runs = [tables.scan(path) for path in args.tables]
    match [tables.kind(run) for run in runs]:
        case [Kind.SWEEP, Kind.SWEEP]:
            return compare_counts([tables.sweep_counts(run) for run in runs], most)
        case [Kind.CENSUS, Kind.CENSUS]:
            return compare_counts([tables.census_counts(run) for run in runs], most)
        case [Kind.RACE, Kind.RACE]:
            return compare_races.compare(args.tables)
        case [Kind.RUN | Kind.GRADES, Kind.RUN | Kind.GRADES]:
            return compare_boards(args.tables, most)
        case kinds:
            raise UserError(f"cannot compare {kinds[0]} with {kinds[1]}")
