//! Generating, sweeping, counting and mining.

use std::num::NonZeroUsize;
use std::time::Duration;

use pyo3::prelude::*;
use tiltmill::{Census, Generator, Mine, Sizes, Sweep};

use crate::boards::PackedBoards;
use crate::columns::Columns;
use crate::errors::value_error;
use crate::interrupt::interruptibly;
use crate::options::{self, Optional, limit, parse};

fn one_size(text: &str) -> PyResult<(usize, usize)> {
    parse("size", text, |text| text.parse::<Sizes>()?.single())
}

#[pyfunction]
pub fn generate(
    py: Python<'_>,
    puzzle: &str,
    count: u64,
    size: Option<&str>,
    walls: &str,
    seed: Option<u64>,
    start: u64,
    moves: Option<&str>,
    climb: bool,
    threads: Option<NonZeroUsize>,
) -> PyResult<PackedBoards> {
    let size = size.map(|text| parse("size", text, str::parse)).transpose()?;
    let moves = moves.map(|text| parse("moves", text, str::parse)).transpose()?;
    let generator = Generator::new(options::puzzle(puzzle)?, count)
        .optional(size, Generator::size)
        .walls(parse("walls", walls, str::parse)?)
        .optional(seed, Generator::seed)
        .start(start)
        .optional(moves, Generator::moves)
        .climb(climb)
        .optional(threads, Generator::threads);
    interruptibly(py, |progress| generator.run_with(progress)).map(PackedBoards)
}

/// Returns the table of counts, and the hardest boards.
#[pyfunction]
pub fn sweep(
    py: Python<'_>,
    puzzle: &str,
    count: u64,
    sizes: Option<&str>,
    walls: &str,
    seed: Option<u64>,
    start: u64,
    max_moves: Option<u64>,
    top: usize,
    threads: Option<NonZeroUsize>,
) -> PyResult<(Columns, PackedBoards)> {
    let sizes = sizes.map(|text| parse("size", text, Sweep::parse_sizes)).transpose()?;
    let sweep = Sweep::new(options::puzzle(puzzle)?, count)
        .optional(sizes, Sweep::sizes)
        .walls(parse("walls", walls, Sweep::parse_walls)?)
        .optional(seed, Sweep::seed)
        .start(start)
        .limit(limit(max_moves))
        .top(top)
        .optional(threads, Sweep::threads);
    let results = interruptibly(py, |progress| sweep.run_with(progress))?;
    Ok((Columns(results.table()), PackedBoards(results.hardest)))
}

/// Returns the table of counts, and the hardest board.
#[pyfunction]
pub fn census(
    py: Python<'_>,
    puzzle: &str,
    size: &str,
    shard: Option<(u64, u64)>,
    threads: Option<NonZeroUsize>,
) -> PyResult<(Columns, PackedBoards)> {
    let (rows, cols) = one_size(size)?;
    let census = Census::new(options::puzzle(puzzle)?, rows, cols)
        .optional(shard, |census, (index, count)| census.shard(index, count))
        .optional(threads, Census::threads);
    let results = interruptibly(py, |progress| census.run_with(progress))?;
    Ok((Columns(results.table()), PackedBoards(results.hardest)))
}

#[pyfunction]
pub fn mine(
    py: Python<'_>,
    puzzle: &str,
    size: Option<&str>,
    seconds: Option<f64>,
    steps: Option<u64>,
    seed: u64,
    top: usize,
    threads: Option<NonZeroUsize>,
) -> PyResult<PackedBoards> {
    let puzzle = options::puzzle(puzzle)?;
    let mine = match (seconds.map(Duration::try_from_secs_f64), steps) {
        (Some(Ok(time)), None) if !time.is_zero() => Mine::for_time(puzzle, time),
        (Some(_), None) => return Err(value_error("seconds must be finite and above 0")),
        (None, Some(steps)) => Mine::for_steps(puzzle, steps),
        _ => return Err(value_error("give either seconds or steps")),
    };
    let mine = mine
        .optional(size.map(one_size).transpose()?, |mine, (rows, cols)| mine.size(rows, cols))
        .seed(seed)
        .top(top)
        .optional(threads, Mine::threads);
    Ok(PackedBoards(interruptibly(py, |progress| mine.run_with(progress))?.hardest))
}
