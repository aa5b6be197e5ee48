"""Draws a run: the spread of moves, and the share solved against wall density and size."""

from pathlib import Path

import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from .. import figures, groups, shares, tables
from ..tables import solved_within

FEWEST_IN_A_BIN = 100


def bins() -> list[pl.Expr]:
    """A board's `density` of walls, to the nearest 5%, and the `side` of a square of its area."""
    marbles = (pl.col("puzzle") == "marbles").cast(pl.Int64)
    # Neither the border of a marbles board nor a cell with a piece or the hole could be a wall.
    free = (pl.col("rows") - 2 * marbles) * (pl.col("cols") - 2 * marbles) - 2 - marbles
    density = (20 * pl.col("walls") / free.clip(1)).round() / 20
    side = (pl.col("rows") * pl.col("cols")).sqrt().round()
    return [density.alias("density"), side.alias("side")]


def counted(table: pl.LazyFrame, by: list[str]) -> pl.DataFrame:
    keys = [*map(pl.col, ("puzzle", "max_moves", "moves")), *bins(), *groups.columns(table, by)]
    return tables.count_boards(table.filter(pl.col("status") != "invalid"), keys)


def full_bins(counts: pl.DataFrame, by: str) -> pl.DataFrame:
    """The share solved in each bin that is not thin.

    A handful of boards is noise, unless a handful is all there is. And the densities that few
    boards reach are reached by the smallest, which are easier, however many of them there are.
    """
    tenth = pl.col("boards").max() / 10
    fewest = (2 * tenth).clip(0, FEWEST_IN_A_BIN)
    if by == "density":
        fewest = pl.max_horizontal(fewest, tenth)
    return shares.estimate(counts, by).filter(pl.col("boards") >= fewest)


def draw(path: Path, by: list[str]) -> Figure:
    parts = tables.scan_each(path, [*tables.RESULT_COLUMNS, *by])
    counts = pl.concat((counted(part, by) for _, part in parts), how="vertical_relaxed")
    figures.require_rows(counts, path)

    figure, (moves, density, size) = figures.panels(1, 3, (11, 3.6))
    for label, limit, own in groups.split(counts, by):
        plot_counts(moves, own.drop_nulls("moves"), "moves", f"{label}, {solved_within(limit)}")
        for axes, column in ((density, "density"), (size, "side")):
            points = full_bins(own, column)
            figures.line_with_band(axes, points[column], points, "share")
            figures.as_shares(axes)

    limits = counts["max_moves"].unique()
    share = f"Share {solved_within(limits[0]) if len(limits) == 1 else 'solved within the limit'}"
    moves.set(title="Boards by their answer", xlabel="moves")
    if counts["moves"].count():
        moves.set_yscale("log")
    figures.whole_numbers(moves)
    moves.legend()
    label_bins(density, size, share)
    figures.footnote(figure, "Bands are 95% intervals. Bins of few boards are left out.")
    return figure


def draw_unsolved(path: Path) -> Figure:
    """A table of boards alone, as `generate` writes, has only their walls and sizes to show."""
    parts = tables.scan_each(path, tables.BOARD_COLUMNS)
    keys = [pl.col("puzzle"), *bins()]
    counts = pl.concat(tables.count_boards(measured(part), keys) for _, part in parts)
    figures.require_rows(counts, path)

    figure, (density, size) = figures.panels(1, 2, (8, 3.6))
    for (puzzle,), own in counts.sort("puzzle").group_by("puzzle", maintain_order=True):
        plot_counts(density, own, "density", str(puzzle))
        plot_counts(size, own, "side", str(puzzle))
    for axes in (density, size):
        axes.set_ylim(0, 1.05 * axes.get_ylim()[1])
    density.legend()
    label_bins(density, size, "Boards")
    figures.footnote(figure, "For their answers, draw the table of `tiltmill solve`.")
    return figure


def measured(table: pl.LazyFrame) -> pl.LazyFrame:
    """The columns in which `solve` would describe these boards."""
    cells = pl.col("board").str
    is_marbles = cells.contains("R", literal=True)
    rows = cells.count_matches("/", literal=True).cast(pl.Int64) + 1
    cols = (cells.len_bytes() + 1) // rows - 1
    border = pl.when(is_marbles).then(2 * (rows + cols) - 4).otherwise(0)
    return table.drop_nulls("board").select(
        "index",
        puzzle=pl.when(is_marbles).then(pl.lit("marbles")).otherwise(pl.lit("coins")),
        rows=rows,
        cols=cols,
        walls=cells.count_matches("#", literal=True) - border,
    )


def plot_counts(axes: Axes, counts: pl.DataFrame, by: str, label: str) -> None:
    sums = counts.group_by(by).agg(pl.col("boards").sum()).sort(by)
    axes.plot(sums[by], sums["boards"], marker="o", markersize=3, label=figures.literal(label))


def label_bins(density: Axes, size: Axes, what: str) -> None:
    density.set(title=f"{what}, by walls", xlabel="walls among the free cells")
    density.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    size.set(title=f"{what}, by size", xlabel="side of a square with as many cells")
    figures.whole_numbers(size)
