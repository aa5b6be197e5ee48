"""Draws censuses: how many boards of each size need each number of moves."""

from pathlib import Path

from matplotlib.figure import Figure

from .. import figures, tables


def draw(paths: list[Path]) -> Figure:
    figure, (axes,) = figures.panels(1, 1, (9, 4.2))
    labels = [figures.literal(path.stem.removeprefix("census-")) for path in paths]
    for path, label in zip(paths, labels, strict=True):
        counts = tables.census_counts(tables.scan(path, tables.CENSUS_COLUMNS)).drop_nulls("moves")
        style = "s--" if "coins" in label else "o-"
        axes.plot(counts["moves"], counts["boards"], style, markersize=3)
    axes.set(
        title="Every board of a size, by its answer", xlabel="moves", ylabel="boards", yscale="log"
    )
    figures.whole_numbers(axes)
    axes.legend(axes.lines, labels, ncols=2)
    return figure
