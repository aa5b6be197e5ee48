from pathlib import Path

import polars as pl
import pytest
from conftest import command, tiltmill

from tiltmill._scripts import tables
from tiltmill._scripts.figures import grades

# Answers 1, 2 and none.
ONE, TWO, NONE = "o.o", ".o#o..", "#oo#"
GUESSES = {
    "9": [(ONE, "L"), (ONE, "L"), (ONE, "U"), (ONE, "what"), (TWO, "L"), (NONE, "-1")],
    "10": [(ONE, "U"), (TWO, "LL")],
}


def grade(model, output):
    rows = "".join(f"{board},{guess}\n" for board, guess in GUESSES[model])
    tiltmill(f"solve --grade guess --tag model={model} -o {output}", stdin=f"board,guess\n{rows}")


@pytest.fixture
def two_models():
    Path("parts").mkdir()
    for model in GUESSES:
        grade(model, f"parts/{model}.parquet")
    return Path("parts")


@pytest.mark.parametrize("name", ["csv", "jsonl", "parquet"])
def test_a_summary_has_each_verdicts_share_by_answer(name):
    grade("9", f"grades.{name}")
    lines = [
        " ".join(line.split()) for line in command(f"summarise grades.{name}").stdout.split("\n")
    ]
    assert lines[3] == "answer boards optimal wins loses unfinished unreadable"
    # Wilson's intervals for 2, 0 and 1 of 4.
    half, none, quarter = "50.0 (15.0-85.0)", "0.0 (0.0-49.0)", "25.0 (4.6-69.9)"
    assert lines[4] == f"1 4 {half} {none} {quarter} {none} {quarter}"
    assert [line.split()[:2] for line in lines[5:8]] == [["2", "1"], ["none", "1"], ["all", "6"]]


def test_by_tells_models_apart_in_the_order_of_their_numbers(two_models):
    lines = command("summarise parts --by model").stdout.splitlines()
    starts = [line.split(":")[0] for line in lines if line.startswith("coins")]
    assert starts == ["coins, model=9", "coins, model=10"]
    assert [line.split()[1] for line in lines if line.split()[0] == "all"] == ["6", "2"]


def test_the_plot_has_a_line_for_each_model_and_keeps_boards_with_no_win_apart(two_models):
    optimal, *_, key = grades.draw(two_models, ["model"]).axes
    nine, nine_no_win, ten, ten_no_win = optimal.lines
    assert nine.get_xydata().tolist() == [[1, 0.5], [2, 0]]
    assert ten.get_xydata().tolist() == [[1, 0], [2, 1]]
    assert (len(nine_no_win.get_xdata()), len(ten_no_win.get_xdata())) == (1, 0)
    assert optimal.get_xticklabels()[-1].get_text() == "none"
    assert key.get_legend().get_texts()[1].get_text() == "coins, model=10 (2 boards)"
    command("plot parts --by model -o grades.svg")
    assert "unreadable" in Path("grades.svg").read_text()


def test_a_tag_named_verdict_makes_no_grades():
    tiltmill("solve --tag verdict=wins -o run.csv", stdin=ONE)
    assert tables.kind(tables.scan(Path("run.csv"))) == tables.Kind.RUN


@pytest.mark.parametrize("name", ["csv", "jsonl"])
def test_the_labels_and_kept_columns_of_any_format_are_read_alike(name):
    replies = {
        "board": [NONE, ONE, TWO],
        "reply": ["none", "So: left", "?"],
        "model": ["b", "a", "b"],
    }
    pl.DataFrame(replies).write_ndjson("replies.jsonl")
    flags = "--grade reply --free-text --keep-column model --move-values --solo --folds 3"
    for output in (name, "parquet"):
        tiltmill(f"solve replies.jsonl {flags} -o grades.{output}")
    assert command(f"compare grades.{name} grades.parquet").stdout.endswith(
        "verdict, mistake, read_as, moves_d, moves_l, moves_r, moves_u, solo_moves\n"
    )
    summaries = (command(f"summarise grades.{it} --by model --by fold") for it in (name, "parquet"))
    assert next(summaries).stdout == next(summaries).stdout
