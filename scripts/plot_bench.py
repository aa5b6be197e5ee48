#!/usr/bin/env python3
# /// script
# requires-python = ">=3.11"
# dependencies = ["polars>=1.30", "matplotlib>=3.8"]
# ///
"""Plots what `tiltmill bench` wrote as CSV: a panel for each input and puzzle."""

import argparse
from pathlib import Path

import polars as pl
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter, StrMethodFormatter

import figures
import tables
from tables import UserError, shown

NEEDED = ("input", "puzzle", "engine", "visited", "ns_per_board")
RATIOS = ("ratio", "ratio_low", "ratio_high")


def read(path: Path) -> pl.DataFrame:
    """With `value`, `low` and `high`: the ratios, or the times if the table has no ratios."""
    table = tables.scan(path, NEEDED)
    has_ratios = all(name in table.collect_schema() for name in RATIOS)
    sources = RATIOS if has_ratios else ("ns_per_board",) * 3
    value, low, high = (pl.col(name).cast(pl.Float64) for name in sources)
    table = table.select(*NEEDED, value=value, low=low, high=high, has_ratios=has_ratios)
    return tables.collect(table.cast({"ns_per_board": pl.Float64}))


def plot_race(axes: Axes, race: pl.DataFrame, colours: dict[str, str]) -> None:
    ranked = race.sort("value", descending=True)
    rows = range(len(ranked))
    shades = [colours.get(visited, "#6b7280") for visited in ranked["visited"]]
    # The mark is a tick, since a dot would hide a narrow interval.
    axes.hlines(rows, ranked["low"], ranked["high"], colors=shades, linewidth=7, alpha=0.45)
    axes.scatter(ranked["value"], rows, c=shades, marker="|", s=90)
    for row, (high, time) in enumerate(ranked.select("high", "ns_per_board").rows()):
        axes.annotate(
            f"{time:,.0f} ns",
            (high, row),
            (5, 0),
            textcoords="offset points",
            va="center",
            fontsize=7,
        )
    axes.set_yticks(rows, [figures.literal(shown(engine)) for engine in ranked["engine"]])

    label = "nanoseconds a board"
    if race["has_ratios"][0]:
        baseline = next(iter(race.filter(low=1, high=1)["engine"]), "the baseline")
        label = f"time over that of {baseline}, with 95% intervals"
        axes.axvline(1, color="#111827", linewidth=0.6, zorder=0.9)
    title = f"{race['puzzle'][0]} in {race['input'][0]}"
    axes.set(title=figures.literal(shown(title)), xlabel=figures.literal(shown(label)))
    least, most = min(race["low"]), max(race["high"])
    room = max(most / least, 2) ** 0.05
    axes.set(xscale="log", xlim=(least / room, most * room**4), ylim=(-0.7, len(race) - 0.3))
    if most / least > 4:
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if most / least < 500 else (1,)))
    else:
        axes.xaxis.set_major_locator(MaxNLocator(6))
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
    axes.xaxis.set_minor_formatter(NullFormatter())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("-o", "--output", type=Path, default=Path("bench.png"))
    args = parser.parse_args()

    standings = read(args.table)
    races = standings.partition_by("input", "puzzle")
    if standings.is_empty():
        raise UserError(f"{args.table} has no row to plot")
    kinds = standings["visited"].drop_nulls().unique(maintain_order=True)
    colours = {visited: f"C{number}" for number, visited in enumerate(kinds)}

    across = min(len(races), 2)
    down = -(-len(races) // across)
    figure, panels = figures.panels(
        down, across, (5.5 * across, down * (1 + 0.2 * max(map(len, races))))
    )
    for axes, race in zip(panels, races, strict=False):
        plot_race(axes, race, colours)
    for unused in panels[len(races) :]:
        unused.remove()
    figures.save(figure, args.output)


if __name__ == "__main__":
    tables.run(main)
