//! Errors and warnings as the passes find them, before they have lines and columns.

use std::fmt::Display;

use rustc_hash::FxHashSet;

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

/// Which errors a pass is asked for.
#[derive(Clone, Copy)]
pub(crate) enum Wanted {
    /// The one that CPython raises.
    First,
    All,
}

/// The errors that are wanted, in the order in which they were met. A visitor cannot stop.
pub(crate) struct Errors {
    pub wanted: Wanted,
    found: Vec<Draft>,
}

impl Errors {
    pub fn new(wanted: Wanted) -> Errors {
        Errors { wanted, found: Vec::new() }
    }

    #[cold]
    pub fn offer(
        &mut self,
        kind: FindingKind,
        stage: Stage,
        place: impl Into<Place>,
        message: impl Display,
    ) {
        if !self.is_full() {
            self.found.push(draft(kind, stage, place, message));
        }
    }

    pub fn append(&mut self, later: Errors) {
        if !self.is_full() {
            self.found.extend(later.found);
        }
    }

    /// Whether no more are wanted.
    pub fn is_full(&self) -> bool {
        matches!(self.wanted, Wanted::First) && !self.found.is_empty()
    }

    pub fn count(&self) -> usize {
        self.found.len()
    }

    pub fn into_first(self) -> Result<(), Draft> {
        self.found.into_iter().next().map_or(Ok(()), Err)
    }

    /// Each mistake once, in the words of the pass that met it first.
    pub fn into_distinct(mut self) -> Vec<Draft> {
        let mut seen = FxHashSet::default();
        self.found
            .retain(|error| seen.insert(identity(error.kind, error.place.span, &error.message)));
        self.found
    }
}

/// What two reports of one mistake share.
pub(crate) fn identity(
    kind: FindingKind,
    span: Span,
    message: &str,
) -> (FindingKind, Span, String) {
    // These stand on a whole statement or pattern, which can be wrong in several of its names.
    let names_its_part =
        matches!(kind, FindingKind::InvalidDeclaration | FindingKind::InvalidPattern);
    (kind, span, if names_its_part { message } else { "" }.to_owned())
}
