#!/usr/bin/env python3
# /// script
# requires-python = ">=3.11"
# dependencies = ["polars>=1.30", "dask[distributed]>=2025.1"]
# ///
"""Runs a census or a sweep of generated boards on a Dask cluster, into a folder of Parquet parts.

Run it again with the same settings to resume.
"""

import argparse
import io
import itertools
import logging
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from decimal import Decimal
from pathlib import Path
from typing import Any

import polars as pl
from distributed import Client, KilledWorker, LocalCluster, as_completed

import tables
from parts import Parts
from tables import UserError

# Dask sends the next two functions to the workers, which have neither these scripts nor polars.
# So they use the standard library alone.


def version_of(binary: str) -> str:
    try:
        return subprocess.run(
            [binary, "--version"], capture_output=True, text=True, check=False
        ).stdout.strip()
    except OSError:
        return "no tiltmill"


def pipe(binary: str, version: str, commands: list[list[str]]) -> bytes:
    """Pipes each tiltmill command into the next. A worker that joins late is checked here."""
    if (own := version_of(binary)) != version:
        raise RuntimeError(f"a worker has {own}, not {version}")
    with tempfile.TemporaryFile() as complaints:
        stages: list[subprocess.Popen[bytes]] = []
        for command in commands:
            source = stages[-1].stdout if stages else None
            stages.append(
                subprocess.Popen(
                    [binary, *command],
                    stdin=source or subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=complaints,
                )
            )
            if source:
                source.close()
        output = stages[-1].communicate()[0]
        statuses = [stage.wait() for stage in stages]
        if any(statuses):
            complaints.seek(0)
            raise RuntimeError(complaints.read().decode(errors="replace") or f"exit {statuses}")
    return output


def count(text: str) -> int:
    """As tiltmill takes them: 2500000, 2_500_000, 2500k or 2.5M."""
    match = re.fullmatch(r"(\d+(?:\.\d+)?)([kMGT]?)", text.replace("_", ""))
    number = Decimal(match[1]) * 1000 ** " kMGT".index(match[2] or " ") if match else None
    if number is None or number != int(number):
        raise ValueError(text)
    return int(number)


def positive(text: str) -> int:
    if not count(text):
        raise ValueError(text)
    return count(text)


def parse_flags() -> argparse.Namespace:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("folder", type=Path, help="new, empty, or that of the run to resume")
    shared.add_argument("--puzzle", choices=["marbles", "coins"], required=True)
    shared.add_argument("--scheduler", metavar="ADDRESS", help="default: a cluster on this machine")
    shared.add_argument("--workers", type=positive, default=os.cpu_count(), help="of that cluster")
    shared.add_argument("--threads", type=positive, default=1, help="for each part (default 1)")
    shared.add_argument("--binary", default="tiltmill", help="as the workers find it")

    parser = argparse.ArgumentParser(description=__doc__)
    jobs = parser.add_subparsers(dest="job", required=True)
    census = jobs.add_parser("census", parents=[shared], help="count every board of a size")
    census.add_argument("--size", required=True)
    census.add_argument("--shards", type=positive, default=256)
    sweep = jobs.add_parser("sweep", parents=[shared], help="generate boards and solve them")
    sweep.add_argument("--count", type=positive, required=True)
    sweep.add_argument("--part-size", type=positive, default=10_000_000, help="default 10M")
    for name in ("size", "walls", "seed", "moves"):
        sweep.add_argument(f"--{name}", help="as for tiltmill generate")
    sweep.add_argument("--max-moves", help="as for tiltmill solve")
    for name in ("path", "stats", "board"):
        sweep.add_argument(f"--{name}", action="store_true", help="as for tiltmill solve")
    return parser.parse_args()


def flags(args: argparse.Namespace, *names: str) -> list[str]:
    values = ((name, getattr(args, name.replace("-", "_"))) for name in names)
    return [
        f"--{name}" if value is True else f"--{name}={value}" for name, value in values if value
    ]


def census_part(args: argparse.Namespace, part: int, shards: int) -> list[list[str]]:
    """The table, and then the hardest board, come on standard output."""
    return [
        [
            "census",
            *flags(args, "puzzle", "size", "threads"),
            f"--shard={part}/{shards}",
            "--hardest=-",
        ]
    ]


def sweep_part(args: argparse.Namespace, start: int, boards: int) -> list[list[str]]:
    options = flags(args, "puzzle", "size", "walls", "seed", "moves", "threads")
    columns = flags(args, "max-moves", "path", "stats", "board", "threads")
    return [
        ["generate", *options, f"--start={start}", f"--count={boards}"],
        ["solve", *columns, f"--first-index={start}", "--format=parquet"],
    ]


