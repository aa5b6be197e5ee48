"""Writes the rows of a table that match an SQL expression, with all their columns."""

import argparse
import sys
from pathlib import Path

import polars.selectors as cs

from . import expressions, output, tables


def main(program: str, arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(program, description=__doc__)
    parser.add_argument("table", type=Path, help="CSV, JSONL or Parquet, or a folder of parts")
    parser.add_argument("--where", metavar="SQL", required=True, help='such as "moves >= 20"')
    parser.add_argument("-o", "--output", type=Path, required=True, help=".csv, .jsonl or .parquet")
    args = parser.parse_args(arguments)

    extension = output.extension(args.output, output.TABLE_FORMATS)
    with output.replacing(args.output, [args.table]) as file, tables.reading([args.table]) as found:
        matches = expressions.parse(found[0].rows, args.where, "true or false", cs.boolean())
        rows = output.write_table(found[0].rows.filter(matches), file, extension)
    print(f"{rows:,} {'row' if rows == 1 else 'rows'} matched", file=sys.stderr)
    return 0
