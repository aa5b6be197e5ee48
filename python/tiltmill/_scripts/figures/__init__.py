"""What every figure shares: its style, its curves and heat maps, and fitting it to a size."""

import textwrap
import warnings
from typing import IO, Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.image import AxesImage

from ..messages import UserError

FORMATS = ("png", "svg", "pdf", "eps", "ps", "svgz", "jpg", "jpeg", "tif", "tiff", "webp")
# A letter is about this many inches wide for each point of its size.
LETTER_WIDTH = 0.58 / 72
LEGEND_ROW_INCHES = 0.15
# Ten colours go with twelve pairs of dash and marker.
MOST_CURVES = 120
# A heat map with more cells than this shows only their colours.
MOST_NUMBERED_CELLS = 1000

matplotlib.rc("axes", grid=True, axisbelow=True, titlelocation="left", titlesize=8, labelsize=8)
matplotlib.rc("axes.spines", top=False, right=False)
matplotlib.rc("font", size=7)
matplotlib.rc("grid", color="#e5e7eb")
matplotlib.rc("legend", frameon=False, columnspacing=1, labelspacing=0.3, borderpad=0)
matplotlib.rc("lines", markersize=2.5, linewidth=1.2)
# Type 42 is TrueType. Many journals refuse the default, Type 3.
matplotlib.rcParams["pdf.fonttype"] = matplotlib.rcParams["ps.fonttype"] = 42
# A user's text with two dollar signs is no formula.
matplotlib.rc("text", parse_math=False, usetex=False)


def panels(rows: int, cols: int, size: tuple[float, float]) -> tuple[Figure, list[Axes]]:
    """Makes a grid of panels. `size` is in inches, and holds unless the user names another."""
    figure = Figure(figsize=size, layout="constrained")
    return figure, list(figure.subplots(rows, cols, squeeze=False).flat)


def line_style(number: int) -> dict[str, Any]:
    """Gives each of `MOST_CURVES` curves a look of its own."""
    tens, colour = divmod(number, 10)
    dash = ["solid", "dashed", "dotted", "dashdot"][tens % 4]
    return {"color": f"C{colour}", "linestyle": dash, "marker": "os^"[tens % 3]}


def heat_map(axes: Axes, values: Any, cell_format: str, **colours: Any) -> AxesImage:
    """Draws a matrix in colour, with its numbers. A NaN is a blank cell."""
    image = axes.imshow(values, aspect="auto", **colours)
    shades = image.to_rgba(values)[..., :3] @ (0.3, 0.6, 0.1)
    for row, col in np.argwhere(~np.isnan(values)) if values.size <= MOST_NUMBERED_CELLS else []:
        ink = "black" if shades[row, col] > 0.5 else "white"
        number = cell_format.format(values[row, col])
        axes.text(col, row, number, color=ink, ha="center", va="center", size=6, in_layout=False)
    axes.grid(visible=False)
    return image


def footnote(figure: Figure, text: str) -> None:
    figure.supxlabel(text, x=0.995, ha="right", fontsize=6, color="#4b5563")


def save(figure: Figure, file: IO[bytes], extension: str, size: tuple[float, float] | None) -> None:
    """Adds the legend, fits the text to the size in inches, and writes the figure."""
    width, height = size or figure.get_size_inches()
    legend_height = _add_legend(figure, width)
    figure.set_size_inches(width, height if size else height + legend_height)
    for text in figure.texts:
        text.set_text(_wrapped(text.get_text(), width, 6))
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "constrained_layout not applied")
        try:
            # Wrapped labels take room from a panel, so its numbers are fitted after them.
            for fit in (_wrap_labels, _hide_crowded_numbers):
                figure.draw_without_rendering()
                for axes in figure.axes:
                    fit(axes)
            figure.savefig(file, format=extension, dpi=200)
        except UserWarning:
            raise UserError("the figure's text does not fit; give a larger --figure-size") from None


def _wrapped(text: str, inches: float, points: int = 8) -> str:
    letters = max(int(inches / points / LETTER_WIDTH), 12)
    return "\n".join(textwrap.fill(line, letters) for line in text.splitlines())


def _add_legend(figure: Figure, width: float) -> float:
    """Lists the labelled lines above the panels, and returns the inches that this takes."""
    lines = {str(line.get_label()): line for axes in figure.axes for line in axes.lines}
    # Matplotlib makes up such a name for a line that has no label.
    lines = {label: line for label, line in lines.items() if not label.startswith("_child")}
    if not lines:
        return 0
    columns = max(int(width / 7 / LETTER_WIDTH) // (max(map(len, lines)) + 6), 1)
    labels = [_wrapped(label, width - 0.5, 7) for label in lines]
    figure.legend(lines.values(), labels, loc="outside upper left", ncols=columns)
    return -(-len(lines) // columns) * LEGEND_ROW_INCHES


def _wrap_labels(axes: Axes) -> None:
    width, height = np.divide(axes.bbox.size, axes.figure.dpi)
    axes.set_title(_wrapped(axes.get_title("left"), width))
    axes.set_xlabel(_wrapped(axes.get_xlabel(), width))
    axes.set_ylabel(_wrapped(axes.get_ylabel(), height))


def _hide_crowded_numbers(axes: Axes) -> None:
    """Leaves a heat map its colours alone if its numbers would collide."""
    for image in axes.images:
        cell = np.divide(axes.bbox.size, image.get_size()[::-1])
        if any(any(cell < text.get_window_extent().size) for text in axes.texts):
            for text in axes.texts:
                text.set_visible(False)
