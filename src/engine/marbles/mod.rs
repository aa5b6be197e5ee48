//! The marbles kernels, and the way that a block takes through them.
//!
//! Most boards are won in a few moves, where a bound on red leaves few states to try. `small`
//! tries them in vectors on boards of up to 10x10, and `large` on any. What they leave open goes
//! to `runs`. `docs/kernels.md` draws why each rule is sound.

mod large;
mod path;
mod runs;
mod small;
mod solo;

use large::LargeKernel;
use path::PackedPath;
use runs::RunSearch;
use small::SmallKernel;

use super::planes::{Plane, Selection, WallPlanes};
use crate::board::{Answer, Block, BoardInfo, Puzzle, Stats};
use crate::system::{Simd, with_back_end};

/// One value for each board of a block, so that a byte indexes it with no check.
type PerBoard<T> = [T; Block::CAPACITY];

/// The first kernel that a board may take, in the engines `auto`, `bounded` and `runs`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FirstKernel {
    Small,
    Large,
    Runs,
}

/// The results of `small` and `large`, by each board's place in its block.
struct Findings {
    answers: PerBoard<Answer>,
    paths: PerBoard<PackedPath>,
    /// The boards that `runs` must still search.
    open: Plane,
}

/// Each kernel's memory is set aside when a board first needs it.
pub(super) struct MarblesKernel {
    simd: Simd,
    first: FirstKernel,
    small: Option<Box<SmallKernel>>,
    large: Option<Box<LargeKernel>>,
    runs: Option<Box<RunSearch>>,
    solo_walls: Option<WallPlanes>,
    findings: Box<Findings>,
}

impl MarblesKernel {
    pub fn new(simd: Simd, first: FirstKernel) -> MarblesKernel {
        let needs_vectors = first == FirstKernel::Small && matches!(simd, Simd::Off);
        let first = if needs_vectors { FirstKernel::Large } else { first };
        let findings = Box::new(Findings {
            answers: [Answer::NO_WIN; _],
            paths: [PackedPath::NONE; _],
            open: Plane::EMPTY,
        });
        MarblesKernel {
            simd,
            first,
            small: None,
            large: None,
            runs: None,
            solo_walls: None,
            findings,
        }
    }

    /// Writes the answers of the block's marbles boards, and `NO_WIN` for the others. `shapes` are the
    /// block's, and `depth` is 1 or more. With paths, [`MarblesKernel::finish_with_path`] must follow.
    pub fn solve(
        &mut self,
        block: &Block,
        shapes: &[BoardInfo],
        depth: u32,
        with_paths: bool,
        answers: &mut [Answer],
    ) {
        let mut places = [0; Block::CAPACITY];
        let small = self.small_boards(block, shapes, &mut places);
        let findings = &mut *self.findings;
        findings.open = Plane::EMPTY;
        if small.len() < block.len() {
            findings.answers[..block.len()].fill(Answer::NO_WIN);
            findings.paths[..block.len()].fill(PackedPath::NONE);
            let has_small = self.first == FirstKernel::Small;
            let selection = &Selection::new(block, shapes, |info| {
                (info.puzzle == Puzzle::Marbles) & !(has_small & SmallKernel::takes(info))
            });
            // A lone board leaves most lanes empty. Only on a large one does `runs` take longer
            // still.
            let fewest = if selection.rows * selection.cols > 32 * 32 { 1 } else { 2 };
            findings.open = selection.boards;
            if self.first != FirstKernel::Runs && selection.boards.len() >= fewest {
                let kernel = self.large.get_or_insert_default();
                findings.open =
                    kernel.solve(self.simd, block, selection, depth, with_paths, findings);
            }
        }
        if !small.is_empty() {
            let kernel = self.small.get_or_insert_with(SmallKernel::new);
            kernel.solve(self.simd, block, small, depth, with_paths, findings);
        }
        answers.copy_from_slice(&findings.answers[..answers.len()]);
        if !with_paths {
            findings
                .open
                .for_each(|place| answers[place] = self.runs().answer(block.grid(place), depth));
        }
    }

    /// Gives the answer of one board of a block that was solved with paths, and adds its path to `letters`.
    #[inline(always)]
    pub fn finish_with_path(
        &mut self,
        block: &Block,
        place: usize,
        depth: u32,
        letters: &mut Vec<u8>,
    ) -> Answer {
        let (answer, path) = (self.findings.answers[place], self.findings.paths[place]);
        // A long win comes without its path.
        if self.findings.open.contains(place)
            | (answer != Answer::NO_WIN) & (path == PackedPath::NONE)
        {
            return self.runs().answer_with_path(block.grid(place), depth, letters);
        }
        path.write(answer.0, letters);
        answer
    }

    /// Fills in the statistics of those boards that `small` can count.
    pub fn count_small(&mut self, block: &Block, depth: u32, stats: &mut [Option<Stats>]) {
        let mut places = [0; Block::CAPACITY];
        let small = self.small_boards(block, block.infos(), &mut places);
        if !small.is_empty() {
            let kernel = self.small.get_or_insert_with(SmallKernel::new);
            kernel.count(self.simd, block, small, depth, stats);
        }
    }

    /// Writes the answer of each marbles board that red would win with blue taken off.
    pub fn solo_moves(&mut self, block: &Block, answers: &mut [Answer]) {
        let selection =
            &Selection::new(block, block.shapes(), |info| info.puzzle == Puzzle::Marbles);

        let walls = self.solo_walls.get_or_insert_default();
        let open = with_back_end!(self.simd, |back_end| solo::flood_red(
            back_end, walls, block, selection, answers
        ));
        open.for_each(|place| answers[place] = self.runs().solo_moves(block.grid(place)));
    }

    /// Lists the places of the boards that `small` takes.
    fn small_boards<'a>(
        &self,
        block: &Block,
        shapes: &[BoardInfo],
        places: &'a mut PerBoard<u8>,
    ) -> &'a [u8] {
        if self.first != FirstKernel::Small || !shapes.iter().any(SmallKernel::takes) {
            return &[];
        }
        if shapes.iter().all(SmallKernel::takes) {
            *places = std::array::from_fn(|place| place as u8);
            return &places[..block.len()];
        }
        let mut count = 0;
        for (place, info) in block.infos().iter().enumerate() {
            places[count] = place as u8;
            count += usize::from(SmallKernel::takes(info));
        }
        &places[..count]
    }

    pub fn runs(&mut self) -> &mut RunSearch {
        self.runs.get_or_insert_with(|| RunSearch::new(self.simd))
    }
}
