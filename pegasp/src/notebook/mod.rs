//! Jupyter notebooks: the Python in their cells.

mod document;
mod magics;
mod margins;

use std::path::Path;

use crate::{Finding, LineIndex, Options, Span, SyntaxError, check_all, check_with};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/projects.md")]
struct Manual;

/// The cells of a notebook that Jupyter would run as Python.
///
/// ```
/// let json = r#"{"cells": [{"cell_type": "code", "source": ["%time f()\n", "await g(a b)"]}]}"#;
/// let notebook = pegasp::Notebook::read(json.as_bytes())?;
/// let error = notebook.cells[0].check(&Default::default()).unwrap_err();
/// assert_eq!((error.kind.name(), error.lineno, error.offset), ("missing-comma", Some(2), Some(9)));
/// # Ok::<(), pegasp::SyntaxError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Notebook {
    /// Whether its language is Python, or is not named. If not, it has no `cells`.
    pub is_python: bool,
    /// The code cells, in order.
    pub cells: Vec<Cell>,
}

impl Notebook {
    /// Whether a file's name is that of a notebook.
    pub fn is_named_by(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ipynb"))
    }

    /// Reads a notebook of format 3 or 4.
    ///
    /// # Errors
    ///
    /// An [`InvalidNotebook`](crate::FindingKind::InvalidNotebook), if the bytes are none. Its span
    /// is in the JSON, as [`Notebook::json`] gives it.
    pub fn read(bytes: &[u8]) -> Result<Notebook, SyntaxError> {
        let sources = document::python_cells(bytes)?;
        let is_python = sources.is_some();
        let cells = sources.into_iter().flatten().map(|(number, text)| Cell::new(number, text));
        Ok(Notebook { is_python, cells: cells.collect() })
    }

    /// The text of a notebook's file, to show an error of [`Notebook::read`] in.
    pub fn json(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
        document::text(bytes)
    }
}

/// What is typed into a notebook's cell, or at IPython's prompt.
#[derive(Clone, Debug)]
pub struct Cell {
    number: usize,
    source: String,
    code: String,
    lines: LineIndex,
    code_lines: LineIndex,
    /// How many bytes the code lacks at the start of each line.
    margins: Vec<usize>,
}

impl Cell {
    /// A cell with this number and text.
    pub fn new(number: usize, source: String) -> Cell {
        let lines = LineIndex::new(&source);
        let whole = Vec::from_iter((1..=lines.line_count()).map(|it| lines.line(&source, it)));
        let inner = margins::python_parts(&whole);
        let margins = whole.iter().zip(&inner).map(|(whole, it)| whole.len() - it.len()).collect();
        let code = magics::masked(&inner.join("\n"));
        Cell { number, code_lines: LineIndex::new(&code), source, code, lines, margins }
    }

    /// Its place among all the cells of the notebook, those of Markdown too, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The text as it was typed.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// Plain Python with the same lines. Prompts and common indentation are gone, and `_` stands
    /// for each of IPython's commands.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// `options`, changed to compile [`code`](Cell::code) as IPython does.
    pub fn options(options: &Options) -> Options {
        Options { top_level_await: true, separate_statements: true, ..options.clone() }
    }

    /// Does what [`check_with`] does. The findings have their places in the [source](Cell::source).
    pub fn check(&self, options: &Options) -> Result<Vec<Finding>, SyntaxError> {
        let all = |warnings: &[Finding]| warnings.iter().map(|it| self.relocate(it)).collect();
        match check_with(self.code(), &Cell::options(options)) {
            Ok(warnings) => Ok(all(&warnings)),
            Err(error) => Err(SyntaxError::new(self.relocate(&error), all(error.warnings()))),
        }
    }

    /// Does what [`check_all`] does, with the places of [`check`](Cell::check).
    pub fn check_all(&self, options: &Options) -> Vec<Finding> {
        check_all(self.code(), &Cell::options(options)).iter().map(|it| self.relocate(it)).collect()
    }

    /// Moves a finding from the [code](Cell::code) to the [source](Cell::source).
    pub fn relocate(&self, finding: &Finding) -> Finding {
        let index = |line: Option<i32>| usize::try_from(line?).ok()?.checked_sub(1);
        let moved = |line, column: Option<i32>| {
            let margin = index(line).and_then(|index| self.margins.get(index)).unwrap_or(&0);
            column.map(|column| if column > 0 { column + *margin as i32 } else { column })
        };
        let quoted = |text: &String| match index(finding.lineno) {
            Some(index) => {
                let ending = if text.ends_with('\n') { "\n" } else { "" };
                [self.lines.line(&self.source, index + 1), ending].concat()
            }
            None => text.clone(),
        };
        Finding {
            offset: moved(finding.lineno, finding.offset),
            end_offset: moved(finding.end_lineno, finding.end_offset),
            span: Span::new(self.offset(finding.span.start), self.offset(finding.span.end)),
            text: finding.text.as_ref().map(quoted),
            ..finding.clone()
        }
    }

    fn offset(&self, in_code: u32) -> usize {
        let (line, column) = self.code_lines.line_and_column(in_code);
        let start = self.lines.line_start(line).unwrap_or(self.source.len());
        let margin = self.margins.get(line - 1).unwrap_or(&0);
        self.source.ceil_char_boundary(start + margin + column)
    }
}
