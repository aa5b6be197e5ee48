import pickle

import pyarrow as pa
import pytest
from conftest import COINS, command_table

import tiltmill as tm

TIMED = {
    "input",
    "ns_per_board",
    "ns_per_state",
    "spread",
    "ratio",
    "ratio_low",
    "ratio_high",
    "caution",
}


def test_the_table_is_the_commands_but_for_its_times(mixed):
    table = tm.bench(mixed, ["auto", "p*/hash"], baseline="auto", max_moves=[3, None], count=40)
    flags = "--engine auto --engine packed/hash --baseline auto --max-moves 3,none --count 40"
    wanted = command_table(f"bench boards.txt {flags}")
    ours = pa.table(table)
    assert ours.schema == wanted.schema
    steady = [name for name in table if name not in TIMED]
    assert ours.select(steady).to_pylist() == wanted.select(steady).to_pylist()
    assert table["ratio"][table["engine"] == "auto"].tolist() == [1] * 4
    assert table.to_pandas()["wall_chance"].isna().all() and "nan" not in repr(table)
    assert pa.table(pickle.loads(pickle.dumps(table))).equals(ours)


@pytest.mark.parametrize(
    ("boards", "options", "words"),
    [
        ([COINS], {"engines": ["auto", "fastest"]}, "fastest"),
        ([COINS], {"max_moves": []}, "max_moves"),
        ([COINS], {"engines": []}, "no name"),
        ([COINS], {"engines": "auto", "baseline": "fastest"}, "fastest"),
        ([COINS], {"count": 0}, "count"),
        ([], {}, "no board"),
    ],
)
def test_bad_options(boards, options, words):
    with pytest.raises(ValueError, match=words):
        tm.bench(boards, **options)
