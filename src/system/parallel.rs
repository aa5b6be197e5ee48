//! The worker threads, and the bounded window that keeps their results in order.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::system::{Error, Result};

/// Says whether the consumer of results wants any more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    Continue,
    Stop,
}

/// The calling thread and a pool of its own, one thread smaller.
///
/// The caller runs tasks whenever it would otherwise wait. As an extra thread it would compete
/// with the workers for a core, and they would run out of tasks meanwhile.
///
/// A task's panic resumes in the caller, when it asks for that task's result. No thread is shared
/// between pools, so a process that was forked can make its own.
pub(crate) struct WorkerPool {
    workers: Option<ThreadPool>,
}

impl WorkerPool {
    /// Starts a pool with no more threads than there are cores, since the rest would only take turns.
    pub fn new(threads: usize) -> Result<WorkerPool> {
        WorkerPool::exactly(if threads > 1 { threads.min(WorkerPool::all_cores()) } else { 1 })
    }

    /// Starts a pool on all cores, unless a job's settings ask for fewer threads.
    pub fn up_to(threads: Option<NonZeroUsize>) -> Result<WorkerPool> {
        WorkerPool::new(threads.map_or(usize::MAX, usize::from))
    }

    /// Starts a pool for tasks that mostly wait, which may outnumber the cores.
    pub fn for_waiting(threads: usize) -> Result<WorkerPool> {
        // Idle workers search one another for work, at a cost that grows with their square.
        WorkerPool::exactly(threads.min(WorkerPool::all_cores().max(64)))
    }

