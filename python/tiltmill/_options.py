"""Checks options, and spells those with a syntax as the command does, for its own parsers."""

import numbers
import operator
from collections.abc import Callable, Iterable
from typing import Any, SupportsFloat, SupportsIndex, TypeAlias

import numpy as np

Integer: TypeAlias = SupportsIndex
Side: TypeAlias = Integer | tuple[Integer | None, Integer | None]
Size: TypeAlias = Integer | tuple[Side, Side] | str
Walls: TypeAlias = SupportsFloat | tuple[SupportsFloat | None, SupportsFloat | None] | str
Moves: TypeAlias = Integer | tuple[Integer | None, Integer | None] | str

MAX_INDEX = 2**63 - 1
MAX_THREADS = 1024


def plain(value: Any) -> Any:
    """The Python value of a pyarrow scalar, and None for numpy's masked one."""
    if hasattr(value, "as_py"):
        return value.as_py()
    return None if value is np.ma.masked else value


def _as_int(name: str, value: Any) -> int:
    value = plain(value)
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    return operator.index(value)


def integer(name: str, value: object, least: int = 0, most: int = MAX_INDEX) -> int:
    number = _as_int(name, value)
    if number < least:
        raise ValueError(f"{name} must be {least} or more, not {number}")
    if number > most:
        raise ValueError(f"{name} must be {most} or less, not {number}")
    return number


def real(name: str, value: object) -> float:
    value = plain(value)
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    # By its digits, so that a float32 0.1 is the command's 0.1.
    return float(str(value) if isinstance(value, np.floating) else value)


def seed(value: object) -> int:
    return integer("seed", value, most=2**64 - 1)


def threads(value: object) -> int | None:
    return None if value is None else integer("threads", value, 1, MAX_THREADS)


def limit(value: object) -> int | None:
    value = plain(value)
    is_none = value is None or (isinstance(value, str) and value == "none")
    return None if is_none else integer("max_moves", value)


def shard(value: object) -> tuple[int, int]:
    value = plain(value)
    if isinstance(value, str):
        part, _, parts = value.partition("/")
        if not (part.isdecimal() and parts.isdecimal()):
            raise ValueError(f"shard must be like (3, 16) or '3/16', not {value!r}")
        value = int(part), int(parts)
    first, second = _pair("shard", value, "(part, parts)")
    return integer("shard", first), integer("shard", second)


def size(value: object) -> str:
    value = plain(value)
    if isinstance(value, str):
        return value
    if not _is_sequence(value):
        value = value, value
    sides = _pair("size", value, "a side or (rows, cols)")
    return "x".join(_range("size", side, lambda end: str(integer("size", end))) for side in sides)


def walls(value: object) -> str:
    return _range("walls", value, _chance)


def moves(value: object) -> str:
    return _range("moves", value, lambda end: str(integer("moves", end)))


def sweep_sizes(value: object) -> str:
    return _points("size", [value] if isinstance(value, tuple) else value, size)


def sweep_walls(value: object) -> str:
    if isinstance(value, tuple):
        raise ValueError(
            "walls of a sweep is a list of chances, not a tuple, which would be a range"
        )
    return _points("walls", value, _chance)


def _chance(value: object) -> str:
    return np.format_float_positional(real("walls", value), trim="-")


def _is_sequence(value: object) -> bool:
    return isinstance(value, tuple | list) or (isinstance(value, np.ndarray) and value.ndim > 0)


def _pair(name: str, value: Any, expected: str) -> tuple[object, object]:
    if not _is_sequence(value):
        raise TypeError(f"{name} must be {expected}, not {type(value).__name__}")
    if len(value) != 2:
        raise ValueError(f"{name} must be {expected}, not {value!r}")
    return value[0], value[1]


def _range(name: str, value: object, spell: Callable[[object], str]) -> str:
    value = plain(value)
    if isinstance(value, str):
        return value
    if not _is_sequence(value):
        return spell(value)
    ends = _pair(name, value, "a value or (least, most)")
    return "..".join("" if end is None else spell(end) for end in ends)


def _points(name: str, value: object, spell: Callable[[object], str]) -> str:
    given = [value] if isinstance(value, str) or not isinstance(value, Iterable) else value
    points = list(map(plain, given))
    if not points:
        raise ValueError(f"{name} holds no points")
    return ",".join(point if isinstance(point, str) else spell(point) for point in points)
