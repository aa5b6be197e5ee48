import os
import signal
import subprocess
import time
from pathlib import Path

import psutil
import pytest
from conftest import BINARY, script, script_command, tiltmill
from distributed import Client

from distribute import local_cluster

SWEEP = "--puzzle marbles --size 4..8x4..8 --seed 5"


@pytest.fixture(scope="module")
def cluster():
    with local_cluster(2) as cluster, Client(cluster) as client:
        yield client


def on(cluster, binary):
    return f"--scheduler {cluster.scheduler.address} --binary {binary}"


def wrapper(before):
    """The real binary, after some lines of shell."""
    path = Path("wrapper").resolve()
    path.write_text(f'#!/bin/sh\ncd "{Path.cwd()}"\n{before}\nexec "{BINARY}" "$@"\n')
    path.chmod(0o755)
    return path


def wait_until(holds):
    deadline = time.monotonic() + 120
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_sweep_that_loses_a_worker_and_is_resumed_equals_a_single_run():
    # Part 2 names its worker and hangs, the first time. Part 5 hangs until it is let go.
    binary = wrapper(
        """case "$*" in
        generate*--start=2000*) [ -e victim ] || {
            echo $PPID > new; mv new victim; while [ ! -e go ]; do sleep 0.1; done; } ;;
        generate*--start=5000*) while [ ! -e go ]; do sleep 0.1; done ;;
        esac"""
    )
    line = f"distribute sweep parts {SWEEP} --count 7.5k --part-size 1k --path"
    line += f" --workers 2 --binary {binary}"
    run = subprocess.Popen(script_command(line), stderr=subprocess.DEVNULL)
    try:
        wait_until(Path("victim").exists)
        family = [psutil.Process(run.pid), *psutil.Process(run.pid).children(recursive=True)]
        pids = {process.pid for process in family}
        sockets = [socket for socket in psutil.net_connections() if socket.pid in pids]
        assert {socket.laddr.ip for socket in sockets} == {"127.0.0.1"}

        victim = int(Path("victim").read_text())
        assert victim in pids
        os.kill(victim, signal.SIGKILL)
        wait_until(Path("parts/part-00000002.parquet").exists)
    finally:
        run.terminate()
        status = run.wait(120)
        Path("go").touch()
    assert status == 130
    assert "not finished" in script("summarise parts").stderr

    kept = {path: path.stat().st_mtime_ns for path in Path("parts").glob("*.parquet")}
    assert 0 < len(kept) < 8
    assert f"{len(kept)} of 8 parts are there already" in script(line).stderr
    assert kept == {path: path.stat().st_mtime_ns for path in kept}
    tiltmill("solve --path -o single.csv", stdin=tiltmill(f"generate {SWEEP} --count 7.5k"))
    assert script("compare parts single.csv").stdout.startswith("0 of 7,500 boards differ")


def test_a_census_equals_a_single_run_and_resumes_only_with_its_own_settings(cluster):
    line = f"distribute census parts --puzzle marbles {on(cluster, BINARY)}"
    assert "no room" in script(f"{line} --size 3x3", status=1).stderr
    script(f"{line} --size 5x6 --shards 7")
    single = tiltmill("census --puzzle marbles --size 5x6 --hardest hardest.txt")
    assert Path("parts/census.csv").read_text() == single
    assert Path("parts/hardest.txt").read_text() == Path("hardest.txt").read_text()
    assert script("summarise parts").stdout.startswith("census: 675,840 boards")
    assert "its shards is 7, not 8" in script(f"{line} --size 5x6 --shards 8", status=1).stderr


def test_a_worker_with_another_version_is_refused(cluster):
    odd = next(iter(cluster.run(os.getpid).values()))
    binary = wrapper(f'[ $PPID = {odd} ] && echo "tiltmill 0.0.0" && exit')
    line = f"distribute sweep parts {SWEEP} --count 1 {on(cluster, binary)}"
    assert "has tiltmill 0.0.0" in script(line, status=1).stderr
    assert not Path("parts").exists()
