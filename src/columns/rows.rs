//! Turns what the passes found into rows of the results' table.

use super::passes::Findings;
use super::{Column, Passes, Results, Verdict};
use crate::board::{Answer, Block, Limit, MoveSet, Puzzle, Texts, write_canonical};
use crate::engine::Engine;
use crate::table::{Cells, CodedCells, Kind, MISSING, Meaning, TextCells};

const STATUSES: [&str; 4] = ["solved", "unsolved", "unsolvable", "invalid"];

impl Results {
    /// Solves the block, and adds a row for each of its boards.
    pub(crate) fn add_block(
        &mut self,
        block: &Block,
        guesses: &[&[u8]],
        engine: &mut dyn Engine,
        passes: &mut Passes,
    ) {
        let found = passes.run(engine, block, guesses, self.limit, self.wanted);
        self.add_rows(Some(block), found);
    }

    /// Adds the values of every wanted column, in the order of the table. The first call makes the
    /// columns, and needs no block.
    pub(super) fn add_rows(&mut self, block: Option<&Block>, found: &Findings) {
        let wanted = self.wanted;
        let infos = block.map_or(&[][..], Block::infos);
        let grids = || block.into_iter().flat_map(Block::grids);
        let moves = |answer: &Answer| answer.moves().unwrap_or(MISSING);
        self.answers.extend(&found.answers);
        if wanted.table {
            let puzzles = Puzzle::ALL.map(Puzzle::name);
            let no_win = if self.limit == Limit::NONE { 2 } else { 1 };
            let status = |&answer: &Answer| no_win * u32::from(answer == Answer::NO_WIN);
            self.add_constant(Column::Index, infos.len());
            self.add_words(Column::Puzzle, &puzzles, infos, |info| info.puzzle as u32);
            self.add_numbers(Column::Rows, infos, |info| info.rows.into());
            self.add_numbers(Column::Cols, infos, |info| info.cols.into());
            self.add_numbers(Column::Walls, &found.walls, |&walls| walls);
            self.add_words(Column::Status, &STATUSES, &found.answers, status);
            self.add_numbers(Column::Moves, &found.answers, moves);
            self.add_constant(Column::MaxMoves, infos.len());
        }
        if wanted.path {
            self.add_texts(Column::Path, Kind::Plain, |texts| texts.append(&found.paths));
        }
        if wanted.stats {
            self.add_numbers(Column::States, &found.stats, |stats| stats.states as u32);
            // A count of solutions may need 63 bits, which no code has.
            self.add_texts(Column::Solutions, Kind::Integer, |texts| {
                let mut digits = itoa::Buffer::new();
                for stats in &found.stats {
                    texts.push_with(|text| text.extend(digits.format(stats.solutions).bytes()));
                }
            });
        }
        if wanted.board {
            self.add_texts(Column::Board, Kind::Plain, |texts| {
                grids().for_each(|grid| texts.push_with(|text| grid.write_joined(text)));
            });
        }
        if wanted.best_moves {
            let code = |set: &MoveSet| if set.0 == 0 { MISSING } else { set.0.into() };
            self.add_words(Column::BestMoves, &MoveSet::LETTERS, &found.best_moves, code);
        }
        if wanted.canonical {
            self.add_texts(Column::Canonical, Kind::Plain, |texts| {
                let mut scratch = Vec::new();
                for grid in grids() {
                    texts.push_with(|text| write_canonical(grid, &mut scratch, text));
                }
            });
        }
        if wanted.grade {
            let grades = &found.grades;
            self.add_words(Column::Verdict, &Verdict::NAMES, grades, |grade| grade.verdict as u32);
            self.add_numbers(Column::Mistake, grades, |grade| grade.mistake.unwrap_or(MISSING));
            let unreadable = grades.iter().filter(|grade| grade.verdict == Verdict::Unreadable);
            self.unreadable += unreadable.count() as u64;
        }
        if wanted.free_text {
            self.add_texts(Column::ReadAs, Kind::Plain, |texts| texts.append(&found.read_as));
        }
        if wanted.move_values {
            let columns = [Column::MovesD, Column::MovesL, Column::MovesR, Column::MovesU];
            for (direction, column) in columns.into_iter().enumerate() {
                self.add_numbers(column, &found.move_values, |values| moves(&values[direction]));
            }
        }
        if wanted.solo {
            self.add_numbers(Column::SoloMoves, &found.solo_moves, moves);
        }
        if wanted.folds.is_some() {
            self.add_numbers(Column::Fold, &found.folds, |&fold| fold);
        }
    }

    pub(crate) fn add_bad_board(&mut self) {
        self.answers.push(Answer::INVALID);
        self.columns().into_iter().for_each(|column| self.add_constant(column, 1));
    }

    /// Adds values that do not depend on the boards: the index, the limit, or those of a bad board.
    fn add_constant(&mut self, column: Column, rows: usize) {
        let limit = self.limit.get().map(|limit| limit.try_into().unwrap_or(i64::MAX));
        let code = match column {
            Column::MaxMoves if limit.is_some() => 0,
            Column::Status => STATUSES.len() as u32 - 1,
            _ => MISSING,
        };
        let empty = || match column {
            Column::Index => Cells::Sequence(0..0),
            _ => Cells::Coded(CodedCells::new(Meaning::NumbersFrom(limit.unwrap_or(0)))),
        };
        match self.cells_or_insert(column, empty) {
            Cells::Sequence(indices) => indices.end += rows as u64,
            Cells::Coded(cells) => cells.extend_repeated(code, rows),
            Cells::Text(cells) => (0..rows).for_each(|_| cells.push(None)),
        }
    }

    fn add_numbers<T>(&mut self, column: Column, items: &[T], number: impl Fn(&T) -> u32) {
        self.add_words(column, &[], items, number);
    }

    /// Adds a code for each item. It stands for one of the words, or for itself if there are none.
    fn add_words<T>(
        &mut self,
        column: Column,
        words: &[&str],
        items: &[T],
        code: impl Fn(&T) -> u32,
    ) {
        let meaning =
            || if words.is_empty() { Meaning::NumbersFrom(0) } else { Meaning::words(words) };
        let codes = &mut [0; Block::CAPACITY][..items.len()];
        codes.iter_mut().zip(items).for_each(|(slot, item)| *slot = code(item));
        let empty = || Cells::Coded(CodedCells::new(meaning()));
        if let Cells::Coded(cells) = self.cells_or_insert(column, empty) {
            cells.extend(codes);
        }
    }

    /// Adds the texts that `write` pushes. An empty one is missing.
    fn add_texts(&mut self, column: Column, kind: Kind, write: impl FnOnce(&mut Texts)) {
        let empty = || Cells::Text(TextCells::new(kind));
        if let Cells::Text(cells) = self.cells_or_insert(column, empty) {
            cells.extend_with(write);
        }
    }

    fn cells_or_insert(&mut self, column: Column, empty: impl FnOnce() -> Cells) -> &mut Cells {
        let place = self.place(column).unwrap_or_else(|| {
            self.columns.push(column);
            self.table.add(column.name(), empty());
            self.columns.len() - 1
        });
        &mut self.table.fields[place].cells
    }
}
