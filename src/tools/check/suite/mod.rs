//! The boards that `check` tries when it is given none: a built-in set, and then fresh ones.
//!
//! Each board costs a process, and nearly all random boards are easy. So the set was searched for
//! ahead of time, as `boards.txt` describes, and a fresh board is a variation of one from the set.

#[cfg(test)]
mod tests;

use std::cell::LazyCell;
use std::time::{Duration, Instant};

use crate::board::symmetry::Symmetry;
use crate::board::{Board, Judge, Stats};
use crate::columns::Solver;
use crate::tools::generate::{Climber, Random, Strategy};

/// Returns the judge's built-in set.
pub(crate) fn built_in_boards(judge: Judge) -> Vec<Board> {
    let lines = include_str!("boards.txt").lines().filter_map(|line| line.split_once(' '));
    let own = lines.filter(|(judges, _)| judges.contains(judge.number));
    own.map(|(_, board)| board.parse().expect("the built-in boards are valid")).collect()
}

/// Makes variations of the set's boards, until this much time has passed since the first.
pub(crate) fn fresh_boards(
    set: &[Board],
    judge: Judge,
    seed: u64,
    time: Duration,
) -> impl Iterator<Item = Board> {
    let mut solver = Solver::new(judge.limit);
    let started = LazyCell::new(Instant::now);
    (0..).take_while(move |_| started.elapsed() < time).map(move |index| {
        let mut random = Random::new(seed, index);
        let board = &set[random.below(set.len() as u64) as usize];
        vary(board, &mut solver, random)
    })
}

/// Turns or mirrors a board, and then climbs among the boards with the same answer.
///
/// A board is higher if it has more states in which a slip can show, and fewer shortest wins, since
/// a slip that spoils one shortest win goes unseen while another is left.
fn vary(board: &Board, solver: &mut Solver, mut random: Random) -> Board {
    let answer = solver.solve(board);
    let symmetry = Symmetry::new(board.rows(), board.cols(), random.below(8) as usize);
    let start = symmetry.of_board(&board.grid().unpack());
    let mut climber = Climber::new(start, Strategy::for_boards(board.puzzle()), random);
    // Counting this many states takes about as long as starting a process. Once they are spent,
    // every change that keeps the answer is accepted.
    let mut states_left = 40_000;
    for _ in 0..board.rows() * board.cols() {
        let trial = Board::from_unpacked(&climber.trial);
        match solver.solve(&trial) == answer {
            false => {}
            true if states_left <= 0 => climber.consider(u32::MAX),
            true => {
                let Stats { states, solutions } = solver.stats(&trial);
                states_left -= states;
                climber.consider((states / solutions.max(1)) as u32);
            }
        }
        climber.propose();
    }
    Board::from_unpacked(&climber.board)
}
