//! Why a parse failed, and how that is put in words.

use std::any::Any;

use super::MAX_DEPTH;
use crate::error::excerpt;
use crate::lexer::Gap;
use crate::{Error, Expected, Span, Token, TokenKind, Tokens};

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
    /// The start rule did not match.
    NoMatch(Box<Expected<K>>),
    /// What `&&` demands is missing.
    Missing {
        /// The item after `&&`: its label, or else as the grammar writes it.
        what: &'static str,
        /// The index of the token that stands there instead.
        token: usize,
    },
    /// An action raised an error.
    Raised(E),
    /// The input nests deeper than [`MAX_DEPTH`] allows.
    TooDeep,
}

impl<K: TokenKind, E> Failure<K, E> {
    /// The offset of the token at which the parse is stuck.
    pub fn offset(&self, tokens: &Tokens<K>) -> usize {
        tokens.spans().get(self.stuck).map_or(0, |span| span.start as usize)
    }
}

impl<K: TokenKind, E: From<Error> + 'static> Failure<K, E> {
    /// Says where the parse failed, what was found there and what was expected.
    pub fn explain(self, source: &str, tokens: &Tokens<K>) -> E {
        let Some(last) = tokens.kinds().len().checked_sub(1) else {
            return Error::new(Span::new(0, 0), "there are no tokens, not even ENDMARKER").into();
        };
        let token = |index: usize| tokens.at(index.min(last));
        let own_error = |index: usize| tokens.error.as_deref().filter(|_| index >= last).cloned();
        let error = match self.cause {
            Cause::NoMatch(expected) => own_error(self.stuck)
                .unwrap_or_else(|| mismatch(&expected, token(self.stuck), source, tokens)),
            Cause::Missing { what, token: index } => own_error(index).unwrap_or_else(|| {
                let found = describe(token(index), source);
                Error::new(token(index).span, format!("expected {what}, found {found}"))
            }),
            Cause::Raised(mut raised) => {
                if let Some(error) = (&mut raised as &mut dyn Any).downcast_mut::<Error>() {
                    *error = tokens.locate(error.clone(), source);
                }
                return raised;
            }
            Cause::TooDeep => Error::new(
                token(self.furthest).span,
                format!("too deeply nested: more than {MAX_DEPTH} recursive rules at once"),
            ),
        };
        tokens.locate(error, source).into()
    }
}

fn mismatch<K: TokenKind>(
    expected: &Expected<K>,
    token: Token<K>,
    source: &str,
    tokens: &Tokens<K>,
) -> Error {
    let found = describe(token, source);
    let message = match (expected.words.split_last(), expected.gap) {
        // A rule took the token, so it was an action that would not have it.
        _ if expected.kinds.contains(&token.kind) => format!("{found} is not valid here"),
        (None, Some(Gap::SameLine)) => format!("unexpected line break before {found}"),
        (None, Some(Gap::Touching)) => format!("unexpected blank before {found}"),
        (None, Some(Gap::LineBreak)) => format!("expected a line break, found {found}"),
        (None, None) => format!("unexpected {found}"),
        (Some((only, [])), _) => format!("expected {only}, found {found}"),
        (Some((last, others)), _) => {
            format!("expected {} or {last}, found {found}", others.join(", "))
        }
    };
    match expected.opener.map(|index| tokens.at(index).span) {
        Some(opener) if token.kind == K::END => {
            Error::never_closed(source, opener).with_note(token.span, message)
        }
        Some(opener) if expected.wants_closer => {
            Error::new(token.span, message).with_note(opener, "opened here")
        }
        _ => Error::new(token.span, message),
    }
}

fn describe<K: TokenKind>(Token { kind, span, .. }: Token<K>, source: &str) -> String {
    let text = source.get(span.range()).unwrap_or_default();
    let (name, shown) = (kind.label().unwrap_or(kind.name()), excerpt(text));
    let more = if shown.len() < text.len() { "..." } else { "" };
    if kind == K::ERROR {
        format!("character {shown:?}{more}, which starts no token")
    } else if text.trim().is_empty() || kind.name().starts_with('\'') {
        name.to_owned()
    } else {
        let name = name.strip_prefix("a ").or(name.strip_prefix("an ")).unwrap_or(name);
        format!("{name} {shown:?}{more}")
    }
}
