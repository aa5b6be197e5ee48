use std::cmp::Reverse;
use std::collections::BTreeMap;

use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::board::Board;
use crate::system::ErrorKind;
use crate::testing::{answers, seeded, textbook};
use crate::tools::generate::{Generator, Sizes, Walls};

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_sweep_counts_the_generators_boards_by_the_plain_rules(
        puzzle in prop::sample::select(&Puzzle::ALL[..]),
        sizes in vec((4..=12usize, 4..=12usize), 1..3),
        walls in vec(0.0..0.6, 1..3),
        limit in prop::sample::select(vec![Limit::NONE, Limit::JUDGE, Limit::moves(0)]),
        (count, start, seed, top) in (0..600u64, 0..1u64 << 62, any::<Option<u64>>(), 0..40usize),
    ) {
        let sweep = Sweep::new(puzzle, count).sizes(sizes).walls(walls).start(start);
        let sweep = seed.into_iter().fold(sweep, Sweep::seed);
        let results = sweep.limit(limit).top(top).run()?;

        let mut solved: Vec<(u32, Board)> = Vec::new();
        for SweepPoint { rows, cols, wall_chance, counts } in results.points {
            let generator = Generator::new(puzzle, count).start(start);
            let generator = seed.into_iter().fold(generator, Generator::seed);
            let generator = generator.size(Sizes::new(rows..=rows, cols..=cols)?);
            let boards = generator.walls(Walls::new(wall_chance..=wall_chance)?).run()?;
            let boards: Vec<_> = boards.iter().collect();
            let mut wanted = BTreeMap::new();
            for (answer, board) in answers(&mut *textbook(), &boards, limit).into_iter().zip(boards) {
                wanted.entry(answer.0).or_insert((answer.outcome(limit), 0)).1 += 1;
                solved.extend(answer.moves().map(|moves| (moves, board)));
            }
            prop_assert_eq!(counts, wanted.into_values().collect::<Vec<_>>());
        }
        solved.sort_by_key(|&(moves, _)| Reverse(moves));
        prop_assert!(results.hardest.iter().eq(solved.into_iter().take(top).map(|(_, board)| board)));
    }
}

#[test]
fn a_point_that_comes_again_is_counted_once() {
    let sweep = Sweep::new(Puzzle::Coins, 5).sizes([(3, 3), (2, 2), (3, 3)]).walls([0.0, -0.0]);
    let points = sweep.run().unwrap().points;
    let keys: Vec<_> = points.iter().map(|point| (point.rows, point.wall_chance)).collect();
    assert_eq!(keys, [(3, 0.0), (2, 0.0)]);
}

#[test]
fn a_sweep_can_be_stopped() {
    let sweep = Sweep::new(Puzzle::Marbles, 1 << 40).walls([0.1, 0.2]);
    let stopped = sweep.run_with(|progress| {
        assert_eq!(progress.total, Some(2 << 40));
        if progress.done > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Stopped);
}

#[test]
fn a_senseless_grid_is_an_error() {
    let one = || Sweep::new(Puzzle::Marbles, 1);
    let cases = [
        (one().sizes([(6, 6), (3, 3)]), "3x3 has no room"),
        (one().sizes([(6, 65)]), "from 1 to 64"),
        (one().sizes([]), "no size was given"),
        (one().walls([1.5]), "from 0 to 1"),
        (one().start(1 << 63), "past 2^63 - 1"),
    ];
    for (sweep, message) in cases {
        assert!(sweep.run().unwrap_err().to_string().contains(message), "{message}");
    }
}
