"""Solving boards, and playing them."""

import enum
import warnings
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _inputs, _native, _options
from ._boards import Boards, Source, as_packed, native_source, wrap
from ._options import Integer
from ._table import Table


class _Default(enum.Enum):
    LIMIT = 10

    def __repr__(self) -> str:
        return f"<{self.value}, or None with grade>"


def solve(
    boards: Source,
    *,
    max_moves: Integer | Literal["none", _Default.LIMIT] | None = _Default.LIMIT,
    path: bool = False,
    stats: bool = False,
    board: bool = False,
    best_moves: bool = False,
    canonical: bool = False,
    move_values: bool = False,
    solo: bool = False,
    folds: Integer | None = None,
    grade: _inputs.Column | None = None,
    free_text: bool = False,
    keep_going: bool = False,
    threads: Integer | None = None,
) -> Table:
    """Solves `Boards`, or whatever `Boards` takes, into a table with a row for each.

    The columns are index, puzzle, rows, cols, walls, status, moves and max_moves, then those that
    are asked for.

    Args:
        max_moves: The most moves that a win may take, or None for no limit. The default is 10.
        path: Adds the alphabetically first shortest win.
        stats: Adds `states` and `solutions`: the positions in reach, and the shortest wins.
        board: Adds the board, its rows joined by `/`.
        best_moves: Adds the first moves of all shortest wins.
        canonical: Adds the one of the board's turns and mirror images that sorts first.
        move_values: Adds `moves_d`, `moves_l`, `moves_r` and `moves_u`: the fewest moves of a win
            that begins with that move.
        solo: Adds `solo_moves`, the answer with no limit and the other piece taken off.
        folds: Adds `fold`, from 0 to `folds` - 1, which boards with the same walls share in any
            turn or mirror image.
        grade: A string of moves for each board. Adds `verdict` and `mistake`, with no limit.
        free_text: Finds the moves of `grade` in a model's reply, and adds them as `read_as`.
        keep_going: Gives a bad board the status `invalid`, where it would raise ValueError.
        threads: The default is all cores.
    """
    if max_moves is _Default.LIMIT:
        max_moves = _Default.LIMIT.value if grade is None else None
    limit = _options.limit(max_moves)
    if grade is not None and limit is not None:
        raise ValueError("grade works with no limit, so leave max_moves out")
    if free_text and grade is None:
        raise ValueError("free_text reads the replies that grade holds, so give grade too")
    threads = _options.threads(threads)
    columns, errors, unreadable = _native.solve(
        native_source(boards, threads, keep_going=keep_going),
        guesses=None if grade is None else _inputs.guesses(grade),
        max_moves=limit,
        path=bool(path),
        stats=bool(stats),
        board=bool(board),
        best_moves=bool(best_moves),
        canonical=bool(canonical),
        move_values=bool(move_values),
        solo=bool(solo),
        folds=None if folds is None else _options.integer("folds", folds, 1, 2**32 - 1),
        free_text=bool(free_text),
        keep_going=bool(keep_going),
        threads=threads,
    )
    if unreadable:
        warnings.warn(f"{unreadable} of the guesses are unreadable", stacklevel=2)
    pandas_index = boards.index if hasattr(boards, "iloc") and hasattr(boards, "index") else None
    return Table(columns, errors, pandas_index=pandas_index)


def step(boards: Source, moves: str | ArrayLike) -> tuple[Boards, NDArray[np.uint8]]:
    """Makes one move on each board, and gives the new boards and `ends`.

    `moves` is a letter for all, or an array of 0 to 3 in the order DLRU. `ends` is 0 where the
    game goes on, 1 for a win and 2 for a loss; coins that merge can never part, so that is a loss.
    A board whose game ended comes back as it was.
    """
    packed = as_packed(boards)
    after, ends = packed.step(_inputs.moves(moves, len(packed)))
    return wrap(after), ends
