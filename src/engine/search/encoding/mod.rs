//! Ways to pack a position into an integer. `docs/encodings.md` draws them.

pub(crate) use packed::Packed;

use super::visited::Visited;
use crate::board::{Cell, Grid, Position};
use crate::engine::EngineSpec;

/// Declares each encoding's module, and makes it an engine with every visited table.
macro_rules! encodings {
    ($($file:ident::$name:ident,)*) => {
        $(mod $file;)*

        pub(crate) fn pairings() -> impl Iterator<Item = EngineSpec> {
            [$(EngineSpec::pairings::<$file::$name>()),*].into_iter().flatten()
        }

        /// Each of our encodings with this visited table.
        pub(crate) fn pairings_with<V: Visited>() -> Vec<EngineSpec> {
            vec![$(EngineSpec::pairing::<$file::$name, V>()),*]
        }
    };
}

encodings! {
    packed::Packed,
    cells::CellNumbers,
    dense::Dense,
    unordered::Unordered,
}

/// A numbering of the positions on one board at a time.
///
/// It must take both puzzles at every size. The pieces are never on a wall or in the hole, and
/// coins may share a cell. Two positions may have one state only if the same moves win from both,
/// as when two coins trade places.
pub trait Encoding: Default + Send + 'static {
    /// The first part of an engine's name, before the `/`.
    const NAME: &'static str;

    /// Turns to a new board, and gives a number above all its states: 2<sup>31</sup> at most.
    fn prepare(&mut self, grid: Grid<'_>) -> u32;

    /// The state of a position.
    fn encode(&self, position: Position) -> u32;

    /// A position that has this state.
    fn decode(&self, state: u32) -> Position;
}

/// Numbers the cells that are not walls, in reading order.
struct FloorNumbers {
    numbers: Box<[[u16; 64]; 64]>,
    cells: Vec<Cell>,
}

impl Default for FloorNumbers {
    fn default() -> FloorNumbers {
        FloorNumbers { numbers: Box::new([[0; 64]; 64]), cells: Vec::new() }
    }
}

impl FloorNumbers {
    /// Gives the number of floor cells.
    #[inline]
    fn prepare(&mut self, grid: Grid<'_>) -> u32 {
        self.cells.clear();
        for row in 0..grid.rows() {
            let mut floor = !grid.wall_row(row) & crate::board::low_bits(grid.cols());
            while floor != 0 {
                let col = floor.trailing_zeros() as usize;
                self.numbers[row][col] = self.cells.len() as u16;
                self.cells.push(Cell::at(row, col));
                floor &= floor - 1;
            }
        }
        self.cells.len() as u32
    }

    #[inline]
    fn number(&self, cell: Cell) -> u32 {
        self.numbers[usize::from(cell.row) % 64][usize::from(cell.col) % 64].into()
    }

    #[inline]
    fn cell(&self, number: u32) -> Cell {
        self.cells[number as usize]
    }
}
