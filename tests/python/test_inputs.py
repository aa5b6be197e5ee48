"""All that `Boards` and `solve` take."""

import tracemalloc

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from conftest import COINS, MARBLES

import tiltmill as tm


def chunked(strings):
    return pa.chunked_array([strings[:2], [], strings[2:]], pa.string())


def masked(strings, dtype):
    """Under the mask lies a good board, which must not be solved."""
    data = np.array([string or COINS for string in strings], dtype)
    return np.ma.MaskedArray(data, [string is None for string in strings])


ARROW_COLUMNS = {
    "polars": lambda strings: pl.Series(strings),
    "polars slice": lambda strings: pl.Series(["x", *strings, "y"])[1:-1],
    "polars chunks": lambda strings: pl.Series(strings[:1]).append(pl.Series(strings[1:])),
    "polars categorical": lambda strings: pl.Series(strings, dtype=pl.Categorical),
    "polars enum": lambda strings: pl.Series(strings, dtype=pl.Enum([*{*strings} - {None}])),
    "polars binary": lambda strings: pl.Series(strings).cast(pl.Binary),
    "pandas": lambda strings: pd.Series(strings, index=range(len(strings), 0, -1)),
    "pandas category": lambda strings: pd.Series(strings, dtype="category"),
    "string": lambda strings: pa.array(strings),
    "string slice": lambda strings: pa.array([None, *strings])[1:],
    "large string": lambda strings: pa.array(strings, pa.large_string()),
    "string view": lambda strings: pa.array(strings, pa.string_view()),
    "dictionary": lambda strings: pa.array(strings).dictionary_encode(),
    "dictionary with nulls": lambda strings: pa.array(strings).dictionary_encode("encode"),
    "chunks": chunked,
    "dictionary chunks": lambda strings: chunked(strings).dictionary_encode(),
}
COLUMNS = ARROW_COLUMNS | {
    "list": list,
    "tuple": tuple,
    "iterator": iter,
    "bytes": lambda strings: [string and string.encode() for string in strings],
    "pandas object": lambda strings: pd.Series(strings, dtype=object),
    "pandas NA": lambda strings: pd.Series(strings, dtype="string").astype(object),
    "pandas NaN": lambda strings: pd.Series(strings).to_numpy(),
    "pandas index": pd.Index,
    "numpy": lambda strings: np.array([string or "" for string in strings]),
    "numpy strided": lambda strings: np.array([string or "" for string in strings[::-1]])[::-1],
    "numpy swapped": lambda strings: np.array([string or "" for string in strings], ">U200"),
    "numpy StringDType": lambda strings: np.array(strings, np.dtypes.StringDType(na_object=None)),
    "masked": lambda strings: masked(strings, str),
    "masked objects": lambda strings: masked(strings, object),
    "masked StringDType": lambda strings: masked(strings, np.dtypes.StringDType()),
    "pyarrow scalars": lambda strings: list(pa.array(strings)),
}


@pytest.mark.parametrize("kind", COLUMNS)
def test_a_column_of_strings(kind, mixed):
    strings = tm.solve(mixed, board=True)["board"].tolist()
    assert tm.Boards(COLUMNS[kind](strings)) == mixed


@pytest.mark.parametrize("kind", COLUMNS)
def test_a_bad_or_missing_string_keeps_its_row(kind):
    strings = [MARBLES, COINS, None, "o?o", f"{COINS}\n\n{COINS}", COINS]
    with pytest.raises(ValueError, match=r"row 2\b"):
        tm.Boards(COLUMNS[kind](strings))
    table = tm.solve(COLUMNS[kind](strings), keep_going=True)
    assert table["moves"].tolist() == [2, 2, -1, -1, -1, 2]
    assert table["status"][2:5].tolist() == ["invalid"] * 3
    assert len(table.errors) == 3 and "row 3" in table.errors[1]


@pytest.mark.parametrize("kind", [*ARROW_COLUMNS, "numpy"])
def test_no_python_object_is_made_for_each_board(kind):
    column = COLUMNS[kind]([MARBLES, COINS] * 10_000)
    tm.Boards(column)  # Modules that are loaded on first use do not count.
    tracemalloc.start()
    boards = tm.Boards(column)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(boards) == 20_000 and peak < 100_000


def test_a_string_may_have_any_form_of_a_file():
    rows = MARBLES.split("/")
    forms = ["5 5\n" + "\n".join(rows), "\r\n".join(rows), "\n".join(map(" ".join, rows))]
    assert list(tm.Boards([*forms, tm.Board(MARBLES)])) == [tm.Board(MARBLES)] * 4


