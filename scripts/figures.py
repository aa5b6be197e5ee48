"""What the plots share."""

from pathlib import Path

import matplotlib
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from tables import UserError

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


def line_with_band(axes: Axes, places: pl.Series, points: pl.DataFrame, column: str) -> None:
    """The band is the column's interval, if the points have one."""
    (line,) = axes.plot(places, points[column].to_numpy(), marker="o", markersize=3)
    if f"{column}_low" in points.columns:
        low, high = (points[f"{column}_{end}"].to_numpy() for end in ("low", "high"))
        if len(points) > 1:
            axes.fill_between(places, low, high, color=line.get_color(), alpha=0.25, linewidth=0)
        else:
            axes.vlines(places, low, high, color=line.get_color(), alpha=0.25, linewidth=8)


def as_shares(axes: Axes) -> None:
    axes.set_ylim(0, 1.02)
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def footnote(figure: Figure, text: str) -> None:
    figure.supxlabel(text, x=0.995, ha="right", fontsize=8, color="#6b7280")


def literal(text: str) -> str:
    """Matplotlib would take what lies between dollar signs for a formula."""
    return text.replace("$", r"\$")


def save(figure: Figure, path: Path) -> None:
    formats = figure.canvas.get_supported_filetypes()
    if path.suffix[1:].lower() not in formats:
        raise UserError(f"cannot draw {path}; name a .png, .svg or .pdf file")
    figure.savefig(path, dpi=110)
