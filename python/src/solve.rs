//! Reading, packing and solving: the jobs of the library's `Batch`.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use numpy::{PyReadonlyArray3, PyUntypedArrayMethods};
use pyo3::prelude::*;
use tiltmill::{Batch, Boards, Error, Limit, Source};

use crate::boards::PackedBoards;
use crate::columns::Columns;
use crate::interrupt::{OnProgress, abandonably, interruptibly};
use crate::options::{Optional, limit};
use crate::strings::Strings;

#[derive(FromPyObject)]
pub enum Input<'py> {
    Packed(Bound<'py, PackedBoards>),
    Strings(Bound<'py, Strings>),
    Cells(PyReadonlyArray3<'py, u8>),
}

impl Input<'_> {
    /// Lends these boards to a job, which runs without the GIL.
    fn run<T: Send>(
        &self,
        py: Python<'_>,
        guesses: Option<&Strings>,
        job: impl FnOnce(Source<'_>, OnProgress<'_>) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let guesses = py.detach(|| guesses.map(Strings::slices).transpose())?;
        let run = |source: Source<'_>, progress: OnProgress<'_>| {
            job(source.optional(guesses.as_deref(), Source::grade), progress)
        };
        match self {
            Input::Packed(packed) => {
                let boards = &packed.get().0;
                interruptibly(py, |progress| run(boards.into(), progress))
            }
            Input::Strings(strings) => {
                let strings = strings.get();
                let texts = py.detach(|| strings.slices())?;
                interruptibly(py, |progress| run(Source::texts(&texts), progress))
            }
            Input::Cells(array) => {
                let cells = array.as_slice()?;
                let shape = array.shape();
                interruptibly(py, |progress| {
                    run(Source::cells(cells, shape[1], shape[2]), progress)
                })
            }
        }
    }
}

fn batch(limit: Limit, threads: Option<NonZeroUsize>) -> Batch {
    Batch::new(limit).optional(threads, Batch::threads)
}

#[pyfunction]
pub fn pack(
    py: Python<'_>,
    source: Input<'_>,
    threads: Option<NonZeroUsize>,
) -> PyResult<PackedBoards> {
    let batch = batch(Limit::NONE, threads);
    source.run(py, None, |source, progress| batch.read_with(source, progress)).map(PackedBoards)
}

/// Gives the boards of all the files, and the reader's notes.
#[pyfunction]
pub fn read(
    py: Python<'_>,
    paths: Vec<PathBuf>,
    board_column: Option<String>,
    extract: bool,
    threads: Option<NonZeroUsize>,
) -> PyResult<(PackedBoards, Vec<String>)> {
    let batch = batch(Limit::NONE, threads);
    abandonably(py, move |progress| {
        let mut boards = Boards::default();
        let mut notes = Vec::new();
        for path in paths {
            // Were a mapped file cut short meanwhile, the interpreter would get SIGBUS.
            let source = Source::file(path)
                .memory_map(false)
                .extract(extract)
                .optional(board_column.as_ref(), Source::board_column)
                .on_note(|note| notes.push(note.to_owned()));
            boards.append(batch.read_with(source, &mut *progress)?);
        }
        Ok((PackedBoards(boards), notes))
    })
}

/// Gives the table's columns, the errors that were passed over, and the count of unreadable guesses.
#[pyfunction]
pub fn solve(
    py: Python<'_>,
    source: Input<'_>,
    guesses: Option<&Strings>,
    max_moves: Option<u64>,
    path: bool,
    stats: bool,
    board: bool,
    best_moves: bool,
    canonical: bool,
    move_values: bool,
    solo: bool,
    folds: Option<NonZeroU32>,
    free_text: bool,
    keep_going: bool,
    threads: Option<NonZeroUsize>,
) -> PyResult<(Columns, Vec<String>, u64)> {
    let batch = batch(limit(max_moves), threads)
        .path(path)
        .stats(stats)
        .board(board)
        .best_moves(best_moves)
        .canonical(canonical)
        .move_values(move_values)
        .solo(solo)
        .optional(folds, Batch::folds)
        .free_text(free_text)
        .keep_going(keep_going);
    let results = source.run(py, guesses, |source, progress| batch.solve_with(source, progress))?;
    let errors = results.errors().iter().map(Error::to_string).collect();
    let unreadable = results.unreadable();
    Ok((Columns(results.into_table()), errors, unreadable))
}
