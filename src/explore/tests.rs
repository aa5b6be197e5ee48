use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use super::Chance;
use super::generate::{Generator, GeneratorOptions, Wanted};
use crate::board::{Board, Limit, Puzzle};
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
