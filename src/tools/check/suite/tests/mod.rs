mod slips;
mod solver;

use std::collections::HashSet;
use std::sync::LazyLock;

use super::kinds::{Goal, Kind, NO_WIN, Placement, Size};
use super::profile::{Profile, Profiler};
use super::*;
use crate::board::{Answer, Puzzle};
use crate::tools::check::Question;
use slips::*;
use solver::Slip;

/// Each judge with its built-in set.
static SETS: LazyLock<[(Judge, Vec<Board>); 5]> = LazyLock::new(|| {
    let set = |judge| {
        let suite = Suite::new(judge);
        (judge, (0..suite.len()).map(|index| suite.board(0, index)).collect())
    };
    // The other tests wait for these, so their cores are free.
    std::thread::scope(|scope| {
        Judge::ALL.map(|judge| scope.spawn(move || set(judge))).map(|made| made.join().unwrap())
    })
});

/// The places of the boards that a solver with this slip fails on.
fn failures(judge: Judge, boards: &[Board], slip: Slip) -> impl Iterator<Item = usize> {
    let question = Question { judge: Some(judge), limit: judge.limit };
    let outcomes = Solver::new(judge.limit).solve_batch(boards);
    (0..boards.len()).filter(move |&at| {
        let reply = solver::Solver { board: &boards[at], slip }.reply(judge);
        let right = outcomes[at].moves().map_or(Answer::NO_WIN, Answer);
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
        assert_eq!(boards.len(), MAX_BOARDS);
        for board in boards {
            assert!(judge.admits(board.grid()));
            assert_eq!(&board.to_string().parse::<Board>().unwrap(), board);
        }
        assert!(boards.iter().collect::<HashSet<_>>().len() >= MAX_BOARDS - 10);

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
fn the_seed_chooses_the_fresh_boards_and_leaves_the_set_alone() {
    for (judge, boards) in &*SETS {
        let suite = Suite::new(*judge);
        assert_eq!(suite.board(7, 40), boards[40]);
        let fresh = |seed| (0..8).map(|at| suite.board(seed, suite.len() + at)).collect::<Vec<_>>();
        let one = fresh(0);
        let other = fresh(1);
        assert_eq!(one, fresh(0));
        assert!(one.iter().all(|board| judge.admits(board.grid())));
        // Boards as deep as the record have few variants, and may repeat.
        let new = one.iter().filter(|board| !other.contains(board) && !boards.contains(board));
        assert!(new.count() >= 6, "{}", judge.number);
    }
}

#[test]
fn a_profile_counts_the_shortest_wins() {
    let mut profiler = Profiler::new();
    for (judge, boards) in &*SETS {
        for board in &boards[..30] {
            let wins = profiler.profile(board.grid(), judge.limit).wins;
            assert_eq!(wins, Solver::new(judge.limit).stats(board).solutions as u64);
        }
    }
}

/// Prints boards for `largest_searches.txt`. Run it with `--release -- --ignored --nocapture`.
#[test]
#[ignore = "takes minutes"]
fn mine_the_largest_searches() {
    let [_, limited, _, unlimited, coins] = Judge::ALL;
    let wanted = [
        (limited, 10..=10, Goal::Queue, 6),
        (limited, 10..=10, Goal::Frontier, 1),
        (unlimited, 11..=NO_WIN - 1, Goal::Queue, 3),
        (unlimited, 11..=NO_WIN - 1, Goal::Frontier, 1),
        (unlimited, NO_WIN..=NO_WIN, Goal::Queue, 1),
        (coins, 10..=10, Goal::Queue, 6),
        (coins, 10..=10, Goal::Frontier, 1),
    ];
    for ((judge, answers, goal, count), seed) in wanted.into_iter().zip(0..) {
        let kind =
            Kind { size: Size::Full, walls: 10..=25, placement: Placement::Any, answers, goal };
        let mut maker = BoardMaker::new(judge);
        let mut profiler = Profiler::new();
        let mut found = Vec::from_iter((0..count + 3).map(|index| {
            let board = maker.draw(&kind, 30_000_000, Random::new(seed, index as u64));
            let board = Board::from_unpacked(&board);
            (profiler.profile(board.grid(), judge.limit), board)
        }));
        found.sort_by_key(|(profile, _)| std::cmp::Reverse(profile.score(goal)));
        for (Profile { states, frontier, .. }, board) in &found[..count] {
            let moves = Solver::new(judge.limit).solve(board).moves().unwrap_or(NO_WIN);
            assert!(kind.answers.contains(&moves));
            println!("For {}, {states} states and {frontier} at one depth\n{board}", judge.number);
        }
    }
}
