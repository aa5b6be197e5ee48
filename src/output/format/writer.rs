//! Rows become text on the workers, and are written in order.

use std::sync::Arc;

use super::{Destination, Lines, Rows};
use crate::error::Result;
use crate::parallel::{ScratchPool, Window, WorkerPool};

pub(crate) trait Writer {
    fn write(&mut self, rows: Rows) -> Result<()>;
    fn flush(&mut self) -> Result<()>;

    /// Writes what ends the file. It follows a flush.
    fn finish(self: Box<Self>) -> Result<()> {
        Ok(())
    }
}

pub(crate) struct LineWriter<'a> {
    lines: Arc<dyn Lines>,
    out: &'a Destination,
    window: Window<'a, Vec<u8>>,
    buffers: Arc<ScratchPool<Vec<u8>>>,
}

impl<'a> LineWriter<'a> {
    /// The output of one task. A chunk of tiny boards would otherwise swell twentyfold or more.
    const TASK_BYTES: usize = 1 << 20;

    /// Writes the header.
    pub fn create(
        lines: Arc<dyn Lines>,
        out: &'a Destination,
        pool: &'a WorkerPool,
    ) -> Result<Self> {
        out.put(&lines.header())?;
        Ok(LineWriter { lines, out, window: pool.window(), buffers: Arc::default() })
    }

    fn write_oldest(&mut self) -> Result<()> {
        if let Some(mut text) = self.window.pop() {
            self.out.put(&text)?;
            text.clear();
            self.buffers.put(text);
        }
        Ok(())
    }
}

impl Writer for LineWriter<'_> {
    fn write(&mut self, mut rows: Rows) -> Result<()> {
        while !rows.range.is_empty() {
            let part = rows.split_off_front(Self::TASK_BYTES.div_ceil(self.lines.bytes_per_row()));
            let (lines, buffers) = (self.lines.clone(), self.buffers.clone());
            self.window.push(move || {
                let mut text = buffers.take_or(Vec::new);
                lines.write(&part, &mut text);
                text
            });
            if self.window.is_full() {
                self.write_oldest()?;
            }
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        while !self.window.is_empty() {
            self.write_oldest()?;
        }
        Ok(())
    }
}
