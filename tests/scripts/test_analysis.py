import json
from pathlib import Path

import duckdb
import polars as pl
import pytest
from conftest import command, drawn, tiltmill
from polars.testing import assert_frame_equal

from tiltmill._scripts import compare, groups, summarise, tables
from tiltmill._scripts.figures import curves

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
    csv, jsonl, parquet = (tables.Table(Path(f"run.{name}")).rows.collect() for name in FORMATS)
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
    Path("boards.txt").write_text(boards)
    tiltmill("solve boards.txt --keep-going --path -o run.parquet", status=int(bool(boards)))
    rows = [(0, None, None, None, None, "invalid", None, 10, None)] if boards else []
    assert pl.read_parquet("run.parquet").rows() == rows
    assert duckdb.sql("from 'run.parquet'").fetchall() == rows
    assert duckdb.sql("from 'run.parquet'").columns == [*tables.RESULT_COLUMNS, "path"]


@pytest.mark.parametrize("name", FORMATS)
def test_a_summary_minds_the_limit(name):
    solve_few(f"--format {name} -o limited[1]")
    ran = command("summarise limited[1] --top 1")
    assert ran.stdout.splitlines() == [
        "coins: 4 boards, 2 solved within 10 (50.0%)",
        "  moves of those: mean 1.50, median 1, most 2",
        "invalid: 1 boards",
        "hardest:",
        "  board 1: coins 1x6, 2 moves",
        "to see them: tiltmill pick BOARDS --index 1",
    ]
    assert "2 unsolved boards may be harder" in ran.stderr

    solve_few(f"--max-moves none --tag run=\x1b -o all.{name}")
    ran = command(f"summarise all.{name} --by run")
    assert ran.stdout.startswith("coins, run=\\x1b: 4 boards, 3 solvable (75.0%)")
    assert not ran.stderr

    Path("none.txt").touch()
    tiltmill(f"solve none.txt -o empty.{name}")
    assert command(f"summarise empty.{name}").stdout == "no boards\n"


def test_a_comparison_lists_the_differences():
    solve_few("-o a.csv")
    solve_few("--path -o same.parquet")
    assert command("compare a.csv same.parquet").stdout.startswith("0 of 5 boards differ")
    tiltmill("solve --max-moves 11 -o b.jsonl", stdin=FEW.removesuffix("1 3\no?o\n"))
    ran = command("compare a.csv b.jsonl", status=1)
    assert ran.stdout.splitlines()[:2] == [
        "board 2: status unsolved / solved; moves - / 11",
        "board 4: only in the first",
    ]
    assert "different limits" in ran.stderr


def test_a_comparison_is_the_same_window_by_window(monkeypatch):
    solve_few("-o a.csv")
    solve_few("--first-index 1 -o b.csv")
    monkeypatch.setattr(compare, "WINDOW", 2)
    runs = [tables.Table(Path(name)).rows for name in ("a.csv", "b.csv")]
    found = list(compare.differences(runs, ["status"]))
    assert [(count, rows["index"].to_list()) for count, rows in found] == [
        (2, [0]),
        (2, [2]),
        (2, [4, 5]),
    ]


def test_density_counts_only_the_cells_that_could_be_walls():
    tiltmill("solve -o run.csv", stdin="######/#RB.O#/#.##.#/######\n\no##o/....\n")
    counts = curves.with_bins(tables.Table(Path("run.csv")).rows).collect().sort("puzzle")
    assert counts.select("puzzle", "density", "side").rows() == [
        ("coins", 35, 3),
        ("marbles", 40, 5),
    ]


def test_boards_alone_are_measured_as_solve_measures_them():
    boards = tiltmill("generate --puzzle marbles --count 50 --size 4..9x4..9")
    boards += tiltmill("generate --puzzle coins --count 50 --size 1..9x2..9")
    tiltmill("solve --board -o run.parquet", stdin=boards)
    solved = pl.read_parquet("run.parquet")
    solved.select("index", "board").write_csv("boards.csv")
    measured = curves.measured(tables.Table(Path("boards.csv")).rows).collect()
    assert measured.rows() == solved.select(measured.columns).rows()
    by_walls, _ = drawn("boards.csv").axes
    assert [sum(line.get_ydata()) for line in by_walls.lines] == [50, 50]


def test_what_other_programs_keep_in_a_folder_is_no_part():
    Path("parts").mkdir()
    tiltmill("solve -o parts/0.parquet", stdin="oo")
    for name in ("_metadata", "_common_metadata", "_SUCCESS", "_0.parquet", "._0.parquet"):
        Path("parts", name).write_text("PAR1")
    assert command("summarise parts").stdout.startswith("coins: 1 boards")


def test_each_plot_is_drawn():
    solve_few("-o run.parquet")
    command("plot run.parquet -o run.svg")
    assert "Share solved within 10" in Path("run.svg").read_text()

    tiltmill("census --puzzle coins --size 3x3 -o census-tiny.csv")
    command("plot census-tiny.csv")
    assert Path("census-tiny.png").read_bytes().startswith(b"\x89PNG")
    assert command("summarise census-tiny.csv").stdout.startswith("census tiny: 4,608 boards")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("summarise missing.csv", "No such file"),
        ("summarise answers", "is no table"),
        ("summarise binary", "is no table"),
        ("summarise cut.parquet", "cut.parquet is damaged"),
        ("summarise .", "no Parquet parts"),
        ("plot other.jsonl", "no column `puzzle`"),
        ("summarise boards.csv", "tiltmill solve"),
        ("compare run.csv boards.csv", "a run with boards alone"),
        ("compare run.csv other.jsonl", "no column `puzzle`"),
    ],
)
def test_a_wrong_file_gets_one_line(line, message):
    solve_few("-o answers")
    solve_few("-o run.csv")
    Path("boards.csv").write_text("index,board\n0,oo\n")
    Path("binary").write_bytes(bytes(range(255, 0, -1)))
    Path("other.jsonl").write_text(json.dumps({"index": 0}))
    if "cut" in line:
        Path("cut.parquet").write_bytes(b"PAR1 and no more of it")
    (said,) = command(line, status=1).stderr.splitlines()
    assert message in said


