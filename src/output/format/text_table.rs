//! The row writer of CSV and JSONL, which differ only in their punctuation.
//!
//! Nearly all of a row is looked up: the text of each common value is made once, with the
//! punctuation before it.

use super::fragment::{DecimalCounter, Fragment, append_number};
use super::{Lines, Rows, TableSpec};
use crate::board::{Answer, Column, MAX_SIDE, Puzzle, Results, Value};

pub(super) trait Dialect: Send + Sync {
    const MISSING: &'static str;
    /// Around text that needs no escaping.
    const QUOTE: &'static str;
    const ROW_START: &'static str;
    const ROW_END: &'static str;

    fn header<'a>(&self, names: impl Iterator<Item = &'a str>) -> String;
    /// What comes before the value of any column but the first.
    fn lead(&self, name: &str) -> String;
    /// Any text, as a value.
    fn text(&self, text: &str) -> String;
}

pub(super) struct TextTable<D> {
    dialect: D,
    table: TableSpec,
    /// By puzzle and rows: those two columns.
    puzzles_and_rows: [Vec<Fragment<32>>; 2],
    cols: Vec<Fragment<16>>,
    walls: Vec<Fragment<16>>,
    /// By answer: `status`, `moves` and `max_moves`.
    outcomes: Vec<Fragment<80>>,
    invalid_dimensions: String,
    /// The columns that are written value by value, each with what comes before it.
    extras: Vec<(Column, Fragment<16>)>,
    /// The tags and the end of the row.
    row_end: String,
}

impl<D: Dialect> TextTable<D> {
    pub fn new(dialect: D, table: &TableSpec) -> Self {
        let lead = |column: Column| dialect.lead(column.name());
        let number = |column, value: usize| format!("{}{value}", lead(column));
        let sizes = |puzzle: Puzzle| {
            let named = lead(Column::Puzzle) + &dialect.text(puzzle.name());
            (0..=MAX_SIDE)
                .map(|rows| Fragment::new(named.clone() + &number(Column::Rows, rows)))
                .collect()
        };
        let tags = table.tags.iter().map(|tag| dialect.lead(&tag.name) + &dialect.text(&tag.value));
        let extras = table.columns.iter().filter(|&column| !is_looked_up(column));
        TextTable {
            puzzles_and_rows: Puzzle::ALL.map(sizes),
            cols: (0..=MAX_SIDE).map(|cols| Fragment::new(number(Column::Cols, cols))).collect(),
            walls: (0..=MAX_SIDE * MAX_SIDE)
                .map(|walls| Fragment::new(number(Column::Walls, walls)))
                .collect(),
            outcomes: (0..100)
                .map(|moves| Fragment::new(outcome(&dialect, table, Answer(moves))))
                .collect(),
            invalid_dimensions: [Column::Puzzle, Column::Rows, Column::Cols, Column::Walls]
                .map(|column| lead(column) + D::MISSING)
                .concat()
                + &outcome(&dialect, table, Answer::INVALID),
            extras: extras.map(|column| (column, Fragment::new(lead(column)))).collect(),
            row_end: tags.collect::<String>() + D::ROW_END,
            table: table.clone(),
            dialect,
        }
    }

    #[inline]
    fn write_extras(&self, results: &Results, row: usize, out: &mut Vec<u8>) {
        for (column, lead) in &self.extras {
            lead.append_to(out);
            match results.value(*column, row) {
                None => out.extend_from_slice(D::MISSING.as_bytes()),
                Some(Value::Integer(number)) => append_number(number, out),
                Some(Value::Text(text)) => {
                    out.extend_from_slice(D::QUOTE.as_bytes());
                    out.extend_from_slice(text);
                    out.extend_from_slice(D::QUOTE.as_bytes());
                }
            }
        }
    }
}

/// Whether the column is one of those that begin every row, from text made beforehand.
fn is_looked_up(column: Column) -> bool {
    use Column::*;
    match column {
        Index | Puzzle | Rows | Cols | Walls | Status | Moves | MaxMoves => true,
        Path | States | Solutions | Board | BestMoves | Canonical | Verdict | Mistake => false,
    }
}

fn outcome<D: Dialect>(dialect: &D, table: &TableSpec, answer: Answer) -> String {
    let number = |column: Column, value: Option<u64>| {
        dialect.lead(column.name()) + &value.map_or(D::MISSING.into(), |value| value.to_string())
    };
    let status = dialect.lead(Column::Status.name()) + &dialect.text(answer.status(table.limit));
    status
        + &number(Column::Moves, answer.moves().map(u64::from))
        + &number(Column::MaxMoves, table.limit.get())
}

impl<D: Dialect> Lines for TextTable<D> {
    fn header(&self) -> Vec<u8> {
        self.dialect.header(self.table.fields().map(|(name, _)| name)).into()
    }

    fn bytes_per_row(&self) -> usize {
        self.invalid_dimensions.len() + self.row_end.len() + 64
    }

    fn write(&self, rows: &Rows, out: &mut Vec<u8>) {
        let mut index = DecimalCounter::new(rows.results.first_index + rows.range.start as u64);
        for row in rows.range.clone() {
            let (answer, dimensions) = (rows.results.answers[row], rows.results.dimensions[row]);
            out.extend_from_slice(D::ROW_START.as_bytes());
            index.append_and_advance(out);
            if answer == Answer::INVALID {
                out.extend_from_slice(self.invalid_dimensions.as_bytes());
            } else {
                self.puzzles_and_rows[dimensions.puzzle as usize][usize::from(dimensions.rows)]
                    .append_to(out);
                self.cols[usize::from(dimensions.cols)].append_to(out);
                self.walls[usize::from(dimensions.walls)].append_to(out);
                match self.outcomes.get(answer.0 as usize) {
                    Some(outcome) => outcome.append_to(out),
                    None => out
                        .extend_from_slice(outcome(&self.dialect, &self.table, answer).as_bytes()),
                }
            }
            self.write_extras(&rows.results, row, out);
            match self.table.tags[..] {
                [] => out.extend_from_slice(D::ROW_END.as_bytes()),
                _ => out.extend_from_slice(self.row_end.as_bytes()),
            }
        }
    }
}
