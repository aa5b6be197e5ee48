from pathlib import Path

import duckdb
import polars as pl
import pytest
from conftest import command, tiltmill
from polars.testing import assert_frame_equal

from tiltmill._scripts import shares, tables
from tiltmill._scripts.figures import sweep as sweep_figure

GRID = "--puzzle marbles --size 7,5 --walls 0,0.2"


def counts_of(name):
    return tables.sweep_counts(tables.scan(Path(name)))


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
        "  moves: mean 3.00, median 3, most 3",
        "coins, rows=5, cols=5, wall_chance=0.1: 7 boards, 7 solvable (100.0%)",
    ]
    assert "20,000,000,007 boards" in command("summarise a.csv --by wall_chance").stdout
    assert command("compare a.csv b.csv", status=1).stdout.splitlines() == [
        "puzzle coins, rows 5, cols 5, wall_chance 0.1, status solved, moves 1: 7 / 0 boards",
        "1 of 3 counts differ",
    ]


def test_estimates_have_the_textbook_intervals():
    counts = pl.DataFrame(
        {"of": [0, 0, 0, 1], "moves": [None, 1, 4, None], "boards": [182, 54, 27, 20]}
    )
    some, none = shares.estimate(counts, "of").rows(named=True)
    assert (some["share_low"], some["share_high"]) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert (some["mean"], some["mean_high"]) == pytest.approx((2, 2.3099), abs=1e-4)
    assert (none["share_high"], none["mean"]) == (pytest.approx(0.1611, abs=1e-4), None)


def test_a_grid_is_drawn_as_heat_maps():
    tiltmill(f"sweep {GRID} --count 500 -o grid.csv")
    counts = counts_of("grid.csv")
    share, _, longest = sweep_figure.draw(Path("grid.csv")).axes[:3]
    point = counts.filter(rows=7, wall_chance=0).drop_nulls("moves")
    assert [label.get_text() for label in share.get_yticklabels()] == ["5x5", "7x7"]
    assert share.images[0].get_array()[1, 0] == point["boards"].sum() / 500
    assert longest.images[0].get_array()[1, 0] == point["moves"].max()
    command("plot grid.csv -o grid.svg")
    assert "Share solvable, marbles" in Path("grid.svg").read_text()


@pytest.mark.parametrize(
    ("flags", "places"),
    [
        ("--size 9,5..7:2", [5, 7, 9]),
        ("--size 5x9,6", [0, 1]),
        ("--walls 0.2,0.1", [0.1, 0.2]),
        ("--max-moves 0", [0.25]),
    ],
)
def test_with_the_size_or_the_walls_fixed_it_is_curves_with_bands(flags, places):
    tiltmill(f"sweep --puzzle marbles --count 200 {flags} -o line.csv")
    figure = sweep_figure.draw(Path("line.csv"))
    figure.draw_without_rendering()
    share = figure.axes[0]
    assert list(share.lines[0].get_xdata()) == places
    assert len(share.collections) == 1 and not share.images
