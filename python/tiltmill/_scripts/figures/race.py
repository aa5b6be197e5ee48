"""Draws races: many engines as coloured grids, and a few as curves or bars."""

from collections import defaultdict
from math import ceil, log2, sqrt
from pathlib import Path
from textwrap import fill

from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from .. import figures, races
from ..figures import literal
from ..races import Race, Standing

# More curves than this cannot be told apart.
MOST_CURVES = 8


def draw(path: Path) -> Figure:
    found = races.read(path)
    engines = list(dict.fromkeys(engine for race in found for engine in race.standings))
    as_grids = len(engines) > MOST_CURVES
    each_panel = [[race] for race in found] if as_grids else in_series(found)
    across = min(len(each_panel), 4 if as_grids else 2)
    down = ceil(len(each_panel) / across)
    size = (3.5 * across, 2.9 * down) if as_grids else (6 * across, 4 * down)
    figure, panels = figures.panels(down, across, size)
    for series in each_panel:
        axes = panels.pop(0)
        title = literal(", ".join(fact for fact in series[0].facts if fact in series[-1].facts))
        if as_grids:
            title += "\n" + plot_grid(axes, series[0])
        elif len(series) > 1:
            plot_curves(axes, series, engines)
        else:
            plot_bars(axes, series[0])
        axes.set_title(title, fontsize=9, wrap=True)
    for unused in panels:
        unused.remove()
    if any(row.caution for race in found for row in race.standings.values()):
        figures.footnote(figure, "? marks a ratio that has a caution in the table.")
    return figure


def in_series(found: list[Race]) -> list[list[Race]]:
    """Groups the races that differ in size alone, or in walls alone if there is one size."""
    has_sizes = len({(race.setting.rows, race.setting.cols) for race in found}) > 1
    groups = defaultdict(list)
    for race in found:
        fixed = race.setting
        # Two files may differ in anything, so no line joins them.
        if fixed.wall_chance is not None:
            fixed = fixed._replace(rows=0, cols=0) if has_sizes else fixed._replace(wall_chance=0)
        groups[fixed, race.baseline, race.repeat].append(race)
    return [sorted(series, key=place) for series in groups.values()]


def place(race: Race) -> tuple[float, float]:
    """Gives the side of a square with as many cells as the boards, and their chance of a wall."""
    own = race.setting
    return sqrt((own.rows or 0) * (own.cols or 0)), own.wall_chance or 0


def plot_grid(axes: Axes, race: Race) -> str:
    """Draws an encoding in each row and a table in each column, and says which pairing wins."""
    best = race.ranked()[0]
    tied = race.tied()
    cells = [row for row in race.standings.values() if row.pairing and row in race.ranked()]
    encodings = list(dict.fromkeys(row.pairing[0] for row in cells))
    tables = list(dict.fromkeys(row.pairing[1] for row in cells))
    for row in cells:
        x, y = tables.index(row.pairing[1]), encodings.index(row.pairing[0])
        # The winner is the darkest, and four times its time is the palest.
        darkness = 0.8 - 0.4 * log2(row.ratio / best.ratio)
        axes.add_patch(Rectangle((x - 0.48, y - 0.47), 0.96, 0.94, fc=colormaps["YlGn"](darkness)))
        mark = "*" if row == best else "~" * (row in tied)
        ink = "white" if darkness > 0.62 else "black"
        axes.text(x, y, marked(row) + mark, color=ink, ha="center", va="center", fontsize=8)
    axes.set_xticks(range(len(tables)), map(literal, tables))
    axes.set_yticks(range(len(encodings)), map(literal, encodings))
    axes.autoscale(tight=True)
    axes.invert_yaxis()
    axes.tick_params(length=0, labelsize=8, labeltop=True, labelbottom=False, grid_alpha=0)
    axes.set_frame_on(False)

    others = sorted(set(race.standings.values()) - set(cells), key=lambda row: row.ratio)
    listed = ", ".join(literal(f"{row.engine}={marked(row)}") for row in others)
    axes.set_xlabel(fill(f"{ratio_label(race)}; {listed}", 52), fontsize=7, loc="left")
    return literal(f"* fastest: {best.engine}") + ", ~ too close to tell" * bool(tied)


def plot_curves(axes: Axes, series: list[Race], engines: list[str]) -> None:
    has_sizes = series[0].facts[1] != series[-1].facts[1]
    for number, engine in enumerate(engines):
        if own := [race for race in series if engine in race.standings]:
            places = [place(race)[0 if has_sizes else 1] for race in own]
            rows = [race.standings[engine] for race in own]
            *_, cautions, _, ratios, lows, highs = zip(*rows, strict=True)
            style = figures.line_style(number)
            axes.plot(places, ratios, label=literal(engine), **style)
            axes.fill_between(places, lows, highs, color=style["color"], alpha=0.25, linewidth=0)
            for x, y, caution in zip(places, ratios, cautions, strict=True):
                axes.text(x, y, "?" * bool(caution))
    axes.set_xlabel("cells a side" if has_sizes else "chance of a wall")
    axes.set_ylabel(ratio_label(series[0]) + ", with 95% intervals")
    if axes.dataLim.ymax > 10 * axes.dataLim.ymin:
        axes.set_yscale("log")
    axes.legend(fontsize=8, loc="upper left", bbox_to_anchor=(1, 1))


def plot_bars(axes: Axes, race: Race) -> None:
    for row in sorted(race.standings.values(), key=lambda row: -row.ratio):
        error = [[row.ratio - row.ratio_low], [row.ratio_high - row.ratio]]
        bar = axes.barh(literal(row.engine), row.ratio, 0.6, xerr=error, color="C0")
        axes.bar_label(bar, [f"{marked(row)} ({row.ns_per_board:,.0f} ns)"], padding=4)
    axes.set_xlabel(ratio_label(race) + ", with 95% intervals")
    axes.margins(x=0.4)


def marked(row: Standing) -> str:
    return f"{row.ratio:#.3g}" + "?" * bool(row.caution)


def ratio_label(race: Race) -> str:
    return literal(f"time over that of {race.baseline}")
