//! Holds sets of cells as bits, and applies the turns and mirror images of a board size to them.
//!
//! A census searches only the lowest of a pattern's images, and counts the result for all of them.

use crate::board::symmetry::Symmetry;
use crate::board::{Cell, Puzzle, UnpackedBoard, low_bits, set_bits};

/// The cells within the border of one size. A *pattern* has a bit for each, in reading order.
pub(super) struct Patterns {
    pub blank: UnpackedBoard,
    pub cells: Vec<Cell>,
    /// The mapping of each symmetry except the identity.
    images: Vec<BitMapping>,
}

/// A set of a size's symmetries, with a bit for each. The identity is always implied.
type Symmetries = u64;

/// Moves each bit of a word to a place of its own, a byte at a time.
struct BitMapping(Vec<[u64; 256]>);

impl BitMapping {
    /// Builds the mapping that moves bit `n` to bit `places[n]`.
    pub fn new(places: &[usize]) -> BitMapping {
        let table = |eight: &[usize]| {
            let bit = |byte: usize, at: usize| ((byte >> at & 1) as u64) << eight[at];
            std::array::from_fn(|byte| (0..eight.len()).map(|at| bit(byte, at)).sum())
        };
        BitMapping(places.chunks(8).map(table).collect())
    }

    pub fn of(&self, word: u64) -> u64 {
        let bytes = self.0.iter().zip(word.to_le_bytes());
        bytes.fold(0, |image, (table, byte)| image | table[usize::from(byte)])
    }
}

impl Patterns {
    pub fn new(puzzle: Puzzle, rows: usize, cols: usize) -> Patterns {
        let cells = puzzle.inner_cells(rows, cols);
        let mapping = |symmetry: Symmetry| {
            let place = |&cell| cells.partition_point(|&other| other < symmetry.of_cell(cell));
            BitMapping::new(&cells.iter().map(place).collect::<Vec<_>>())
        };
        let images = Symmetry::all(rows, cols).skip(1).map(mapping).collect();
        Patterns { blank: UnpackedBoard::new(puzzle, rows, cols), cells, images }
    }

    pub fn symmetries(&self) -> Symmetries {
        low_bits(self.images.len())
    }

    /// Returns the cells of a pattern and of all its images.
    pub fn with_images(&self, pattern: u64) -> u64 {
        self.images.iter().fold(pattern, |all, image| all | image.of(pattern))
    }

    /// Returns the symmetries in `among` that leave the pattern unchanged, or `None` if one of them
    /// makes it lower.
    pub fn fixing_if_lowest(&self, pattern: u64, among: Symmetries) -> Option<Symmetries> {
        set_bits(among).try_fold(0, |fixing, at| {
            let image = self.images[at].of(pattern);
            (image >= pattern).then_some(fixing | u64::from(image == pattern) << at)
        })
    }

    /// Counts the different images of a pattern that only these symmetries leave unchanged.
    pub fn image_count(&self, fixing: Symmetries) -> u64 {
        (self.images.len() as u64 + 1) / (u64::from(fixing.count_ones()) + 1)
    }

    /// Builds a board with these walls, whose pieces are still to be placed.
    pub fn layout(&self, walls: u64) -> UnpackedBoard {
        let mut layout = self.blank.clone();
        set_bits(walls).for_each(|at| layout.set_wall(self.cells[at], true));
        layout
    }
}

/// Shuffles the numbers of `width` bits, one to one. In their own order the work would crowd into
/// the first shards, since only the lowest of each pattern's images is searched.
pub(super) fn shuffled(number: u64, width: usize) -> u64 {
    let mix = |number: u64, odd: u64| {
        let product = number.wrapping_mul(odd) & low_bits(width);
        product ^ product >> width.div_ceil(2)
    };
    mix(mix(number, 0x9E37_79B9_7F4A_7C15), 0xBF58_476D_1CE4_E5B9)
}
