"""What runs on the workers. They may have neither this package nor polars, so these functions
travel as bytecode, and use only Dask and the standard library."""

import os
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired, run
from typing import Any

from distributed import get_worker

from .jobs import Pipeline


def version_of(binary: str) -> str:
    try:
        return run([binary, "--version"], capture_output=True, text=True).stdout.strip()
    except OSError:
        return "no tiltmill"


def is_abandoned() -> bool:
    """Tells whether nobody waits for this task any more. Dask cannot stop a running task itself."""
    worker = get_worker()
    task = worker.state.tasks.get(worker.get_current_task())
    return task is None or task.state == "cancelled" or worker.status.name.startswith("clos")


def pipe(binary: str, version: str, is_over: Callable[[], bool], commands: Pipeline) -> bytes:
    """Pipes each tiltmill command into the next. A worker that joins late is checked here."""
    if (own := version_of(binary)) != version:
        raise RuntimeError(f"a worker has {own}, not {version}")
    # Dask sets this for its own sake. Under it tiltmill gives back memory that it needs again
    # at once, and runs a fifth slower.
    environment = dict(os.environ)
    environment.pop("MALLOC_TRIM_THRESHOLD_", None)
    with ExitStack() as stack:
        stderr = stack.enter_context(tempfile.TemporaryFile())
        shared: dict[str, Any] = {"stdout": PIPE, "stderr": stderr, "env": environment}
        if os.name == "posix":
            # This shell kills the part's processes when the stack closes, or the worker dies.
            guard = ["/bin/sh", "-c", "read _; kill -s KILL 0"]
            leader = Popen(guard, stdin=PIPE, process_group=0)
            shared["process_group"] = stack.enter_context(leader).pid
        stages: list[Popen[bytes]] = []
        for command in commands:
            source = stages[-1].stdout if stages else None
            stage = Popen([binary, *command], stdin=source or DEVNULL, **shared)
            stages.append(stack.enter_context(stage))
            stack.callback(stage.kill)
            if source:
                source.close()
        while True:
            try:
                output = stages[-1].communicate(timeout=0.1)[0]
                break
            except TimeoutExpired:
                if is_over():
                    raise RuntimeError("the part was stopped") from None
        statuses = [stage.wait() for stage in stages]
        if any(statuses):
            stderr.seek(0)
            raise RuntimeError(stderr.read().decode(errors="replace") or f"exit {statuses}")
    return output
