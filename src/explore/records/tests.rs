use std::collections::HashSet;

use proptest::prelude::*;

use super::backward::backward_search;
use super::census::Census;
use super::mine::Mine;
use crate::board::symmetry::{Symmetry, canonical_text};
use crate::board::{Board, Limit, Puzzle};
use crate::engine::Solver;
use crate::parallel::{Flow, WorkerPool};
use crate::testing::*;

fn census(puzzle: Puzzle, rows: usize, cols: usize, shard: u64, shards: u64) -> Vec<u64> {
    let census = Census::new(puzzle, rows, cols).unwrap();
    let turns = census.shard(shard, shards);
    let tally = census.run(&WorkerPool::new(2).unwrap(), turns, &()).unwrap();
    let hardest = tally
        .hardest
        .map(|(_, board)| Solver::new(Limit::NONE).solve(&Board::from_unpacked(&board)));
    assert_eq!(
        hardest.and_then(|outcome| outcome.moves()).unwrap_or(0) as usize,
        tally.boards.len() - 1
    );
    tally.boards
}

fn tally(answers: impl IntoIterator<Item = u32>, counts: &mut Vec<u64>) {
    for answer in answers {
        counts.resize(counts.len().max(answer as usize + 1), 0);
        counts[answer as usize] += 1;
    }
}

fn assert_census_counts_every_board(puzzle: Puzzle, rows: usize, cols: usize) {
    let (mut solver, mut counts, mut boards) =
        (Solver::new(Limit::NONE), Vec::new(), every_board(puzzle, rows, cols));
    loop {
        let outcomes = solver.solve_batch(&boards.by_ref().take(4096).collect::<Vec<_>>());
        if outcomes.is_empty() {
            return assert_eq!(census(puzzle, rows, cols, 0, 1), counts, "{puzzle} {rows}x{cols}");
        }
        tally(outcomes.into_iter().map(|outcome| outcome.moves().unwrap_or(0)), &mut counts);
    }
}

fn assert_censuses_up_to(puzzle: Puzzle, rows: usize, cols: usize) {
    let sizes = (1..=rows).flat_map(|rows| (1..=cols).map(move |cols| (rows, cols)));
    for (rows, cols) in sizes.filter(|&(rows, cols)| puzzle.has_room(rows, cols)) {
        assert_census_counts_every_board(puzzle, rows, cols);
    }
}

#[test]
fn a_census_equals_solving_every_board() {
    assert_censuses_up_to(Puzzle::Marbles, 6, 5);
    assert_censuses_up_to(Puzzle::Coins, 4, 3);
    assert_census_counts_every_board(Puzzle::Coins, 4, 4);
}

#[test]
#[ignore = "a long run: see docs/records.md"]
fn a_census_equals_solving_every_board_up_to_marbles_6x6_and_coins_4x5() {
    assert_censuses_up_to(Puzzle::Marbles, 6, 6);
    assert_censuses_up_to(Puzzle::Coins, 4, 5);
}

#[test]
fn shards_add_up_and_are_about_equal() {
    let shards: Vec<_> = (0..7).map(|shard| census(Puzzle::Marbles, 6, 6, shard, 7)).collect();
    let whole = census(Puzzle::Marbles, 6, 6, 0, 1);
    let sum = |moves: usize| shards.iter().filter_map(|shard| shard.get(moves)).sum::<u64>();
    assert_eq!((0..whole.len()).map(sum).collect::<Vec<_>>(), whole);
    let all = whole.iter().sum::<u64>();
    assert_eq!(all, (16 * 15 * 14) << 13);
    assert!(shards.iter().all(|shard| (7 * shard.iter().sum::<u64>()).abs_diff(all) < all / 8));
}

#[test]
fn mining_gives_the_same_distinct_boards_on_any_threads() {
    for (puzzle, rows, cols) in [(Puzzle::Marbles, 7, 7), (Puzzle::Coins, 4, 6)] {
        let mined = |threads| {
            let mine = Mine { puzzle, rows, cols, seed: 3, top: 12, walkers: Mine::WALKERS };
            let finds = mine
                .run(&WorkerPool::new(threads).unwrap(), 30_001, |_, _| Flow::Continue)
                .unwrap();
            finds
                .boards()
                .map(|(moves, text)| (moves, Board::parse_all(text).unwrap().remove(0)))
                .collect::<Vec<_>>()
        };
        let finds = mined(1);
        assert_eq!(finds, mined(3));
        let (moves, boards): (Vec<u32>, Vec<Board>) = finds.into_iter().unzip();
        assert!(moves.is_sorted_by(|a, b| a >= b) && moves[11] >= 8, "{moves:?}");
        assert!(
            answers(&mut *textbook(), &boards, Limit::NONE).iter().map(|answer| answer.0).eq(moves)
        );
        let images = |board: &Board| {
            let images = Symmetry::all(rows, cols)
                .map(|symmetry| Board::from_unpacked(&symmetry.of_board(&board.grid().unpack())));
            images.collect::<HashSet<_>>()
        };
        assert!(
            (0..12).all(|at| boards[..at]
                .iter()
                .all(|earlier| !images(&boards[at]).contains(earlier)))
        );
    }
}

#[test]
fn a_board_and_its_images_have_one_canonical_text() {
    let canonical = |rows| canonical_text(&board(rows).grid().unpack());
    assert_eq!(canonical("o.#/o../..."), canonical("..#/.../.oo"));
    assert_ne!(canonical("o.#/o../..."), canonical("o../o../..#"));
}

fn assert_backward_search_solves_every_placement(board: &Board) {
    let (grid, mut unpacked) = (board.grid(), board.grid().unpack());
    let floor: Vec<_> =
        grid.cells().filter(|&cell| !grid.is_wall(cell) && Some(cell) != grid.hole()).collect();
    let pairs = floor.iter().flat_map(|&a| floor.iter().map(move |&b| [a, b]));
    let placed = |pieces: [_; 2]| {
        unpacked.pieces[..2].copy_from_slice(&pieces);
        Board::from_unpacked(&unpacked)
    };
    let all: Vec<_> = pairs
        .filter(|[a, b]| a < b || a > b && grid.puzzle() == Puzzle::Marbles)
        .map(placed)
        .collect();
    let mut right = Vec::new();
    tally(
        answers(&mut *textbook(), &all, Limit::NONE).into_iter().map(|answer| answer.0),
        &mut right,
    );

    let (mut search, mut counts) = (backward_search(grid.puzzle()), vec![0; right.len()]);
    assert_eq!(search.hardest(&unpacked).map_or(0, |(moves, _)| moves) as usize, right.len() - 1);
    search.count(1, &mut counts);
    assert_eq!(counts, right);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_backward_search_equals_solving_every_placement(
        board in prop_oneof![boards_of(Puzzle::Marbles, 11), boards_of(Puzzle::Coins, 8)],
    ) {
        assert_backward_search_solves_every_placement(&board);
    }
}
