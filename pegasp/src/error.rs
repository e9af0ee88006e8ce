//! Errors and warnings about Python source.

use std::fmt;
use std::ops::Deref;

pub(crate) use pegasp_actions::Draft;
pub use pegasp_actions::{FindingKind, Stage};

use crate::Span;

/// The Python class of an error or a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Class {
    /// Any error but those of indentation.
    SyntaxError,
    /// A missing, unexpected or unmatched indentation.
    IndentationError,
    /// Indentation whose meaning depends on the width of a tab.
    TabError,
    /// Valid, but probably not meant.
    SyntaxWarning,
    /// What a bad escape is below feature version 3.12.
    DeprecationWarning,
}

impl Class {
    fn of_error(kind: FindingKind) -> Class {
        match kind {
            FindingKind::InconsistentTabs => Class::TabError,
            FindingKind::MissingBlock
            | FindingKind::TooManyIndents
            | FindingKind::UnexpectedIndent
            | FindingKind::UnexpectedUnindent
            | FindingKind::UnmatchedUnindent => Class::IndentationError,
            _ => Class::SyntaxError,
        }
    }

    /// The name that Python gives the class.
    pub fn name(self) -> &'static str {
        match self {
            Class::SyntaxError => "SyntaxError",
            Class::IndentationError => "IndentationError",
            Class::TabError => "TabError",
            Class::SyntaxWarning => "SyntaxWarning",
            Class::DeprecationWarning => "DeprecationWarning",
        }
    }

    /// Whether the source is valid all the same.
    pub fn is_warning(self) -> bool {
        matches!(self, Class::SyntaxWarning | Class::DeprecationWarning)
    }
}

/// An error or a warning, with the fields of Python's `SyntaxError`.
///
/// The four positions are CPython's, oddities included: an end can be 0 or -1, and a few errors
/// have no position. To show or edit the source, use [`span`](Finding::span).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// What it is about. Tell findings apart by this: their words change with CPython's.
    pub kind: FindingKind,
    /// What has found it.
    pub stage: Stage,
    /// What Python raises or warns with.
    pub class: Class,
    /// The message, in CPython's words.
    pub msg: String,
    /// The line, from 1.
    pub lineno: Option<i32>,
    /// The column, from 1.
    pub offset: Option<i32>,
    /// The last line.
    pub end_lineno: Option<i32>,
    /// The column after the end.
    pub end_offset: Option<i32>,
    /// The bytes at fault in the decoded source. It is always in range, and may be empty. In a tree
    /// that was built or moved, it is the span of the node, which may have no text.
    pub span: Span,
    /// The source line, as Python's `SyntaxError.text` has it.
    pub text: Option<String>,
}

impl Finding {
    /// An error that has no lines and columns, nor the text of its line.
    pub(crate) fn unplaced<Where>(draft: Draft<Where>, span: Span) -> Finding {
        Finding {
            kind: draft.kind,
            stage: draft.stage,
            class: Class::of_error(draft.kind),
            msg: draft.message,
            lineno: None,
            offset: None,
            end_lineno: None,
            end_offset: None,
            span,
            text: None,
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.class.name(), self.msg)?;
        match (self.lineno, self.offset) {
            (Some(line @ 1..), Some(column @ 1..)) => write!(f, " (line {line}, column {column})"),
            (Some(line @ 1..), _) => write!(f, " (line {line})"),
            _ => Ok(()),
        }
    }
}

/// Why source is not valid Python. It has the fields of a [`Finding`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError(Box<(Finding, Vec<Finding>)>);

impl SyntaxError {
    pub(crate) fn new(error: Finding, warnings: Vec<Finding>) -> SyntaxError {
        SyntaxError(Box::new((error, warnings)))
    }

    pub(crate) fn into_finding(self) -> Finding {
        self.0.0
    }

    /// The warnings that were given before the error was found.
    pub fn warnings(&self) -> &[Finding] {
        &self.0.1
    }
}

impl Deref for SyntaxError {
    type Target = Finding;

    fn deref(&self) -> &Finding {
        &self.0.0
    }
}

impl From<Finding> for SyntaxError {
    fn from(error: Finding) -> SyntaxError {
        SyntaxError::new(error, Vec::new())
    }
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.0.fmt(f)
    }
}

impl std::error::Error for SyntaxError {}
