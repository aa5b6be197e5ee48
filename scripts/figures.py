"""What the plots share."""

from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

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


def literal(text: str) -> str:
    """Matplotlib would take what lies between dollar signs for a formula."""
    return text.replace("$", r"\$")


def save(figure: Figure, path: Path) -> None:
    formats = figure.canvas.get_supported_filetypes()
    if path.suffix[1:].lower() not in formats:
        raise UserError(f"cannot draw {path}; name a .png, .svg or .pdf file")
    figure.savefig(path, dpi=110)
