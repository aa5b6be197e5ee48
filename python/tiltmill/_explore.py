"""Making boards, and counting them by their answers."""

from collections.abc import Iterable
from typing import Literal, SupportsFloat

from . import _native, _options
from ._boards import Boards, wrap
from ._options import Integer, Moves, Size, Walls
from ._table import Table


def generate(
    puzzle: str,
    count: Integer,
    *,
    size: Size | None = None,
    walls: Walls = 0.25,
    seed: Integer | None = None,
    start: Integer = 0,
    moves: Moves | None = None,
    climb: bool = False,
    threads: Integer | None = None,
) -> Boards:
    """Draws random boards, the same for a seed on every machine and in every release.

    Args:
        puzzle: "marbles" or "coins".
        count: How many boards.
        size: A side, (rows, cols), or a string like "4..10x4..10". The default is the judge's
            largest: 10 for marbles, 20 for coins.
        walls: The chance of a wall, or (least, most), from which each board draws its own.
        seed: The default is a fixed hash of `size`, `walls`, `moves` and `climb`, so that calls
            with different options share no random numbers.
        start: The index of the first board.
        moves: Draws each board again until its answer with no limit is this value, is in
            (least, most) or "20..", or is "unsolvable".
        climb: Changes each board, a wall or a piece at a time, until it has its answer. That
            reaches far longer ones. `moves` is then one answer or (least, most), and the boards
            have those answers in turn.
        threads: The default is all cores.
    """
    packed = _native.generate(
        _options.plain(puzzle),
        count=_options.integer("count", count),
        size=None if size is None else _options.size(size),
        walls=_options.walls(walls),
        seed=None if seed is None else _options.seed(seed),
        start=_options.integer("start", start),
        moves=None if moves is None else _options.moves(moves),
        climb=bool(climb),
        threads=_options.threads(threads),
    )
    return wrap(packed)


def sweep(
    puzzle: str,
    count: Integer,
    *,
    size: Size | Iterable[Size] | None = None,
    walls: SupportsFloat | str | Iterable[SupportsFloat] = 0.25,
    seed: Integer | None = None,
    start: Integer = 0,
    max_moves: Integer | Literal["none"] | None = None,
    top: Integer = 1,
    threads: Integer | None = None,
) -> Table:
    """Draws and solves `count` boards at each point of a grid, and counts them by answer.

    A point's boards are those of `generate` with the same options. The columns are puzzle, rows,
    cols, wall_chance, max_moves, status, moves and boards.

    Args:
        size: A list, range or array of sizes, or a string like "6..24:2,10x30". A tuple is one
            size, (rows, cols).
        walls: A list or array of chances, or a string like "0..0.5:0.05".
        max_moves: The most moves that a win may take. The default is no limit.
        top: How many boards the table's `hardest` holds.
    """
    columns, hardest = _native.sweep(
        _options.plain(puzzle),
        count=_options.integer("count", count),
        sizes=None if size is None else _options.sweep_sizes(size),
        walls=_options.sweep_walls(walls),
        seed=None if seed is None else _options.seed(seed),
        start=_options.integer("start", start),
        max_moves=_options.limit(max_moves),
        top=_options.integer("top", top),
        threads=_options.threads(threads),
    )
    return Table(columns, hardest=wrap(hardest))


def census(
    puzzle: str,
    size: Size,
    *,
    shard: tuple[Integer, Integer] | str | None = None,
    threads: Integer | None = None,
) -> Table:
    """Counts every valid board of one size by its answer with no limit.

    The columns are status, moves and boards, and the table's `hardest` holds one board with the
    longest answer. A shard also has the column shard, and shards (0, n) to (n - 1, n) add up to the
    whole.
    """
    columns, hardest = _native.census(
        _options.plain(puzzle),
        size=_options.size(size),
        shard=None if shard is None else _options.shard(shard),
        threads=_options.threads(threads),
    )
    return Table(columns, hardest=wrap(hardest))


def mine(
    puzzle: str,
    *,
    size: Size | None = None,
    seconds: SupportsFloat | None = None,
    steps: Integer | None = None,
    seed: Integer = 0,
    top: Integer = 1,
    threads: Integer | None = None,
) -> Boards:
    """Searches for the `top` boards whose shortest solution is longest, and gives them in order.

    Give either `seconds` to search for, or the number of `steps`, which finds the same boards on
    every run. The default size is the judge's largest.
    """
    packed = _native.mine(
        _options.plain(puzzle),
        size=None if size is None else _options.size(size),
        seconds=None if seconds is None else _options.real("seconds", seconds),
        steps=None if steps is None else _options.integer("steps", steps, least=1),
        seed=_options.seed(seed),
        top=_options.integer("top", top, least=1),
        threads=_options.threads(threads),
    )
    return wrap(packed)
