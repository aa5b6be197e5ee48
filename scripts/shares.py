"""From counts of boards by their answer to shares and means, with 95% intervals."""

import polars as pl

Z = 1.959964


def estimate(counts: pl.DataFrame, *by: str) -> pl.DataFrame:
    """For each group, in order: its `boards`, the `share` solved, and the `mean` and `longest`
    answer. The share and the mean each have a `_low` and a `_high`."""
    boards, moves = pl.col("boards").cast(pl.Float64), pl.col("moves")
    solved = boards.filter(moves.is_not_null()).sum()
    sums = counts.group_by(by).agg(
        boards=boards.sum(),
        solved=solved,
        mean=(boards * moves).sum() / solved,
        square=(boards * moves * moves).sum() / solved,
        longest=moves.max(),
    )
    # Wilson's interval holds near 0 and 1 too.
    hits, mean = pl.col("solved"), pl.col("mean").fill_nan(None)
    middle, scale = hits + Z**2 / 2, boards + Z**2
    reach = Z * (hits * (boards - hits) / boards + Z**2 / 4).sqrt()
    error = (Z * ((pl.col("square") - mean**2).clip(0) / (hits - 1)).sqrt()).fill_nan(None)
    return sums.sort(by).select(
        *by,
        "boards",
        "longest",
        share=hits / boards,
        share_low=(middle - reach) / scale,
        share_high=(middle + reach) / scale,
        mean=mean,
        mean_low=pl.when(hits > 1).then(mean - error),
        mean_high=pl.when(hits > 1).then(mean + error),
    )
