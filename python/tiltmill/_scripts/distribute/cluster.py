"""Joining a Dask cluster, checking it, and keeping it busy."""

import itertools
import logging
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import cloudpickle
from dask.system import CPU_COUNT
from distributed import Client, KilledWorker, as_completed

from ..messages import UserError, warn


def default_workers(threads: int) -> int:
    """Dask's count of cores minds CPU affinity and a container's quota."""
    return max(int(CPU_COUNT) // threads, 1)


def by_value(function: Callable[..., object]) -> Any:
    """A copy that Dask must send as code. Of the function itself it would send only the name."""
    cloudpickle.register_pickle_by_value(sys.modules[function.__module__])
    return cloudpickle.loads(cloudpickle.dumps(function))


@contextmanager
def connected(address: str) -> Iterator[Client]:
    """A client of a cluster that has a worker, and our versions of Python and Dask."""
    # Dask logs each failure with a traceback, and raises it as well.
    logging.disable(logging.CRITICAL)
    warnings.filterwarnings("ignore", module="distributed")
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
        yield client
    except Exception as error:
        if not isinstance(error, UserError) and not is_answering(client):
            raise UserError(f"lost the scheduler at {address}; run again to resume") from None
        if isinstance(error, KilledWorker):
            raise UserError("a part killed each worker that ran it; run again to resume") from None
        raise
    finally:
        with suppress(Exception):
            client.close(timeout=2)


def is_answering(client: Client) -> bool:
    with suppress(Exception):
        client.nthreads()
        return bool(client.status == "running")
    return False


def require_our_versions(versions: Any) -> None:
    """Functions travel as bytecode, which kills a worker of another Python."""

    def told(packages: dict[str, Any]) -> str:
        python = ".".join(str(packages.get("python")).split(".")[:2])
        dask = packages.get("dask")
        distributed = packages.get("distributed")
        return f"Python {python}, dask {dask} and distributed {distributed}"

    ours = told(versions["client"]["packages"])
    workers = {f"the worker {address}": own for address, own in versions["workers"].items()}
    for where, own in {"the scheduler": versions["scheduler"], **workers}.items():
        if (theirs := told(own["packages"])) != ours:
            raise UserError(
                f"{where} has {theirs}, but this command runs on {ours}; they must match"
            )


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
