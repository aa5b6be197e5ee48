//! The library's way to solve a file or a stream on all cores.

use std::io::Read;
use std::num::NonZeroUsize;
use std::path::Path;

use crate::batch::{Pipeline, Solve};
use crate::board::{Limit, Outcome, Results};
use crate::error::Error;
use crate::input::Input;
use crate::parallel::{Flow, WorkerPool};

/// Solves a file or a stream of boards in parallel, in flat memory.
///
/// Each run starts threads of its own, and leaves rayon's global pool alone.
///
/// ```
/// use tiltmill::{Batch, Limit, Outcome};
///
/// let boards = "1 3\no.o\n3 5\n#####\n#RBO#\n#####\n";
/// let mut outcomes = Vec::new();
/// Batch::new(Limit::JUDGE).solve_reader(boards.as_bytes(), |outcome| outcomes.push(outcome))?;
/// assert_eq!(outcomes, [Outcome::Solved(1), Outcome::Unsolved]);
/// # Ok::<(), tiltmill::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Batch {
    limit: Limit,
    threads: Option<NonZeroUsize>,
}

impl Batch {
    /// A batch that looks for wins within the limit, on all cores.
    pub fn new(limit: Limit) -> Batch {
        Batch { limit, threads: None }
    }

    /// Sets the number of worker threads.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Batch {
        Batch { threads: Some(threads), ..self }
    }

    /// Calls `each` with every board's outcome, in order, on the calling thread.
    ///
    /// The file is memory-mapped, so the process gets `SIGBUS` if another cuts the file short
    /// meanwhile. Where that can happen, use [`Batch::solve_reader`].
    ///
    /// # Errors
    /// A failed read or the first bad board, after the outcomes of all before it.
    pub fn solve_file(
        &self,
        path: impl AsRef<Path>,
        each: impl FnMut(Outcome),
    ) -> Result<(), Error> {
        self.solve(Input::Path(path.as_ref().into()), each)
    }

    /// The same for a stream, which a thread of its own reads.
    ///
    /// # Errors
    /// A failed read or the first bad board, after the outcomes of all before it.
    pub fn solve_reader(
        &self,
        reader: impl Read + Send + 'static,
        each: impl FnMut(Outcome),
    ) -> Result<(), Error> {
        self.solve(Input::Reader(Box::new(reader)), each)
    }

    fn solve(&self, input: Input, mut each: impl FnMut(Outcome)) -> Result<(), Error> {
        let pool = WorkerPool::new(self.threads.map_or_else(WorkerPool::all_cores, usize::from))?;
        let mut consumer = |results: Results, _| {
            results.answers.iter().for_each(|answer| each(answer.outcome(self.limit)));
            Ok(Flow::Continue)
        };
        Pipeline::new(&pool, &())
            .run(vec![input], Solve::within(self.limit), &mut consumer)
            .map(drop)
    }
}
