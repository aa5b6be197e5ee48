//! The one writer of boards: as text, as a packed file, or as a table.

use std::path::Path;

use super::{Destination, Format, OrderedOutput, Put, TableWriter};
use crate::board::Boards;
use crate::board::packed::{Frame, Framer};
use crate::system::error::{Error, Result};
use crate::system::parallel::WorkerPool;
use crate::system::simd::Simd;
use crate::table::{Cells, Kind, Table, TextCells};

/// Writes boards that come a stretch at a time. The workers encode them.
pub(crate) enum BoardWriter<'a> {
    Text(OrderedOutput<'a>),
    Packed(OrderedOutput<'a>, Framer),
    Table(TableWriter<'a>),
}

impl<'a> BoardWriter<'a> {
    /// The columns that every table of boards begins with.
    pub const COLUMNS: [&'static str; 2] = ["index", "board"];

    pub fn create(format: Format, out: &'a dyn Put, pool: &'a WorkerPool) -> Result<Self> {
        BoardWriter::with_columns(format, Table::default(), out, pool)
    }

    /// Begins a file. In a table, the columns of `more` follow `index` and `board`.
    pub fn with_columns(
        format: Format,
        more: Table,
        out: &'a dyn Put,
        pool: &'a WorkerPool,
    ) -> Result<Self> {
        Ok(match format {
            Format::Text => BoardWriter::Text(OrderedOutput::new(out, pool)),
            Format::Packed => BoardWriter::Packed(OrderedOutput::new(out, pool), Framer::default()),
            _ => {
                let columns = table(&Boards::default(), [], more);
                BoardWriter::Table(TableWriter::create(format, &columns, out, pool)?)
            }
        })
    }

    /// Writes some boards. A table also gets the `indices`, one for each board.
    pub fn write(&mut self, boards: &Boards, indices: impl IntoIterator<Item = u64>) -> Result<()> {
        self.write_with_columns(boards, indices, Table::default())
    }

    pub fn write_with_columns(
        &mut self,
        boards: &Boards,
        indices: impl IntoIterator<Item = u64>,
        more: Table,
    ) -> Result<()> {
        match self {
            BoardWriter::Text(out) => boards.parts().iter().try_for_each(|part| {
                let (rows, cols) = part.largest();
                let per_task = OrderedOutput::TASK_BYTES.div_ceil(rows * (cols + 1));
                (0..part.infos().len()).step_by(per_task).try_for_each(|first| {
                    let part = part.clone();
                    let boards = first..part.infos().len().min(first + per_task);
                    out.push(move |text| part.write_clean(boards, text))
                })
            }),
            BoardWriter::Packed(out, framer) => write_frames(framer.add(boards), out),
            BoardWriter::Table(writer) => writer.write(table(boards, indices, more)),
        }
    }

    pub fn flush(&mut self) -> Result<()> {
        match self {
            BoardWriter::Text(out) | BoardWriter::Packed(out, _) => out.flush(),
            BoardWriter::Table(writer) => writer.flush(),
        }
    }

    /// Writes what ends the file. Without that, the reader of a packed file or of Parquet sees
    /// that it is not whole.
    pub fn finish(self) -> Result<()> {
        match self {
            BoardWriter::Text(mut out) => out.flush(),
            BoardWriter::Packed(mut out, mut framer) => {
                write_frames(framer.finish(), &mut out)?;
                out.flush()
            }
            BoardWriter::Table(writer) => writer.finish(),
        }
    }
}

fn write_frames(frames: Vec<Frame>, out: &mut OrderedOutput<'_>) -> Result<()> {
    frames.into_iter().try_for_each(|frame| out.push(move |bytes| frame.write(Simd::best(), bytes)))
}

fn table(boards: &Boards, indices: impl IntoIterator<Item = u64>, more: Table) -> Table {
    let mut numbers = TextCells::new(Kind::Integer);
    for index in indices.into_iter().take(boards.len()) {
        numbers.push(Some(itoa::Buffer::new().format(index).as_bytes()));
    }
    let mut texts = TextCells::new(Kind::Plain);
    texts.extend_with(|texts| {
        boards.grids().for_each(|grid| texts.push_with(|text| grid.write_joined(text)));
    });
    let mut table = Table::default();
    let [index, board] = BoardWriter::COLUMNS;
    table.add(index, Cells::Text(numbers));
    table.add(board, Cells::Text(texts));
    table.join(more);
    table
}

impl Boards {
    /// Writes the boards to a file, which is replaced only once it is complete.
    ///
    /// The extension chooses the format: `.tmb` is the packed file, and `.csv`, `.jsonl` and
    /// `.parquet` are tables with the columns `index` and `board`. Any other gets the clean form.
    ///
    /// # Errors
    /// A failed write, or an extension such as `.json` or `.gz` that promises another format.
    /// An older file is then left as it was.
    pub fn write_file(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        // To a command `-` is standard output, but here it is a name like any other.
        let path = if path.as_ref() == Path::new("-") { Path::new("./-") } else { path.as_ref() };
        let format = Format::by_name(Some(path), &Format::BOARDS)?;
        let out = Destination::open(Some(path), &[])?;
        self.write_as(format, 0.., &out)?;
        out.finish()
    }

    /// Writes a whole file of these boards. Only a table has the `indices`, one for each board.
    pub(crate) fn write_as(
        &self,
        format: Format,
        indices: impl IntoIterator<Item = u64>,
        out: &dyn Put,
    ) -> Result<()> {
        let pool = self.pool()?;
        let mut writer = BoardWriter::create(format, out, &pool)?;
        let mut indices = indices.into_iter();
        for part in self.parts() {
            writer.write(&part.clone().into(), indices.by_ref())?;
        }
        writer.finish()
    }
}
