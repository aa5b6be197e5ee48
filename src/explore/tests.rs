use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::ops::ControlFlow;

use proptest::prelude::*;

use super::random::Chance;
use super::*;
use crate::board::{Board, Limit, Puzzle};
use crate::error::ErrorKind;
use crate::parallel::{Monitor, WorkerPool};
use crate::testing::*;

fn boards(options: &GeneratorOptions, count: u64) -> Vec<Board> {
    let mut source = BoardSource::default();
    (0..count)
        .map(|index| {
            Board::from_unpacked(source.board(options, index, &Monitor::default()).unwrap())
        })
        .collect()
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

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn packed_draws_are_the_plain_draws(
        puzzle in prop::sample::select(&Puzzle::ALL[..]),
        (rows, cols) in (1..=64usize, prop_oneof![1..=64usize, 62..=64usize]),
        percents in [0..=100u64, 0..=100u64],
        seed: u64,
    ) {
        prop_assume!(puzzle.has_room(rows, cols));
        let [least, most] = [percents[0].min(percents[1]), percents[1]].map(Chance::percent);
        let (rows, cols, walls) = (rows..=rows, cols..=cols, least..=most);
        let generator = Generator::new(puzzle, 8).size(Sizes::new(rows.clone(), cols.clone())?);
        let packed = generator.walls(Walls(walls.clone())).seed(seed).run()?;
        let plain = boards(&GeneratorOptions { puzzle, rows, cols, walls, seed, wanted: None }, 8);
        for (packed, plain) in packed.grids().zip(plain.iter().map(Board::grid)) {
            prop_assert_eq!(packed.info, plain.info);
            prop_assert_eq!(&packed.words[..plain.words.len()], plain.words);
        }
        prop_assert_eq!(packed.len(), 8);
    }
}

#[test]
fn the_library_makes_the_boards_that_the_command_writes() {
    let coins = Generator::new(Puzzle::Coins, 20_000).start(7).seed(3);
    let wanted = Generator::new(Puzzle::Marbles, 700).moves(Wanted::Moves(6..=7));
    for generator in [coins.clone(), coins.size("1..9x2..5".parse().unwrap()), wanted] {
        let (mut text, mut packed, mut last) = (Vec::<u8>::new(), Vec::new(), None);
        let pool = WorkerPool::new(1).unwrap();
        let append = |boards: &[u8], _| {
            text.extend(boards);
            Ok(())
        };
        generator.write_clean(&pool, append).unwrap();
        let progress = |progress| {
            last = Some(progress);
            ControlFlow::Continue(())
        };
        let boards = generator.run_with(progress).unwrap();
        boards.write(&mut packed).unwrap();
        assert!(packed == text);
        let count = boards.len() as u64;
        assert_eq!(last.map(|last| (last.done, last.total)), Some((count, Some(count))));
    }
}

#[test]
fn a_generator_stops_within_a_board_that_is_never_found() {
    let generator = Generator::new(Puzzle::Marbles, 9).moves(Wanted::Moves(999..=999));
    let error = generator.run_with(|_| ControlFlow::Break(())).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Stopped);
}

#[test]
fn senseless_options_are_errors() {
    let one = Generator::new(Puzzle::Marbles, 1);
    let cases = [
        (one.clone().size("3x4".parse().unwrap()).run().err(), "3x4 has no room"),
        (one.clone().moves(Wanted::Moves(0..=0)).run().err(), "won in 0 moves"),
        (one.clone().start(1 << 63).run().err(), "past 2^63 - 1"),
        (one.start(u64::MAX).run().err(), "past 2^63 - 1"),
        (Generator::new(Puzzle::Coins, 1 << 50).run().err(), "do not fit in memory"),
        (Sizes::new(1..=65, 4..=4).err(), "from 1 to 64"),
        ("4..10".parse::<Sizes>().err(), "ROWSxCOLS"),
        (Walls::new(f64::NAN..=1.0).err(), "from 0 to 1"),
        (Walls::new(0.5..=0.4).err(), "reversed"),
    ];
    for (error, message) in cases {
        let error = error.expect(message);
        assert!(error.kind() == ErrorKind::Usage && error.to_string().contains(message), "{error}");
    }
}
