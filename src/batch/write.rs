//! Solves boards into a format: numbered in order, encoded on the workers, written in order.

use std::sync::Arc;

use super::{Batch, Source};
use crate::batch::{Consumer, Stretch, Totals};
use crate::board::Results;
use crate::error::{Error, Result};
use crate::output::{Destination, Format, Rows, TableSpec, Tag, Writer};
use crate::parallel::{Flow, WorkerPool};
use crate::progress::Monitor;

/// How results are written, and where.
pub(crate) struct Output<'a> {
    pub format: Format,
    pub first_index: u64,
    pub tags: Vec<Tag>,
    pub destination: &'a Destination,
}

impl Batch {
    /// Gives the totals, and the number of boards solved.
    pub(crate) fn write(
        &self,
        mut source: Source<'_>,
        Output { format, first_index, tags, destination }: Output<'_>,
        monitor: &Monitor,
        on_bad_board: &dyn Fn(&Error),
    ) -> Result<(Totals, u64)> {
        let job = self.job_for(&source, format.is_table())?;
        let pool = WorkerPool::up_to(self.threads)?;
        let table = TableSpec { columns: job.columns, limit: job.limit, tags };
        let writer = format.writer(table, destination, &pool)?;
        let mut numbering = Numbering { writer, first_index, solved: 0, monitor, on_bad_board };
        source.settings.live = destination.is_live() && format != Format::Parquet;
        source.settings.rules = self.rules;
        if job.columns.board || job.columns.canonical {
            // Each is as large as the input, and is held until it is written.
            source.settings.chunk_size /= 2;
        }
        let totals = source.run(&job, &pool, monitor, &mut numbering);
        // A table that goes to a pipe gets its footer even so: the rows before a fault count.
        let finished = numbering.writer.finish();
        Ok((totals?, finished.map(|()| numbering.solved)?))
    }
}

struct Numbering<'a> {
    writer: Box<dyn Writer + 'a>,
    first_index: u64,
    solved: u64,
    monitor: &'a Monitor,
    on_bad_board: &'a dyn Fn(&Error),
}

impl Consumer<Results> for Numbering<'_> {
    fn take(&mut self, mut results: Results, stretch: Stretch) -> Result<Flow> {
        self.monitor.advance(stretch.bytes);
        stretch.errors.iter().for_each(self.on_bad_board);
        let (start, len) = (self.first_index, results.len());
        results.first_index = start + stretch.first;
        if results.first_index + len as u64 > 1 << 63 {
            return Err(Error::usage(format!("counting from {start}, an index is past 2^63 - 1")));
        }
        self.solved +=
            results.answers.iter().filter(|answer| answer.moves().is_some()).count() as u64;
        self.writer.write(Rows { results: Arc::new(results), range: 0..len })?;
        Ok(Flow::Continue)
    }

    fn flush(&mut self) -> Result<()> {
        self.writer.flush()
    }
}
