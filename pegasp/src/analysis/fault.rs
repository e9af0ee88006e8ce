//! Errors and warnings as the passes find them, before they have lines and columns.

use std::fmt::Display;

use super::ValidTree;
use crate::{Class, Finding, Span, SyntaxError};

#[derive(Clone, Debug)]
pub(crate) struct Fault {
    span: Span,
    pub message: String,
    /// Whether CPython knows the place. It reports line -1 if not.
    located: bool,
}

impl Fault {
    #[cold]
    pub fn new(span: Span, message: impl Display) -> Fault {
        Fault { span, message: message.to_string(), located: true }
    }

    pub fn raise(self, tree: ValidTree, warnings: Vec<Finding>) -> SyntaxError {
        SyntaxError::new(self.finding(Class::SyntaxError, tree), warnings)
    }

    pub fn warn(self, tree: ValidTree) -> Finding {
        self.finding(Class::SyntaxWarning, tree)
    }

    /// Unlike the parser, the compiler counts columns in bytes and does not quote the line.
    fn finding(self, class: Class, tree: ValidTree) -> Finding {
        let at = tree.location(self.span);
        let [lineno, offset, end_lineno, end_offset] = match self.located {
            true => [
                at.lineno,
                at.col_offset.saturating_add(1),
                at.end_lineno,
                at.end_col_offset.saturating_add(1),
            ],
            false => [-1, 0, -1, 0],
        }
        .map(Some);
        let Fault { span, message: msg, .. } = self;
        Finding { class, msg, lineno, offset, end_lineno, end_offset, span, text: None }
    }
}

/// Keeps the first error of a pass, as a visitor cannot stop.
#[derive(Default)]
pub(crate) struct FirstFault(Option<Fault>);

impl FirstFault {
    #[cold]
    pub fn offer(&mut self, span: Span, message: impl Display) {
        self.0.get_or_insert_with(|| Fault::new(span, message));
    }

    pub fn offer_unlocated(&mut self, span: Span, message: impl Display) {
        self.0.get_or_insert_with(|| Fault { located: false, ..Fault::new(span, message) });
    }

    pub fn is_found(&self) -> bool {
        self.0.is_some()
    }

    pub fn into_result(self) -> Result<(), Fault> {
        self.0.map_or(Ok(()), Err)
    }
}
