#!/usr/bin/env python3
# /// script
# requires-python = ">=3.11"
# dependencies = ["polars>=1.30", "matplotlib>=3.8"]
# ///
"""Plots a run: the spread of moves, and the share solved against wall density and size."""

import argparse
from pathlib import Path

import polars as pl
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

import figures
import tables
from tables import UserError, collect, solved_within


def counted(table: pl.LazyFrame) -> pl.DataFrame:
    """Boards by kind, answer, wall density to the nearest 5%, and side."""
    marbles = (pl.col("puzzle") == "marbles").cast(pl.Int64)
    free = (pl.col("rows") - 2 * marbles) * (pl.col("cols") - 2 * marbles) - 2 - marbles
    density = (20 * pl.col("walls") / free.clip(1)).round() / 20
    side = (pl.col("rows") * pl.col("cols")).sqrt().round()
    valid = table.filter(pl.col("status") != "invalid")
    groups = valid.group_by("puzzle", "max_moves", "moves", density=density, side=side)
    return collect(groups.agg(boards=pl.len().cast(pl.Int64)))


def plot_share(axes: Axes, counts: pl.DataFrame, by: str) -> None:
    solved = pl.col("boards").filter(pl.col("moves").is_not_null()).sum()
    shares = counts.group_by(by).agg(pl.col("boards").sum(), share=solved / pl.col("boards").sum())
    # A share of a handful of boards is noise, unless a handful is all there is.
    shares = shares.filter(pl.col("boards") >= (pl.col("boards").max() / 10).clip(0, 100)).sort(by)
    axes.plot(shares[by], shares["share"], marker="o", markersize=3)
    axes.set_ylim(0, 1.02)
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, help="CSV, JSONL or Parquet, or a folder of parts")
    parser.add_argument("-o", "--output", type=Path, default=Path("run.png"))
    args = parser.parse_args()

    counts = counted(tables.scan(args.table, tables.RESULT_COLUMNS)).sort("puzzle", "max_moves")
    if counts.is_empty():
        raise UserError(f"{args.table} has no board to plot")
    figure, (moves, density, size) = figures.panels(1, 3, (11, 3.6))
    for (puzzle, limit), own in counts.group_by("puzzle", "max_moves", maintain_order=True):
        spread = own.drop_nulls("moves").group_by("moves").agg(pl.col("boards").sum()).sort("moves")
        label = figures.literal(f"{puzzle}, {solved_within(limit)}")
        moves.plot(spread["moves"], spread["boards"], marker="o", markersize=3, label=label)
        plot_share(density, own, "density")
        plot_share(size, own, "side")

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
    figures.save(figure, args.output)


if __name__ == "__main__":
    tables.run(main)
