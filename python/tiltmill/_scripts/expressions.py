"""The SQL expressions of `--where`, `--x`, `--y` and `--by`, which polars evaluates."""

import re

import polars as pl

from .messages import UsageError

ANY = pl.selectors.all()


def parse(table: pl.LazyFrame, text: str, wanted: str = "", types: pl.Expr = ANY) -> pl.Expr:
    """Takes a column's exact name, or SQL. Its values must be of `types`, described as `wanted`."""
    empty = pl.DataFrame(schema=table.collect_schema())
    try:
        if text in empty.columns:
            # `pl.col` would take a name like `*` or `^a$` for a pattern.
            value = pl.nth(empty.columns.index(text))
        else:
            value = pl.sql_expr(text)
            # polars takes a stray last word for an alias, but not within brackets. And it compares
            # text with 0.5 letter by letter, but refuses to compare it with 1.
            whole_numbers = re.sub(r'("[^"]*")|\d+\.\d*|\.\d+', lambda found: found[1] or "1", text)
            empty.select(pl.sql_expr(f"({whole_numbers}\n)"))
        if empty.select(value).select(types).width:
            return value
        cause = f"it must be {wanted}"
    except pl.exceptions.PolarsError as error:
        cause = re.split(r"\n|; valid columns", str(error))[0]
    texts = [name for name, dtype in empty.schema.items() if dtype == pl.String]
    raise UsageError(
        f"cannot use `{text}`: {cause}. The columns are {', '.join(empty.columns)}. "
        f"Of those, {', '.join(texts) or 'none'} hold text, which NAME::float reads as a number"
    )
