//! Asks an engine about many later positions of a block's boards at once.

use crate::board::{Answer, Block, Cell, Grid, Limit, Position, Puzzle};
use crate::engine::Engine;

/// Asks for the answer of one board of the block from `position`, within `moves`.
#[derive(Clone, Copy)]
pub(super) struct Query {
    pub position: Position,
    /// The limit, which is 1 or more.
    pub moves: u32,
    pub board: u8,
    /// The caller uses this to tell its queries about one board apart.
    pub tag: u8,
}

/// A block is searched to one depth, so queries wait in a list for each.
#[derive(Default)]
pub(super) struct Queries {
    /// A list for each value of `moves`. The last takes all deeper queries, which are few and slow
    /// anyway.
    lists: [Vec<Query>; 24],
    /// Made when it is first needed.
    block: Option<Block>,
}

impl Queries {
    #[inline(always)]
    pub fn push(&mut self, query: Query) {
        self.lists[(query.moves as usize).min(self.lists.len() - 1)].push(query);
    }

    /// Calls `reply` with each waiting query and its answer, and forgets them.
    pub fn ask(
        &mut self,
        engine: &mut dyn Engine,
        boards: &Block,
        mut reply: impl FnMut(Query, Answer),
    ) {
        let [.., deep] = &mut self.lists;
        deep.sort_unstable_by_key(|query| query.moves);
        for list in &mut self.lists {
            let same_depth = list.chunk_by(|one, next| one.moves == next.moves);
            for queries in same_depth.flat_map(|same| same.chunks(Block::CAPACITY)) {
                let block = self.block.get_or_insert_with(Block::new);
                block.clear();
                for query in queries {
                    let grid = boards.grid(query.board.into());
                    block.push(Grid { info: &grid.info.moved_to(query.position), ..grid });
                }
                let answers = engine.answers(block, Limit::moves(queries[0].moves.into()));
                for (&query, answer) in queries.iter().zip(answers) {
                    reply(query, answer);
                }
            }
            list.clear();
        }
    }
}

/// Says `false` if there is plainly no win within `moves`: no move is left, or
/// neither coin is that near an edge.
#[inline(always)]
pub(super) fn may_win(grid: Grid<'_>, position: Position, moves: u32) -> bool {
    let to_edge = |coin: Cell| {
        let ahead = (grid.info.rows - coin.row).min(grid.info.cols - coin.col);
        u32::from(ahead.min(coin.row.min(coin.col) + 1))
    };
    match grid.puzzle() {
        Puzzle::Marbles => moves > 0,
        Puzzle::Coins => to_edge(position[0]).min(to_edge(position[1])) <= moves,
    }
}
