//! What the boards of a race have in common, and whether they are enough for a verdict.

use std::collections::HashSet;

use itertools::Itertools;

use crate::board::{Boards, Limit};
use crate::system::counted;

pub(super) struct Workload {
    pub boards: usize,
    pub limit: Limit,
    /// The number of distinct boards, counted no further than [`Workload::ENOUGH`].
    distinct: usize,
    /// The height and the width are set where all the boards share them.
    pub rows: Option<usize>,
    pub cols: Option<usize>,
    /// A checksum of the limit and the boards' clean text, which is the same in every release. Its
    /// letter keeps readers of CSV from taking it for a number.
    pub digest: String,
}

impl Workload {
    /// With fewer distinct boards, a processor may learn their branches, which helps some engines
    /// more than others.
    pub const ENOUGH: usize = 4000;

    pub fn of(boards: &Boards, limit: Limit) -> Workload {
        let mut digest = crc32fast::Hasher::new();
        digest.update(&limit.get().unwrap_or(u64::MAX).to_le_bytes());
        let mut distinct = HashSet::new();
        let mut text = Vec::new();
        for grid in boards.grids() {
            text.clear();
            grid.write_clean(&mut text);
            digest.update(&text);
            if distinct.len() < Workload::ENOUGH {
                distinct.insert(text.clone());
            }
        }
        Workload {
            boards: boards.len(),
            limit,
            distinct: distinct.len(),
            rows: boards.grids().map(|grid| grid.rows()).all_equal_value().ok(),
            cols: boards.grids().map(|grid| grid.cols()).all_equal_value().ok(),
            digest: format!("w{:08x}", digest.finalize()),
        }
    }

    pub fn is_enough(&self) -> bool {
        self.distinct == Workload::ENOUGH
    }

    /// Says why an engine's ratio may not hold for other boards, if it was timed on too few.
    pub fn caution(&self, timed: usize) -> Option<String> {
        let needed = counted(Workload::ENOUGH as u64, "board");
        if timed < self.boards.min(Workload::ENOUGH) {
            return Some(format!("too slow to time the {needed} that a verdict needs"));
        }
        let distinct = counted(self.distinct as u64, "distinct board");
        (!self.is_enough()).then(|| format!("only {distinct}; a verdict needs {needed}"))
    }
}

pub(super) fn limit_in_words(limit: Limit) -> String {
    limit.get().map_or("no limit".into(), |moves| format!("limit {moves}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Puzzle;
    use crate::testing::board;
    use crate::tools::generate::Generator;

    #[test]
    fn too_few_distinct_boards_or_too_little_time_get_a_caution() {
        let boards = Generator::new(Puzzle::Marbles, Workload::ENOUGH as u64).run().unwrap();
        let caution = |distinct: usize, count: usize, timed| {
            let boards = boards.select((0..count).map(|at| at % distinct));
            Workload::of(&boards, Limit::JUDGE).caution(timed).unwrap_or_default()
        };
        assert_eq!(caution(4000, 4096, 4000), "");
        assert!(caution(3999, 3999, 3999).starts_with("only 3,999 distinct boards;"));
        assert!(caution(50, 4096, 4096).starts_with("only 50 distinct boards;"));
        assert!(caution(4000, 4096, 3999).starts_with("too slow to time the 4,000 boards"));
        assert!(caution(50, 50, 6).starts_with("too slow"));
    }

    #[test]
    fn the_digest_is_that_of_the_limit_and_the_clean_text() {
        let boards = Boards::from_iter([board("oo."), board("o.o/...")]);
        let workload = |limit| Workload::of(&boards, limit);
        let bytes = b"\x0a\0\0\0\0\0\0\x001 3\noo.\n2 3\no.o\n...\n";
        assert_eq!(workload(Limit::JUDGE).digest, format!("w{:08x}", crc32fast::hash(bytes)));
        assert_ne!(workload(Limit::JUDGE).digest, workload(Limit::NONE).digest);
        let Workload { rows, cols, .. } = workload(Limit::NONE);
        assert_eq!((rows, cols), (None, Some(3)));
    }
}
