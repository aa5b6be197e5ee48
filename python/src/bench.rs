//! Racing the engines.

use pyo3::prelude::*;
use tiltmill::lab::{self, Bench, Race};

use crate::boards::PackedBoards;
use crate::columns::Columns;
use crate::interrupt::interruptibly;
use crate::options::{Optional, limit};

#[pyfunction]
pub fn bench(
    py: Python<'_>,
    boards: &PackedBoards,
    engines: Option<Vec<String>>,
    baseline: Option<&str>,
    max_moves: Option<u64>,
    count: Option<u64>,
) -> PyResult<Columns> {
    let standings = interruptibly(py, |progress| {
        let race = Race::new(limit(max_moves))
            .optional(engines, Race::engines)
            .optional(baseline, Race::baseline)
            .optional(count, Race::count);
        Bench::new(race).boards("<boards>", &boards.0).run_with(progress)
    })?;
    Ok(Columns(lab::columns(&standings)))
}
