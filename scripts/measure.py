#!/usr/bin/env python3
# /// script
# requires-python = ">=3.11"
# dependencies = ["polars>=1.30", "matplotlib>=3.8"]
# ///
"""Measures the figures of docs/performance.md and the README: prints the tables, draws the plots.

It needs Linux, GNU time, a quiet machine, and 2 GB of temporary space.
"""

import argparse
import os
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import clone  # noqa: F401

# isort: split
from tiltmill._scripts.figures import footnote, panels

JUDGE_SIDES = {"marbles": 10, "coins": 20}
HEADINGS = [f"{puzzle} {side}x{side}" for puzzle, side in JUDGE_SIDES.items()]

# Commands are for the shell. In them $T is tiltmill, $IN a file of boards, $N their number, and
# $DRAW the options that draw the same boards.
SOLVE = '"$T" solve "$IN"'
GENERATE = '"$T" generate $DRAW --count $N'
# For each row of a table: the extension of $IN, and the command.
BARS = {
    "textbook": ("txt", f"{SOLVE} --engine textbook"),
    "contest": ("txt", f"{SOLVE} --engine contest"),
    "bitset": ("txt", f"{SOLVE} --engine bitset"),
    "tiltmill, from text": ("txt", SOLVE),
    "tiltmill, from a packed file": ("tmb", SOLVE),
}
ON_ONE_CORE = {
    "answers": ("txt", SOLVE),
    "answers, from a packed file": ("tmb", SOLVE),
    **{f"`{flags}`": ("txt", f"{SOLVE} {flags}") for flags in ("--simd off", "--max-moves none")},
    "`--path`": ("txt", f"{SOLVE} --path"),
    "to CSV": ("txt", f"{SOLVE} --format csv"),
    "to Parquet": ("txt", f"{SOLVE} --format parquet"),
    "to Parquet, `--board`": ("txt", f"{SOLVE} --format parquet --board"),
    **{
        f"to CSV, `--{flag}`": ("txt", f"{SOLVE} --format csv --{flag}")
        for flag in ("best-moves", "move-values", "solo", "canonical", "folds 10", "stats")
    },
    "`generate`": ("tmb", GENERATE),
    "`generate --format packed`": ("tmb", f"{GENERATE} --format packed"),
    "`sweep`": ("tmb", '"$T" sweep $DRAW --count $N'),
}
ON_ALL_CORES = {
    "answers": ("txt", SOLVE),
    "answers, from a packed file": ("tmb", SOLVE),
    "`generate` piped into `solve`": ("tmb", f'{GENERATE} | "$T" solve'),
    "the same, with `--format packed`": ("tmb", f'{GENERATE} --format packed | "$T" solve'),
}
# $TIME stands before the command whose peak memory counts.
PEAKS = {
    "packed, mapped": ("tmb", f"$TIME {SOLVE}"),
    "text, mapped": ("txt", f"$TIME {SOLVE}"),
    "text, piped": ("txt", 'cat "$IN" | $TIME "$T" solve'),
    "to Parquet": ("txt", f"$TIME {SOLVE} --format parquet"),
    "to Parquet, `--board`": ("txt", f"$TIME {SOLVE} --format parquet --board"),
}
SIDES = [6, 8, 10, 11, 12, 16, 20, 24, 32, 33, 48, 64]
CURVES = {
    "reading alone": ("--max-moves 0", "#9ca3af", "solid"),
    "limit 10": ("", "#2563eb", "solid"),
    "no limit": ("--max-moves none", "#dc2626", "solid"),
    "textbook, limit 10": ("--engine textbook", "#2563eb", "dotted"),
    "textbook, no limit": ("--engine textbook --max-moves none", "#dc2626", "dotted"),
}

# A run takes from one to two times this, which hides the start of its processes.
SECONDS_A_RUN = 0.06
ROUNDS = 20
# A job has no more turns once it has had this long.
SECONDS_A_JOB = 2.4
FEWEST_BOARDS = 64
MOST_BYTES = 450_000_000

Name = TypeVar("Name")


@dataclass(frozen=True)
class Boards:
    puzzle: str
    side: int
    count: int
    path: Path


@dataclass(frozen=True)
class Job:
    command: str
    boards: Boards
    on_all_cores: bool = False


