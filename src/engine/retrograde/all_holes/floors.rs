//! Lists the connected floors of a size, without looking at the patterns that are not connected.

use crate::board::low_bits;

/// The shape of a grid whose cells are the bits of a word, in reading order.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FloorShape {
    pub width: usize,
    pub all: u64,
    first_column: u64,
    last_column: u64,
}

impl FloorShape {
    pub fn new(height: usize, width: usize) -> FloorShape {
        let first_column = (0..height).map(|row| 1 << (row * width)).sum();
        let all = low_bits(height * width);
        let last_column = first_column << (width - 1);
        FloorShape { width, all, first_column, last_column }
    }

    /// Finds, for each axis, the cells of a floor that have floor before them: to the left, or above.
    #[inline(always)]
    pub fn continuing(self, floor: u64) -> [u64; 2] {
        [floor & floor << 1 & !self.first_column, floor & floor << self.width]
    }

    #[inline(always)]
    pub fn with_neighbours(self, cells: u64) -> u64 {
        let beside = (cells & !self.last_column) << 1 | (cells & !self.first_column) >> 1;
        (cells | beside | cells << self.width | cells >> self.width) & self.all
    }

    /// Finds the cells of `within` that are connected to `seeds`.
    #[inline(always)]
    fn flood(self, seeds: u64, within: u64) -> u64 {
        let mut reached = seeds;
        let mut before = 0;
        while reached != before {
            before = reached;
            reached = self.with_neighbours(reached) & within;
        }
        reached
    }
}

/// Lists connected floors, by deciding one cell at a time whether it is floor or wall.
pub(crate) struct Floors {
    shape: FloorShape,
    /// The choices still to be followed: the cells that are floor, and those that may be. The
    /// second set is connected as soon as the first has a cell, so no choice is a dead end.
    pending: Vec<(u64, u64)>,
}

impl Floors {
    /// Lists the floors that have all of `floor`, and nothing outside `allowed`.
    #[inline(always)]
    pub fn between(shape: FloorShape, floor: u64, allowed: u64) -> Floors {
        let mut floors = Floors { shape, pending: Vec::new() };
        floors.add_between(floor, allowed);
        floors
    }

    #[inline(always)]
    fn add_between(&mut self, floor: u64, allowed: u64) {
        let possible = self.shape.flood(if floor == 0 { allowed } else { lowest(floor) }, allowed);
        if possible != 0 && floor & !possible == 0 {
            self.pending.push((floor, possible));
        }
    }
}

impl Iterator for Floors {
    type Item = u64;

    #[inline(always)]
    fn next(&mut self) -> Option<u64> {
        let (mut floor, mut possible) = self.pending.pop()?;
        while floor != possible {
            let cell = lowest(possible & !floor);
            self.add_between(floor, possible & !cell);
            if floor == 0 {
                possible = self.shape.flood(cell, possible);
            }
            floor |= cell;
        }
        Some(floor)
    }
}

fn lowest(cells: u64) -> u64 {
    cells & cells.wrapping_neg()
}
