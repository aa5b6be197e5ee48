//! The boards that `check` tries when it is given none: a built-in set, then fresh ones.
//!
//! Each board costs a process, and random boards are nearly all easy. So most are the result of a
//! short search (`climb`) for a board of some kind (`kinds`) that leaves a slip nowhere to hide.

mod climb;
mod kinds;
mod profile;
#[cfg(test)]
mod tests;

use crate::board::rules::{Turn, play};
use crate::board::symmetry::Symmetry;
use crate::board::{Board, Judge, Limit, Move, UnpackedBoard};
use crate::columns::Solver;
use crate::system::parallel::ScratchPool;
use crate::tools::generate::Random;
use climb::BoardMaker;
use kinds::Kind;

const MAX_BOARDS: usize = 500;
/// The random streams of the built-in set lie below this.
const FRESH_STREAMS: u64 = 1 << 32;

const TRAPS: &str = include_str!("../../../../datasets/traps.txt");
const RECORDS: &str = include_str!("../../../../datasets/marbles-records.txt");
const LARGEST_SEARCHES: &str = include_str!("largest_searches.txt");

pub(crate) struct Suite {
    judge: Judge,
    /// The built-in set, each entry with its random stream.
    entries: Vec<(Entry, u64)>,
    /// Which of the entries give another board each time.
    drawn: Vec<usize>,
    /// The record boards with their shortest wins, if the judge has no limit.
    records: Vec<(Board, Vec<Move>)>,
    makers: ScratchPool<BoardMaker>,
}

enum Entry {
    Fixed(Board),
    OfKind(&'static Kind),
    /// With an answer of this many moves.
    OfDepth(usize),
}

impl Suite {
    pub fn new(judge: Judge) -> Suite {
        let shipped = |text: &str| {
            let boards = Board::parse_all(text).expect("the shipped boards are valid");
            boards.into_iter().filter(move |board| judge.admits(board.grid()))
        };
        let mut solver = Solver::new(Limit::NONE);
        let records: Vec<_> = shipped(if judge.limit == Limit::NONE { RECORDS } else { "" })
            .filter_map(|board| solver.path(&board).map(|path| (board, path)))
            .collect();
        let deepest = records.iter().map(|(_, path)| path.len()).max().unwrap_or(0);

        // Each image has other keys, and its win in another place in the queue.
        let images = |board: Board| {
            let board = board.grid().unpack();
            let images = Symmetry::all(board.rows, board.cols);
            images.map(move |image| Entry::Fixed(Board::from_unpacked(&image.of_board(&board))))
        };
        let largest = shipped(LARGEST_SEARCHES).filter(|board| {
            solver.solve(board).moves().is_none_or(|moves| moves <= judge.limit.depth())
        });
        let depths = (1..=deepest).rev().map(Entry::OfDepth).collect();
        let mut groups: Vec<Vec<Entry>> = vec![depths, largest.flat_map(images).collect()];
        let mut entries: Vec<_> = shipped(TRAPS).map(|trap| (Entry::Fixed(trap), 0)).collect();
        let room = MAX_BOARDS - entries.len() - groups.iter().map(Vec::len).sum::<usize>();
        let counts = kinds::counts(judge, room);
        groups
            .extend(counts.map(|(kind, count)| (0..count).map(|_| Entry::OfKind(kind)).collect()));
        entries.extend(interleave(groups));

        let drawn = (0..entries.len()).filter(|&at| !matches!(entries[at].0, Entry::Fixed(_)));
        Suite { judge, drawn: drawn.collect(), entries, records, makers: ScratchPool::default() }
    }

    /// Of the built-in set.
    pub fn len(&self) -> u64 {
        self.entries.len() as u64
    }

    /// The built-in set comes first, whatever the seed. Fresh boards follow without end.
    pub fn board(&self, seed: u64, index: u64) -> Board {
        let (entry, mut random) = match index.checked_sub(self.len()) {
            None => (index as usize, Random::new(0, self.entries[index as usize].1)),
            Some(fresh) => {
                let entry = self.drawn[(fresh % self.drawn.len() as u64) as usize];
                (entry, Random::new(seed, FRESH_STREAMS + fresh))
            }
        };
        let new_maker = || BoardMaker::new(self.judge);
        let board = match self.entries[entry].0 {
            Entry::Fixed(ref board) => return board.clone(),
            Entry::OfKind(kind) => {
                self.makers.with(new_maker, |maker| maker.draw(kind, kind.effort(), random))
            }
            Entry::OfDepth(moves) => {
                let start = self.part_of_a_record(moves, &mut random);
                self.makers.with(new_maker, |maker| maker.vary(start, moves as u32, random))
            }
        };
        Board::from_unpacked(&board)
    }

    /// A record board, played along its shortest win until this many moves are left.
    fn part_of_a_record(&self, moves: usize, random: &mut Random) -> UnpackedBoard {
        let long_enough = self.records.iter().filter(|(_, path)| path.len() >= moves);
        let (record, path) = pick(long_enough.collect(), random);
        let mut board = record.grid().unpack();
        for &way in &path[..path.len() - moves] {
            if let Turn::Moved(to) = play(record.grid(), [board.pieces[0], board.pieces[1]], way) {
                board.pieces[..2].copy_from_slice(&to);
            }
        }
        pick(Symmetry::all(board.rows, board.cols).collect(), random).of_board(&board)
    }
}

fn pick<T>(mut choices: Vec<T>, random: &mut Random) -> T {
    choices.swap_remove(random.below(choices.len() as u64) as usize)
}

/// One of each group first, and the rest of each spread evenly: any start is a fair sample.
///
/// An entry's stream comes from its place in its group, so a new record changes few other boards.
fn interleave(groups: Vec<Vec<Entry>>) -> impl Iterator<Item = (Entry, u64)> {
    let mut placed = Vec::new();
    for (group, number) in groups.into_iter().zip(0..) {
        let len = group.len() as u64;
        for (entry, at) in group.into_iter().zip(0..) {
            placed.push(((at << 16) / len, (entry, number << 16 | at)));
        }
    }
    placed.sort_by_key(|&(place, _)| place);
    placed.into_iter().map(|(_, entry)| entry)
}
