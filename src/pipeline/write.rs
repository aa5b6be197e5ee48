//! Writes a source's results or its boards. They are numbered in order and encoded on the workers.

use super::{Batch, KEEP_BOARDS, Source, Stretch, Totals};
use crate::board::{Boards, Judge};
use crate::columns::Results;
use crate::output::{Destination, Format, Put, Writer, write_answers};
use crate::system::{Error, Flow, Monitor, Result, WorkerPool};
use crate::table::{Cells, CodedCells, KeptColumns, Meaning, Table, TextCells};

/// How results are written, and where.
pub(crate) struct Output<'a> {
    pub destination: &'a Destination,
    pub format: Format,
    /// The judge whose form the answers take, if they are written as text.
    pub judge: Option<Judge>,
    pub first_index: u64,
    pub kept: &'a KeptColumns,
    pub tags: &'a [Tag],
    /// The monitor advances by the bytes that are read.
    pub monitor: &'a Monitor,
    pub on_bad_board: &'a dyn Fn(&Error),
}

/// A column with the same text in every row.
#[derive(Clone, Debug)]
pub(crate) struct Tag {
    pub name: String,
    pub value: String,
}

/// What was written, in numbers.
pub(crate) struct Written {
    pub totals: Totals,
    pub solved: usize,
    pub unreadable: u64,
}

impl Batch {
    pub(crate) fn write(&self, mut source: Source<'_>, output: &Output<'_>) -> Result<Written> {
        let Output { destination, format, judge, first_index, monitor, .. } = *output;
        source.settings.options.kept_columns.clone_from(&output.kept.input_names);
        let job = self.job_for(&source, format.is_table())?;
        self.configure(&mut source);
        source.settings.live = destination.is_live() && format != Format::Parquet;
        if self.columns.board || self.columns.canonical {
            // Each of these columns is as large as the input, and is held until it is written.
            source.settings.chunk_size /= 2;
        }
        let pool = WorkerPool::up_to(self.threads)?;
        let header = output.table(job.no_results(), Vec::new());
        let mut writer = Writer::create(format, &header, destination, &pool)?;
        let (mut solved, mut unreadable) = (0, 0);
        let totals = source.run(&job, &pool, monitor, &mut |mut results, stretch| {
            monitor.advance(stretch.bytes);
            stretch.errors.iter().for_each(output.on_bad_board);
            if first_index + stretch.first + results.len() as u64 > 1 << 63 {
                return Err(Error::usage(format!(
                    "counting from {first_index}, an index is past 2^63 - 1"
                )));
            }
            results.number_from(first_index + stretch.first);
            solved += results.answers.iter().filter(|answer| answer.moves().is_some()).count();
            unreadable += results.unreadable();
            if format.is_table() {
                writer.write_table(output.table(results, stretch.kept))?;
            } else {
                writer.write_with(move |text| {
                    write_answers(&results.answers, results.paths(), judge, text)
                })?;
            }
            if stretch.is_latest {
                writer.flush()?;
            }
            Ok(Flow::Continue)
        });
        // A table is finished even after an error, so that a pipe gets the rows before it.
        let finished = writer.finish();
        let totals = totals?;
        finished.map(|()| Written { totals, solved, unreadable })
    }
}

impl Output<'_> {
    /// Joins the results' own columns, the kept ones and the tags, in that order.
    fn table(&self, results: Results, kept: Vec<TextCells>) -> Table {
        let rows = results.len();
        let mut table = results.table;
        table.join(self.kept.table(kept));
        for Tag { name, value } in self.tags {
            let cells = CodedCells::repeated(Meaning::words(&[value]), 0, rows);
            table.add(name.clone(), Cells::Coded(cells));
        }
        table
    }
}

impl Source<'_> {
    /// Writes all the boards, with their indices in a table. The monitor advances by boards.
    pub(crate) fn write_boards(
        self,
        format: Format,
        out: &dyn Put,
        pool: &WorkerPool,
        monitor: &Monitor,
    ) -> Result<()> {
        let mut writer = Writer::create(format, &Table::board_header(), out, pool)?;
        let mut consumer = |boards: Boards, stretch: Stretch| {
            monitor.advance(boards.len() as u64);
            writer.write_boards(&boards, stretch.first.., Table::default()).map(|()| Flow::Continue)
        };
        // A pipe gets the boards before a failure, but not the end that would call them complete.
        self.run(&KEEP_BOARDS, pool, monitor, &mut consumer).inspect_err(|_| _ = writer.flush())?;
        writer.finish()
    }
}
