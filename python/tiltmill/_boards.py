"""A packed batch of boards, and reading one from files."""

from __future__ import annotations

import operator
import os
import warnings
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias, overload

import numpy as np

from . import _inputs, _native, _options
from ._native import Board

StrPath: TypeAlias = str | os.PathLike[str]


class Boards:
    """Valid boards of either puzzle, packed: some 30 bytes for one of 10x10. They never change.

    `source` is one of:

    - strings, a board each, in any form that a file may have: a list, a numpy array, or a polars,
      pandas or pyarrow column;
    - an integer array of shape (n, rows, cols), with the codes of `to_numpy`;
    - a list of `Board`, or of grids of codes.

    A bad board raises ValueError, which names its row. An integer index gives a `Board`; a slice,
    a mask or an array of indices gives `Boards`; and `+` joins two batches.
    """

    __module__ = "tiltmill"  # Stored pickles then name nothing private.
    __slots__ = ("_packed",)
    _packed: _native.PackedBoards

    def __init__(self, source: Source = (), *, threads: _options.Integer | None = None) -> None:
        threads = _options.threads(threads)
        self._packed = _native.pack(native_source(source, threads), threads)

    def __len__(self) -> int:
        return len(self._packed)

    def __iter__(self) -> Iterator[Board]:
        return map(self._packed.get, range(len(self)))

    @overload
    def __getitem__(self, key: int | np.integer[Any]) -> Board: ...
    @overload
    def __getitem__(self, key: slice | Sequence[int] | _inputs.SupportsArray) -> Boards: ...
    def __getitem__(self, key: Any) -> Board | Boards:
        count = len(self)
        key = _options.plain(key)
        if isinstance(key, slice):
            return wrap(self._packed.select(np.arange(*key.indices(count), dtype=np.uintp)))
        if hasattr(key, "__index__") and getattr(key, "ndim", 0) == 0 and not isinstance(key, bool):
            index = operator.index(key)
            if not -count <= index < count:
                raise _out_of_range(index, count)
            return self._packed.get(index % count)
        return wrap(self._packed.select(_indices(key, count)))

    def __add__(self, other: Boards) -> Boards:
        if not isinstance(other, Boards):
            return NotImplemented
        return wrap(self._packed.followed_by(other._packed))

    def __eq__(self, other: object) -> bool:
        return self._packed == other._packed if isinstance(other, Boards) else NotImplemented

    def __repr__(self) -> str:
        return f"<tiltmill.Boards: {len(self):,}>"

    def __getstate__(self) -> bytes:
        return self._packed.to_bytes()

    def __setstate__(self, state: bytes) -> None:
        self._packed = _native.PackedBoards.from_bytes(state)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray[Any, Any]:
        if copy is False:
            raise ValueError("boards are packed, so their cells are always a copy")
        return np.asarray(self.to_numpy(), dtype)

    def to_numpy(self) -> _inputs.Cells:
        """The cells as uint8 of shape (n, rows, cols).

        0 is floor, 1 wall, 2 red, 3 blue, 4 hole and 5 coin. Boards of mixed sizes are padded to
        the largest with 6, below and to the right.
        """
        # numpy asks for huge pages. With small ones, the page faults would cost more than the copy.
        cells = np.empty((len(self), *self._packed.largest()), np.uint8)
        self._packed.copy_cells_to(cells)
        return cells

    def sample(self, count: _options.Integer, *, seed: _options.Integer = 0) -> Boards:
        """`count` of the boards, or all if there are fewer, drawn evenly and kept in order.

        They are those of `tiltmill pick --sample` with the same seed.
        """
        return wrap(self._packed.sample(_options.integer("count", count), _options.seed(seed)))

    def write(self, path: StrPath) -> None:
        """Writes a board file. An older file is replaced only once it is done.

        `.tmb` is the packed file; `.csv`, `.jsonl` and `.parquet` are tables with the columns
        index and board; and any other name gets text in the clean form. A name that promises
        another format, such as `.npy`, raises ValueError.
        """
        self._packed.write(path)


Source: TypeAlias = Boards | Board | _inputs.Column


def wrap(packed: _native.PackedBoards) -> Boards:
    boards = Boards.__new__(Boards)
    boards._packed = packed
    return boards


def as_packed(source: Source) -> _native.PackedBoards:
    return (source if isinstance(source, Boards) else Boards(source))._packed


def native_source(
    source: Source, threads: int | None, *, keep_going: bool = False
) -> _native.PackedBoards | _native.Strings | _inputs.Cells:
    if isinstance(source, Boards):
        return source._packed
    return _inputs.boards(source, threads, keep_going)


def read(
    path: StrPath,
    *more_paths: StrPath,
    board_column: str | None = None,
    extract: bool = False,
    threads: _options.Integer | None = None,
) -> Boards:
    """Reads all that `tiltmill solve` reads: text, packed files, and CSV, JSONL and Parquet tables.

    `board_column` names a table's column of boards, if that is not `board`; `doc.board` is a key
    within a JSON object. `extract` finds boards in comments and string literals. What the command
    would note becomes a warning.
    """
    packed, notes = _native.read(
        [path, *more_paths], board_column, bool(extract), _options.threads(threads)
    )
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return wrap(packed)


def _indices(key: Any, count: int) -> np.ndarray[Any, np.dtype[np.uintp]]:
    chosen = _inputs.index(key)
    if (
        isinstance(key, tuple)
        or chosen.ndim != 1
        or (chosen.size and chosen.dtype.kind not in "biu")
    ):
        raise TypeError("an index of boards is an integer, a slice, a mask or a list of integers")
    if chosen.dtype.kind == "b":
        if len(chosen) != count:
            raise IndexError(f"the mask has {len(chosen)} entries, but there are {count} boards")
        return np.flatnonzero(chosen).view(np.uintp)
    for extreme in (int(chosen.min()), int(chosen.max())) if chosen.size else ():
        if not -count <= extreme < count:
            raise _out_of_range(extreme, count)
    chosen = chosen.astype(np.intp)
    chosen[chosen < 0] += count
    return chosen.view(np.uintp)


def _out_of_range(index: int, count: int) -> IndexError:
    return IndexError(f"there is no board {index} among {count}")
