#!/usr/bin/env python3
# /// script
# requires-python = ">=3.11"
# dependencies = ["polars>=1.30", "matplotlib>=3.8"]
# ///
"""Plots what `tiltmill bench` wrote as CSV: a panel for each input and puzzle."""

import argparse
from pathlib import Path

import polars as pl

import figures
import tables
from tables import UserError, shown

NEEDED = ("input", "puzzle", "engine", "visited", "ns_per_board")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("-o", "--output", type=Path, default=Path("bench.png"))
    args = parser.parse_args()

    table = tables.scan(args.table, NEEDED).select(NEEDED).cast({"ns_per_board": pl.Float64})
    standings = tables.collect(table)
    heats = standings.partition_by("input", "puzzle")
    if standings.is_empty():
        raise UserError(f"{args.table} has no row to plot")
    kinds = standings["visited"].drop_nulls().unique(maintain_order=True)
    colours = {visited: f"C{number}" for number, visited in enumerate(kinds)}

    across = min(len(heats), 2)
    down = -(-len(heats) // across)
    figure, panels = figures.panels(
        down, across, (5.5 * across, down * (1 + 0.2 * max(map(len, heats))))
    )
    for axes, heat in zip(panels, heats, strict=False):
        ranked = heat.sort("ns_per_board", descending=True)
        engines = [figures.literal(shown(engine)) for engine in ranked["engine"]]
        shades = [colours.get(visited, "#6b7280") for visited in ranked["visited"]]
        bars = axes.barh(
            range(len(ranked)), ranked["ns_per_board"], tick_label=engines, color=shades
        )
        axes.bar_label(bars, fmt="{:,.0f}", padding=3, fontsize=8)
        title = figures.literal(shown(f"{heat['puzzle'][0]} in {heat['input'][0]}"))
        axes.set(title=title, xlabel="nanoseconds a board")
        axes.locator_params(axis="x", nbins=5)
        axes.margins(x=0.12, y=0.02)
        axes.grid(visible=False, axis="y")
    for unused in panels[len(heats) :]:
        unused.remove()
    figures.save(figure, args.output)


if __name__ == "__main__":
    tables.run(main)
