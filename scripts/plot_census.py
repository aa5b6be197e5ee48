#!/usr/bin/env python3
# /// script
# requires-python = ">=3.11"
# dependencies = ["polars>=1.30", "matplotlib>=3.8"]
# ///
"""Plots censuses: how many boards of each size need each number of moves."""

import argparse
from pathlib import Path

from matplotlib.ticker import MaxNLocator

import figures
import tables


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=Path, nargs="+", metavar="TABLE")
    parser.add_argument("-o", "--output", type=Path, default=Path("census.png"))
    args = parser.parse_args()

    figure, (axes,) = figures.panels(1, 1, (9, 4.2))
    for path in args.tables:
        counts = tables.census_counts(tables.scan(path, tables.CENSUS_COLUMNS)).drop_nulls("moves")
        label = figures.literal(tables.shown(path.stem.removeprefix("census-")))
        style = "s--" if "coins" in label else "o-"
        axes.plot(counts["moves"], counts["boards"], style, markersize=3, label=label)
    axes.set(
        title="Every board of a size, by its answer", xlabel="moves", ylabel="boards", yscale="log"
    )
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend(ncols=2)
    figures.save(figure, args.output)


if __name__ == "__main__":
    tables.run(main)
