"""Brings columns, lists and arrays into the few forms that the native module takes."""

import json
import numbers
import os
import sys
from collections.abc import Callable, Iterable, Mapping, Set
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._options import plain

Cells: TypeAlias = NDArray[np.uint8]


class ArrowStream(Protocol):
    def __arrow_c_stream__(self, requested_schema: Any = None) -> object: ...


class SupportsArray(Protocol):
    def __array__(self) -> NDArray[Any]: ...


Column: TypeAlias = Iterable[Any] | ArrowStream | SupportsArray

_PADDING = 6
_NO_CELL = 255
_CELLS_AT_A_TIME = 1 << 16
_PARTS_A_TASK = 32
_MOVES = "DLRU"
_LETTERS = dict(zip([*"dlru", *"↓←→↑", "down", "left", "right", "up"], _MOVES * 3, strict=True))


def boards(source: Any, threads: int | None, keep_going: bool) -> _native.Strings | Cells:
    """Gives strings or cells, whichever `source` holds."""
    source = plain(source)
    if isinstance(source, _native.Board):
        source = [source]
    elif isinstance(source, str | bytes | os.PathLike):
        raise TypeError("boards must be many: put one string in a list, or read() a file")
    _require_column("boards", source)
    if not _has_arrow(source):
        source = _array(source) if hasattr(source, "__array__") else list(source)
    if _is_list_of_grids(source):
        source = _stack(source)
    if isinstance(source, np.ndarray) and _holds_cells(source):
        return _cells(_unmasked_cells(source, keep_going), threads, keep_going)
    return strings("boards", source, _spell_board)


def guesses(source: Any) -> _native.Strings:
    source = plain(source)
    if isinstance(source, str | bytes):
        raise TypeError("grade must be a column with a string of moves for each board")
    _require_column("grade", source)
    return strings("grade", source, _spell_guess)


def strings(name: str, column: Any, spell: Callable[[Any, int], str]) -> _native.Strings:
    """Borrows an Arrow column of strings, and copies any other. `spell` gets what is no `str`."""
    if isinstance(column, np.ndarray):
        if column.ndim != 1:
            raise ValueError(f"{name} as strings must have one dimension, not {column.ndim}")
        if column.dtype.kind == "U":
            return numpy_strings(np.ma.filled(column, ""))
    elif _has_arrow(column):
        with suppress(ImportError):  # pandas exports through pyarrow, which may not be installed.
            if (borrowed := _native.Strings.from_arrow(column)) is not None:
                return borrowed
        if hasattr(column, "to_pylist"):
            column = column.to_pylist()
    return _native.Strings.from_objects(column, spell)


