"""Reads packed files with numpy, by the layout in docs/packed-file.md and no code of tiltmill's."""

import re
import zlib
from pathlib import Path

import numpy as np
import pytest
from conftest import PROJECT, command

import tiltmill as tm

GOLDEN = PROJECT / "tests/data/golden.tmb"
HEADER = np.dtype(
    [
        ("mark", "S4"),
        ("version", "u1"),
        ("shape", "u1", 3),
        ("before", "<u8"),
        ("boards", "<u4"),
        ("length", "<u4"),
        ("body_crc", "<u4"),
        ("header_crc", "<u4"),
    ]
)


def frames(data):
    """Each frame's header and body, end marks included."""
    boards_before = 0
    while data:
        (header,) = np.frombuffer(data, HEADER, count=1)
        end = HEADER.itemsize + int(header["length"])
        body = data[HEADER.itemsize : end]
        assert (header["mark"], header["version"]) == (b"\0TMB", 1)
        assert (header["header_crc"], header["body_crc"]) == (
            zlib.crc32(data[:28]),
            zlib.crc32(body),
        )
        assert header["before"] == boards_before
        boards_before = boards_before + int(header["boards"]) if header["boards"] else 0
        yield header, np.frombuffer(body, np.uint8)
        data = data[end:]
    assert boards_before == 0, "the end mark is missing"


def record(shape, body):
    """The first board of a body, in the clean form, and the rest of the body."""
    if not shape.any():
        shape, body = np.split(body, [3])
    puzzle, rows, cols = shape.tolist()
    border, pieces = {1: (1, "RBO"), 2: (0, "oo")}[puzzle]
    inner = (rows - 2 * border) * (cols - 2 * border)
    number = np.dtype("u1" if inner <= 256 else "<u2")
    walls, places, body = np.split(body, np.cumsum([-(-inner // 8), len(pieces) * number.itemsize]))

    cells = np.where(np.unpackbits(walls, count=inner, bitorder="little"), "#", ".")
    cells[places.view(number)] = list(pieces)
    grid = np.pad(cells.reshape(rows - 2 * border, -1), border, constant_values="#")
    return f"{rows} {cols}\n" + "".join("".join(row) + "\n" for row in grid), body


def as_text(path):
    boards = []
    for header, body in frames(Path(path).read_bytes()):
        for _ in range(header["boards"]):
            board, body = record(header["shape"], body)
            boards.append(board)
        assert not len(body)
    return "".join(boards)


def test_numpy_reads_the_golden_file_as_tiltmill_does():
    assert as_text(GOLDEN) == GOLDEN.with_suffix(".txt").read_text()
    assert tm.read(GOLDEN) == tm.read(GOLDEN.with_suffix(".txt"))


def test_numpy_reads_what_is_written_today(mixed):
    for boards in [mixed, tm.generate("marbles", 9000), tm.generate("coins", 5), mixed[:0]]:
        boards.write("boards.tmb")
        assert as_text("boards.tmb") == "".join(f"{board}\n" for board in boards)


@pytest.mark.parametrize(("puzzle", "border"), [("marbles", 1), ("coins", 0)])
def test_the_pages_example_gives_the_walls_and_the_pieces(puzzle, border):
    page = (PROJECT / "docs/packed-file.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    command(f"generate --puzzle {puzzle} --count 50 -o boards.tmb")
    exec(example, found := {})
    cells = tm.read("boards.tmb").to_numpy()[:, border : -border or None, border : -border or None]
    assert (found["walls"] == (cells == 1)).all()
    codes = np.take_along_axis(cells.reshape(50, -1), found["pieces"], axis=1)
    assert (codes == {"marbles": [2, 3, 4], "coins": [5, 5]}[puzzle]).all()


def test_a_damaged_file_raises():
    Path("cut.tmb").write_bytes(GOLDEN.read_bytes()[:-1])
    with pytest.raises(ValueError, match=r"cut\.tmb"):
        tm.read("cut.tmb")
