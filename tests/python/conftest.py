"""These tests run on the installed package, and hold it to the command that cargo built."""

import io
import os
import subprocess
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import tiltmill as tm

BINARY = Path(os.environ.get("TILTMILL", "target/debug/tiltmill")).resolve()
PROJECT = Path(__file__).resolve().parents[2]
MARBLES = "#####/#R.B#/#.#.#/#.O.#/#####"
COINS = ".o#o.."


def command(line, status=0):
    """What the command writes, as bytes."""
    done = subprocess.run([BINARY, *line.split()], capture_output=True)
    assert done.returncode == status, done.stderr.decode()
    return done.stdout


def command_table(line, status=0):
    return pq.read_table(io.BytesIO(command(f"{line} --format parquet", status)))


def text(boards):
    return "".join(f"{board}\n" for board in boards).encode()


@pytest.fixture(autouse=True)
def _own_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def mixed(_own_folder):
    """Both puzzles in many sizes, which are also in boards.txt."""
    Path("boards.txt").write_bytes(
        command("generate --puzzle marbles --count 700 --size 4..12x4..12 --walls 0..0.5")
        + command("generate --puzzle coins --count 700 --size 1..9x1..14 --walls 0..0.5")
    )
    return tm.read("boards.txt")
