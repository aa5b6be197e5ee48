"""Summarises a run, its grades, a sweep, a census or a race."""

import argparse
import shlex
from pathlib import Path

import polars as pl

from . import counts, groups, races, tables
from .estimates import BOARDS, GRADES, MOVES, estimate, solved_within
from .messages import UsageError, UserError, shown, warn
from .tables import Table, TableKind, collect


def describe(label: str, solved_as: str, counted: pl.DataFrame) -> None:
    """`counted` has the number of `boards` for each number of `moves`."""
    solved = counted.drop_nulls("moves").sort("moves")
    total = int(counted["boards"].sum())
    wins = int(solved["boards"].sum())
    print(f"{label}: {total:,} boards, {wins:,} {solved_as} ({wins / max(total, 1):.1%})")
    if wins:
        mean = sum(moves * boards for moves, boards in solved["moves", "boards"].rows()) / wins
        median = solved.filter(BOARDS.cum_sum() >= (wins + 1) // 2)["moves"][0]
        print(f"  moves of those: mean {mean:.2f}, median {median}, most {solved['moves'][-1]}")


def describe_grades(counted: pl.DataFrame) -> None:
    """Prints a line for each answer, and one for all of them."""
    lines = [["answer", "boards", *GRADES]]
    for answer in (MOVES, pl.lit("all")):
        shares = [estimate(counted, answer, y).rows(named=True) for y in GRADES.values()]
        for row in zip(*shares, strict=True):
            cells = ("{y:.1%} ({y_low:.1%}-{y_high:.1%})".format_map(own) for own in row)
            lines.append([str(row[0]["x"] or "none"), f"{row[0]['boards']:,}"])
            lines[-1] += [cell.replace("%", "") for cell in cells]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    print("  verdicts, in % of the boards, with 95% intervals:")
    for line in lines:
        print("  " + "  ".join(map(str.rjust, line, widths)))


def describe_groups(counted: pl.DataFrame) -> None:
    if counted.is_empty():
        print("no boards")
    for label, group in groups.split(counted.filter(pl.col("status") != "invalid")):
        for own in group.sort("max_moves").partition_by("max_moves"):
            describe(label, solved_within(own), own)
            if "verdict" in own.columns and own["verdict"].count():
                describe_grades(own.drop_nulls("verdict"))
    if invalid := int(counted.filter(status="invalid")["boards"].sum()):
        print(f"invalid: {invalid:,} boards")


def first_by_moves(rows: pl.LazyFrame, top: int) -> pl.DataFrame:
    return collect(rows.drop_nulls("moves").sort(-MOVES, "index").head(top))


def list_hardest(table: Table, top: int) -> None:
    # Only `distribute` is known to number one input's boards across the parts of a folder.
    is_distributed = (table.path / "settings.json").exists()
    sources = {table.path: table.rows} if is_distributed else table.parts
    listed = ("index", "puzzle", "rows", "cols", "moves", "^path$")
    rows = [own.select(*listed, source=pl.lit(str(path))) for path, own in sources.items()]
    hardest = first_by_moves(tables.stacked(first_by_moves(own, top).lazy() for own in rows), top)
    print("hardest:")
    for board in hardest.rows(named=True):
        where = f" of {board['source']}" if len(sources) > 1 else ""
        told = "{puzzle} {rows}x{cols}, {moves} moves".format_map(board)
        print(shown(f"  board {board['index']}{where}: {told} {board.get('path') or ''}").rstrip())
    for own in hardest.partition_by("source"):
        path = Path(own["source"][0])
        print_pick_command(path, sources[path], own["index"].to_list(), len(sources) > 1)


def print_pick_command(path: Path, rows: pl.LazyFrame, indices: list[int], is_part: bool) -> None:
    if len(collect(rows.select("index").filter(pl.col("index").is_in(indices)))) > len({*indices}):
        warn(f"indices repeat within {path}, so they do not tell which boards these are")
        return
    source, remark = shlex.quote(str(path) if str(path)[0] != "-" else f"./{path}"), ""
    if "board" not in rows.collect_schema():
        source = "BOARDS"
        # A table that begins later may have been filtered, so it does not tell its --first-index.
        if collect(rows.select(pl.min("index"))).item():
            remark = "  # with the run's --first-index, if it had one"
    command = f"tiltmill pick {source} --index {','.join(map(str, indices))}{remark}"
    print(shown(f"to see {f'those of {path}' if is_part else 'them'}: {command}"))


def summarise_run(table: Table, by: list[str], top: int) -> None:
    rows = groups.added(table.require(tables.RESULT_COLUMNS), ["puzzle", *by])
    verdict = ["verdict"] if table.kind == TableKind.GRADES else []
    counted = groups.count_boards(rows, "max_moves", "status", "moves", *verdict)
    describe_groups(counted)
    if top > 0 and counted["moves"].count():
        list_hardest(table, top)
    if unsolved := int(counted.filter(status="unsolved")["boards"].sum()):
        warn(
            f"this run had a limit, and some of its {unsolved:,} unsolved boards may be harder "
            "than any listed; to rank them, solve with --max-moves none"
        )


def main(program: str, arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(program, description=__doc__)
    about = "CSV, JSONL or Parquet, or a folder of parts; a census's shards may be several"
    parser.add_argument("tables", type=Path, nargs="+", metavar="TABLE", help=about)
    parser.add_argument("--top", type=int, default=5, help="hardest boards to list (default 5)")
    args = groups.parse_with_by(parser, arguments)

    with tables.reading(args.tables) as found:
        table = found[0]
        if all(own.kind == TableKind.CENSUS for own in found):
            for name, counted in counts.censuses(found):
                describe(shown(f"census {name}"), "solvable", counted)
        elif len(found) > 1:
            raise UsageError("only censuses and their shards can be summarised together")
        elif table.kind == TableKind.SWEEP:
            by = ["puzzle", *(args.by or ["rows", "cols", "wall_chance"])]
            describe_groups(collect(groups.added(table.rows, by)))
        elif table.kind == TableKind.RACE:
            races.summarise(table.path)
        elif table.kind == TableKind.BOARDS:
            raise UserError(f"{table.path} holds {table.kind}; give it to `tiltmill solve` first")
        else:
            summarise_run(table, args.by, args.top)
    return 0
