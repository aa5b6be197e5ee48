//! Races the engines for `tiltmill.bench`.

use pyo3::prelude::*;
use tiltmill::lab::{self, Bench, Race};

use crate::boards::PackedBoards;
use crate::columns::Columns;
use crate::errors::value_error;
use crate::interrupt::interruptibly;
use crate::options::{Optional, limit};

#[pyfunction]
pub fn bench(
    py: Python<'_>,
    boards: &PackedBoards,
    engines: Option<Vec<String>>,
    baseline: Option<&str>,
    max_moves: Vec<Option<u64>>,
    count: Option<u64>,
) -> PyResult<Columns> {
    let first = *max_moves.first().ok_or_else(|| value_error("max_moves holds no limit"))?;
    let standings = interruptibly(py, |progress| {
        let race = max_moves
            .into_iter()
            .map(limit)
            .fold(Race::new(limit(first)), Race::also_with)
            .optional(engines, Race::engines)
            .optional(baseline, Race::baseline)
            .optional(count, Race::count);
        Bench::new(race).boards("<boards>", &boards.0).run_with(progress)
    })?;
    Ok(Columns(lab::columns(&standings)))
}
