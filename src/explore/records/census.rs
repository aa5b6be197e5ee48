//! Counts every board of a size by its answer: one backward search a layout, up to symmetry.

use std::ops::Range;
use std::sync::Arc;

use super::backward::{BackwardSearch, backward_search};
use crate::board::symmetry::Symmetry;
use crate::board::{Cell, Puzzle, UnpackedBoard, low_bits};
use crate::error::{Error, Result};
use crate::parallel::{Flow, Observer, ScratchPool, WorkerPool};

/// With more free cells than this, a count could pass 2^63.
const MAX_CELLS: usize = 48;

/// The wall patterns of one size, each a bit set over the free cells in reading order.
pub(crate) struct Census {
    blank: UnpackedBoard,
    cells: Vec<Cell>,
    /// For each symmetry but the identity, and each byte of a pattern: the image of its bits.
    images: Vec<Vec<[u64; 256]>>,
}

#[derive(Default)]
pub(crate) struct Histogram {
    /// By answer. The boards with none are at 0.
    pub boards: Vec<u64>,
    /// The first board met that has the longest answer.
    pub hardest: Option<(u32, Box<UnpackedBoard>)>,
}

impl Census {
    /// The size must have room for the pieces.
    pub fn new(puzzle: Puzzle, rows: usize, cols: usize) -> Result<Census> {
        let (border, height, width) = (puzzle.border(), puzzle.inner(rows), puzzle.inner(cols));
        if height * width > MAX_CELLS {
            return Err(Error::usage(format!(
                "{puzzle} {rows}x{cols} cannot be enumerated: it has 2^{} wall patterns, and past \
                 2^{MAX_CELLS} a census takes centuries and its counts may not fit 64 bits",
                height * width
            )));
        }
        let cells: Vec<_> = (0..height * width)
            .map(|at| Cell::at(border + at / width, border + at % width))
            .collect();
        let table = |symmetry: Symmetry, eight: &[Cell]| {
            let bit =
                |cell: Cell| 1 << cells.partition_point(|&other| other < symmetry.of_cell(cell));
            let bits: Vec<u64> = eight.iter().copied().map(bit).collect();
            std::array::from_fn(|byte| {
                (0..bits.len()).map(|at| bits[at] * (byte >> at & 1) as u64).sum()
            })
        };
        let symmetries = Symmetry::all(rows, cols).skip(1);
        let images = symmetries
            .map(|symmetry| cells.chunks(8).map(|eight| table(symmetry, eight)).collect())
            .collect();
        Ok(Census { blank: UnpackedBoard::new(puzzle, rows, cols), cells, images })
    }

    /// The turns of one shard out of `shards`. Each turn stands for one pattern.
    pub fn shard(&self, shard: u64, shards: u64) -> Range<u64> {
        let start =
            |shard: u64| ((u128::from(shard) << self.cells.len()) / u128::from(shards)) as u64;
        start(shard)..start(shard + 1)
    }

    /// Shuffles the patterns, one to one. In their own order the work would crowd into the first
    /// shards, since only the lowest of each pattern's images is searched.
    fn pattern(&self, turn: u64) -> u64 {
        let (mask, half) = (low_bits(self.cells.len()), self.cells.len().div_ceil(2));
        let stir = |bits: u64, odd: u64| {
            let bits = bits.wrapping_mul(odd) & mask;
            bits ^ bits >> half
        };
        stir(stir(turn, 0x9E37_79B9_7F4A_7C15), 0xBF58_476D_1CE4_E5B9)
    }

    fn image(&self, symmetry: usize, pattern: u64) -> u64 {
        let bytes = self.images[symmetry].iter().zip(pattern.to_le_bytes());
        bytes.fold(0, |image, (table, byte)| image | table[usize::from(byte)])
    }

    /// The observer advances by turns.
    pub fn run(
        self,
        pool: &WorkerPool,
        turns: Range<u64>,
        observer: &dyn Observer,
    ) -> Result<Histogram> {
        const PER_TASK: u64 = 1 << 13;
        let shared = Arc::new((self, ScratchPool::default()));
        let tasks = turns.clone().step_by(PER_TASK as usize).map(|start| {
            let (shared, own) = (shared.clone(), start..turns.end.min(start + PER_TASK));
            move || {
                let (census, searches) = &*shared;
                let count =
                    |search: &mut Box<dyn BackwardSearch>| census.count(own.clone(), &mut **search);
                (searches.with(|| backward_search(census.blank.puzzle), count), own.end - own.start)
            }
        });
        let mut total = Histogram { boards: vec![0], hardest: None };
        pool.in_order(tasks, |(tally, turns)| {
            total.add(tally);
            observer.advance(turns);
            Ok(Flow::Continue)
        })?;
        Ok(total)
    }

    fn count(&self, turns: Range<u64>, search: &mut dyn BackwardSearch) -> Histogram {
        let (mut tally, mut layout) =
            (Histogram { boards: vec![0], hardest: None }, self.blank.clone());
        let symmetries = self.images.len() as u64 + 1;
        let mut keeping = Vec::new();
        for pattern in turns.map(|turn| self.pattern(turn)) {
            if (0..self.images.len()).any(|symmetry| self.image(symmetry, pattern) < pattern) {
                continue;
            }
            keeping.clear();
            keeping.extend(
                (0..self.images.len()).filter(|&symmetry| self.image(symmetry, pattern) == pattern),
            );
            for (at, &cell) in self.cells.iter().enumerate() {
                layout.set_wall(cell, pattern >> at & 1 == 1);
            }
            // A layout stands for as many as it has different images.
            if layout.puzzle == Puzzle::Coins {
                tally.add_layout(search, &layout, symmetries / (keeping.len() as u64 + 1));
                continue;
            }
            for hole in (0..self.cells.len()).filter(|at| pattern >> at & 1 == 0) {
                let images = keeping.iter().map(|&symmetry| self.image(symmetry, 1 << hole));
                if images.clone().all(|image| image >= 1 << hole) {
                    let fixed = images.filter(|&image| image == 1 << hole).count() as u64;
                    layout.pieces[2] = self.cells[hole];
                    tally.add_layout(search, &layout, symmetries / (fixed + 1));
                }
            }
        }
        tally
    }
}

impl Histogram {
    fn longest(&self) -> u32 {
        self.hardest.as_ref().map_or(0, |(moves, _)| *moves)
    }

    fn add_layout(&mut self, search: &mut dyn BackwardSearch, layout: &UnpackedBoard, weight: u64) {
        if let Some((moves, placement)) =
            search.hardest(layout).filter(|(moves, _)| *moves > self.longest())
        {
            let mut board = Box::new(layout.clone());
            board.pieces[..2].copy_from_slice(&placement);
            self.hardest = Some((moves, board));
            self.boards.resize(moves as usize + 1, 0);
        }
        search.count(weight, &mut self.boards);
    }

    fn add(&mut self, later: Histogram) {
        self.boards.resize(self.boards.len().max(later.boards.len()), 0);
        self.boards.iter_mut().zip(&later.boards).for_each(|(total, boards)| *total += boards);
        if later.longest() > self.longest() {
            self.hardest = later.hardest;
        }
    }
}
