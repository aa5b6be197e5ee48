//! The flood from the edge for a whole block, on planes.

use super::levels::DistanceLevels;
use crate::board::{Answer, Block, Puzzle, from_word};
use crate::engine::planes::{Plane, Selection, WallPlanes, board_bit};
use crate::system::simd::{BackEnd, Lanes};

/// Planes cost the same however few of their bits are used, so fewer boards are flooded alone.
const FEWEST_BOARDS: usize = 64;
/// Past this many cells, planes are quicker only while the flood stays near the edge.
const MOST_CELLS: usize = 40 * 40;
/// The few boards that need more levels, such as mazes, are flooded alone.
const MOST_LEVELS: u32 = 32;
/// This many boards are flooded alone in about the time that one more level takes.
const MOST_LEFT_OVER: usize = 2;

#[derive(Default)]
pub(super) struct BlockFlood {
    pub walls: WallPlanes,
    pub levels: DistanceLevels,
    /// The last level, or 0 if the block was not worth planes.
    pub reach: u32,
}

impl BlockFlood {
    /// Floods the selected boards up to `depth`, or until few are left, and writes the distance of each
    /// nearer coin that it reaches. It gives the boards whose distance may not be their answer: those
    /// that stay tied, and those that it left.
    #[inline(always)]
    pub fn run<B: BackEnd>(
        &mut self,
        _: B,
        block: &Block,
        selection: &Selection,
        depth: u32,
        distances: &mut [Answer],
    ) -> Plane {
        let cells = selection.rows * selection.cols;
        (self.reach, self.walls.upcoming) = (0, block.upcoming);
        let is_too_large = cells > MOST_CELLS && (depth > 12 || !selection.is_uniform);
        if selection.boards.len() < FEWEST_BOARDS || is_too_large {
            return selection.boards;
        }
        self.levels.load_block::<B::Lanes>(block, selection, &mut self.walls);
        self.flood::<<B::Lanes as Lanes>::Narrow>(block, depth, distances)
    }

    #[inline(always)]
    fn flood<L: Lanes>(&mut self, block: &Block, depth: u32, distances: &mut [Answer]) -> Plane {
        let mut starts = [0; Block::CAPACITY];
        for (start, info) in starts.iter_mut().zip(block.infos()) {
            std::hint::black_box(());
            *start = if info.puzzle == Puzzle::Coins { info.word() as u32 } else { 0 };
        }
        // This gives the lane of each coin within a level.
        let mut lanes = [0u32; Block::CAPACITY];
        let mut open = BoardList::new();
        for board in 0..Block::CAPACITY {
            let [first, second] =
                from_word(starts[board]).map(|cell| self.levels.coin(cell, board) / 32);
            lanes[board] = first | second << 16;
            open.boards[board] = board as u32 | if starts[board] == 0 { NO_BOARD } else { 0 };
        }
        open.len = block.len();
        let lanes: &[[u16; 2]; Block::CAPACITY] = bytemuck::cast_ref(&lanes);

        let (mut unsettled, mut upcoming) = (Plane::EMPTY, self.walls.upcoming);
        let (mut won, mut tied) = (BoardList::new(), BoardList::new());
        let mut found = [[0; Block::CAPACITY]; 2];
        while self.reach < depth.min(MOST_LEVELS) && open.len > MOST_LEFT_OVER {
            self.reach += 1;
            self.levels.extend_block(&mut upcoming);
            let level: &[u32] = bytemuck::cast_slice(self.levels.level(self.reach));
            let len = open.len.min(Block::CAPACITY);
            for at in 0..len {
                std::hint::black_box(());
                let [first, second] = &lanes[open.boards[at] as usize % Block::CAPACITY];
                (found[0][at], found[1][at]) =
                    (level[usize::from(*first)], level[usize::from(*second)]);
            }
            L::splat(NO_BOARD).store(&mut open.boards[len..]);
            (open.len, won.len, tied.len) = (0, 0, 0);
            for at in (0..len).step_by(L::COUNT) {
                upcoming.fetch_lines(L::COUNT / 4);
                let boards = L::load(&open.boards[at..]);
                let first = board_bit(L::load(&found[0][at..]), boards);
                let second = board_bit(L::load(&found[1][at..]), boards);
                open.push(boards, (first | second) ^ L::splat(u32::MAX));
                won.push(boards, first | second);
                tied.push(boards, first & second);
            }
            won.iter().for_each(|board| distances[board] = Answer(self.reach));
            // Most ties end at once, and the level that shows it is still in the first cache.
            for board in tied.iter() {
                let broken = self.levels.tie_breaks(lanes[board], self.reach);
                unsettled.0[board % 8] |= !broken & 1 << (board / 8);
            }
        }
        self.walls.upcoming = upcoming;
        if self.reach < depth {
            open.iter().for_each(|board| unsettled.insert(board));
        }
        unsettled
    }
}

/// This bit marks an entry that stands for no board.
const NO_BOARD: u32 = 1 << 31;

/// Some boards by their places in the block, with room for a vector after them.
struct BoardList {
    boards: [u32; Block::CAPACITY + 16],
    len: usize,
}

impl BoardList {
    fn new() -> BoardList {
        BoardList { boards: [0; _], len: 0 }
    }

    /// Adds the boards whose top bit is set in `mask`.
    #[inline(always)]
    fn push<L: Lanes>(&mut self, boards: L, mask: L) {
        self.len +=
            boards.compress(mask.without(boards), &mut self.boards[self.len % Block::CAPACITY..]);
    }

    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = usize> {
        self.boards[..self.len].iter().map(|&board| board as usize % Block::CAPACITY)
    }
}
