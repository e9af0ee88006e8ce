//! One parse or check: the work, which needs no interpreter, and its outcome for Python.

use std::path::Path;
use std::slice;

use pegasp::ast::{Mod, Node};
use pegasp::{Arena, Finding, LineIndex, Mode, Notebook, Options, Source, SyntaxError, Tree};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString, PyTuple};

use crate::collector;
use crate::convert::convert;
use crate::read::{Positions, read};

/// A shorter source is done within microseconds, while winning the GIL back from a busy thread
/// takes milliseconds.
const DETACH_FROM: usize = 2048;

/// What to do with a source.
#[pyclass(frozen, module = "pegasp._native")]
#[derive(Clone)]
pub struct Settings {
    options: Options,
    optimize: u8,
    /// Whether docstrings go even if nothing is optimised.
    drops_docstrings: bool,
    task: Task,
}

#[derive(Clone, Copy)]
enum Task {
    Parse,
    Recover,
    Check,
    CheckAll,
}

#[pymethods]
impl Settings {
    #[new]
    #[allow(clippy::too_many_arguments, reason = "one for each argument in Python")]
    fn new(
        mode: &str,
        type_comments: bool,
        feature_version: Option<u8>,
        target_version: Option<&str>,
        optimize: u8,
        drops_docstrings: bool,
        task: &str,
        top_level_await: bool,
    ) -> PyResult<Settings> {
        let mode = match mode {
            "exec" => Mode::Exec,
            "eval" => Mode::Eval,
            "single" => Mode::Single,
            "func_type" => Mode::FuncType,
            _ => {
                let message = "compile() mode must be 'exec', 'eval', 'single' or 'func_type'";
                return Err(PyValueError::new_err(message));
            }
        };
        let task = match task {
            "parse" => Task::Parse,
            "recover" => Task::Recover,
            "check" => Task::Check,
            "check_all" => Task::CheckAll,
            _ => return Err(PyValueError::new_err(format!("no such task: {task}"))),
        };
        let target_version = (target_version.map(str::parse).transpose())
            .map_err(|error| PyValueError::new_err(format!("target_version: {error}")))?;
        let options = Options {
            mode,
            type_comments,
            feature_version,
            target_version,
            top_level_await,
            ..Options::default()
        };
        Ok(Settings { options, optimize, drops_docstrings, task })
    }
}

/// What came of a source.
pub enum Outcome {
    Parsed(Tree),
    Recovered(Tree, Vec<Finding>),
    Checked(Vec<Finding>),
    Failed(SyntaxError),
    /// The findings in a notebook, each with the number of its cell.
    InCells(Vec<(usize, Finding)>),
}

/// The fields of `pegasp.Finding` without the file's name, then the end of the span.
pub type Fields<'f> = (
    Name,
    &'f str,
    Number,
    Number,
    Number,
    Number,
    Option<&'f str>,
    Name,
    Name,
    Option<usize>,
    u32,
);
type Name = &'static str;
type Number = Option<i32>;

/// The tree, if there is one, and the warnings followed by any errors. A check of all errors has
/// its own order.
pub type Report<'py> = Bound<'py, PyTuple>;

impl Settings {
    pub fn work_on_file(&self, path: &Path, bytes: &[u8]) -> Outcome {
        if !(matches!(self.task, Task::Check | Task::CheckAll) && Notebook::is_named_by(path)) {
            return self.work(bytes.into());
        }
        let in_cell = |cell: &pegasp::Cell| {
            let findings = match self.task {
                Task::CheckAll => cell.check_all(&self.options),
                _ => cell.check(&self.options).unwrap_or_else(|error| {
                    error.warnings().iter().chain([&*error]).cloned().collect()
                }),
            };
            std::iter::repeat(cell.number()).zip(findings)
        };
        Notebook::read(bytes).map_or_else(Outcome::Failed, |notebook| {
            Outcome::InCells(notebook.cells.iter().flat_map(in_cell).collect())
        })
    }

    pub fn work(&self, source: Source<'_>) -> Outcome {
        let outcome = match self.task {
            Task::Check => pegasp::check_with(source, &self.options).map(Outcome::Checked),
            Task::CheckAll => Ok(Outcome::Checked(pegasp::check_all(source, &self.options))),
            Task::Recover => {
                let (tree, errors) = pegasp::recover_with(source, &self.options);
                tree.lines();
                Ok(Outcome::Recovered(tree, errors))
            }
            Task::Parse => pegasp::parse_with(source, &self.options).map(|tree| {
                // The lines are found now, while other threads can run.
                tree.lines();
                Outcome::Parsed(tree)
            }),
        };
        outcome.unwrap_or_else(Outcome::Failed)
    }

