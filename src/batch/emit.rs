//! Solves boards into a format: numbered in order, encoded on the workers, written in order.

use std::sync::Arc;

use super::crew::{Stash, Window};
use super::{Consumer, Flow, Pipeline, Solve, Totals};
use crate::board::Results;
use crate::error::{Error, Result};
use crate::input::Input;
use crate::output::parquet::{EncodedGroup, ParquetFile};
use crate::output::{Destination, Format, Lines, Rows, Table};

/// Gives the totals, and the number of boards solved.
pub(crate) fn solve_into(
    pipeline: &Pipeline<'_>,
    inputs: Vec<Input>,
    job: Solve,
    (format, table): (Format, Table),
    out: &Destination,
) -> Result<(Totals, u64)> {
    let first_index = table.first_index;
    match format.lines(&table) {
        Some(lines) => {
            out.put(&lines.header())?;
            let writer =
                LineWriter { lines, out, window: pipeline.crew.window(), buffers: Arc::default() };
            let mut numbering = Numbering { writer, first_index, solved: 0 };
            Ok((pipeline.run(inputs, job, &mut numbering)?, numbering.solved))
        }
        None => {
            let file = ParquetFile::create(table, out)?;
            let writer = GroupWriter {
                file,
                window: pipeline.crew.window(),
                group: Vec::new(),
                rows: 0,
                text: 0,
            };
            let mut numbering = Numbering { writer, first_index, solved: 0 };
            let totals = pipeline.run(inputs, job, &mut numbering);
            // A table that goes to a pipe gets its footer even so: the rows before a fault count.
            let finished = numbering.writer.finish();
            Ok((totals?, finished.map(|()| numbering.solved)?))
        }
    }
}

trait Writer {
    fn write(&mut self, rows: Rows) -> Result<()>;
    fn flush(&mut self) -> Result<()>;
}

struct Numbering<W> {
    writer: W,
    first_index: u64,
    solved: u64,
}

impl<W: Writer> Consumer<Results> for Numbering<W> {
    fn take(&mut self, results: Results, first: u64) -> Result<Flow> {
        let (first_index, len) = (self.first_index + first, results.len());
        if first_index + len as u64 > 1 << 63 {
            return Err(Error::usage("with this --first-index, an index is past 2^63 - 1"));
        }
        self.solved +=
            results.answers.iter().filter(|answer| answer.moves().is_some()).count() as u64;
        self.writer.write(Rows { results: Arc::new(results), range: 0..len, first_index })?;
        Ok(Flow::Continue)
    }

    fn flush(&mut self) -> Result<()> {
        self.writer.flush()
    }
}

struct LineWriter<'a> {
    lines: Arc<dyn Lines>,
    out: &'a Destination,
    window: Window<'a, Vec<u8>>,
    buffers: Arc<Stash<Vec<u8>>>,
}

impl LineWriter<'_> {
    /// The output of one task. A chunk of tiny boards would otherwise swell twentyfold or more.
    const TASK_BYTES: usize = 1 << 20;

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

/// Gathers rows into groups whose ends depend on the rows alone, never on the chunks.
struct GroupWriter<'a> {
    file: ParquetFile<'a>,
    window: Window<'a, Result<EncodedGroup>>,
    group: Vec<Rows>,
    rows: usize,
    text: usize,
}

impl GroupWriter<'_> {
    const GROUP_ROWS: usize = 1 << 18;
    /// A group also ends with the row that brings its paths and boards to this many bytes.
    const GROUP_TEXT: usize = 8 << 20;

    fn end_group(&mut self) -> Result<()> {
        let (encoder, group) = (self.file.encoder(), std::mem::take(&mut self.group));
        (self.rows, self.text) = (0, 0);
        self.window.push(move || encoder.encode(&group));
        if self.window.is_full() { self.write_oldest() } else { Ok(()) }
    }

    fn write_oldest(&mut self) -> Result<()> {
        self.window.pop().map_or(Ok(()), |group| self.file.append(group?))
    }

    fn finish(mut self) -> Result<()> {
        if self.rows > 0 {
            self.end_group()?;
        }
        self.flush()?;
        self.file.finish()
    }
}

impl Writer for GroupWriter<'_> {
    fn write(&mut self, mut rows: Rows) -> Result<()> {
        while !rows.range.is_empty() {
            let most = rows.range.len().min(Self::GROUP_ROWS - self.rows);
            let fills = |count: usize| self.text + rows.text_bytes(count) >= Self::GROUP_TEXT;
            let count = if fills(most) {
                (1..most).find(|&count| fills(count)).unwrap_or(most)
            } else {
                most
            };
            (self.rows, self.text) = (self.rows + count, self.text + rows.text_bytes(count));
            self.group.push(rows.split_off_front(count));
            if self.rows == Self::GROUP_ROWS || self.text >= Self::GROUP_TEXT {
                self.end_group()?;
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
