//! Solves boards into a format: numbered in order, encoded on the workers, written in order.

use std::sync::Arc;

use super::{Batch, Source};
use crate::batch::{Consumer, Pipeline, Totals};
use crate::board::Results;
use crate::error::{Error, Result};
use crate::output::{Destination, Format, Rows, TableSpec, Tag, Writer};
use crate::parallel::{Flow, Observer};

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
        source: Source<'_>,
        Output { format, first_index, tags, destination }: Output<'_>,
        observer: &dyn Observer,
    ) -> Result<(Totals, u64)> {
        let (job, cost) = (self.job_for(&source, format.is_table())?, self.cost());
        let pool = self.pool(&source, cost)?;
        let table = TableSpec { columns: job.columns, limit: job.limit, tags };
        let writer = format.writer(table, destination, &pool)?;
        let mut numbering = Numbering { writer, first_index, solved: 0 };
        let live = destination.is_live() && format != Format::Parquet;
        let mut pipeline = Pipeline { rules: self.rules, live, ..Pipeline::new(&pool, observer) };
        if job.columns.board || job.columns.canonical {
            // Each is as large as the input, and is held until it is written.
            pipeline.chunk_size /= 2;
        }
        let totals = source.run(pipeline, (job, cost), &mut numbering);
        // A table that goes to a pipe gets its footer even so: the rows before a fault count.
        let finished = numbering.writer.finish();
        Ok((totals?, finished.map(|()| numbering.solved)?))
    }
}

struct Numbering<'a> {
    writer: Box<dyn Writer + 'a>,
    first_index: u64,
    solved: u64,
}

impl Consumer<Results> for Numbering<'_> {
    fn take(&mut self, mut results: Results, first: u64) -> Result<Flow> {
        let (start, len) = (self.first_index, results.len());
        results.first_index = start + first;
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
