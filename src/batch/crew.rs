//! The worker threads, and the bounded window that keeps their results in order.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Flow;
use crate::error::{Error, Result};

/// A pool of its own. With one thread there is none, and tasks run on the caller's.
pub(crate) struct Crew {
    pool: Option<ThreadPool>,
}

impl Crew {
    pub fn new(threads: usize) -> Result<Crew> {
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build());
        let pool = pool
            .transpose()
            .map_err(|cause| Error::failed(format!("cannot start {threads} threads: {cause}")))?;
        Ok(Crew { pool })
    }

    pub fn all_cores() -> usize {
        std::thread::available_parallelism().map_or(1, usize::from)
    }

    pub fn threads(&self) -> usize {
        self.pool.as_ref().map_or(1, ThreadPool::current_num_threads)
    }

    /// Deep enough that no worker runs dry while the oldest task is awaited.
    pub fn window<T: Send + 'static>(&self) -> Window<'_, T> {
        let depth = if self.pool.is_some() { 3 * self.threads() } else { 1 };
        Window { crew: self, depth, slots: VecDeque::new() }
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
    crew: &'a Crew,
    depth: usize,
    slots: VecDeque<Receiver<T>>,
}

impl<T: Send + 'static> Window<'_, T> {
    pub fn is_full(&self) -> bool {
        self.slots.len() >= self.depth
    }

    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    pub fn push(&mut self, task: impl FnOnce() -> T + Send + 'static) {
        let (sender, receiver) = sync_channel(1);
        // Nobody listens once a run has stopped early.
        let task = move || _ = sender.send(task());
        match &self.crew.pool {
            Some(pool) => pool.spawn_fifo(task),
            None => task(),
        }
        self.slots.push_back(receiver);
    }

    /// Waits for the oldest task.
    pub fn pop(&mut self) -> Option<T> {
        self.slots.pop_front().map(|slot| slot.recv().expect("every task sends its result"))
    }
}

/// Scratch that tasks borrow and give back, so that there is no more of it than is in use at once.
pub(crate) struct Stash<T>(Mutex<Vec<T>>);

impl<T> Default for Stash<T> {
    fn default() -> Self {
        Stash(Mutex::default())
    }
}

impl<T> Stash<T> {
    pub fn take_or(&self, make: impl FnOnce() -> T) -> T {
        let spare = self.0.lock().unwrap_or_else(PoisonError::into_inner).pop();
        spare.unwrap_or_else(make)
    }

    pub fn put(&self, item: T) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(item);
    }

    pub fn with<R>(&self, make: impl FnOnce() -> T, work: impl FnOnce(&mut T) -> R) -> R {
        let mut item = self.take_or(make);
        let result = work(&mut item);
        self.put(item);
        result
    }
}