def test_any_tag_survives_csv():
    texts = ["-n", "'=x", "''=x", "'", "'-5", "-5", "-", "'-", "-1e999", "'-1e999", "@a\nb", "^.*$"]
    names = [text.replace("=", "+") for text in [*texts, "*", "0", 'a,"b']]
    tags = dict(zip(names, [*texts, "'-inf", "\t\t", "- 5"], strict=True))
    tags |= {"mistake": "007", "boards": "1.0", "wall_chance": "0.50"}
    tiltmill("solve -o run.csv", *(f"--tag={name}={tags[name]}" for name in tags), stdin="oo")
    (row,) = tables.Table(Path("run.csv")).rows.collect().rows(named=True)
    assert list(row.items())[8:] == list(tags.items())
    ran = command("summarise run.csv --by -n --by ^.*$ --by * --by boards")
    assert ran.stdout.startswith("coins, -n=-n, ^.*$=^.*$, *='-inf, boards=1.0: 1 boards")


@pytest.mark.parametrize("name", FORMATS)
def test_labels_are_typed_and_compared_but_tags_of_their_names_are_not(name):
    for run, guess in [("a", "L"), ("b", "UL")]:
        table = f"board,guess\no.o,L\no.o,{guess}\n"
        tiltmill(f"solve --grade guess --tag canonical={run} -o {run}.{name}", stdin=table)
    assert tables.Table(Path(f"b.{name}")).rows.collect()["mistake"].to_list() == [None, 1]
    ran = command(f"compare a.{name} b.{name}", status=1)
    assert ran.stdout.splitlines()[0] == "board 1: verdict optimal / loses; mistake - / 1"


def test_the_parts_of_separate_runs_get_a_command_each():
    Path("parts").mkdir()
    for name, board in [("a", ".o#o.."), ("b", "#o#o..........")]:
        tiltmill(f"solve --max-moves none -o parts/{name}.parquet", stdin=f"o.o\n\n{board}")
    a, b = Path("parts/a.parquet"), Path("parts/b.parquet")
    assert command("summarise parts --top 2").stdout.splitlines()[-4:] == [
        f"  board 1 of {b}: coins 1x14, 11 moves",
        f"  board 1 of {a}: coins 1x6, 2 moves",
        f"to see those of {b}: tiltmill pick BOARDS --index 1",
        f"to see those of {a}: tiltmill pick BOARDS --index 1",
    ]


@pytest.mark.parametrize("flag", ["", "--board"])
@pytest.mark.parametrize("where", ["index >= 2", "moves > 1", "index = 2"])
def test_the_command_to_pick_gives_the_boards_of_a_filtered_table(flag, where):
    Path("BOARDS").write_text("o.o\n\n.o#o..\n\n#o#o..........\n\n#oo#\n")
    tiltmill(f"solve BOARDS --max-moves none {flag} -o run.csv")
    command("filter run.csv -o some.parquet --where", where)
    advice = command("summarise some.parquet --top 1").stdout.splitlines()[-1]
    pick = advice.removeprefix("to see them: tiltmill ").partition("#")[0]
    assert pick.split()[1] == ("some.parquet" if flag else "BOARDS")
    assert tiltmill(pick) == "1 14\n#o#o..........\n"


def test_joined_runs_get_no_advice_to_pick():
    Path("twice.jsonl").write_text(2 * tiltmill("solve --format jsonl", stdin="oo"))
    ran = command("summarise twice.jsonl")
    assert "pick" not in ran.stdout and "indices repeat" in ran.stderr


def test_counts_go_past_32_bits(monkeypatch, capsys):
    # Reading so many rows takes minutes, so each row of these parts counts for 2^31.
    count_boards = groups.count_boards

    def scaled(table, *keys):
        counts = count_boards(table, *keys)
        assert counts.schema["boards"] == pl.Int64
        return counts.with_columns(pl.col("boards") * 2**31)

    monkeypatch.setattr(groups, "count_boards", scaled)
    Path("parts").mkdir()
    for part in range(3):
        tiltmill(f"solve -o parts/{part}.parquet", stdin="oo")
    summarise.summarise_run(tables.Table(Path("parts")), [], 0)
    assert capsys.readouterr().out.splitlines() == [
        "coins: 6,442,450,944 boards, 6,442,450,944 solved within 10 (100.0%)",
        "  moves of those: mean 1.00, median 1, most 1",
    ]


def test_thin_bins_are_left_out():
    boards = {60: 50_000, 65: 40_000, 70: 9_000, 75: 900, 80: 20}
    counts = pl.DataFrame({"density": boards.keys(), "boards": boards.values(), "moves": 1})
    counts = counts.with_columns(pl.lit("coins").alias("--by puzzle"), side="density")

    def kept(counts, name):
        return curves.share_solved(counts, name).drop_nulls("y")["x"].to_list()

    assert kept(counts, "density") == [60, 65, 70]
    assert kept(counts, "side") == [60, 65, 70, 75]
    assert kept(counts.tail(1), "density") == [80]
