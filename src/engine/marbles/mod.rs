//! The marbles kernels, and the way that a block takes through them.
//!
//! Most boards are won in a few moves, where a bound on red leaves few states to try. `small`
//! tries them in vectors on boards of up to 10x10, and `large` on any. What they leave open goes
//! to `runs`. `docs/kernels.md` draws why each rule is sound.

mod large;
mod path;
mod runs;
mod small;

use std::hint::select_unpredictable as select;

use large::{BoardBound, LargeKernel};
use path::PackedPath;
use runs::RunSearch;
use small::SmallKernel;

use crate::board::{Answer, Block, Puzzle, Stats};
use crate::system::simd::{Kernel, Simd, Vector};

/// One value for each board of a block, so that a byte indexes it with no check.
type PerBoard<T> = [T; Block::CAPACITY];

/// The first kernel that a board may take. The lab races all three.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FirstKernel {
    Small,
    Large,
    Runs,
}

/// What `small` and `large` found, by each board's place in its block.
struct Findings {
    answers: PerBoard<Answer>,
    paths: PerBoard<PackedPath>,
    /// Whether `runs` must still search the board. False between blocks.
    open: PerBoard<bool>,
}

/// Each kernel's memory is set aside when a board first needs it.
pub(super) struct MarblesKernel {
    simd: Simd,
    first: FirstKernel,
    small: Option<Box<SmallKernel>>,
    large: Option<Box<LargeKernel>>,
    runs: Option<Box<RunSearch>>,
    findings: Box<Findings>,
}

impl MarblesKernel {
    pub fn new(simd: Simd, first: FirstKernel) -> MarblesKernel {
        let needs_vectors = first == FirstKernel::Small && simd == Simd::OFF;
        let first = if needs_vectors { FirstKernel::Large } else { first };
        let findings = Box::new(Findings {
            answers: [Answer::NO_WIN; _],
            paths: [PackedPath::NONE; _],
            open: [false; _],
        });
        MarblesKernel { simd, first, small: None, large: None, runs: None, findings }
    }

    /// Starts on the block's marbles boards, and gives their number. `depth` is 1 or more.
    pub fn start(&mut self, block: &Block, depth: u32, with_paths: bool) -> usize {
        let mut places = [0; Block::CAPACITY];
        let (small, large) = self.sort_by_kernel(block, &mut places);
        let findings = &mut *self.findings;
        if !small.is_empty() {
            let kernel = self.small.get_or_insert_with(|| Box::new(SmallKernel::new()));
            let task = SmallTask::Solve { with_paths, findings };
            self.simd.run(SmallPass { kernel, block, places: small, depth, task });
        }
        if self.first == FirstKernel::Runs {
            large.iter().for_each(|&place| findings.open[usize::from(place)] = true);
        } else if !large.is_empty() {
            let kernel = self.large.get_or_insert_with(|| Box::new(LargeKernel::new()));
            let search_on = |place: usize, bound: BoardBound<'_>, findings: &mut Findings| {
                if with_paths {
                    findings.open[place] = true;
                } else {
                    let runs = self.runs.get_or_insert_with(|| Box::new(RunSearch::new(self.simd)));
                    findings.answers[place] = runs.answer(block.grid(place), depth, Some(bound));
                }
            };
            self.simd.with_cpu_features(
                #[inline(always)]
                || kernel.solve(block, large, depth, findings, search_on),
            );
            for place in large.iter().copied().map(usize::from).filter(|_| with_paths) {
                findings.open[place] |= findings.answers[place].0 > PackedPath::MAX_MOVES;
            }
        }
        small.len() + large.len()
    }

    /// Writes the answers of the boards that were started, and anything for the others.
    pub fn finish(&mut self, block: &Block, depth: u32, answers: &mut [Answer]) {
        answers.copy_from_slice(&self.findings.answers[..answers.len()]);
        let mut place = 0;
        while let Some(ahead) =
            memchr::memchr(1, bytemuck::cast_slice(&self.findings.open[place..]))
        {
            place += ahead;
            self.findings.open[place] = false;
            answers[place] = self.runs().answer(block.grid(place), depth, None);
        }
    }

    /// The answer of one board that was started with paths. Its path goes to `letters`.
    #[inline(always)]
    pub fn finish_with_path(
        &mut self,
        block: &Block,
        place: usize,
        depth: u32,
        letters: &mut Vec<u8>,
    ) -> Answer {
        if std::mem::take(&mut self.findings.open[place]) {
            return self.runs().answer_with_path(block.grid(place), depth, letters);
        }
        let answer = self.findings.answers[place];
        self.findings.paths[place].write(answer.0, letters);
        answer
    }

    /// Fills in the statistics of the block's marbles boards.
    pub fn count(&mut self, block: &Block, depth: u32, stats: &mut [Option<Stats>]) {
        let mut places = [0; Block::CAPACITY];
        let (small, _) = self.sort_by_kernel(block, &mut places);
        if !small.is_empty() {
            let kernel = self.small.get_or_insert_with(|| Box::new(SmallKernel::new()));
            self.simd.run(SmallPass {
                kernel,
                block,
                places: small,
                depth,
                task: SmallTask::Count(stats),
            });
        }
        for (grid, stats) in block.grids().zip(stats) {
            if grid.puzzle() == Puzzle::Marbles && stats.is_none() {
                *stats = Some(self.runs().stats(grid, depth));
            }
        }
    }

    /// The places of the marbles boards that `small` takes, and those of the others.
    fn sort_by_kernel<'a>(
        &self,
        block: &Block,
        places: &'a mut PerBoard<u8>,
    ) -> (&'a [u8], &'a mut [u8]) {
        let has_small = self.first == FirstKernel::Small;
        if has_small && block.infos().iter().all(SmallKernel::takes) {
            *places = std::array::from_fn(|place| place as u8);
            return (&places[..block.len()], &mut []);
        }
        let mut small = 0;
        let mut large = Block::CAPACITY;
        for (place, info) in block.infos().iter().enumerate() {
            if info.puzzle == Puzzle::Marbles {
                let fits = has_small & SmallKernel::takes(info);
                places[select(fits, small, large - 1)] = place as u8;
                small += usize::from(fits);
                large -= usize::from(!fits);
            }
        }
        let (front, back) = places.split_at_mut(large);
        (&front[..small], back)
    }

    fn runs(&mut self) -> &mut RunSearch {
        self.runs.get_or_insert_with(|| Box::new(RunSearch::new(self.simd)))
    }
}

struct SmallPass<'a> {
    kernel: &'a mut SmallKernel,
    block: &'a Block,
    places: &'a [u8],
    depth: u32,
    task: SmallTask<'a>,
}

enum SmallTask<'a> {
    Solve { with_paths: bool, findings: &'a mut Findings },
    Count(&'a mut [Option<Stats>]),
}

impl Kernel for SmallPass<'_> {
    type Output = ();

    #[inline(always)]
    fn vector<V: Vector>(self) {
        let SmallPass { kernel, block, places, depth, task } = self;
        let with_paths = matches!(task, SmallTask::Solve { with_paths: true, .. });
        let is_answer_enough = matches!(task, SmallTask::Solve { with_paths: false, .. });
        let bounded = kernel.search::<V>(block, places, depth.max(1), with_paths, is_answer_enough);
        match task {
            SmallTask::Solve { findings, .. } => {
                kernel.report(places, bounded, with_paths, findings)
            }
            SmallTask::Count(stats) => kernel.count::<V>(places, bounded.min(depth), stats),
        }
    }

    fn portable(self) {
        unreachable!("without vectors, every board goes to the large kernel");
    }
}
