//! Raising errors.

use pegasp_runtime::{Span, Spanned};

use crate::{Draft, FindingKind, P, Stage};

/// The ways in which CPython places an error. A token, a node or a span converts to its range.
#[derive(Clone, Copy, Debug)]
pub enum Place {
    /// Exactly these bytes.
    Range(Span),
    /// The token with this index, which may be one of layout.
    Token(usize),
    /// The furthest token that the parser has examined.
    Furthest,
    /// From this offset to the end of the furthest token.
    From(u32),
    /// The column of the last character of a range, on its first line, with no end.
    LastCharacter(Span),
    /// The columns of a range, both on its last line.
    LastLine(Span),
    /// The line of a range, with no columns.
    Line(Span),
}

impl<T: Spanned> From<T> for Place {
    fn from(place: T) -> Place {
        Place::Range(place.span())
    }
}

impl Draft<Place> {
    /// An error of the parser.
    pub fn of_parser(
        kind: FindingKind,
        place: impl Into<Place>,
        message: impl Into<String>,
    ) -> Self {
        Draft { kind, stage: Stage::Parser, message: message.into(), place: place.into() }
    }
}

/// Lets any action call `p.error(place, message)`.
impl From<pegasp_runtime::Error> for Draft<Place> {
    fn from(error: pegasp_runtime::Error) -> Self {
        Draft::of_parser(FindingKind::InvalidForm, error.span, error.message)
    }
}

/// The words of an error, and its kind. Plain text is an [`InvalidForm`](FindingKind::InvalidForm).
pub trait Message {
    /// The kind and the words.
    fn into_parts(self) -> (FindingKind, String);
}

impl Message for String {
    fn into_parts(self) -> (FindingKind, String) {
        (FindingKind::InvalidForm, self)
    }
}

impl<T: AsRef<str> + ?Sized> Message for &T {
    fn into_parts(self) -> (FindingKind, String) {
        self.as_ref().to_owned().into_parts()
    }
}

impl<T: Into<String>> Message for (FindingKind, T) {
    fn into_parts(self) -> (FindingKind, String) {
        (self.0, self.1.into())
    }
}

/// Raises an error. The message is text, or a pair of a kind and text.
#[cold]
pub fn error<T>(p: P, place: impl Into<Place>, message: impl Message) -> Option<T> {
    let (kind, message) = message.into_parts();
    p.raise(Draft::of_parser(kind, place, message))
}

/// From the start of `first` to the end of `last`.
pub fn between(first: impl Spanned, last: impl Spanned) -> Span {
    first.span().to(last.span())
}

/// From the first item to the last, if there are any.
pub fn across(items: &[impl Spanned]) -> Option<Span> {
    Some(between(items.first()?, items.last()?))
}

/// From `first` to as far as the parser has looked.
pub fn from(first: impl Spanned) -> Place {
    Place::From(first.span().start)
}

/// The token after the alternative.
pub fn next(p: P) -> Place {
    Place::Token(p.next_token().index)
}
