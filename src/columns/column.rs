//! Every column of results: its name, when it is wanted, what it holds and how it is computed.
//!
//! A new column is a variant of [`Column`] and an entry of [`DEFINITIONS`].

use std::fmt;
use std::num::NonZeroU32;

use super::Solved;
use crate::board::{Answer, Block, Grid, Limit, Move, MoveSet, Puzzle, Texts, write_canonical};
use crate::columns::{Verdict, fold::fold};
use crate::table::{Cells, CodedCells, Kind, MISSING, Meaning, TextCells};

/// A column of [`Results`](crate::Results), and of the tables that `tiltmill solve` writes.
///
/// A bad board that was passed over has only `Index`, `Status` and `MaxMoves`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Column {
    /// The board's place in the input, from 0.
    Index,
    /// `marbles` or `coins`.
    Puzzle,
    /// The height, border included.
    Rows,
    /// The width, border included.
    Cols,
    /// The number of walls, a marbles board's border left out.
    Walls,
    /// `solved`, `unsolved`, `unsolvable`, or `invalid` for a bad board.
    Status,
    /// The fewest moves that win. Missing unless solved.
    Moves,
    /// The limit. Missing if there is none.
    MaxMoves,
    /// The alphabetically first shortest win. Missing unless solved.
    Path,
    /// The positions that can be reached with no limit.
    States,
    /// The number of shortest wins within the limit.
    Solutions,
    /// The board's rows, joined by `/`.
    Board,
    /// The first moves of all shortest wins, in alphabetical order. Missing unless solved.
    BestMoves,
    /// Of the board's eight turns and mirror images, written like `Board`, the first by bytes.
    Canonical,
    /// The [`Verdict`](crate::Verdict) on the board's guess, in lower case.
    Verdict,
    /// The guess's first [`mistake`](crate::Grade::mistake).
    Mistake,
    /// The moves that were read from a reply in free text, or `-1` for a claim that there is no
    /// win. Missing if it is unreadable.
    ReadAs,
    /// The fewest moves of a win that begins with `D`, itself counted. Missing if there is none
    /// within the limit.
    MovesD,
    /// The same for `L`.
    MovesL,
    /// The same for `R`.
    MovesR,
    /// The same for `U`.
    MovesU,
    /// The unlimited answer with the other piece taken off: red's, or the fewer that either coin
    /// needs to fall. Missing if there is none.
    SoloMoves,
    /// From 0, by a fixed hash of the size and the walls that all turns and mirror images share.
    Fold,
}

/// The options that add columns.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Columns {
    /// The results are a table, and not only answers.
    pub table: bool,
    pub path: bool,
    pub stats: bool,
    pub board: bool,
    pub best_moves: bool,
    pub canonical: bool,
    /// The input has a guess for each board.
    pub grade: bool,
    /// The guesses are replies in free text.
    pub free_text: bool,
    pub move_values: bool,
    pub solo: bool,
    pub folds: Option<NonZeroU32>,
}

struct Definition {
    column: Column,
    name: &'static str,
    is_wanted: fn(&Columns) -> bool,
    values: Compute,
}

