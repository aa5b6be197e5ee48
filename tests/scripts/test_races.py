import os
import re
from pathlib import Path

import polars as pl
import pytest
from conftest import command, drawn, tiltmill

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
    panels = race_figure.draw(path).axes
    return [{line.get_label(): line.get_xydata().tolist() for line in a.lines} for a in panels]


def pairings(**ratios):
    """Nine engines or more: two encodings by four tables, and `auto`. Unnamed pairings take 2."""
    names = [f"{e}/{t}" for e in ("packed", "dense") for t in ("bitset", "bytes", "hash", "probe")]
    return {name: ratios.get(name.replace("/", "_"), 2.0) for name in names[1:]} | {"auto": 0.1}


def summary(path):
    lines = command(f"summarise {path}").stdout.splitlines()
    return [re.split("  +", line) for line in lines[1:]]


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.parquet"])
def test_a_summary_names_the_fastest_pairing_and_its_lead(name):
    path = write(
        name,
        race(pairings(packed_bytes=0.8), size=8),
        race(pairings(dense_hash=0.5, dense_probe=0.51), size=16, max_moves=None),
        race(pairings(), size=24, caution="few boards"),
        race({"auto": 0.1}, wall_chance=None),
    )
    assert summary(path) == [
        [
            "marbles, 8x8, 25% walls, limit 10",
            *("packed/bytes", "0.800 of bitset", "20% less time than bitset"),
        ],
        [
            "marbles, 16x16, 25% walls, no limit",
            *("dense/hash", "0.500 of bitset", "cannot be told from dense/probe"),
        ],
        [
            "marbles, 24x24, 25% walls, limit 10",
            "bitset",
            "1.00 of bitset",
            "no verdict: few boards",
        ],
        ["marbles in drawn, limit 10", "auto", "0.100 of bitset", "90% less time than bitset"],
    ]


def test_bitset_does_not_tie_with_its_other_name():
    path = write("a.csv", race(pairings() | {"packed/bitset": 0.99}))
    assert summary(path)[0][1:] == ["bitset", "1.00 of bitset", "50% less time than packed/bytes"]


def test_the_first_releases_table_gets_ratios_from_its_times():
    rows = "a,coins,auto,,50\na,coins,bitset,bitset,200\nb,coins,auto,,70\nb,coins,textbook,,700\n"
    Path("old.csv").write_text("input,puzzle,engine,visited,ns_per_board\n" + rows)
    lines = summary(Path("old.csv"))
    assert [line[1:3] for line in lines] == [["auto", "0.250 of bitset"], ["auto", "1.00 of auto"]]
    assert lines[0][3] == "no verdict: the table has no intervals"
    command("plot old.csv -o old.svg")
    assert "0.25? (50 ns)" in Path("old.svg").read_text()


def test_more_than_eight_engines_are_a_grid_for_each_race():
    close = pairings(dense_hash=0.5, dense_probe=0.51)
    path = write("a.csv", race(pairings(packed_bytes=0.8), size=8), race(close, size=16))
    first, second = race_figure.draw(path).axes
    assert first.get_title("left") == "8x8\npacked/bytes, 20% ahead"
    assert [label.get_text() for label in first.get_yticklabels()] == ["packed", "dense"]
    cells = {text.get_position(): text.get_text() for text in second.texts}
    assert (len(cells), cells[0, 0], cells[2, 1], cells[3, 1]) == (8, "1.00", "0.50*", "0.51~")
    assert second.get_title("left") == "16x16\ndense/hash, tied"


def test_a_few_engines_on_a_file_are_bars_with_intervals():
    path = write("a.csv", race({"auto": 0.1}, wall_chance=None))
    (axes,) = race_figure.draw(path).axes
    assert [bar.get_width() for bar in axes.patches] == [1, 0.1]
    assert axes.collections[1].get_segments()[0][:, 0] == pytest.approx([0.098, 0.102])


