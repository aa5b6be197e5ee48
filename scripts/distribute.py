#!/usr/bin/env python3
# /// script
# requires-python = ">=3.11"
# dependencies = ["polars>=1.30", "dask[distributed]>=2025.1"]
# ///
"""Runs a census or a sweep on a Dask cluster, into a folder of Parquet parts.

Run it again with the same settings to resume.
"""

import argparse
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from decimal import Decimal
from pathlib import Path
from typing import Any

if __name__ == "__main__":
    # Nothing needs tidying: the folder is whole at every moment, and the parts and a local cluster
    # stop by themselves once this process is gone. This comes before the slow imports.
    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda *_: os._exit(130))

from distributed import Client, get_worker

import cluster
import local_cluster
import tables
from jobs import JOBS, Pipeline
from parts import Parts
from tables import UserError

# Dask sends the next four functions to the workers, which have neither these scripts nor polars.
# So they use Dask and the standard library alone.


def version_of(binary: str) -> str:
    try:
        return subprocess.run(
            [binary, "--version"], capture_output=True, text=True, check=False
        ).stdout.strip()
    except OSError:
        return "no tiltmill"


def is_abandoned() -> bool:
    """Whether nobody waits for this task any more. Dask cannot stop a running task itself."""
    worker = get_worker()
    task = worker.state.tasks.get(worker.get_current_task())
    return task is None or task.state == "cancelled" or worker.status.name.startswith("clos")


def process_group(stack: ExitStack) -> dict[str, Any]:
    """Popen's arguments for a group that is killed when the stack closes, or the worker dies."""
    if os.name != "posix":
        return {}
    guard = ["/bin/sh", "-c", "read _; kill -s KILL 0"]
    leader = stack.enter_context(subprocess.Popen(guard, stdin=subprocess.PIPE, process_group=0))
    return {"process_group": leader.pid}


def pipe(binary: str, version: str, commands: list[list[str]]) -> bytes:
    """Pipes each tiltmill command into the next. A worker that joins late is checked here."""
    if (own := version_of(binary)) != version:
        raise RuntimeError(f"a worker has {own}, not {version}")
    with ExitStack() as stack:
        stderr, group = stack.enter_context(tempfile.TemporaryFile()), process_group(stack)
        stages: list[subprocess.Popen[bytes]] = []
        for command in commands:
            source = stages[-1].stdout if stages else None
            stage = subprocess.Popen(
                [binary, *command],
                stdin=source or subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=stderr,
                **group,
            )
            stages.append(stack.enter_context(stage))
            stack.callback(stage.kill)
            if source:
                source.close()
        while True:
            try:
                output = stages[-1].communicate(timeout=0.1)[0]
                break
            except subprocess.TimeoutExpired:
                if is_abandoned():
                    raise RuntimeError("the part was stopped") from None
        statuses = [stage.wait() for stage in stages]
        if any(statuses):
            stderr.seek(0)
            raise RuntimeError(stderr.read().decode(errors="replace") or f"exit {statuses}")
    return output


def count(text: str) -> int:
    """As tiltmill takes them: 2500000, 2_500_000, 2500k or 2.5M."""
    match = re.fullmatch(r"(\d+(?:\.\d+)?)([kMGT]?)", text.replace("_", "").replace("K", "k"))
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
    shared.add_argument(
        "--workers", type=positive, help="of that cluster (default: fill the cores)"
    )
    shared.add_argument("--threads", type=positive, default=1, help="for each part (default 1)")
    shared.add_argument("--binary", default="tiltmill", help="as the workers find it")

    parser = argparse.ArgumentParser(description=__doc__)
    jobs = parser.add_subparsers(dest="job", required=True)
    census = jobs.add_parser("census", parents=[shared], help="count every board of a size")
    census.add_argument("--size", required=True)
    census.add_argument("--shards", type=positive, default=256)

    grid = jobs.add_parser("grid", parents=[shared], help="count boards as tiltmill sweep does")
    grid.add_argument("--count", type=positive, required=True, help="boards at each point")
    grid.add_argument("--part-size", type=positive, default=10_000_000, help="default 10M")
    for name in ("size", "walls"):
        grid.add_argument(
            f"--{name}", metavar="LIST", action="append", help="as for tiltmill sweep"
        )
    for name in ("seed", "max-moves"):
        grid.add_argument(f"--{name}", help="as for tiltmill sweep")
    grid.add_argument("--start", type=count, default=0, help="as for tiltmill sweep")

    sweep = jobs.add_parser("sweep", parents=[shared], help="generate and solve, a row a board")
    sweep.add_argument("--count", type=positive, required=True)
    sweep.add_argument("--part-size", type=positive, default=10_000_000, help="default 10M")
    for name in ("size", "walls", "seed", "moves"):
        sweep.add_argument(f"--{name}", help="as for tiltmill generate")
    sweep.add_argument("--max-moves", help="as for tiltmill solve")
    for name in ("path", "stats", "board"):
        sweep.add_argument(f"--{name}", action="store_true", help="as for tiltmill solve")

    args = parser.parse_args()
    if args.job == "grid":
        args.size, args.walls = (",".join(lists or []) or None for lists in (args.size, args.walls))
    return args


def common_version(client: Client, binary: str) -> str:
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


def distribute(args: argparse.Namespace, client: Client) -> None:
    version = common_version(client, args.binary)

    def submit(commands: Pipeline) -> Any:
        return client.submit(pipe, args.binary, version, commands, pure=False, retries=1)

    job = JOBS[args.job](args, lambda commands: submit(commands).result())
    incidental = ("folder", "scheduler", "workers", "threads", "binary")
    settings = {name: value for name, value in vars(args).items() if name not in incidental}
    parts = Parts(args.folder, {"version": version, **settings})
    todo = parts.begin(job.total)
    done = job.total - len(todo)
    print(f"{done:,} of {job.total:,} parts are there already", file=sys.stderr)
    for part, output in cluster.run_parts(client, lambda n: submit(job.pipeline(n)), iter(todo)):
        job.keep(parts, part, output)
        done += 1
        if sys.stderr.isatty():
            end = "\n" * (done == job.total)
            print(f"\r{done:,} of {job.total:,} parts", end=end, file=sys.stderr)
    job.add_up(parts)
    parts.finish()


def main() -> None:
    args = parse_flags()
    workers = args.workers or cluster.default_workers(args.threads)
    try:
        with ExitStack() as stack:
            address = args.scheduler or stack.enter_context(local_cluster.started(workers))
            distribute(args, stack.enter_context(cluster.connected(address)))
    except RuntimeError as error:
        raise UserError(str(error)) from None


if __name__ == "__main__":
    tables.run(main)
