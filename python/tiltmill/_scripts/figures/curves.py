"""The general plot: a curve for each group. Runs, grades and censuses are panels of it."""

import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, NullFormatter, PercentFormatter

from .. import figures, groups, tables
from ..estimates import BOARDS, GRADES, IS_SOLVED, MOVES, X, Y, estimate, solved_within
from ..messages import UserError, shown

BANDS = "Bands are 95% intervals."
FEWEST_IN_A_BIN = 100
MOST_NAMES = 25
# These are the columns that `with_bins` adds, with their labels.
BINS = {"density": "walls, % of free cells", "side": "square root of the area"}


def draw_panel(axes: Axes, points: pl.DataFrame, column: str, title: str, label_x: str) -> None:
    """Draws a column of `estimate` against `x`, which may be text. Missing values are left out."""
    places = points["x"].cast(pl.Float64, strict=False)
    if places.count() < points["x"].count() or points["x"].dtype == pl.Boolean:
        texts = points["x"].cast(pl.String)
        names = sorted(texts.drop_nulls().unique(), key=tables.natural_order)
        places = texts.cast(pl.Enum(names)).to_physical()
        named = range(0, len(names), len(names) // MOST_NAMES + 1)
        axes.set_xticks(named, [shown(names[place]) for place in named], rotation=40, ha="right")
    elif (places == places.round()).all():
        axes.locator_params("x", integer=True, min_n_ticks=1)
    curves = list(groups.split(points.with_columns(x=places).sort("x")))
    if len(curves) > figures.MOST_CURVES:
        raise UserError(f"{len(curves):,} curves are too many to tell apart; group them by less")
    for number, (label, own) in enumerate(curves):
        own = own.drop_nulls(["x", column])
        style = figures.line_style(number)
        axes.plot(own["x"], own[column], label=label, **style)
        if column == "y":
            # A lone point has no band between it and another, so it gets a bar.
            fill, width = (axes.fill_between, 0) if len(own) > 1 else (axes.vlines, 6)
            fill(*own["x", "y_low", "y_high"], color=style["color"], alpha=0.25, linewidth=width)
    axes.set(title=shown(title), xlabel=shown(label_x))
    if column == "y" and points["is_share"].all():
        axes.set_ylim(-0.02, 1.02)
        axes.yaxis.set_major_formatter(PercentFormatter(1))


def general(points: pl.DataFrame, x: str, y: str, notes: list[str]) -> Figure:
    figure, (axes,) = figures.panels(1, 1, (5.5, 3.6))
    title = f"Share where {y}" if points["is_share"][0] else f"Mean of {y}"
    draw_panel(axes, points, "y", title, x)
    figures.footnote(figure, " ".join([BANDS, *notes]))
    return figure


def with_bins(table: pl.LazyFrame) -> pl.LazyFrame:
    """Adds the `density` of walls, to the nearest 5%, and the `side` of a square of equal area."""
    marbles = (pl.col("puzzle") == "marbles").cast(pl.Int64)
    # Neither the border of a marbles board nor a cell with a piece or the hole could be a wall.
    free = (pl.col("rows") - 2 * marbles) * (pl.col("cols") - 2 * marbles) - 2 - marbles
    density = (20 * pl.col("walls") / free.clip(1)).round() * 5
    side = (pl.col("rows") * pl.col("cols")).sqrt().round()
    return table.with_columns(density=density, side=side)


def share_solved(counts: pl.DataFrame, name: str) -> pl.DataFrame:
    """Estimates the share solved in each bin, unless the bin has few boards.

    A handful of boards is noise, unless a handful is all there is. And the densities that few
    boards reach are reached by the smallest, which are easier, however many of them there are.
    """
    tenth = BOARDS.max().over(groups.KEY) / 10
    fewest = tenth if name == "density" else tenth.clip(0, FEWEST_IN_A_BIN)
    points = estimate(counts, pl.col(name), IS_SOLVED)
    return points.with_columns(y=pl.when(BOARDS.ge(fewest)).then(Y))


def run(counts: pl.DataFrame) -> Figure:
    """Draws the spread of moves, and the share solved against the walls and size, if they vary."""
    shares = {name: share_solved(counts, name) for name in BINS}
    varied = [name for name in BINS if shares[name].drop_nulls("y")["x"].n_unique() > 1]
    figure, (first, *others) = figures.panels(1, 1 + len(varied), (3.2 + 2.8 * len(varied), 3))
    draw_answers(first, counts, f"Number {solved_within(counts)}")
    for axes, name in zip(others, varied, strict=True):
        draw_panel(axes, shares[name], "y", f"Share {solved_within(counts)}", BINS[name])
    if varied:
        figures.footnote(figure, f"{BANDS} Bins of few boards are left out.")
    return figure


def draw_answers(axes: Axes, counts: pl.DataFrame, title: str) -> None:
    draw_panel(axes, estimate(counts, MOVES, MOVES), "boards", title, "moves")
    if counts["moves"].count():
        axes.set(yscale="log", ylim=(0.7, None))
        axes.yaxis.set(major_formatter=EngFormatter(sep=""), minor_formatter=NullFormatter())


def censuses(named: list[tuple[str, pl.DataFrame]]) -> Figure:
    figure, (axes,) = figures.panels(1, 1, (6.5, 3.4))
    counts = pl.concat(own.with_columns(pl.lit(name).alias(groups.PREFIX)) for name, own in named)
    draw_answers(axes, counts, "Number of solvable boards")
    return figure


def grades(counts: pl.DataFrame) -> Figure:
    """Draws the share of each verdict against the board's answer."""
    won = (BOARDS * GRADES["optimal or wins"]).sum() / BOARDS.sum()
    total = pl.format("{}% of {}", (100 * won).round(1), BOARDS.sum())
    counts = counts.with_columns(total.over(groups.KEY).alias(f"{groups.PREFIX}won"))
    # Boards with no win have no answer, so they stand apart, to the right of the longest.
    longest = max(counts["moves"].drop_nulls(), default=0)
    step = longest // 3 + 1
    ticks = {place: str(place) for place in range(step, longest + 1, step)}
    ticks |= {longest + step: "none"} if counts["moves"].has_nulls() else {}
    figure, panels = figures.panels(2, 3, (8, 4.6))
    for axes, (title, is_counted) in zip(panels, GRADES.items(), strict=True):
        points = estimate(counts, MOVES, is_counted)
        draw_panel(axes, points, "y", title, "")
        no_win = points.with_columns(x=pl.when(X.is_null()).then(longest + step))
        draw_panel(axes, no_win, "y", title, "")
        axes.set_xticks(list(ticks), list(ticks.values()))
        axes.label_outer()
    figures.footnote(figure, f"Share of the guesses, by the board's answer in moves. {BANDS}")
    return figure


def boards(counts: pl.DataFrame) -> Figure:
    """Draws a table of boards alone, which has only their walls and sizes to show."""
    figure, panels = figures.panels(1, 2, (6, 3))
    for axes, (name, label) in zip(panels, BINS.items(), strict=True):
        draw_panel(axes, estimate(counts, pl.col(name), BOARDS), "boards", "Boards", label)
        axes.set_ylim(0, 1.05 * axes.get_ylim()[1])
    return figure


def measured(table: pl.LazyFrame) -> pl.LazyFrame:
    """Adds the columns in which `solve` would describe these boards."""
    cells = pl.col("board").str
    is_marbles = cells.contains("R", literal=True)
    rows = cells.count_matches("/", literal=True).cast(pl.Int64) + 1
    cols = (cells.len_bytes() + 1) // rows - 1
    border = pl.when(is_marbles).then(2 * (rows + cols) - 4).otherwise(0)
    puzzle = pl.when(is_marbles).then(pl.lit("marbles")).otherwise(pl.lit("coins"))
    walls = cells.count_matches("#", literal=True) - border
    return table.drop_nulls("board").with_columns(puzzle=puzzle, rows=rows, cols=cols, walls=walls)
