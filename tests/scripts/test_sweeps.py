from pathlib import Path

import duckdb
import polars as pl
import pytest
from conftest import command, drawn, legend, tiltmill
from polars.testing import assert_frame_equal

from tiltmill._scripts import counts, tables
from tiltmill._scripts.estimates import IS_SOLVED, MOVES, estimate

GRID = "--puzzle marbles --size 7,5 --walls 0,0.2"


def counts_of(name):
    return counts.added_up(tables.Table(Path(name)).rows)


def test_the_formats_hold_the_same_counts_and_runs_add_up():
    for name in ("csv", "jsonl", "parquet"):
        tiltmill(f"sweep {GRID} --count 900 -o whole.{name}")
    whole = pl.read_parquet("whole.parquet")
    assert duckdb.sql("from 'whole.parquet'").fetchall() == whole.rows()

    Path("parts").mkdir()
    tiltmill(f"sweep {GRID} --count 3 -o parts/a.parquet")
    tiltmill(f"sweep {GRID} --count 897 --start 3 -o parts/b.parquet")
    for name in ("whole.csv", "whole.jsonl", "parts"):
        assert_frame_equal(counts_of(name), whole)


def test_a_sweep_is_summarised_and_compared():
    header = ",".join(tables.SWEEP_COLUMNS)
    rows = "coins,4,4,0.1,,unsolvable,,5000000000\ncoins,4,4,0.1,,solved,3,15000000000\n"
    Path("a.csv").write_text(f"{header}\n{rows}coins,5,5,0.1,,solved,1,7\n")
    Path("b.csv").write_text(f"{header}\n{rows}")
    assert command("summarise a.csv").stdout.splitlines()[:3] == [
        "coins, rows=4, cols=4, wall_chance=0.1: 20,000,000,000 boards, "
        "15,000,000,000 solvable (75.0%)",
        "  moves of those: mean 3.00, median 3, most 3",
        "coins, rows=5, cols=5, wall_chance=0.1: 7 boards, 7 solvable (100.0%)",
    ]
    assert "20,000,000,007 boards" in command("summarise a.csv --by wall_chance").stdout
    assert command("compare a.csv b.csv", status=1).stdout.splitlines() == [
        "puzzle coins, rows 5, cols 5, wall_chance 0.1, status solved, moves 1: 7 / 0 boards",
        "1 of 3 counts differ",
    ]


def test_estimates_have_the_textbook_intervals():
    rows = {"of": [0, 0, 0, 1], "moves": [None, 1, 4, None], "boards": [182, 54, 27, 20]}
    some, none = estimate(pl.DataFrame(rows), pl.col("of"), IS_SOLVED)["y_low", "y_high"].rows()
    assert [*some, *none] == pytest.approx([0.2553, 0.3662, 0, 0.1611], abs=1e-4)
    means = estimate(pl.DataFrame(rows), pl.col("of"), MOVES).drop_nulls("y")
    assert means["x", "y", "y_high"].rows() == [(0, 2, pytest.approx(2.3099, abs=1e-4))]


def test_a_grid_is_drawn_as_heat_maps():
    tiltmill(f"sweep {GRID} --count 500 -o grid.csv")
    share, mean, longest = drawn("grid.csv").axes[:3]
    point = counts_of("grid.csv").filter(rows=7, wall_chance=0).drop_nulls("moves")
    assert [share.yaxis.get_major_formatter()(row) for row in (0, 1)] == ["5x5", "7x7"]
    assert share.images[0].get_array()[1, 0] == pytest.approx(point["boards"].sum() / 5)
    assert longest.images[0].get_array()[1, 0] == point["moves"].max()
    assert mean.get_title("left") == "Mean answer of solved boards"


def test_a_heat_maps_numbers_never_collide():
    tiltmill("sweep --puzzle marbles --count 50 --size 22,24 --walls 0..0.6:0.05 -o grid.csv")
    figure = drawn("grid.csv")
    figure.draw_without_rendering()
    for axes in figure.axes[:3]:
        boxes = [text.get_window_extent() for text in axes.texts if text.get_visible()]
        assert len(boxes) > 13 and all(box.count_overlaps(boxes) == 1 for box in boxes)
    small = drawn("grid.csv --figure-size 3.4x2.4")
    assert not any(text.get_visible() for axes in small.axes for text in axes.texts)


def test_two_sweeps_share_their_panels():
    for puzzle in ("marbles", "coins"):
        tiltmill(f"sweep --puzzle {puzzle} --count 50 --size 6 --walls 0,0.2 -o {puzzle}.csv")
    figure = drawn("marbles.csv coins.csv")
    assert legend(figure) == ["coins, file=coins.csv", "marbles, file=marbles.csv"]


@pytest.mark.parametrize(
    ("flags", "places"),
    [
        ("--size 9,5..7:2", [5, 7, 9]),
        ("--size 5x9,6", [0, 1]),
        ("--walls 0.2,0.1", [10, 20]),
        ("--max-moves 0", [25]),
    ],
)
def test_with_the_size_or_the_walls_fixed_it_is_curves_with_bands(flags, places):
    tiltmill(f"sweep --puzzle marbles --count 200 {flags} -o line.csv")
    share = drawn("line.csv").axes[0]
    assert list(share.lines[0].get_xdata()) == places
    assert len(share.collections) == 1 and not share.images
