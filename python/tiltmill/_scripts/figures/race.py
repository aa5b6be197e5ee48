"""Draws races: each engine's ratio along sizes or walls, or the ranking of a race on its own."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import polars as pl
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import (
    LogLocator,
    MaxNLocator,
    NullFormatter,
    PercentFormatter,
    StrMethodFormatter,
)

from .. import figures, races
from ..messages import UserError
from ..races import Race, Setting

INK = "#111827"
GREY = "#6b7280"


def draw(path: Path) -> Figure:
    found = races.read(path)
    if not found:
        raise UserError(f"{path} has no row to plot")
    standings = pl.concat(race.standings for race in found)
    visited = standings["visited"].drop_nulls().unique(maintain_order=True)
    colours = {name: f"C{number}" for number, name in enumerate(visited)}
    engines = standings["engine"].unique(maintain_order=True).to_list()

    each_panel = in_series(found)
    has_curves = any(len(series) > 1 for series in each_panel)
    across = min(len(each_panel), 2)
    down = -(-len(each_panel) // across)
    height = max(1 + 0.2 * max(len(race.standings) for race in found), 4.4 * has_curves)
    figure, panels = figures.panels(down, across, (5.5 * across + 2 * has_curves, down * height))
    for axes, series in zip(panels, each_panel, strict=False):
        if len(series) > 1:
            plot_curves(axes, series, engines)
        else:
            plot_ranking(axes, series[0], colours)
        axes.set_title(figures.literal(title(series, found)), fontsize=11, wrap=True)
    for unused in panels[len(each_panel) :]:
        unused.remove()
    if has_curves:
        keys = [Line2D([], [], **figures.line_style(number)) for number in range(len(engines))]
        figure.legend(keys, map(figures.literal, engines), loc="outside right upper", fontsize=8)
    if standings["caution"].count():
        figures.footnote(figure, "A cross marks a ratio that has a caution in the table.")
    return figure


def in_series(found: list[Race]) -> list[list[Race]]:
    """The races of each panel: those that differ in size alone, or else in walls alone."""
    by_size = together(found, lambda own: replace(own, rows=None, cols=None))
    alone = [series[0] for series in by_size if len(series) == 1]
    by_walls = together(alone, lambda own: replace(own, wall_chance=None))
    return [series for series in by_size if len(series) > 1] + by_walls


def together(found: list[Race], what_is_fixed: Callable[[Setting], Setting]) -> list[list[Race]]:
    groups: dict[object, list[Race]] = defaultdict(list)
    for number, race in enumerate(found):
        if race.setting.wall_chance is None:
            # Two files may differ in anything, so no line joins them.
            groups[number].append(race)
        else:
            groups[what_is_fixed(race.setting), race.baseline, race.repeat].append(race)
    return list(groups.values())


def title(series: list[Race], found: list[Race]) -> str:
    """Names what the panel's races share, and what tells its run from any other in the table."""
    own = series[0].setting
    words = [series[0].name]
    if varies_in_size(series):
        words = [own.puzzle, f"{100 * (own.wall_chance or 0):.4g}% walls"]
    elif len(series) > 1:
        words = [f"{own.puzzle} {own.rows}x{own.cols}"]
    told = {
        "max_moves": "no limit" if own.max_moves is None else f"limit {own.max_moves}",
        "threads": f"{own.threads} threads",
        "version": f"tiltmill {own.version}",
        "cpu": str(own.cpu),
    }
    for name, text in told.items():
        differs = len({getattr(race.setting, name) for race in found}) > 1
        if differs or (name == "max_moves" and len(series) > 1):
            words.append(text)
    if series[0].repeat:
        words.append(f"run {series[0].repeat + 1}")
    return ", ".join(words)


def varies_in_size(series: list[Race]) -> bool:
    return len({(race.setting.rows, race.setting.cols) for race in series}) > 1


def plot_curves(axes: Axes, series: list[Race], engines: list[str]) -> None:
    points = pl.concat(race.standings for race in series)
    if varies_in_size(series):
        points = points.with_columns(place=(pl.col("rows") * pl.col("cols")).sqrt())
        sizes = points.unique("place").sort("place")["place", "rows", "cols"].rows()
        names = [str(rows) if rows == cols else f"{rows}x{cols}" for _, rows, cols in sizes]
        kept, names = figures.thinned(names, 12)
        axes.set(xscale="log", xlabel="cells a side")
        axes.set_xticks([sizes[at][0] for at in kept], names)
        axes.set_xticks([], minor=True)
    else:
        points = points.with_columns(place="wall_chance")
        axes.set_xlabel("chance of a wall")
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    for (engine,), own in points.sort("place").group_by("engine", maintain_order=True):
        style = figures.line_style(engines.index(engine))
        figures.line_with_band(axes, own["place"], own, "ratio", **style)
    if len(doubtful := points.drop_nulls("caution")):
        axes.scatter(doubtful["place"], doubtful["ratio"], 25, INK, marker="x", linewidths=0.7)
    axes.set(yscale="log", ylabel=figures.literal(ratio_label(series[0])))
    tick_ratios(axes.yaxis, max(points["ratio_high"]) / min(points["ratio_low"]))


def plot_ranking(axes: Axes, race: Race, colours: dict[str, str]) -> None:
    has_ratios = race.standings["ratio"].count() > 0
    value, low, high = races.RATIOS if has_ratios else ("ns_per_board",) * 3
    ranked = race.standings.sort(value, descending=True)
    rows = range(len(ranked))
    shades = [colours.get(visited, GREY) for visited in ranked["visited"]]
    # The mark is a tick, since a dot would hide a narrow interval.
    axes.hlines(rows, ranked[low], ranked[high], colors=shades, linewidth=7, alpha=0.45)
    axes.scatter(ranked[value], rows, c=shades, marker="|", s=90)
    for row, standing in enumerate(ranked.rows(named=True)):
        cross = " \N{MULTIPLICATION SIGN}" if standing["caution"] else ""
        axes.annotate(
            f"{standing['ns_per_board']:,.0f} ns{cross}",
            (standing[high], row),
            (5, 0),
            textcoords="offset points",
            va="center",
            fontsize=7,
        )
    axes.set_yticks(rows, map(figures.literal, ranked["engine"]))

    axes.set_xlabel(figures.literal(ratio_label(race)) if has_ratios else "nanoseconds a board")
    if has_ratios:
        axes.axvline(1, color=INK, linewidth=0.6, zorder=0.9)
    least = min(ranked[low])
    most = max(ranked[high])
    margin = max(most / least, 2) ** 0.05
    axes.set(xscale="log", xlim=(least / margin, most * margin**4), ylim=(-0.7, len(ranked) - 0.3))
    tick_ratios(axes.xaxis, most / least)


def ratio_label(race: Race) -> str:
    return f"time over that of {race.baseline or 'the baseline'}, with 95% intervals"


def tick_ratios(axis: Axis, span: float) -> None:
    """Plain numbers on a logarithmic axis, whose ends are `span` times apart."""
    if span > 4:
        axis.set_major_locator(LogLocator(subs=(1, 2, 5) if span < 500 else (1,)))
    else:
        axis.set_major_locator(MaxNLocator(6))
    axis.set_major_formatter(StrMethodFormatter("{x:,g}"))
    axis.set_minor_formatter(NullFormatter())
