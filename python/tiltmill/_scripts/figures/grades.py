"""Draws grades: the share of each verdict against the board's answer."""

from pathlib import Path

import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from .. import figures, groups, shares, tables
from ..tables import VERDICTS


def counted(table: pl.LazyFrame, by: list[str]) -> pl.DataFrame:
    keys = [*map(pl.col, ("puzzle", "max_moves", "moves", "verdict")), *groups.columns(table, by)]
    return tables.count_boards(table.filter(pl.col("status") != "invalid"), keys)


def draw(path: Path, by: list[str]) -> Figure:
    """A panel for each verdict, in which each group has a line. The sixth holds the legend."""
    parts = tables.scan_each(path, [*tables.RESULT_COLUMNS, "verdict", *by])
    counts = pl.concat((counted(part, by) for _, part in parts), how="vertical_relaxed")
    figures.require_rows(counts, path)

    # Boards with no win have no answer, so they stand apart, to the right of the longest.
    longest = max(counts["moves"].drop_nulls(), default=0)
    no_win = longest + max(1, longest / 7)
    figure, (*panels, key) = figures.panels(2, 3, (11, 6.4))
    labels = []
    for number, (label, _, own) in enumerate(groups.split(counts, by)):
        labels.append(figures.literal(f"{label} ({own['boards'].sum():,} boards)"))
        points = shares.of_verdicts(own, "moves")
        won = points.drop_nulls("moves")
        unwinnable = points.filter(pl.col("moves").is_null())
        style = figures.line_style(number)
        for axes, verdict in zip(panels, VERDICTS, strict=True):
            figures.line_with_band(axes, won["moves"], won, verdict, **style)
            places = pl.Series([no_win] * len(unwinnable), dtype=pl.Float64)
            figures.line_with_band(axes, places, unwinnable, verdict, **style)

    for axes, verdict in zip(panels, VERDICTS, strict=True):
        axes.set(title=f"Share graded '{verdict}'", xlabel="the board's answer")
        figures.as_shares(axes)
        tick_answers(axes, longest, no_win if counts["moves"].has_nulls() else None)
    key.legend(panels[0].lines[::2], labels, loc="upper left")
    key.set_axis_off()
    figures.footnote(figure, "Bands are 95% intervals.")
    return figure


def tick_answers(axes: Axes, longest: int, no_win: float | None) -> None:
    candidates = MaxNLocator(6, integer=True).tick_values(1, max(longest, 2))
    ticks = {place: f"{place:g}" for place in candidates if 1 <= place <= longest}
    if no_win is not None:
        ticks[no_win] = "none"
    axes.set_xticks(list(ticks), list(ticks.values()))
