//! One board. It needs no Python half, so this class is `tiltmill.Board` itself.

use numpy::{IntoPyArray, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::errors::exception;

/// One valid board of either puzzle, from text in any form that a file may have.
///
/// It prints in the clean form, a notebook draws it, and it can be a key of a dict.
#[pyclass(frozen, eq, hash, module = "tiltmill")]
#[derive(PartialEq, Eq, Hash)]
pub struct Board(pub tiltmill::Board);

#[pymethods]
impl Board {
    #[new]
    fn new(text: &str) -> PyResult<Board> {
        text.parse().map(Board).map_err(exception)
    }

    /// "marbles" or "coins".
    #[getter]
    fn puzzle(&self) -> String {
        self.0.puzzle().to_string()
    }

    /// The height, border included.
    #[getter]
    fn rows(&self) -> usize {
        self.0.rows()
    }

    /// The width, border included.
    #[getter]
    fn cols(&self) -> usize {
        self.0.cols()
    }

    /// The cells as uint8 of shape (rows, cols), with the codes of `Boards.to_numpy`.
    fn to_numpy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u8>>> {
        self.0.to_cells().into_pyarray(py).reshape([self.rows(), self.cols()])
    }

    fn __str__(&self) -> String {
        self.0.to_string().trim_end().into()
    }

    fn __repr__(&self) -> String {
        format!("Board('{}')", self.__str__().lines().skip(1).collect::<Vec<_>>().join("/"))
    }

    /// Draws the picture that a notebook shows.
    fn _repr_svg_(&self) -> String {
        self.0.to_svg()
    }

    /// Pickles the board in the clean form, which every release reads and checks.
    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Board>(), (self.0.to_string(),))
    }
}
