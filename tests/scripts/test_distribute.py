import json
import logging
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import dask.config
import polars as pl
import psutil
import pytest
from conftest import BINARY, INSTALLED, command, has_checksums, script, script_command, tiltmill
from distributed import Client, LocalCluster

from tiltmill._scripts.distribute import cluster as cluster_module
from tiltmill._scripts.messages import UserError

SWEEP = "--puzzle marbles --size 4..8x4..8 --seed 5"


def loopback_cluster(workers, **options):
    """Left to itself, Dask would listen on every interface."""
    # On a busy machine a lost worker takes longer to restart than the 15 s that Dask waits for it.
    dask.config.set({"distributed.deploy.lost-worker-timeout": "1h"})
    return LocalCluster(
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        n_workers=workers,
        threads_per_worker=1,
        silence_logs=logging.CRITICAL,
        **options,
    )


@pytest.fixture(scope="module")
def cluster():
    """As on other machines, its workers cannot import this package or polars."""
    with loopback_cluster(2) as cluster, Client(cluster) as client:
        client.run(lambda: sys.modules.update(tiltmill=None, polars=None))
        yield client


def on(cluster, binary):
    return f"--scheduler {cluster.scheduler.address} --binary {binary}"


def wrapper(before):
    """The real binary, after some lines of shell."""
    path = Path("wrapper").resolve()
    path.write_text(f'#!/bin/sh\ncd "{Path.cwd()}"\n{before}\nexec "{BINARY}" "$@"\n')
    path.chmod(0o755)
    return path


