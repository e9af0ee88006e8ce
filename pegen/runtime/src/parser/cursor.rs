//! The parser's position among the tokens. Only generated code calls these methods.

use std::cell::OnceCell;

use super::driver::{Attempt, Input, MAX_DEPTH, Plan, State, Stop};
use super::{Action, Cause};
use crate::{Arena, Span, Token, TokenKind};

/// The state of one attempt to parse.
///
/// To stop early it hides the tokens: every match then fails, and the rules unwind by themselves,
/// so that no rule has to test for errors.
pub struct Cursor<'a, 't, K, S: State> {
    /// The kinds of the tokens, or none once stopped.
    visible: &'t [K],
    /// The index of the next token.
    pub pos: usize,
    /// The token examined last. It only grows between rewinds, which move it into `furthest`.
    seen: usize,
    furthest: usize,
    /// How many more tokens may be given up by backtracking.
    slack: isize,
    stack_floor: usize,
    depth: usize,
    /// Whether `invalid_` rules run.
    pub diagnosing: bool,
    /// The token at which `expected` is gathered.
    watched: usize,
    expected: Vec<K>,
    /// The number of `!` lookaheads that the parser is inside; they expect nothing.
    pub negated: usize,
    /// Why it stopped, and the furthest token examined by then.
    stop: OnceCell<(Stop<K, S::Error>, usize)>,
    pub(super) spans: &'t [Span],
    pub(super) input: Input<'a, 't, K, S>,
}

/// The address of the top of the stack, near enough.
#[cfg_attr(not(debug_assertions), inline(always))]
fn stack_address() -> usize {
    let probe = std::mem::MaybeUninit::<u8>::uninit();
    probe.as_ptr() as usize
}

impl<'a, 't, K: TokenKind, S: State> Cursor<'a, 't, K, S> {
    #[inline]
    pub(super) fn new(input: Input<'a, 't, K, S>, plan: Plan) -> Self {
        Cursor {
            visible: input.tokens.kinds(),
            pos: 0,
            seen: 0,
            furthest: plan.furthest,
            slack: plan.slack,
            stack_floor: stack_address().saturating_sub(plan.stack),
            depth: 0,
            diagnosing: plan.diagnosing,
            watched: if plan.diagnosing { plan.furthest } else { usize::MAX },
            expected: Vec::new(),
            negated: 0,
            stop: OnceCell::new(),
            spans: input.tokens.spans(),
            input,
        }
    }

    /// Ends the attempt with the start rule's result.
    #[inline]
    pub fn finish<T>(self, value: Option<T>) -> Attempt<T, K, S::Error> {
        let furthest = self.furthest();
        let (outcome, furthest) = match (self.stop.into_inner(), value) {
            (Some((stop, furthest)), _) => (Err(stop), furthest),
            (None, Some(value)) => (Ok((value, self.pos)), furthest),
            (None, None) => (Err(Stop::Failed(Cause::NoMatch(self.expected))), furthest),
        };
        Attempt { outcome, furthest }
    }

    #[inline]
    pub(super) fn furthest(&self) -> usize {
        self.furthest.max(self.seen).min(self.spans.len().saturating_sub(1))
    }

    /// The arena that lists are copied to.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn arena(&self) -> &'a Arena {
        self.input.arena
    }

    /// Examines the next token.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn peek(&mut self) -> K {
        self.seen = self.pos;
        self.visible.get(self.pos).copied().unwrap_or(K::NOTHING)
    }

    /// Examines the token after the next.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn peek_second(&mut self) -> K {
        self.furthest = self.furthest.max(self.pos + 1);
        self.visible.get(self.pos + 1).copied().unwrap_or(K::NOTHING)
    }

    /// Consumes the next token, which was examined.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn skip(&mut self) {
        self.pos += 1;
    }

    /// Consumes the next token, which was examined, and gives it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn take(&mut self) -> Token<K> {
        self.pos += 1;
        self.token(self.pos - 1)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn token(&self, index: usize) -> Token<K> {
        let kind = self.visible.get(index).copied().unwrap_or(K::NOTHING);
        Token { kind, span: self.span(index), index }
    }

    /// Cannot panic, so that the compiler drops it where a span goes unused.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn span(&self, index: usize) -> Span {
        self.spans.get(index).copied().unwrap_or(Span::new(0, 0))
    }

    /// Backtracks to `mark`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn rewind(&mut self, mark: usize) {
        self.furthest = self.furthest.max(self.seen);
        self.slack -= self.pos.wrapping_sub(mark) as isize;
        self.pos = mark;
        if self.slack < 0 {
            self.halt(Stop::NeedsMemo);
        }
    }

    /// Backtracks to `mark` in a parser that memoises, and so has no budget to keep.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn reset(&mut self, mark: usize) {
        self.furthest = self.furthest.max(self.seen);
        self.pos = mark;
    }

    /// Moves to the end of a remembered match, whose tokens were not given up after all.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn resume(&mut self, end: usize) {
        // One token stays charged, so that a grammar cannot retry for free without end.
        self.slack = self.slack.wrapping_add(end.wrapping_sub(self.pos + 1) as isize);
        self.pos = end;
    }

    /// Whether there is stack left for one more level of recursion. If not, the attempt stops.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn has_stack(&mut self) -> bool {
        if stack_address() < self.stack_floor {
            self.halt(Stop::NeedsStack);
            return false;
        }
        true
    }

    /// Counts one more level of recursion, unless that is too many. Then the attempt stops.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn descend(&mut self) -> bool {
        if self.depth == MAX_DEPTH {
            self.halt(Stop::Failed(Cause::TooDeep));
            return false;
        }
        self.has_stack() && {
            self.depth += 1;
            true
        }
    }

    /// Undoes [`descend`](Cursor::descend).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn ascend(&mut self) {
        self.depth -= 1;
    }

    /// Notes that any of `kinds` would do as the next token.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn expect(&mut self, kinds: &'static [K]) {
        if S::LISTS_EXPECTED && self.pos == self.watched && self.negated == 0 {
            self.add_expected(kinds);
        }
    }

    #[cold]
    fn add_expected(&mut self, kinds: &[K]) {
        for kind in kinds {
            if !self.expected.contains(kind) {
                self.expected.push(*kind);
            }
        }
    }

    /// Stops because what `&&` demands is not at `mark`.
    #[cold]
    pub fn demand(&mut self, mark: usize, what: &'static str) {
        self.halt(Stop::Failed(Cause::Missing { what, token: mark }));
    }

    /// What an action sees of an alternative that began at `start`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn action(&self, start: usize, may_end_in_layout: bool) -> Action<'_, 'a, K, S> {
        Action { cursor: self, start, may_end_in_layout }
    }

    /// Stops if the action that just failed raised an error.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn action_failed(&mut self) {
        if self.stop.get().is_some() {
            self.visible = &[];
        }
    }

    /// Keeps the first reason to stop.
    #[cold]
    pub(super) fn record(&self, stop: Stop<K, S::Error>) {
        self.stop.get_or_init(|| (stop, self.furthest()));
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stop.get().is_some()
    }

    #[cold]
    #[inline(never)]
    fn halt(&mut self, stop: Stop<K, S::Error>) {
        self.record(stop);
        self.visible = &[];
    }
}
