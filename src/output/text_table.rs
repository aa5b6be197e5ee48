//! The row writer of CSV and JSONL, which differ only in their punctuation.
//!
//! Nearly all of a row is looked up: the text of each common value is made once, with the
//! punctuation before it.

use super::fragment::{DecimalCounter, Fragment, append_number};
use super::{Lines, Rows, TableSpec};
use crate::board::{Answer, MAX_SIDE, Puzzle};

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
    /// Of `path`, `states`, `solutions` and `board`.
    leads: [Fragment<16>; 4],
    /// The tags and the end of the row.
    row_end: String,
}

impl<D: Dialect> TextTable<D> {
    pub fn new(dialect: D, table: &TableSpec) -> Self {
        let number = |name, value: usize| format!("{}{value}", dialect.lead(name));
        let sizes = |puzzle: Puzzle| {
            let named = dialect.lead("puzzle") + &dialect.text(puzzle.name());
            (0..=MAX_SIDE)
                .map(|rows| Fragment::new(named.clone() + &number("rows", rows)))
                .collect()
        };
        let tags = table.tags.iter().map(|tag| dialect.lead(&tag.name) + &dialect.text(&tag.value));
        TextTable {
            puzzles_and_rows: Puzzle::ALL.map(sizes),
            cols: (0..=MAX_SIDE).map(|cols| Fragment::new(number("cols", cols))).collect(),
            walls: (0..=MAX_SIDE * MAX_SIDE)
                .map(|walls| Fragment::new(number("walls", walls)))
                .collect(),
            outcomes: (0..100)
                .map(|moves| Fragment::new(outcome(&dialect, table, Answer(moves))))
                .collect(),
            invalid_dimensions: ["puzzle", "rows", "cols", "walls"]
                .map(|name| dialect.lead(name) + D::MISSING)
                .concat()
                + &outcome(&dialect, table, Answer::INVALID),
            leads: ["path", "states", "solutions", "board"]
                .map(|name| Fragment::new(dialect.lead(name))),
            row_end: tags.collect::<String>() + D::ROW_END,
            table: table.clone(),
            dialect,
        }
    }

    fn write_extras(&self, rows: &Rows, row: usize, out: &mut Vec<u8>) {
        let (columns, results) = (self.table.columns, &rows.results);
        let [path, states, solutions, board] = &self.leads;
        let text = |lead: &Fragment<16>, text: &[u8], out: &mut Vec<u8>| {
            lead.append_to(out);
            match text {
                [] => out.extend_from_slice(D::MISSING.as_bytes()),
                _ => [D::QUOTE.as_bytes(), text, D::QUOTE.as_bytes()]
                    .iter()
                    .for_each(|part| out.extend_from_slice(part)),
            }
        };
        if columns.path {
            text(path, results.paths.get(row), out);
        }
        if columns.stats {
            let stats = results.stats[row];
            for (lead, count) in [(states, stats.states), (solutions, stats.solutions)] {
                lead.append_to(out);
                match results.answers[row] {
                    Answer::INVALID => out.extend_from_slice(D::MISSING.as_bytes()),
                    _ => append_number(count, out),
                }
            }
        }
        if columns.board {
            text(board, results.boards.get(row), out);
        }
    }
}

fn outcome<D: Dialect>(dialect: &D, table: &TableSpec, answer: Answer) -> String {
    let number = |name, value: Option<u64>| {
        dialect.lead(name) + &value.map_or(D::MISSING.into(), |value| value.to_string())
    };
    let status = dialect.lead("status") + &dialect.text(table.status(answer));
    status
        + &number("moves", answer.moves().map(u64::from))
        + &number("max_moves", table.limit.get())
}

impl<D: Dialect> Lines for TextTable<D> {
    fn header(&self) -> Vec<u8> {
        self.dialect.header(self.table.names()).into()
    }

    fn bytes_per_row(&self) -> usize {
        self.invalid_dimensions.len() + self.row_end.len() + 64
    }

    fn write(&self, rows: &Rows, out: &mut Vec<u8>) {
        let columns = self.table.columns;
        let mut index = DecimalCounter::new(rows.first_index);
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
            if columns.path || columns.stats || columns.board {
                self.write_extras(rows, row, out);
            }
            match self.table.tags[..] {
                [] => out.extend_from_slice(D::ROW_END.as_bytes()),
                _ => out.extend_from_slice(self.row_end.as_bytes()),
            }
        }
    }
}