def start_as_a_terminal_does(line):
    """In a group of its own, which Ctrl-C signals as a whole."""
    return subprocess.Popen(
        script_command(line),
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def wait_until(holds):
    deadline = time.monotonic() + 120
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_local_run_that_loses_a_part_and_is_stopped_and_resumed_equals_a_single_run():
    # Part 2 names its process and hangs, the first time. Part 5 hangs until it is let go.
    binary = wrapper(
        """case "$*" in
        generate*--start=2000*) [ -e victim ] || {
            echo $$ > new; mv new victim; while [ ! -e go ]; do sleep 0.1; done; } ;;
        generate*--start=5000*) while [ ! -e go ]; do sleep 0.1; done ;;
        esac"""
    )
    job = f"parts {SWEEP} --count 7.5k --part-size 1k --path"
    run = start_as_a_terminal_does(f"distribute solve {job} --workers 2 --binary {binary}")
    try:
        wait_until(Path("victim").exists)
        family = [psutil.Process(run.pid), *psutil.Process(run.pid).children(recursive=True)]
        pids = {process.pid for process in family}

        victim = int(Path("victim").read_text())
        assert victim in pids
        os.kill(victim, signal.SIGKILL)
        wait_until(Path("parts/part-00000002.parquet").exists)

        family = psutil.Process(run.pid).children(recursive=True)
        os.killpg(run.pid, signal.SIGINT)
        assert run.communicate(timeout=120)[1] == "0 of 8 parts are there already\n"
        assert run.returncode == 130
        wait_until(lambda: not any(map(is_running, family)))
    finally:
        run.kill()
        Path("go").touch()
    assert "not finished" in command("summarise parts").stderr

    kept = {path: path.stat().st_mtime_ns for path in Path("parts").glob("*.parquet")}
    assert 0 < len(kept) < 8
    # The installed command finds itself with no PATH.
    resume = [INSTALLED, "distribute", "solve", *job.split(), "--workers=1"]
    no_path = {**os.environ, "PATH": ""}
    ran = subprocess.run(resume, env=no_path, capture_output=True, text=True, timeout=300)
    assert (ran.returncode, ran.stderr) == (0, f"{len(kept)} of 8 parts are there already\n")
    assert kept == {path: path.stat().st_mtime_ns for path in kept}
    tiltmill("solve --path -o single.csv", stdin=tiltmill(f"generate {SWEEP} --count 7.5k"))
    assert command("compare parts single.csv").stdout.startswith("0 of 7,500 boards differ")


def test_a_census_equals_a_single_run_and_resumes_only_with_its_own_settings(cluster):
    line = f"distribute census parts --puzzle marbles {on(cluster, BINARY)}"
    assert "no room" in script(f"{line} --size 3x3", status=1).stderr
    script(f"{line} --size 5x6 --shards 7")
    single = tiltmill("census --puzzle marbles --size 5x6 --hardest hardest.txt")
    assert Path("parts/census.csv").read_text() == single
    assert Path("parts/hardest.txt").read_text() == Path("hardest.txt").read_text()
    assert command("summarise parts").stdout.startswith("census parts: 675,840 boards")
    assert "its shards is 7, not 8" in script(f"{line} --size 5x6 --shards 8", status=1).stderr


def test_climbed_boards_and_their_labels_equal_a_single_run(cluster):
    boards = "--puzzle marbles --size 7x7 --count 50 --moves 3..9 --climb"
    labels = "--max-moves none --board --best-moves --canonical --move-values --solo --folds 4"
    script(f"distribute solve parts {boards} {labels} --part-size 20 {on(cluster, BINARY)}")
    tiltmill(f"solve {labels} -o single.parquet", stdin=tiltmill(f"generate {boards}"))
    parts = pl.read_parquet("parts/*.parquet")
    assert parts.equals(pl.read_parquet("single.parquet"))
    assert parts["moves"].to_list() == [3 + index % 7 for index in range(50)]


def test_parts_do_not_inherit_dasks_setting_of_malloc(cluster):
    assert all(cluster.run(os.getenv, "MALLOC_TRIM_THRESHOLD_").values())
    binary = wrapper('[ "$1" = solve ] && echo "${MALLOC_TRIM_THRESHOLD_-unset}" > seen')
    script(f"distribute solve parts {SWEEP} --count 1 {on(cluster, binary)}")
    assert Path("seen").read_text() == "unset\n"


def test_a_folder_resumes_without_the_settings_that_its_release_did_not_have(cluster):
    line = f"distribute solve parts {SWEEP} --count 1 {on(cluster, BINARY)}"
    settings = {"version": "tiltmill 0.2.0", "job": "sweep", "puzzle": "marbles", "count": 1}
    settings |= {"part_size": 10_000_000, "size": "4..8x4..8", "walls": None, "seed": "5"}
    settings |= {"moves": None, "max_moves": None, "path": False, "stats": False, "board": False}
    Path("parts").mkdir()
    Path("parts/settings.json").write_text(json.dumps(settings))
    tiltmill("solve -o parts/part-00000000.parquet", stdin="oo")
    assert "1 of 1 parts are there already" in script(line).stderr
    assert "its canonical is None, not True" in script(f"{line} --canonical", status=1).stderr


def test_a_worker_with_another_version_is_refused(cluster):
    odd = next(iter(cluster.run(os.getpid).values()))
    binary = wrapper(f'[ $PPID = {odd} ] && echo "tiltmill 0.0.0" && exit')
    line = f"distribute solve parts {SWEEP} --count 1 {on(cluster, binary)}"
    assert "has tiltmill 0.0.0" in script(line, status=1).stderr
    assert not Path("parts").exists()


def test_a_grid_equals_a_single_sweep_and_resumes(cluster):
    flags = "--puzzle marbles --count 2.5k --walls 0.3,0..0.1:0.1 --seed 3 --start 1T"
    line = f"distribute grid parts {flags} --part-size 1k {on(cluster, BINARY)}"
    assert "needs a step" in script(f"{line} --size 5..7", status=1).stderr
    assert not Path("parts").exists()

    line += " --size 6x5 --size 5"
    script(line)
    single = tiltmill(f"sweep {flags} --size 6x5,5 --hardest hardest.txt")
    assert Path("parts/sweep.csv").read_text() == single
    assert Path("parts/hardest.txt").read_text() == Path("hardest.txt").read_text()
    assert max(path.stat().st_size for path in Path("parts").glob("*.parquet")) < 8000

    Path("parts/part-00000007.parquet").unlink()
    assert "17 of 18 parts are there already" in script(line).stderr
    Path("single.csv").write_text(single)
    assert command("compare parts single.csv").stdout.startswith("0 of ")


def test_a_folder_of_the_last_release_opens_but_gets_no_new_part(cluster):
    line = f"distribute census parts --puzzle coins --size 3x3 --shards 2 {on(cluster, BINARY)}"
    script(line)
    settings = {"job": "census", "puzzle": "coins", "size": "3x3", "shards": 2}
    Path("parts/settings.json").write_text(json.dumps({"version": "tiltmill 0.1.0", **settings}))

    def files():
        paths = filter(Path.is_file, Path("parts").rglob("*"))
        return {path: path.stat().st_mtime_ns for path in paths}

    finished = files()
    assert "2 of 2 parts are there already" in script(line).stderr
    ran = command("summarise parts")
    assert ran.stdout.startswith("census parts: 4,608 boards") and not ran.stderr
    assert files() == finished

    Path("parts/part-00000001.parquet").unlink()
    Path("parts/unfinished").touch()
    unfinished = files()
    assert "an unfinished run of tiltmill 0.1.0" in script(line, status=1).stderr
    assert files() == unfinished


@contextmanager
def endless_run(where):
    """A run whose first part never ends, with that part's process and a child of it."""
    binary = wrapper(
        """case "$*" in *--shard=0/1*)
            sleep 600 & echo $$ $! > new; mv new pids; wait ;;
        esac"""
    )
    line = f"distribute census parts --puzzle coins --size 3x3 --shards 1 {where} --binary {binary}"
    run = start_as_a_terminal_does(line)
    started = [psutil.Process(run.pid)]
    try:
        wait_until(Path("pids").exists)
        started += [psutil.Process(int(pid)) for pid in Path("pids").read_text().split()]
        started += started[0].children(recursive=True)
        yield run
        wait_until(lambda: not any(map(is_running, started)))
    finally:
        for process in filter(is_running, started):
            process.kill()


def sockets_of(process):
    with suppress(psutil.NoSuchProcess):
        return process.net_connections("all")
    return []


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 130), ("SIGKILL", -9)])
def test_a_signal_ends_the_parts_too_and_quietly(cluster, name, status):
    with endless_run(f"--scheduler {cluster.scheduler.address}") as run:
        os.killpg(run.pid, getattr(signal, name))
        assert run.communicate(timeout=120)[1] == "0 of 1 parts are there already\n"
        assert run.returncode == status


