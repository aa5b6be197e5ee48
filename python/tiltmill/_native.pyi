from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from typing import Any, ClassVar, Self, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "Board",
    "Columns",
    "PackedBoards",
    "Strings",
    "__version__",
    "bench",
    "census",
    "generate",
    "main",
    "mine",
    "pack",
    "read",
    "solve",
    "sweep",
]
__version__: str

_Path: TypeAlias = str | PathLike[str]
_Input: TypeAlias = PackedBoards | Strings | NDArray[np.uint8]

@final
class Board:
    """One valid board of either puzzle, from text in any form that a file may have."""

    def __new__(cls, text: str) -> Self: ...
    @property
    def puzzle(self) -> str: ...
    @property
    def rows(self) -> int: ...
    @property
    def cols(self) -> int: ...
    def to_numpy(self) -> NDArray[np.uint8]: ...
    def _repr_svg_(self) -> str: ...
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class PackedBoards:
    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __eq__(self, value: object, /) -> bool: ...
    def __len__(self) -> int: ...
    def get(self, index: int) -> Board: ...
    def select(self, indices: NDArray[np.uintp]) -> PackedBoards: ...
    def sample(self, count: int, seed: int) -> PackedBoards: ...
    def followed_by(self, other: PackedBoards) -> PackedBoards: ...
    def step(self, moves: NDArray[np.uint8]) -> tuple[PackedBoards, NDArray[np.uint8]]: ...
    def largest(self) -> tuple[int, int]: ...
    def copy_cells_to(self, cells: NDArray[np.uint8]) -> None: ...
    def write(self, path: _Path) -> None: ...
    def to_bytes(self) -> bytes: ...
    @staticmethod
    def from_bytes(bytes: bytes) -> PackedBoards: ...

@final
class Strings:
    @staticmethod
    def from_arrow(column: object) -> Strings | None: ...
    @staticmethod
    def from_objects(items: Iterable[Any], spell: Callable[[Any, int], str]) -> Strings: ...
    @staticmethod
    def from_code_points(points: NDArray[np.uint32]) -> Strings: ...
    def __len__(self) -> int: ...

@final
class Columns:
    def __new__(cls, columns: Sequence[tuple[str, NDArray[Any] | Strings]]) -> Self: ...
    def __len__(self) -> int: ...
    def names(self) -> list[str]: ...
    def to_numpy(self, column: int, rows: int) -> NDArray[Any]: ...
    def to_arrow(self) -> object: ...

def main(arguments: Sequence[str]) -> int: ...
def pack(source: _Input, threads: int | None) -> PackedBoards: ...
def read(
    paths: Sequence[_Path], board_column: str | None, extract: bool, threads: int | None
) -> tuple[PackedBoards, list[str]]: ...
def solve(
    source: _Input,
    guesses: Strings | None,
    max_moves: int | None,
    path: bool,
    stats: bool,
    board: bool,
    best_moves: bool,
    canonical: bool,
    move_values: bool,
    solo: bool,
    folds: int | None,
    free_text: bool,
    keep_going: bool,
    threads: int | None,
) -> tuple[Columns, list[str], int]: ...
def generate(
    puzzle: str,
    count: int,
    size: str | None,
    walls: str,
    seed: int | None,
    start: int,
    moves: str | None,
    climb: bool,
    threads: int | None,
) -> PackedBoards: ...
def sweep(
    puzzle: str,
    count: int,
    sizes: str | None,
    walls: str,
    seed: int | None,
    start: int,
    max_moves: int | None,
    top: int,
    threads: int | None,
) -> tuple[Columns, PackedBoards]: ...
def census(
    puzzle: str, size: str, shard: tuple[int, int] | None, threads: int | None
) -> tuple[Columns, PackedBoards]: ...
def mine(
    puzzle: str,
    size: str | None,
    seconds: float | None,
    steps: int | None,
    seed: int,
    top: int,
    threads: int | None,
) -> PackedBoards: ...
def bench(
    boards: PackedBoards,
    engines: Sequence[str] | None,
    baseline: str | None,
    max_moves: Sequence[int | None],
    count: int | None,
) -> Columns: ...