def test_a_column_of_nothing_but_nulls():
    columns = [pa.nulls(2), pl.Series([None, None]), pd.Series([np.nan, np.nan])]
    for column in [*columns, pa.array([None, None], pa.string()).dictionary_encode()]:
        assert tm.solve(column, keep_going=True)["status"].tolist() == ["invalid"] * 2


@pytest.mark.parametrize("dtype", ["u1", "i1", "i2", "u4", ">i4", "i8", "u8", "O"])
def test_cells_of_any_integer_type_and_layout(mixed, dtype):
    cells = mixed.to_numpy().astype(dtype)
    assert tm.Boards(cells) == tm.Boards(np.asfortranarray(cells)) == mixed
    assert tm.Boards(cells[::-2]) == mixed[::-2]


def test_cells_in_lists_and_other_arrays(mixed):
    class Tensor:
        def __array__(self, dtype=None, copy=None):
            return np.asarray(mixed)

    assert tm.Boards(Tensor()) == tm.Boards([board.to_numpy() for board in mixed]) == mixed
    assert tm.Boards([[[0, 5, 1, 5, 0, 0]]]) == tm.Boards(tm.Board(COINS))
    assert tm.Boards(pd.Series([board.to_numpy() for board in mixed])) == mixed


@pytest.mark.parametrize("kind", [lambda cells: cells, list])
def test_a_masked_cell_makes_its_board_bad_unless_it_is_padding(mixed, kind):
    cells = np.ma.masked_equal(mixed.to_numpy(), 6)
    assert tm.Boards(kind(cells)) == mixed
    cells[900, 0, 0] = np.ma.masked
    with pytest.raises(ValueError, match="row 900: a cell is masked"):
        tm.Boards(kind(cells))
    status = tm.solve(kind(cells), keep_going=True)["status"]
    assert np.flatnonzero(status == "invalid").tolist() == [900]


@pytest.mark.parametrize("kind", COLUMNS)
@pytest.mark.filterwarnings("ignore:.*unreadable")
def test_guesses_and_moves_come_in_the_same_columns(kind):
    table = tm.solve([COINS] * 3, grade=COLUMNS[kind](["LL", None, "LLL"]))
    assert pa.table(table).equals(pa.table(tm.solve([COINS] * 3, grade=["LL", "", "LLL"])))
    if kind != "iterator":
        assert tm.step(["o.o"] * 3, COLUMNS[kind](["L", "U", "r"]))[1].tolist() == [1, 2, 1]
        with pytest.raises(ValueError, match=r"row 1\b"):
            tm.step(["o.o"] * 3, COLUMNS[kind](["L", None, "r"]))


@pytest.mark.parametrize(
    "kind",
    [
        lambda numbers: np.array(numbers, object),
        np.ma.array,
        lambda numbers: list(pa.array(numbers)),
    ],
)
def test_integers_may_be_objects(mixed, kind):
    assert mixed[kind([3, -1])] == mixed[[3, -1]]
    assert tm.step(["o.o"] * 2, kind([1, 3]))[1].tolist() == [1, 2]
    assert tm.solve(["#oo#"], grade=kind([-1]))["verdict"].tolist() == ["optimal"]


def test_what_is_masked_selects_no_board(mixed):
    long = np.ma.masked_equal(tm.solve(mixed)["moves"], -1) < 3
    assert mixed[long] == mixed[long.filled(False)] != mixed[long.data]
    with pytest.raises(IndexError, match="masked"):
        mixed[np.ma.masked_equal([0, 1], 1)]
    with pytest.raises(IndexError, match="1400"):
        mixed[np.array([10**30], object)]


def test_options_may_be_pyarrow_scalars(mixed):
    options = {"puzzle": "coins", "count": 9, "size": "4x5", "walls": 0.1, "seed": 3, "moves": 2}
    scalars = {name: pa.scalar(value) for name, value in options.items()}
    assert tm.generate(**scalars) == tm.generate(**options)
    assert mixed[pa.scalar(3)] == mixed[3]
    assert tm.solve([COINS], max_moves=pa.scalar(1))["status"].tolist() == ["unsolved"]


@pytest.mark.filterwarnings("ignore:.*unreadable")
def test_half_a_surrogate_pair_spoils_only_its_own_row():
    for kind in (list, np.array, lambda strings: pd.Series(strings, dtype=object)):
        table = tm.solve(
            kind([COINS, "o\ud83do", COINS]), grade=kind(["\ud83d", "L", "LL"]), keep_going=True
        )
        assert table["verdict"].tolist() == ["unreadable", "", "optimal"]


