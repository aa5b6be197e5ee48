//! Counts the shortest wins of a coins board.

use super::levels::{Coin, DistanceLevels};
use crate::board::Move;

/// Positions, each with the number of strings that lead to it.
#[derive(Default)]
pub(super) struct SolutionCounter {
    frontier: Vec<([Coin; 2], i64)>,
    next: Vec<([Coin; 2], i64)>,
}

impl SolutionCounter {
    /// Counts up to `i64::MAX`. No win is shorter than `moves`, so every win that long counts, and
    /// a position is kept only if one of its coins can fall in time.
    #[inline(always)]
    pub fn count(&mut self, distances: &mut DistanceLevels, start: [Coin; 2], moves: u32) -> i64 {
        let SolutionCounter { frontier, next } = self;
        distances.extend_to(moves - 1);
        frontier.push((start, 1));
        for left in (0..moves).rev() {
            for (from, ways) in frontier.drain(..) {
                for direction in Move::ALL {
                    let [a, b] = distances.step(from, direction);
                    let near = |level| distances.both_within(level, [a, b]);
                    let counts = match near(0) {
                        [first, second] if left == 0 => first != second,
                        fallen => fallen == [false; 2] && near(left) != [false; 2] && a != b,
                    };
                    if counts {
                        next.push(([a.min(b), a.max(b)], ways));
                    }
                }
            }
            merge_equal_positions(next);
            std::mem::swap(frontier, next);
        }
        frontier.drain(..).fold(0, |sum, (_, ways)| sum.saturating_add(ways))
    }
}

fn merge_equal_positions<T: Copy + Ord>(positions: &mut Vec<(T, i64)>) {
    positions.sort_unstable_by_key(|&(position, _)| position);
    positions.dedup_by(|(position, ways), (kept, total)| {
        if position == kept {
            *total = total.saturating_add(*ways);
        }
        position == kept
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_add_up_and_stop_at_the_largest() {
        let mut positions = vec![(5, i64::MAX - 1), (3, 1), (5, 2), (3, 4), (4, 9)];
        merge_equal_positions(&mut positions);
        assert_eq!(positions, [(3, 5), (4, 9), (5, i64::MAX)]);
    }
}
