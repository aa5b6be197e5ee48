"""Draws any table that tiltmill writes: a run, grades, a sweep, races, censuses or boards."""

import argparse
from pathlib import Path

from matplotlib.figure import Figure

from . import figures, groups, tables
from .figures import census, grades, race, run, sweep
from .messages import UserError, sibling
from .tables import Kind

DEFAULT_OUTPUTS = {Kind.CENSUS: "census.png", Kind.RACE: "bench.png"}


def draw(kind: Kind, paths: list[Path], by: list[str]) -> Figure:
    if by and kind not in (Kind.RUN, Kind.GRADES):
        raise UserError(f"--by is for a run or its grades, and {paths[0]} holds {kind}")
    if kind == Kind.CENSUS:
        return census.draw(paths)
    if len(paths) > 1:
        raise UserError(f"only censuses can be drawn together, and {paths[0]} holds {kind}")
    match kind:
        case Kind.RUN:
            return run.draw(paths[0], by)
        case Kind.GRADES:
            return grades.draw(paths[0], by)
        case Kind.SWEEP:
            return sweep.draw(paths[0])
        case Kind.RACE:
            return race.draw(paths[0])
        case Kind.BOARDS:
            return run.draw_unsolved(paths[0])


def main(program: str, arguments: list[str], only: str | None = None) -> int:
    """`only` names the `Kind` for a script that draws no other."""
    parser = argparse.ArgumentParser(program, description=__doc__)
    parser.add_argument(
        "tables",
        type=Path,
        nargs="+",
        metavar="TABLE",
        help="CSV, JSONL or Parquet, or a folder of parts; censuses may be several",
    )
    parser.add_argument(
        "-o", "--output", type=Path, help="default: run.png, census.png or bench.png"
    )
    args = groups.parse_with_by(parser, arguments)

    tables.warn_if_unfinished(args.tables)
    kinds = [tables.kind(tables.scan(path)) for path in args.tables]
    kind = Kind[only] if only else kinds[0]
    if kind == Kind.CENSUS and Kind.SWEEP in kinds:
        raise UserError(f"this is a sweep, not a census; {sibling(program, 'plot')} draws it alone")
    output = args.output or Path(DEFAULT_OUTPUTS.get(kind, "run.png"))
    figures.save(draw(kind, args.tables, args.by), output)
    return 0
