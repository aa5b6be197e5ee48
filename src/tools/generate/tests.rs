use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::ops::{ControlFlow, RangeInclusive};

use proptest::prelude::*;
use proptest::strategy::Strategy;

use super::random::Chance;
use super::*;
use crate::board::{Block, Board, Limit, Puzzle, UnpackedBoard};
use crate::system::{ErrorKind, Monitor, Simd};
use crate::testing::*;

fn boards(options: &GeneratorOptions, count: u64) -> Vec<Board> {
    let mut generator = Generator::new(options.puzzle, count);
    generator.options = options.clone();
    generator.run().unwrap().iter().collect()
}

fn percent(percent: u64) -> Chance {
    Chance::new(percent as f64 / 100.0).unwrap()
}

/// Draws the stream's next board, a cell at a time.
fn plain_draw(options: &GeneratorOptions, random: &mut Random) -> Board {
    let puzzle = options.puzzle;
    let mut board = loop {
        let [rows, cols] = [&options.sizes.rows, &options.sizes.cols]
            .map(|sides| sides.start() + random.below(sides.clone().count() as u64) as usize);
        if puzzle.has_room(rows, cols) {
            break UnpackedBoard::new(puzzle, rows, cols);
        }
    };
    let cells = puzzle.inner_cells(board.rows, board.cols);
    let mut free = cells.clone();
    for piece in 0..3 {
        let place = random.below(free.len() as u64) as usize;
        if piece < puzzle.pieces().len() {
            board.pieces[piece] = free.remove(place);
        }
    }
    let (Chance(least), Chance(most)) = options.walls.clone().into_inner();
    let chance = least + random.below(most - least + 1);
    let width = puzzle.inner(board.cols);
    for cells in cells.chunks(64 / width * width) {
        let tosses = [(); 32].map(|()| random.word());
        for (bit, cell) in cells.iter().enumerate() {
            let first_heads = tosses.iter().position(|heads| heads >> bit & 1 == 1);
            let digit = first_heads.map_or(0, |toss| chance >> (31 - toss) & 1);
            board.set_wall(*cell, free.contains(cell) && (digit == 1 || chance == 1 << 32));
        }
    }
    Board::from_unpacked(&board)
}

