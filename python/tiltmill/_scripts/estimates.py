"""The mean or the share of one value at each value of another, with 95% intervals."""

import polars as pl

from . import groups, tables

Z = 1.959964
X = pl.col("x")
Y = pl.col("y")
BOARDS = pl.col("boards")
MOVES = pl.col("moves")
IS_SOLVED = MOVES.is_not_null()
# The first is the total of wins, in which a right claim that there is no win counts too.
GRADES = {
    "optimal or wins": pl.col("verdict").is_in(["optimal", "wins"]),
    **{name: pl.col("verdict") == name for name in tables.VERDICTS},
}


def estimate(rows: pl.DataFrame | pl.LazyFrame, x: pl.Expr, y: pl.Expr) -> pl.DataFrame:
    """Gives `boards`, the mean `y`, `y_low`, `y_high` and the `largest` y for each group and `x`.

    Each row counts as its `boards`. Those with no finite `y` get rows of their own, whose
    `y` is null. A share has Wilson's interval, which holds near 0 and 1, and a mean the normal one.
    """
    table = rows.lazy().with_columns(x=x, y=y).filter(BOARDS > 0)
    is_share = table.collect_schema()["y"] == pl.Boolean
    value = pl.when(Y.cast(pl.Float64).is_finite()).then(Y.cast(pl.Float64))
    sums = {"y": (BOARDS * value).sum(), "square": (BOARDS * value * value).sum()}
    grouped = table.group_by(groups.COLUMNS, "x", is_known=value.is_not_null())
    points = grouped.agg(BOARDS.sum(), largest=value.max(), **sums)
    points = points.with_columns(y=pl.when("is_known").then(Y / BOARDS))
    if is_share:
        middle = (Y * BOARDS + Z**2 / 2) / (BOARDS + Z**2)
        reach = Z * (Y * (1 - Y) * BOARDS + Z**2 / 4).sqrt() / (BOARDS + Z**2)
        low, high = (middle - reach).clip(0, Y), (middle + reach).clip(Y, 1)
    else:
        variance = (pl.col("square") / BOARDS - Y**2).clip(0)
        reach = pl.when(BOARDS > 1).then(Z * (variance / (BOARDS - 1)).sqrt())
        low, high = Y - reach, Y + reach
    points = points.with_columns(y_low=low, y_high=high, is_share=is_share)
    return tables.collect(points).sort("x", nulls_last=True)


def solved_within(counts: pl.DataFrame) -> str:
    """A limit leaves boards unsolved that have a solution, so the words must say which it is."""
    if counts["max_moves"].n_unique() > 1:
        return "solved within the limit"
    return "solvable" if (limit := counts["max_moves"][0]) is None else f"solved within {limit}"
