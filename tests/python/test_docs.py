import doctest
import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path

from conftest import PROJECT, command

import tiltmill as tm

PAGE = (PROJECT / "docs/python.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```\n(?:\n```text\n(.*?)```)?", PAGE, re.DOTALL)


def test_each_example_prints_what_the_page_shows(capsys):
    assert len(EXAMPLES) >= 4
    for code, shown in EXAMPLES:
        exec(code, {})
        assert capsys.readouterr().out == shown
    assert Path("train.npz").exists()


def test_everything_public_has_a_docstring():
    assert doctest.testmod(tm) == (0, 4)
    for name in tm.__all__:
        item = getattr(tm, name)
        members = [getattr(item, member) for member in vars(item) if not member.startswith("_")]
        assert all(documented.__doc__ for documented in [item, *members]), name


def test_the_stubs_match_the_module():
    words = [sys.executable, "-m", "mypy.stubtest", "tiltmill._native"]
    done = subprocess.run(words, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    stub = {"__package__": "tiltmill"}
    exec(Path(tm.__file__).with_suffix(".pyi").read_text(), stub)
    assert stub["__all__"] == tm.__all__
    assert all(stub[name] is getattr(tm, name) for name in tm.__all__)


def test_the_version_is_the_commands():
    assert (
        metadata.version("tiltmill") == tm.__version__ == command("--version").split()[1].decode()
    )
