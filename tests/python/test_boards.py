import copy
import os
import pickle
import stat
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from conftest import COINS, MARBLES, command, text

import tiltmill as tm


def test_a_board_prints_draws_and_compares():
    board = tm.Boards([COINS, MARBLES])[1]
    assert str(board) == "5 5\n" + MARBLES.replace("/", "\n")
    assert repr(board) == f"Board('{MARBLES}')"
    assert (board.puzzle, board.rows, board.cols) == ("marbles", 5, 5)
    assert board.to_numpy()[1].tolist() == [1, 2, 0, 3, 1]
    assert ElementTree.fromstring(board._repr_svg_()).tag.endswith("svg")
    assert {board, tm.Board(MARBLES), tm.Board(COINS)} == {tm.Board(COINS), board}
    with pytest.raises(ValueError, match="coin"):
        tm.Board("o..")


@pytest.mark.parametrize(
    "key", [slice(10, 20), slice(None, None, -3), slice(-5, None), slice(9, 2), slice(0, 10**30)]
)
def test_slices_are_those_of_a_list(mixed, key):
    assert list(mixed[key]) == list(mixed)[key]


@pytest.mark.parametrize("kind", [list, np.array, pl.Series, pd.Series, pa.array])
def test_masks_and_indices(mixed, kind):
    every = list(mixed)
    assert list(mixed[kind([3, -1, 3, 900])]) == [every[3], every[-1], every[3], every[900]]
    assert list(mixed[kind([at % 7 == 0 for at in range(len(every))])]) == every[::7]


def test_a_mask_drops_the_rows_where_it_is_missing(mixed):
    table = tm.solve(mixed)
    wanted = mixed[table["moves"] > 5]
    assert 0 < len(wanted) < len(mixed) and -1 in table["moves"]
    for frame in [pl.DataFrame(table), table.to_pandas()]:
        assert mixed[frame["moves"] > 5] == wanted


def test_other_indices(mixed):
    assert mixed[np.uint8(200)] == mixed[200] == mixed[200 - len(mixed)]
    assert mixed[np.array([-1], np.int8)] == mixed[-1:]
    assert mixed[range(5)] == mixed[:5]
    assert len(mixed[[]]) == 0
    assert mixed[np.arange(140_000) % 1400][-9800:][:1400] == mixed
    assert mixed[:300] + mixed[300:] == mixed != mixed[::-1]
    for key in [1400, -1401, 10**30, [0, 1400], np.array([2**64 - 1], np.uint64), [True, False]]:
        with pytest.raises(IndexError, match="1400"):
            mixed[key]
    for key in [1.0, "0", None, (1, 2), [0.5], [[0]], True]:
        with pytest.raises(TypeError):
            mixed[key]


def test_a_sample_is_the_commands(mixed):
    assert text(mixed.sample(20, seed=3)) == command("pick boards.txt --sample 20 --seed 3")
    assert mixed.sample(20) != mixed.sample(20, seed=3) and mixed.sample(10**12) == mixed


def test_cells_are_padded_below_and_to_the_right():
    cells = tm.Boards(["#####/#RBO#/#####", "o#/.o"]).to_numpy()
    assert cells.dtype == np.uint8
    assert cells.tolist() == [
        [[1, 1, 1, 1, 1], [1, 2, 3, 4, 1], [1, 1, 1, 1, 1]],
        [[5, 1, 6, 6, 6], [0, 5, 6, 6, 6], [6, 6, 6, 6, 6]],
    ]


def test_no_boards():
    for source in [[], np.zeros((0, 5, 5), int), np.array([]), pl.Series([], dtype=pl.String)]:
        assert len(tm.Boards(source)) == len(tm.solve(source)["moves"]) == 0
    none = tm.Boards([])
    assert tm.Boards(none.to_numpy()) == pickle.loads(pickle.dumps(none)) == none
    assert len(tm.step(none, "L")[1]) == len(tm.step(none, [])[0]) == 0


