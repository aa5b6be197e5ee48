"""Writing the file of `-o`, and tables in the three formats."""

import os
import shutil
import signal
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import polars as pl
import pyarrow.parquet as pq

from . import tables
from .messages import UsageError, UserError

TABLE_FORMATS = ("csv", "jsonl", "parquet", "ndjson")


def extension(path: Path, allowed: Sequence[str]) -> str:
    if (own := path.suffix[1:].lower()) not in allowed:
        raise UsageError(f"cannot write {path}; name a .{', .'.join(allowed[:3])} file")
    return own


@contextmanager
def replacing(path: Path, inputs: list[Path]) -> Iterator[IO[bytes]]:
    """Yields a file whose bytes take the place of `path` only if the block ends well."""
    target = Path(os.path.realpath(path))
    for table in inputs:
        is_part = target.suffix.lower() == ".parquet" and table.resolve() in target.parents
        if is_part or (target.exists() and target.samefile(table)):
            raise UsageError(f"{path} would be both an input and the output")
    if not os.access(target if target.exists() else target.parent, os.W_OK) or target.is_dir():
        raise UserError(f"cannot write {path}: it is read-only, a folder, or in no folder")
    if target.exists() and not target.is_file():
        with target.open("wb") as device:
            yield device
        return
    # The long work goes to a file with no name, which not even `kill -9` can leave behind.
    with tempfile.TemporaryFile(dir=target.parent) as unnamed:
        yield unnamed
        unnamed.seek(0)
        # From here on there is a name to remove, so SIGTERM must unwind as Ctrl-C does.
        if signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:
            signal.signal(signal.SIGTERM, signal.default_int_handler)
        with tempfile.TemporaryDirectory(prefix=".tiltmill-", dir=target.parent) as folder:
            with (named := Path(folder, target.name)).open("wb") as file:
                shutil.copyfileobj(unnamed, file)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, named)
            named.replace(target)


def write_table(table: pl.LazyFrame, file: IO[bytes], extension: str) -> int:
    """Writes the table a piece at a time, and returns its number of rows."""
    empty = pl.DataFrame(schema=table.collect_schema())
    if extension == "parquet":
        # polars writes no page checksums.
        schema = empty.to_arrow().schema
        with pq.ParquetWriter(file, schema, compression="zstd", write_page_checksum=True) as writer:
            return _each_piece(table, lambda piece: writer.write_table(piece.to_arrow()))
    if extension == "csv":
        _write_csv(pl.DataFrame([empty.columns], orient="row"), file)
        return _each_piece(table, lambda piece: _write_csv(piece, file))
    return _each_piece(table, lambda piece: piece.write_ndjson(file))


def _each_piece(table: pl.LazyFrame, write: Callable[[pl.DataFrame], None]) -> int:
    rows = 0
    for piece in table.collect_batches(chunk_size=100_000, engine="streaming"):
        write(piece)
        rows += len(piece)
    return rows


def _write_csv(piece: pl.DataFrame, file: IO[bytes]) -> None:
    fields = (_field(pl.nth(at), dtype).alias(str(at)) for at, dtype in enumerate(piece.dtypes))
    piece.select(fields).write_csv(file, include_header=False, quote_style="never")


def _field(cell: pl.Expr, dtype: pl.DataType) -> pl.Expr:
    """Guards and quotes text as src/output/table/csv.rs does. A list or an object becomes JSON."""
    if dtype.is_numeric():
        return cell
    text = cell.cast(pl.String)
    if dtype.is_nested():
        text = pl.struct(v=cell).struct.json_encode().str.extract(r'^\{"v":([\[{].*)\}$')
    text = pl.when(tables.is_formula(text)).then("'" + text).otherwise(text)
    quoted = '"' + text.str.replace_all('"', '""') + '"'
    return pl.when(text.str.contains(r'^$|[,;\t"\n\r]')).then(quoted).otherwise(text)
