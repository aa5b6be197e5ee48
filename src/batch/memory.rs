//! Runs a job on boards that are in memory already, as the pipeline does on files.

use std::ops::Range;

use crate::batch::{Consumer, Job, Pipeline, Totals};
use crate::board::cells::{CellPacker, read_cells};
use crate::board::{Block, Boards};
use crate::error::{Error, Place, Result};
use crate::input::{CellReader, ReadReport, ReadRules};
use crate::parallel::{Flow, ScratchPool};

/// Numbered rows, each of which should hold one board.
#[derive(Clone, Copy)]
pub(super) enum Memory<'a> {
    Boards(&'a Boards),
    Texts(&'a [&'a [u8]]),
    Cells { cells: &'a [u8], rows: usize, cols: usize },
}

/// The nanoseconds that a job takes, roughly, on a board of so many cells.
pub(super) type Cost = fn(usize) -> usize;

/// A worker's scratch.
struct Loader {
    rules: ReadRules,
    block: Block,
    /// These two are made when they are first needed.
    reader: Option<Box<CellReader>>,
    packer: Option<Box<CellPacker>>,
}

/// What one task's rows came to.
#[derive(Default)]
struct Stretch<P> {
    product: P,
    rows: u64,
    bad_boards: u64,
    /// The first few. Unless the rules say to keep going, one ends the stretch.
    errors: Vec<Error>,
}

impl Memory<'_> {
    pub fn len(&self) -> usize {
        match *self {
            Memory::Boards(boards) => boards.len(),
            Memory::Texts(texts) => texts.len(),
            Memory::Cells { cells, rows, cols } => {
                cells.len().checked_div(rows.saturating_mul(cols)).unwrap_or(0)
            }
        }
    }

    /// The rows of each task: few enough that a run can stop within a moment.
    pub fn tasks(&self, cost: Cost) -> impl Iterator<Item = Range<usize>> {
        const MOST_ROWS: usize = 1 << 13;
        const MOST_NANOSECONDS: usize = 10_000_000;
        let task = move |start: usize| {
            let mut end = self.len().min(start + MOST_ROWS);
            let cells = match *self {
                _ if start == end => return None,
                Memory::Boards(boards) => {
                    let part = boards.part_with(start);
                    end = end.min(part.indices().end);
                    part.largest().0 * part.largest().1
                }
                Memory::Texts(texts) => texts[start..end].iter().map(|text| text.len()).max()?,
                Memory::Cells { rows, cols, .. } => rows * cols,
            };
            let affordable = MOST_NANOSECONDS / cost(cells.min(1 << 12)).max(1);
            Some(start..end.min(start + affordable.max(1)))
        };
        std::iter::successors(task(0), move |before| task(before.end))
    }

    /// On an error, the consumer has had all that came before it, and has been flushed.
    pub fn run<J: Job>(
        &self,
        guesses: Option<&[&[u8]]>,
        pipeline: &Pipeline<'_>,
        (job, cost): (J, Cost),
        consumer: &mut impl Consumer<J::Product>,
    ) -> Result<Totals> {
        let (rules, job, scratch) = (pipeline.rules, &job, &ScratchPool::default());
        let new_scratch = move || {
            (Loader { rules, block: Block::new(), reader: None, packer: None }, job.scratch())
        };
        let tasks = self.tasks(cost).map(|rows| {
            move || {
                scratch.with(new_scratch, |(loader, scratch)| {
                    self.stretch(rows, guesses, job, loader, scratch)
                })
            }
        });
        let mut totals = Totals::default();
        let ran = pipeline.pool.in_order(tasks, |mut stretch: Stretch<J::Product>| {
            let fatal = stretch.errors.pop_if(|_| !rules.keep_going);
            let untold = (ReadReport::REPORTED as u64).saturating_sub(totals.bad_boards);
            for error in stretch.errors.iter().take(untold as usize) {
                pipeline.observer.bad_board_skipped(error);
            }
            let flow = consumer.take(stretch.product, totals.boards)?;
            totals.boards += stretch.rows;
            totals.bad_boards += stretch.bad_boards;
            fatal.filter(|_| flow == Flow::Continue).map_or(Ok(flow), Err)
        });
        ran.and(consumer.flush()).map(|()| totals)
    }

    fn stretch<J: Job>(
        &self,
        mut rows: Range<usize>,
        guesses: Option<&[&[u8]]>,
        job: &J,
        loader: &mut Loader,
        scratch: &mut J::Scratch,
    ) -> Stretch<J::Product> {
        let mut stretch = Stretch { rows: rows.len() as u64, ..Stretch::default() };
        while !rows.is_empty() {
            let loaded = self.load(rows.start..rows.end.min(rows.start + Block::CAPACITY), loader);
            let block = &loader.block;
            if block.len() > 0 {
                job.boards(block, scratch, &mut stretch.product);
                if let Some(guesses) = guesses {
                    let guesses = &guesses[rows.start..][..block.len()];
                    job.guesses(block, guesses, scratch, &mut stretch.product);
                }
            }
            rows.start += block.len();
            if let Err(error) = loaded {
                if stretch.errors.len() < ReadReport::REPORTED {
                    stretch.errors.push(error);
                }
                if !loader.rules.keep_going {
                    break;
                }
                job.bad_board(&mut stretch.product);
                (rows.start, stretch.bad_boards) = (rows.start + 1, stretch.bad_boards + 1);
            }
        }
        stretch
    }

    /// Makes the block hold these rows, or those before the first bad one.
    fn load(&self, rows: Range<usize>, loader: &mut Loader) -> Result<()> {
        let Loader { rules, block, reader, packer } = loader;
        block.clear();
        match *self {
            Memory::Boards(boards) => boards.part_with(rows.start).fill(rows, block),
            Memory::Texts(texts) => {
                let reader = reader.get_or_insert_with(|| CellReader::new(*rules).into());
                for row in rows {
                    let pushed = reader.push(texts[row], block);
                    pushed.map_err(|fault| fault.into_error("<texts>", row as u64))?;
                }
            }
            Memory::Cells { cells, rows: height, cols } => {
                let from = |row: usize| &cells[row * height * cols..];
                let packer = packer.get_or_insert_with(|| CellPacker::new(height, cols).into());
                let mut row = rows.start;
                while row < rows.end {
                    row += packer.pack(rules.simd, from(row), rows.end - row, block);
                    if row < rows.end {
                        let board = read_cells(&from(row)[..height * cols], cols);
                        let fail = |cause| Error::at(Place::row("<cells>", row as u64), cause);
                        block.push_unpacked(&board.map_err(fail)?);
                        row += 1;
                    }
                }
            }
        }
        Ok(())
    }
}
