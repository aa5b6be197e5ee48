"""The package among threads, signals and other processes."""

import multiprocessing
import os
import signal
import subprocess
import sys
import sysconfig
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from conftest import BINARY, COINS

import tiltmill as tm

SCRIPT = Path(sysconfig.get_path("scripts")) / "tiltmill"
unix_only = pytest.mark.skipif(os.name != "posix", reason="needs Unix's signals, pipes or fork")


@contextmanager
def running(*words):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(words, text=True, preexec_fn=default_sigint, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def default_sigint():
    """A shell starts its background jobs with Ctrl-C ignored."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@unix_only
@pytest.mark.parametrize(
    "endless",
    [
        "tm.solve(large, max_moves=None, stats=True)",
        "tm.solve(large[:5000].to_numpy(), max_moves=None, stats=True, threads=1)",
        "tm.generate('marbles', 1_000_000, moves=(22, None))",
        "tm.sweep('marbles', 10**12, size=64)",
        "tm.census('coins', size=(5, 7))",
        "tm.mine('coins', size=64, seconds=3600)",
        "tm.bench(large, max_moves=None, count=20_000)",
        "tm.read('/dev/stdin')",
        "os.mkfifo('pipe'); tm.read('pipe')",
    ],
)
def test_ctrl_c_stops_a_call_and_the_interpreter_goes_on(endless):
    program = f"""
import os, tiltmill as tm
large = tm.generate("marbles", 10, size=64)[list(range(10)) * 2000]
try:
    print("started", flush=True)
    {endless}
except KeyboardInterrupt:
    print(tm.solve(["oo"])["moves"][0])
"""
    with running(sys.executable, "-c", program) as process:
        assert process.stdout.readline() == "started\n"
        time.sleep(0.3)
        process.send_signal(signal.SIGINT)
        assert (process.wait(timeout=30), process.stdout.read()) == (0, "1\n")


def test_other_threads_run_during_a_call():
    ticks, span = [], []

    def work():
        span.append(time.monotonic())
        tm.mine("coins", size=5, seconds=1, threads=1)
        span.append(time.monotonic())

    worker = threading.Thread(target=work)
    worker.start()
    while worker.is_alive():
        ticks.append(time.monotonic())
        time.sleep(0.001)
    assert any(span[0] + 0.2 < tick < span[1] - 0.2 for tick in ticks)


def total_moves(boards):
    return int(tm.solve(tm.step(boards, "L")[0], threads=2)["moves"].sum())


@pytest.mark.parametrize("method", {"fork", "spawn"} & {*multiprocessing.get_all_start_methods()})
@pytest.mark.filterwarnings("ignore:.*fork")
def test_workers_solve_after_their_parent_has(method):
    parts = [tm.generate("marbles", 50_000, seed=seed, threads=2) for seed in range(2)]
    wanted = [total_moves(part) for part in parts]
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(total_moves, parts).get(timeout=120) == wanted


def python(program):
    return subprocess.check_output([sys.executable, "-c", program], text=True)


WITH_LITTLE_MEMORY = """
import pickle, resource, numpy as np, tiltmill as tm

def leave(mebibytes):
    pages = int(open("/proc/self/statm").read().split()[0])
    most = pages * resource.getpagesize() + (mebibytes << 20)
    resource.setrlimit(resource.RLIMIT_AS, (most, resource.RLIM_INFINITY))

one = tm.Boards(["/".join(["o.o" + "." * 61] + 63 * ["." * 64])], threads=1)
large = one[np.zeros(20_000, int)]
table = tm.solve(large, board=True, threads=1)
for _ in range(3):
    large += large
many = tm.Boards(["oo"])[np.zeros(2**16, int)]
for _ in range(7):
    many += many
leave(70)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limit on address space")
def test_a_result_too_large_for_memory_raises_and_the_interpreter_goes_on():
    calls = [
        "tm.generate('coins', 10**6, size=64, threads=1)",
        "tm.solve(large, board=True, threads=1)",
        "tm.solve(many, threads=1)",
        "tm.Boards([str(one[0])] * 100_000, threads=1)",
        "one[np.zeros(10**6, int)]",
        "large.to_numpy()",
        "tm.step(many, 'L')",
        "pickle.dumps(large)",
        "table['board']",
        "table.__arrow_c_stream__()",
    ]
    program = f"""{WITH_LITTLE_MEMORY}
for call in {calls}:
    try:
        eval(call)
    except MemoryError:
        print(call)
print(repr(table).splitlines()[-1])
"""
    # The table still prints, since that builds only the rows that it shows.
    assert python(program).splitlines() == [*calls, "... 20,000 rows in all"]


def test_numpy_is_all_that_is_needed():
    hide = "import sys; sys.modules.update(dict.fromkeys({}.split()))\nimport tiltmill as tm\n"
    program = "print(tm.solve(tm.generate('coins', 3).to_numpy(), path=True)['path'].tolist())"
    assert python(hide.format("'pandas polars pyarrow'") + program) == python(
        hide.format("''") + program
    )
    program = """
import pandas as pd
frame = tm.solve(pd.Series(["oo", None], dtype="string"), keep_going=True, path=True).to_pandas()
print(frame["moves"].dtype, frame["moves"].tolist(), frame["path"].isna().tolist())
"""
    assert python(hide.format("'pyarrow'") + program) == "Int64 [1, <NA>] [False, True]\n"


def test_the_command_starts_without_numpy():
    assert python("import sys, tiltmill.__main__; print('numpy' in sys.modules)") == "False\n"


@pytest.mark.parametrize(
    "line", ["solve --path", "solve absent.txt", "solve --nonsense", "--version", "show", "help"]
)
def test_the_installed_command_is_the_command(line):
    def outcome(*program):
        done = subprocess.run([*program, *line.split()], input=COINS.encode(), capture_output=True)
        return done.returncode, done.stdout, done.stderr

    assert outcome(SCRIPT) == outcome(sys.executable, "-m", "tiltmill") == outcome(BINARY)


@unix_only
def test_the_installed_command_ends_on_ctrl_c_and_on_a_closed_pipe():
    endless = [SCRIPT, "generate", "--puzzle", "coins", "--count", "1T"]
    with running(*endless) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(timeout=30), process.stderr.read()) == (-signal.SIGINT, "")
    with running(*endless) as process:
        process.stdout.close()
        assert (process.wait(timeout=30), process.stderr.read()) == (0, "")
