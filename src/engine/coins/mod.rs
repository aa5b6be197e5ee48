//! The coins kernel, for every size and limit.
//!
//! Call a coin's fewest moves to fall alone its *distance*. If the two distances differ, the
//! answer is the smaller. One flood from the edge (`chart`, or `flood` in vectors) finds them,
//! and only a tie needs a search (`ties`). `docs/kernels.md` draws why.

mod chart;
mod flood;
mod ties;

use chart::Chart;
use ties::TieSearch;

use crate::board::{Answer, Grid, Move, Position};
use crate::simd::{Kernel, Simd, Vector};

pub(super) struct CoinsKernel {
    chart: Chart,
    ties: TieSearch,
    path: Vec<Move>,
}

impl CoinsKernel {
    pub fn new() -> CoinsKernel {
        CoinsKernel { chart: Chart::new(), ties: TieSearch::default(), path: Vec::new() }
    }

    /// `depth` is 1 or more.
    #[inline(always)]
    pub fn answer<V: Vector>(&mut self, grid: Grid<'_>, depth: u32) -> Answer {
        match flood::start::<V>(&mut self.chart, grid, depth) {
            true => Answer(self.chart.last_level()),
            false => self.finish(grid.start(), depth),
        }
    }

    pub fn portable_answer(&mut self, grid: Grid<'_>, depth: u32) -> Answer {
        self.chart.start(grid);
        self.finish(grid.start(), depth)
    }

    /// Floods on from a chart whose earlier levels hold neither coin.
    #[inline(always)]
    fn finish(&mut self, coins: Position, depth: u32) -> Answer {
        loop {
            let distance = self.chart.last_level();
            match (self.chart.within(distance, coins[0]), self.chart.within(distance, coins[1])) {
                (true, true) => return self.ties.answer(&mut self.chart, coins, distance, depth),
                (false, false) if distance < depth && self.chart.rise() => {}
                (false, false) => return Answer::NO_WIN,
                _ => return Answer(distance),
            }
        }
    }

    /// Takes at each step the first move that leaves a win in one move less.
    pub fn path(&mut self, simd: Simd, grid: Grid<'_>, moves: u32) -> &[Move] {
        simd.run(Charting { chart: &mut self.chart, grid, depth: moves });
        self.chart.rise_to(moves - 1);
        self.path.clear();
        let mut coins = grid.start();
        for left in (0..moves).rev() {
            for step in Move::ALL {
                let next = [self.chart.nudge(coins[0], step), self.chart.nudge(coins[1], step)];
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
        let chart = &mut self.chart;
        let near = |level| [chart.within(level, coins[0]), chart.within(level, coins[1])];
        match near(moves) {
            [false, false] => false,
            [true, true] => match (0..=moves).find(|&level| near(level) != [false; 2]) {
                Some(tied @ 1..) => self.ties.answer(chart, coins, tied, moves) != Answer::NO_WIN,
                _ => false,
            },
            _ => true,
        }
    }
}

struct Charting<'a> {
    chart: &'a mut Chart,
    grid: Grid<'a>,
    depth: u32,
}

impl Kernel for Charting<'_> {
    type Output = ();

    #[inline(always)]
    fn vector<V: Vector>(self) {
        flood::start::<V>(self.chart, self.grid, self.depth);
    }

    fn portable(self) {
        self.chart.start(self.grid);
    }
}
