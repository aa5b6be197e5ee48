"""Summarises a run or a sweep: the share solved, the spread of moves, the hardest boards, and
the share of each verdict where guesses were graded."""

import argparse
import itertools
import shlex
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from . import groups, shares, tables
from .messages import UserError, shown, sibling, warn
from .tables import VERDICTS, Kind, collect, solved_within


@dataclass(frozen=True)
class Span:
    """The indices in a file or a part."""

    path: Path
    first: int
    last: int
    boards: int

    @property
    def missing(self) -> int:
        """Below 0, some index comes twice."""
        return self.last - self.first + 1 - self.boards


def describe(label: str, limit: int | None, counts: pl.DataFrame) -> None:
    """`counts` has the number of `boards` for each number of `moves`."""
    solved = counts.drop_nulls("moves").sort("moves")
    total = int(counts["boards"].sum())
    wins = int(solved["boards"].sum())
    print(
        f"{label}: {total:,} boards, {wins:,} {solved_within(limit)} ({wins / max(total, 1):.1%})"
    )
    if wins:
        mean = (
            sum(moves * boards for moves, boards in solved.select("moves", "boards").rows()) / wins
        )
        median = solved.filter(pl.col("boards").cum_sum() >= (wins + 1) // 2)["moves"][0]
        print(f"  moves: mean {mean:.2f}, median {median}, most {solved['moves'][-1]}")


def describe_grades(counts: pl.DataFrame) -> None:
    """A line for each answer, and one for all of them."""
    lines = [["answer", "boards", *VERDICTS]]
    for own in (counts, counts.with_columns(moves=pl.lit("all"))):
        for row in shares.of_verdicts(own, "moves").rows(named=True):
            cells = [
                f"{100 * row[name]:.1f} ({100 * row[f'{name}_low']:.1f}-"
                f"{100 * row[f'{name}_high']:.1f})"
                for name in VERDICTS
            ]
            lines.append([str(row["moves"] or "none"), f"{row['boards']:,}", *cells])
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    print("  verdicts, in % of the boards, with 95% intervals:")
    for line in lines:
        print("  " + "  ".join(map(str.rjust, line, widths)))


def describe_groups(counts: pl.DataFrame, by: list[str]) -> None:
    if counts.is_empty():
        print("no boards")
    for label, limit, own in groups.split(counts.filter(pl.col("status") != "invalid"), by):
        describe(label, limit, own)
        if "verdict" in own.columns and own["verdict"].count():
            describe_grades(own.drop_nulls("verdict"))
    if invalid := int(counts.filter(status="invalid")["boards"].sum()):
        print(f"invalid: {invalid:,} boards")


def hardest_of(table: pl.LazyFrame, top: int) -> pl.LazyFrame:
    return (
        table.drop_nulls("moves")
        .sort("moves", "index", descending=[True, False], maintain_order=True)
        .head(top)
    )


def pick_command(boards: str, span: Span, indices: pl.Series) -> str:
    """With no index missing, the first is the run's --first-index. Otherwise it is unknown."""
    first = f" --first-index {span.first}" if span.first and not span.missing else ""
    unknown = "  # and the run's --first-index, if any" if span.first and span.missing else ""
    return f"tiltmill pick {boards}{first} --index {','.join(map(str, indices))}{unknown}"


def joined(path: Path, spans: list[Span]) -> Span | None:
    """The span of a folder, if its parts number the boards of one input between them."""
    spans = sorted(spans, key=lambda span: span.first)
    gaps = [later.first - earlier.last - 1 for earlier, later in itertools.pairwise(spans)]
    if any(gap < 0 for gap in gaps):
        return None
    # The parts of `distribute` count from 0, whichever of them are there.
    if (path / "settings.json").exists():
        return Span(path, 0, spans[-1].last, spans[-1].last + 1)
    boards = sum(span.boards for span in spans)
    return None if any(gaps) else Span(path, spans[0].first, spans[-1].last, boards)


def list_hardest(path: Path, spans: list[Span], hardest: pl.DataFrame) -> None:
    """`hardest` has each board's place among the spans, as `part`."""
    whole = joined(path, spans)
    print("hardest:")
    for board in hardest.rows(named=True):
        where = "" if whole else f" of {spans[board['part']].path.name}"
        told = "{puzzle} {rows}x{cols}, {moves} moves".format_map(board)
        print(shown(f"  board {board['index']}{where}: {told} {board.get('path') or ''}").rstrip())

    for own in [hardest] if whole else hardest.partition_by("part"):
        span = whole or spans[own["part"][0]]
        if span.missing < 0:
            warn(f"indices repeat within {span.path}, so they do not tell which boards these are")
        elif whole:
            print(f"to see them: {pick_command('BOARDS', span, own['index'])}")
        else:
            command = pick_command("ITS_BOARDS", span, own["index"])
            print(shown(f"to see those of {shlex.quote(span.path.name)}: {command}"))


def summarise_boards(path: Path, by: list[str], top: int) -> None:
    counted = []
    spans: list[Span] = []
    hardest = []
    for part, table in tables.scan_each(path, [*tables.RESULT_COLUMNS, *by]):
        names = ["puzzle", "max_moves", "status", "moves"]
        if tables.kind(table) == Kind.GRADES:
            names.append("verdict")
        keys = [*map(pl.col, names), *groups.columns(table, by)]
        index = pl.col("index")
        counts = tables.count_boards(table, keys, first=index.min(), last=index.max())
        counted.append(counts)
        if not counts.is_empty():
            extras = [name for name in ("path",) if name in table.collect_schema()]
            listed = table.select("index", "puzzle", "rows", "cols", "moves", *extras)
            hardest.append(collect(hardest_of(listed, top)).with_columns(part=len(spans)))
            ends = counts.select(pl.min("first"), pl.max("last"), pl.sum("boards")).row(0)
            spans.append(Span(part, *ends))

    counts = pl.concat(counted, how="diagonal_relaxed")
    describe_groups(counts, by)
    if top and counts["moves"].count():
        listed = hardest_of(pl.concat(hardest, how="diagonal_relaxed").lazy(), top)
        list_hardest(path, spans, listed.collect())
    if unsolved := int(counts.filter(status="unsolved")["boards"].sum()):
        warn(
            f"this run had a limit, and some of its {unsolved:,} unsolved boards may be harder "
            "than any listed; to rank them, solve with --max-moves none"
        )


def main(program: str, arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(program, description=__doc__)
    parser.add_argument("table", type=Path, help="CSV, JSONL or Parquet, or a folder of parts")
    parser.add_argument("--top", type=int, default=5, help="hardest boards to list (default 5)")
    args = groups.parse_with_by(parser, arguments)

    tables.warn_if_unfinished([args.table])
    table = tables.scan(args.table)
    match kind := tables.kind(table):
        case Kind.CENSUS:
            describe("census", None, tables.census_counts(table))
        case Kind.SWEEP:
            by = args.by or ["rows", "cols", "wall_chance"]
            tables.require(table, args.table, by)
            counts = table.select(*tables.SWEEP_COLUMNS, *groups.columns(table, by))
            describe_groups(collect(counts), by)
        case Kind.RUN | Kind.GRADES:
            summarise_boards(args.table, args.by, max(args.top, 0))
        case Kind.RACE:
            raise UserError(f"{args.table} holds {kind}, which {sibling(program, 'plot')} draws")
        case Kind.BOARDS:
            raise UserError(f"{args.table} holds {kind}; give it to `tiltmill solve` first")
    return 0
