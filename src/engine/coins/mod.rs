//! The coins kernel, for every size and limit.
//!
//! Call a coin's fewest moves to fall alone its *distance*. If the two distances differ, the
//! answer is the smaller. One flood from the edge (`levels`, or `flood` in vectors) finds them,
//! and only a tie needs a search (`ties`). `docs/kernels.md` draws why.

mod flood;
mod levels;
mod positions;
mod solutions;
mod ties;

use levels::DistanceLevels;
use ties::TieSearch;

use crate::board::{Answer, Grid, Move, Position};
use crate::simd::{Kernel, Simd, Vector};

pub(super) struct CoinsKernel {
    distances: DistanceLevels,
    ties: TieSearch,
    path: Vec<Move>,
}

impl CoinsKernel {
    pub fn new() -> CoinsKernel {
        CoinsKernel {
            distances: DistanceLevels::new(),
            ties: TieSearch::default(),
            path: Vec::new(),
        }
    }

    /// `depth` is 1 or more.
    #[inline(always)]
    pub fn answer<V: Vector>(&mut self, grid: Grid<'_>, depth: u32) -> Answer {
        match flood::start::<V>(&mut self.distances, grid, depth) {
            true => Answer(self.distances.last_level()),
            false => self.finish(grid.start(), depth),
        }
    }

    pub fn portable_answer(&mut self, grid: Grid<'_>, depth: u32) -> Answer {
        self.distances.start(grid);
        self.finish(grid.start(), depth)
    }

    /// Floods on from levels of which the earlier hold neither coin.
    #[inline(always)]
    fn finish(&mut self, coins: Position, depth: u32) -> Answer {
        loop {
            let distance = self.distances.last_level();
            match (
                self.distances.within(distance, coins[0]),
                self.distances.within(distance, coins[1]),
            ) {
                (true, true) => {
                    return self.ties.answer(&mut self.distances, coins, distance, depth);
                }
                (false, false) if distance < depth && self.distances.extend() => {}
                (false, false) => return Answer::NO_WIN,
                _ => return Answer(distance),
            }
        }
    }

    /// Takes at each step the first move that leaves a win in one move less.
    pub fn path(&mut self, simd: Simd, grid: Grid<'_>, moves: u32) -> &[Move] {
        simd.run(StartLevels { distances: &mut self.distances, grid, depth: moves });
        self.distances.extend_to(moves - 1);
        self.path.clear();
        let mut coins = grid.start();
        for left in (0..moves).rev() {
            for step in Move::ALL {
                let next = [
                    self.distances.step_coin(coins[0], step),
                    self.distances.step_coin(coins[1], step),
                ];
                if self.wins_in(next, left) {
                    self.path.push(step);
                    coins = next;
                    break;
                }
            }
        }
        &self.path
    }

    /// Whether coins that cannot win in fewer than `moves` win in that many.
    #[inline]
    fn wins_in(&mut self, coins: Position, moves: u32) -> bool {
        let distances = &mut self.distances;
        let near = |level| [distances.within(level, coins[0]), distances.within(level, coins[1])];
        match near(moves) {
            [false, false] => false,
            [true, true] => match (0..=moves).find(|&level| near(level) != [false; 2]) {
                Some(tied @ 1..) => {
                    self.ties.answer(distances, coins, tied, moves) != Answer::NO_WIN
                }
                _ => false,
            },
            _ => true,
        }
    }
}

struct StartLevels<'a> {
    distances: &'a mut DistanceLevels,
    grid: Grid<'a>,
    depth: u32,
}

impl Kernel for StartLevels<'_> {
    type Output = ();

    #[inline(always)]
    fn vector<V: Vector>(self) {
        flood::start::<V>(self.distances, self.grid, self.depth);
    }

    fn portable(self) {
        self.distances.start(self.grid);
    }
}