def test_a_local_run_has_no_socket_and_no_file_that_another_account_could_open(monkeypatch):
    scratch = Path("scratch").resolve()
    scratch.mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    with endless_run("--workers 2") as run:
        family = [psutil.Process(run.pid), *psutil.Process(run.pid).children(recursive=True)]
        assert len(family) > 2 and not [own for process in family for own in sockets_of(process)]
        assert not [*scratch.iterdir()]
        run.kill()


def test_a_lost_worker_costs_only_its_part():
    binary = wrapper('case "$*" in *--start=1*) mkdir once 2> /dev/null && kill -9 $PPID;; esac')
    with loopback_cluster(1) as cluster:
        where = f"--scheduler {cluster.scheduler_address} --binary {binary}"
        script(f"distribute solve parts {SWEEP} --count 3 --part-size 1 {where}")
    assert Path("once").exists() and len(pl.read_parquet("parts/*.parquet")) == 3


def test_a_lost_scheduler_gets_one_line(monkeypatch):
    # Dask would wait half a minute for the scheduler to come back.
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "10s")
    code = "import sys, test_distribute as test\n"
    code += "cluster = test.loopback_cluster(1, processes=False, protocol='tcp')\n"
    code += "print(cluster.scheduler_address, flush=True); sys.stdin.read()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        subprocess.Popen(
            [sys.executable, "-c", code], cwd=Path(__file__).parent, **pipes
        ) as server,
        endless_run(f"--scheduler {server.stdout.readline()}") as run,
    ):
        server.kill()
        _, said = run.communicate(timeout=120)[1].splitlines()
        assert "lost the scheduler" in said and run.returncode == 1


@pytest.mark.parametrize(
    ("package", "theirs"), [("python", "3.9.1.final.0"), ("dask", "2.0"), ("distributed", "2.0")]
)
def test_other_versions_of_python_or_dask_are_refused(cluster, package, theirs):
    versions = cluster.get_versions()
    address, worker = next(iter(versions["workers"].items()))
    worker["packages"]["python"] = "{}.{}.99.final.0".format(*sys.version_info)
    cluster_module.require_our_versions(versions)
    worker["packages"][package] = theirs
    with pytest.raises(UserError, match=f"(?i)the worker {address} has .*{package} {theirs[:3]}"):
        cluster_module.require_our_versions(versions)


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="no CPU affinity here")
def test_a_local_cluster_has_a_worker_for_each_core_that_it_may_use():
    code = "import os; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])\n"
    code += "from tiltmill._scripts.distribute import run\n"
    code += "print(run.default_workers(1), run.default_workers(4))"
    assert subprocess.check_output([sys.executable, "-c", code]) == b"1 1\n"


def test_with_no_seed_the_boards_are_those_of_generate_and_sweep():
    boards = "--puzzle marbles --size 6 --count 30 --walls 0.1"
    script(f"distribute solve run {boards} --board --part-size 20 --binary {BINARY}")
    tiltmill("solve --board -o single.csv", stdin=tiltmill(f"generate {boards}"))
    assert command("compare run single.csv").stdout.startswith("0 of 30 boards differ")
    script(f"distribute grid grid {boards},0.3 --part-size 20 --binary {BINARY}")
    assert Path("grid/sweep.csv").read_text() == tiltmill(f"sweep {boards},0.3")
    assert all(has_checksums(Path(job, "part-00000000.parquet")) for job in ("grid", "run"))
    assert (
        "its seed is None, not 0"
        in script(
            f"distribute solve run {boards} --board --part-size 20 --seed 0 --binary {BINARY}",
            status=1,
        ).stderr
    )


def test_an_older_folder_with_no_seed_holds_the_boards_of_seed_0():
    line = f"distribute solve parts --puzzle coins --walls 0.1 --count 1 --binary {BINARY}"
    script(f"{line} --seed 0")
    settings = json.loads(Path("parts/settings.json").read_text())
    settings |= {"version": "tiltmill 0.3.0", "job": "sweep", "seed": None}
    Path("parts/settings.json").write_text(json.dumps(settings))
    assert script(f"{line} --seed 0").stderr == "1 of 1 parts are there already\n"
    assert "those of --seed 0" in script(line).stderr
    assert "its seed is 0, not 1" in script(f"{line} --seed 1", status=1).stderr
    Path("parts/part-00000000.parquet").unlink()
    assert "an unfinished run of tiltmill 0.3.0" in script(line, status=1).stderr
