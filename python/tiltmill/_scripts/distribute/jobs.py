"""The kinds of distributed run: how each is cut into parts, and what is kept of them."""

import argparse
import csv
import io
from abc import ABC, abstractmethod
from collections.abc import Callable

import polars as pl

from .. import tables
from ..counts import added_up
from .parts import Parts

# The arguments of tiltmill commands, each piped into the next.
Pipeline = list[list[str]]


class Job(ABC):
    """Making one tries its flags on a worker, before a folder is bound to them."""

    total: int

    def __init__(self, args: argparse.Namespace, run: Callable[[Pipeline], bytes]) -> None:
        self.args = args
        self.total = self.plan(run)

    @abstractmethod
    def plan(self, run: Callable[[Pipeline], bytes]) -> int:
        """Gives the number of parts."""

    @abstractmethod
    def pipeline(self, part: int) -> Pipeline: ...

    @abstractmethod
    def keep(self, parts: Parts, part: int, output: bytes) -> None: ...

    @abstractmethod
    def add_up(self, parts: Parts) -> None:
        """Writes what a single run would have."""

    def flags(self, *names: str) -> list[str]:
        values = ((name, getattr(self.args, name.replace("-", "_"))) for name in names)
        return [
            f"--{name}" if value is True else f"--{name}={value}" for name, value in values if value
        ]

    def stretches(self) -> int:
        return int(-(-self.args.count // self.args.part_size))

    def stretch(self, number: int) -> tuple[int, int]:
        """Its first board, and how many it has."""
        start = number * self.args.part_size
        return start, min(self.args.part_size, self.args.count - start)


class Boards(Job):
    """`distribute solve`: a row for each board."""

    def plan(self, run: Callable[[Pipeline], bytes]) -> int:
        run(self.solved(0, 0))
        return self.stretches()

    def pipeline(self, part: int) -> Pipeline:
        return self.solved(*self.stretch(part))

    def solved(self, start: int, boards: int) -> Pipeline:
        options = self.flags("puzzle", "size", "walls", "seed", "moves", "climb", "threads")
        columns = self.flags("max-moves", "path", "stats", "board", "threads")
        labels = self.flags("best-moves", "canonical", "move-values", "solo", "folds")
        return [
            ["generate", *options, f"--start={start}", f"--count={boards}"],
            ["solve", *columns, *labels, f"--first-index={start}", "--format=parquet"],
        ]

    def keep(self, parts: Parts, part: int, output: bytes) -> None:
        parts.write(parts.name(part), output)

    def add_up(self, parts: Parts) -> None:
        """The parts are the table already."""


class Counts(Job):
    """A part's output is a CSV of counts, and then its hardest board."""

    def keep(self, parts: Parts, part: int, output: bytes) -> None:
        lines = output.splitlines(keepends=True)
        parts.write(f"hardest/{part:08}.txt", b"".join(line for line in lines if b"," not in line))
        schema = tables.number_types(dict.fromkeys(lines[0].decode().strip().split(",")))
        schema["boards"] = pl.Int64()
        counts = pl.read_csv(b"".join(line for line in lines if b"," in line), schema_overrides=schema)
        counts.write_parquet(parquet := io.BytesIO())
        parts.write(parts.name(part), parquet.getvalue())

    def read(self, parts: Parts) -> list[pl.DataFrame]:
        names = map(parts.name, range(self.total))
        return [pl.read_parquet(parts.folder / name, glob=False) for name in names]

    @staticmethod
    def write_hardest(parts: Parts, counts: list[pl.DataFrame], order: list[int]) -> None:
        """Of parts that tie, the first in `order` has it."""
        hardest = max(order, key=lambda part: counts[part]["moves"][-1] or 0)
        parts.write("hardest.txt", (parts.folder / f"hardest/{hardest:08}.txt").read_bytes())


class Census(Counts):
    """`distribute census`: a part is a shard."""

    def plan(self, run: Callable[[Pipeline], bytes]) -> int:
        run(self.shard(0, 2**62))
        return int(self.args.shards)

    def pipeline(self, part: int) -> Pipeline:
        return self.shard(part, self.total)

    def shard(self, shard: int, shards: int) -> Pipeline:
        options = self.flags("puzzle", "size", "threads")
        return [["census", *options, f"--shard={shard}/{shards}", "--hardest=-"]]

    def add_up(self, parts: Parts) -> None:
        counts = self.read(parts)
        census = added_up(pl.concat(counts).lazy())
        parts.write("census.csv", census.write_csv().encode())
        self.write_hardest(parts, counts, list(range(self.total)))


class Grid(Counts):
    """`distribute grid`: a part is a stretch of one point's boards.

    Each stretch is run at every point before the next, so an unfinished run covers the grid.
    """

    def plan(self, run: Callable[[Pipeline], bytes]) -> int:
        # With one board at each point there is a row for each, so tiltmill alone reads the lists.
        grid = self.flags("size", "walls")
        last = self.args.start + self.args.count - 1
        run([[*self.sweep(0, 0), *grid]])
        one_board = [f"--start={last}", "--count=1", "--max-moves=0"]
        table = run([["sweep", *self.flags("puzzle"), *grid, *one_board]])
        self.points = [
            [f"--size={row['rows']}x{row['cols']}", f"--walls={row['wall_chance']}"]
            for row in csv.DictReader(table.decode().splitlines())
        ]
        return self.stretches() * len(self.points)

    def pipeline(self, part: int) -> Pipeline:
        stretch, point = divmod(part, len(self.points))
        return [[*self.sweep(*self.stretch(stretch)), *self.points[point], "--hardest=-"]]

    def sweep(self, start: int, boards: int) -> list[str]:
        options = self.flags("puzzle", "seed", "max-moves", "threads")
        return ["sweep", *options, f"--start={self.args.start + start}", f"--count={boards}"]

    def add_up(self, parts: Parts) -> None:
        counts = self.read(parts)
        sweep = added_up(pl.concat(counts).lazy())
        parts.write("sweep.csv", sweep.write_csv().encode())
        by_point = sorted(range(self.total), key=lambda part: part % len(self.points))
        self.write_hardest(parts, counts, by_point)


JOBS: dict[str, Callable[[argparse.Namespace, Callable[[Pipeline], bytes]], Job]] = {
    "census": Census,
    "grid": Grid,
    "sweep": Boards,
}
