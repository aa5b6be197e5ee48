"""Reads the table of `tiltmill bench`, and names its winners.

A race is the engines that took turns on one set of boards. Ratios compare only within a race.
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import polars as pl

from . import tables
from .messages import UserError, shown

RATIOS = ("ratio", "ratio_low", "ratio_high")
NO_INTERVALS = "the table has no intervals"


class Setting(NamedTuple):
    """What the rows of a race share. A column that an older table lacks is None."""

    input: str | None
    puzzle: str
    max_moves: int | None
    threads: str | None
    rows: int | None
    cols: int | None
    wall_chance: float | None
    version: str | None
    cpu: str | None


class Standing(NamedTuple):
    """One row of a race."""

    engine: str
    simd: str | None
    caution: str | None
    ns_per_board: float
    ratio: float
    ratio_low: float
    ratio_high: float

    @property
    def pairing(self) -> list[str]:
        """The encoding and the visited table, or nothing if the engine is not such a pairing."""
        parts = ["packed", "bitset"] if self.engine == "bitset" else self.engine.split("/")
        return parts if len(parts) == 2 else []

    @property
    def is_baseline(self) -> bool:
        return self.ratio_low == self.ratio_high == 1


@dataclass
class Race:
    setting: Setting
    workload: str | None
    # How many races of this setting, by any release or processor, come earlier in the table.
    repeat: int
    standings: dict[str, Standing] = field(default_factory=dict)

    @property
    def baseline(self) -> str | None:
        return next((row.engine for row in self.standings.values() if row.is_baseline), None)

    @property
    def facts(self) -> list[str]:
        """Says which boards ran, and how. The second fact is the size, if they were drawn."""
        own = self.setting
        facts = [f"{own.puzzle} in {own.input}"]
        if own.wall_chance is not None:
            facts = [own.puzzle, f"{own.rows}x{own.cols}", f"{100 * own.wall_chance:.4g}% walls"]
        facts.append("no limit" if own.max_moves is None else f"limit {own.max_moves}")
        if own.threads not in (None, "1"):
            facts.append(f"{own.threads} threads")
        return [*facts, f"run {self.repeat + 1}"] if self.repeat else facts

    @property
    def name(self) -> str:
        return ", ".join(self.facts)

    def ranked(self) -> list[Standing]:
        """Orders the pairings by speed, or all the engines if there are not two pairings."""
        rows = sorted(self.standings.values(), key=lambda row: row.ratio)
        # Older releases raced `bitset` under both of its names.
        twin = "packed/bitset" if "bitset" in self.standings else None
        pairings = [row for row in rows if row.pairing and row.engine != twin]
        return pairings if len(pairings) > 1 else rows

    def tied(self) -> list[Standing]:
        """Lists the rivals whose intervals meet the winner's."""
        best, *rivals = self.ranked()
        return [row for row in rivals if row.ratio_low <= best.ratio_high]


def read(path: Path) -> list[Race]:
    table = tables.Table(path).require(tables.RACE_COLUMNS)
    names = [*Setting._fields, *Standing._fields, "workload"]
    absent = [pl.lit(None).alias(name) for name in names if name not in table.collect_schema()]
    table = table.with_columns(absent).with_columns(
        pl.col("wall_chance", "ns_per_board", *RATIOS).cast(pl.Float64),
        pl.col("threads").cast(pl.String),
    )
    # The first release stored times alone, so their ratios are worked out here.
    times = pl.col("ns_per_board")
    base = times.filter(pl.col("engine") == "bitset").first().fill_null(times.first())
    table = table.with_columns(
        pl.col(RATIOS).fill_null(times / base.over(Setting._fields)),
        # The input of drawn boards is their seed, which differs from point to point.
        pl.when(pl.col("wall_chance").is_null()).then("input"),
        caution=pl.when(pl.col("ratio").is_null()).then(pl.lit(NO_INTERVALS)).otherwise("caution"),
    )

    found: dict[Setting, list[Race]] = {}
    for row in tables.collect(table).rows(named=True):
        setting = Setting._make(map(row.get, Setting._fields))
        standing = Standing._make(map(row.get, Standing._fields))
        runs = found.setdefault(setting._replace(version=None, cpu=None), [])
        key = (setting, row["workload"])
        race = next((race for race in runs[::-1] if (race.setting, race.workload) == key), None)
        # Tables may have been joined. A race has one workload, one baseline and each engine once.
        if (
            not race
            or standing.engine in race.standings
            or (standing.is_baseline and race.baseline)
        ):
            runs.append(race := Race(*key, len(runs)))
        race.standings[standing.engine] = standing
    if not found:
        raise UserError(f"{path} holds no race")
    return [race for runs in found.values() for race in runs]


def summarise(path: Path) -> None:
    """Prints a line for each race: the fastest pairing, and how far ahead it is."""
    lines = [["race", "fastest", "its time", "lead"]]
    for race in read(path):
        best, *rivals = race.ranked()
        lead = ""
        if best.caution:
            lead = f"no verdict: {best.caution}"
        elif tied := race.tied():
            lead = "cannot be told from " + ", ".join(row.engine for row in tied)
        elif rivals:
            lead = f"{1 - best.ratio / rivals[0].ratio:.0%} less time than {rivals[0].engine}"
        time = f"{best.ratio:#.3g} of {race.baseline}"
        lines.append(list(map(shown, [race.name, best.engine, time, lead])))
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(map(str.ljust, line, widths)).rstrip())
