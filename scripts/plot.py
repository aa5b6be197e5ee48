#!/usr/bin/env python3
# /// script
# requires-python = ">=3.11"
# dependencies = ["polars[rt64]>=1.34", "matplotlib>=3.8"]
# ///
"""Plots a run or a sweep.

Of a run: the spread of moves, and the share solved against wall density and size. Of a sweep:
heat maps over size and walls, or curves where one of the two is fixed.
"""

import argparse
from pathlib import Path

import polars as pl
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

import figures
import shares
import sweep_figure
import tables
from tables import UserError, solved_within

FEWEST_IN_A_BIN = 100


def counted(table: pl.LazyFrame) -> pl.DataFrame:
    """Boards by kind, answer, wall density to the nearest 5%, and side."""
    marbles = (pl.col("puzzle") == "marbles").cast(pl.Int64)
    free = (pl.col("rows") - 2 * marbles) * (pl.col("cols") - 2 * marbles) - 2 - marbles
    density = (20 * pl.col("walls") / free.clip(1)).round() / 20
    side = (pl.col("rows") * pl.col("cols")).sqrt().round()
    valid = table.filter(pl.col("status") != "invalid")
    keys = [*map(pl.col, ("puzzle", "max_moves", "moves")), density.alias("density")]
    return tables.count_boards(valid, [*keys, side.alias("side")])


def full_bins(counts: pl.DataFrame, by: str) -> pl.DataFrame:
    """The share solved in each bin that is not thin.

    A handful of boards is noise, unless a handful is all there is. And the densities that few
    boards reach are reached by the smallest, which are easier, however many of them there are.
    """
    bins = shares.estimate(counts, by)
    tenth = pl.col("boards").max() / 10
    fewest = (2 * tenth).clip(0, FEWEST_IN_A_BIN)
    return bins.filter(
        pl.col("boards") >= (pl.max_horizontal(fewest, tenth) if by == "density" else fewest)
    )


def draw_run(counts: pl.DataFrame) -> Figure:
    counts = counts.sort("puzzle", "max_moves")
    figure, (moves, density, size) = figures.panels(1, 3, (11, 3.6))
    for (puzzle, limit), own in counts.group_by("puzzle", "max_moves", maintain_order=True):
        spread = own.drop_nulls("moves").group_by("moves").agg(pl.col("boards").sum()).sort("moves")
        label = figures.literal(f"{puzzle}, {solved_within(limit)}")
        moves.plot(spread["moves"], spread["boards"], marker="o", markersize=3, label=label)
        for axes, by in ((density, "density"), (size, "side")):
            bins = full_bins(own, by)
            figures.line_with_band(axes, bins[by], bins, "share")
            figures.as_shares(axes)

    limits = counts["max_moves"].unique()
    share = f"Share {solved_within(limits[0]) if len(limits) == 1 else 'solved within the limit'}"
    moves.set(title="Boards by their answer", xlabel="moves")
    if counts["moves"].count():
        moves.set_yscale("log")
    density.set(title=f"{share}, by walls", xlabel="walls among the free cells")
    density.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    size.set(title=f"{share}, by size", xlabel="side of a square with as many cells")
    for axes in (moves, size):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    moves.legend()
    figures.footnote(figure, "Bands are 95% intervals. Bins of few boards are left out.")
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, help="CSV, JSONL or Parquet, or a folder of parts")
    parser.add_argument("-o", "--output", type=Path, default=Path("run.png"))
    args = parser.parse_args()

    table = tables.scan(args.table)
    if is_sweep := tables.is_sweep(table):
        counts = tables.sweep_counts(table)
    else:
        parts = tables.scan_each(args.table, tables.RESULT_COLUMNS)
        counts = pl.concat(counted(part) for _, part in parts)
    if counts.is_empty():
        raise UserError(f"{args.table} has no board to plot")
    figures.save(sweep_figure.draw(counts) if is_sweep else draw_run(counts), args.output)


if __name__ == "__main__":
    tables.run(main)
