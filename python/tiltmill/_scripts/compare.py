"""Compares two runs board by board, two sweeps or censuses count by count, or two races.

Lists where they differ, and exits with 1 if they do.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from . import compare_races, counts, tables
from .messages import UserError, shown, warn
from .tables import Table, TableKind, collect

# Tags, folds and the limit describe a run, not a board.
COMPARED = (*tables.RESULT_COLUMNS[1:-1], "path", "states", "solutions", "board")
# A join holds both sides in memory, so it takes this many indices at a time.
WINDOW = 2_000_000


def differences(runs: list[pl.LazyFrame], names: list[str]) -> Iterator[tuple[int, pl.DataFrame]]:
    """Yields, for each window of indices, its number of boards and the rows that differ."""
    windows = tables.stacked(run.select(pl.col("index") // WINDOW) for run in runs)
    for window in collect(windows.drop_nulls().unique())["index"].sort():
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
    told = "; ".join(f"{name} {one} / {other}" for name, one, other in pairs if one != other)
    return told.replace("None", "-")


def compare_counts(counted: list[pl.DataFrame], most: int) -> int:
    keys = counted[0].columns[:-1]
    first, second = ({row[:-1]: row[-1] for row in table.rows()} for table in counted)
    rows = {**first, **second}
    differing = [row for row in rows if first.get(row, 0) != second.get(row, 0)]
    for row in differing[:most]:
        told = ", ".join(f"{k} {v}" for k, v in zip(keys, row, strict=True) if v is not None)
        print(shown(f"{told}: {first.get(row, 0):,} / {second.get(row, 0):,} boards"))
    print(f"{len(differing):,} of {len(rows):,} counts differ")
    return int(bool(differing))


def compare_boards(found: list[Table], most: int) -> int:
    runs = [table.require(tables.RESULT_COLUMNS) for table in found]
    names = [name for name in COMPARED if all(name in run.collect_schema() for run in runs)]
    first, second = map(tables.labels, runs)
    names += [name for name in first if name in second and name != "fold"]
    limits = [{*collect(run.select("max_moves").unique())["max_moves"]} for run in runs]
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

    # Each window must skip the rest of its table. Rows lost that way would show as differences.
    with tables.reading(args.tables, may_skip=True) as found:
        match [table.kind for table in found]:
            case [TableKind.SWEEP, TableKind.SWEEP] | [TableKind.CENSUS, TableKind.CENSUS]:
                return compare_counts([counts.added_up(table.rows) for table in found], most)
            case [TableKind.RACE, TableKind.RACE]:
                return compare_races.compare(args.tables)
            case [TableKind.RUN | TableKind.GRADES, TableKind.RUN | TableKind.GRADES]:
                return compare_boards(found, most)
            case kinds:
                raise UserError(f"cannot compare {kinds[0]} with {kinds[1]}")
