"""A Dask cluster on this machine, in a session of its own.

A terminal's Ctrl-C cannot reach it there, and it ends with the process that started it, however
that ends.
"""

import logging
import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from distributed import LocalCluster


def local_cluster(workers: int) -> "LocalCluster":
    # Slow to import, and `serve` must be watching its parent by then.
    import dask.config
    from distributed import LocalCluster

    # On a busy machine a lost worker takes longer to restart than the 15 s that Dask waits for it.
    dask.config.set({"distributed.deploy.lost-worker-timeout": "1h"})
    # Left to itself, Dask would listen on every interface and look its address up outside.
    return LocalCluster(
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        n_workers=workers,
        threads_per_worker=1,
        silence_logs=logging.CRITICAL,
    )


@contextmanager
def started(workers: int) -> Iterator[str]:
    """Gives the scheduler's address."""
    with (
        tempfile.TemporaryFile("w+", errors="replace") as log,
        subprocess.Popen(
            [sys.executable, "-P", __file__, str(workers)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
            start_new_session=True,
        ) as server,
    ):
        assert server.stdout
        if not (address := server.stdout.readline().strip()):
            log.seek(0)
            cause = log.read().strip().rpartition("\n")[2]
            raise RuntimeError(f"cannot start a cluster on this machine: {cause}")
        yield address


def serve(workers: int) -> None:
    """Prints the address, and ends the whole session when standard input closes."""

    def end_with_parent() -> None:
        os.read(0, 1)
        os.killpg(0, signal.SIGTERM)

    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    watcher = threading.Thread(target=end_with_parent, daemon=True)
    watcher.start()
    with local_cluster(workers) as cluster:
        print(cluster.scheduler_address, flush=True)
        watcher.join()


if __name__ == "__main__":
    serve(int(sys.argv[1]))
