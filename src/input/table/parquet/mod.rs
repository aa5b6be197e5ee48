//! Parquet: the wanted columns, side by side, in stretches of rows.

mod column;
mod compression;
mod encodings;
mod page;

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::Arc;

use parquet::basic::Type;
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader};

use super::columns::TableColumns;
use crate::error::{Error, Place, Result};
use crate::input::bytes::{ByteSource, ChunkEnd, Cuts};
use crate::input::options::ReadOptions;
use crate::input::origin::Origin;
use crate::os::RegularFile;
use crate::parallel::WorkerPool;
use crate::text::shown;
use column::{Column, Pages};
use compression::Problem;
use page::Cells;

/// The format's mark, and then a byte that no title would have there.
pub(super) fn begins_as_parquet(start: &[u8]) -> bool {
    let is_text = |byte: u8| byte >= b' ' || byte.is_ascii_whitespace();
    start.starts_with(b"PAR1") && start.get(4).is_some_and(|&byte| !is_text(byte))
}

/// Whether this is a regular file, at its start, that begins or ends as Parquet does.
pub(in crate::input) fn is_parquet_file(file: &mut File) -> io::Result<bool> {
    if RegularFile::of(file).is_none_or(|file| file.len < 5) || file.stream_position()? > 0 {
        return Ok(false);
    }
    let mut read_at = |place| {
        let mut bytes = Vec::new();
        file.seek(place).and_then(|_| Read::take(&*file, 5).read_to_end(&mut bytes)).ok()?;
        Some(bytes)
    };
    // The last mark follows the footer's length, whose top byte is 0.
    let is_parquet = read_at(SeekFrom::Start(0)).is_some_and(|start| begins_as_parquet(&start))
        || read_at(SeekFrom::End(-5)).is_some_and(|end| end == b"\0PAR1");
    file.rewind().map(|()| is_parquet)
}

/// Parquet is read from its end, so a stream of it is copied to a temporary file with no name.
pub(in crate::input) fn spool(
    mut source: ByteSource,
    origin: &Origin,
    waiting: &mut dyn FnMut() -> Result<()>,
) -> Result<File> {
    let cannot_copy = |cause| Error::io("make a temporary copy of", &origin.name, cause);
    let mut file = tempfile::tempfile().map_err(cannot_copy)?;
    loop {
        let chunk = source.next(1 << 20, &mut Cuts::Rows).map_err(|it| origin.cannot_read(it))?;
        file.write_all(&chunk.bytes()[..chunk.len]).map_err(cannot_copy)?;
        if chunk.ending == ChunkEnd::Last {
            return Ok(file);
        }
        chunk.release();
        waiting()?;
    }
}

pub(in crate::input) struct ParquetFile<'a> {
    /// Each with its name.
    columns: TableColumns<(String, Column<'a>)>,
    bytes_per_row: f64,
    rows_read: u64,
}

/// Rows that lie within one page of each column.
pub(in crate::input) struct ParquetRows {
    /// Each page, and where in it the rows begin.
    pages: TableColumns<(Arc<Cells>, usize)>,
    len: usize,
}

impl<'a> ParquetFile<'a> {
    pub fn open(
        file: File,
        input: &str,
        options: &ReadOptions,
        pool: &'a WorkerPool,
    ) -> Result<ParquetFile<'a>> {
        let len = file.metadata().map_err(|cause| Error::io("read", input, cause))?.len();
        let metadata = read_footer(&file).map_err(|why| {
            let cause =
                format!("this Parquet file is damaged or cut short: {}", shown(why.as_bytes()));
            Error::at(Place::input(input), cause)
        })?;
        let (file, metadata) = (Arc::new(file), Arc::new(metadata));
        let schema = metadata.file_metadata().schema_descr();
        let names: Vec<String> =
            schema.root_schema().get_fields().iter().map(|field| field.name().into()).collect();

        let columns = TableColumns::of(options).find(&names, input)?.try_map(|&field| {
            let leaf =
                (0..schema.num_columns()).find(|&it| schema.get_column_root_idx(it) == field);
            let holds_cells = |&leaf: &usize| {
                let column = schema.column(leaf);
                let other_types = [Type::BOOLEAN, Type::INT96, Type::FIXED_LEN_BYTE_ARRAY];
                column.path().parts().len() == 1
                    && column.max_rep_level() == 0
                    && !other_types.contains(&column.physical_type())
            };
            let no_strings =
                || in_column(Place::input(input), &names[field], "holds no strings".into());
            let leaf = leaf.filter(holds_cells).ok_or_else(no_strings)?;
            let pages = Pages::new(file.clone(), len, metadata.clone(), leaf);
            Ok::<_, Error>((names[field].clone(), Column::new(pages, pool)))
        })?;
        let bytes_per_row = len as f64 / metadata.file_metadata().num_rows().max(1) as f64;
        Ok(ParquetFile { columns, bytes_per_row, rows_read: 0 })
    }

    /// Rows whose boards take about `size` bytes, and their share of the file's.
    pub fn next(&mut self, size: usize, input: &str) -> Result<(ParquetRows, u64, ChunkEnd)> {
        let TableColumns { board, guess } = &mut self.columns;
        let mut len = usize::MAX;
        for (name, column) in [&mut *board].into_iter().chain(guess.as_mut()) {
            let place = Place::row(input, self.rows_read);
            len = len.min(column.fill().map_err(|why| in_column(place, name, why))?);
        }
        if len > 0 {
            len = len.min(size.div_ceil(board.1.page.get(board.1.taken).len().max(32)));
        }
        let take = |(_, column): &mut (String, Column<'_>)| {
            column.taken += len;
            (column.page.clone(), column.taken - len)
        };
        let pages = TableColumns { board: take(board), guess: guess.as_mut().map(take) };
        self.rows_read += len as u64;
        let ending = if len == 0 { ChunkEnd::Last } else { ChunkEnd::Cut };
        Ok((ParquetRows { pages, len }, (len as f64 * self.bytes_per_row) as u64, ending))
    }
}

fn read_footer(file: &File) -> Result<ParquetMetaData, String> {
    let metadata =
        ParquetMetaDataReader::new().parse_and_finish(file).map_err(|it| it.to_string())?;
    let rows: i128 = metadata.row_groups().iter().map(|group| i128::from(group.num_rows())).sum();
    match rows == metadata.file_metadata().num_rows().into() {
        true => Ok(metadata),
        false => Err("its counts of rows disagree".into()),
    }
}

fn in_column(place: Place, name: &str, problem: Problem) -> Error {
    Error::at(place, format_args!("the Parquet column `{}` {problem}", shown(name.as_bytes())))
}

impl ParquetRows {
    pub(super) fn has_guesses(&self) -> bool {
        self.pages.guess.is_some()
    }

    /// The memory that the boards lie in.
    pub(super) fn buffer(&self) -> &[u8] {
        &self.pages.board.0.bytes
    }

    /// Each row's board and guess.
    pub(super) fn cells(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        let TableColumns { board: (boards, first), guess } = &self.pages;
        (0..self.len).map(move |row| {
            let guess = guess.as_ref().map_or(&b""[..], |(page, first)| page.get(first + row));
            (boards.get(first + row), guess)
        })
    }
}
