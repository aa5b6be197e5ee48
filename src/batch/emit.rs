//! Solves boards into a format: numbered in order, encoded on the workers, written in order.

use std::sync::Arc;

use super::{Consumer, Pipeline, Solve, Totals};
use crate::board::Results;
use crate::error::{Error, Result};
use crate::input::Input;
use crate::output::parquet::GroupWriter;
use crate::output::{Destination, Format, LineWriter, Rows, TableSpec, Writer};
use crate::parallel::Flow;

/// Gives the totals, and the number of boards solved.
pub(crate) fn solve_into(
    pipeline: &Pipeline<'_>,
    inputs: Vec<Input>,
    job: Solve,
    (format, table): (Format, TableSpec),
    out: &Destination,
) -> Result<(Totals, u64)> {
    let first_index = table.first_index;
    match format.lines(&table) {
        Some(lines) => {
            let writer = LineWriter::create(lines, out, pipeline.pool)?;
            let mut numbering = Numbering { writer, first_index, solved: 0 };
            Ok((pipeline.run(inputs, job, &mut numbering)?, numbering.solved))
        }
        None => {
            let writer = GroupWriter::create(table, out, pipeline.pool)?;
            let mut numbering = Numbering { writer, first_index, solved: 0 };
            let totals = pipeline.run(inputs, job, &mut numbering);
            // A table that goes to a pipe gets its footer even so: the rows before a fault count.
            let finished = numbering.writer.finish();
            Ok((totals?, finished.map(|()| numbering.solved)?))
        }
    }
}

struct Numbering<W> {
    writer: W,
    first_index: u64,
    solved: u64,
}

impl<W: Writer> Consumer<Results> for Numbering<W> {
    fn take(&mut self, mut results: Results, first: u64) -> Result<Flow> {
        let (first_index, len) = (self.first_index + first, results.len());
        if first_index + len as u64 > 1 << 63 {
            return Err(Error::usage(format!(
                "counting from {}, an index is past 2^63 - 1",
                self.first_index
            )));
        }
        self.solved +=
            results.answers.iter().filter(|answer| answer.moves().is_some()).count() as u64;
        results.first_index = first_index;
        self.writer.write(Rows { results: Arc::new(results), range: 0..len })?;
        Ok(Flow::Continue)
    }

    fn flush(&mut self) -> Result<()> {
        self.writer.flush()
    }
}
