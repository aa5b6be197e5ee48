#!/usr/bin/env python3
# /// script
# requires-python = ">=3.11"
# dependencies = ["polars>=1.30", "matplotlib>=3.8"]
# ///
"""Measures the figures of docs/performance.md: it prints the tables, and draws the plot.

It needs GNU time, a quiet machine, five minutes and 4 GB of temporary space.
"""

import argparse
import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

import clone  # noqa: F401
from tiltmill._scripts.figures import panels, save

SIDES = [6, 8, 10, 11, 12, 16, 20, 24, 32, 33, 48, 64]
CURVES = {
    "reading alone": ("--max-moves 0", "#9ca3af", "solid"),
    "limit 10": ("", "#2563eb", "solid"),
    "no limit": ("--max-moves none", "#dc2626", "solid"),
    "textbook, limit 10": ("--engine textbook", "#2563eb", "dotted"),
    "textbook, no limit": ("--engine textbook --max-moves none", "#dc2626", "dotted"),
}
JOBS = {
    "answers": "--threads 1",
    "answers, on all cores": "",
    "`--simd off`": "--threads 1 --simd off",
    "`--path`": "--threads 1 --path",
    "to CSV": "--threads 1 --format csv",
    "to Parquet": "--threads 1 --format parquet",
    "to CSV, `--best-moves`": "--threads 1 --format csv --best-moves",
    "to CSV, `--canonical`": "--threads 1 --format csv --canonical",
    "to CSV, `--stats`": "--threads 1 --format csv --stats",
}
PEAKS = {
    "mapped": '$TIME "$1" solve "$2"',
    "piped": 'cat "$2" | $TIME "$1" solve',
    "to Parquet": '$TIME "$1" solve "$2" --format parquet',
    "to Parquet, `--board`": '$TIME "$1" solve "$2" --format parquet --board',
}
PUZZLES = ["marbles", "coins"]
# Long enough to hide the start of a process.
SECONDS_A_RUN = 0.08
MOST_BYTES = 200_000_000
ROUNDS = 7

Command = Sequence[object]
# A command, and the number of boards that it solves.
Job = tuple[Command, int]
Name = TypeVar("Name")


def run(command: Command) -> float:
    started = time.perf_counter()
    subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started


def nanoseconds(jobs: dict[Name, Job]) -> dict[Name, float]:
    """Each job's best time a board. They take turns, so that a slow spell hits them alike."""
    os.sync()
    rounds = [{name: run(command) for name, (command, _) in jobs.items()} for _ in range(ROUNDS)]
    return {name: min(times[name] for times in rounds) / jobs[name][1] * 1e9 for name in jobs}


def peak_mib(script: str, *arguments: object) -> float:
    """The peak memory of the command that `$TIME` stands before in a shell script."""
    with tempfile.NamedTemporaryFile("r") as report:
        timed = script.replace("$TIME", '/usr/bin/time -f %M -o "$0"')
        run(["sh", "-c", timed, report.name, *arguments])
        return int(report.read()) / 1024


def print_table(heading: list[str], rows: dict[str, list[float]]) -> None:
    print(f"\n| {' | '.join(heading)} |\n|---|{'--:|' * (len(heading) - 1)}")
    for name, figures in rows.items():
        print(f"| {name} | {' | '.join(f'{figure:,.0f}' for figure in figures)} |", flush=True)


