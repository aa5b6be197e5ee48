//! Counts boards by their answer.

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Histogram {
    /// The number of boards counted, with a win or without.
    pub boards: u64,
    /// The number of boards that take one move, two moves, and so on to the longest answer.
    pub won: Vec<u64>,
    /// The pattern of the first board met that has the longest answer.
    pub hardest: Option<u64>,
}

impl Histogram {
    /// Counts boards of this pattern that take `moves`, which is 1 or more.
    #[inline(always)]
    pub fn add_won(&mut self, pattern: u64, moves: usize, boards: u64) {
        if moves > self.won.len() {
            self.won.resize(moves, 0);
            self.hardest = Some(pattern);
        }
        self.won[moves - 1] += boards;
    }

    pub fn append(&mut self, later: Histogram) {
        self.boards += later.boards;
        if let Some(pattern) = later.hardest {
            (1..).zip(later.won).for_each(|(moves, boards)| self.add_won(pattern, moves, boards));
        }
    }
}
