//! The flood from the edge for a whole block, on planes.

use super::levels::DistanceLevels;
use crate::board::{Block, from_word};
use crate::engine::planes::{Plane, Selection, WallPlanes};
use crate::system::simd::Lanes;

/// Planes cost the same however few of their bits are used, so fewer boards are flooded alone.
const FEWEST_BOARDS: usize = 64;
/// Past this many cells, planes are quicker only while the flood stays near the edge.
const MOST_CELLS: usize = 40 * 40;
/// The few boards that need more levels, such as mazes, are flooded alone.
const MOST_LEVELS: u32 = 32;
/// This many boards are flooded alone in about the time that one more level takes.
const MOST_LEFT_OVER: usize = 2;

pub(super) struct BlockFlood {
    pub walls: WallPlanes,
    pub levels: DistanceLevels,
    /// The last level, or 0 if the block was not worth planes.
    pub reach: u32,
    /// For each board: the distance of its nearer coin, or 0 if that is out of reach.
    pub distances: [u8; Block::CAPACITY],
}

impl BlockFlood {
    pub fn new() -> BlockFlood {
        BlockFlood {
            walls: WallPlanes::default(),
            levels: DistanceLevels::default(),
            reach: 0,
            distances: [0; _],
        }
    }

    /// Floods the selected boards up to `depth`, or until few are left. It gives the boards whose
    /// distance may not be their answer: those that are tied, and those that it left.
    #[inline(always)]
    pub fn run<L: Lanes>(&mut self, block: &Block, selection: &Selection, depth: u32) -> Plane {
        let cells = selection.rows * selection.cols;
        let mut open = selection.boards;
        (self.reach, self.distances, self.walls.upcoming) = (0, [0; _], block.upcoming);
        if open.len() < FEWEST_BOARDS || cells > MOST_CELLS && (depth > 12 || !selection.is_uniform)
        {
            return open;
        }
        self.levels.load_block::<L>(block, selection, &mut self.walls);
        // For each coin, this gives the first lane of its cell within a level.
        let mut coins = [[0u32; Block::CAPACITY]; 2];
        for (word, info) in coins[0].iter_mut().zip(block.infos()) {
            std::hint::black_box(());
            *word = info.word() as u32;
        }
        let [firsts, seconds] = &mut coins;
        for (first, second) in firsts.iter_mut().zip(seconds) {
            let [one, other] = from_word(*first);
            (*first, *second) = (self.levels.coin(one, 0) / 32, self.levels.coin(other, 0) / 32);
        }

        let (mut ties, mut upcoming) = (Plane::EMPTY, self.walls.upcoming);
        while self.reach < depth.min(MOST_LEVELS) && open.len() > MOST_LEFT_OVER {
            self.reach += 1;
            self.levels.extend_block(&mut upcoming);
            let level: &[u32] = bytemuck::cast_slice(self.levels.level(self.reach));
            for lane in 0..8 {
                let (mut left, mut first, mut second) = (open.0[lane], 0, 0);
                let level = &level[lane..];
                upcoming.fetch_lines(4);
                while left != 0 {
                    let board = (8 * left.trailing_zeros() as usize + lane) % Block::CAPACITY;
                    let bit = left & left.wrapping_neg();
                    first |= level[coins[0][board] as usize] & bit;
                    second |= level[coins[1][board] as usize] & bit;
                    self.distances[board] = self.reach as u8;
                    left ^= bit;
                }
                open.0[lane] &= !(first | second);
                ties.0[lane] |= first & second;
            }
        }
        self.walls.upcoming = upcoming;
        open.for_each(|board| self.distances[board] = 0);
        if self.reach < depth { ties | open } else { ties }
    }
}
