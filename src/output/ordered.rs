//! Bytes that the workers make, and that are written in order.

use std::sync::Arc;

use crossbeam_queue::SegQueue;

use crate::system::{Result, Window};

/// Takes a writer's bytes, in large pieces.
pub(crate) trait Put {
    fn put(&self, bytes: &[u8]) -> Result<()>;
}

pub(crate) struct OrderedOutput<'a> {
    out: &'a dyn Put,
    window: Window<'a, Vec<u8>>,
    buffers: Arc<SegQueue<Vec<u8>>>,
}

impl<'a> OrderedOutput<'a> {
    pub fn new(out: &'a dyn Put, window: Window<'a, Vec<u8>>) -> Self {
        OrderedOutput { out, window, buffers: Arc::default() }
    }

    /// Has any thread fill an empty buffer with the next bytes.
    pub fn push(&mut self, fill: impl FnOnce(&mut Vec<u8>) + Send + 'static) -> Result<()> {
        let buffers = self.buffers.clone();
        self.window.push(move || {
            let mut bytes = buffers.pop().unwrap_or_default();
            fill(&mut bytes);
            bytes
        });
        if self.window.is_full() { self.write_oldest() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> Result<()> {
        while !self.window.is_empty() {
            self.write_oldest()?;
        }
        Ok(())
    }

    fn write_oldest(&mut self) -> Result<()> {
        if let Some(mut bytes) = self.window.pop() {
            self.out.put(&bytes)?;
            bytes.clear();
            self.buffers.push(bytes);
        }
        Ok(())
    }
}
