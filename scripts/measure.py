#!/usr/bin/env python3
# /// script
# requires-python = ">=3.11"
# dependencies = []
# ///
"""Measures the figures of docs/performance.md, and prints them as its tables.

It needs GNU time, a quiet machine, a few minutes and 3 GB of temporary space.
"""

import argparse
import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

ROUNDS = 5
WORKLOADS = {
    "marbles 10x10, 25% walls": ("marbles", 2_000_000, ""),
    "marbles of mixed sizes and walls": ("marbles", 2_000_000, "--size 4..10x4..10 --walls 0..0.6"),
    "marbles 10x10, 8 moves or more": ("marbles", 500_000, "--moves 8.."),
    "marbles 11 to 64 a side": ("marbles", 100_000, "--size 11..x11.. --walls 0..0.6"),
    "coins 20x20, 30% walls": ("coins", 1_000_000, "--walls 0.3"),
    "coins of mixed sizes and walls": ("coins", 1_000_000, "--size ..20x..20 --walls 0..0.6"),
    "coins 21 to 64 a side": ("coins", 100_000, "--size 21..x21.. --walls 0..0.6"),
}
WAYS = [
    "--threads 1",
    "",
    "--threads 1 --path",
    "--threads 1 --max-moves none",
    "--threads 1 --simd off",
]

Command = Sequence[object]


def seconds(*commands: Command, rounds: int = ROUNDS) -> list[float]:
    """Each command's best time. They take turns, so that noise hits them alike."""
    best = [float("inf")] * len(commands)
    for _ in range(rounds):
        for number, command in enumerate(commands):
            started = time.perf_counter()
            ran = subprocess.run(
                list(map(str, command)),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                check=False,
            )
            best[number] = min(best[number], time.perf_counter() - started)
            if ran.returncode != ("--keep-going" in command):
                raise SystemExit(ran.stderr.decode())
    return best


def peak_mib(script: str, *arguments: object) -> str:
    """The peak memory of the command that `$TIME` stands before in a shell script."""
    with tempfile.NamedTemporaryFile("r") as report:
        timed = script.replace("$TIME", '/usr/bin/time -f %M -o "$0"')
        subprocess.run(
            ["sh", "-c", timed, report.name, *map(str, arguments)],
            stdout=subprocess.DEVNULL,
            check=True,
        )
        return f"{int(report.read()) / 1024:.0f}"


def row(*cells: object) -> None:
    print(
        "|",
        " | ".join(f"{cell:,.0f}" if isinstance(cell, float) else str(cell) for cell in cells),
        "|",
        flush=True,
    )


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|---|" + "--:|" * (len(cells) - 1))


def rewrite(source: Path, target: Path, old: bytes, new: bytes) -> Path:
    with source.open("rb") as text, target.open("wb") as out:
        while piece := text.read(1 << 24) + text.readline():
            out.write(piece.replace(old, new))
    return target


class Bench:
    def __init__(self, binary: Path, folder: Path) -> None:
        self.binary, self.boards, self.other = binary, folder / "boards", folder / "other"

    def generate(self, puzzle: str, count: int, flags: str = "") -> None:
        command = [
            str(self.binary),
            "generate",
            "--puzzle",
            puzzle,
            "--count",
            str(count),
            *flags.split(),
        ]
        subprocess.run([*command, "--quiet", "-o", str(self.boards)], check=True)
        os.sync()

    def solve(self, flags: str, boards: Path | None = None) -> Command:
        return [self.binary, "solve", boards or self.boards, *flags.split()]

    def workloads(self) -> None:
        heading("ns a board", "1 thread", "all cores", "`--path`", "no limit", "`--simd off`")
        for name, (puzzle, count, flags) in WORKLOADS.items():
            self.generate(puzzle, count, flags)
            row(name, *(best / count * 1e9 for best in seconds(*map(self.solve, WAYS), rounds=3)))

    def formats(self) -> None:
        count = 2_000_000
        self.generate("marbles", count)
        crlf = rewrite(self.boards, self.other, b"\n", b"\r\n")
        jobs = {
            **{
                name: self.solve(f"--threads 1 --format {name}")
                for name in ("answers", "csv", "jsonl", "parquet")
            },
            "answers, from CRLF": self.solve("--threads 1", crlf),
            "reading alone (`--max-moves 0`)": self.solve("--threads 1 --max-moves 0"),
            "`generate`": [
                self.binary,
                "generate",
                "--puzzle=marbles",
                f"--count={count}",
                "--threads=1",
            ],
            "csv with `--stats`": self.solve("--threads 1 --format csv --stats"),
        }
        heading("marbles 10x10, 1 thread", "ns a board", "against answers")
        *quick, slow = jobs.values()
        times = seconds(*quick) + seconds(slow, rounds=1)
        for name, best in zip(jobs, times, strict=True):
            row(name, best / count * 1e9, f"{best / times[0]:.2f}")

    def growth(self) -> None:
        heading(
            "marbles 10x10, all cores",
            "clean, s",
            "one untidy board, s",
            "all untidy, s",
            "all bad, s",
            "MiB",
            "MiB to Parquet",
        )
        for count in (1_000_000, 10_000_000):
            self.generate("marbles", count)
            rewrite(self.boards, self.other, b"", b"")
            with self.other.open("r+b") as text:
                text.seek(self.other.stat().st_size // 2)
                text.write(b"10x10")
            times = seconds(self.solve(""), self.solve("", self.other), rounds=3)
            times += seconds(
                self.solve("", rewrite(self.boards, self.other, b"\n", b" \n")), rounds=1
            )
            times += seconds(
                self.solve("--keep-going", rewrite(self.boards, self.other, b"R", b"?")), rounds=1
            )
            peaks = (
                peak_mib('$TIME "$@"', *self.solve(flags)) for flags in ("", "--format parquet")
            )
            row(f"{count:,} boards", *(f"{best:.2f}" for best in times), *peaks)

    def memory(self) -> None:
        heading("1,000,000 coins 20x20, all cores", "MiB")
        self.generate("coins", 1_000_000)
        for name, script in {
            "mapped": '$TIME "$1" solve "$2"',
            "piped": 'cat "$2" | $TIME "$1" solve',
            "JSONL with `--board`, to a slow reader": (
                '$TIME "$1" solve "$2" --format jsonl --board | (sleep 3; cat)'
            ),
            "Parquet with `--board`": '$TIME "$1" solve "$2" --format parquet --board',
        }.items():
            row(name, peak_mib(script, self.binary, self.boards))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=Path("target/release/tiltmill"))
    binary = parser.parse_args().binary.resolve()
    if not binary.is_file():
        raise SystemExit(f"there is no {binary}; run `cargo build --release` first")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(binary, Path(folder))
        for table in (bench.workloads, bench.formats, bench.growth, bench.memory):
            table()


if __name__ == "__main__":
    main()
