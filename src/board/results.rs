//! What is known of a run of boards, a column to a `Vec`.

use super::{Answer, Column, Columns, Grade, Grid, Limit, MoveSet, Puzzle, Texts};
use crate::error::Error;

/// What solving found, a row to a board: the table of `tiltmill solve`, kept in compact columns.
///
/// ```
/// use tiltmill::{Batch, Column, Source, Values};
///
/// let results = Batch::default().solve(Source::texts(&[b"#..o.o..", b"#oo#"]))?;
/// assert_eq!(results.values(Column::Moves), Some(Values::Integers(vec![3, -1])));
/// assert_eq!(results.values(Column::Path), None);
/// # Ok::<(), tiltmill::Error>(())
/// ```
#[derive(Default)]
pub struct Results {
    pub(crate) limit: Limit,
    /// Each column in use has an entry for every board, bad ones included. The others are empty.
    pub(crate) columns: Columns,
    /// The index of the first board.
    pub(crate) first_index: u64,
    pub(crate) errors: Vec<Error>,
    pub(crate) answers: Vec<Answer>,
    pub(crate) dimensions: Vec<Dimensions>,
    pub(crate) paths: Texts,
    pub(crate) stats: Vec<Stats>,
    pub(crate) boards: Texts,
    pub(crate) best_moves: Vec<MoveSet>,
    pub(crate) canonical: Texts,
    pub(crate) grades: Vec<Grade>,
}

impl Results {
    /// The number of rows.
    pub fn len(&self) -> usize {
        self.answers.len()
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.answers.is_empty()
    }

    /// Adds the rows that follow, which have the same columns.
    pub(crate) fn append(&mut self, next: Results) {
        self.errors.extend(next.errors);
        self.answers.extend(next.answers);
        self.dimensions.extend(next.dimensions);
        self.paths.append(&next.paths);
        self.stats.extend(next.stats);
        self.boards.append(&next.boards);
        self.best_moves.extend(next.best_moves);
        self.canonical.append(&next.canonical);
        self.grades.extend(next.grades);
    }

    /// One cell of the table, in a column that was filled.
    #[inline(always)]
    pub(crate) fn value(&self, column: Column, row: usize) -> Option<Value<'_>> {
        let answer = self.answers[row];
        let number = |number: u32| Value::Integer(number.into());
        let name = |name: &'static str| Value::Text(name.as_bytes());
        let value = match column {
            Column::Index => Value::Integer((self.first_index + row as u64) as i64),
            Column::Status => name(answer.status(self.limit)),
            Column::MaxMoves => Value::Integer(self.limit.get()?.try_into().unwrap_or(i64::MAX)),
            _ if answer == Answer::INVALID => return None,
            Column::Puzzle => name(self.dimensions[row].puzzle.name()),
            Column::Rows => number(self.dimensions[row].rows.into()),
            Column::Cols => number(self.dimensions[row].cols.into()),
            Column::Walls => number(self.dimensions[row].walls.into()),
            Column::Moves => number(answer.moves()?),
            Column::Path => Value::Text(self.paths.get(row)),
            Column::States => Value::Integer(self.stats[row].states),
            Column::Solutions => Value::Integer(self.stats[row].solutions),
            Column::Board => Value::Text(self.boards.get(row)),
            Column::BestMoves => name(self.best_moves[row].letters()),
            Column::Canonical => Value::Text(self.canonical.get(row)),
            Column::Verdict => name(self.grades[row].verdict.name()),
            Column::Mistake => number(self.grades[row].mistake?),
        };
        Some(value).filter(|value| !matches!(value, Value::Text([])))
    }

    pub(crate) fn push_invalid(&mut self) {
        let columns = self.columns;
        self.answers.push(Answer::INVALID);
        if columns.dimensions {
            self.dimensions.push(Dimensions { puzzle: Puzzle::Coins, rows: 0, cols: 0, walls: 0 });
        }
        if columns.path {
            self.paths.push_with(|_| ());
        }
        if columns.stats {
            self.stats.push(Stats::default());
        }
        if columns.board {
            self.boards.push_with(|_| ());
        }
        if columns.best_moves {
            self.best_moves.push(MoveSet::default());
        }
        if columns.canonical {
            self.canonical.push_with(|_| ());
        }
        if columns.grade {
            self.grades.push(Grade::UNREADABLE);
        }
    }
}

/// A cell that is not missing.
#[derive(Clone, Copy)]
pub(crate) enum Value<'a> {
    /// Not negative.
    Integer(i64),
    /// ASCII that no format needs to escape, and not empty.
    Text(&'a [u8]),
}

impl<'a> Value<'a> {
    #[inline(always)]
    pub fn integer(self) -> Option<i64> {
        if let Value::Integer(number) = self { Some(number) } else { None }
    }

    #[inline(always)]
    pub fn text(self) -> Option<&'a [u8]> {
        if let Value::Text(text) = self { Some(text) } else { None }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Dimensions {
    pub puzzle: Puzzle,
    pub rows: u8,
    pub cols: u8,
    pub walls: u16,
}

impl Dimensions {
    #[inline(always)]
    pub fn of(grid: Grid<'_>) -> Dimensions {
        let walls = grid.inner_walls() as u16;
        Dimensions { puzzle: grid.puzzle(), rows: grid.info.rows, cols: grid.info.cols, walls }
    }
}

/// The size of a board's search. The counts are signed, as a table's columns are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stats {
    /// The positions that can be reached with no limit.
    pub states: i64,
    /// The shortest winning strings within the limit, counted up to `i64::MAX`.
    pub solutions: i64,
}
