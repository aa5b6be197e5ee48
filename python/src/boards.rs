//! The packed boards behind `tiltmill.Boards`.

use std::path::PathBuf;

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1, PyReadwriteArray3};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use tiltmill::{Boards, Move};

use crate::board::Board;
use crate::errors::{exception, require_memory, value_error};

#[pyclass(frozen, eq, module = "tiltmill._native")]
#[derive(PartialEq)]
pub struct PackedBoards(pub Boards);

#[pymethods]
impl PackedBoards {
    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn get(&self, index: usize) -> PyResult<Board> {
        self.0.get(index).map(Board).ok_or_else(|| PyIndexError::new_err(index))
    }

    fn select(&self, py: Python<'_>, indices: PyReadonlyArray1<'_, usize>) -> PyResult<Self> {
        let indices = indices.as_slice()?;
        if let Some(&index) = indices.iter().find(|&&index| index >= self.0.len()) {
            return Err(PyIndexError::new_err(index));
        }
        // Between the parts, Ctrl-C is let in and memory is asked for.
        const PART: usize = 1 << 15;
        const MOST_BYTES_A_BOARD: usize = 1024;
        let mut selected = Boards::default();
        for part in indices.chunks(PART) {
            py.check_signals()?;
            require_memory(part.len() * MOST_BYTES_A_BOARD)?;
            py.detach(|| selected.append(self.0.select(part.iter().copied())));
        }
        Ok(PackedBoards(selected))
    }

    fn sample(&self, py: Python<'_>, count: usize, seed: u64) -> PyResult<PackedBoards> {
        // A sample holds the boards that are drawn, their places and their indices.
        let bytes_a_board = self.0.size_in_bytes() / self.0.len().max(1) + 3 * size_of::<usize>();
        require_memory(count.min(self.0.len()) * bytes_a_board)?;
        Ok(PackedBoards(py.detach(|| self.0.sample(count, seed))))
    }

    fn followed_by(&self, py: Python<'_>, other: &PackedBoards) -> PackedBoards {
        py.detach(|| {
            let mut joined = self.0.clone();
            joined.append(other.0.clone());
            PackedBoards(joined)
        })
    }

    fn step<'py>(
        &self,
        py: Python<'py>,
        moves: PyReadonlyArray1<'py, u8>,
    ) -> PyResult<(PackedBoards, Bound<'py, PyArray1<u8>>)> {
        let moves = moves.as_slice()?;
        if moves.len() != self.0.len() {
            return Err(value_error("there must be a move for each board"));
        }
        // The walls are shared with the boards before. The pieces and the ends are new.
        require_memory(16 * moves.len())?;
        let (after, ends) = py.detach(|| {
            let (after, states) = self.0.step(|index| Move::ALL[usize::from(moves[index] % 4)]);
            (after, states.into_iter().map(|state| state as u8).collect::<Vec<_>>())
        });
        Ok((PackedBoards(after), ends.into_pyarray(py)))
    }

    fn largest(&self) -> (usize, usize) {
        self.0.largest()
    }

    fn copy_cells_to(&self, py: Python<'_>, mut cells: PyReadwriteArray3<'_, u8>) -> PyResult<()> {
        let cells = cells.as_slice_mut()?;
        py.detach(|| self.0.copy_cells_to(cells));
        Ok(())
    }

    fn write(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        py.detach(|| self.0.write_file(&path)).map_err(exception)
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        // The bytes' buffer may be twice their size as it grows, and Python takes a copy.
        require_memory(3 * self.0.size_in_bytes())?;
        Ok(PyBytes::new(py, &py.detach(|| self.0.to_bytes())))
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, bytes: &[u8]) -> PyResult<PackedBoards> {
        // In memory, a board of a judge's size takes up to three times its stored bytes.
        require_memory(3 * bytes.len())?;
        py.detach(|| Boards::from_bytes(bytes)).map(PackedBoards).map_err(exception)
    }
}
