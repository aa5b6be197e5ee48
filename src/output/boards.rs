//! Boards as a table, and as a whole file.

use std::path::Path;

use super::{Destination, Format, Put, Writer};
use crate::board::Boards;
use crate::system::{Error, Result};
use crate::table::{Cells, Kind, Table, TextCells};

impl Table {
    /// Makes the columns `index` and `board`, and joins those of `more`.
    pub(crate) fn of_boards(
        boards: &Boards,
        indices: impl IntoIterator<Item = u64>,
        more: Table,
    ) -> Table {
        let mut numbers = TextCells::new(Kind::Integer);
        for index in indices.into_iter().take(boards.len()) {
            numbers.push(Some(itoa::Buffer::new().format(index).as_bytes()));
        }
        let mut texts = TextCells::new(Kind::Plain);
        texts.extend_with(|texts| {
            boards.grids().for_each(|grid| texts.push_with(|text| grid.write_joined(text)));
        });
        let mut table = Table::default();
        table.add("index", Cells::Text(numbers));
        table.add("board", Cells::Text(texts));
        table.join(more);
        table
    }

    /// Makes the columns that every table of boards begins with, and no rows.
    pub(crate) fn board_header() -> Table {
        Table::of_boards(&Boards::default(), [], Table::default())
    }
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
        let mut writer = Writer::create(format, &Table::board_header(), out, &pool)?;
        let mut indices = indices.into_iter();
        for part in self.parts() {
            writer.write_boards(&part.clone().into(), indices.by_ref(), Table::default())?;
        }
        writer.finish()
    }
}