def numpy_strings(column: NDArray[Any]) -> _native.Strings:
    column = np.require(column, np.str_, ["C", "A"])
    column = column.astype(column.dtype.newbyteorder("="), copy=False)
    points = column.view(np.uint32).reshape(len(column), column.itemsize // 4)
    return _native.Strings.from_code_points(points)


def moves(source: Any, count: int) -> NDArray[np.uint8]:
    """Gives a move's code for each of `count` boards."""
    given = _array(plain(source))
    if np.ma.is_masked(given):
        raise ValueError(f"row {np.argmax(np.ma.getmaskarray(given))}: the move is masked")
    if given.ndim != 0 and given.shape != (count,):
        raise ValueError(f"moves has the shape {given.shape}, but there are {count} boards")
    codes = given
    if given.dtype.kind in "OSTU":
        # Two letters are enough to tell a word from a move.
        letters = given.astype("U2")
        codes = np.full(given.shape, -1)
        for code, letter in enumerate(_MOVES):
            codes[(letters == letter) | (letters == letter.lower())] = code
    elif given.dtype.kind not in "iu" and given.size:
        raise ValueError(f"moves must be a letter or integers, not {given.dtype}")
    if codes.size and (codes.min() < 0 or codes.max() >= len(_MOVES)):
        row = int(np.argmax((codes < 0) | (codes >= len(_MOVES))))
        place = f"row {row}: " if given.ndim else ""
        raise ValueError(f"{place}{given.item(row)!r} is no move: use D, L, R and U, or 0 to 3")
    return np.full(count, codes, np.uint8)


def index(key: Any) -> NDArray[Any]:
    """In a mask, what is missing is false: `frame["moves"] > 5` has nulls, and frames drop them."""
    array = _array(key)
    if array.dtype.kind == "O" and array.ndim == 1:
        items = array.tolist()
        if set(map(type, items)) <= {bool, type(None), type(_pandas_na())}:
            return np.array([item is True for item in items], bool)
    if array.dtype.kind != "b" and np.ma.is_masked(array):
        raise IndexError("an index of boards is masked")
    return np.asarray(np.ma.filled(array, False))


def _array(source: Any) -> NDArray[Any]:
    """Makes an array that keeps any mask. Objects that are all integers become integers."""
    if hasattr(source, "to_pylist") and getattr(source, "null_count", False):
        # For numpy, pyarrow gives a null of a chunked dictionary the value of another row.
        source = source.to_pylist()
    elif isinstance(source, list) and source and hasattr(source[0], "as_py"):
        source = list(map(plain, source))
    array = source if isinstance(source, np.ma.MaskedArray) else np.asarray(source)
    if array.dtype.kind != "O" or not array.size or not all(map(_is_integer, array.flat)):
        return array
    # What does not fit is as wrong a cell, move or index as the largest that does.
    widest = np.iinfo(np.int64)
    return np.asarray(np.clip(array, widest.min, widest.max), np.int64)


def _is_integer(item: object) -> bool:
    return not isinstance(item, bool) and isinstance(item, numbers.Integral)


def _is_list_of_grids(source: Any) -> bool:
    """Says whether the first board is a list of cell codes, and not a string or a list of them."""
    is_objects = isinstance(source, np.ndarray) and source.dtype.kind == "O" and source.ndim == 1
    has_items = (is_objects or isinstance(source, list)) and len(source) > 0
    first = cell = plain(source[0]) if has_items else None
    while isinstance(cell, list | tuple | np.ndarray) and np.iterable(cell) and len(cell):
        cell = cell[0]
    return cell is not first and not isinstance(cell, str)


def _holds_cells(array: NDArray[Any]) -> bool:
    if array.dtype.kind == "O":
        return array.ndim == 3
    return array.dtype.kind not in "STU" and array.shape != (0,)


def _unmasked_cells(cells: NDArray[Any], keep_going: bool) -> NDArray[Any]:
    """A masked cell is not known, so its board is bad. Padding may be masked: it is no cell."""
    data = np.asarray(cells)
    if not np.ma.is_masked(cells) or data.ndim != 3 or data.dtype.kind not in "iu":
        return data
    is_unknown = np.ma.getmaskarray(cells) & (data != _PADDING)
    if is_unknown.any() and not keep_going:
        raise ValueError(f"row {np.argwhere(is_unknown)[0, 0]}: a cell is masked")
    return np.where(is_unknown, _PADDING + 1, data)


def _require_column(name: str, source: Any) -> None:
    kind = type(source).__name__
    if hasattr(type(source), "columns"):
        raise TypeError(f"{name} must be one column, not a whole {kind}")
    is_column = isinstance(source, Iterable) or _has_arrow(source) or hasattr(source, "__array__")
    if not is_column or isinstance(source, Mapping):
        raise TypeError(f"{name} must be a list, a column or an array, not {kind}")


def _has_arrow(column: Any) -> bool:
    # pyarrow would refuse a pandas column of mixed objects, and name no row.
    dtype = getattr(column, "dtype", None)
    if isinstance(dtype, np.dtype) and dtype.kind == "O":
        return False
    return hasattr(column, "__arrow_c_stream__") or hasattr(column, "__arrow_c_array__")


def _pandas_na() -> object:
    return getattr(sys.modules.get("pandas"), "NA", None)


def _decoded(item: object) -> object:
    """Turns bytes into text, and a missing value into empty text."""
    item = plain(item)
    if item is None or item is _pandas_na() or (isinstance(item, numbers.Real) and item != item):
        return ""
    return item.decode(errors="replace") if isinstance(item, bytes) else item


def _spell_board(item: object, row: int) -> str:
    """Writes a list of rows as JSON, which the library reads as it does in a table."""
    item = _decoded(item)
    if isinstance(item, str | _native.Board):
        return str(item)
    if isinstance(item, Iterable) and not isinstance(item, Mapping | Set):
        return json.dumps(item, default=lambda part: list(part) if np.iterable(part) else None)
    raise ValueError(f"row {row}: a board must be a string, not {type(item).__name__}")


def _spell_guess(item: object, row: int) -> str:
    """As in a table, a list of single moves is those moves, and a list of one item is that item."""
    item = _decoded(item)
    if isinstance(item, str) or not isinstance(item, Iterable):
        return "-1" if item == -1 else str(item)
    parts = [_decoded(part) for part in item]
    letters = [_LETTERS.get(part.lower(), "") if isinstance(part, str) else "" for part in parts]
    if isinstance(item, Mapping | Set) or (len(parts) > 1 and not all(letters)):
        raise ValueError(f"row {row}: the guess is an object or several replies; pass one of them")
    return "".join(letters) if all(letters) else _spell_guess(parts[0], row)


def _stack(grids: Iterable[Any]) -> NDArray[Any]:
    """Pads grids that may differ in size into one array."""
    arrays = [_array(plain(grid)) for grid in grids]
    for row, array in enumerate(arrays):
        if array.ndim != 2 or array.dtype.kind not in "iu":
            raise ValueError(f"row {row}: a board's cells must be integers of shape (rows, cols)")
    largest = np.max([array.shape for array in arrays], axis=0)
    cells = np.full((len(arrays), *largest), _PADDING)
    mask = np.zeros(cells.shape, bool)
    for row, array in enumerate(arrays):
        place = row, slice(array.shape[0]), slice(array.shape[1])
        cells[place] = array
        mask[place] = np.ma.getmask(array)
    return np.ma.MaskedArray(cells, mask)


def _cells(array: NDArray[Any], threads: int | None, keep_going: bool) -> Cells:
    if array.ndim != 3 or (len(array) and not array.size):
        raise ValueError(f"cells must have the shape (n, rows, cols), not {array.shape}")
    if array.dtype.kind not in "iu":
        raise ValueError(f"cells must be integers, not {array.dtype}")
    if array.itemsize == 1 and array.flags.c_contiguous:
        return array.view(np.uint8)
    # A part at a time stays in the cache, and a task at a time lets Ctrl-C through.
    cells = np.empty(array.shape, np.uint8)
    step = max(1, _CELLS_AT_A_TIME // max(1, array[:1].size))
    starts = range(0, len(array), step)

    def narrow(first: int) -> None:
        for start in starts[first : first + _PARTS_A_TASK]:
            cells[start : start + step] = _codes(array[start : start + step], start, keep_going)

    if len(starts) <= _PARTS_A_TASK:
        narrow(0)
    else:
        # numpy lets go of the GIL. The first task to fail, in order, is the one that raises.
        with ThreadPoolExecutor(min(threads or 8, os.cpu_count() or 1)) as pool:
            list(pool.map(narrow, range(0, len(starts), _PARTS_A_TASK)))
    return cells


def _codes(part: NDArray[Any], first_row: int, keep_going: bool) -> NDArray[Any]:
    """Narrowing must not turn 256 into floor."""
    if not part.size or 0 <= np.bitwise_or.reduce(part, axis=None) <= _NO_CELL:
        return part
    is_wide = (part < 0) | (part > _NO_CELL)
    if not keep_going:
        row = first_row + np.argwhere(is_wide)[0, 0]
        raise ValueError(f"row {row}: {part[is_wide][0]} is no cell code, which are 0 to 6")
    return np.where(is_wide, -1, part.astype(np.int64))
