use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use proptest::prelude::*;

use super::Chance;
use super::backward::backward_search;
use super::census::Census;
use super::generate::{Generator, GeneratorOptions, Wanted};
use super::mine::Mine;
use super::symmetry::{Symmetry, canonical_text};
use crate::board::{Board, Limit, Puzzle};
use crate::engine::Solver;
use crate::parallel::{Flow, WorkerPool};
use crate::testing::*;

fn boards(options: &GeneratorOptions, count: u64) -> Vec<Board> {
    let mut generator = Generator::default();
    (0..count).map(|index| Board::from_unpacked(generator.board(options, index).unwrap())).collect()
}

/// Pearson's test, at five standard deviations. `chance` gives each kind's probability.
#[track_caller]
fn assert_distributed<K: Eq + Hash>(
    draws: impl IntoIterator<Item = K>,
    kinds: usize,
    chance: impl Fn(&K) -> f64,
) {
    let mut counts = HashMap::new();
    draws.into_iter().for_each(|kind| *counts.entry(kind).or_insert(0.0) += 1.0);
    assert_eq!(counts.len(), kinds);
    let (total, freedom) = (counts.values().sum::<f64>(), kinds as f64 - 1.0);
    let misfit: f64 = counts
        .iter()
        .map(|(kind, count)| (count - total * chance(kind)).powi(2) / (total * chance(kind)))
        .sum();
    assert!(
        (misfit - freedom).abs() < 5.0 * (2.0 * freedom).sqrt(),
        "chi-squared {misfit} with {freedom} degrees"
    );
}

#[test]
fn every_small_board_comes_as_often_as_it_should() {
    for (puzzle, rows, cols, placements, free) in
        [(Puzzle::Marbles, 4, 5, 120, 3), (Puzzle::Coins, 3, 2, 15, 4)]
    {
        let walls = Chance::percent(30)..=Chance::percent(30);
        let options = GeneratorOptions {
            rows: rows..=rows,
            cols: cols..=cols,
            walls,
            ..GeneratorOptions::standard(puzzle)
        };
        assert_distributed(boards(&options, 150_000), placements << free, |board| {
            let walls = board.grid().inner_walls() as i32;
            0.3f64.powi(walls) * 0.7f64.powi(free - walls) / placements as f64
        });
    }
}

#[test]
fn sizes_are_uniform_among_those_with_room() {
    let options = GeneratorOptions {
        rows: 1..=7,
        cols: 3..=6,
        ..GeneratorOptions::standard(Puzzle::Marbles)
    };
    assert_distributed(
        boards(&options, 30_000).iter().map(|board| (board.rows(), board.cols())),
        17,
        |_| 1.0 / 17.0,
    );
}

#[test]
fn walls_are_independent_across_rows_boards_and_seeds() {
    let half = Chance::percent(50);
    let options = |seed| GeneratorOptions {
        rows: 64..=64,
        cols: 33..=33,
        walls: half..=half,
        seed,
        ..GeneratorOptions::standard(Puzzle::Coins)
    };
    let (one, other) = (boards(&options(0), 10_001), boards(&options(1), 10_000));
    let corner = |board: &Board, row| board.grid().wall_row(row) >> 31;
    let samples = one.windows(2).zip(&other).map(|(pair, other)| {
        [corner(&pair[0], 63), corner(&pair[0], 62), corner(&pair[1], 63), corner(other, 63)]
    });
    assert_distributed(samples, 256, |_| 1.0 / 256.0);
}

#[test]
fn a_range_of_walls_gives_each_board_its_own_chance() {
    // With a uniform chance, every count of walls is as likely as any other.
    let options = GeneratorOptions {
        rows: 3..=3,
        cols: 7..=7,
        walls: Chance::percent(0)..=Chance::percent(100),
        ..GeneratorOptions::standard(Puzzle::Coins)
    };
    assert_distributed(
        boards(&options, 20_000).iter().map(|board| board.grid().inner_walls()),
        20,
        |_| 0.05,
    );
}

#[test]
fn wanted_boards_have_the_wanted_answers() {
    for puzzle in Puzzle::ALL {
        let answers = |wanted| {
            let boards = boards(
                &GeneratorOptions { wanted: Some(wanted), ..GeneratorOptions::standard(puzzle) },
                40,
            );
            answers(&mut *textbook(), &boards, Limit::NONE)
                .into_iter()
                .map(|answer| answer.0)
                .collect::<HashSet<_>>()
        };
        assert_eq!(answers(Wanted::Moves(10..=11)), HashSet::from([10, 11]));
        assert_eq!(answers(Wanted::Moves(0..=1)), HashSet::from([1]));
        assert_eq!(answers(Wanted::Unsolvable), HashSet::from([0]));
    }
}

#[test]
fn max_draws_shrinks_with_the_cost_of_a_draw() {
    let max_draws = |puzzle, side, most| {
        let wanted = Some(Wanted::Moves(1..=most));
        GeneratorOptions {
            rows: side..=side,
            cols: side..=side,
            wanted,
            ..GeneratorOptions::standard(puzzle)
        }
        .max_draws()
    };
    assert_eq!(
        [max_draws(Puzzle::Marbles, 10, 999), max_draws(Puzzle::Coins, 20, 999)],
        [20_000_000, 5_000_000]
    );
    assert_eq!(
        [max_draws(Puzzle::Marbles, 64, 12), max_draws(Puzzle::Marbles, 64, 999)],
        [244_140, 2_384]
    );
}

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
