"""The table of `tiltmill bench`, taken apart into races: the engines that took turns on one set
of boards. Ratios mean something only within a race."""

from dataclasses import dataclass, fields
from pathlib import Path

import polars as pl

from . import tables

RATIOS = ("ratio", "ratio_low", "ratio_high")
IS_BASELINE = (pl.col("ratio_low") == 1) & (pl.col("ratio_high") == 1)


@dataclass(frozen=True)
class Setting:
    """What the rows of a race share. Older tables lack the later columns, which are then None."""

    input: str | None
    puzzle: str
    max_moves: int | None
    threads: str | None
    rows: int | None
    cols: int | None
    wall_chance: float | None
    version: str | None
    cpu: str | None


@dataclass(frozen=True)
class Race:
    setting: Setting
    # A row an engine. The first release's tables have no ratios, so they are null.
    standings: pl.DataFrame
    # How many races of the same setting come before it in the table.
    repeat: int

    @property
    def baseline(self) -> str | None:
        return next(iter(self.standings.filter(IS_BASELINE)["engine"]), None)

    @property
    def workload(self) -> str | None:
        workload: str | None = self.standings["workload"][0]
        return workload

    @property
    def name(self) -> str:
        own = self.setting
        if own.wall_chance is None:
            return f"{own.puzzle} in {own.input}"
        return f"{own.puzzle} {own.rows}x{own.cols}, {100 * own.wall_chance:.4g}% walls"


def read(path: Path) -> list[Race]:
    shared = [field.name for field in fields(Setting)]
    table = tables.scan(path, tables.RACE_COLUMNS)
    wanted = [*shared, "engine", "visited", "workload", "caution", "ns_per_board", *RATIOS]
    absent = [pl.lit(None).alias(name) for name in wanted if name not in table.collect_schema()]
    numbers = pl.col("wall_chance", "ns_per_board", *RATIOS).cast(pl.Float64)
    texts = pl.col("threads", "visited", "caution").cast(pl.String)
    rows = tables.collect(table.with_columns(absent).select(wanted).with_columns(numbers, texts))
    return [
        Race(Setting(*values), standings, repeat)
        for values, own in rows.group_by(shared, maintain_order=True)
        for repeat, standings in enumerate(_repeats(own))
    ]


def _repeats(rows: pl.DataFrame) -> list[pl.DataFrame]:
    """Tables may have been joined. A race has one workload, one baseline, and each engine once."""
    repeats: list[pl.DataFrame] = []
    for own in rows.partition_by("workload"):
        start = 0
        for end in range(1, len(own)):
            so_far = own[start : end + 1]
            if so_far["engine"].is_duplicated().any() or len(so_far.filter(IS_BASELINE)) > 1:
                repeats.append(own[start:end])
                start = end
        repeats.append(own[start:])
    return repeats