@pytest.mark.parametrize("code", [7, 255, 256, 257, -1, -256, 2, 6])
def test_a_bad_cell_names_its_row(code):
    cells = tm.generate("marbles", 3000).to_numpy().astype(np.int64)
    cells[2500, 0, 4] = code
    with pytest.raises(ValueError, match=r"row 2500\b"):
        tm.Boards(cells)
    status = tm.solve(cells, keep_going=True)["status"]
    assert np.flatnonzero(status == "invalid").tolist() == [2500]


@pytest.mark.parametrize("threads", [1, 2])
def test_a_large_wide_array_is_whole_and_names_its_first_bad_row(threads):
    boards = tm.generate("marbles", 70_000)
    cells = boards.to_numpy().astype(np.int64)
    assert tm.Boards(cells, threads=threads) == boards
    cells[[40_000, 43_000], 0, 4] = 257
    with pytest.raises(ValueError, match=r"row 40000\b"):
        tm.solve(cells, threads=threads)


@pytest.mark.parametrize(
    ("source", "error", "words"),
    [
        (MARBLES, TypeError, "list"),
        (None, TypeError, "NoneType"),
        ({"board": COINS}, TypeError, "dict"),
        (pl.DataFrame({"board": [COINS]}), TypeError, "one column"),
        (pd.DataFrame({"board": [COINS]}), TypeError, "one column"),
        (pa.table({"board": [COINS]}), TypeError, "one column"),
        ([COINS, 5], ValueError, "row 1"),
        (pl.Series([1, 2]), ValueError, "row 0"),
        ([COINS, "o\ud800o"], ValueError, "row 1"),
        (np.array([[COINS]]), ValueError, "one dimension"),
        (np.zeros((5, 5), int), ValueError, "shape"),
        (np.zeros((1, 5, 5)), ValueError, "float64"),
        (np.zeros((2, 0, 5), np.uint8), ValueError, "shape"),
        (np.full((1, 3, 3), 6), ValueError, "row 0"),
        (np.pad([[[5, 5]]], [(0, 0), (0, 0), (0, 63)]), ValueError, "64"),
    ],
)
def test_what_is_no_boards_is_told_so(source, error, words):
    for function in [tm.Boards, tm.solve]:
        with pytest.raises(error, match=words):
            function(source)


@pytest.mark.parametrize("kind", [list, pl.Series, pa.array, pd.Series])
def test_a_column_of_lists_of_rows_is_boards(kind):
    boards = tm.Boards(["o./.o", "o.o"])
    assert tm.Boards(kind([["o.", ".o"], ["o.o"]])) == boards
    assert tm.Boards(kind([[["o", "."], [".", "o"]], [["o", ".", "o"]]])) == boards
    with pytest.raises(ValueError, match=r"row 1\b"):
        tm.Boards(kind([["oo"], ["oo", None]]))


@pytest.mark.parametrize("kind", [list, pl.Series, pa.array, pd.Series])
@pytest.mark.filterwarnings("ignore:.*unreadable")
def test_a_list_is_a_guess_if_it_is_single_moves_or_one_item(kind):
    table = tm.solve([".o#o.."] * 4, grade=kind([["L", "left"], ["LL"], [], None]))
    assert table["verdict"].tolist() == ["optimal", "optimal", "unreadable", "unreadable"]
    for other in (["LL", "L"], ["L", None], [["L"], ["L"]], [{"text": "LL"}], {"text": "LL"}):
        with pytest.raises(ValueError, match="row 0: the guess is an object or several replies"):
            tm.solve([".o#o.."], grade=kind([other]))


def test_a_dictionary_that_every_row_group_repeats_is_no_large_cell(tmp_path):
    values = pa.array(["oo", *(f"{number}{'#' * 1000}" for number in range(17_000))])
    column = pa.DictionaryArray.from_arrays(pa.array([0, 0], pa.int32()), values)
    pq.write_table(pa.table({"board": column}), tmp_path / "t.parquet", row_group_size=1)
    assert tm.read(tmp_path / "t.parquet") == tm.Boards(["oo", "oo"])


def test_a_huge_parquet_cell_is_refused(tmp_path):
    for cell in (["#"] * 100_000, "#" * (17 << 20)):
        pq.write_table(pa.table({"board": [cell]}), tmp_path / "t.parquet")
        with pytest.raises(ValueError, match="more than 16 MiB"):
            tm.read(tmp_path / "t.parquet")
