use std::collections::HashSet;

use super::*;
use crate::board::symmetry::Symmetry;
use crate::board::{Board, Limit};
use crate::system::ErrorKind;
use crate::testing::*;

#[test]
fn bad_options_are_usage_errors_that_name_no_flag() {
    let mine = Mine::for_steps(Puzzle::Coins, 9);
    let errors = [
        (mine.clone().size(1, 1).run().err(), "no room"),
        (mine.clone().size(65, 5).run().err(), "64"),
        (mine.top(0).run().err(), "top 0"),
        (Mine::for_steps(Puzzle::Coins, 0).run().err(), "at least one step"),
        (Mine::for_time(Puzzle::Coins, Duration::ZERO).run().err(), "some time"),
    ];
    for (error, words) in errors {
        let (kind, text) = error.map(|error| (error.kind(), error.to_string())).expect(words);
        assert!(kind == ErrorKind::Usage && text.contains(words) && !text.contains("--"), "{text}");
    }
}

#[test]
fn a_search_ends_with_its_time_and_a_stopped_one_keeps_its_finds() {
    let timed = Mine::for_time(Puzzle::Marbles, Duration::from_millis(20)).run().unwrap();
    let endless = Mine::for_time(Puzzle::Marbles, Duration::MAX);
    let stopped = endless.run_with(|_| ControlFlow::Break(())).unwrap();
    assert!(stopped.steps <= timed.steps && (10..=timed.moves[0]).contains(&stopped.moves[0]));
}

#[test]
fn mining_gives_the_same_distinct_boards_on_any_threads() {
    for (puzzle, rows, cols) in [(Puzzle::Marbles, 7, 7), (Puzzle::Coins, 4, 6)] {
        let mine = Mine::for_steps(puzzle, 30_001).size(rows, cols).seed(3).top(12);
        let mined =
            |threads| mine.clone().threads(NonZeroUsize::new(threads).unwrap()).run().unwrap();
        let finds = mined(1);
        assert_eq!(finds, mined(3));
        assert_eq!((finds.steps, finds.hardest.largest()), (30_001, (rows, cols)));
        let moves = finds.moves;
        let boards = finds.hardest.iter().collect::<Vec<_>>();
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
