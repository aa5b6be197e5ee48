import pickle
import re
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from conftest import COINS, MARBLES, command_table

import tiltmill as tm

EVERY_COLUMN = dict.fromkeys(["path", "stats", "board", "best_moves", "canonical"], True)
EVERY_COLUMN |= {"move_values": True, "solo": True, "folds": 7}


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, ""),
        ({"max_moves": 0}, "--max-moves 0"),
        ({"max_moves": np.int32(3), "path": True, "threads": 1}, "--max-moves 3 --path"),
        ({"max_moves": None, "best_moves": True}, "--max-moves none --best-moves"),
        (
            EVERY_COLUMN,
            "--path --stats --board --best-moves --canonical --move-values --solo --folds 7",
        ),
    ],
)
def test_the_table_is_the_commands(mixed, options, flags):
    wanted = command_table(f"solve boards.txt {flags}")
    for source in [mixed, mixed.to_numpy(), [str(board) for board in mixed]]:
        assert pa.table(tm.solve(source, **options)).equals(wanted)


def test_grades_and_bad_rows_are_the_commands(mixed):
    solved = tm.solve(mixed, max_moves=None, path=True, board=True)
    rng = np.random.default_rng(0)
    guesses = [
        rng.choice([path, path.lower() + ", u", path[:-1], "L" + path, "-1", "what", None])
        for path in solved["path"].tolist()
    ]
    frame = pl.DataFrame({"board": [None, *solved["board"][1:].tolist()], "guess": guesses})
    frame.write_parquet("guesses.parquet")
    wanted = command_table("solve guesses.parquet --grade guess --keep-going", status=1)
    assert len(wanted["verdict"].drop_null().unique()) == 5
    for columns in [frame, frame.to_pandas(), frame.to_arrow(), frame.to_dict(as_series=False)]:
        with pytest.warns(UserWarning, match="unreadable"):
            table = tm.solve(columns["board"], grade=columns["guess"], keep_going=True)
        assert pa.table(table).equals(wanted)


def test_replies_are_read_as_the_command_reads_them():
    replies = [
        "So: left, left.",
        "<answer>l -> u</answer>",
        "no solution",
        "I cannot say",
        "",
        None,
    ]
    pl.DataFrame({"board": COINS, "reply": replies}).write_parquet("replies.parquet")
    with pytest.warns(UserWarning, match="^3 of the guesses are unreadable"):
        table = tm.solve([COINS] * 6, grade=replies, free_text=True)
    assert table["read_as"].tolist() == ["LL", "LU", "-1", "", "", ""]
    assert pa.table(table).equals(command_table("solve replies.parquet --grade reply --free-text"))


@pytest.mark.filterwarnings("ignore:.*unreadable")
def test_guesses_may_be_numbers_and_lists():
    boards = tm.Boards([COINS, "oo", "#o#/###/#o#"])
    assert tm.solve(boards, grade=[-1, -1, -1])["verdict"].tolist() == ["unfinished"] * 3
    for guesses in [[-1.0, np.nan, None], pl.Series([-1, None, None]), pa.array([-1, None, None])]:
        verdicts = tm.solve(boards, grade=guesses)["verdict"]
        assert verdicts.tolist() == ["unfinished", "unreadable", "unreadable"]
    assert tm.solve(boards, grade=pa.nulls(3))["verdict"].tolist() == ["unreadable"] * 3
    for guess in [-1, -1.0, np.float32(-1), "-1", "-1.0", pa.scalar(-1.0)]:
        assert tm.solve(["#oo#"], grade=[guess])["verdict"].tolist() == ["optimal"]
    lists = [["L", "L"], ["U"], ["x"]]
    for guesses in [lists, pl.Series(lists), pd.Series(lists), pa.array(lists)]:
        verdicts = tm.solve(boards, grade=guesses)["verdict"]
        assert verdicts.tolist() == ["optimal", "loses", "unreadable"]


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"grade": ["L"], "max_moves": 10}, ValueError, "no limit"),
        ({"grade": ["L", "R"]}, ValueError, "2"),
        ({"grade": "L"}, TypeError, "column"),
        ({"max_moves": -1}, ValueError, "max_moves"),
        ({"max_moves": 2**63}, ValueError, "max_moves"),
        ({"max_moves": 2.5}, TypeError, "max_moves"),
        ({"free_text": True}, ValueError, "grade"),
        ({"folds": 0}, ValueError, "folds"),
        ({"folds": True}, TypeError, "folds"),
        ({"threads": 0}, ValueError, "threads"),
    ],
)
def test_bad_options(options, error, words):
    with pytest.raises(error, match=words):
        tm.solve([COINS], **options)


def test_numpy_columns_fill_what_is_missing(mixed):
    table = tm.solve([*mixed, "?"], keep_going=True, **EVERY_COLUMN)
    arrow = pa.table(table)
    assert table.columns == arrow.column_names and len(table) == 1401
    for name in table.columns:
        is_text = arrow[name].type == pa.string()
        assert table[name].dtype.kind == ("U" if is_text else "i")
        assert table[name].tolist() == arrow[name].fill_null("" if is_text else -1).to_pylist()
    with pytest.raises(KeyError, match="index, puzzle"):
        table["verdict"]
    with pytest.raises(TypeError, match="data frame"):
        table[0]


