from pathlib import Path

import polars as pl
import pytest
from conftest import command, drawn, legend, tiltmill

from tiltmill._scripts import tables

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
    assert lines[3] == "answer boards optimal or wins optimal wins loses unfinished unreadable"
    # Wilson's intervals for 2, 0 and 1 of 4.
    half, none, quarter = "50.0 (15.0-85.0)", "0.0 (0.0-49.0)", "25.0 (4.6-69.9)"
    assert lines[4] == f"1 4 {half} {half} {none} {quarter} {none} {quarter}"
    assert [line.split()[:2] for line in lines[5:8]] == [["2", "1"], ["none", "1"], ["all", "6"]]


def test_by_tells_models_apart_in_the_order_of_their_numbers(two_models):
    lines = command("summarise parts --by model").stdout.splitlines()
    starts = [line.split(":")[0] for line in lines if line.startswith("coins")]
    assert starts == ["coins, model=9", "coins, model=10"]
    assert [line.split()[1] for line in lines if line.split()[0] == "all"] == ["6", "2"]


def test_the_plot_has_a_line_for_each_model_and_keeps_boards_with_no_win_apart(two_models):
    figure = drawn("parts --by model")
    optimal = figure.axes[1]
    nine, ten, nine_no_win, ten_no_win = optimal.lines
    assert nine.get_xydata().tolist() == [[1, 0.5], [2, 0]]
    assert ten.get_xydata().tolist() == [[1, 0], [2, 1]]
    assert (len(nine_no_win.get_xdata()), len(ten_no_win.get_xdata())) == (1, 0)
    assert figure.axes[-1].get_xticklabels()[-1].get_text() == "none"
    assert legend(figure)[1] == "coins, model=10, won=50.0% of 2"


def test_the_total_of_wins_has_the_optimal_and_the_longer_ones():
    rows = "".join(f"o..o/####,{guess}\n" for guess in ("L", "DL", "DDL", "U"))
    tiltmill("solve --grade guess -o grades.csv", stdin=f"board,guess\n{rows}")
    lines = command("summarise grades.csv").stdout.splitlines()
    assert lines[5].split()[:8:2] == ["all", "75.0", "25.0", "50.0"]
    assert [axes.lines[0].get_ydata()[0] for axes in drawn("grades.csv").axes[:3]] == [
        0.75,
        0.25,
        0.5,
    ]


def test_a_tag_named_verdict_makes_no_grades():
    tiltmill("solve --tag verdict=wins -o run.csv", stdin=ONE)
    assert tables.Table(Path("run.csv")).kind == tables.TableKind.RUN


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
