"""A run from beginning to end: plan it, make the missing parts, and add them up."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait

from dask.system import CPU_COUNT

from ..messages import UserError
from . import jobs
from .cluster import Cluster, local, remote
from .parts import Parts

# These flags say where and how a run is made, and have no bearing on its result.
INCIDENTAL = ("folder", "scheduler", "workers", "threads", "binary")


def outputs(cluster: Cluster, plan: jobs.Plan, todo: list[int]) -> Iterator[tuple[int, bytes]]:
    """Keeps two parts waiting for each thread, and gives a part that fails one more try."""
    waiting = sorted(todo, reverse=True)
    running: dict[Future[bytes], int] = {}
    failed = set()
    while waiting or running:
        for _ in range(min(2 * max(cluster.threads(), 1) - len(running), len(waiting))):
            part = waiting.pop()
            running[cluster.submit(plan[part])] = part
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            part = running.pop(future)
            if future.exception() and part not in failed:
                failed.add(part)
                waiting.append(part)
            else:
                yield part, future.result()


def distribute(args: Namespace, cluster: Cluster) -> None:
    job = {"census": jobs.census, "grid": jobs.grid, "solve": jobs.solve}[args.job]
    plan = job(args, lambda commands: cluster.submit(commands).result())
    settings = {name: value for name, value in vars(args).items() if name not in INCIDENTAL}
    parts = Parts(args.folder, {"version": cluster.version, **settings}, list(plan))
    done = len(plan) - len(parts.todo)
    print(f"{done:,} of {len(plan):,} parts are there already", file=sys.stderr)
    for part, output in outputs(cluster, plan, parts.todo):
        parts.keep(part, output)
        done += 1
        if sys.stderr.isatty():
            end = "\n" * (done == len(plan))
            print(f"\r{done:,} of {len(plan):,} parts", end=end, file=sys.stderr)
    parts.finish()


def default_workers(threads: int) -> int:
    """Dask's count of cores minds CPU affinity and a container's quota."""
    return max(int(CPU_COUNT) // threads, 1)


def run(args: Namespace) -> None:
    workers = args.workers or default_workers(args.threads)
    place = remote(args.scheduler, args.binary) if args.scheduler else local(workers, args.binary)
    try:
        with place as cluster:
            distribute(args, cluster)
    except RuntimeError as error:
        raise UserError(str(error)) from None
