"""Races the engines."""

from collections.abc import Iterable
from typing import Literal

from . import _native, _options
from ._boards import Source, as_packed
from ._options import Integer
from ._table import Table

Limit = Integer | Literal["none"] | None


def bench(
    boards: Source,
    engines: Iterable[str] | None = None,
    baseline: str | None = None,
    max_moves: Limit | list[Limit] | tuple[Limit, ...] = 10,
    count: Integer | None = None,
) -> Table:
    """Races engines on `Boards`, or whatever `Boards` takes, on one thread.

    The table is that of `tiltmill bench`, with a row for each limit, puzzle and engine. A `ratio`
    whose row has a `caution` may not hold for other boards.

    Args:
        engines: Names from `tiltmill bench --list`, in which `*` stands for any text. The default
            is each distinct engine.
        baseline: The engine that the others are compared with. The default is "bitset" if it
            runs, or else the first.
        max_moves: The most moves that a win may take, None for no limit, or a list of such limits.
        count: How many boards are timed, as `Boards.sample` draws them. The default is enough
            for a verdict.
    """
    if isinstance(engines, str):
        engines = [engines]
    limits = max_moves if isinstance(max_moves, list | tuple) else [max_moves]
    columns = _native.bench(
        as_packed(boards),
        engines=None if engines is None else list(map(_options.plain, engines)),
        baseline=_options.plain(baseline),
        max_moves=list(map(_options.limit, limits)),
        count=None if count is None else _options.integer("count", count, least=1),
    )
    return Table(columns)
