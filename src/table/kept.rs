//! The columns that an output keeps from its input, row for row.

use itertools::Itertools;

use super::{Cells, Kind, Table, TextCells};

#[derive(Clone, Debug, Default)]
pub(crate) struct KeptColumns {
    /// The names that the input has, with no repeats.
    pub input_names: Vec<String>,
    pub output_names: Vec<String>,
}

impl KeptColumns {
    /// Names the kept columns. One whose name is `taken` by the output gets `input_` before it.
    /// Letter case makes no difference, since to SQL it makes none.
    pub fn new(names: &[String], taken: &[&str]) -> KeptColumns {
        let mut kept = KeptColumns::default();
        for name in names.iter().unique() {
            let mut output_name = name.clone();
            let others = taken.iter().copied().chain(kept.output_names.iter().map(String::as_str));
            while others.clone().any(|other| other.eq_ignore_ascii_case(&output_name)) {
                output_name.insert_str(0, "input_");
            }
            kept.input_names.push(name.clone());
            kept.output_names.push(output_name);
        }
        kept
    }

    /// Makes a table of the kept cells. With no cells, it has the columns and no rows.
    pub fn table(&self, cells: Vec<TextCells>) -> Table {
        let mut cells = cells.into_iter();
        let mut table = Table::default();
        for name in &self.output_names {
            let cells = cells.next().unwrap_or_else(|| TextCells::new(Kind::Null));
            table.add(name.clone(), Cells::Text(cells));
        }
        table
    }
}
