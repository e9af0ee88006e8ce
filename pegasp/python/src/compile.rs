//! From source or `ast` objects to marshalled code.

use pegasp::ast::{Mod, Node};
use pegasp::{Arena, Mode, Source, ValidTree};
use pegasp_bytecode::{Error, Options, compile_tree};
use pyo3::exceptions::{PyRecursionError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::constant::read_text;
use crate::job::{Report, fields};
use crate::read::{Positions, read};

/// The marshalled code, if there is any, and the warnings followed by any error.
#[pyfunction]
pub fn compile<'py>(
    source: &Bound<'py, PyAny>,
    filename: &Bound<'py, PyString>,
    mode: &str,
    optimize: u8,
    future_flags: u32,
    top_level_await: bool,
) -> PyResult<Report<'py>> {
    let (py, arena) = (source.py(), Arena::new());
    let (mode, expected) = match mode {
        "exec" => (Mode::Exec, "Module"),
        "eval" => (Mode::Eval, "Expression"),
        "single" => (Mode::Single, "Interactive"),
        _ => {
            return Err(PyValueError::new_err("compile() mode must be 'exec', 'eval' or 'single'"));
        }
    };
    let filename = read_text(&arena, filename)?;
    let options = Options { filename, mode, optimize, future_flags, top_level_await };
    let of_source = |source: Source| py.detach(|| pegasp_bytecode::compile(source, &options));
    let compiled = if let Ok(text) = source.cast::<PyString>() {
        of_source(text.to_str()?.into())
    } else if let Ok(bytes) = source.cast::<PyBytes>() {
        of_source(bytes.as_bytes().into())
    } else {
        let node = read(&arena, source, Positions::Read)?;
        let Some(root) = Mod::from_any(node).filter(|root| root.kind_name() == expected) else {
            let message = format!("expected {expected} node, got {}", node.kind_name());
            return Err(PyTypeError::new_err(message));
        };
        let tree = ValidTree::new(root, None).map_err(|error| match error.class {
            "TypeError" => PyTypeError::new_err(error.msg),
            _ => PyValueError::new_err(error.msg),
        })?;
        compile_tree(tree.with_top_level_await(top_level_await), &options)
    };
    match compiled.and_then(|module| Ok((module.marshal()?, module))) {
        Ok((bytes, module)) => {
            let warnings = module.warnings().iter().map(|it| fields(it, None));
            (PyBytes::new(py, &bytes), Vec::from_iter(warnings)).into_pyobject(py)
        }
        Err(Error::Syntax(error)) => {
            let findings = error.warnings().iter().chain([&*error]).map(|it| fields(it, None));
            (py.None(), Vec::from_iter(findings)).into_pyobject(py)
        }
        Err(error @ Error::TooDeep) => Err(PyRecursionError::new_err(error.to_string())),
        Err(error) => Err(PyValueError::new_err(error.to_string())),
    }
}
