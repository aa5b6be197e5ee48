#!/usr/bin/env python3
# /// script
# requires-python = ">=3.11"
# dependencies = ["polars>=1.30"]
# ///
"""Summarises a run: the share solved, the spread of moves, and the hardest boards."""

import argparse
from pathlib import Path

import polars as pl

import tables
from tables import collect, shown, solved_within, warn


def describe(label: str, limit: int | None, counts: pl.DataFrame) -> None:
    """`counts` has the number of `boards` for each number of `moves`."""
    solved = counts.drop_nulls("moves").sort("moves")
    total, wins = int(counts["boards"].sum()), int(solved["boards"].sum())
    print(
        f"{label}: {total:,} boards, {wins:,} {solved_within(limit)} ({wins / max(total, 1):.1%})"
    )
    if wins:
        mean = (
            sum(moves * boards for moves, boards in solved.select("moves", "boards").rows()) / wins
        )
        median = solved.filter(pl.col("boards").cum_sum() >= (wins + 1) // 2)["moves"][0]
        print(f"  moves: mean {mean:.2f}, median {median}, most {solved['moves'][-1]}")


def list_hardest(table: pl.LazyFrame, top: int) -> None:
    extras = [name for name in ("path",) if name in table.collect_schema()]
    solved = table.select("index", "puzzle", "rows", "cols", "moves", *extras).drop_nulls("moves")
    hardest = collect(solved.sort("moves", "index", descending=[True, False]).head(top))
    if not hardest.is_empty():
        print("hardest:")
        for index, puzzle, rows, cols, moves, *path in hardest.rows():
            print(
                shown(
                    f"  board {index}: {puzzle} {rows}x{cols}, {moves} moves {''.join(path)}"
                ).rstrip()
            )
        print(f"to see them: tiltmill pick BOARDS --index {','.join(map(str, hardest['index']))}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, help="CSV, JSONL or Parquet, or a folder of parts")
    parser.add_argument("--top", type=int, default=5, help="hardest boards to list (default 5)")
    parser.add_argument("--by", metavar="COLUMN", help="also tell apart by this tag or column")
    args = parser.parse_args()

    table = tables.scan(args.table)
    if tables.is_census(table):
        describe("census", None, tables.census_counts(table))
        return
    by = [args.by] if args.by else []
    tables.require(table, args.table, [*tables.RESULT_COLUMNS, *by])
    group = [pl.col(name).alias("group") for name in by]
    counts = collect(
        table.group_by("puzzle", "max_moves", "status", "moves", *group).agg(
            boards=pl.len().cast(pl.Int64)
        )
    )
    if counts.is_empty():
        print("no boards")
    keys = ["puzzle", "max_moves", *(["group"] if by else [])]
    valid = counts.filter(pl.col("status") != "invalid").sort(keys)
    for (puzzle, limit, *value), own in valid.group_by(keys, maintain_order=True):
        describe(shown(f"{puzzle}, {args.by}={value[0]}" if by else puzzle), limit, own)
    if invalid := int(counts.filter(status="invalid")["boards"].sum()):
        print(f"invalid: {invalid:,} boards")

    list_hardest(table, max(args.top, 0))
    if unsolved := int(counts.filter(status="unsolved")["boards"].sum()):
        warn(
            f"this run had a limit, and some of its {unsolved:,} unsolved boards may be harder "
            "than any listed; to rank them, solve with --max-moves none"
        )


if __name__ == "__main__":
    tables.run(main)
