//! From `ast` objects to source.

use pegasp::Arena;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::read::{Positions, read};

/// The source of a node. Only `# type: ignore` comments need its positions.
#[pyfunction]
pub fn unparse(node: &Bound<'_, PyAny>, has_ignores: bool) -> PyResult<String> {
    let arena = Arena::new();
    let node = read(&arena, node, if has_ignores { Positions::Read } else { Positions::Skip })?;
    pegasp::unparse(node).map_err(|error| PyValueError::new_err(error.to_string()))
}
