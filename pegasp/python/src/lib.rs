//! The native half of the Python package: `pegasp._native`. The other half is in `python/`.

mod collector;
mod compile;
mod constant;
mod convert;
mod job;
mod mould;
mod pool;
mod positions;
mod read;
mod recent;
mod reread;
mod rewrite;
mod slots;
mod unparse;
mod visit;

use std::ffi::OsString;

use pegasp::TokenType;
use pyo3::exceptions::PyImportError;
use pyo3::ffi;
use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    // Classes and names are kept in statics, here and in PyO3, so this comes before any is made.
    // SAFETY: the thread is attached, so it has an interpreter.
    if unsafe { ffi::PyInterpreterState_Get() != ffi::PyInterpreterState_Main() } {
        return Err(PyImportError::new_err("pegasp cannot be imported in a subinterpreter"));
    }
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("MAGIC", &pegasp_bytecode::MAGIC[..])?;
    module.add("USES_DICT_LAYOUT", cfg!(tested_dict_layout))?;
    module.add_class::<job::Settings>()?;
    module.add_class::<pool::Pool>()?;
    module.add_class::<pool::Ticket>()?;
    module.add_class::<visit::Walker>()?;
    let functions = [
        wrap_pyfunction!(command, module),
        wrap_pyfunction!(compile::compile, module),
        wrap_pyfunction!(declared_encoding, module),
        wrap_pyfunction!(fstring_bounds, module),
        wrap_pyfunction!(hint_start, module),
        wrap_pyfunction!(job::rebuild, module),
        wrap_pyfunction!(job::run, module),
        wrap_pyfunction!(mould::added, module),
        wrap_pyfunction!(mould::install, module),
        wrap_pyfunction!(mould::schema, module),
        wrap_pyfunction!(pool::cores, module),
        wrap_pyfunction!(rewrite::diff, module),
        wrap_pyfunction!(rewrite::replace_file, module),
        wrap_pyfunction!(rewrite::rewrite, module),
        wrap_pyfunction!(unparse::unparse, module),
    ];
    functions.into_iter().try_for_each(|function| module.add_function(function?))
}

/// Runs the `pegasp` command and gives its exit status.
#[pyfunction]
fn command(py: Python<'_>, args: Vec<OsString>) -> u8 {
    py.detach(|| pegasp_cli::run(args))
}

/// The encoding that the coding comment of a file names, or else UTF-8.
#[pyfunction]
fn declared_encoding(source: &[u8]) -> Option<String> {
    pegasp::Source::from(source).encoding().map(str::to_owned)
}

/// The bytes at which the outermost f-strings and t-strings start and end, in order.
#[pyfunction]
fn fstring_bounds(source: &str) -> Vec<u32> {
    let Ok((tokens, _)) = pegasp::tokenize_partial(source) else { return Vec::new() };
    let mut open = 0;
    let bounds = tokens.iter().filter_map(|token| match token.kind {
        TokenType::FstringStart | TokenType::TstringStart => {
            open += 1;
            (open == 1).then_some(token.span.start)
        }
        TokenType::FstringEnd | TokenType::TstringEnd => {
            open -= 1;
            (open == 0).then_some(token.span.end)
        }
        _ => None,
    });
    bounds.collect()
}

/// The line at which a traceback starts to look for a misspelt keyword.
#[pyfunction]
fn hint_start(source: &str, error_line: u32, is_about_comma: bool) -> u32 {
    pegasp::keyword_hint_start(source, error_line, is_about_comma)
}
