//! The worker threads, and the bounded window that keeps their results in order.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use rayon::{ScopeFifo, ThreadPool, ThreadPoolBuilder};

use super::Flow;
use crate::error::{Error, Result};

/// The calling thread and a pool of its own, one thread smaller.
///
/// The caller takes on tasks whenever it would wait. Were it an extra thread, it would have to
/// win a core from the workers each time, and they would run dry meanwhile.
///
/// A task's panic goes on in the caller, when it asks for that task's result. No thread is shared
/// between pools, so a process that was forked can make its own.
pub(crate) struct WorkerPool {
    workers: Option<ThreadPool>,
}

impl WorkerPool {
    /// With no more threads than there are cores, since the rest would only take turns.
    pub fn new(threads: usize) -> Result<WorkerPool> {
        WorkerPool::exactly(if threads > 1 { threads.min(WorkerPool::all_cores()) } else { 1 })
    }

    /// On all cores, unless a job's settings ask for fewer threads.
    pub fn up_to(threads: Option<NonZeroUsize>) -> Result<WorkerPool> {
        WorkerPool::new(threads.map_or(usize::MAX, usize::from))
    }

    /// For tasks that mostly wait, which may outnumber the cores.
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

    pub fn window<T: Send + 'static>(&self) -> Window<'_, T> {
        Window { pool: self, queue: self.queue() }
    }

    /// For tasks that hold much memory, beside others that keep the workers busy: one a thread.
    pub fn short_window<T: Send + 'static>(&self) -> Window<'_, T> {
        Window { pool: self, queue: Queue { depth: self.threads(), ..self.queue() } }
    }

    /// Deep enough that no worker runs dry while the oldest task is awaited.
    fn queue<'task, T>(&self) -> Queue<'task, T> {
        let depth = if self.workers.is_some() { 4 * self.threads() } else { 1 };
        Queue { depth, slots: VecDeque::new() }
    }

    /// Runs the tasks, and gives `take` each one's result in their order.
    ///
    /// Tasks may borrow, so an early end waits for those that have begun.
    pub fn in_order<'task, T: Send + 'task>(
        &self,
        tasks: impl IntoIterator<Item = impl FnOnce() -> T + Send + 'task>,
        mut take: impl FnMut(T) -> Result<Flow>,
    ) -> Result<Flow> {
        let run = |scope: Option<&ScopeFifo<'task>>| {
            let (mut queue, mut tasks) = (self.queue(), tasks.into_iter());
            loop {
                while !queue.is_full()
                    && let Some(task) = tasks.next()
                {
                    let job = queue.push(task);
                    if let Some(scope) = scope {
                        scope.spawn_fifo(|_| job());
                    }
                }
                match queue.pop().map(&mut take).transpose()? {
                    Some(Flow::Continue) => {}
                    Some(Flow::Stop) => return Ok(Flow::Stop),
                    None => return Ok(Flow::Continue),
                }
            }
        };
        match &self.workers {
            Some(workers) => workers.in_place_scope_fifo(|scope| run(Some(scope))),
            None => run(None),
        }
    }
}

/// Tasks in flight, for a caller that adds them as it goes.
pub(crate) struct Window<'a, T> {
    pool: &'a WorkerPool,
    queue: Queue<'static, T>,
}

impl<T: Send + 'static> Window<'_, T> {
    pub fn is_full(&self) -> bool {
        self.queue.is_full()
    }

    pub fn is_empty(&self) -> bool {
        self.queue.slots.is_empty()
    }

    pub fn push(&mut self, work: impl FnOnce() -> T + Send + 'static) {
        let job = self.queue.push(work);
        if let Some(workers) = &self.pool.workers {
            workers.spawn_fifo(job);
        }
    }

    /// The oldest task's result.
    pub fn pop(&mut self) -> Option<T> {
        self.queue.pop()
    }
}

/// Tasks and their results, oldest first.
struct Queue<'task, T> {
    depth: usize,
    slots: VecDeque<Slot<'task, T>>,
}

struct Slot<'task, T> {
    task: Arc<Task<'task>>,
    result: Receiver<thread::Result<T>>,
}

/// Work for whichever thread gets to it first.
struct Task<'task>(Mutex<Option<Box<dyn FnOnce() + Send + 'task>>>);

impl Task<'_> {
    fn run(&self) {
        let work = self.0.lock().unwrap_or_else(PoisonError::into_inner).take();
        work.into_iter().for_each(|work| work());
    }
}

impl<'task, T: Send + 'task> Queue<'task, T> {
    fn is_full(&self) -> bool {
        self.slots.len() >= self.depth
    }

    /// Gives the job by which a worker may take the task on.
    fn push<W: FnOnce() -> T + Send + 'task>(
        &mut self,
        work: W,
    ) -> impl FnOnce() + Send + use<'task, T, W> {
        let (sender, result) = sync_channel(1);
        // Nobody listens once a run has stopped early.
        let work = move || _ = sender.send(catch_unwind(AssertUnwindSafe(work)));
        let task = Arc::new(Task(Mutex::new(Some(Box::new(work)))));
        // Only the queue keeps a task alive, so what a stopped run left is never begun.
        let unless_dropped = Arc::downgrade(&task);
        self.slots.push_back(Slot { task, result });
        move || _ = unless_dropped.upgrade().map(|task| task.run())
    }

    /// The oldest task's result. Until it is there, this thread does what others have not begun.
    fn pop(&mut self) -> Option<T> {
        let oldest = self.slots.pop_front()?;
        let early = [&oldest]
            .into_iter()
            .chain(&self.slots)
            .find_map(|slot| oldest.result.try_recv().inspect_err(|_| slot.task.run()).ok());
        let result = early.or_else(|| oldest.result.recv().ok());
        Some(result.expect("every task sends its result").unwrap_or_else(|why| resume_unwind(why)))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn results_come_in_order_and_a_stop_begins_no_more_than_a_window() {
        let (pool, mut taken) = (WorkerPool::exactly(4).unwrap(), Vec::new());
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
        let (mut window, begun) = (pool.window(), Arc::new(Barrier::new(2)));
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
