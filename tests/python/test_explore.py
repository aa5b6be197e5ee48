from pathlib import Path

import numpy as np
import polars as pl
import pyarrow as pa
import pytest
from conftest import command, command_table, text

import tiltmill as tm


@pytest.mark.parametrize("puzzle", ["marbles", "coins"])
@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, ""),
        ({"size": 7, "walls": 0, "threads": 1}, "--size 7x7 --walls 0"),
        ({"size": (5, np.int8(30)), "walls": np.float32(0.1)}, "--size 5x30 --walls 0.1"),
        ({"size": "4..10x4..10", "walls": "..0.6"}, "--size 4..10x4..10 --walls 0..0.6"),
        ({"size": ((4, 6), 9), "walls": (1e-5, 0.6)}, "--size 4..6x9 --walls 0.00001..0.6"),
        ({"seed": 2**64 - 1, "start": 2**40}, f"--seed {2**64 - 1} --start {2**40}"),
        ({"moves": 4}, "--moves 4"),
        ({"moves": (3, 5)}, "--moves 3..5"),
        ({"moves": (7, None)}, "--moves 7.."),
        ({"moves": (2, 6), "climb": True, "size": 8}, "--moves 2..6 --climb --size 8x8"),
        ({"moves": "7.."}, "--moves 7.."),
        ({"moves": "unsolvable", "walls": 0.5}, "--moves unsolvable --walls 0.5"),
    ],
)
def test_generate_gives_the_commands_boards(puzzle, options, flags):
    wanted = command(f"generate --puzzle {puzzle} --count 300 {flags}")
    assert text(tm.generate(puzzle, 300, **options)) == wanted


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, ""),
        ({"size": range(6, 11, 2), "walls": [0.1, 0.2]}, "--size 6..10:2 --walls 0.1,0.2"),
        ({"size": "6..8:2,5x9", "walls": "0..0.2:0.1"}, "--size 6,8,5x9 --walls 0,0.1,0.2"),
        ({"size": (5, 9), "walls": np.array([0.3, 0.1], "f4")}, "--size 5x9 --walls 0.3,0.1"),
        ({"size": [5, 9], "max_moves": 4}, "--size 5,9 --max-moves 4"),
        ({"size": np.array([[5, 9], [6, 6]]), "seed": 3}, "--size 5x9,6 --seed 3"),
        ({"size": [(5, 9), 6], "start": 70, "top": 4}, "--size 5x9,6 --start 70 --top 4"),
    ],
)
def test_sweep_gives_the_commands_table(options, flags):
    table = tm.sweep("marbles", 400, **options)
    wanted = command_table(f"sweep --puzzle marbles --count 400 --hardest hard.txt {flags}")
    assert pa.table(table).equals(wanted)
    assert text(table.hardest) == Path("hard.txt").read_bytes()


@pytest.mark.parametrize(
    ("puzzle", "options", "flags"),
    [
        ("marbles", {"size": 5}, "--size 5x5"),
        ("marbles", {"size": "5x6", "shard": "1/2"}, "--size 5x6 --shard 1/2"),
        ("coins", {"size": (3, 4), "shard": (2, 3)}, "--size 3x4 --shard 2/3"),
    ],
)
def test_census_gives_the_commands_table(puzzle, options, flags):
    table = tm.census(puzzle, **options)
    wanted = command(f"census --puzzle {puzzle} --hardest hard.txt {flags}")
    assert pl.DataFrame(table).write_csv().encode() == wanted
    assert text(table.hardest) == Path("hard.txt").read_bytes()


def test_mine_gives_the_commands_boards():
    boards = tm.mine("marbles", size=7, steps=500, seed=2, top=3)
    assert text(boards) == command("mine --puzzle marbles --size 7x7 --steps 500 --seed 2 --top 3")
    moves = tm.solve(tm.mine("coins", size=(4, 5), seconds=0.2, top=2), max_moves=None)["moves"]
    assert moves[0] >= moves[1] > 0


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: tm.generate("chess", 1), ValueError, "marbles"),
        (lambda: tm.generate("coins", -1), ValueError, "count"),
        (lambda: tm.generate("coins", 1e6), TypeError, "count"),
        (lambda: tm.generate("coins", 10**15), MemoryError, "memory"),
        (lambda: tm.generate("coins", 2, start=2**63 - 1), ValueError, "2\\^63"),
        (lambda: tm.generate("coins", 1, seed=-1), ValueError, "seed"),
        (lambda: tm.generate("coins", 1, size=65), ValueError, "64"),
        (lambda: tm.generate("coins", 1, size=(1, 2, 3)), ValueError, "size"),
        (lambda: tm.generate("coins", 1, size=range(4, 9)), TypeError, "size"),
        (lambda: tm.generate("marbles", 1, size=3), ValueError, "room"),
        (lambda: tm.generate("coins", 1, walls=25), ValueError, "walls"),
        (lambda: tm.generate("coins", 1, walls=float("nan")), ValueError, "walls"),
        (lambda: tm.generate("coins", 1, walls=(0.5, 0.1)), ValueError, "reversed"),
        (lambda: tm.generate("coins", 1, moves=0), ValueError, "0 moves"),
        (lambda: tm.generate("coins", 1, climb=True), ValueError, "climb"),
        (lambda: tm.generate("coins", 1, moves="5..", climb=True), ValueError, "climb"),
        (lambda: tm.sweep("coins", 1, walls=(0.1, 0.2)), ValueError, "tuple"),
        (lambda: tm.sweep("coins", 1, size=[]), ValueError, "no points"),
        (lambda: tm.sweep("coins", 1, size="4..9"), ValueError, "step"),
        (lambda: tm.census("marbles", 30), ValueError, "30x30"),
        (lambda: tm.census("coins", "2..3x3"), ValueError, "one size"),
        (lambda: tm.census("coins", 3, shard=(2, 2)), ValueError, "shard"),
        (lambda: tm.mine("coins"), ValueError, "seconds or steps"),
        (lambda: tm.mine("coins", seconds=1, steps=1), ValueError, "seconds or steps"),
        (lambda: tm.mine("coins", seconds=float("inf")), ValueError, "seconds"),
        (lambda: tm.mine("coins", steps=1, top=10**12), ValueError, "100"),
    ],
)
def test_bad_options_are_told_with_no_flag(call, error, words):
    with pytest.raises(error, match=words) as caught:
        call()
    assert "--" not in str(caught.value)
