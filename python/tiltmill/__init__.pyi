from ._bench import bench
from ._boards import Boards, read
from ._explore import census, generate, mine, sweep
from ._native import Board
from ._solve import solve, step
from ._table import Table

__all__ = [
    "Board",
    "Boards",
    "Table",
    "bench",
    "census",
    "generate",
    "mine",
    "read",
    "solve",
    "step",
    "sweep",
]
__version__: str
