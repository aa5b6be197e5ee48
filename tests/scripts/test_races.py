import os
from pathlib import Path

import polars as pl
import pytest
from conftest import command, tiltmill

from tiltmill._scripts.figures import race as race_figure


def race(ratios, baseline="bitset", size=10, **columns):
    """The rows of one race on drawn boards. Each interval is 2% either way."""
    shared = {"input": "drawn", "puzzle": "marbles", "max_moves": 10, "threads": 1, "visited": None}
    shared |= {"rows": size, "cols": size, "wall_chance": 0.25, "workload": f"w{size}"}
    shared |= {"caution": None, "version": "0.3.0", "cpu": "a cpu", **columns}
    rows = [(baseline, 1.0, 1.0, 1.0)]
    rows += [(engine, ratio, 0.98 * ratio, 1.02 * ratio) for engine, ratio in ratios.items()]
    names = ("engine", "ratio", "ratio_low", "ratio_high")
    return [
        {**shared, **dict(zip(names, row, strict=True)), "ns_per_board": 100 * row[1]}
        for row in rows
    ]


def write(name, *races):
    table = pl.DataFrame([row for rows in races for row in rows], infer_schema_length=None)
    getattr(table, "write_" + name.split(".")[1].replace("jsonl", "ndjson"))(name)
    return Path(name)


def curves(path):
    """For each panel, the points of each engine."""
    return [
        [line.get_xydata().tolist() for line in axes.lines] for axes in race_figure.draw(path).axes
    ]


def test_a_race_on_a_file_is_a_ranking_with_intervals():
    path = write("a.csv", race({"auto": 0.1}, wall_chance=None))
    (axes,) = race_figure.draw(path).axes
    assert axes.get_xscale() == "log" and "that of bitset" in axes.get_xlabel()
    assert axes.collections[0].get_segments()[1][:, 0] == pytest.approx([0.098, 0.102])


def test_the_first_releases_table_is_drawn_by_its_times():
    Path("old.csv").write_text("input,puzzle,engine,visited,ns_per_board\na,coins,auto,,50\n")
    command("plot old.csv -o old.svg")
    assert "nanoseconds a board" in Path("old.svg").read_text()


@pytest.mark.skipif(os.name != "posix", reason="no file can have this name here")
def test_a_files_name_stays_text():
    Path("$a<b>$").write_text("1 3\no.o\n1 6\n.o#o..\n")
    tiltmill("bench $a<b>$ --engine auto --engine dense/hash -o bench.csv")
    command("plot bench.csv -o bench.svg")
    assert "dense/hash" in Path("bench.svg").read_text()
    assert "<b>" not in Path("bench.svg").read_text().replace("coins in \\$a<b>", "")


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.parquet"])
def test_sizes_are_a_curve_with_a_band_for_each_engine(name):
    path = write(name, race({"hash": 0.5}, size=64), race({"hash": 2.0}, size=8))
    assert curves(path) == [[[[8, 1], [64, 1]], [[8, 2], [64, 0.5]]]]
    assert len(race_figure.draw(path).axes[0].collections) == 2


def test_at_one_size_the_curves_run_along_the_walls():
    path = write("a.csv", race({"hash": 2.0}), race({"hash": 3.0}, wall_chance=0.5, workload="x"))
    assert curves(path)[0][1] == [[0.25, 2], [0.5, 3]]


@pytest.mark.parametrize(
    "other",
    [
        {},
        {"workload": "another seed"},
        {"max_moves": None},
        {"threads": 2},
        {"version": "0.4.0"},
        {"cpu": "another"},
        {"wall_chance": 0.5},
        {"baseline": "contest"},
    ],
)
def test_two_runs_in_one_table_get_a_panel_each(other):
    first = [race({"hash": 2.0}, size=size) for size in (8, 64)]
    second = [race({"hash": 3.0}, size=size, **other) for size in (8, 64)]
    path = write("a.csv", *first, *second)
    assert [panel[1] for panel in curves(path)] == [[[8, 2], [64, 2]], [[8, 3], [64, 3]]]
    assert len({axes.get_title("left") for axes in race_figure.draw(path).axes}) == 2


def test_a_comparison_names_the_engines_whose_intervals_part():
    write("a.csv", race({"same": 1.0, "faster": 2.0, "slower": 1.0, "gone": 1.0}))
    write("b.parquet", race({"same": 1.04, "faster": 1.0, "slower": 1.05}, caution="few boards"))
    assert command("compare a.csv b.parquet", status=1).stdout.splitlines() == [
        "marbles 10x10, 25% walls, as times over that of bitset:",
        "  bitset: the baseline, at 100.0 / 100.0 ns a board",
        "  same: 1 (0.98 to 1.02) / 1.04 (1.0192 to 1.0608): within the intervals",
        "  faster: 2 (1.96 to 2.04) / 1 (0.98 to 1.02): faster, by 50.0% of its time",
        "  slower: 1 (0.98 to 1.02) / 1.05 (1.029 to 1.071): slower, by 5.0% of its time",
        "  gone: only in the first",
        "  caution: few boards",
        "2 of 3 ratios moved by more than their intervals",
    ]
    write("c.csv", race({"same": 1.0}, cpu="another"))
    assert "`cpu`" in command("compare a.csv c.csv").stderr


@pytest.mark.parametrize(
    ("other", "message"),
    [
        ([race({"hash": 2.0}, workload="x")], "the workloads differ"),
        ([race({"hash": 2.0}), race({"hash": 2.0}, size=8)], "only b.csv has"),
        ([race({"hash": 2.0}, workload=None)], "does not say which workload"),
        ([race({"hash": 2.0}, baseline="auto")], "the baselines differ"),
        ([race({"hash": 2.0})] * 2, "several runs"),
    ],
)
def test_races_that_cannot_be_compared_are_refused(other, message):
    write("a.csv", race({"hash": 2.0}))
    write("b.csv", *other)
    ran = command("compare a.csv b.csv", status=1)
    assert message in ran.stderr and not ran.stdout
