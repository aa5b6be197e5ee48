import os
from pathlib import Path

import polars as pl
import pytest
from conftest import command, drawn, legend, tiltmill
from matplotlib.image import imread

from tiltmill._scripts import tables

# The answers are 1, 1, 2, 11 and none.
BOARDS = "o.o\n\noo.\n\n.o#o..\n\n#o#o..........\n\n#oo#\n"


@pytest.fixture(autouse=True)
def a_run(in_an_empty_folder):
    tiltmill("solve --max-moves none -o run.csv", stdin=BOARDS)


def test_the_numbers_are_the_mean_at_each_x_for_each_group():
    ran = command("plot run.csv --x rows --y moves --by cols>3 -o numbers.csv")
    numbers = pl.read_csv("numbers.csv")
    assert numbers.columns == ["x", "cols>3", "boards", "y", "low", "high"]
    assert numbers.row(0) == (1, False, 2, 1, 1, 1)
    assert numbers.row(1)[2:] == pytest.approx((2, 6.5, 6.5 - 1.96 * 4.5, 6.5 + 1.96 * 4.5), 1e-3)
    assert "1 boards where moves is null" in ran.stderr


def test_a_row_of_a_sweep_counts_as_its_boards_and_tables_are_drawn_together():
    header = ",".join(tables.SWEEP_COLUMNS)
    Path("a.csv").write_text(f"{header}\ncoins,4,4,0.1,,unsolvable,,182\n")
    Path("b.csv").write_text(f"{header}\ncoins,4,4,0.1,,solved,1,81\n")
    command("plot a.csv b.csv --x wall_chance --y status='solved' -o numbers.csv")
    (point,) = pl.read_csv("numbers.csv").rows()
    assert point == pytest.approx((0.1, 263, 81 / 263, 0.2553, 0.3662), abs=1e-4)
    assert legend(drawn("a.csv b.csv --x rows --y cols --by file")) == ["file=a.csv", "file=b.csv"]


def test_the_figure_says_what_it_leaves_out():
    figure = drawn("run.csv --x cols --y moves")
    assert figure.axes[0].lines[0].get_xydata().tolist() == [[3, 1], [6, 2], [14, 11]]
    assert "Left out: 1 boards where moves is null." in figure.get_supxlabel()


def test_text_along_the_bottom_is_named():
    (axes,) = drawn("run.csv --x status --y cols").axes
    assert axes.lines[0].get_xydata().tolist() == [[0, 6.5], [1, 4]]
    assert "".join(label.get_text() for label in axes.get_xticklabels()) == "solvedunsolvable"


def test_each_plot_is_named_after_its_first_table():
    Path("walls-0.1").mkdir()
    tiltmill("solve -o walls-0.1/0.parquet", stdin=BOARDS)
    command("plot walls-0.1 run.csv")
    command("plot run.csv")
    assert sorted(path.name for path in Path().glob("*.png")) == ["run.png", "walls-0.1.png"]


@pytest.mark.parametrize("flags", ["", "--x cols --y moves"])
def test_a_figure_has_the_size_that_is_named_and_truetype_fonts(flags):
    command(f"plot run.csv {flags} --figure-size 3.4x2.4")
    assert imread("run.png").shape[:2] == (480, 680)
    command(f"plot run.csv {flags} --figure-size 3.4x2.4 -o run.pdf")
    pdf = Path("run.pdf").read_bytes()
    assert b"244.8 172.8" in pdf and b"/FontFile2" in pdf and b"/Type3" not in pdf


def test_a_run_has_no_panel_for_what_does_not_vary():
    boards = tiltmill("generate --puzzle marbles --count 500 --walls 0..0.5")
    tiltmill("solve -o one-size.csv", stdin=boards)
    labels = [axes.get_xlabel() for axes in drawn("one-size.csv").axes]
    assert labels == ["moves", "walls, % of free cells"]


def test_many_groups_cover_no_panel():
    boards = tiltmill("generate --puzzle marbles --count 500")
    tiltmill("solve --folds 45 -o folds.csv", stdin=boards)
    figure = drawn("folds.csv --by fold")
    figure.draw_without_rendering()
    key = figure.legends[0].get_window_extent()
    assert len(legend(figure)) == 45 and key.x1 <= figure.bbox.x1
    assert not any(key.overlaps(axes.get_tightbbox()) for axes in figure.axes)
    ran = command("plot folds.csv --by fold --figure-size 3x2", status=1)
    assert "larger --figure-size" in ran.stderr


def test_a_users_text_is_no_formula():
    tiltmill("solve -o tags.csv", r"--tag=_a=$\oops$", stdin=BOARDS)
    assert legend(drawn("tags.csv --x cols --y moves --by _a")) == [r"_a=$\oops$"]


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [
        ("--x cols", 2, "go together"),
        ("--x colour --y moves", 2, '"colour"'),
        ("--x cols --y status", 2, "must be a number"),
        ("--x cols --y avg(moves)", 2, "is one number"),
        ("--x cols --y moves/0", 1, "no rows to draw"),
        ("--by colour", 2, '"colour"'),
        ("--x cols --y max_moves", 1, "no rows to draw"),
        ("-o out.npy", 2, "cannot write"),
        ("-o out.csv", 2, "cannot write"),
        ("--x cols --y moves -o run.csv", 2, "both an input and the output"),
        ("-o nowhere/out.png", 1, "cannot write"),
    ],
)
def test_a_mistake_gets_one_line_and_no_file(flags, status, message):
    (said,) = command(f"plot run.csv {flags}", status=status).stderr.splitlines()
    assert message in said and os.listdir() == ["run.csv"]