class Bench:
    def __init__(self, binary: Path, folder: Path) -> None:
        self.binary = binary
        self.folder = folder
        self.cores = os.sched_getaffinity(0)

    def run(self, job: Job, **more: str) -> float:
        """Gives its seconds. tiltmill starts a thread for each core that it may use."""
        boards = job.boards
        variables = {
            "T": str(self.binary),
            "IN": str(boards.path),
            "N": str(boards.count),
            "DRAW": f"--puzzle {boards.puzzle} --size {boards.side}x{boards.side}",
        }
        os.sched_setaffinity(0, self.cores if job.on_all_cores else {max(self.cores)})
        started = time.perf_counter()
        ran = subprocess.run(
            ["sh", "-c", job.command],
            env={**os.environ, **variables, **more},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        )
        if ran.returncode:
            raise SystemExit(f"{job.command} failed:\n{ran.stderr}")
        return time.perf_counter() - started

    def boards(self, puzzle: str, side: int, count: int, extension: str) -> Boards:
        boards = Boards(puzzle, side, count, self.folder / f"{puzzle}-{side}-{count}.{extension}")
        if not boards.path.exists():
            self.run(Job(f'{GENERATE} -o "$IN"', boards, on_all_cores=True))
        return boards

    def job(
        self, puzzle: str, side: int, extension: str, command: str, on_all_cores: bool = False
    ) -> Job:
        """With enough boards for a run, and a power of two of them, so that jobs share files."""
        bytes_a_board = side**2 if extension == "txt" else side**2 / 8
        count = FEWEST_BOARDS
        while True:
            job = Job(command, self.boards(puzzle, side, count, extension), on_all_cores)
            too_short = SECONDS_A_RUN / self.run(job)
            room = MOST_BYTES / (count * bytes_a_board)
            if too_short <= 1 or room < 2:
                return job
            count <<= max(int(min(too_short, room)).bit_length() - 1, 1)

    def nanoseconds(self, jobs: Mapping[Name, Job]) -> dict[Name, float]:
        """Each job's best time a board. They take turns, so that a slow spell hits them alike."""
        os.sync()
        times: dict[Name, list[float]] = {name: [] for name in jobs}
        for _ in range(ROUNDS):
            for name, job in jobs.items():
                if sum(times[name]) < SECONDS_A_JOB:
                    times[name].append(self.run(job))
        return {name: min(times[name]) / job.boards.count * 1e9 for name, job in jobs.items()}

    def at_judge_sizes(
        self, rows: Mapping[str, tuple[str, str]], on_all_cores: bool = False
    ) -> dict[str, list[float]]:
        """For each row, the nanoseconds a board of each puzzle."""
        jobs = {
            (name, puzzle): self.job(puzzle, side, *row, on_all_cores)
            for name, row in rows.items()
            for puzzle, side in JUDGE_SIDES.items()
        }
        times = self.nanoseconds(jobs)
        return {name: [times[name, puzzle] for puzzle in JUDGE_SIDES] for name in rows}

    def peak_mib(self, command: str, boards: Boards) -> float:
        report = self.folder / "peak"
        timed = command.replace("$TIME", '/usr/bin/time -f %M -o "$REPORT"')
        self.run(Job(timed, boards, on_all_cores=True), REPORT=str(report))
        return int(report.read_text()) / 1024

    def tidy(self) -> None:
        for path in self.folder.iterdir():
            path.unlink()


def print_table(heading: Sequence[str], rows: Mapping[str, Sequence[float]]) -> None:
    print(f"\n| {' | '.join(heading)} |\n|---|{'--:|' * (len(heading) - 1)}")
    for name, figures in rows.items():
        print(f"| {name} | {' | '.join(f'{figure:,.0f}' for figure in figures)} |", flush=True)


def jobs(bench: Bench) -> None:
    print_table(["ns a board, on one core", *HEADINGS], bench.at_judge_sizes(ON_ONE_CORE))
    times = bench.at_judge_sizes(ON_ALL_CORES, on_all_cores=True)
    print_table([f"ns a board, on {len(bench.cores)} cores", *HEADINGS], times)


def inputs(bench: Bench) -> None:
    count = 1_000_000
    extensions = {"packed": "tmb", "clean text": "txt"}
    extensions |= {"CSV": "csv", "JSONL": "jsonl", "Parquet": "parquet"}
    files = {name: bench.boards("marbles", 10, count, own) for name, own in extensions.items()}
    text = files["clean text"].path.read_bytes()
    one_line = text.replace(b"\n10 10\n", b"|").replace(b"\n", b"/").replace(b"|", b"\n")
    forms = {
        "CRLF": text.replace(b"\n", b"\r\n"),
        "a line a board": one_line.removeprefix(b"10 10/").removesuffix(b"/"),
        "a blank after every line": text.replace(b"\n", b" \n"),
    }
    for name, form in forms.items():
        files[name] = Boards("marbles", 10, count, bench.folder / name)
        files[name].path.write_bytes(form)
    times = bench.nanoseconds({name: Job(SOLVE, boards) for name, boards in files.items()})
    rows = {
        name: [times[name], boards.path.stat().st_size / count] for name, boards in files.items()
    }
    print_table(["marbles 10x10, solved from", "ns a board", "bytes a board"], rows)


