//! Counts the shortest wins of a coins board.

use rustc_hash::FxHashMap;

use super::levels::{Coin, DistanceLevels};
use crate::board::Move;

/// Counts up to `i64::MAX`. No win is shorter than `moves`, so every win that long counts, and
/// a position is kept only if one of its coins can fall in time.
pub(super) fn count_solutions(distances: &mut DistanceLevels, start: [Coin; 2], moves: u32) -> i64 {
    distances.extend_to(moves - 1);
    // Each position comes with the number of strings that lead to it.
    let mut frontier = FxHashMap::from_iter([(start, 1i64)]);
    for left in (0..moves).rev() {
        for (from, ways) in std::mem::take(&mut frontier) {
            for direction in Move::ALL {
                let [a, b] = distances.step(from, direction);
                let near = |level| distances.both_within(level, [a, b]);
                let counts = match near(0) {
                    [first, second] if left == 0 => first != second,
                    fallen => fallen == [false; 2] && near(left) != [false; 2] && a != b,
                };
                if counts {
                    let total = frontier.entry([a.min(b), a.max(b)]).or_default();
                    *total = total.saturating_add(ways);
                }
            }
        }
    }
    frontier.into_values().fold(0, i64::saturating_add)
}
