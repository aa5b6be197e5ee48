"""The ways to the same code: the installed command, and a clone's scripts."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from conftest import BINARY, INSTALLED, SCRIPTS, tiltmill

EXTRAS = {
    "plot": "analysis",
    "summarise": "analysis",
    "filter": "analysis",
    "compare": "analysis",
    "distribute": "cluster",
}


def run(*words):
    return subprocess.run(words, capture_output=True, text=True, timeout=300)


def run_without(modules, code, *arguments):
    hide = f"import runpy, sys; sys.modules.update(dict.fromkeys({modules}))"
    return run(sys.executable, "-c", f"{hide}\n{code}", *arguments)


def script_without(modules, line):
    name, *flags = line.split()
    code = f"sys.path[0] = {str(SCRIPTS)!r}; runpy.run_path(sys.argv.pop(1), run_name='__main__')"
    return run_without(modules, code, SCRIPTS / f"{name}.py", *flags)


@pytest.mark.parametrize(
    ("line", "status", "printed", "drawn"),
    [
        ("summarise run.csv", 0, "coins: 1 boards", []),
        ("compare run.csv run.csv", 0, "0 of 1 boards differ", []),
        ("plot run.csv", 0, "wrote run.png", ["run.png"]),
        ("plot run.csv -o run.npy", 2, "plot.py: cannot write run.npy", []),
        ("filter run.csv --where moves=1 -o one.csv", 0, "1 row matched", []),
        ("distribute --help", 0, "usage: distribute.py", []),
    ],
)
def test_each_script_runs_with_no_native_module(line, status, printed, drawn):
    tiltmill("solve -o run.csv", stdin="oo")
    ran = script_without(["tiltmill._native"], line)
    assert ran.returncode == status and (ran.stdout + ran.stderr).startswith(printed), ran.stderr
    assert [path.name for path in Path().glob("*.png")] == drawn


def test_the_installed_command_has_them_wherever_its_options_stand():
    tiltmill("solve -o plot", "--format=csv", stdin="oo")
    assert run(INSTALLED, "summarise", "plot").stdout.startswith("coins: 1 boards")
    assert run(INSTALLED, "-o", "run.svg", "plot", "plot").returncode == 0
    assert "Number solved within 10" in Path("run.svg").read_text()
    assert run(INSTALLED, "help", "compare").stdout.startswith("usage: tiltmill compare")
    assert "plot" in run(INSTALLED, "solve", "-o", "compare", "plot").stderr


@pytest.mark.parametrize("name", EXTRAS)
def test_without_the_extra_or_the_package_each_says_what_to_install(name):
    no_extra = run_without(["polars"], "runpy.run_module('tiltmill', run_name='__main__')", name)
    assert no_extra.returncode == 2 and f'"tiltmill[{EXTRAS[name]}]"' in no_extra.stderr
    no_uv = script_without(["polars"], name)
    assert no_uv.returncode == 2 and f"uv run scripts/{name}.py" in no_uv.stderr
    for arguments in ([], ["table.csv", "--by", "fold", "-o", "out.png"], ["--top", "3", "t"]):
        from_cargo = run(BINARY, name, *arguments)
        assert from_cargo.returncode == 2 and f'".[{EXTRAS[name]}]"' in from_cargo.stderr


@pytest.mark.parametrize("name", EXTRAS)
def test_a_script_asks_for_no_library_that_its_extra_lacks(name):
    project = tomllib.loads((SCRIPTS.parent / "pyproject.toml").read_text())["project"]
    (line,) = re.findall(r"# (dependencies = .*)", (SCRIPTS / f"{name}.py").read_text())
    assert {*tomllib.loads(line)["dependencies"]} <= {
        *project["optional-dependencies"][EXTRAS[name]]
    }


def test_the_manual_has_a_page_for_each_command_that_is_not_hidden():
    tiltmill("manual pages")
    assert r"\-\-max\-moves" in Path("pages/tiltmill-solve.1").read_text()
    assert Path("pages/tiltmill.1").exists() and not Path("pages/tiltmill-manual.1").exists()