def keep_census_part(parts: Parts, part: int, output: bytes) -> None:
    lines = output.splitlines(keepends=True)
    parts.write(f"hardest/{part:08}.txt", b"".join(line for line in lines if b"," not in line))
    schema = {"status": pl.String, "moves": pl.Int64, "boards": pl.Int64}
    parquet = io.BytesIO()
    pl.read_csv(b"".join(line for line in lines if b"," in line), schema=schema).write_parquet(
        parquet
    )
    parts.write(parts.name(part), parquet.getvalue())


def keep_sweep_part(parts: Parts, part: int, output: bytes) -> None:
    parts.write(parts.name(part), output)


def add_up_census(parts: Parts, shards: int) -> None:
    """Writes what a single run would have."""
    counts = [
        pl.read_parquet(parts.folder / parts.name(part), glob=False) for part in range(shards)
    ]
    parts.write("census.csv", tables.census_counts(pl.concat(counts).lazy()).write_csv().encode())
    hardest = max(range(shards), key=lambda part: counts[part]["moves"][-1] or 0)
    parts.write("hardest.txt", (parts.folder / f"hardest/{hardest:08}.txt").read_bytes())


def local_cluster(workers: int) -> LocalCluster:
    # Left to itself, Dask would listen on every interface and look its address up outside.
    return LocalCluster(
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        n_workers=workers,
        threads_per_worker=1,
        silence_logs=logging.CRITICAL,
    )


def common_version(client: Client, binary: str) -> str:
    if not client.nthreads():
        tables.warn("waiting for a worker to join")
        client.wait_for_workers(1)
    versions: dict[str, str] = client.run(version_of, binary)
    if shutil.which(binary):
        versions["this machine"] = version_of(binary)
    found = {version: where for where, version in versions.items()}
    if len(found) > 1 or not all(version.startswith("tiltmill ") for version in found):
        told = ", ".join(
            f"{where} has {version or 'another program'}" for version, where in found.items()
        )
        raise UserError(f"every worker needs the same version of {binary}: {told}")
    return next(iter(found))


def run_parts(
    client: Client, submit: Callable[[int], Any], todo: Iterator[int]
) -> Iterator[tuple[int, bytes]]:
    """Keeps two parts waiting for each of the cluster's threads. Dask redoes a lost worker's."""
    running = as_completed()
    numbers: dict[Any, int] = {}
    while True:
        room = 2 * max(sum(client.nthreads().values()), 1) - len(numbers)
        for part in itertools.islice(todo, max(room, 0)):
            future = submit(part)
            numbers[future] = part
            running.add(future)
        if not numbers:
            return
        future = next(running)
        yield numbers.pop(future), future.result()


def distribute(args: argparse.Namespace, client: Client) -> None:
    version, is_census = common_version(client, args.binary), args.job == "census"
    total = args.shards if is_census else -(-args.count // args.part_size)

    def commands(part: int) -> list[list[str]]:
        if is_census:
            return census_part(args, part, total)
        start = part * args.part_size
        return sweep_part(args, start, min(args.part_size, args.count - start))

    def submit(part: int) -> Any:
        return client.submit(pipe, args.binary, version, commands(part), pure=False, retries=1)

    # A part with nothing in it tries the flags, before the folder is bound to them.
    empty = census_part(args, 0, 2**62) if is_census else sweep_part(args, 0, 0)
    client.submit(pipe, args.binary, version, empty, pure=False).result()

    incidental = ("folder", "scheduler", "workers", "threads", "binary")
    settings = {name: value for name, value in vars(args).items() if name not in incidental}
    parts = Parts(args.folder, {"version": version, **settings})
    todo = [part for part in range(total) if not parts.has(part)]
    done = total - len(todo)
    print(f"{done:,} of {total:,} parts are there already", file=sys.stderr)
    for part, output in run_parts(client, submit, iter(todo)):
        (keep_census_part if is_census else keep_sweep_part)(parts, part, output)
        done += 1
        if sys.stderr.isatty():
            print(f"\r{done:,} of {total:,} parts", end="\n" * (done == total), file=sys.stderr)
    if is_census:
        add_up_census(parts, total)
    parts.finish()


def main() -> None:
    args = parse_flags()
    # The same tidy end as for Ctrl-C, so that a local cluster is closed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as stack:
        try:
            cluster = args.scheduler or stack.enter_context(local_cluster(args.workers))
            distribute(args, stack.enter_context(Client(cluster)))
        except (RuntimeError, KilledWorker) as error:
            raise UserError(str(error)) from None


if __name__ == "__main__":
    tables.run(main)
