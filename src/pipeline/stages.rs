//! The one pipeline: a feed cuts its boards into tasks, workers run a job on them, and a consumer
//! takes what they make, in order.
//!
//! ```text
//!            calling thread        any thread             calling thread
//!   files  \
//!   memory  >  Feed::next  ->  read into blocks, and  ->  Feed::settle  ->  Consumer
//!   random /                   run the job on each
//! ```

use crate::input::Sink;
use crate::system::{Error, Flow, Monitor, Result, ScopedWindow, WorkerPool};
use crate::table::TextCells;

/// What the workers do with boards.
pub(crate) trait Job: Sync {
    /// The output of one task.
    type Product: Send;

    /// Runs the task with a sink, and gives its report and what was made of its boards.
    fn work<R>(&self, task: Task<'_, R>) -> (R, Self::Product);

    /// Estimates the nanoseconds for a board of this many cells, which sets the size of a task.
    fn cost(&self, cells: usize) -> usize {
        cells
    }
}

/// Where some consecutive boards stand in their source, and what came with them.
#[derive(Default)]
pub(crate) struct Stretch {
    /// The index of the first board.
    pub first: u64,
    /// The bytes of input that the boards took. It is 0 for boards in memory and random ones.
    pub bytes: u64,
    /// The errors of the bad boards that were passed over, at most the first few of a run.
    pub errors: Vec<Error>,
    /// The columns that are kept from the input, with a row for each board.
    pub kept: Vec<TextCells>,
    /// The input's own `index` column, if it has one and that was asked for.
    pub index: Option<TextCells>,
    /// No later task is in flight, as when the input pauses, so what is buffered should be written.
    pub is_latest: bool,
}

/// Takes each task's product, on the thread that runs the pipeline.
pub(crate) type Consumer<'a, P> = &'a mut dyn FnMut(P, Stretch) -> Result<Flow>;

/// Reads some boards into a sink, on any thread, and says how that went.
pub(crate) type Task<'a, R> = Box<dyn FnOnce(&mut dyn Sink) -> R + Send + 'a>;

/// A source of blocks, as the pipeline sees it.
pub(super) trait Feed<'a> {
    type Report: Send + 'a;

    /// Gives the next task. `is_idle` says that every earlier task is settled.
    fn next(&mut self, is_idle: bool) -> Result<Next<'a, Self::Report>>;

    /// Takes the tasks' reports in order.
    fn settle(&mut self, report: Self::Report) -> Result<Settled<'a, Self::Report>>;
}

pub(super) enum Next<'a, R> {
    Run(Task<'a, R>),
    /// Finish all that is in flight first.
    Wait,
    End,
}

pub(super) enum Settled<'a, R> {
    /// The task's product stands. An error, if there is one, ends the run after these boards.
    Done(Stretch, Option<Error>),
    /// The task's product is thrown away, and this task runs in its place.
    Again(Task<'a, R>),
}

/// Runs the pipeline. On an error, the consumer has had all that came before it.
pub(super) fn run<'a, J: Job>(
    job: &'a J,
    feed: &mut impl Feed<'a>,
    pool: &WorkerPool,
    monitor: &Monitor,
    consumer: Consumer<'_, J::Product>,
) -> Result<()> {
    let mut run_in = |mut window: ScopedWindow<'_, 'a, _>| loop {
        monitor.check()?;
        let (must_drain, end) = match feed.next(window.is_empty()) {
            Ok(Next::Run(task)) => {
                window.push(move || job.work(task));
                (false, None)
            }
            Ok(Next::Wait) => (true, None),
            Ok(Next::End) => (true, Some(Ok(()))),
            // If the consumer stops before the failing input, that is no error.
            Err(error) => (true, Some(Err(error))),
        };
        while (must_drain || window.is_full())
            && let Some((mut report, mut product)) = window.pop()
        {
            let (stretch, error) = loop {
                match feed.settle(report)? {
                    Settled::Again(task) => (report, product) = job.work(task),
                    Settled::Done(stretch, error) => break (stretch, error),
                }
            };
            if consumer(product, Stretch { is_latest: window.is_empty(), ..stretch })? == Flow::Stop
            {
                return Ok(());
            }
            error.map_or_else(|| monitor.check(), Err)?;
        }
        if let Some(outcome) = end {
            return outcome;
        }
    };
    // The tasks that have begun are awaited, so long ones must be told to stop.
    pool.scoped_window(|window| run_in(window).inspect_err(|_| monitor.stop()))
}