@pytest.mark.skipif(os.name != "posix", reason="no file can have this name here")
def test_a_files_name_stays_text():
    Path("$a<b>$").write_text("1 3\no.o\n1 6\n.o#o..\n")
    tiltmill("bench $a<b>$ --engine auto --engine dense/hash -o bench.csv")
    command("plot bench.csv -o bench.svg")
    assert "dense/hash" in Path("bench.svg").read_text()
    assert "<b>" not in Path("bench.svg").read_text().replace("coins in \\$a<b>", "")


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.parquet"])
def test_sizes_are_a_curve_with_a_band_for_each_engine(name):
    # The default seed differs from point to point.
    large = race({"hash": 0.5}, size=64, input="<seed 7>")
    path = write(name, large, race({"hash": 2.0}, size=8, input="<seed 9>"))
    assert curves(path) == [{"bitset": [[8, 1], [64, 1]], "hash": [[8, 2], [64, 0.5]]}]
    assert len(race_figure.draw(path).axes[0].collections) == 2


def test_at_one_size_the_curves_run_along_the_walls():
    path = write("a.csv", race({"hash": 2.0}), race({"hash": 3.0}, wall_chance=0.5, workload="x"))
    assert curves(path)[0]["hash"] == [[0.25, 2], [0.5, 3]]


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
    assert [panel["hash"] for panel in curves(path)] == [[[8, 2], [64, 2]], [[8, 3], [64, 3]]]
    assert len({axes.get_title("left") for axes in race_figure.draw(path).axes}) == 2


def test_a_comparison_names_the_engines_whose_intervals_part():
    write("a.csv", race({"same": 1.0, "faster": 2.0, "slower": 1.0, "gone": 1.0}))
    write("b.parquet", race({"same": 1.04, "faster": 1.0, "slower": 1.05}))
    assert command("compare a.csv b.parquet", status=1).stdout.splitlines() == [
        "marbles, 10x10, 25% walls, limit 10, as times over that of bitset:",
        "  bitset: the baseline, at 100.0 / 100.0 ns a board",
        "  same: 1 (0.98 to 1.02) / 1.04 (1.0192 to 1.0608): within the intervals",
        "  faster: 2 (1.96 to 2.04) / 1 (0.98 to 1.02): faster, by 50.0% of its time",
        "  slower: 1 (0.98 to 1.02) / 1.05 (1.029 to 1.071): slower, by 5.0% of its time",
        "  gone: only in the first",
        "2 of 3 ratios moved by more than their intervals",
    ]


@pytest.mark.parametrize(
    ("other", "warning"),
    [
        ([race({"auto": 0.1}, simd="avx2", cpu="another")], "`cpu`"),
        ([race({"auto": 0.1}, simd="avx512")], "vector instructions"),
        ([race({"auto": 0.1}, simd="avx2"), race({}, size=8)], "has its race on marbles, 8x8"),
    ],
)
def test_a_comparison_warns_of_what_else_differs(other, warning):
    write("a.csv", race({"auto": 0.1}, simd="avx2"))
    write("b.csv", *other)
    (line,) = command("compare a.csv b.csv").stderr.splitlines()
    assert warning in line


def test_a_comparison_repeats_a_rows_caution():
    write("a.csv", race({"auto": 0.1}))
    write("b.csv", race({"auto": 0.1}, caution="few boards"))
    assert "intervals; caution: few boards" in command("compare a.csv b.csv").stdout


@pytest.mark.parametrize(
    ("other", "message"),
    [
        ([race({"hash": 2.0}, workload="x")], "nothing to compare"),
        ([race({"hash": 2.0}, baseline="auto")], "nothing to compare"),
        ([race({"probe": 2.0})], "nothing to compare"),
        ([race({"hash": 2.0}, workload=None)], "does not say which workload"),
        ([race({"hash": 2.0})] * 2, "several runs"),
    ],
)
def test_races_that_cannot_be_compared_are_refused(other, message):
    write("a.csv", race({"hash": 2.0}))
    write("b.csv", *other)
    ran = command("compare a.csv b.csv", status=2)
    assert message in ran.stderr and not ran.stdout


@pytest.mark.parametrize(("sizes", "inches"), [(2, "3.4x2.4"), (8, "7x3.5")])
def test_grids_keep_their_numbers_in_a_papers_figure(sizes, inches):
    write("a.csv", *(race(pairings(dense_hash=0.5), size=8 + size) for size in range(sizes)))
    figure = drawn(f"a.csv --figure-size {inches}")
    assert [text.get_visible() for axes in figure.axes for text in axes.texts] == [True] * 8 * sizes
