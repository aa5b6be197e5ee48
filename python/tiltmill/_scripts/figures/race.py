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
    rows = [row for race in found for row in race.standings.values()]
    engines = list(dict.fromkeys(row.engine for row in rows))
    as_grids = len(engines) > MOST_CURVES and any(row.pairing for row in rows)
    each_panel = [[race] for race in found] if as_grids else in_series(found)
    across = min(len(each_panel), 4 if as_grids and len(found) > 4 else 2)
    down = ceil(len(each_panel) / across)
    size = (1 + 2 * across, 0.6 + 1.4 * down) if as_grids else (4.5 * across, 3 * down)
    figure, panels = figures.panels(down, across, size)

    # What all the races share is said once, so that small panels have short titles.
    shared = [fact for fact in found[0].facts if all(fact in race.facts for race in found)]
    for series in each_panel:
        axes = panels.pop(0)
        own = [fact for fact in series[0].facts if fact in series[-1].facts and fact not in shared]
        title = shown(", ".join(own))
        if as_grids:
            title += "\n" + plot_grid(axes, series[0], [row.pairing for row in rows if row.pairing])
        elif len(series) > 1:
            plot_curves(axes, series, engines)
        else:
            plot_bars(axes, series[0])
        axes.set_title(title.strip())
    for unused in panels:
        unused.remove()

    notes = [", ".join(shared), *dict.fromkeys(map(ratio_label, found))]
    notes.append("* is fastest, ~ cannot be told from it" if as_grids else "95% intervals")
    notes += ["? has a caution in the table"] * any(row.caution for row in rows)
    figures.footnote(figure, shown("; ".join(filter(None, notes))))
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


def plot_grid(axes: Axes, race: Race, pairings: list[list[str]]) -> str:
    """Draws an encoding in each row and a table in each column, and says which pairing wins."""
    best, *rivals = race.ranked()
    cells = {tuple(row.pairing): row for row in race.ranked()}
    encodings, tables = (list(dict.fromkeys(names)) for names in zip(*pairings, strict=True))
    times = [[cells[e, t].ratio if (e, t) in cells else np.nan for t in tables] for e in encodings]
    # The winner is the darkest, and three times its time is the palest.
    shades = LogNorm(0.85 * best.ratio, 3 * best.ratio)
    figures.heat_map(axes, np.array(times), "", cmap="YlGn_r", norm=shades)
    for text in axes.texts:
        x, y = map(int, text.get_position())
        row = cells[encodings[y], tables[x]]
        text.set_text(marked(row, "*" if row == best else "~" * (row in race.tied())))
    axes.set_xticks(range(len(tables)), map(shown, tables), rotation=45)
    axes.set_yticks(range(len(encodings)), map(shown, encodings))
    axes.xaxis.tick_top()
    axes.label_outer(remove_inner_ticks=True)

    lead = f", {1 - best.ratio / rivals[0].ratio:.0%} ahead" if rivals else ""
    return (
        "no verdict" if best.caution else shown(best.engine + (", tied" if race.tied() else lead))
    )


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
    axes.set_ylabel(ratio_label(series[0]))
    if axes.dataLim.ymax > 10 * axes.dataLim.ymin:
        axes.set_yscale("log")
        axes.yaxis.set_major_formatter("{x:g}")


def plot_bars(axes: Axes, race: Race) -> None:
    for row in sorted(race.standings.values(), key=lambda row: -row.ratio):
        error = [[row.ratio - row.ratio_low], [row.ratio_high - row.ratio]]
        bar = axes.barh(shown(row.engine), row.ratio, 0.6, xerr=error, color="C0")
        axes.bar_label(bar, [f"{marked(row)} ({row.ns_per_board:,.0f} ns)"], padding=4)
    axes.set_xlabel(ratio_label(race))
    axes.margins(x=0.4)


def marked(row: Standing, mark: str = "") -> str:
    return format(row.ratio, ".2g" if row.ratio < 0.1 else ".2f") + ("?" if row.caution else mark)


def ratio_label(race: Race) -> str:
    return shown(f"time over that of {race.baseline}")
