"""From counts of boards by their answer to shares and means, with 95% intervals."""

import polars as pl

from .tables import VERDICTS

Z = 1.959964
BOARDS = pl.col("boards").cast(pl.Float64)


def estimate(counts: pl.DataFrame, *by: str) -> pl.DataFrame:
    """For each group, in order: its `boards`, the `share` solved, and the `mean` and `longest`
    answer. The share and the mean each have a `_low` and a `_high`."""
    moves = pl.col("moves")
    solved = BOARDS.filter(moves.is_not_null()).sum()
    sums = counts.group_by(by).agg(
        boards=BOARDS.sum(),
        solved=solved,
        mean=(BOARDS * moves).sum() / solved,
        square=(BOARDS * moves * moves).sum() / solved,
        longest=moves.max(),
    )
    hits = pl.col("solved")
    mean = pl.col("mean").fill_nan(None)
    error = (Z * ((pl.col("square") - mean**2).clip(0) / (hits - 1)).sqrt()).fill_nan(None)
    return sums.sort(by).select(
        *by,
        "boards",
        "longest",
        *_share("share", hits),
        mean=mean,
        mean_low=pl.when(hits > 1).then(mean - error),
        mean_high=pl.when(hits > 1).then(mean + error),
    )


def of_verdicts(counts: pl.DataFrame, by: str) -> pl.DataFrame:
    """For each value of `by`, in order: its `boards`, and each verdict's share of them, with a
    `_low` and a `_high`."""
    hits = [BOARDS.filter(pl.col("verdict") == name).sum().alias(name) for name in VERDICTS]
    sums = counts.group_by(by).agg(pl.col("boards").sum(), *hits).sort(by, nulls_last=True)
    shares = [column for name in VERDICTS for column in _share(name, pl.col(name))]
    return sums.select(by, "boards", *shares)


def _share(name: str, hits: pl.Expr) -> list[pl.Expr]:
    """With Wilson's interval, which holds near 0 and 1 too."""
    middle = hits + Z**2 / 2
    reach = Z * (hits * (BOARDS - hits) / BOARDS + Z**2 / 4).sqrt()
    scale = BOARDS + Z**2
    return [
        (hits / BOARDS).alias(name),
        ((middle - reach) / scale).clip(0, 1).alias(f"{name}_low"),
        ((middle + reach) / scale).clip(0, 1).alias(f"{name}_high"),
    ]
