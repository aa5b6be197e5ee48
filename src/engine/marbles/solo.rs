//! The fewest moves in which red would win with blue taken off, for a whole block on planes.
//!
//! ```text
//! reached = the start
//! for moves in 1..
//!     roll from every reached cell, in each direction
//!     the boards on which that passes the hole are won in `moves`
//!     reached += where it stops
//!     the boards on which that added nothing have no win
//! ```

use std::hint::black_box;

use crate::board::{Answer, Block, MAX_SIDE};
use crate::engine::planes::{Plane, Selection, WallPlanes};
use crate::system::simd::BackEnd;

/// So few boards take less time one by one, and so do mazes that need more moves.
const MOST_LEFT_OVER: usize = 10;
const MOST_MOVES: u32 = 64;
/// Red reaches so little of a larger board that sweeping all its cells does not pay.
const MOST_CELLS: usize = 28 * 28;

/// Writes the answers of the selected boards that are won, and gives those that it leaves open.
#[inline(always)]
pub(super) fn flood_red<B: BackEnd>(
    _: B,
    planes: &mut WallPlanes,
    block: &Block,
    selection: &Selection,
    answers: &mut [Answer],
) -> Plane {
    let &Selection { boards: mut open, rows, cols, .. } = selection;
    if open.len() <= MOST_LEFT_OVER || rows * cols > MOST_CELLS {
        return open;
    }
    let [walls, holes, reached, next] = &mut [(); 4].map(|()| vec![Plane::EMPTY; rows * cols]);
    planes.load::<B::Lanes>(block, selection);
    planes.write_planes::<B::Lanes>(cols, walls);
    open.for_each(|board| {
        let [red, _, hole] = block.infos()[board]
            .pieces
            .map(|cell| usize::from(cell.row) * cols + usize::from(cell.col));
        reached[red].insert(board);
        holes[hole].insert(board);
    });
    for moves in 1..=MOST_MOVES {
        let mut won = Plane::EMPTY;
        // A sweep through the cells rolls right and down, and a sweep back left and up.
        for backward in [false, true] {
            let place = |at: usize| if backward { walls.len() - 1 - at } else { at };
            let (mut across, mut columns) = (Plane::EMPTY, [Plane::EMPTY; MAX_SIDE]);
            for row in 1..rows - 1 {
                for (at, down) in (row * cols..).zip(&mut columns[..cols]) {
                    black_box(());
                    let [here, beside, below] = [place(at), place(at + 1), place(at + cols)];
                    across = (across | reached[here]) & !walls[here];
                    *down = (*down | reached[here]) & !walls[here];
                    won = won | (across | *down) & holes[here];
                    next[here] = next[here] | across & walls[beside] | *down & walls[below];
                }
            }
        }
        (won & open).for_each(|board| answers[board] = Answer(moves));
        let mut grown = Plane::EMPTY;
        for (reached, &next) in reached.iter_mut().zip(&*next) {
            black_box(());
            (grown, *reached) = (grown | next & !*reached, *reached | next);
        }
        open = open & grown & !won;
        if open.len() <= MOST_LEFT_OVER {
            break;
        }
    }
    open
}