    fn exactly(threads: usize) -> Result<WorkerPool> {
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads - 1).build());
        let pool = pool
            .transpose()
            .map_err(|cause| Error::failed(format!("cannot start {threads} threads: {cause}")))?;
        Ok(WorkerPool { workers: pool })
    }

    pub fn all_cores() -> usize {
        thread::available_parallelism().map_or(1, usize::from)
    }

    pub fn threads(&self) -> usize {
        1 + self.workers.as_ref().map_or(0, ThreadPool::current_num_threads)
    }

    /// Opens a window for tasks that own their data.
    pub fn window<T: Send + 'static>(&self) -> Window<'_, T> {
        self.window_with(|job| {
            if let Some(workers) = &self.workers {
                workers.spawn_fifo(job);
            }
        })
    }

    /// Opens a window of only one task a thread, for tasks that hold much memory.
    pub fn short_window<T: Send + 'static>(&self) -> Window<'_, T> {
        Window { depth: self.threads(), ..self.window() }
    }

    /// Opens a window for tasks that borrow. An early end waits for those that have begun.
    pub fn scoped_window<'task, T: Send + 'task, R>(
        &self,
        run: impl FnOnce(ScopedWindow<'_, 'task, T>) -> R,
    ) -> R {
        match &self.workers {
            None => run(self.window_with(drop)),
            Some(workers) => workers.in_place_scope_fifo(|scope| {
                run(self.window_with(|job: Work<'task>| scope.spawn_fifo(|_| job())))
            }),
        }
    }

    fn window_with<'a, 'task, T>(
        &self,
        spawn: impl Fn(Work<'task>) + 'a,
    ) -> ScopedWindow<'a, 'task, T> {
        // The window is deep enough that no worker is idle while the oldest task is awaited.
        let depth = if self.workers.is_some() { 4 * self.threads() } else { 1 };
        ScopedWindow { spawn: Box::new(spawn), depth, slots: VecDeque::new() }
    }

    /// Runs the tasks, which may borrow, and gives `take` each one's result in their order.
    pub fn in_order<'task, T: Send + 'task>(
        &self,
        tasks: impl IntoIterator<Item = impl FnOnce() -> T + Send + 'task>,
        mut take: impl FnMut(T) -> Result<Flow>,
    ) -> Result<Flow> {
        let mut tasks = tasks.into_iter();
        self.scoped_window(|mut window| {
            loop {
                while !window.is_full()
                    && let Some(task) = tasks.next()
                {
                    window.push(task);
                }
                match window.pop().map(&mut take).transpose()? {
                    Some(Flow::Continue) => {}
                    Some(Flow::Stop) => return Ok(Flow::Stop),
                    None => return Ok(Flow::Continue),
                }
            }
        })
    }
}

type Work<'task> = Box<dyn FnOnce() + Send + 'task>;

pub(crate) type Window<'a, T> = ScopedWindow<'a, 'static, T>;

/// Tasks in flight and their results, oldest first.
pub(crate) struct ScopedWindow<'a, 'task, T> {
    /// Offers work to the pool's threads, if it has any.
    spawn: Box<dyn Fn(Work<'task>) + 'a>,
    depth: usize,
    slots: VecDeque<Arc<Mutex<Task<'task, T>>>>,
}

/// Work for whichever thread gets to it first. That thread holds the task's lock while it runs.
struct Task<'task, T> {
    work: Option<Box<dyn FnOnce() -> T + Send + 'task>>,
    result: Option<thread::Result<T>>,
}

impl<T> Task<'_, T> {
    fn run(&mut self) {
        if let Some(work) = self.work.take() {
            self.result = Some(catch_unwind(AssertUnwindSafe(work)));
        }
    }

    fn run_unless_taken(task: &Mutex<Self>) {
        _ = task.try_lock().map(|mut task| task.run());
    }
}

impl<'task, T: Send + 'task> ScopedWindow<'_, 'task, T> {
    pub fn is_full(&self) -> bool {
        self.slots.len() >= self.depth
    }

    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    pub fn push(&mut self, work: impl FnOnce() -> T + Send + 'task) {
        let task = Arc::new(Mutex::new(Task { work: Some(Box::new(work)), result: None }));
        // Only the window keeps a task alive, so the tasks of a stopped run never begin.
        let unless_dropped = Arc::downgrade(&task);
        self.slots.push_back(task);
        let run = move || _ = unless_dropped.upgrade().as_deref().map(Task::run_unless_taken);
        (self.spawn)(Box::new(run));
    }

    /// Gives the oldest task's result. While a worker has that task, this thread runs later ones.
    pub fn pop(&mut self) -> Option<T> {
        let oldest = self.slots.pop_front()?;
        let early = self.slots.iter().find_map(|later| {
            oldest.try_lock().inspect_err(|_| Task::run_unless_taken(later)).ok()
        });
        let mut oldest =
            early.unwrap_or_else(|| oldest.lock().unwrap_or_else(PoisonError::into_inner));
        oldest.run();
        Some(oldest.result.take().expect("it has run").unwrap_or_else(|why| resume_unwind(why)))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn results_come_in_order_and_a_stop_begins_no_more_than_a_window() {
        let pool = WorkerPool::exactly(4).unwrap();
        let mut taken = Vec::new();
        let mut made = 0;
        let tasks = (0..).inspect(|_| made += 1).map(|number: u64| {
            move || (0..number % 7 * 999).fold(number, |kept, _| std::hint::black_box(kept))
        });
        let take = |number| {
            taken.push(number);
            Ok(if number < 499 { Flow::Continue } else { Flow::Stop })
        };
        assert_eq!(pool.in_order(tasks, take).unwrap(), Flow::Stop);
        assert!(taken.into_iter().eq(0..500) && made <= 516);
    }

    #[test]
    fn tasks_may_borrow() {
        let mut cells = [0; 100];
        let tasks = cells.iter_mut().zip(0..).map(|(cell, number)| move || *cell = number);
        WorkerPool::exactly(3).unwrap().in_order(tasks, |()| Ok(Flow::Continue)).unwrap();
        assert!(cells.into_iter().eq(0..100));
    }

    #[test]
    fn a_workers_panic_reaches_the_caller() {
        let pool = WorkerPool::exactly(2).unwrap();
        let mut window = pool.window();
        let begun = Arc::new(Barrier::new(2));
        let on_the_worker = begun.clone();
        window.push(move || {
            on_the_worker.wait();
            panic!("from the worker")
        });
        begun.wait();
        let panic = catch_unwind(AssertUnwindSafe(|| window.pop())).unwrap_err();
        assert_eq!(panic.downcast_ref(), Some(&"from the worker"));
    }

    #[test]
    fn threads_beyond_the_cores_are_started_only_to_wait() {
        assert_eq!(WorkerPool::new(1 << 20).unwrap().threads(), WorkerPool::all_cores());
        assert_eq!(WorkerPool::for_waiting(9).unwrap().threads(), 9);
    }
}
