//! The pass that counts a board's states and shortest solutions.

use super::encoding::{Encoding, Packed};
use super::moves::{CoinMoves, MarbleMoves, MoveGenerator};
use super::visited::{Bitset, Visited};
use crate::board::{Grid, Limit, Position, Puzzle, Stats};

#[derive(Default)]
pub(crate) struct Counter {
    marble_moves: MarbleMoves,
    levels: Levels,
}

/// Counts of paths live in the frontiers only: a count for each state would take 128 MiB.
#[derive(Default)]
struct Levels {
    encoding: Packed,
    visited: Bitset,
    /// States, each with the number of shortest strings that lead to it.
    frontier: Vec<(u32, i64)>,
    next: Vec<(u32, i64)>,
}

impl Counter {
    pub fn stats(&mut self, grid: Grid<'_>, limit: Limit) -> Stats {
        match grid.puzzle() {
            Puzzle::Marbles => self.levels.count(self.marble_moves.load(grid), grid, limit),
            Puzzle::Coins => self.levels.count(&CoinMoves(grid), grid, limit),
        }
    }
}

impl Levels {
    fn count(&mut self, generator: &impl MoveGenerator, grid: Grid<'_>, limit: Limit) -> Stats {
        let Levels { encoding, visited, frontier, next } = self;
        visited.prepare(encoding.prepare(grid));
        let interchangeable = grid.puzzle() == Puzzle::Coins;
        let state = |[a, b]: Position| {
            let (one, other) = (encoding.encode([a, b]), encoding.encode([b, a]));
            if interchangeable { one.min(other) } else { one }
        };
        visited.insert(state(grid.start()));
        frontier.push((state(grid.start()), 1));

        let (mut stats, mut moves) = (Stats::default(), 0);
        while !frontier.is_empty() {
            moves += 1;
            stats.states += frontier.len() as i64;
            let counting = stats.solutions == 0 && moves <= limit.depth();
            for (from, ways) in frontier.drain(..) {
                for step in generator.every_way(encoding.decode(from)) {
                    if counting && step.won {
                        stats.solutions = stats.solutions.saturating_add(ways);
                    }
                    next.push((state(step.to), ways));
                }
            }
            if counting && stats.solutions == 0 {
                merge_equal_states(next);
            }
            frontier.extend(next.drain(..).filter(|&(state, _)| visited.insert(state)));
        }
        visited.clear();
        stats
    }
}

fn merge_equal_states(states: &mut Vec<(u32, i64)>) {
    states.sort_unstable_by_key(|&(state, _)| state);
    states.dedup_by(|(state, ways), (kept, total)| {
        if state == kept {
            *total = total.saturating_add(*ways);
        }
        state == kept
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_add_up_and_stop_at_the_largest() {
        let mut states = vec![(5, i64::MAX - 1), (3, 1), (5, 2), (3, 4), (4, 9)];
        merge_equal_states(&mut states);
        assert_eq!(states, [(3, 5), (4, 9), (5, i64::MAX)]);
    }
}
