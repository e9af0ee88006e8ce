//! Raising errors.

use pegasp_runtime::{Span, Spanned};

use crate::P;

/// An error that an action has raised.
#[derive(Clone, Debug)]
pub struct Mistake {
    /// CPython's words.
    pub message: String,
    /// Where it is reported.
    pub place: Place,
    /// Whether it is an `IndentationError`.
    pub is_indentation: bool,
}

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

/// Lets any action call `p.error(place, message)`.
impl From<pegasp_runtime::Error> for Mistake {
    fn from(error: pegasp_runtime::Error) -> Mistake {
        Mistake { message: error.message, place: error.span.into(), is_indentation: false }
    }
}

/// Raises a `SyntaxError`.
#[cold]
pub fn error<T>(p: P, place: impl Into<Place>, message: impl Into<String>) -> Option<T> {
    p.raise(Mistake { message: message.into(), place: place.into(), is_indentation: false })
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
