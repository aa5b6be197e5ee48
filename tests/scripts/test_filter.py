import json
import os
from pathlib import Path

import polars as pl
import pytest
from conftest import command, has_checksums, tiltmill

from tiltmill._scripts import output, tables

FORMATS = ["csv", "jsonl", "parquet"]
# The answers are 1, 2, 11 and none.
BOARDS = "o.o\n\n.o#o..\n\n#o#o..........\n\n#oo#\n"


def solve(flags, *more):
    tiltmill(f"solve --max-moves none {flags}", *more, stdin=BOARDS)


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize("source", FORMATS)
@pytest.mark.parametrize("target", FORMATS)
def test_the_rows_that_match_keep_their_columns_and_their_index(source, target):
    solve(f"--board --path --folds 3 --tag id=007 -o run.{source}")
    ran = command(f"filter run.{source} -o some.{target} --where", "moves > 1 and fold < 3")
    assert ran.stderr == "2 rows matched\n"
    whole, some = (
        tables.Table(Path(name)).rows.collect() for name in (f"run.{source}", f"some.{target}")
    )
    assert some.equals(whole[1:3]) and some["id"][0] == "007"
    assert tiltmill(f"solve some.{target} --max-moves none") == "2\n11\n"
    assert tiltmill(f"pick some.{target} --index 1") == "1 6\n.o#o..\n"


@pytest.mark.parametrize("target", FORMATS)
def test_no_match_gives_a_table_of_no_rows(target):
    solve("--board -o run.csv")
    assert command(f"filter run.csv --where moves>99 -o none.{target}").stderr == "0 rows matched\n"
    assert command(f"summarise none.{target}").stdout == "no boards\n"
    assert tiltmill(f"solve none.{target}") == ""


@pytest.mark.parametrize("source", FORMATS)
def test_csv_is_written_as_solve_writes_it(source):
    texts = ["=1+1", "'=x", "-5", "'-5", "-", "", "a;=1", 'a,"b"\n', "\tx", "-inf", "é", "^.*$"]
    tags = [f"--tag=tag{number}={text}" for number, text in enumerate(texts)]
    tags += ["--tag=@name=x", "--tag=*=x", "--tag=^a$=x"]
    for name in {source, "csv"}:
        solve(f"-o run.{name}", *tags)
    command(f"filter run.{source} --where true -o all.csv")
    assert Path("all.csv").read_bytes() == Path("run.csv").read_bytes()


def test_kept_json_keeps_its_values():
    rows = [
        {"board": "oo", "id": 1, "score": None, "steps": ["L"], "ok": True},
        {"board": "o.o", "id": 2**64 - 1, "score": 0.5, "steps": None, "ok": False},
    ]
    Path("in.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    for name in FORMATS:
        command(f"filter in.jsonl --where id>0 -o out.{name}")
    assert [json.loads(line) for line in Path("out.jsonl").read_text().splitlines()] == rows
    assert pl.read_parquet("out.parquet").rows(named=True) == rows
    assert Path("out.csv").read_text().splitlines()[1:] == [
        'oo,1,,"[""L""]",true',
        f"o.o,{2**64 - 1},0.5,,false",
    ]


def test_jsonl_has_null_for_what_json_lacks():
    pl.DataFrame({"score": [float("nan"), float("inf"), 0.5]}).write_parquet("in.parquet")
    command("filter in.parquet --where true -o out.jsonl")
    assert Path("out.jsonl").read_text() == '{"score":null}\n{"score":null}\n{"score":0.5}\n'


def test_parquet_has_checksums():
    solve("-o run.csv")
    command("filter run.csv --where true -o out.parquet")
    assert has_checksums(Path("out.parquet"))


def test_fractions_compare_as_numbers():
    tiltmill("sweep --puzzle coins --size 2 --walls 0..0.7:0.1 --count 1 -o sweep.csv")
    command("filter sweep.csv -o out.csv --where", "wall_chance = 0.3 or wall_chance >= 0.7")
    assert pl.read_csv("out.csv")["wall_chance"].to_list() == [0.3, 0.7]
    solve("--tag heat=10 -o run.csv")
    assert command("filter run.csv -o out.csv --where heat::float>9.5").stderr.startswith("4 ")


@pytest.mark.parametrize(
    ("where", "cause"),
    [
        ("moves >", "unable to parse"),
        ("", "unable to parse"),
        ("colour = 1", '"colour"'),
        ("moves", "must be true or false"),
        ("moves = 1 path", "unable to parse"),
        ("status = 1", "cannot compare string"),
        ("heat > 9.5", "cannot compare string"),
        ("heat > 1e-3", "cannot compare string"),
        ("heat > 9.", "cannot compare string"),
        ("heat between 0.5 and 9.5", "cannot compare"),
        ("nonsense(moves)", "unsupported function"),
    ],
)
def test_a_bad_expression_gets_one_line_and_no_file(where, cause):
    solve("--tag heat=10 -o run.csv")
    before = files()
    (said,) = command("filter run.csv -o out.csv --where", where, status=2).stderr.splitlines()
    assert cause in said and "index, puzzle, rows" in said
    assert files() == before


@pytest.mark.parametrize("name", ["out.npy", "out.csv.gz", "out", "run.csv", "link.csv"])
def test_the_output_is_a_table_and_no_input(name):
    solve("-o run.csv")
    os.link("run.csv", "link.csv")
    before = files()
    command(f"filter run.csv --where true -o {name}", status=2)
    assert files() == before


def test_the_output_is_no_part_of_the_input():
    Path("parts").mkdir()
    solve("-o parts/0.parquet")
    command("filter parts --where true -o parts/1.parquet", status=2)
    assert os.listdir("parts") == ["0.parquet"]


@pytest.mark.parametrize("name", FORMATS)
def test_a_failure_on_the_way_leaves_the_older_file(name):
    solve("-o run.csv")
    Path(f"out.{name}").write_text("older")
    before = files()
    ran = command(f"filter run.csv --where status::int>0 -o out.{name}", status=1)
    assert len(ran.stderr.splitlines()) == 1 and files() == before


def test_an_input_that_changes_leaves_no_file(monkeypatch):
    solve("-o run.csv")
    write_table = output.write_table

    def and_touch(*arguments):
        os.utime("run.csv", (0, 0))
        return write_table(*arguments)

    monkeypatch.setattr(output, "write_table", and_touch)
    assert "changed while" in command("filter run.csv --where true -o out.csv", status=1).stderr
    assert os.listdir() == ["run.csv"]


@pytest.mark.skipif(os.name != "posix", reason="links and modes differ here")
def test_a_replaced_file_keeps_its_mode_and_its_links():
    solve("-o run.csv")
    Path("private.csv").touch(0o600)
    Path("link.csv").symlink_to("private.csv")
    command("filter run.csv --where true -o link.csv")
    assert Path("private.csv").read_text() == Path("run.csv").read_text()
    assert Path("private.csv").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("name", ["csv", "jsonl"])
def test_a_kept_column_may_have_the_name_of_a_number(name):
    tiltmill(f"pick --keep-column moves -o in.{name}", stdin="board,moves\noo,LR\n")
    command(f"filter in.{name} --where moves='LR' -o out.{name}")
    assert Path(f"out.{name}").read_text() == Path(f"in.{name}").read_text()