def memory(bench: Bench) -> None:
    sets = [("marbles", 10, 1_000_000), ("marbles", 10, 10_000_000), ("coins", 20, 1_000_000)]
    rows = {
        name: [bench.peak_mib(command, bench.boards(*own, extension)) for own in sets]
        for name, (extension, command) in PEAKS.items()
    }
    print_table(["MiB", "1M marbles", "10M marbles", "1M coins"], rows)


def billion(bench: Bench) -> None:
    boards = Boards("marbles", 10, 1_000_000_000, Path(os.devnull))
    started = time.perf_counter()
    peak = bench.peak_mib(f'{GENERATE} --format packed | $TIME "$T" solve', boards)
    row = {"`generate --format packed` piped into `solve`": [time.perf_counter() - started, peak]}
    print_table(["a billion marbles 10x10", "seconds", "MiB of `solve`"], row)


def draw_bars(bench: Bench, path: Path) -> None:
    times = bench.at_judge_sizes(BARS)
    print_table(["ns a board, on one core", *HEADINGS], times)
    colours = ["#2563eb" if name.startswith("tiltmill") else "#9ca3af" for name in times]
    figure, all_axes = panels(1, 2, (6.5, 1.9))
    for column, (axes, heading) in enumerate(zip(all_axes, HEADINGS, strict=True)):
        rates = [1e9 / row[column] for row in times.values()]
        bars = axes.barh(list(times), rates, color=colours)
        axes.bar_label(bars, list(map(rounded_rate, rates)), padding=4)
        axes.set(title=heading, xlim=(0, 1.2 * max(rates)), xticks=[])
        axes.invert_yaxis()
        axes.grid(visible=False)
        axes.spines["bottom"].set_visible(False)
        axes.tick_params(left=False, labelleft=column == 0)
    figure.suptitle("Boards a second on one core", fontweight="bold")
    footnote(figure, "The whole process: reading, checking, solving within ten moves, and writing.")
    figure.savefig(path, dpi=200)


def rounded_rate(rate: float) -> str:
    return f"{rate / 1e6:.1f}M" if rate >= 1e6 else f"{rate / 1e3:.0f}k"


def draw_sizes(bench: Bench, path: Path) -> None:
    figure, all_axes = panels(1, 2, (7, 2.8))
    largest: dict[str, list[float]] = {name: [] for name in CURVES}
    for axes, puzzle in zip(all_axes, JUDGE_SIDES, strict=True):
        times = []
        for side in SIDES:
            commands = {name: f"{SOLVE} {flags}" for name, (flags, _, _) in CURVES.items()}
            own = {name: bench.job(puzzle, side, "txt", line) for name, line in commands.items()}
            times.append(bench.nanoseconds(own))
            bench.tidy()
        for name, (_, colour, dashes) in CURVES.items():
            curve = [at_side[name] for at_side in times]
            axes.plot(SIDES, curve, ".", label=name, color=colour, linestyle=dashes)
            largest[name].append(curve[-1])
        axes.set(title=puzzle, xlabel="cells a side", xscale="log", yscale="log")
        ticks = [6, 10, 16, 32, 64]
        axes.set_xticks(ticks, map(str, ticks))
        axes.minorticks_off()
        axes.set_ylim(10, 1e8)
        times_shown = [f"{size} {unit}" for unit in ("ns", "µs", "ms") for size in (1, 10, 100)]
        axes.set_yticks([10**power for power in range(1, 9)], times_shown[1:])
    all_axes[0].set_ylabel("time a board, on one core")
    all_axes[1].legend(loc="upper left")
    figure.savefig(path, dpi=200)
    print_table([f"ns a board, at {SIDES[-1]}x{SIDES[-1]}", *JUDGE_SIDES], largest)


def main() -> None:
    tables = {"jobs": jobs, "inputs": inputs, "memory": memory, "billion": billion}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=Path("target/release/tiltmill"))
    parser.add_argument("--bars", type=Path, metavar="FILE", help="also draw boards a second")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="also draw time against size")
    parser.add_argument(
        "--tables",
        nargs="*",
        choices=tables,
        default=["jobs", "inputs", "memory"],
        help="those to print (default: all but billion)",
    )
    options = parser.parse_args()
    binary = options.binary.resolve()
    if not binary.is_file():
        raise SystemExit(f"there is no {binary}; run `cargo build --release` first")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(binary, Path(folder))
        if options.bars:
            draw_bars(bench, options.bars)
        for name in options.tables:
            tables[name](bench)
            bench.tidy()
        if options.plot:
            draw_sizes(bench, options.plot)


if __name__ == "__main__":
    main()
