"""A run from beginning to end: check the cluster, make the missing parts, and add them up."""

import argparse
import shutil
import sys
from contextlib import ExitStack
from typing import Any

from distributed import Client

from ..messages import UserError
from . import cluster, local_cluster, worker
from .jobs import JOBS, Pipeline
from .parts import Parts


def common_version(client: Client, binary: str) -> str:
    versions: dict[str, str] = client.run(cluster.by_value(worker.version_of), binary)
    if shutil.which(binary):
        versions["this machine"] = worker.version_of(binary)
    found = {version: where for where, version in versions.items()}
    if len(found) > 1 or not all(version.startswith("tiltmill ") for version in found):
        told = ", ".join(
            f"{where} has {version or 'another program'}" for version, where in found.items()
        )
        raise UserError(f"every worker needs the same version of {binary}: {told}")
    return next(iter(found))


def distribute(args: argparse.Namespace, client: Client) -> None:
    version = common_version(client, args.binary)
    pipe = cluster.by_value(worker.pipe)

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


def run(args: argparse.Namespace) -> None:
    workers = args.workers or cluster.default_workers(args.threads)
    try:
        with ExitStack() as stack:
            address = args.scheduler or stack.enter_context(local_cluster.started(workers))
            distribute(args, stack.enter_context(cluster.connected(address)))
    except RuntimeError as error:
        raise UserError(str(error)) from None
