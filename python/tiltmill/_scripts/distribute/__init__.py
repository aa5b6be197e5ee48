"""Runs a long job on this machine or a Dask cluster, into a folder of Parquet parts.

Run it again with the same settings to resume.
"""

import argparse
import os
import re
import shutil
import signal
import sys
import sysconfig
from decimal import Decimal
from pathlib import Path

from ..messages import UserError
from . import jobs


def count(text: str, least: int = 0) -> int:
    """Reads a count as tiltmill does: 2500000, 2_500_000, 2500k or 2.5M."""
    match = re.fullmatch(r"(\d+(?:\.\d+)?)([kMGT]?)", text.replace("_", "").replace("K", "k"))
    number = Decimal(match[1]) * 1000 ** " kMGT".index(match[2] or " ") if match else None
    if number is None or number != int(number) or number < least:
        raise ValueError(text)
    return int(number)


def positive(text: str) -> int:
    return count(text, least=1)


def parse_flags(program: str, arguments: list[str]) -> argparse.Namespace:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("folder", type=Path, help="new, empty, or that of the run to resume")
    shared.add_argument("--puzzle", choices=["marbles", "coins"], required=True)
    shared.add_argument("--scheduler", metavar="ADDRESS", help="of Dask (default: this machine)")
    shared.add_argument("--workers", type=positive, help="on this machine (default: all cores)")
    shared.add_argument("--threads", type=positive, default=1, help="for each part (default 1)")
    shared.add_argument("--binary", help="as the workers find it (default tiltmill)")

    parser = argparse.ArgumentParser(program, description=__doc__)
    names = parser.add_subparsers(dest="job", required=True)
    census = names.add_parser("census", parents=[shared], help="count every board of a size")
    grid = names.add_parser("grid", parents=[shared], help="count boards as tiltmill sweep does")
    solve = names.add_parser("solve", parents=[shared], help="generate and solve, a row a board")
    census.add_argument("--size", required=True)
    census.add_argument("--shards", type=positive, default=256)
    for job in (grid, solve):
        job.add_argument("--count", type=positive, required=True, help="for grid, at each point")
        job.add_argument("--part-size", type=positive, default=10_000_000, help="default 10M")
    for name in ("size", "walls"):
        grid.add_argument(f"--{name}", metavar="LIST", action="append", help="as for sweep")
    for name in ("seed", "max-moves"):
        grid.add_argument(f"--{name}", help="as for sweep")
    grid.add_argument("--start", type=count, default=0, help="as for sweep")
    for name in (*jobs.GENERATE_OPTIONS, *jobs.SOLVE_OPTIONS):
        solve.add_argument(f"--{name}", help="as for generate or solve")
    for name in ("climb", *jobs.SOLVE_SWITCHES):
        solve.add_argument(f"--{name}", action="store_true", help="as for generate or solve")

    args = parser.parse_args(arguments)
    args.binary = args.binary or ("tiltmill" if args.scheduler else local_binary())
    if args.job == "grid":
        args.size = ",".join(args.size or []) or None
        args.walls = ",".join(args.walls or []) or None
    return args


def local_binary() -> str:
    """Finds the tiltmill that is running, or one that is installed. Neither need be on the PATH."""
    if Path(sys.argv[0]).name == "tiltmill":
        return os.path.abspath(sys.argv[0])
    folders = os.pathsep.join([*os.get_exec_path(), sysconfig.get_path("scripts")])
    return shutil.which("tiltmill", path=folders) or "tiltmill"


def main(program: str, arguments: list[str]) -> int:
    # Nothing needs tidying: the folder is whole at every moment, and the parts stop by themselves
    # once this process is gone.
    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda *_: os._exit(130))
    args = parse_flags(program, arguments)
    if os.name != "posix":
        raise UserError("this command needs a Unix-like system, though its workers do not")

    # Dask is slow to import, so the signals and the flags come first.
    from .run import run

    # Importing polars makes waits ignore Ctrl-C, and this undoes that.
    signal.siginterrupt(signal.SIGINT, True)
    run(args)
    return 0
