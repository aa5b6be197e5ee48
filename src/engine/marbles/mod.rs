//! The marbles kernels, and the way that a block takes through them.
//!
//! Most boards are won in a few moves, where a bound on red leaves few states to try. `small`
//! tries them in vectors on boards of up to 10x10, and `large` on any. What they leave open under
//! a higher limit goes to `runs`. `docs/kernels.md` draws why each rule is sound.

mod large;
mod path;
mod runs;
mod small;

use large::LargeKernel;
use path::PackedPath;
pub(super) use runs::RunSearch;
use small::SmallKernel;

use crate::board::{Answer, Block};
use crate::simd::{Kernel, Simd, Vector};

/// One value for each board of a block, so that a byte indexes it with no check.
type PerBoard<T> = [T; Block::CAPACITY];

/// What the bounded kernels found, by each board's place in its block.
struct Findings {
    answers: PerBoard<Answer>,
    paths: PerBoard<PackedPath>,
    /// Whether a board with no win yet may have one within the limit. False between blocks.
    open: PerBoard<bool>,
}

/// How far a bounded kernel looks.
#[derive(Clone, Copy)]
struct Horizon {
    depth: u32,
    /// Whether the limit lies further.
    is_early: bool,
}

impl Horizon {
    /// If `runs` must follow anyway, it is cheaper from here on than a deeper bound.
    const EARLY: u32 = 12;

    fn new(depth: u32, most: u32) -> Horizon {
        Horizon { depth: if depth > most { Horizon::EARLY } else { depth }, is_early: depth > most }
    }
}

/// Each kernel's memory is set aside when a board first needs it.
pub(super) struct MarblesKernel {
    simd: Simd,
    small: Option<Box<SmallKernel>>,
    large: Option<Box<LargeKernel>>,
    runs: Option<Box<RunSearch>>,
    findings: Box<Findings>,
}

impl MarblesKernel {
    pub const SMALL_SIDE: u8 = SmallKernel::MAX_SIDE;

    pub fn new(simd: Simd) -> MarblesKernel {
        let findings = Box::new(Findings {
            answers: [Answer::NO_WIN; _],
            paths: [PackedPath::NONE; _],
            open: [false; _],
        });
        MarblesKernel { simd, small: None, large: None, runs: None, findings }
    }

    /// Searches the boards at these places of the block, up to the horizon. Needs vectors.
    pub fn search_small(&mut self, block: &Block, places: &[u8], depth: u32, with_paths: bool) {
        let kernel = self.small.get_or_insert_with(|| Box::new(SmallKernel::new()));
        let (horizon, findings) = (Horizon::new(depth, SmallKernel::MAX_DEPTH), &mut self.findings);
        self.simd.run(SmallPass { kernel, block, places, horizon, with_paths, findings });
    }

    /// The same for boards of any size.
    pub fn search_large(&mut self, block: &Block, places: &mut [u8], depth: u32) {
        let kernel = self.large.get_or_insert_with(|| Box::new(LargeKernel::new()));
        let (horizon, findings) = (Horizon::new(depth, LargeKernel::MAX_DEPTH), &mut self.findings);
        self.simd.with_cpu_features(
            #[inline(always)]
            || kernel.solve(block, places, horizon, findings),
        );
    }

    /// Leaves them all to `runs`.
    pub fn leave_open(&mut self, places: &[u8]) {
        places.iter().for_each(|&place| self.findings.open[usize::from(place)] = true);
    }

    /// Writes the answers of the boards that were searched, and anything for the others.
    pub fn finish_block(&mut self, block: &Block, depth: u32, answers: &mut [Answer]) {
        answers.copy_from_slice(&self.findings.answers[..answers.len()]);
        let mut place = 0;
        while let Some(ahead) =
            memchr::memchr(1, bytemuck::cast_slice(&self.findings.open[place..]))
        {
            place += ahead;
            answers[place] = self.search_runs(block, place, depth, None);
        }
    }

    /// The answer of one board that was searched with paths. Its path goes to `letters`.
    #[inline(always)]
    pub fn finish_with_path(
        &mut self,
        block: &Block,
        place: usize,
        depth: u32,
        letters: &mut Vec<u8>,
    ) -> Answer {
        if self.findings.open[place] {
            return self.search_runs(block, place, depth, Some(letters));
        }
        let answer = self.findings.answers[place];
        self.findings.paths[place].write(answer.0, letters);
        answer
    }

    fn search_runs(
        &mut self,
        block: &Block,
        place: usize,
        depth: u32,
        letters: Option<&mut Vec<u8>>,
    ) -> Answer {
        self.findings.open[place] = false;
        let runs = self.runs.get_or_insert_with(|| Box::new(RunSearch::new(self.simd)));
        runs.answer(block.grid(place), depth, letters)
    }
}

struct SmallPass<'a> {
    kernel: &'a mut SmallKernel,
    block: &'a Block,
    places: &'a [u8],
    horizon: Horizon,
    with_paths: bool,
    findings: &'a mut Findings,
}

impl Kernel for SmallPass<'_> {
    type Output = ();

    #[inline(always)]
    fn vector<V: Vector>(self) {
        let SmallPass { kernel, block, places, horizon, with_paths, findings } = self;
        kernel.solve::<V>(block, places, horizon, with_paths, findings);
    }

    fn portable(self) {
        unreachable!("without vectors, every board goes to the large kernel");
    }
}
