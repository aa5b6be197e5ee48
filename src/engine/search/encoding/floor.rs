//! The table of floor cells that `dense` and `unordered` make for each board.

use crate::board::{Cell, Grid, set_bits};

/// Numbers the cells that are not walls, in reading order.
pub(super) struct FloorNumbers {
    numbers: Box<[[u16; 64]; 64]>,
    cells: Vec<Cell>,
}

impl Default for FloorNumbers {
    fn default() -> FloorNumbers {
        FloorNumbers { numbers: Box::new([[0; 64]; 64]), cells: Vec::new() }
    }
}

impl FloorNumbers {
    /// Numbers a new board's floor cells, and returns how many there are.
    #[inline]
    pub fn prepare(&mut self, grid: Grid<'_>) -> u32 {
        self.cells.clear();
        for row in 0..grid.rows() {
            for col in set_bits(grid.floor_row(row)) {
                self.numbers[row][col] = self.cells.len() as u16;
                self.cells.push(Cell::at(row, col));
            }
        }
        self.cells.len() as u32
    }

    #[inline]
    pub fn number(&self, cell: Cell) -> u32 {
        self.numbers[usize::from(cell.row) % 64][usize::from(cell.col) % 64].into()
    }

    #[inline]
    pub fn cell(&self, number: u32) -> Cell {
        self.cells[number as usize]
    }
}