def test_a_table_is_a_mapping_of_its_columns():
    table = tm.solve([COINS, MARBLES], path=True)
    assert list(table) == table.keys() == table.columns
    assert pd.DataFrame(dict(table))["path"].tolist() == ["LL", "DR"]
    with pytest.raises(TypeError, match="to_pandas"):
        pd.DataFrame(table)


def test_data_frames_take_a_table_again_and_again(mixed):
    table, wanted = tm.solve(mixed, path=True), command_table("solve boards.txt --path")
    assert pl.DataFrame(table).equals(pl.DataFrame(wanted))
    assert (
        duckdb.sql("select sum(moves) from wanted").fetchall()
        == duckdb.from_arrow(table).sum("moves").fetchall()
    )
    frame = table.to_pandas()
    assert frame["moves"].dtype == "Int64"
    assert frame["moves"].isna().sum() == frame["path"].isna().sum() == wanted["path"].null_count
    assert pl.DataFrame(tm.solve([], path=True)).schema == pl.DataFrame(table).schema


def test_to_pandas_has_the_index_of_the_column_that_was_solved():
    frame = pd.DataFrame({"board": ["oo", "#oo#", COINS]}).iloc[[2, 0, 1]]
    solved = tm.solve(frame["board"])
    for table in [solved, pickle.loads(pickle.dumps(solved))]:
        assert frame.join(table.to_pandas())["moves"].fillna(-1).tolist() == [2, 1, -1]
    assert tm.solve(list(frame["board"])).to_pandas().index.tolist() == [0, 1, 2]


def test_a_table_prints_its_first_rows():
    lines = repr(tm.solve([COINS, "#o#o" + "." * 40] * 600, board=True)).splitlines()
    assert lines[1].split() == ["0", "coins", "1", "6", "1", "solved", "2", "10", COINS]
    assert re.fullmatch(r" +1 +coins +1 +44 +2 +unsolved +10  #o#o\.{28}", lines[2])
    assert lines[11:] == ["... 1,200 rows in all"]


def test_tables_pickle(mixed):
    solved = tm.solve([*mixed, "?"], keep_going=True, **EVERY_COLUMN)
    swept = tm.sweep("coins", 50, size=4)
    for table in [solved, swept, tm.solve([], path=True)]:
        back = pickle.loads(pickle.dumps(table))
        assert pa.table(back).equals(pa.table(table)) and back.errors == table.errors
    assert pickle.loads(pickle.dumps(swept)).hardest == swept.hardest


def test_pickles_of_the_first_release_load():
    stored = (Path(__file__).parent / "stored-0.2.0.pickle").read_bytes()
    board, boards, table = pickle.loads(stored)
    assert (board, boards) == (tm.Board(MARBLES), tm.Boards([MARBLES, COINS]))
    assert table["path"].tolist() == ["DR", "LL"] and table["moves"].tolist() == [2, 2]


def test_a_step_goes_on_wins_or_loses():
    before = tm.Boards(
        [MARBLES, "o#o", "oo", "#oo.", "#####/#BRO#/#####", "#####/#RO.#/#B###/#####"]
    )
    after, ends = tm.step(before, [0, 1, 3, 1, 2, 2])
    assert ends.tolist() == [0, 1, 2, 2, 2, 1] and ends.dtype == np.uint8
    assert after == tm.Boards(["#####/#...#/#.#.#/#ROB#/#####"]) + before[1:]


def test_each_spelling_of_moves_is_the_same(mixed):
    for code, letter in enumerate("DLRU"):
        after, ends = tm.step(mixed, letter)
        each = np.full(2 * len(mixed), code, np.int16)[::2]
        for moves in [code, letter.lower(), each, pl.Series(each), [letter] * len(mixed)]:
            again, its_ends = tm.step(mixed, moves)
            assert again == after and (its_ends == ends).all()


def test_the_commands_paths_win_at_their_last_step(mixed):
    paths = command_table("solve boards.txt --max-moves none --path")["path"]
    boards, paths = mixed[paths.is_valid()], paths.drop_null().to_pylist()
    while paths:
        boards, ends = tm.step(boards, ["DLRU".index(path[0]) for path in paths])
        assert ends.tolist() == [len(path) == 1 for path in paths]
        boards, paths = boards[ends == 0], [path[1:] for path in paths if path[1:]]


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ("X", "'X'"),
        ("LR", "'LR'"),
        ([0, 4], "row 1: 4"),
        ([0, 256], "row 1"),
        ([-1, 0], "row 0"),
        ([0], "2 boards"),
        ([[0, 1]], "shape"),
        ([0.0, 1.5], "float"),
        (None, "None"),
        (pd.Series(["L", None], dtype="string"), "row 1"),
    ],
)
def test_bad_moves(moves, words):
    with pytest.raises(ValueError, match=words):
        tm.step([COINS, COINS], moves)