/// Applies Pearson's chi-squared test, at five standard deviations. `chance` gives each kind's probability.
#[track_caller]
fn assert_distributed<K: Eq + Hash>(
    draws: impl IntoIterator<Item = K>,
    kinds: usize,
    chance: impl Fn(&K) -> f64,
) {
    let mut counts = HashMap::new();
    draws.into_iter().for_each(|kind| *counts.entry(kind).or_insert(0.0) += 1.0);
    assert_eq!(counts.len(), kinds);
    let total = counts.values().sum::<f64>();
    let freedom = kinds as f64 - 1.0;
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
        let walls = percent(30)..=percent(30);
        let options = GeneratorOptions {
            sizes: Sizes { rows: rows..=rows, cols: cols..=cols },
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
        sizes: Sizes { rows: 1..=7, cols: 3..=6 },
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
    let half = percent(50);
    let options = |seed| GeneratorOptions {
        sizes: Sizes { rows: 64..=64, cols: 33..=33 },
        walls: half..=half,
        named_seed: Some(seed),
        ..GeneratorOptions::standard(Puzzle::Coins)
    };
    let one = boards(&options(0), 10_001);
    let other = boards(&options(1), 10_000);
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
        sizes: Sizes { rows: 3..=3, cols: 7..=7 },
        walls: percent(0)..=percent(100),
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
        let options = GeneratorOptions::of_size(puzzle, (side, side));
        redraw::max_draws(&GeneratorOptions { wanted, ..options })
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

/// Generates one value, or a range.
fn ranges(most: usize) -> impl Strategy<Value = RangeInclusive<usize>> {
    let end = prop_oneof![4 => 0..=most / 3, 1 => 0..=most, 1 => most - 2..=most];
    (end, 0..=most, 0..4).prop_map(|(end, start, kind)| match kind {
        0 => start.min(end)..=end,
        _ => end..=end,
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn drawn_blocks_hold_the_plain_draws(
        puzzle in prop::sample::select(&Puzzle::ALL[..]),
        sides in [ranges(63), ranges(63)],
        percents in ranges(100),
        seed: u64,
    ) {
        let [rows, cols] = sides.map(|sides| sides.start() + 1..=sides.end() + 1);
        prop_assume!(puzzle.has_room(*rows.end(), *cols.end()));
        let chance = |share: &usize| percent(*share as u64);
        let walls = chance(percents.start())..=chance(percents.end());
        let sizes = Sizes { rows, cols };
        let options = GeneratorOptions { sizes, walls, ..GeneratorOptions::standard(puzzle) };

        // A full group of lanes, and two boards on their own.
        let mut random = Random::new(seed, 0);
        let mut block = Block::new();
        options.draw_each((0..34).map(|_| options.split_off(&mut random)), &mut block);
        prop_assert_eq!(block.len(), 34);
        let mut random = Random::new(seed, 0);
        for drawn in block.grids() {
            let plain = plain_draw(&options, &mut random);
            prop_assert_eq!(drawn.info, plain.grid().info);
            prop_assert_eq!(&drawn.words[..drawn.info.words()], plain.grid().words);
        }
    }
}

fn default_seed(puzzle: Puzzle, [size, walls, moves]: [&str; 3], climbs: bool) -> u64 {
    let generator = Generator::new(puzzle, 1).size(size.parse().unwrap()).climb(climbs);
    let generator = generator.walls(walls.parse().unwrap());
    moves.parse().into_iter().fold(generator, Generator::moves).seed_in_use()
}

/// Stored commands depend on these seeds. If this fails, fix the hash, not the test.
#[test]
fn the_default_seeds_never_change() {
    let golden = [
        (Puzzle::Marbles, ["10", "0.25", ""], false, 0),
        (Puzzle::Coins, ["20", "0.25", ""], false, 0),
        (Puzzle::Coins, ["10", "0.25", ""], false, 6207797946955343073),
        (Puzzle::Marbles, ["10", "0.3", ""], false, 8520913373565862024),
        (Puzzle::Marbles, ["4..9x5..12", "0..0.6", ""], false, 5136705720896770647),
        (Puzzle::Marbles, ["10", "0.25", "unsolvable"], false, 6966337045032419978),
        (Puzzle::Marbles, ["10", "0.25", "20.."], false, 5101310193459837679),
        (Puzzle::Marbles, ["10", "0.25", "1..40"], false, 4365465502155825516),
        (Puzzle::Marbles, ["10", "0.25", "1..40"], true, 5508691167128734282),
    ];
    for (puzzle, options, climbs, seed) in golden {
        assert_eq!(default_seed(puzzle, options, climbs), seed, "{puzzle} {options:?}");
    }
}

#[test]
fn the_default_seed_goes_by_values_and_not_by_spelling() {
    let seed = |options| default_seed(Puzzle::Coins, options, false);
    assert_eq!(seed(["10", "0.3", "..5"]), seed(["10x10", "0.300", "1..5"]));
    assert_eq!(seed(["10", "0.3", "5"]), seed(["10..10x10..10", "3e-1..0.3", "5..5"]));
    assert_eq!(seed(["1..x9", "0", "7.."]), seed(["1..64x9", "-0", "7..9223372036854775807"]));
}

#[test]
fn progress_ends_at_the_count() {
    let mut last = None;
    let progress = |progress| {
        last = Some(progress);
        ControlFlow::Continue(())
    };
    let boards = Generator::new(Puzzle::Coins, 9_000).start(7).run_with(progress).unwrap();
    assert_eq!(boards.len(), 9_000);
    assert_eq!(last.map(|last| (last.done, last.total)), Some((9_000, Some(9_000))));
}

fn climbing(puzzle: Puzzle, side: usize, moves: RangeInclusive<u64>) -> GeneratorOptions {
    GeneratorOptions {
        sizes: Sizes { rows: side - 2..=side, cols: side..=side },
        wanted: Some(Wanted::Moves(moves)),
        climbs: true,
        ..GeneratorOptions::standard(puzzle)
    }
}

#[test]
fn climbed_boards_are_valid_and_take_the_answers_in_turn() {
    for puzzle in Puzzle::ALL {
        for share in [0, 25, 100] {
            let walls = percent(share)..=percent(share);
            let boards = boards(&GeneratorOptions { walls, ..climbing(puzzle, 11, 1..=12) }, 14);
            let answers = answers(&mut *textbook(), &boards, Limit::NONE);
            assert!(answers.iter().map(|answer| answer.0).eq((1..=12).chain(1..=2)), "{answers:?}");
            boards.iter().for_each(|climbed| assert_eq!(&board(&climbed.to_string()), climbed));
        }
    }
}

#[test]
fn a_climb_ends_the_same_alone_and_on_every_back_end() {
    for puzzle in Puzzle::ALL {
        let options = climbing(puzzle, 10, 3..=12);
        let together = boards(&options, 40);
        for simd in Simd::available() {
            let mut trials = (Block::new(), crate::engine::Auto::new(simd));
            let mut block = Block::new();
            for index in 30..40 {
                climb::fill(
                    &options,
                    1 << 20,
                    index..index + 1,
                    &mut trials,
                    &mut block,
                    &Monitor::new(),
                )
                .unwrap();
            }
            assert!(block.grids().map(Board::from_grid).eq(together[30..].iter().cloned()));
        }
    }
}

#[test]
fn a_climb_that_is_given_up_tells_its_longest_answer_and_keeps_the_boards_before() {
    let options =
        GeneratorOptions { sizes: "5".parse().unwrap(), ..climbing(Puzzle::Marbles, 5, 2..=8) };
    let mut trials = (Block::new(), crate::engine::Auto::new(Simd::best()));
    let mut block = Block::new();
    let error = climb::fill(&options, 4_000, 5..9, &mut trials, &mut block, &Monitor::new());
    // The census shows that no 5x5 board needs more than 7 moves.
    let message = error.unwrap_err().to_string();
    assert!(message.starts_with("board 6: ") && message.contains("reached was 7."), "{message}");
    assert!(message.contains("tiltmill mine"));
    assert_eq!(block.len(), 1);
}

#[test]
fn a_generator_stops_within_a_board_that_is_never_found() {
    let generator = Generator::new(Puzzle::Marbles, 9).moves(Wanted::Moves(999..=999));
    for generator in [generator.clone(), generator.climb(true)] {
        let error = generator.run_with(|_| ControlFlow::Break(())).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Stopped);
    }
}

#[test]
fn a_count_too_large_for_memory_is_refused_at_once() {
    let error = Generator::new(Puzzle::Coins, 1 << 50).run().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::OutOfMemory);
}

#[test]
fn senseless_options_are_errors() {
    let one = Generator::new(Puzzle::Marbles, 1);
    let climb = |moves: &str| one.clone().moves(moves.parse().unwrap()).climb(true).run().err();
    let cases = [
        (one.clone().climb(true).run().err(), "both ends"),
        (climb("20.."), "both ends"),
        (climb("..20"), "both ends"),
        (climb("unsolvable"), "both ends"),
        (one.clone().size("3x4".parse().unwrap()).run().err(), "3x4 has no room"),
        (one.clone().moves(Wanted::Moves(0..=0)).run().err(), "won in 0 moves"),
        (one.clone().start(1 << 63).run().err(), "past 2^63 - 1"),
        (one.start(u64::MAX).run().err(), "past 2^63 - 1"),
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
