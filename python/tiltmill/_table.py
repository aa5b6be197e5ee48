"""The table that `solve`, `sweep`, `census` and `bench` give."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from . import _inputs, _native
from ._boards import Boards

if TYPE_CHECKING:
    import pandas as _pd  # type: ignore[import-untyped, import-not-found, unused-ignore]

_PICKLE_VERSION = 1
_ROWS_SHOWN = 10
_LETTERS_SHOWN = 32


class Table:
    """Named columns, the same as in the command's tables. They never change.

    A table is an Arrow stream, so `polars.DataFrame(table)` and `pyarrow.table(table)` take it,
    with nulls for what is missing. `table[name]` is a new numpy array, with -1, NaN or "".
    As with a pandas frame, its length counts the rows, and iterating gives the columns' names.
    """

    __module__ = "tiltmill"  # Stored pickles then name nothing private.
    __slots__ = ("_columns", "_errors", "_hardest", "_pandas_index")

    def __init__(
        self,
        columns: _native.Columns,
        errors: Sequence[str] = (),
        hardest: Boards | None = None,
        pandas_index: object = None,
    ) -> None:
        self._columns = columns
        self._errors = tuple(errors)
        self._hardest = hardest
        self._pandas_index = pandas_index

    @property
    def columns(self) -> list[str]:
        """The names of the columns, in order."""
        return self._columns.names()

    @property
    def errors(self) -> list[str]:
        """Why the first 20 `invalid` rows of `solve(keep_going=True)` are so."""
        return list(self._errors)

    @property
    def hardest(self) -> Boards:
        """The boards with the longest answers in a `sweep` or a `census`, hardest first."""
        if self._hardest is None:
            raise AttributeError("only the table of a sweep or a census has hardest boards")
        return self._hardest

    def __len__(self) -> int:
        return len(self._columns)

    def keys(self) -> list[str]:
        """The names of the columns, so that `dict(table)` and `**table` give their arrays."""
        return self.columns

    def __iter__(self) -> Iterator[str]:
        return iter(self.columns)

    def __array__(self, dtype: object = None, copy: object = None) -> NoReturn:
        # Without this, `pandas.DataFrame(table)` would be a frame of the columns' names.
        raise TypeError("a table is not one array; use table.to_pandas(), or table[name]")

    def __contains__(self, name: object) -> bool:
        return name in self.columns

    def __getitem__(self, name: str) -> NDArray[Any]:
        if not isinstance(name, str):
            raise TypeError("a table is indexed by a column's name; for rows, make a data frame")
        if name not in self:
            raise KeyError(f"no column {name!r}; the table has {', '.join(self.columns)}")
        return self._columns.to_numpy(self.columns.index(name), len(self))

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """The Arrow PyCapsule interface. Any requested schema is left for the caller to cast to."""
        return self._columns.to_arrow()

    def to_pandas(self) -> _pd.DataFrame:
        """A pandas frame. Integers are `Int64`, which can be missing, and so stay integers.

        If a pandas column was solved, the frame has its index, and so joins to the right rows.
        """
        pd = import_module("pandas")

        def series(values: NDArray[Any]) -> object:
            dtype = "Int64" if values.dtype.kind == "i" else None
            return pd.Series(values, dtype=dtype).mask(_is_missing(values))

        frame: _pd.DataFrame
        if find_spec("pyarrow"):  # Then strings need no Python objects.
            pa = import_module("pyarrow")
            frame = pa.table(self).to_pandas(types_mapper={pa.int64(): pd.Int64Dtype()}.get)
        else:
            frame = pd.DataFrame({name: series(self[name]) for name in self.columns})
        return frame if self._pandas_index is None else frame.set_axis(self._pandas_index)

    def __repr__(self) -> str:
        def shown(at: int, name: str) -> list[str]:
            values = self._columns.to_numpy(at, _ROWS_SHOWN)
            cells = [name, *map(_shorten, np.where(_is_missing(values), "", values.astype(str)))]
            width = max(map(len, cells))
            return [cell.rjust(width) for cell in cells]

        columns = [shown(at, name) for at, name in enumerate(self.columns)]
        lines = ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]
        if len(self) > _ROWS_SHOWN:
            lines.append(f"... {len(self):,} rows in all")
        return "\n".join(lines)

    def __getstate__(self) -> tuple[Any, ...]:
        def compact(values: NDArray[Any]) -> NDArray[Any]:
            return values.astype(np.bytes_) if values.dtype.kind == "U" else values

        columns = {name: compact(self[name]) for name in self.columns}
        return _PICKLE_VERSION, columns, self._errors, self._hardest, self._pandas_index

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        if state[0] != _PICKLE_VERSION:
            raise ValueError("this table was pickled by a later release of tiltmill")
        _, columns, self._errors, self._hardest, *index = state
        self._pandas_index = index[0] if index else None  # Releases before 0.4.0 stored none.
        self._columns = stored_columns(columns)


def stored_columns(columns: Mapping[str, NDArray[Any]]) -> _native.Columns:
    """Builds native columns from arrays like those of `table[name]`."""

    def native(values: NDArray[Any]) -> NDArray[Any] | _native.Strings:
        if values.dtype.kind in "SU":
            return _inputs.numpy_strings(values)
        return np.require(values, requirements=["C", "A"])

    if len(set(map(len, columns.values()))) > 1:
        raise ValueError("the columns differ in length")
    return _native.Columns([(name, native(values)) for name, values in columns.items()])


def _is_missing(values: NDArray[Any]) -> NDArray[np.bool_]:
    if values.dtype.kind == "f":
        return np.asarray(np.isnan(values))
    return np.asarray(values == ("" if values.dtype.kind == "U" else -1))


def _shorten(text: str) -> str:
    return text if len(text) <= _LETTERS_SHOWN else text[: _LETTERS_SHOWN - 3] + "..."
