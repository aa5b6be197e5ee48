"""Adding up the parts of a sweep and the shards of a census."""

import math

import polars as pl

from . import tables
from .messages import UserError
from .tables import POINT_COLUMNS, Table

PART = " (only part of a census)"
# A census of n free cells has this many boards: the pieces go on any cells, and each other cell
# is a wall or not. Any other total is a part, even if it has lost its `shard` or never had one.
WHOLE_CENSUSES = {
    *(math.comb(cells, 2) << (cells - 2) for cells in range(2, 65)),
    *(math.perm(cells, 3) << (cells - 3) for cells in range(3, 65)),
}


def added_up(table: pl.LazyFrame) -> pl.DataFrame:
    """Adds up a sweep's parts or a census's shards, in the order of a single run."""
    point = [name for name in POINT_COLUMNS if name in table.collect_schema()]
    groups = table.group_by(*point, "status", "moves", maintain_order=True)
    counts = tables.collect(groups.agg(pl.sum("boards"))).with_row_index("place")
    return counts.sort(pl.min("place").over(point or pl.lit(0)), "moves").drop("place")


def censuses(found: list[Table]) -> list[tuple[str, pl.DataFrame]]:
    """Names and adds up each census. The tables that have a `shard` make one census together."""
    shards = [table for table in found if "shard" in table.rows.collect_schema()]
    sets = [[table] for table in found if table not in shards] + ([shards] if shards else [])
    stems = [tables.stem(table.path).removeprefix("census-") for table in found]
    names = stems if len({*stems}) == len(found) else [str(table.path) for table in found]
    return [_census(own, names[found.index(own[0])]) for own in sets]


def _census(found: list[Table], name: str) -> tuple[str, pl.DataFrame]:
    rows = tables.collect(tables.stacked(table.rows for table in found))
    name = name if len(found) == 1 else f"{len(found)} shards"
    is_whole = rows["boards"].sum() in WHOLE_CENSUSES
    if "shard" in rows.columns and len(rows):
        totals = rows["shard"].str.split("/").list.last().unique()
        if len(totals) > 1 or rows.select("shard", "moves").is_duplicated().any():
            raise UserError("these shards are not of one census: one repeats, or their N differs")
        is_whole &= str(rows["shard"].n_unique()) == totals[0]
    return name + ("" if is_whole else PART), added_up(rows.lazy())
