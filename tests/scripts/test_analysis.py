import json
from pathlib import Path

import duckdb
import polars as pl
import pytest
from conftest import script, tiltmill
from polars.testing import assert_frame_equal

import compare
import plot
import tables

FORMATS = ["csv", "jsonl", "parquet"]
# Answers 1, 2 and 11, no win at all, and a bad board.
FEW = "1 3\no.o\n1 6\n.o#o..\n1 14\n#o#o..........\n1 4\n#oo#\n1 3\no?o\n"


def solve_few(flags):
    tiltmill(f"solve --keep-going {flags}", stdin=FEW, status=1)


@pytest.mark.parametrize("limit", ["10", "none"])
def test_the_three_formats_hold_the_same_values(limit):
    boards = tiltmill("generate --puzzle marbles --count 270k --size 3..6x3..6 --walls 0..0.6")
    boards += FEW + tiltmill("generate --puzzle coins --count 300 --size ..30x..30 --walls 0.5")
    tags = ['--tag=quoted=a,"b"\n\\é', "--tag=empty=", "--tag=number=007", "--tag=formula==1+1"]
    for name in FORMATS:
        flags = f"solve --keep-going --path --stats --board --first-index 5 --max-moves {limit}"
        tiltmill(f"{flags} -o run.{name}", *tags, stdin=boards, status=1)
    csv, jsonl, parquet = (tables.scan(Path(f"run.{name}")).collect() for name in FORMATS)
    assert parquet["index"].to_list() == list(range(5, 270_310))
    assert parquet.row(0)[-4:] == ('a,"b"\n\\é', "", "007", "=1+1")
    assert_frame_equal(csv, parquet)
    assert_frame_equal(jsonl, parquet)
    assert duckdb.sql("from 'run.parquet'").fetchall() == parquet.rows()
    # Filters lean on the statistics in the file.
    assert duckdb.sql("select count(*) from 'run.parquet' where moves >= 9").fetchall() == [
        (len(parquet.filter(pl.col("moves") >= 9)),)
    ]


@pytest.mark.parametrize("boards", ["", "1 3\no?o\n"])
def test_polars_and_duckdb_open_parquet_with_no_value_in_it(boards):
    tiltmill("solve --keep-going --path -o run.parquet", stdin=boards, status=int(bool(boards)))
    rows = [(0, None, None, None, None, "invalid", None, 10, None)] if boards else []
    assert pl.read_parquet("run.parquet").rows() == rows
    assert duckdb.sql("from 'run.parquet'").fetchall() == rows
    assert duckdb.sql("from 'run.parquet'").columns == [*tables.RESULT_COLUMNS, "path"]


@pytest.mark.parametrize("name", FORMATS)
def test_a_summary_minds_the_limit(name):
    solve_few(f"--format {name} -o limited[1]")
    ran = script("summarise limited[1] --top 1")
    assert ran.stdout.splitlines() == [
        "coins: 4 boards, 2 solved within 10 (50.0%)",
        "  moves: mean 1.50, median 1, most 2",
        "invalid: 1 boards",
        "hardest:",
        "  board 1: coins 1x6, 2 moves",
        "to see them: tiltmill pick BOARDS --index 1",
    ]
    assert "2 unsolved boards may be harder" in ran.stderr

    solve_few(f"--max-moves none --tag run=\x1b -o all.{name}")
    ran = script(f"summarise all.{name} --by run")
    assert ran.stdout.startswith("coins, run=\\x1b: 4 boards, 3 solvable (75.0%)")
    assert not ran.stderr

    tiltmill(f"solve -o empty.{name}", stdin="")
    assert script(f"summarise empty.{name}").stdout == "no boards\n"


def test_a_comparison_lists_the_differences():
    solve_few("-o a.csv")
    solve_few("--path -o same.parquet")
    assert script("compare a.csv same.parquet").stdout.startswith("0 of 5 boards differ")
    tiltmill("solve --max-moves 11 -o b.jsonl", stdin=FEW.removesuffix("1 3\no?o\n"))
    ran = script("compare a.csv b.jsonl", status=1)
    assert ran.stdout.splitlines()[:2] == [
        "board 2: status unsolved / solved; moves - / 11",
        "board 4: only in the first",
    ]
    assert "different limits" in ran.stderr


def test_a_comparison_is_the_same_window_by_window(monkeypatch):
    solve_few("-o a.csv")
    solve_few("--first-index 1 -o b.csv")
    monkeypatch.setattr(compare, "WINDOW", 2)
    found = list(
        compare.differences([tables.scan(Path(name)) for name in ("a.csv", "b.csv")], ["status"])
    )
    assert [(count, rows["index"].to_list()) for count, rows in found] == [
        (2, [0]),
        (2, [2]),
        (2, [4, 5]),
    ]


def test_density_counts_only_the_cells_that_could_be_walls():
    tiltmill("solve -o run.csv", stdin="######/#RB.O#/#.##.#/######\n\no##o/....\n")
    counts = plot.counted(tables.scan(Path("run.csv"))).sort("puzzle")
    assert counts.select("puzzle", pl.col("density").round(2), "side").rows() == [
        ("coins", 0.35, 3),
        ("marbles", 0.4, 5),
    ]


def test_each_plot_is_drawn():
    solve_few("-o run.parquet")
    script("plot run.parquet -o run.svg")
    assert "Share solved within 10" in Path("run.svg").read_text()

    Path("$a<b>$").write_text(FEW.removesuffix("1 3\no?o\n"))
    tiltmill("bench $a<b>$ --engine auto --engine dense/hash -o bench.csv")
    script("plot_bench bench.csv -o bench.svg")
    assert "dense/hash" in Path("bench.svg").read_text()
    assert "<b>" not in Path("bench.svg").read_text().replace("<!-- \\$a<b>", "")

    tiltmill("census --puzzle coins --size 3x3 -o census-tiny.csv")
    script("plot_census census-tiny.csv")
    assert Path("census.png").read_bytes().startswith(b"\x89PNG")
    assert script("summarise census-tiny.csv").stdout.startswith("census: 4,608 boards")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("summarise missing.csv", "No such file"),
        ("summarise answers", "is no table"),
        ("summarise binary", "is no table"),
        ("summarise cut.parquet", "PAR1"),
        ("summarise .", "no Parquet parts"),
        ("summarise run.csv --by colour", "no column `colour`"),
        ("plot other.jsonl", "no column `puzzle`"),
        ("plot run.csv -o run.txt", "cannot draw"),
        ("plot_bench run.csv", "no column `input`"),
        ("compare run.csv other.jsonl", "no column `puzzle`"),
    ],
)
def test_a_wrong_file_gets_one_line(line, message):
    solve_few("-o answers")
    solve_few("-o run.csv")
    Path("binary").write_bytes(bytes(range(255, 0, -1)))
    Path("other.jsonl").write_text(json.dumps({"index": 0}))
    if "cut" in line:
        Path("cut.parquet").write_bytes(b"PAR1 and no more of it")
    (said,) = script(line, status=1).stderr.splitlines()
    assert message in said
