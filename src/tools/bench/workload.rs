//! What the boards that were timed have in common, and whether they are enough for a verdict.

use std::collections::HashSet;

use crate::board::{Grid, Limit};
use crate::system::text::counted;

pub(super) struct Workload {
    pub boards: usize,
    /// Counted no further than [`Workload::ENOUGH`].
    distinct: usize,
    /// Where all the boards share it.
    pub rows: Option<usize>,
    pub cols: Option<usize>,
    /// Of the limit and the boards' clean text, so it is the same in every release. Its letter
    /// keeps readers of CSV from taking it for a number.
    pub digest: String,
}

impl Workload {
    /// With fewer distinct boards, a processor may learn their branches. `docs/encodings.md` has
    /// the measurement.
    pub const ENOUGH: usize = 4000;

    pub fn of<'a>(grids: impl Iterator<Item = Grid<'a>>, limit: Limit) -> Workload {
        let mut digest = crc32fast::Hasher::new();
        digest.update(&limit.get().unwrap_or(u64::MAX).to_le_bytes());
        let mut boards = 0;
        let mut distinct = HashSet::new();
        let mut sizes = HashSet::new();
        let mut text = Vec::new();
        for grid in grids {
            text.clear();
            grid.write_clean(&mut text);
            digest.update(&text);
            boards += 1;
            sizes.insert([grid.rows(), grid.cols()]);
            if distinct.len() < Workload::ENOUGH {
                distinct.insert(text.clone());
            }
        }
        let shared = |side: usize| {
            let mut sides = sizes.iter().map(|size| size[side]);
            sides.next().filter(|&first| sides.all(|other| other == first))
        };
        Workload {
            boards,
            distinct: distinct.len(),
            rows: shared(0),
            cols: shared(1),
            digest: format!("w{:08x}", digest.finalize()),
        }
    }

    /// Why these boards may not stand for others of their kind. `wanted` is how many the race
    /// would have timed with no budget, or `None` if there is no end to them.
    pub fn caution(&self, wanted: Option<u64>) -> Option<String> {
        if self.distinct == Workload::ENOUGH {
            return None;
        }
        let boards = self.boards as u64;
        let is_cut_short = self.boards < Workload::ENOUGH && wanted != Some(boards);
        let cause = match wanted {
            _ if !is_cut_short => {
                format!("only {}", counted(self.distinct as u64, "distinct board"))
            }
            Some(wanted) => {
                format!("the time allowed only {boards} of {}", counted(wanted, "board"))
            }
            None => format!("the time allowed only {}", counted(boards, "board")),
        };
        Some(format!("{cause}; a verdict needs {}", counted(Workload::ENOUGH as u64, "board")))
    }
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
        let caution = |distinct: usize, timed: usize, wanted| {
            let grids = (0..timed).map(|at| boards.grid(at % distinct));
            let caution = Workload::of(grids, Limit::JUDGE).caution(wanted)?;
            Some(caution.strip_suffix("; a verdict needs 4,000 boards").unwrap().to_owned())
        };
        assert_eq!(caution(4000, 4000, Some(1 << 20)), None);
        assert_eq!(caution(3999, 3999, Some(3999)).unwrap(), "only 3,999 distinct boards");
        assert_eq!(caution(50, 4000, Some(9000)).unwrap(), "only 50 distinct boards");
        assert_eq!(
            caution(14, 14, Some(1500)).unwrap(),
            "the time allowed only 14 of 1,500 boards"
        );
        assert_eq!(caution(14, 14, None).unwrap(), "the time allowed only 14 boards");
    }

    #[test]
    fn the_digest_is_that_of_the_limit_and_the_clean_text() {
        let boards = [board("oo."), board("o.o/...")];
        let workload = |limit| Workload::of(boards.iter().map(|board| board.grid()), limit);
        let bytes = b"\x0a\0\0\0\0\0\0\x001 3\noo.\n2 3\no.o\n...\n";
        assert_eq!(workload(Limit::JUDGE).digest, format!("w{:08x}", crc32fast::hash(bytes)));
        assert_ne!(workload(Limit::JUDGE).digest, workload(Limit::NONE).digest);
        let Workload { rows, cols, .. } = workload(Limit::NONE);
        assert_eq!((rows, cols), (None, Some(3)));
    }
}