/// What a column holds, and how it gets its values for a block.
enum Compute {
    Index,
    Limit,
    Numbers(FillCodes),
    /// One of these words, by its place.
    Words(&'static [&'static str], FillCodes),
    /// An empty text is missing.
    Texts(Kind, fn(&mut Solved<'_>, &mut Texts)),
}

/// Writes a code, or [`MISSING`], for each board.
type FillCodes = fn(&mut Solved<'_>, &mut [u32]);

const STATUSES: [&str; 4] = ["solved", "unsolved", "unsolvable", "invalid"];

/// In the order of [`Column`], which is that of a table.
const DEFINITIONS: &[Definition] = &[
    Definition {
        column: Column::Index,
        name: "index",
        is_wanted: |wanted| wanted.table,
        values: Compute::Index,
    },
    Definition {
        column: Column::Puzzle,
        name: "puzzle",
        is_wanted: |wanted| wanted.table,
        values: Compute::Words(&[Puzzle::Marbles.name(), Puzzle::Coins.name()], |solved, codes| {
            fill(codes, solved.block.infos(), |info| info.puzzle as u32)
        }),
    },
    Definition {
        column: Column::Rows,
        name: "rows",
        is_wanted: |wanted| wanted.table,
        values: Compute::Numbers(|solved, codes| {
            fill(codes, solved.block.infos(), |info| info.rows.into())
        }),
    },
    Definition {
        column: Column::Cols,
        name: "cols",
        is_wanted: |wanted| wanted.table,
        values: Compute::Numbers(|solved, codes| {
            fill(codes, solved.block.infos(), |info| info.cols.into())
        }),
    },
    Definition {
        column: Column::Walls,
        name: "walls",
        is_wanted: |wanted| wanted.table,
        values: Compute::Numbers(|solved, codes| {
            fill_by_grid(
                solved,
                codes,
                #[inline(always)]
                |grid| grid.inner_walls() as u32,
            )
        }),
    },
    Definition {
        column: Column::Status,
        name: "status",
        is_wanted: |wanted| wanted.table,
        values: Compute::Words(&STATUSES, |solved, codes| {
            let no_win = if solved.limit == Limit::NONE { 2 } else { 1 };
            fill(codes, solved.answers, |&answer| no_win * u32::from(answer == Answer::NO_WIN));
        }),
    },
    Definition {
        column: Column::Moves,
        name: "moves",
        is_wanted: |wanted| wanted.table,
        values: Compute::Numbers(|solved, codes| fill(codes, solved.answers, moves)),
    },
    Definition {
        column: Column::MaxMoves,
        name: "max_moves",
        is_wanted: |wanted| wanted.table,
        values: Compute::Limit,
    },
    Definition {
        column: Column::Path,
        name: "path",
        is_wanted: |wanted| wanted.path,
        values: Compute::Texts(Kind::Plain, |solved, texts| texts.append(solved.paths())),
    },
    Definition {
        column: Column::States,
        name: "states",
        is_wanted: |wanted| wanted.stats,
        values: Compute::Numbers(|solved, codes| {
            fill(codes, solved.stats(), |stats| stats.states as u32)
        }),
    },
    Definition {
        column: Column::Solutions,
        name: "solutions",
        is_wanted: |wanted| wanted.stats,
        values: Compute::Texts(Kind::Integer, |solved, texts| {
            for stats in solved.stats() {
                texts.push_with(|text| {
                    text.extend(itoa::Buffer::new().format(stats.solutions).bytes())
                });
            }
        }),
    },
    Definition {
        column: Column::Board,
        name: "board",
        is_wanted: |wanted| wanted.board,
        values: Compute::Texts(Kind::Plain, |solved, texts| {
            for grid in solved.block.grids() {
                texts.push_with(|text| grid.write_joined(text));
            }
        }),
    },
    Definition {
        column: Column::BestMoves,
        name: "best_moves",
        is_wanted: |wanted| wanted.best_moves,
        values: Compute::Words(&MoveSet::LETTERS, |solved, codes| {
            fill(codes, solved.best_moves(), |set| if set.0 == 0 { MISSING } else { set.0.into() })
        }),
    },
    Definition {
        column: Column::Canonical,
        name: "canonical",
        is_wanted: |wanted| wanted.canonical,
        values: Compute::Texts(Kind::Plain, |solved, texts| {
            let mut scratch = Vec::new();
            for grid in solved.block.grids() {
                texts.push_with(|text| write_canonical(grid, &mut scratch, text));
            }
        }),
    },
    Definition {
        column: Column::Verdict,
        name: "verdict",
        is_wanted: |wanted| wanted.grade,
        values: Compute::Words(&Verdict::NAMES, |solved, codes| {
            fill(codes, solved.grades(), |grade| grade.verdict as u32)
        }),
    },
    Definition {
        column: Column::Mistake,
        name: "mistake",
        is_wanted: |wanted| wanted.grade,
        values: Compute::Numbers(|solved, codes| {
            fill(codes, solved.grades(), |grade| grade.mistake.unwrap_or(MISSING))
        }),
    },
    Definition {
        column: Column::ReadAs,
        name: "read_as",
        is_wanted: |wanted| wanted.free_text,
        values: Compute::Texts(Kind::Plain, |solved, texts| texts.append(solved.read_as())),
    },
    Definition {
        column: Column::MovesD,
        name: "moves_d",
        is_wanted: |wanted| wanted.move_values,
        values: Compute::Numbers(|solved, codes| value_of(Move::Down, solved, codes)),
    },
    Definition {
        column: Column::MovesL,
        name: "moves_l",
        is_wanted: |wanted| wanted.move_values,
        values: Compute::Numbers(|solved, codes| value_of(Move::Left, solved, codes)),
    },
    Definition {
        column: Column::MovesR,
        name: "moves_r",
        is_wanted: |wanted| wanted.move_values,
        values: Compute::Numbers(|solved, codes| value_of(Move::Right, solved, codes)),
    },
    Definition {
        column: Column::MovesU,
        name: "moves_u",
        is_wanted: |wanted| wanted.move_values,
        values: Compute::Numbers(|solved, codes| value_of(Move::Up, solved, codes)),
    },
    Definition {
        column: Column::SoloMoves,
        name: "solo_moves",
        is_wanted: |wanted| wanted.solo,
        values: Compute::Numbers(|solved, codes| fill(codes, solved.solo_moves(), moves)),
    },
    Definition {
        column: Column::Fold,
        name: "fold",
        is_wanted: |wanted| wanted.folds.is_some(),
        values: Compute::Numbers(|solved, codes| {
            let folds = solved.wanted.folds.map_or(1, NonZeroU32::get);
            fill_by_grid(
                solved,
                codes,
                #[inline(always)]
                |grid| fold(grid, folds),
            );
        }),
    },
];

const _: () = {
    let mut place = 0;
    while place < DEFINITIONS.len() {
        assert!(DEFINITIONS[place].column as usize == place, "a column finds its entry by place");
        place += 1;
    }
};

#[inline(always)]
fn fill<T>(codes: &mut [u32], items: &[T], code: impl Fn(&T) -> u32) {
    codes.iter_mut().zip(items).for_each(|(slot, item)| *slot = code(item));
}

#[inline(always)]
fn moves(answer: &Answer) -> u32 {
    answer.moves().unwrap_or(MISSING)
}

fn value_of(way: Move, solved: &mut Solved<'_>, codes: &mut [u32]) {
    fill(codes, solved.move_values(), |values| moves(&values[way as usize]));
}

/// With the processor's own instructions for bits, if `code` is inlined.
fn fill_by_grid(solved: &Solved<'_>, codes: &mut [u32], code: impl Fn(Grid<'_>) -> u32) {
    solved.simd.with_cpu_features(
        #[inline(always)]
        || {
            for (slot, grid) in codes.iter_mut().zip(solved.block.grids()) {
                *slot = code(grid);
            }
        },
    );
}

impl Column {
    /// The name in a table's header, such as `max_moves`.
    pub const fn name(self) -> &'static str {
        DEFINITIONS[self as usize].name
    }

    pub(super) fn empty_cells(self, limit: Limit) -> Cells {
        let coded = |meaning| Cells::Coded(CodedCells::new(meaning));
        match DEFINITIONS[self as usize].values {
            Compute::Index => Cells::Sequence(0..0),
            Compute::Limit => {
                let limit = limit.get().unwrap_or(0).try_into().unwrap_or(i64::MAX);
                coded(Meaning::NumbersFrom(limit))
            }
            Compute::Numbers(_) => coded(Meaning::NumbersFrom(0)),
            Compute::Words(words, _) => coded(Meaning::words(words)),
            Compute::Texts(kind, _) => Cells::Text(TextCells::new(kind)),
        }
    }

    /// Adds a value for each board of the block.
    pub(super) fn compute(self, solved: &mut Solved<'_>, cells: &mut Cells) {
        let len = solved.block.len();
        match (&DEFINITIONS[self as usize].values, cells) {
            (Compute::Numbers(fill) | Compute::Words(_, fill), Cells::Coded(cells)) => {
                let codes = &mut [0; Block::CAPACITY][..len];
                fill(solved, codes);
                cells.extend(codes);
            }
            (Compute::Texts(_, push), Cells::Text(cells)) => {
                cells.extend_with(|texts| push(solved, texts));
            }
            (_, cells) => self.add_without_boards(len, solved.limit, cells),
        }
    }

    /// Adds what a row holds when nothing is known of its board.
    pub(super) fn add_without_boards(self, rows: usize, limit: Limit, cells: &mut Cells) {
        let code = match self {
            Column::MaxMoves if limit != Limit::NONE => 0,
            Column::Status => STATUSES.len() as u32 - 1,
            _ => MISSING,
        };
        match cells {
            Cells::Sequence(indices) => indices.end += rows as u64,
            Cells::Coded(cells) => cells.extend_repeated(code, rows),
            Cells::Text(cells) => (0..rows).for_each(|_| cells.push(None)),
        }
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Columns {
    pub fn iter(self) -> impl Iterator<Item = Column> {
        let wanted = DEFINITIONS.iter().filter(move |definition| (definition.is_wanted)(&self));
        wanted.map(|definition| definition.column)
    }
}
