//! The parser's position among the tokens. Only generated code calls these methods.

use std::cell::{Cell, OnceCell};
use std::mem;

use super::state::{Attempt, Input, MAX_DEPTH, Plan, State, Stop};
use super::{Cause, Mark, Moment};
use crate::cycles::Cycles;
use crate::expected::outline::{Progress, Veto};
use crate::lexer::Gap;
use crate::memo::COSTLY;
use crate::{Arena, Lexer, Span, Token, TokenKind, Tokens};

/// The state of one attempt to parse.
///
/// To stop early it hides the tokens: every match then fails, and the rules unwind by themselves,
/// so that no rule has to test for errors.
pub struct Cursor<'a, 't, K: 'static, S: State> {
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
    /// The number of calls and repetitions so far, with one for a call that is remembered.
    work: usize,
    patience: usize,
    /// Whether `invalid_` rules run.
    pub diagnosing: bool,
    /// In the second pass, the token at which the first got stuck.
    stuck: Option<usize>,
    pub cycles: Cycles,
    vetoes: Vec<Veto>,
    progress: Vec<Progress>,
    /// Whether an action has asked which pass this is, and so may fail in only one of them.
    pub(super) passes_may_differ: Cell<bool>,
    /// Why it stopped, and the furthest token examined by then.
    stop: OnceCell<(Stop<K, S::Error>, usize)>,
    spans: &'t [Span],
    pub(super) input: Input<'a, 't, K, S>,
    /// With contextual tokens: the lexer, and its tokens, which are here unless it runs or they are
    /// hidden.
    lexer: Option<&'t mut Lexer<'a, K>>,
    lent: Tokens<K>,
    /// Where the items of lists are noted, for recovery.
    marks: Option<&'t mut Vec<Mark>>,
}

/// The address of the top of the stack, near enough.
#[cfg_attr(not(debug_assertions), inline(always))]
fn stack_address() -> usize {
    let probe = std::mem::MaybeUninit::<u8>::uninit();
    probe.as_ptr() as usize
}

impl<'a, 't, K: TokenKind, S: State> Cursor<'a, 't, K, S> {
    #[inline]
    pub(super) fn new(
        input: Input<'a, 't, K, S>,
        mut lexer: Option<&'t mut Lexer<'a, K>>,
        plan: Plan,
    ) -> Self {
        Cursor {
            visible: input.tokens.kinds(),
            pos: 0,
            seen: 0,
            furthest: 0,
            slack: plan.slack,
            stack_floor: stack_address().saturating_sub(plan.stack),
            depth: 0,
            work: 0,
            patience: plan.patience,
            diagnosing: plan.stuck.is_some(),
            stuck: plan.stuck,
            cycles: Cycles::default(),
            vetoes: Vec::new(),
            progress: Vec::new(),
            passes_may_differ: Cell::new(false),
            stop: OnceCell::new(),
            spans: input.tokens.spans(),
            input,
            lent: lexer.as_mut().map(|lexer| mem::take(&mut lexer.tokens)).unwrap_or_default(),
            lexer,
            marks: None,
        }
    }

    /// Has it note the items of lists, in place of the `marks` so far.
    pub(super) fn marking(self, marks: &'t mut Vec<Mark>) -> Self {
        marks.clear();
        Cursor { marks: Some(marks), ..self }
    }

