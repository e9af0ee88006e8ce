//! From changed `ast` objects to the smallest edit of their source.

use std::path::PathBuf;

use pegasp::ast::{AnyNode, Mod, Node, Reflect};
use pegasp::rewrite::{has_type_comments, rewrite_bytes};
use pegasp::{Arena, Mode, Options, Source};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::mould::moulds;
use crate::reread::reread;

/// The new source, of the type of the old. It is `None` if the old one does not parse.
#[pyfunction]
pub fn rewrite<'py>(
    source: &Bound<'py, PyAny>,
    tree: &Bound<'py, PyAny>,
    type_comments: bool,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    let py = source.py();
    let kind = moulds(py)?.kind_of(&tree.get_type()).map(|kind| AnyNode::kinds()[kind].name);
    let mode = match kind {
        Some("Module") => Mode::Exec,
        Some("Expression") => Mode::Eval,
        Some("Interactive") => Mode::Single,
        Some("FunctionType") => Mode::FuncType,
        _ => {
            let message =
                format!("expected the root of a tree, found `{}`", tree.get_type().name()?);
            return Err(PyTypeError::new_err(message));
        }
    };
    let bytes = source.cast::<PyBytes>().ok().map(|bytes| bytes.as_bytes());
    let text: Source = match bytes {
        Some(bytes) => bytes.into(),
        None => source.cast::<PyString>()?.to_str()?.into(),
    };
    let parse = |type_comments| {
        let options = Options { mode, type_comments, ..Options::default() };
        py.detach(|| pegasp::parse_with(text.clone(), &options).ok())
    };
    let (Some(plain), arena) = (parse(type_comments), Arena::new()) else { return Ok(None) };
    let root =
        |old| reread(&arena, tree, old).map(|root| Mod::from_any(root).expect("it is a root"));
    let first = root(&plain)?;
    // A type comment may also be new, in a source whose old ones are misplaced.
    let typed = (!type_comments && has_type_comments(first)).then(|| parse(true)).flatten();
    let (old, root) = match &typed {
        Some(typed) => (typed, root(typed)?),
        None => (&plain, first),
    };
    let new = match bytes {
        Some(bytes) => {
            py.detach(|| rewrite_bytes(bytes, old, root)).map(|it| PyBytes::new(py, &it).into_any())
        }
        None => {
            py.detach(|| pegasp::rewrite(old, root)).map(|it| PyString::new(py, &it).into_any())
        }
    };
    new.map(Some).map_err(|error| PyValueError::new_err(error.to_string()))
}

/// The unified diff of two versions of a file.
#[pyfunction]
pub fn diff(py: Python<'_>, path: PathBuf, old: &[u8], new: &[u8]) -> String {
    py.detach(|| pegasp::rewrite::diff(&path, old, new))
}

/// Gives a file that still has the `old` bytes the `new` ones, in one step.
#[pyfunction]
pub fn replace_file(py: Python<'_>, path: PathBuf, old: &[u8], new: &[u8]) -> PyResult<()> {
    Ok(py.detach(|| pegasp::rewrite::replace_file(&path, old, new))?)
}
