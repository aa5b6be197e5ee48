use bytemuck::Zeroable;
use proptest::prelude::*;

use super::*;
use crate::board::{Board, Limit, Puzzle};
use crate::columns::Solver;
use crate::testing::seeded;

fn connected_floors(height: usize, width: usize) -> u64 {
    let census = MarblesCensus::new(Patterns::new(Puzzle::Marbles, height + 2, width + 2));
    census.floors(0..1 << census.unit_bits()).map(|(_, images)| images).sum()
}

#[test]
fn every_connected_floor_is_listed_once() {
    // The squares are sequence A059525 of the OEIS.
    assert_eq!([2, 3, 4, 5].map(|side| connected_floors(side, side)), [13, 218, 11_506, 2_301_877]);
    assert_eq!([connected_floors(1, 20), connected_floors(20, 1)], [20 * 21 / 2; 2]);
}

/// Generates a shape of up to 48 cells, and a floor on it that is sparse, dense or nearly whole.
fn any_floor() -> impl Strategy<Value = (FloorShape, u64)> {
    let sides = (1..=48usize).prop_flat_map(|long| (Just(long), 1..=48 / long));
    let sides = prop_oneof![Just((6, 6)), Just((8, 4)), Just((6, 8)), Just((2, 24)), sides];
    (sides, any::<bool>(), any::<[u64; 4]>(), 1..=4usize).prop_map(|(sides, turn, words, many)| {
        let shape = if turn {
            FloorShape::new(sides.1, sides.0)
        } else {
            FloorShape::new(sides.0, sides.1)
        };
        (shape, words[..many].iter().fold(1, |floor, word| floor | word) & shape.all)
    })
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_back_end_counts_as_solving_each_placement_does((shape, floor) in any_floor()) {
        let rows = shape.all.count_ones() as usize / shape.width + 2;
        let cols = shape.width + 2;
        let patterns = Patterns::new(Puzzle::Marbles, rows, cols);
        let cells: Vec<_> = set_bits(floor).map(|at| patterns.cells[at]).collect();
        let mut layout = patterns.layout(shape.all & !floor);
        let mut right = Histogram::default();
        let mut solver = Solver::new(Limit::NONE);
        for &hole in &cells {
            let pairs = cells.iter().flat_map(|&red| cells.iter().map(move |&blue| [red, blue]));
            let apart = pairs.filter(|pair| pair[0] != pair[1] && !pair.contains(&hole));
            let boards: Vec<_> = apart.map(|[red, blue]| {
                layout.pieces = [red, blue, hole];
                Board::from_unpacked(&layout)
            }).collect();
            let answers = solver.solve_batch(&boards).into_iter().filter_map(|outcome| outcome.moves());
            answers.for_each(|moves| right.add_won(floor, moves as usize, 1));
        }

        let mut tilts = Tilts::zeroed();
        tilts.fill(shape, floor);
        for simd in Simd::available() {
            let mut counted = Histogram::default();
            let found = |moves, placements| counted.add_won(floor, moves, placements);
            WonHoles::default().count_wins(simd, &tilts, found);
            prop_assert_eq!(&counted, &right, "{:?}", simd);
        }
    }
}
