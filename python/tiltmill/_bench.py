"""Racing the engines."""

from collections.abc import Iterable
from typing import Literal

from . import _native, _options
from ._boards import Source, as_packed
from ._options import Integer
from ._table import Table


def bench(
    boards: Source,
    engines: Iterable[str] | None = None,
    baseline: str | None = None,
    max_moves: Integer | Literal["none"] | None = 10,
    count: Integer | None = None,
) -> Table:
    """Races engines on `Boards`, or whatever `Boards` takes, on one thread.

    The table is that of `tiltmill bench`, with a row for each puzzle and engine. Read its `caution`
    before you trust a `ratio`. It takes up to about half a minute.

    Args:
        engines: Names from `tiltmill bench --list`. The default is all of them.
        baseline: The engine that the others are compared with. The default is "bitset" if it
            runs, or else the first.
        max_moves: The most moves that a win may take, or None for no limit.
        count: How many boards are timed, spread evenly over all. The default is as many as there
            is time for.
    """
    if isinstance(engines, str):
        engines = [engines]
    names = None if engines is None else list(map(_options.plain, engines))
    if names == []:
        raise ValueError("engines holds no name; leave it out to race them all")
    columns = _native.bench(
        as_packed(boards),
        engines=names,
        baseline=_options.plain(baseline),
        max_moves=_options.limit(max_moves),
        count=None if count is None else _options.integer("count", count, least=1),
    )
    return Table(columns)
