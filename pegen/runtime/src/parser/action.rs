//! `p`, the value that every action sees.

use super::state::{State, Stop};
use super::{Cause, Cursor};
use crate::{Arena, Builder, Error, Span, Spanned, Token, TokenKind, Tokens};

/// The value of what never gives one, such as raising an error.
pub type Never = std::convert::Infallible;

/// The alternative that has just matched, and the parse around it.
pub struct Action<'p, 'a, K: 'static, S: State> {
    cursor: &'p Cursor<'a, 'p, K, S>,
    start: usize,
    may_end_in_layout: bool,
}

impl<'a, K: TokenKind, S: State> Cursor<'a, '_, K, S> {
    /// What an action sees of an alternative that began at `start`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn action(&self, start: usize, may_end_in_layout: bool) -> Action<'_, 'a, K, S> {
        Action { cursor: self, start, may_end_in_layout }
    }
}

impl<K, S: State> Clone for Action<'_, '_, K, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K, S: State> Copy for Action<'_, '_, K, S> {}

impl<'p, 'a, K: TokenKind, S: State> Action<'p, 'a, K, S> {
    /// The whole source.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn source(self) -> &'a str {
        self.cursor.input.source
    }

    /// The source text of a token, a node or a span.
    ///
    /// A token that recovery has inserted has a text of its kind, or none if it is the `(hole)`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn text(self, place: impl Spanned) -> &'a str {
        if let Some(index) = place.token_index()
            && self.tokens().repaired.is_some()
            && let Some(text) = self.tokens().patched(index)
        {
            return self.arena().alloc_str(text);
        }
        self.source().get(place.span().range()).unwrap_or_default()
    }

    /// Whether recovery has inserted a token, or completed it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_repaired(self, token: Token<K>) -> bool {
        self.tokens().repaired.is_some() && self.tokens().patched(token.index).is_some()
    }

    /// The value of the grammar's `@state` type that the parse was given.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn state(self) -> &'p S {
        self.cursor.input.state
    }

    /// The tokens: all of them, or with contextual ones those that are lexed so far.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn tokens(self) -> &'p Tokens<K> {
        self.cursor.tokens()
    }

    /// The first token of the alternative.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn first_token(self) -> Token<K> {
        self.cursor.token(self.start)
    }

    /// The token after the alternative.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn next_token(self) -> Token<K> {
        self.cursor.token(self.cursor.pos)
    }

    /// The furthest token that the parser has examined, in either pass.
    pub fn furthest_token(self) -> Token<K> {
        self.tokens().at(self.cursor.furthest())
    }

    /// Whether an error was raised. The actions that still run after that have no say.
    pub fn is_stopped(self) -> bool {
        self.cursor.is_stopped()
    }

    /// Whether the `invalid_` rules are on. Most actions that run then have run before.
    pub fn is_second_pass(self) -> bool {
        if S::LISTS_EXPECTED {
            self.cursor.passes_may_differ.set(true);
        }
        self.cursor.diagnosing
    }

    /// Ends the parse with an error. It gives `None`, for the action to pass on with `?`.
    #[cold]
    pub fn raise<T>(self, error: S::Error) -> Option<T> {
        self.cursor.record(Stop::Failed(Cause::Raised(error)));
        None
    }

    /// [Raises](Action::raise) an error with a message, at a token, a node or a span.
    #[cold]
    pub fn error<T>(self, place: impl Spanned, message: impl Into<String>) -> Option<T>
    where
        S::Error: From<Error>,
    {
        (!self.is_stopped()).then_some(())?;
        self.raise(self.tokens().locate(Error::new(place.span(), message), self.source()).into())
    }
}

impl<'a, K: TokenKind, S: State> Builder<'a> for Action<'_, 'a, K, S> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn arena(&self) -> &'a Arena {
        self.cursor.arena()
    }

    /// The tokens that the alternative consumed, less the layout tokens at their end.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn span(&self) -> Span {
        let cursor = self.cursor;
        let mut last = cursor.pos.wrapping_sub(1);
        let start = cursor.span(self.start).start;
        if !self.may_end_in_layout {
            return Span { start, end: cursor.span(last).end };
        }
        while last.wrapping_add(1) > self.start && cursor.token(last).kind.is_layout() {
            last = last.wrapping_sub(1);
        }
        Span { start, end: cursor.span(last).end.max(start) }
    }
}
