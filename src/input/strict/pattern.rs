//! What clean rows of each width look like.

use crate::board::MAX_SIDE;

/// Endless rows of one width, to compare the text with from any column on.
#[repr(align(64))]
pub(super) struct Pattern {
    pub walls: [u8; 192],
    pub floors: [u8; 192],
    /// The cell at each of the first offsets, as `col << 8 | row`.
    pub cells: [u16; 128],
}

impl Pattern {
    pub fn of(cols: usize, crlf: bool) -> &'static Pattern {
        &PATTERNS[cols][usize::from(crlf)]
    }

    const fn new(cols: usize, stride: usize) -> Pattern {
        let (mut pattern, mut at) =
            (Pattern { walls: [b'#'; _], floors: [b'.'; _], cells: [0; _] }, 0);
        while at < 192 {
            let (row, col) = (at / stride, at % stride);
            if col >= cols {
                pattern.walls[at] = if col == stride - 1 { b'\n' } else { b'\r' };
                pattern.floors[at] = pattern.walls[at];
            }
            if at < 128 {
                pattern.cells[at] = (col << 8 | row) as u16;
            }
            at += 1;
        }
        pattern
    }
}

static PATTERNS: [[Pattern; 2]; MAX_SIDE + 1] = {
    let (mut patterns, mut cols) = ([const { [Pattern::new(0, 1), Pattern::new(0, 2)] }; _], 1);
    while cols <= MAX_SIDE {
        patterns[cols] = [Pattern::new(cols, cols + 1), Pattern::new(cols, cols + 2)];
        cols += 1;
    }
    patterns
};