    /// Notes how far a repetition is, if recovery asks for that.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn mark(&mut self, moment: Moment, recovers: bool) {
        if self.marks.is_some() {
            self.add_mark(moment, recovers);
        }
    }

    #[cold]
    #[inline(never)]
    fn add_mark(&mut self, moment: Moment, recovers: bool) {
        let (pos, reach) = (self.pos as u32, self.furthest.max(self.seen) as u32);
        if let Some(marks) = &mut self.marks {
            marks.push(Mark { moment, recovers, pos, reach });
        }
    }

    /// Ends the attempt with the start rule's result.
    #[inline]
    pub fn finish<T>(mut self, value: Option<T>) -> Attempt<T, K, S::Error> {
        let furthest = self.furthest();
        self.hide_tokens();
        let (outcome, furthest) = match (self.stop.into_inner(), value) {
            (Some((stop, furthest)), _) => (Err(stop), furthest),
            (None, Some(value)) => (Ok((value, self.pos)), furthest),
            (None, None) => (Err(Stop::NoMatch), furthest),
        };
        if self.passes_may_differ.get() {
            self.progress.clear();
        }
        Attempt { outcome, furthest, vetoes: self.vetoes, progress: self.progress }
    }

    /// The furthest token examined in either pass.
    #[inline]
    pub(super) fn furthest(&self) -> usize {
        let furthest = self.furthest.max(self.seen).max(self.stuck.unwrap_or(0));
        furthest.min(self.tokens().kinds().len().saturating_sub(1))
    }

    #[inline]
    pub fn is_second_pass(&self) -> bool {
        self.stuck.is_some()
    }

    /// All the tokens so far, hidden or not.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn tokens(&self) -> &Tokens<K> {
        match &self.lexer {
            _ if !K::IS_CONTEXTUAL => self.input.tokens,
            Some(lexer) if self.lent.kinds.is_empty() => &lexer.tokens,
            _ => &self.lent,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn kind(&self, index: usize) -> K {
        let kinds = if K::IS_CONTEXTUAL { &self.lent.kinds } else { self.visible };
        kinds.get(index).copied().unwrap_or(K::NOTHING)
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
        self.kind(self.pos)
    }

    /// Examines the token after the next.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn peek_second(&mut self) -> K {
        self.furthest = self.furthest.max(self.pos + 1);
        self.kind(self.pos + 1)
    }

    /// Examines the next token, and the text before it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn has_gap(&mut self, gap: Gap) -> bool {
        self.seen = self.pos;
        self.tokens().has_gap(self.input.source, self.pos, gap)
    }

    /// Makes a contextual `kind` of the next token, if that is still open and the text fits.
    pub fn reread(&mut self, kind: K) {
        let next = self.pos;
        self.with_lexer(|lexer| lexer.reread(next, kind));
    }

    /// Leaves the token just consumed as it is, and lexes on if the lexer was waiting for that.
    #[inline]
    pub fn settle(&mut self) {
        if self.pos == self.lent.kinds().len() {
            let last = self.pos.wrapping_sub(1);
            self.with_lexer(|lexer| _ = lexer.settle(last));
        }
    }

    #[inline(never)]
    fn with_lexer(&mut self, act: impl FnOnce(&mut Lexer<'a, K>)) {
        if let Some(lexer) = self.lexer.as_mut().filter(|_| !self.lent.kinds.is_empty()) {
            mem::swap(&mut lexer.tokens, &mut self.lent);
            act(lexer);
            mem::swap(&mut lexer.tokens, &mut self.lent);
        }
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
        Token { kind: self.kind(index), span: self.span(index), index }
    }

    /// Cannot panic, so that the compiler drops it where a span goes unused.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn span(&self, index: usize) -> Span {
        let spans = if K::IS_CONTEXTUAL { &self.lent.spans } else { self.spans };
        spans.get(index).copied().unwrap_or(Span::new(0, 0))
    }

    /// Backtracks to `mark`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn rewind(&mut self, mark: usize) {
        self.furthest = self.furthest.max(self.seen);
        // One more, so that retries that consume nothing are not free.
        self.slack -= self.pos.wrapping_sub(mark) as isize + 1;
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

    /// Counts a call against the budget for backtracking, and tells whether the attempt goes on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn has_slack(&mut self) -> bool {
        self.rewind(self.pos);
        self.slack >= 0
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

    /// Counts a call or a repetition of the thorough parser, and gives the count.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn count_work(&mut self) -> usize {
        self.work += 1;
        self.work
    }

    /// Whether to remember the call that was counted as `work`. If so, it counts as one from now on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn was_costly(&mut self, work: usize) -> bool {
        self.work > self.patience && self.work - work > COSTLY && {
            (self.work, self.patience) = (work, 0);
            true
        }
    }

    /// Whether this is the second pass, and it has not yet examined where the first got stuck.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_before_error(&self) -> bool {
        S::LISTS_EXPECTED && self.stuck.is_some_and(|stuck| self.furthest.max(self.seen) < stuck)
    }

    /// Notes how far a repetition got [before the error](Cursor::is_before_error).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn note_progress(&mut self, id: u32, start: usize, end: usize) {
        if S::LISTS_EXPECTED && end > start + COSTLY {
            self.progress.push(Progress { id, start, end });
        }
    }

    /// Stops because what `&&` demands is not at `mark`.
    #[cold]
    pub fn demand(&mut self, mark: usize, what: &'static str) {
        self.halt(Stop::Failed(Cause::Missing { what, token: mark }));
    }

    /// Notes that the action `id` has failed, and stops if it raised an error.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn action_failed(&mut self, id: u32, start: usize) {
        if self.stop.get().is_some() {
            self.hide_tokens();
        } else if S::LISTS_EXPECTED {
            self.note_veto(id, start);
        }
    }

    #[inline(never)]
    fn note_veto(&mut self, id: u32, start: usize) {
        self.vetoes.push(Veto { id, start, end: self.pos });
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
        self.hide_tokens();
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn hide_tokens(&mut self) {
        self.visible = &[];
        if K::IS_CONTEXTUAL
            && let Some(lexer) = self.lexer.as_mut().filter(|_| !self.lent.kinds.is_empty())
        {
            mem::swap(&mut lexer.tokens, &mut self.lent);
        }
    }
}
