import os
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parents[2] / "scripts"
BINARY = str(Path(os.environ.get("TILTMILL", "target/debug/tiltmill")).resolve())
sys.path.insert(0, str(SCRIPTS))


def tiltmill(flags, *more, stdin=None, status=0):
    ran = subprocess.run(
        [BINARY, *flags.split(), *more], input=stdin, capture_output=True, text=True
    )
    assert ran.returncode == status, ran.stderr
    return ran.stdout


def script_command(line):
    name, *flags = line.split()
    return [sys.executable, SCRIPTS / f"{name}.py", *flags]


def script(line, status=0):
    ran = subprocess.run(script_command(line), capture_output=True, text=True, timeout=300)
    assert ran.returncode == status, ran.stderr
    return ran


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
