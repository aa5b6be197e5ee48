"""Draws a sweep: heat maps over size and walls, or curves where one of the two is fixed."""

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .. import figures, groups, tables
from ..estimates import BOARDS, IS_SOLVED, MOVES, estimate, solved_within
from . import curves

# A panel has a title, the value that it estimates, and the column of the estimate that it shows.
PANELS = (
    ("Share {}", IS_SOLVED, "y"),
    ("Mean answer of solved boards", MOVES, "y"),
    ("Longest answer", MOVES, "largest"),
)


def draw(counts: pl.DataFrame) -> Figure:
    """Heat maps get a row of panels for each group, and curves share one row."""
    percent = (100 * pl.col("wall_chance")).round(10)
    counts = counts.with_columns(size=pl.format("{}x{}", "rows", "cols"), walls=percent)
    sizes, walls = counts["size"].unique(), counts["walls"].unique()
    is_grid = len(sizes) > 1 and len(walls) > 1
    x, label, note = "walls", "chance of a wall, %", f"The size is {sizes[0]}."
    if len(sizes) > 1 and not is_grid:
        x = label = "rows" if (counts["rows"] == counts["cols"]).all() else "size"
        note = f"The chance of a wall is {walls[0]:g}%."

    rows = list(groups.split(counts)) if is_grid else [("", counts)]
    width = max(0.6 + 0.22 * min(len(walls), 21) * is_grid, 2.9)
    figure, panels = figures.panels(len(rows), 3, (3 * width, 3.2 * len(rows)))
    for row, (name, own) in enumerate(rows):
        panels[3 * row].set_ylabel(name)
        for axes, (title, value, column) in zip(panels[3 * row :], PANELS, strict=False):
            title = title.format(solved_within(own))
            if is_grid:
                points = estimate(own, pl.struct("size", "walls"), value).unnest("x")
                draw_heat_map(axes, points, column, is_share=value is IS_SOLVED)
                axes.set(title=title, xlabel=label)
            else:
                curves.draw_panel(axes, estimate(own, pl.col(x), value), column, title, label)
    totals = counts.group_by(groups.COLUMNS, "size", "walls").agg(BOARDS.sum())["boards"]
    number = " to ".join(f"{total:,}" for total in sorted({min(totals), max(totals)}))
    about_curves = "" if is_grid else f" {note} {curves.BANDS}"
    figures.footnote(figure, f"Each point has {number} boards.{about_curves}")
    return figure


def draw_heat_map(axes: Axes, points: pl.DataFrame, column: str, is_share: bool) -> None:
    sizes = sorted(points["size"].unique(), key=tables.natural_order)
    walls = points["walls"].unique().sort()
    known = points.drop_nulls(column)
    values = np.full((len(sizes), len(walls)), np.nan)
    places = known["size"].cast(pl.Enum(sizes)).to_physical(), walls.search_sorted(known["walls"])
    values[places] = known[column] * (100 if is_share else 1)
    colours = {"cmap": "viridis", "vmax": 100} if is_share else {"cmap": "magma"}
    cell_format = "{:.1f}" if column == "y" and not is_share else "{:.0f}"
    image = figures.heat_map(axes, values, cell_format, origin="lower", vmin=0, **colours)
    axes.figure.colorbar(image, location="bottom", aspect=30, format="%g%%" if is_share else None)
    # As many rows and columns get their names as the axes have room for.
    axes.locator_params(integer=True, min_n_ticks=1)
    axes.xaxis.set_major_formatter(lambda at, _: f"{walls[round(at) % len(walls)]:g}")
    axes.yaxis.set_major_formatter(lambda at, _: sizes[round(at) % len(sizes)])
    axes.tick_params(labelleft=is_share)