def test_read_takes_tables_sources_and_several_files(mixed):
    for name in ["t.csv", "t.jsonl", "t.parquet"]:
        command(f"solve boards.txt --board -o {name}")
        assert tm.read(Path(name)) == mixed
    assert tm.read("t.csv", "boards.txt", threads=1) == mixed + mixed
    pl.DataFrame({"grid": [COINS]}).write_parquet("own.parquet")
    assert tm.read("own.parquet", board_column="grid") == tm.Boards([COINS])
    Path("log.jsonl").write_text(f'{{"doc": {{"board": "{COINS}"}}}}\n')
    assert tm.read("log.jsonl", board_column="doc.board") == tm.Boards([COINS])
    Path("main.c").write_text("".join(f"// {row}\n" for row in MARBLES.split("/")))
    assert tm.read("main.c", extract=True) == tm.Boards([MARBLES])
    with pytest.raises(ValueError, match="option `extract`"):
        tm.read("main.c")


def test_what_the_command_notes_is_a_warning():
    rows = [*MARBLES.split("/"), "", *MARBLES.replace("O", "R").split("/")]
    Path("main.c").write_text("".join(f"// {row}\n" for row in rows))
    with pytest.warns(UserWarning, match=r"main\.c:10:6: .*second red"):
        assert len(tm.read("main.c", extract=True)) == 1


def test_failed_reads():
    with pytest.raises(FileNotFoundError, match=r"absent\.txt"):
        tm.read("absent.txt")
    with pytest.raises(OSError, match="cannot"):
        tm.read(".")
    Path("bad.txt").write_text("1 2\noo\n1 3\no?o\n")
    with pytest.raises(ValueError, match=r"bad\.txt:4:2"):
        tm.read("bad.txt")


def test_write_gives_the_commands_file(mixed):
    mixed.write("copy.txt")
    assert Path("copy.txt").read_bytes() == Path("boards.txt").read_bytes() == text(mixed)
    with pytest.raises(FileNotFoundError):
        mixed.write("absent/copy.txt")
    for extension in ["xlsx", "npy"]:
        with pytest.raises(ValueError, match=extension):
            mixed.write(f"copy.{extension}")
    assert sorted(os.listdir()) == ["boards.txt", "copy.txt"]


@pytest.mark.parametrize("extension", ["tmb", "csv", "jsonl", "parquet"])
def test_write_goes_by_the_extension(mixed, extension):
    mixed.write(f"ours.{extension}")
    command(f"pick boards.txt -o theirs.{extension}")
    assert tm.read(f"ours.{extension}") == mixed
    ours, theirs = (Path(f"{name}.{extension}").read_bytes() for name in ("ours", "theirs"))
    assert ours == theirs or ours[:4] == theirs[:4] == b"PAR1"


@pytest.mark.skipif(os.name != "posix", reason="needs Unix's permissions and limits")
def test_write_replaces_a_file_whole_or_not_at_all(mixed):
    import resource

    os.chmod("boards.txt", 0o600)
    os.symlink("boards.txt", "link.txt")
    mixed[:3].write("link.txt")
    assert stat.S_IMODE(os.stat("boards.txt").st_mode) == 0o600

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, before[1]))
    try:
        with pytest.raises(OSError, match="too large"):
            mixed.write("boards.txt")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert tm.read("boards.txt") == mixed[:3]
    assert sorted(os.listdir()) == ["boards.txt", "link.txt"]


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_boards_pickle(mixed, protocol):
    for value in [mixed, mixed[0], mixed[-1], mixed[:0]]:
        assert pickle.loads(pickle.dumps(value, protocol)) == copy.deepcopy(value) == value


def test_a_damaged_pickle_is_refused_or_holds_valid_boards():
    state, refused = tm.Boards([MARBLES, COINS]).__getstate__(), 0
    flipped = [
        state[:at] + bytes([state[at] ^ 1 << bit]) + state[at + 1 :]
        for at in range(len(state))
        for bit in range(8)
    ]
    for damaged in flipped + [state[:end] for end in range(len(state))]:
        boards = tm.Boards()
        try:
            boards.__setstate__(damaged)
        except ValueError:
            refused += 1
        assert tm.Boards([str(board) for board in boards]) == boards
    assert refused > len(state)
