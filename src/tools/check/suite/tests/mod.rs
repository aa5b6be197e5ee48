mod slips;
mod solver;

use std::collections::HashSet;
use std::sync::LazyLock;

use super::*;
use crate::board::{Limit, Puzzle};
use crate::tools::check::Question;
use slips::*;
use solver::Slip;

const TRAPS: &str = include_str!("../../../../../datasets/traps.txt");
const RECORDS: &str = include_str!("../../../../../datasets/marbles-records.txt");

static SETS: LazyLock<[(Judge, Vec<Board>); 5]> =
    LazyLock::new(|| Judge::ALL.map(|judge| (judge, built_in_boards(judge))));

/// Finds the places of the boards that a solver with this slip fails on.
fn failures(judge: Judge, boards: &[Board], slip: Slip) -> impl Iterator<Item = usize> {
    let question = Question { judge: Some(judge), limit: judge.limit };
    let outcomes = Solver::new(judge.limit).solve_batch(boards);
    (0..boards.len()).filter(move |&at| {
        let reply = solver::Solver { board: &boards[at], slip }.reply(judge);
        let right = outcomes[at].moves();
        question.judge(boards[at].grid(), right, reply.as_bytes()).is_err()
    })
}

fn common_slips(puzzle: Puzzle) -> Vec<(&'static str, Slip)> {
    [COMMON, if puzzle == Puzzle::Marbles { COMMON_IN_MARBLES } else { COMMON_IN_COINS }].concat()
}

fn all_slips(judge: Judge) -> Vec<(&'static str, Slip)> {
    let own = if judge.puzzle == Puzzle::Marbles { RARE_IN_MARBLES } else { RARE_IN_COINS };
    let paths = if judge.wants_path { RARE_IN_PATHS } else { &[] };
    let deep = if judge.limit == Limit::NONE { RARE_WITH_NO_LIMIT } else { &[] };
    [&common_slips(judge.puzzle), RARE_IN_BOTH, own, paths, deep].concat()
}

#[test]
fn the_traps_catch_the_common_slips() {
    for judge in [Judge::ALL[1], Judge::ALL[4]] {
        let mut traps = Board::parse_all(TRAPS).unwrap();
        traps.retain(|trap| judge.admits(trap.grid()));
        for (name, slip) in common_slips(judge.puzzle) {
            assert!(failures(judge, &traps, slip).next().is_some(), "{}: {name}", judge.puzzle);
        }
    }
}

#[test]
fn each_set_catches_every_slip_most_of_them_early_and_passes_a_right_solver() {
    for (judge, boards) in &*SETS {
        assert_eq!(failures(*judge, boards, Slip::None).next(), None);
        let firsts: Vec<_> = all_slips(*judge)
            .into_iter()
            .map(|(name, slip)| (name, failures(*judge, boards, slip).next()))
            .collect();
        let missed: Vec<_> = firsts.iter().filter(|(_, first)| first.is_none()).collect();
        assert!(missed.is_empty(), "{}: {missed:?}", judge.number);
        let early = firsts.iter().filter(|(_, first)| *first < Some(100)).count();
        assert!(10 * early >= 8 * firsts.len(), "{}: {firsts:?}", judge.number);
    }
}

#[test]
fn each_set_is_small_valid_and_has_every_answer() {
    for (judge, boards) in &*SETS {
        assert_eq!(boards.len(), 500);
        for board in boards {
            assert!(judge.admits(board.grid()));
            assert_eq!(&board.to_string().parse::<Board>().unwrap(), board);
        }
        assert!(boards.iter().collect::<HashSet<_>>().len() >= 490);

        let mut solver = Solver::new(Limit::NONE);
        let records = solver.solve_batch(&Board::parse_all(RECORDS).unwrap());
        let record = records.iter().filter_map(|outcome| outcome.moves()).max().unwrap();
        let answers: HashSet<_> = solver.solve_batch(boards).iter().map(|it| it.moves()).collect();
        let deepest = if judge.limit == Limit::NONE { record } else { 11 };
        for answer in (1..=deepest).map(Some).chain([None]) {
            assert!(answers.contains(&answer), "{}: {answer:?}", judge.number);
        }
    }
}

#[test]
fn each_set_begins_with_the_traps() {
    for (judge, boards) in &*SETS {
        let mut traps = Board::parse_all(TRAPS).unwrap();
        traps.retain(|trap| judge.admits(trap.grid()));
        assert!(traps.len() >= 5 && boards.starts_with(&traps), "{}", judge.number);
    }
}

#[test]
fn the_seed_chooses_fresh_boards_that_the_judge_admits() {
    for (judge, set) in &*SETS {
        let fresh =
            |seed| fresh_boards(set, *judge, seed, Duration::MAX).take(12).collect::<Vec<_>>();
        let one = fresh(0);
        let other = fresh(1);
        assert_eq!(one, fresh(0));
        for board in &one {
            assert!(judge.admits(board.grid()));
            assert_eq!(&board.to_string().parse::<Board>().unwrap(), board);
        }
        // The smallest and the deepest boards have few variations, so they may repeat.
        let new = one.iter().filter(|board| !other.contains(board) && !set.contains(board));
        assert!(new.count() >= 9, "{}", judge.number);
    }
}

#[test]
fn fresh_boards_alone_catch_most_slips() {
    for (judge, set) in [&SETS[1], &SETS[4]] {
        let mut fresh: Vec<_> = fresh_boards(set, *judge, 0, Duration::MAX).take(100).collect();
        let known: HashSet<_> = set.iter().map(Board::canonical).collect();
        fresh.retain(|board| !known.contains(&board.canonical()));
        let slips = all_slips(*judge);
        let is_caught = |slip| failures(*judge, &fresh, slip).next().is_some();
        let caught = slips.iter().filter(|(_, slip)| is_caught(*slip)).count();
        assert!(4 * caught >= 3 * slips.len(), "{}: {caught} of {}", judge.number, slips.len());
    }
}
