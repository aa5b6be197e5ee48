"""Importing this makes `tiltmill` the package of this clone, built or not."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "python"))


def run(command: str) -> None:
    from tiltmill import _scripts

    sys.exit(_scripts.run(command, Path(sys.argv[0]).name, sys.argv[1:]))
