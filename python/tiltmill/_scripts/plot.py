"""Draws any table that tiltmill writes, or with --x and --y any of its columns against another."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

import polars as pl
import polars.selectors as cs
from matplotlib.figure import Figure

from . import counts, expressions, figures, groups, output, tables
from .estimates import BOARDS, X, Y, estimate
from .figures import curves, race, sweep
from .messages import UsageError, UserError, shown, warn
from .tables import Table, TableKind


def inches(text: str) -> tuple[float, float]:
    """Reads a size such as 3.4x2.4. The limit keeps a size given in pixels from filling memory."""
    width, height = map(float, text.lower().split("x"))
    if not (0 < width <= 50 and 0 < height <= 50):
        raise ValueError(text)
    return width, height


def together(found: list[Table]) -> pl.LazyFrame:
    """Puts the tables end to end, with their names in `file` unless they have such a column."""
    if any("file" in table.rows.collect_schema() for table in found):
        return tables.stacked(table.rows for table in found)
    return tables.stacked(table.rows.with_columns(file=pl.lit(str(table.path))) for table in found)


def with_rows(points: pl.DataFrame) -> pl.DataFrame:
    if points.is_empty():
        raise UserError("there are no rows to draw")
    return points


def standard_figure(found: list[Table], by: list[str]) -> Figure:
    """Draws the figure that goes with the kind of table."""
    kind = found[0].kind
    if by and kind in (TableKind.CENSUS, TableKind.RACE):
        raise UsageError(f"--by needs --x and --y for {kind}")
    if any(table.kind != kind or kind == TableKind.RACE for table in found[1:]):
        raise UsageError("these tables can be drawn together only with --x and --y")
    rows = together(found)
    by = ["puzzle", *(["file"] if len(found) > 1 else []), *by]
    match kind:
        case TableKind.RACE:
            return race.draw(found[0].path)
        case TableKind.CENSUS:
            return curves.censuses([(name, with_rows(own)) for name, own in counts.censuses(found)])
        case TableKind.BOARDS:
            rows = curves.with_bins(groups.added(curves.measured(rows), by))
            return curves.boards(with_rows(groups.count_boards(rows, *curves.BINS)))
        case TableKind.SWEEP:
            return sweep.draw(by_limit(tables.collect(groups.added(rows, by))))
    for table in found:
        table.require(tables.RESULT_COLUMNS)
    rows = groups.added(rows, by).filter(pl.col("status") != "invalid")
    if kind == TableKind.GRADES:
        rows = rows.drop_nulls("verdict")
        return curves.grades(by_limit(groups.count_boards(rows, "max_moves", "moves", "verdict")))
    rows = curves.with_bins(rows)
    return curves.run(by_limit(groups.count_boards(rows, "max_moves", "moves", *curves.BINS)))


def by_limit(counted: pl.DataFrame) -> pl.DataFrame:
    """Boards that were solved under different limits never share a curve."""
    limits = with_rows(counted)["max_moves"].alias(f"{groups.PREFIX}limit")
    return counted.with_columns(limits) if limits.n_unique() > 1 else counted


def general_points(found: list[Table], args: Namespace) -> tuple[pl.DataFrame, list[str]]:
    """Gives the points of --x and --y, and what a reader must be told."""
    is_counts = {table.kind in (TableKind.SWEEP, TableKind.CENSUS) for table in found}
    if len(is_counts) > 1:
        raise UsageError("a sweep or a census cannot be drawn with a table of another kind")
    rows = together(found)
    x = expressions.parse(rows, args.x, "a number or text", ~cs.nested())
    y = expressions.parse(rows, args.y, "a number, or true or false", cs.numeric() | cs.boolean())
    if len(rows.clear().select(y).collect()):
        raise UsageError(f"`{args.y}` is one number; give a value for each row, and get its mean")
    boards = BOARDS if True in is_counts else pl.lit(1, pl.Int64)
    points = estimate(groups.added(rows, args.by).with_columns(x=x, y=y, boards=boards), X, Y)

    censuses = counts.censuses([table for table in found if table.kind == TableKind.CENSUS])
    notes = [shown(f"Drawn from {name}.") for name, _ in censuses if name.endswith(counts.PART)]
    for text, value in ((args.y, Y), (args.x, X)):
        if left_out := points.filter(value.is_null())["boards"].sum():
            notes.append(shown(f"Left out: {left_out:,} boards where {text} is null."))
        points = points.filter(value.is_not_null())
    return with_rows(points), notes


def numbers(points: pl.DataFrame) -> pl.LazyFrame:
    """Lays the points out for a file. A group keeps its prefix only if its name is taken."""
    points = pl.concat(own for _, own in groups.split(points))
    points = points.select("x", groups.COLUMNS, "boards", "y", low="y_low", high="y_high")
    bare = {name: name.removeprefix(groups.PREFIX) for name in points.columns}
    return points.rename({old: new for old, new in bare.items() if new not in bare}).lazy()


def main(program: str, arguments: list[str]) -> int:
    parser = ArgumentParser(program, description=__doc__)
    parser.add_argument("tables", type=Path, nargs="+", metavar="TABLE", help="a file or a folder")
    parser.add_argument("--x", metavar="SQL", help="the column or expression along the bottom")
    parser.add_argument("--y", metavar="SQL", help="its mean, or its share if true or false")
    parser.add_argument("--figure-size", type=inches, metavar="WxH", help="inches, at most 50")
    about = ".png, .svg or .pdf, or .csv for the numbers of --x and --y (default: TABLE.png)"
    parser.add_argument("-o", "--output", type=Path, help=about)
    args = groups.parse_with_by(parser, arguments)
    if (args.x is None) != (args.y is None):
        raise UsageError("--x and --y go together")

    path = args.output or Path(f"{tables.stem(args.tables[0])}.png")
    extension = output.extension(path, figures.FORMATS + (output.TABLE_FORMATS if args.x else ()))
    with output.replacing(path, args.tables) as file, tables.reading(args.tables) as found:
        if args.x is None:
            figures.save(standard_figure(found, args.by), file, extension, args.figure_size)
        else:
            points, notes = general_points(found, args)
            if extension in output.TABLE_FORMATS:
                output.write_table(numbers(points), file, extension)
                for note in notes:
                    warn(note)
            else:
                figure = curves.general(points, args.x, args.y, notes)
                figures.save(figure, file, extension, args.figure_size)
    if not args.output:
        print(shown(f"wrote {path}"), file=sys.stderr)
    return 0