    pub fn report<'py>(&self, py: Python<'py>, outcome: &Outcome) -> PyResult<Report<'py>> {
        let (tree, warnings, errors) = match outcome {
            Outcome::Parsed(tree) => (Some(tree), tree.warnings(), &[][..]),
            Outcome::Recovered(tree, errors) => (Some(tree), tree.warnings(), errors.as_slice()),
            Outcome::Checked(warnings) => (None, warnings.as_slice(), &[][..]),
            Outcome::Failed(error) => (None, error.warnings(), slice::from_ref(&**error)),
            Outcome::InCells(findings) => {
                let findings = findings.iter().map(|(cell, it)| fields(it, Some(*cell)));
                return (py.None(), Vec::from_iter(findings)).into_pyobject(py);
            }
        };
        let findings: Vec<_> = warnings.iter().chain(errors).map(|it| fields(it, None)).collect();
        collector::paused(py, || {
            let tree = tree.map(|tree| self.objects(py, tree.root(), tree.lines())).transpose()?;
            if let (Some(root), Outcome::Recovered(parsed, _)) = (&tree, outcome) {
                root.setattr("repairs", repairs(parsed))?;
            }
            (tree, findings).into_pyobject(py)
        })
    }

    fn objects<'py>(
        &self,
        py: Python<'py>,
        root: Mod<'_>,
        lines: &LineIndex,
    ) -> PyResult<Bound<'py, PyAny>> {
        let arena = Arena::new();
        let root = match self.drops_docstrings {
            true => pegasp::remove_docstrings(&arena, root, lines),
            false => pegasp::optimize(&arena, root, self.optimize, lines),
        };
        convert(py, root, lines)
    }
}

/// The fields of each `pegasp.Repair`.
fn repairs(tree: &Tree) -> Vec<(i32, i32, i32, i32, &str)> {
    let placed =
        tree.repairs().iter().map(|repair| (tree.location(repair.span), &*repair.inserted));
    placed
        .map(|(at, text)| (at.lineno, at.col_offset, at.end_lineno, at.end_col_offset, text))
        .collect()
}

pub fn fields(finding: &Finding, cell: Option<usize>) -> Fields<'_> {
    let Finding { kind, stage, class, lineno, offset, end_lineno, end_offset, span, .. } = *finding;
    let (msg, text) = (&finding.msg, finding.text.as_deref());
    let (kind, stage) = (kind.name(), stage.name());
    (class.name(), msg, lineno, offset, end_lineno, end_offset, text, kind, stage, cell, span.end)
}

/// Parses or checks a `str` or a `bytes`.
#[pyfunction]
pub fn run<'py>(source: &Bound<'py, PyAny>, settings: &Settings) -> PyResult<Report<'py>> {
    let py = source.py();
    let (length, source) = match source.cast::<PyString>() {
        Ok(text) => text.to_str().map(|text| (text.len(), Source::from(text)))?,
        Err(_) => {
            let bytes = source.cast::<PyBytes>()?.as_bytes();
            (bytes.len(), Source::from(bytes))
        }
    };
    let outcome = match length < DETACH_FROM {
        true => settings.work(source),
        false => py.detach(|| settings.work(source)),
    };
    settings.report(py, &outcome)
}

/// What `ast.parse` makes of a tree: a validated and perhaps optimised copy.
#[pyfunction]
pub fn rebuild<'py>(tree: &Bound<'py, PyAny>, settings: &Settings) -> PyResult<Bound<'py, PyAny>> {
    let (py, arena) = (tree.py(), Arena::new());
    let node = read(&arena, tree, Positions::Read)?;
    let expected = match settings.options.mode {
        Mode::Exec => "Module",
        Mode::Eval => "Expression",
        Mode::Single => "Interactive",
        Mode::FuncType => "FunctionType",
    };
    let Some(root) = Mod::from_any(node).filter(|root| root.kind_name() == expected) else {
        let message = format!("expected {expected} node, got {}", node.kind_name());
        return Err(PyTypeError::new_err(message));
    };
    pegasp::validate(root, None).map_err(|error| match error.class {
        "TypeError" => PyTypeError::new_err(error.msg),
        _ => PyValueError::new_err(error.msg),
    })?;
    collector::paused(py, || settings.objects(py, root, &LineIndex::new("")))
}
