//! The packed boards behind `tiltmill.Boards`.

use std::path::PathBuf;

use numpy::{IntoPyArray, PyArray1, PyArray3, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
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
        // A shuffle misses the cache at every board, so Ctrl-C is let in between the parts.
        let mut selected = Boards::default();
        for part in indices.chunks(1 << 17) {
            py.check_signals()?;
            py.detach(|| selected.append(self.0.select(part.iter().copied())));
        }
        Ok(PackedBoards(selected))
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
        let (after, ends) = py.detach(|| {
            let (after, states) = self.0.step(|index| Move::ALL[usize::from(moves[index] % 4)]);
            (after, states.into_iter().map(|state| state as u8).collect::<Vec<_>>())
        });
        Ok((PackedBoards(after), ends.into_pyarray(py)))
    }

    fn to_numpy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let (count, (rows, cols)) = (self.0.len(), self.0.largest());
        require_memory(count, rows * cols)?;
        py.detach(|| self.0.to_cells()).into_pyarray(py).reshape([count, rows, cols])
    }

    fn write(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        py.detach(|| self.0.write_file(path)).map_err(exception)
    }

    fn to_bytes(&self, py: Python<'_>) -> Vec<u8> {
        py.detach(|| self.0.to_bytes())
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, bytes: &[u8]) -> PyResult<PackedBoards> {
        py.detach(|| Boards::from_bytes(bytes)).map(PackedBoards).map_err(exception)
    }
}
