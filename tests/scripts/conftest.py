import io
import os
import subprocess
import sys
import sysconfig
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from unittest import mock

import pytest

from tiltmill import _scripts

SCRIPTS = Path(__file__).parents[2] / "scripts"
INSTALLED = Path(sysconfig.get_path("scripts")) / "tiltmill"
BINARY = str(Path(os.environ.get("TILTMILL", "target/debug/tiltmill")).resolve())

collect_ignore = [] if os.name == "posix" else ["test_distribute.py"]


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
    """Runs scripts/NAME.py."""
    ran = subprocess.run(script_command(line), capture_output=True, text=True, timeout=300)
    assert ran.returncode == status, ran.stderr
    return ran


def command(line, *more, status=0):
    """Runs `tiltmill NAME` in this process, which spares each test a second of imports."""
    name, *flags = line.split()
    with redirect_stdout(io.StringIO()) as stdout, redirect_stderr(io.StringIO()) as stderr:
        ended = _scripts.run(name, f"tiltmill {name}", [*flags, *more])
    assert ended == status, stderr.getvalue()
    return subprocess.CompletedProcess(line, ended, stdout.getvalue(), stderr.getvalue())


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def drawn(line, *more):
    """Runs `tiltmill plot` in this process, and returns its figure."""
    from tiltmill._scripts import figures

    with mock.patch.object(figures, "save", wraps=figures.save) as save:
        command(f"plot {line}", *more)
    return save.call_args.args[0]


def legend(figure):
    return [text.get_text() for text in figure.legends[0].get_texts()]


def has_checksums(path):
    """Tells whether damage to the end of the first column's last page fails its checksum."""
    import pyarrow.parquet as pq

    column = pq.read_metadata(path).row_group(0).column(0)
    start = column.dictionary_page_offset or column.data_page_offset
    content = bytearray(path.read_bytes())
    content[start + column.total_compressed_size - 1] ^= 1
    try:
        pq.read_table(io.BytesIO(content), page_checksum_verification=True)
    except OSError as error:
        return "checksum" in str(error)
    return False
