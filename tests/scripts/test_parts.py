"""Folders of parts, damaged files, and the shards of a census."""

from pathlib import Path

import polars as pl
import pyarrow.parquet as pq
import pytest
from conftest import command, drawn, legend, tiltmill

from tiltmill._scripts import tables


def test_parts_come_from_any_depth_in_the_order_of_their_numbers():
    names = ["a/part.2", "a/part.10", "b2/c/0", "b10/0", "z", "_temporary/0", ".hidden/0", "a/_0"]
    for index, name in enumerate(names):
        path = Path(f"parts/{name}.parquet")
        path.parent.mkdir(parents=True, exist_ok=True)
        pl.DataFrame({"index": [index]}).write_parquet(path)
    Path("parts/z.parquet").rename("parts/z.PARQUET")
    assert tables.Table(Path("parts")).rows.collect()["index"].to_list() == [0, 1, 2, 3, 4]


def test_an_empty_part_is_an_error():
    Path("parts").mkdir()
    tiltmill("solve -o parts/a.parquet", stdin="oo")
    Path("parts/b.parquet").touch()
    assert "b.parquet is empty" in command("summarise parts", status=1).stderr


def test_a_part_may_have_a_column_of_the_null_type():
    Path("parts").mkdir()
    tiltmill("solve -o whole.parquet", stdin="#oo#\n\no.o")
    whole = pl.read_parquet("whole.parquet")
    whole[0].with_columns(moves=None).write_parquet("parts/0.parquet")
    whole[1].write_parquet("parts/1.parquet")
    assert "board 1 of" in command("summarise parts").stdout
    assert command("compare parts whole.parquet").stdout.startswith("0 of 2 boards differ")
    command("filter parts --where true -o all.parquet")
    assert pl.read_parquet("all.parquet").equals(whole)
    assert drawn("parts").axes[0].lines[0].get_xydata().tolist() == [[1, 1]]


@pytest.mark.parametrize(
    "line", ["summarise", "plot", "filter --where true -o out.csv", "compare run.parquet"]
)
def test_a_flipped_bit_fails_its_checksum(line):
    tiltmill("solve --first-index 1234567890 -o run.parquet", stdin="oo")
    plain = {"compression": "none", "write_statistics": False, "write_page_checksum": True}
    pq.write_table(pq.read_table("run.parquet"), "bad.parquet", **plain)
    right, wrong = (number.to_bytes(8, "little") for number in (1234567890, 1234567891))
    Path("bad.parquet").write_bytes(Path("bad.parquet").read_bytes().replace(right, wrong))
    assert "checksum" in command(f"{line} bad.parquet", status=1).stderr


def shard(name, share, size="3x3"):
    tiltmill(f"census --puzzle coins --size {size} --shard {share} -o {name}")
    return name


def test_a_complete_set_of_shards_is_added_up():
    names = f"{shard('a.csv', '0/3')} {shard('b.parquet', '1/3')} {shard('c.csv', '2/3')}"
    assert command(f"summarise {names}").stdout.startswith("census 3 shards: 4,608 boards")
    assert legend(drawn(names)) == ["3 shards"]
    command(f"plot {names} --x 0 --y status='solved' -o numbers.csv")
    assert pl.read_csv("numbers.csv")["boards"].to_list() == [4608]


def test_anything_less_is_called_a_part():
    shard("a.csv", "0/2")
    shard("other-size.csv", "1/2", "3x4")
    pl.read_csv("a.csv").drop("shard").write_csv("older.csv")
    for names in ("a.csv", "a.csv other-size.csv", "older.csv"):
        assert "only part of a census" in command(f"summarise {names}").stdout
        assert "only part of a census" in legend(drawn(names))[0]
    assert "only part" in drawn("a.csv --x moves --y moves").get_supxlabel()


@pytest.mark.parametrize("other", ["0/2", "1/3"])
def test_repeated_or_mixed_shards_are_refused(other):
    names = f"{shard('a.csv', '0/2')} {shard('b.csv', other)}"
    for line in (f"summarise {names}", f"plot {names}", f"plot {names} --x moves --y moves"):
        assert "not of one census" in command(line, status=1).stderr


def test_two_censuses_of_one_name_are_not_added_up():
    for size in "23":
        Path(size).mkdir()
        tiltmill(f"census --puzzle coins --size {size} -o {size}/census.csv")
    (axes,) = drawn("2/census.csv 3/census.csv").axes
    assert [line.get_ydata()[0] for line in axes.lines] == [24, 4608]
