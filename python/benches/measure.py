"""Measures the figures of docs/performance.md, on the installed package and a release build.

It needs Linux and a quiet machine. The one argument, if any, is the path of the command.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import polars as pl

import tiltmill as tm

COUNT = 2_000_000
ROUNDS = 20
# Not getrusage, whose peak a child inherits from this process.
HOLD = """
import tiltmill as tm
boards = tm.generate("marbles", 10_000_000)
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def best_seconds(jobs: dict[str, Callable[[], object]]) -> dict[str, float]:
    """The jobs take turns, so that noise hits them alike."""
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(ROUNDS):
        for name, job in jobs.items():
            started = time.perf_counter()
            job()
            times[name].append(time.perf_counter() - started)
    return {name: min(taken) for name, taken in times.items()}


def labelled_frame() -> pl.DataFrame:
    return pl.DataFrame(tm.solve(tm.generate("marbles", COUNT), path=True, board=True))


def main(binary: str = "target/release/tiltmill") -> None:
    boards = tm.generate("marbles", COUNT)
    cells = boards.to_numpy()
    wide_cells = cells.astype(np.int64)
    strings = labelled_frame()["board"]
    moves = np.random.default_rng(0).integers(4, size=COUNT)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "boards.txt")
        boards.write(path)
        packed = Path(folder, "boards.tmb")
        boards.write(packed)
        solve = [binary, "solve", str(path)]
        seconds = best_seconds(
            {
                "the command": lambda: subprocess.check_call(solve, stdout=subprocess.DEVNULL),
                "`solve` on `Boards`": lambda: tm.solve(boards),
                "`solve` on a `uint8` array": lambda: tm.solve(cells),
                "`solve` on an `int64` array": lambda: tm.solve(wide_cells),
                "`solve` on a polars column": lambda: tm.solve(strings),
                "`step`": lambda: tm.step(boards, moves),
                "`read`": lambda: tm.read(path),
                "`read` of a packed file": lambda: tm.read(packed),
                "`to_numpy`": boards.to_numpy,
                "from nothing to a frame with paths and boards": labelled_frame,
            }
        )
    print("| job | ns a board | against the command |\n|---|--:|--:|")
    for name, taken in seconds.items():
        print(f"| {name} | {taken / COUNT * 1e9:.0f} | {taken / seconds['the command']:.2f} |")
    peak_kib = int(subprocess.check_output([sys.executable, "-c", HOLD]))
    print(f"\nWith ten million boards, the interpreter peaks at {peak_kib / 1024:.0f} MiB.")


if __name__ == "__main__":
    main(*sys.argv[1:])
