//! The backward search for coins, over tied pairs only.
//!
//! Coins at different distances from the edge win in the smaller one, so those pairs are counted
//! and never visited. A *ring* is the cells at one distance, and a *tie* two cells of a ring.
//!
//! ```text
//! find each cell's distance from the edge                                 flood
//! number the ties, ring by ring                                           number_ties
//! for each tie and move: a win if it breaks the tie, or else another tie  link_ties
//! pass the shorter wins on from tie to tie, until none changes            settle_ties
//! ```

use super::{BackwardSearch, NEVER};
use crate::board::{Cell, UnpackedBoard};

#[derive(Default)]
pub(crate) struct CoinsSearch {
    /// The width of the board plus a frame, whose cells stand for having fallen off.
    width: usize,
    /// The moves that a lone coin needs to fall from each cell.
    distance: Vec<u32>,
    /// The cells that can reach the edge, nearest first, and each one's place in its ring.
    order: Vec<u16>,
    rank: Vec<u16>,
    /// For each ring, where its cells begin in `order` and where its pairs begin in `ties`.
    rings: Vec<(usize, usize)>,
    /// The floor cells that cannot reach the edge.
    enclosed: Vec<u16>,
    ties: Vec<Tie>,
}

struct Tie {
    cells: [u16; 2],
    moves: u32,
    /// The ties that each move leads to, or this one where it leads to none.
    next: [u32; 4],
}

const WALL: u32 = NEVER - 1;

impl CoinsSearch {
    fn offsets(&self) -> [isize; 4] {
        [self.width as isize, -1, 1, -(self.width as isize)]
    }

    fn flood(&mut self, layout: &UnpackedBoard) {
        self.width = layout.cols + 2;
        let offsets = self.offsets();
        let CoinsSearch { width, distance, order, enclosed, .. } = self;
        distance.clear();
        distance.resize(*width * (layout.rows + 2), 0);
        order.clear();
        enclosed.clear();
        for row in 0..layout.rows {
            for col in 0..layout.cols {
                let at = (row + 1) * *width + col + 1;
                let on_edge =
                    row == 0 || col == 0 || row == layout.rows - 1 || col == layout.cols - 1;
                let (own, list) = if on_edge { (1, &mut *order) } else { (NEVER, &mut *enclosed) };
                let is_wall = layout.is_wall(Cell::at(row, col));
                distance[at] = if is_wall { WALL } else { own };
                list.push(at as u16);
                list.truncate(list.len() - usize::from(is_wall));
            }
        }
        let mut head = 0;
        while let Some(&cell) = order.get(head) {
            for next in offsets.map(|offset| usize::from(cell).wrapping_add_signed(offset)) {
                if distance[next] == NEVER {
                    distance[next] = distance[usize::from(cell)] + 1;
                    order.push(next as u16);
                }
            }
            head += 1;
        }
        enclosed.retain(|&cell| distance[usize::from(cell)] == NEVER);
    }

    fn number_ties(&mut self) {
        let CoinsSearch { distance, order, rank, rings, .. } = self;
        rank.resize(distance.len(), 0);
        rings.clear();
        let mut cells = 0;
        let mut ties = 0;
        for ring in order.chunk_by(|&a, &b| distance[usize::from(a)] == distance[usize::from(b)]) {
            rings.push((cells, ties));
            ring.iter().zip(0..).for_each(|(&cell, place)| rank[usize::from(cell)] = place);
            cells += ring.len();
            ties += ring.len() * (ring.len() - 1) / 2;
        }
        rings.push((cells, ties));
    }

    fn link_ties(&mut self) {
        let offsets = self.offsets();
        let CoinsSearch { distance, order, rank, rings, ties, .. } = self;
        let moved = |cell: u16, offset: isize| {
            let ahead = usize::from(cell).wrapping_add_signed(offset);
            if distance[ahead] == WALL { usize::from(cell) } else { ahead }
        };
        ties.clear();
        for bounds in rings.windows(2) {
            let ring = &order[bounds[0].0..bounds[1].0];
            for (place, &later) in ring.iter().enumerate() {
                for &earlier in &ring[..place] {
                    let itself = ties.len() as u32;
                    let mut tie = Tie { cells: [earlier, later], moves: NEVER, next: [itself; 4] };
                    for (offset, next) in offsets.into_iter().zip(&mut tie.next) {
                        let a = moved(earlier, offset);
                        let b = moved(later, offset);
                        if distance[a] != distance[b] {
                            tie.moves = tie.moves.min(1 + distance[a].min(distance[b]));
                        } else if distance[a] > 0 && a != b {
                            let low = usize::from(rank[a].min(rank[b]));
                            let high = usize::from(rank[a].max(rank[b]));
                            let (_, first_tie) = rings[distance[a] as usize - 1];
                            *next = (first_tie + high * (high - 1) / 2 + low) as u32;
                        }
                    }
                    ties.push(tie);
                }
            }
        }
    }

    /// Sweeps outward and inward until no tie finds a shorter win through another.
    fn settle_ties(&mut self) {
        let ties = &mut self.ties;
        let count = ties.len();
        let mut improve = |at: usize| {
            let through = ties[at].next.iter().map(|&next| ties[next as usize].moves).min();
            let moves = through.unwrap_or(NEVER).saturating_add(1).min(ties[at].moves);
            std::mem::replace(&mut ties[at].moves, moves) != moves
        };
        while (0..count).fold(false, |changed, at| changed | improve(at))
            && (0..count).rev().fold(false, |changed, at| changed | improve(at))
        {}
    }

    fn search(&mut self, layout: &UnpackedBoard) {
        self.flood(layout);
        self.number_ties();
        self.link_ties();
        self.settle_ties();
    }

    /// Searches a layout, and calls `found` with answers and the placements that have them.
    pub fn count_wins(&mut self, layout: &UnpackedBoard, mut found: impl FnMut(usize, u64)) {
        self.search(layout);
        for (bounds, distance) in self.rings.windows(2).zip(1..) {
            let farther = self.order.len() - bounds[1].0 + self.enclosed.len();
            if farther > 0 {
                found(distance, (farther * (bounds[1].0 - bounds[0].0)) as u64);
            }
        }
        let won = self.ties.iter().filter(|tie| tie.moves != NEVER);
        won.for_each(|tie| found(tie.moves as usize, 1));
    }
}

impl BackwardSearch for CoinsSearch {
    fn place_hardest(&mut self, layout: &mut UnpackedBoard) -> Option<u32> {
        self.search(layout);
        let distance = |cell: u16| self.distance[usize::from(cell)];
        let untied = self.enclosed.first().or(self.order.last()).and_then(|&farthest| {
            let &nearer = self.order.iter().rfind(|&&cell| distance(cell) < distance(farthest))?;
            Some((distance(nearer), [nearer, farthest]))
        });
        let tied =
            self.ties.iter().filter(|tie| tie.moves != NEVER).map(|tie| (tie.moves, tie.cells));
        let (moves, cells) = tied.chain(untied).max()?;
        let cell =
            |at: u16| Cell::at(usize::from(at) / self.width - 1, usize::from(at) % self.width - 1);
        layout.pieces[..2].copy_from_slice(&cells.map(cell));
        Some(moves)
    }
}
