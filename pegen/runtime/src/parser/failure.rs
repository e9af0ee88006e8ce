//! Why a parse failed, and how that is put in words.

use std::fmt;

use super::MAX_DEPTH;
use crate::{LineIndex, Span, TokenKind, Tokens};

/// A failed parse.
#[derive(Clone, Debug)]
pub struct Failure<K, E> {
    /// What went wrong.
    pub cause: Cause<K, E>,
    /// The index of the furthest token examined in the first pass.
    pub stuck: usize,
    /// The index of the furthest token examined in either pass.
    pub furthest: usize,
}

/// What ended a parse.
#[derive(Clone, Debug)]
pub enum Cause<K, E> {
    /// The start rule did not match. One of these tokens would have got it further.
    NoMatch(Vec<K>),
    /// What `&&` demands is missing.
    Missing {
        /// The item after `&&`, as the grammar writes it.
        what: &'static str,
        /// The index of the token that stands there instead.
        token: usize,
    },
    /// An action raised an error.
    Raised(E),
    /// The input nests deeper than [`MAX_DEPTH`] allows.
    TooDeep,
}

/// A syntax error in a language that has no error type of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// The bytes at fault.
    pub span: Span,
    /// What is wrong.
    pub message: String,
    /// The line and the column, in characters and both from 1, once it is [located](Error::locate).
    pub position: Option<(usize, usize)>,
}

impl Error {
    /// An error at a span.
    pub fn new(span: Span, message: impl Into<String>) -> Error {
        Error { span, message: message.into(), position: None }
    }

    /// Fills in the line and the column.
    pub fn locate(self, source: &str) -> Error {
        let before = &source[..source.floor_char_boundary(self.span.start as usize)];
        let (line, column) = LineIndex::new(before).line_and_column(before.len() as u32);
        let column = before[before.len() - column..].chars().count() + 1;
        Error { position: Some((line, column)), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.position {
            write!(f, "{line}:{column}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl<K: TokenKind> Failure<K, Error> {
    /// Says where the parse failed, what was found there and what was expected.
    pub fn explain(self, source: &str, tokens: &Tokens<K>) -> Error {
        let unexpected = |index: usize, expected: String| {
            let last = tokens.kinds().len().checked_sub(1);
            let Some(token) = last.map(|last| tokens.at(index.min(last))) else {
                return Error::new(Span::new(0, 0), "there are no tokens, not even ENDMARKER");
            };
            let text = source.get(token.span.range()).unwrap_or_default();
            let found = describe(token.kind, text);
            let message = if source.len() > Span::MAX_SOURCE_LEN {
                format!("the source is longer than {} bytes", Span::MAX_SOURCE_LEN)
            } else if expected.is_empty() {
                format!("unexpected {found}")
            } else {
                format!("expected {expected}, found {found}")
            };
            Error::new(token.span, message)
        };
        let error = match self.cause {
            Cause::NoMatch(expected) => unexpected(self.stuck, one_of(expected)),
            Cause::Missing { what, token } => unexpected(token, what.to_owned()),
            Cause::Raised(error) => error,
            Cause::TooDeep => Error::new(
                tokens.at(self.furthest).span,
                format!("too deeply nested: more than {MAX_DEPTH} recursive rules at once"),
            ),
        };
        error.locate(source)
    }
}

fn describe<K: TokenKind>(kind: K, text: &str) -> String {
    let shown = &text[..text.floor_char_boundary(40)];
    let more = if shown.len() < text.len() { "..." } else { "" };
    if kind == K::ERROR {
        format!("character {shown:?}{more}, which starts no token")
    } else if kind == K::END || text.trim().is_empty() || kind.name().starts_with('\'') {
        kind_in_words(kind).to_owned()
    } else {
        format!("{} {shown:?}{more}", kind.name())
    }
}

fn kind_in_words<K: TokenKind>(kind: K) -> &'static str {
    if kind == K::END { "end of input" } else { kind.name() }
}

fn one_of<K: TokenKind>(mut kinds: Vec<K>) -> String {
    kinds.sort_by_key(|kind| kind.index());
    // Soft keywords go without saying where any name will do.
    if kinds.iter().any(|kind| kind.name() == "NAME") {
        kinds.retain(|kind| !kind.is_soft_keyword());
    }
    kinds.retain(|&kind| kind != K::ERROR);
    let names: Vec<_> = kinds.into_iter().map(kind_in_words).collect();
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
        _ => names.concat(),
    }
}
