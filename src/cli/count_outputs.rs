//! The two outputs of a command that counts boards.

use std::path::PathBuf;

use super::Common;
use super::console::Console;
use super::files::Inputs;
use crate::board::Boards;
use crate::output::{Destination, Format, SideOutput};
use crate::system::{Error, Result};
use crate::table::Table;

/// The outputs of `sweep` and `census`: a table of counts, and perhaps the hardest boards. They are
/// opened before the counting, so that a bad name costs no time.
pub(super) struct CountOutputs {
    table: Destination,
    table_format: Format,
    hardest: SideOutput,
    hardest_format: Format,
}

impl CountOutputs {
    pub fn open(common: &Common, table_format: Format, hardest: Option<PathBuf>) -> Result<Self> {
        let is_shared = common.is_standard_output() && hardest == Some("-".into());
        if is_shared && table_format == Format::Parquet {
            return Err(Error::usage("boards after Parquet would spoil it: give --hardest a file"));
        }
        let hardest_format = Format::by_name(hardest.as_deref(), &Format::BOARDS)?;
        let inputs = Inputs::default();
        let table = common.destination(&inputs)?;
        let hardest = common.side_output("--hardest", hardest.as_deref(), &inputs, &table)?;
        Ok(CountOutputs { table, table_format, hardest, hardest_format })
    }

    pub fn write(
        self,
        console: &Console,
        table: Table,
        hardest: &Boards,
        indices: impl IntoIterator<Item = u64>,
    ) -> Result<()> {
        console.end_bar();
        let written = table.write(self.table_format, &self.table);
        hardest.write_as(self.hardest_format, indices, &self.hardest)?;
        if self.hardest.is_wanted() && hardest.is_empty() {
            console.note("no board was solved, so --hardest has none");
        }
        self.hardest.finish_after(written.and_then(|()| self.table.finish()))
    }
}
