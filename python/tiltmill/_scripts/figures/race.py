"""Draws races: many engines as coloured grids, and a few as curves or bars."""

from collections import defaultdict
from math import ceil, sqrt
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure

from .. import figures, races
from ..messages import shown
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
    size = (3 * across, 2.1 * down) if as_grids else (4.5 * across, 3 * down)
    figure, panels = figures.panels(down, across, size)
    for series in each_panel:
        axes = panels.pop(0)
        title = shown(", ".join(fact for fact in series[0].facts if fact in series[-1].facts))
        if as_grids and sum(bool(row.pairing) for row in series[0].ranked()) > 1:
            title += "\n" + plot_grid(axes, series[0])
        elif len(series) > 1:
            plot_curves(axes, series, engines)
        else:
            plot_bars(axes, series[0])
        axes.set_title(title)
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
    best, second, *_ = ranked = race.ranked()
    tied = race.tied()
    cells = {(*row.pairing,): row for row in race.standings.values() if row in ranked}
    encodings, tables = (list(dict.fromkeys(names)) for names in zip(*cells, strict=True))
    times = [[cells[e, t].ratio if (e, t) in cells else np.nan for t in tables] for e in encodings]
    # The winner is the darkest, and three times its time is the palest.
    shades = LogNorm(0.85 * best.ratio, 3 * best.ratio)
    figures.heat_map(axes, np.array(times), "", cmap="YlGn_r", norm=shades)
    for text in axes.texts:
        row = cells[encodings[int(text.get_position()[1])], tables[int(text.get_position()[0])]]
        mark = "*" if row == best else "~" * (row in tied)
        text.set(text=marked(row) + mark, size=7, weight="bold" if mark else "normal")
    axes.set_xticks(range(len(tables)), map(shown, tables))
    axes.set_yticks(range(len(encodings)), map(shown, encodings))
    axes.set_xlabel(ratio_label(race), size=7)
    lead = "ties with ~" if tied else f"wins by {1 - best.ratio / second.ratio:.0%}"
    return "no verdict" if best.caution else shown(f"* {best.engine} {lead}")


def plot_curves(axes: Axes, series: list[Race], engines: list[str]) -> None:
    has_sizes = series[0].facts[1] != series[-1].facts[1]
    for number, engine in enumerate(engines):
        if own := [race for race in series if engine in race.standings]:
            places = [place(race)[0 if has_sizes else 1] for race in own]
            rows = [race.standings[engine] for race in own]
            *_, cautions, _, ratios, lows, highs = zip(*rows, strict=True)
            style = figures.line_style(number)
            axes.plot(places, ratios, label=shown(engine), **style)
            axes.fill_between(places, lows, highs, color=style["color"], alpha=0.25, linewidth=0)
            for x, y, caution in zip(places, ratios, cautions, strict=True):
                axes.text(x, y, "?" * bool(caution))
    axes.set_xlabel("cells a side" if has_sizes else "chance of a wall")
    axes.set_ylabel(ratio_label(series[0]) + ", with 95% intervals")
    if axes.dataLim.ymax > 10 * axes.dataLim.ymin:
        axes.set_yscale("log")
        axes.yaxis.set_major_formatter("{x:g}")


def plot_bars(axes: Axes, race: Race) -> None:
    for row in sorted(race.standings.values(), key=lambda row: -row.ratio):
        error = [[row.ratio - row.ratio_low], [row.ratio_high - row.ratio]]
        bar = axes.barh(shown(row.engine), row.ratio, 0.6, xerr=error, color="C0")
        axes.bar_label(bar, [f"{marked(row)} ({row.ns_per_board:,.0f} ns)"], padding=4)
    axes.set_xlabel(ratio_label(race) + ", with 95% intervals")
    axes.margins(x=0.4)


def marked(row: Standing) -> str:
    return f"{row.ratio:#.3g}" + "?" * bool(row.caution)


def ratio_label(race: Race) -> str:
    return shown(f"time over that of {race.baseline}")
