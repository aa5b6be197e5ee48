use proptest::prelude::*;

use super::*;
use crate::board::{Board, Limit};
use crate::testing::*;

fn assert_backward_search_solves_every_placement(board: &Board) {
    let grid = board.grid();
    let mut unpacked = board.grid().unpack();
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
    for answer in answers(&mut *textbook(), &all, Limit::NONE) {
        right.resize(right.len().max(answer.0 as usize + 1), 0);
        right[answer.0 as usize] += 1;
    }

    let hardest = backward_search(grid.puzzle()).place_hardest(&mut unpacked);
    assert_eq!(hardest.unwrap_or(0) as usize, right.len() - 1);
    if let Some(moves) = hardest {
        assert_eq!(
            answers(&mut *textbook(), &[Board::from_unpacked(&unpacked)], Limit::NONE)[0].0,
            moves
        );
    }
    if grid.puzzle() == Puzzle::Coins {
        let mut counts = vec![0; right.len()];
        CoinsSearch::default()
            .count_wins(&unpacked, |moves, placements| counts[moves] += placements);
        assert_eq!(counts[1..], right[1..]);
    }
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
