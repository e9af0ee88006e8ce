//! From text to a buffer of tokens.

pub mod automaton;
mod effects;
mod fast_path;
pub mod patterns;
mod scanner;
mod tokens;

use std::cell::RefCell;

use automaton::{DeadEnds, StateId};
pub use fast_path::FastPath;
use patterns::{MAIN, Patterns};
pub use scanner::{Scanner, after_run};
pub use tokens::{Gap, Token, TokenKind, Tokens};

use crate::lines::bom_length;
use crate::{Error, Span};

/// A position in the source, and the tokens before it.
///
/// [`lex`] drives one for a grammar that declares all its tokens. A lexer written by hand calls
/// [`take_simple_tokens`](Lexer::take_simple_tokens), and then deals with what that stopped at.
pub struct Lexer<'s, K> {
    /// The whole text.
    pub source: &'s str,
    /// The offset of the first byte that is not lexed yet.
    pub at: usize,
    /// The tokens so far.
    pub tokens: Tokens<K>,
    /// How many of `(`, `[` and `{` are open.
    pub nesting: i32,
    /// An upper bound on the greatest `nesting` so far, at most 64 above it.
    pub nesting_bound: i32,
    patterns: &'s Patterns<'s, K>,
    /// Whether the fast path and the scanner may be used.
    takes_shortcuts: bool,
    dead_ends: RefCell<DeadEnds>,
    /// The modes that were entered, innermost last.
    entered: Vec<effects::Entered>,
    /// Whether the last token may still be read as a contextual one.
    is_waiting: bool,
    /// Whether it has given up for want of a closer.
    lacks_closer: bool,
}

/// The tokens of a text that may be cut short.
pub struct Lexed<K> {
    /// They end with `ENDMARKER` or `ERRORTOKEN`.
    pub tokens: Tokens<K>,
    /// Whether that `ERRORTOKEN` may be due to the cut, as it is inside a long string.
    pub ran_out: bool,
    /// Whether more text might change an earlier token too.
    pub is_in_doubt: bool,
}

impl<'s, K: TokenKind> Lexer<'s, K> {
    /// Starts at the top of `source`, which must not be longer than [`Span::MAX_SOURCE_LEN`].
    #[inline]
    pub fn new(source: &'s str) -> Self {
        Lexer { takes_shortcuts: true, ..Lexer::by_tables(source, K::patterns()) }
    }

    /// The same for a lexer that goes by `patterns` alone.
    #[doc(hidden)]
    #[inline]
    pub fn by_tables(source: &'s str, patterns: &'s Patterns<'s, K>) -> Self {
        Lexer {
            source,
            at: 0,
            tokens: Tokens::with_capacity(source.len().min(Span::MAX_SOURCE_LEN) / 3),
            nesting: 0,
            nesting_bound: 0,
            patterns,
            takes_shortcuts: false,
            dead_ends: RefCell::default(),
            entered: Vec::new(),
            is_waiting: false,
            lacks_closer: false,
        }
    }

    /// Adds a token that runs from the current position to `end`, and moves there.
    #[inline]
    pub fn take(&mut self, kind: K, end: usize) {
        self.tokens.push(kind, Span::new(self.at, end));
        self.at = end;
        self.nesting += kind.nesting();
        self.nesting_bound = self.nesting_bound.max(self.nesting);
    }

    /// The kind and the end of the longest declared token at the current position.
    #[inline]
    pub fn scan(&self) -> Option<(K, usize)> {
        let mode = self.entered.last().map_or(self.patterns.first_mode, |it| it.mode);
        if let Some(scan) = K::SCANNER.filter(|_| mode == MAIN && self.may_use_scanner())
            && let Some((kind, rest)) = scan(&self.source.as_bytes()[self.at..])
        {
            return Some((kind, self.source.len() - rest.len()));
        }
        self.scan_tables(self.patterns.modes[usize::from(mode)], self.at)
    }

    /// The scanner knows no dead ends, so it stays out of the text that has some.
    #[inline]
    fn may_use_scanner(&self) -> bool {
        self.takes_shortcuts && self.at >= self.dead_ends.borrow().reach
    }

    #[inline(never)]
    fn scan_tables(&self, state: StateId, from: usize) -> Option<(K, usize)> {
        let Patterns { automaton, kinds, effects, keyword, .. } = self.patterns;
        let (kind, end) =
            automaton.longest(state, self.source, from, &mut self.dead_ends.borrow_mut())?;
        let keyword = effects[kind].has_keywords.then(|| keyword(&self.source[from..end]));
        Some((keyword.flatten().unwrap_or(kinds[kind]), end))
    }

    /// Lexes from after any byte order mark, up to the end or to the first token that waits for the parser.
    #[doc(hidden)]
    #[inline]
    pub fn start(&mut self) {
        if self.source.len() > Span::MAX_SOURCE_LEN {
            return self.refuse(0, Error::too_long());
        }
        self.at = bom_length(self.source);
        let first = (self.patterns.at_start != automaton::DEAD)
            .then(|| self.scan_tables(self.patterns.at_start, self.at));
        if first.flatten().is_none_or(|(kind, end)| self.accept(kind, end)) {
            self.lex_on();
        }
    }

    /// Lexes up to the end, or to the next token that waits for the parser.
    fn lex_on(&mut self) {
        loop {
            if self.takes_shortcuts && self.is_in_main() {
                self.take_plain_tokens();
            }
            let Some((kind, end)) = self.scan() else { return self.finish() };
            if !self.accept(kind, end) {
                return;
            }
        }
    }

    /// Takes tokens for as long as the fast path and the scanner can.
    #[inline]
    fn take_plain_tokens(&mut self) {
        match K::FAST_PATH {
            _ if !self.may_use_scanner() => self.take_simple_tokens(),
            Some(tables) => self.take_blocks::<true>(tables),
            None => self.take_scanned_tokens(),
        }
    }

    /// Lexes what the parser has not asked for, and gives all the tokens.
    #[doc(hidden)]
    pub fn into_lexed(mut self) -> Lexed<K> {
        while self.settle(self.tokens.len - 1) {}
        let is_near_end = |offset: usize| offset + 2 * DeadEnds::STRIDE > self.source.len();
        let reach = self.dead_ends.borrow().reach;
        Lexed {
            ran_out: self.lacks_closer || is_near_end(self.at),
            is_in_doubt: reach > 0 && is_near_end(reach),
            tokens: self.tokens,
        }
    }

    fn into_all_tokens(mut self) -> Tokens<K> {
        self.start();
        self.into_lexed().tokens
    }
}

/// Lexes `source` by the grammar's declarations. With no parser to ask, it makes no contextual token.
///
/// The tokens end with `ENDMARKER`, or with an `ERRORTOKEN` where the lexer gave up, so that an
/// earlier syntax error is still found first. A source longer than [`Span::MAX_SOURCE_LEN`] gives
/// only an empty `ERRORTOKEN`.
pub fn lex<K: TokenKind>(source: &str) -> Tokens<K> {
    Lexer::new(source).into_all_tokens()
}

/// The same as [`lex`], by the tables alone: the definition that the shortcuts must agree with.
pub fn lex_without_fast_path<K: TokenKind>(source: &str) -> Tokens<K> {
    Lexer::by_tables(source, K::patterns()).into_all_tokens()
}
