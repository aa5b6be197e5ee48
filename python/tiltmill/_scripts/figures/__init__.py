"""What the plots share."""

from pathlib import Path
from typing import Any

import matplotlib
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ..messages import UserError, shown

matplotlib.rcParams.update(
    {
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.grid": True,
        "axes.axisbelow": True,
        "axes.titlelocation": "left",
        "grid.color": "#e5e7eb",
        "legend.frameon": False,
    }
)


def panels(rows: int, cols: int, size: tuple[float, float]) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=size, layout="constrained")
    return figure, list(figure.subplots(rows, cols, squeeze=False).flat)


def require_rows(counts: pl.DataFrame, path: Path) -> None:
    if counts.is_empty():
        raise UserError(f"{path} has no board to plot")


def line_style(number: int) -> dict[str, Any]:
    """The ten colours come round again with other dashes."""
    dashes = ["solid", "dashed", "dotted", "dashdot"]
    return {"color": f"C{number % 10}", "linestyle": dashes[number // 10 % len(dashes)]}


def line_with_band(
    axes: Axes, places: pl.Series, points: pl.DataFrame, column: str, **style: Any
) -> None:
    """The band is the column's interval, if the points have one."""
    (line,) = axes.plot(places, points[column].to_numpy(), marker="o", markersize=3, **style)
    if f"{column}_low" in points.columns:
        low, high = (points[f"{column}_{end}"].to_numpy() for end in ("low", "high"))
        if len(points) > 1:
            axes.fill_between(places, low, high, color=line.get_color(), alpha=0.25, linewidth=0)
        else:
            axes.vlines(places, low, high, color=line.get_color(), alpha=0.25, linewidth=8)


def whole_numbers(axes: Axes) -> None:
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))


def thinned(labels: list[str], most: int) -> tuple[range, list[str]]:
    """Evenly spaced ticks, few enough to be read."""
    step = -(-len(labels) // most)
    return range(0, len(labels), step), labels[::step]


def as_shares(axes: Axes) -> None:
    axes.set_ylim(0, 1.02)
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def footnote(figure: Figure, text: str) -> None:
    figure.supxlabel(text, x=0.995, ha="right", fontsize=8, color="#6b7280")


def literal(text: str) -> str:
    """A user's text. Matplotlib would take what lies between dollar signs for a formula."""
    return shown(text).replace("$", r"\$")


def save(figure: Figure, path: Path) -> None:
    formats = figure.canvas.get_supported_filetypes()
    if path.suffix[1:].lower() not in formats:
        raise UserError(f"cannot draw {path}; name a .png, .svg or .pdf file")
    figure.savefig(path, dpi=110)