class Bench:
    def __init__(self, binary: Path, folder: Path) -> None:
        self.binary, self.folder = binary, folder

    def boards(self, puzzle: str, side: int, count: int) -> Path:
        path = self.folder / f"{puzzle}-{side}-{count}.txt"
        if not path.exists():
            size = f"--size={side}x{side}"
            run([self.binary, "generate", "--puzzle", puzzle, size, "--count", count, "-o", path])
        return path

    def solve(self, boards: Path, flags: str) -> Command:
        return [self.binary, "solve", "--quiet", boards, *flags.split()]

    def job(self, puzzle: str, side: int, flags: str) -> Job:
        """With as many boards as make a run long enough."""
        most = min(MOST_BYTES // side**2, 2_000_000)
        for count in (most // 4**fewer for fewer in range(5, -1, -1)):
            command = self.solve(self.boards(puzzle, side, count), flags)
            if run(command) > SECONDS_A_RUN:
                break
        return command, count

    def tidy(self) -> None:
        for path in self.folder.iterdir():
            path.unlink()

    def jobs(self) -> None:
        columns = [
            nanoseconds({name: self.job(puzzle, side, flags) for name, flags in JOBS.items()})
            for puzzle, side in zip(PUZZLES, [10, 20], strict=True)
        ]
        rows = {name: [column[name] for column in columns] for name in JOBS}
        print_table(["ns a board", "marbles 10x10", "coins 20x20"], rows)

    def inputs(self) -> None:
        count = 1_000_000
        clean = self.boards("marbles", 10, count)
        text = clean.read_bytes()
        one_line = text.replace(b"\n10 10\n", b"|").replace(b"\n", b"/").replace(b"|", b"\n")
        forms = {
            "clean": text,
            "CRLF": text.replace(b"\n", b"\r\n"),
            "a line a board": one_line.removeprefix(b"10 10/").removesuffix(b"/"),
            "a blank after every line": text.replace(b"\n", b" \n"),
        }
        files = {name: self.folder / f"form-{number}" for number, name in enumerate(forms)}
        for name, form in forms.items():
            files[name].write_bytes(form)
        for name in ("CSV", "JSONL", "Parquet"):
            files[name] = self.folder / f"table.{name.lower()}"
            run([*self.solve(clean, "--board"), "-o", files[name]])
        jobs = {name: (self.solve(path, "--threads 1"), count) for name, path in files.items()}
        rows = {name: [taken] for name, taken in nanoseconds(jobs).items()}
        print_table(["marbles 10x10, read from", "ns a board"], rows)

    def memory(self) -> None:
        files = [
            self.boards("marbles", 10, 1_000_000),
            self.boards("marbles", 10, 10_000_000),
            self.boards("coins", 20, 1_000_000),
        ]
        rows = {
            name: [peak_mib(script, self.binary, boards) for boards in files]
            for name, script in PEAKS.items()
        }
        print_table(["MiB", "1M marbles", "10M marbles", "1M coins"], rows)

    def plot(self, path: Path) -> None:
        figure, all_axes = panels(1, 2, (10, 4))
        for axes, puzzle in zip(all_axes, PUZZLES, strict=True):
            jobs = {
                (name, side): self.job(puzzle, side, f"--threads 1 {flags}")
                for side in SIDES
                for name, (flags, _, _) in CURVES.items()
            }
            times = nanoseconds(jobs)
            self.tidy()
            for name, (_, colour, dashes) in CURVES.items():
                curve = [times[name, side] for side in SIDES]
                axes.plot(SIDES, curve, ".", label=name, color=colour, linestyle=dashes)
            axes.set(title=puzzle, xlabel="cells a side", xscale="log", yscale="log")
            ticks = [6, 10, 16, 32, 64]
            axes.set_xticks(ticks, map(str, ticks))
            axes.minorticks_off()
            axes.set_ylim(10, 1e8)
            times_shown = [f"{size} {unit}" for unit in ("ns", "µs", "ms") for size in (1, 10, 100)]
            axes.set_yticks([10**power for power in range(1, 9)], times_shown[1:])
        all_axes[0].set_ylabel("time a board, on one thread")
        all_axes[1].legend(loc="upper left")
        save(figure, path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=Path("target/release/tiltmill"))
    parser.add_argument("--plot", type=Path, metavar="FILE", help="also draw time against size")
    options = parser.parse_args()
    binary = options.binary.resolve()
    if not binary.is_file():
        raise SystemExit(f"there is no {binary}; run `cargo build --release` first")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(binary, Path(folder))
        for table in (bench.jobs, bench.inputs, bench.memory):
            table()
            bench.tidy()
        if options.plot:
            bench.plot(options.plot)


if __name__ == "__main__":
    main()
