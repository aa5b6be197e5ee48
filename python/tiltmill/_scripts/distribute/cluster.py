"""Where the parts run: on threads of this process, or on a Dask cluster."""

import logging
import shutil
import threading
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple

import cloudpickle
from distributed import Client, KilledWorker

from ..messages import UserError, warn
from . import worker
from .jobs import Pipeline


class Cluster(NamedTuple):
    version: str
    submit: Callable[[Pipeline], Future[bytes]]
    threads: Callable[[], int]


@contextmanager
def local(workers: int, binary: str) -> Iterator[Cluster]:
    """Runs each part from a thread, so there is no port through which anyone else could get in."""
    version = common_version({"this machine": worker.version_of(binary)}, binary)
    ended = threading.Event()
    with ThreadPoolExecutor(workers) as pool:
        try:
            pipe = partial(worker.pipe, binary, version, ended.is_set)
            yield Cluster(version, lambda commands: pool.submit(pipe, commands), lambda: workers)
        finally:
            ended.set()


@contextmanager
def remote(address: str, binary: str) -> Iterator[Cluster]:
    """Joins a Dask cluster that has a worker, and our versions of Python, Dask and tiltmill."""
    # Dask logs each failure with a traceback, and raises it as well.
    logging.disable(logging.CRITICAL)
    warnings.filterwarnings("ignore", module="distributed")
    # Dask must send these copies as code. Of the functions themselves it would send only the names.
    cloudpickle.register_pickle_by_value(worker)
    functions = cloudpickle.dumps((worker.version_of, worker.pipe, worker.is_abandoned))
    version_of, pipe, is_abandoned = cloudpickle.loads(functions)
    try:
        client = Client(address)
    except Exception as error:
        raise UserError(f"cannot join a Dask scheduler at {address}: {error}") from None
    try:
        require_our_versions(client.get_versions())
        if not client.nthreads():
            warn("waiting for a worker to join")
            client.wait_for_workers(1)
            require_our_versions(client.get_versions())
        ours = {"this machine": version_of(binary)} if shutil.which(binary) else {}
        version = common_version(client.run(version_of, binary) | ours, binary)
        pool = client.get_executor(pure=False)
        submit = partial(pool.submit, pipe, binary, version, is_abandoned)
        yield Cluster(version, submit, lambda: sum(client.nthreads().values()))
    except KilledWorker:
        raise UserError("a part killed each worker that ran it; run again to resume") from None
    except Exception as error:
        if client.status != "running" or isinstance(error, CancelledError):
            raise UserError(f"lost the scheduler at {address}; run again to resume") from None
        raise
    finally:
        with suppress(Exception):
            client.close(timeout=2)


def common_version(versions: dict[str, str], binary: str) -> str:
    found = {version or "another program": where for where, version in versions.items()}
    if len(found) > 1 or not min(found).startswith("tiltmill "):
        told = ", ".join(f"{where} has {version}" for version, where in found.items())
        raise UserError(f"every worker needs the same version of {binary}: {told}")
    return min(found)


def require_our_versions(versions: Any) -> None:
    """Functions travel as bytecode, which kills a worker of another Python."""

    def told(own: dict[str, Any]) -> str:
        python = ".".join(str(own.get("python")).split(".")[:2])
        return f"Python {python}, dask {own.get('dask')} and distributed {own.get('distributed')}"

    ours = told(versions["client"]["packages"])
    workers = {f"the worker {address}": own for address, own in versions["workers"].items()}
    for where, own in {"the scheduler": versions["scheduler"], **workers}.items():
        if (theirs := told(own["packages"])) != ours:
            raise UserError(f"{where} has {theirs}, and must have {ours}, as this command does")
