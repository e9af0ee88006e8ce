//! What one attempt to parse starts from, and what comes of it.

use super::Cause;
use crate::expected::outline::{Progress, Veto};
use crate::{Arena, Error, Tokens};

/// The most recursive rules that can be active at once.
pub const MAX_DEPTH: usize = 20_000;

/// What a grammar's actions share: the type that `@state` names.
pub trait State {
    /// What actions raise.
    type Error;

    /// Whether a failure lists the tokens that were expected, which takes a little longer.
    const LISTS_EXPECTED: bool = true;

    /// Forgets what actions did, because the first pass starts over.
    fn restart(&self) {}
}

impl State for () {
    type Error = Error;
}

/// All that a generated parser reads.
pub struct Input<'a, 't, K, S> {
    /// The text.
    pub source: &'a str,
    /// Its tokens, which end with `ENDMARKER` or `ERRORTOKEN`.
    pub tokens: &'t Tokens<K>,
    /// Where nodes are stored.
    pub arena: &'a Arena,
    /// What actions get from `p.state()`.
    pub state: &'t S,
}

impl<K, S> Clone for Input<'_, '_, K, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K, S> Copy for Input<'_, '_, K, S> {}

/// Why an attempt gave no value.
pub(super) enum Stop<K, E> {
    NoMatch,
    Failed(Cause<K, E>),
    NeedsMemo,
    NeedsStack,
}

/// How an attempt is made.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    /// In the second pass, the token at which the first got stuck.
    pub stuck: Option<usize>,
    /// The quick parser's budget for backtracking.
    pub slack: isize,
    /// How many calls the thorough parser makes before it remembers costly results.
    pub patience: usize,
    pub stack: usize,
}

/// What came of one run of one parser.
pub struct Attempt<T, K, E> {
    pub(super) outcome: Result<(T, usize), Stop<K, E>>,
    pub(super) furthest: usize,
    pub(super) vetoes: Vec<Veto>,
    pub(super) progress: Vec<Progress>,
}
