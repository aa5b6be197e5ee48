"""A batch solver for two grid puzzles: marbles (Baekjoon 13460) and coins (Baekjoon 16197).

>>> import tiltmill as tm
>>> boards = tm.generate("marbles", 1000)
>>> table = tm.solve(boards, path=True)
>>> table["moves"].shape
(1000,)

Bad input raises ValueError, an argument of the wrong type TypeError, a failed read or write
OSError, and too large a result MemoryError. Long calls release the GIL, and Ctrl-C stops them.
"""

from importlib import import_module

_MODULES = {
    "Board": "_native",
    "Boards": "_boards",
    "Table": "_table",
    "__version__": "_native",
    "bench": "_bench",
    "census": "_explore",
    "generate": "_explore",
    "mine": "_explore",
    "read": "_boards",
    "solve": "_solve",
    "step": "_solve",
    "sweep": "_explore",
}
__all__ = [name for name in _MODULES if name != "__version__"]


# Names are imported on first use, so that the command starts without numpy and its threads,
# and the scripts of a clone run with no native module.
def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(import_module(f".{_MODULES[name]}", __name__), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *_MODULES})
