//! The worker threads, and the bounded window that keeps their results in order.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Flow;
use crate::error::{Error, Result};

/// The calling thread and a pool of its own, one thread smaller.
///
/// The caller takes on tasks whenever it would wait. Were it an extra thread, it would have to
/// win a core from the workers each time, and they would run dry meanwhile.
pub(crate) struct WorkerPool {
    workers: Option<ThreadPool>,
}

impl WorkerPool {
    pub fn new(threads: usize) -> Result<WorkerPool> {
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads - 1).build());
        let pool = pool
            .transpose()
            .map_err(|cause| Error::failed(format!("cannot start {threads} threads: {cause}")))?;
        Ok(WorkerPool { workers: pool })
    }

    pub fn all_cores() -> usize {
        std::thread::available_parallelism().map_or(1, usize::from)
    }

    pub fn threads(&self) -> usize {
        1 + self.workers.as_ref().map_or(0, ThreadPool::current_num_threads)
    }

    /// Deep enough that no worker runs dry while the oldest task is awaited.
    pub fn window<T: Send + 'static>(&self) -> Window<'_, T> {
        let depth = if self.workers.is_some() { 4 * self.threads() } else { 1 };
        Window { pool: self, depth, slots: VecDeque::new() }
    }

    /// Runs the tasks, and gives `take` each one's result in their order.
    pub fn in_order<T: Send + 'static>(
        &self,
        tasks: impl IntoIterator<Item = impl FnOnce() -> T + Send + 'static>,
        mut take: impl FnMut(T) -> Result<Flow>,
    ) -> Result<Flow> {
        let (mut window, mut tasks) = (self.window(), tasks.into_iter());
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
    }
}

/// Tasks in flight, oldest first.
pub(crate) struct Window<'a, T> {
    pool: &'a WorkerPool,
    depth: usize,
    slots: VecDeque<Slot<T>>,
}

struct Slot<T> {
    task: Arc<Task>,
    result: Receiver<T>,
}

/// Work for whichever thread gets to it first.
struct Task(Mutex<Option<Box<dyn FnOnce() + Send>>>);

impl Task {
    fn run(&self) {
        let work = self.0.lock().unwrap_or_else(PoisonError::into_inner).take();
        work.into_iter().for_each(|work| work());
    }
}

impl<T: Send + 'static> Window<'_, T> {
    pub fn is_full(&self) -> bool {
        self.slots.len() >= self.depth
    }

    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    pub fn push(&mut self, work: impl FnOnce() -> T + Send + 'static) {
        let (sender, result) = sync_channel(1);
        // Nobody listens once a run has stopped early.
        let task = Arc::new(Task(Mutex::new(Some(Box::new(move || _ = sender.send(work()))))));
        if let Some(pool) = &self.pool.workers {
            // Only the window keeps a task alive, so what a stopped run left is never begun.
            let task = Arc::downgrade(&task);
            pool.spawn_fifo(move || _ = task.upgrade().map(|task| task.run()));
        }
        self.slots.push_back(Slot { task, result });
    }

    /// The oldest task's result. Until it is there, this thread does what others have not begun.
    pub fn pop(&mut self) -> Option<T> {
        let oldest = self.slots.pop_front()?;
        for slot in [&oldest].into_iter().chain(&self.slots) {
            if let Ok(result) = oldest.result.try_recv() {
                return Some(result);
            }
            slot.task.run();
        }
        Some(oldest.result.recv().expect("every task sends its result"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_and_a_stop_begins_no_more_than_a_window() {
        let (pool, mut taken) = (WorkerPool::new(4).unwrap(), Vec::new());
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
}
