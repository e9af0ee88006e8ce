//! Errors and warnings as the passes find them, before they have lines and columns.

use std::fmt::Display;

use crate::{FindingKind, Span, Stage};

pub(crate) type Draft = crate::error::Draft<Place>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Place {
    pub span: Span,
    /// Whether CPython knows it. It reports line -1 if not.
    pub is_known: bool,
}

impl From<Span> for Place {
    fn from(span: Span) -> Place {
        Place { span, is_known: true }
    }
}

#[cold]
pub(crate) fn draft(
    kind: FindingKind,
    stage: Stage,
    place: impl Into<Place>,
    message: impl Display,
) -> Draft {
    Draft { kind, stage, message: message.to_string(), place: place.into() }
}

/// Keeps the first error of a pass, as a visitor cannot stop.
pub(crate) struct FirstError {
    stage: Stage,
    first: Option<Draft>,
}

impl FirstError {
    pub fn of(stage: Stage) -> FirstError {
        FirstError { stage, first: None }
    }

    #[cold]
    pub fn offer(&mut self, kind: FindingKind, place: impl Into<Place>, message: impl Display) {
        self.first.get_or_insert_with(|| draft(kind, self.stage, place, message));
    }

    pub fn is_found(&self) -> bool {
        self.first.is_some()
    }

    pub fn into_result(self) -> Result<(), Draft> {
        self.first.map_or(Ok(()), Err)
    }
}
