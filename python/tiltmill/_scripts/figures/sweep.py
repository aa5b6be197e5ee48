"""Draws a sweep: heat maps over size and walls, or curves where one of the two is fixed."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from .. import figures, shares, tables
from ..tables import solved_within

# More cells than this along a side leave no room for their numbers.
MOST_LABELLED = 14


@dataclass(frozen=True)
class Measure:
    column: str
    colours: str
    cell_format: str


MEASURES = (
    Measure("share", "viridis", "{:.0%}"),
    Measure("mean", "magma", "{:.1f}"),
    Measure("longest", "magma", "{:.0f}"),
)


def draw(path: Path) -> Figure:
    """A row of panels for each puzzle and limit."""
    counts = tables.sweep_counts(tables.scan(path))
    figures.require_rows(counts, path)
    sweeps = counts.partition_by("puzzle", "max_moves", as_dict=True)
    figure, panels = figures.panels(len(sweeps), 3, (13.5, 4.2 * len(sweeps)))
    for row, ((puzzle, limit), own) in enumerate(sweeps.items()):
        own = own.with_columns(cells=pl.col("rows") * pl.col("cols"))
        points = shares.estimate(own, "cells", "rows", "cols", "wall_chance")
        points = points.with_columns(size=pl.format("{}x{}", "rows", "cols"))
        within = "" if limit is None else f" within {limit}"
        titles = (
            f"Share {solved_within(limit)}",
            f"Mean answer{within}",
            f"Longest answer{within}",
        )
        is_grid = points["size"].n_unique() > 1 and points["wall_chance"].n_unique() > 1
        for axes, measure, title in zip(panels[3 * row :], MEASURES, titles, strict=False):
            (heat_map if is_grid else curve)(axes, points, measure)
            axes.set_title(figures.literal(f"{title}, {puzzle}"))
    totals = counts.group_by("puzzle", "max_moves", "rows", "cols", "wall_chance").agg(
        pl.col("boards").sum()
    )
    fewest = min(totals["boards"])
    most = max(totals["boards"])
    number = f"{most:,}" if fewest == most else f"{fewest:,} to {most:,}"
    figures.footnote(figure, f"{number} random boards at each point")
    return figure


def heat_map(axes: Axes, points: pl.DataFrame, measure: Measure) -> None:
    sizes = points["size"].unique(maintain_order=True).to_list()
    chances = points["wall_chance"].unique().sort().to_list()
    values = np.full((len(sizes), len(chances)), np.nan)
    for size, chance, value in points.select("size", "wall_chance", measure.column).rows():
        values[sizes.index(size), chances.index(chance)] = np.nan if value is None else value

    is_share = measure.column == "share"
    image = axes.imshow(values, measure.colours, aspect="auto", origin="lower", vmin=0)
    if is_share:
        image.set_clim(0, 1)
    axes.figure.colorbar(
        image, format=PercentFormatter(1) if is_share else None, label="" if is_share else "moves"
    )
    if max(values.shape) <= MOST_LABELLED:
        for (row, col), value in np.ndenumerate(values):
            if not np.isnan(value):
                shade = "black" if value > 0.6 * image.get_clim()[1] else "white"
                text = measure.cell_format.format(value).removesuffix("%")
                axes.text(col, row, text, color=shade, ha="center", va="center", fontsize=7)
    axes.set_xticks(*figures.thinned([f"{100 * chance:.4g}" for chance in chances], 11))
    axes.set_yticks(*figures.thinned(sizes, 20))
    axes.set(xlabel="chance of a wall, %", ylabel="size")
    axes.grid(visible=False)


def curve(axes: Axes, points: pl.DataFrame, measure: Measure) -> None:
    if points["size"].n_unique() == 1:
        places = points["wall_chance"]
        axes.set_xlabel(f"chance of a wall, at {points['size'][0]}")
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    else:
        walls = f"{100 * points['wall_chance'][0]:.4g}% walls"
        if (points["rows"] == points["cols"]).all():
            places = points["rows"]
            axes.set_xlabel(f"side, with {walls}")
            figures.whole_numbers(axes)
        else:
            places = pl.Series(range(len(points)))
            axes.set_xlabel(f"size, with {walls}")
            axes.set_xticks(*figures.thinned(points["size"].to_list(), 7))
    figures.line_with_band(axes, places, points, measure.column)
    if measure.column == "share":
        figures.as_shares(axes)
    else:
        axes.set_ylabel("moves")
        axes.set_ylim(0, 1.05 * axes.get_ylim()[1])
    if measure.column != "longest":
        axes.legend(axes.collections[:1], ["95% interval"])
