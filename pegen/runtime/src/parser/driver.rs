//! Runs the two parsers that are generated for each grammar.
//!
//! The *quick* parser has no `invalid_` rules and no memo tables, and a budget for backtracking
//! and for stack. The *thorough* parser has all of the grammar. It takes over if a budget runs
//! out, which keeps the promise of `(memo)`, and it makes the second pass over invalid input.

use super::{Cause, Cursor, Error, Failure};
use crate::{Arena, TokenKind, Tokens};

/// The most recursive rules that can be active at once.
pub const MAX_DEPTH: usize = 20_000;

/// The most of the caller's stack that is used. It is too little to reach [`MAX_DEPTH`] in, so
/// whether input is too deep does not depend on the thread.
const BORROWED_STACK: usize = 192 << 10;
/// What actions, and the rules between two checks of the stack, may use.
const STACK_RESERVE: usize = 128 << 10;
/// The sizes of the stacks that deeper input is tried on. Only the pages that it touches count.
const OWN_STACKS: [usize; 2] = [16 << 20, 512 << 20];

/// What a grammar's actions share: the type that `@state` names.
pub trait State {
    /// What actions raise.
    type Error;

    /// Whether a failure lists the tokens that were expected, which slows the second pass a little.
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

/// A match of a start rule.
#[derive(Clone, Copy, Debug)]
pub struct Parsed<T> {
    /// The rule's value.
    pub value: T,
    /// The number of tokens consumed.
    pub consumed: usize,
    /// The index of the furthest token examined.
    pub furthest: usize,
}

/// Why an attempt gave no value.
pub(super) enum Stop<K, E> {
    Failed(Cause<K, E>),
    NeedsMemo,
    NeedsStack,
}

/// How an attempt is made.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub diagnosing: bool,
    pub furthest: usize,
    pub slack: isize,
    pub stack: usize,
}

/// What came of one run of one parser.
pub struct Attempt<T, K, E> {
    pub(super) outcome: Result<(T, usize), Stop<K, E>>,
    pub(super) furthest: usize,
}

type Parser<'a, 't, T, K, S> = fn(Cursor<'a, 't, K, S>) -> Attempt<T, K, <S as State>::Error>;

/// Parses `input` with the two parsers of a start rule.
#[inline]
pub fn run<'a, 't, T, K: TokenKind, S: State>(
    input: Input<'a, 't, K, S>,
    quick: Parser<'a, 't, T, K, S>,
    thorough: Parser<'a, 't, T, K, S>,
) -> Result<Parsed<T>, Failure<K, S::Error>> {
    let slack = (input.tokens.kinds().len() as isize).saturating_mul(8).saturating_add(256);
    let stack = stacker::remaining_stack().unwrap_or(usize::MAX);
    let stack = stack.saturating_sub(STACK_RESERVE).min(BORROWED_STACK);
    let plan = Plan { diagnosing: false, furthest: 0, slack, stack };
    let attempt = quick(Cursor::new(input, plan));
    match attempt.outcome {
        Ok((value, consumed)) => Ok(Parsed { value, consumed, furthest: attempt.furthest }),
        Err(_) => recover(input, attempt, Plan { slack: isize::MAX / 2, ..plan }, thorough),
    }
}

/// Finishes the first pass if the quick parser could not, and makes the second if that fails.
#[cold]
fn recover<'a, 't, T, K: TokenKind, S: State>(
    input: Input<'a, 't, K, S>,
    mut first: Attempt<T, K, S::Error>,
    plan: Plan,
    thorough: Parser<'a, 't, T, K, S>,
) -> Result<Parsed<T>, Failure<K, S::Error>> {
    if let Err(Stop::NeedsMemo | Stop::NeedsStack) = first.outcome {
        first = with_enough_stack(plan, |plan| {
            input.state.restart();
            thorough(Cursor::new(input, plan))
        });
    }
    let stuck = first.furthest;
    let (cause, furthest) = match first.outcome {
        Ok((value, consumed)) => return Ok(Parsed { value, consumed, furthest: stuck }),
        Err(Stop::Failed(Cause::NoMatch(_))) => {
            let plan = Plan { diagnosing: true, furthest: stuck, ..plan };
            let second = with_enough_stack(plan, |plan| thorough(Cursor::new(input, plan)));
            match second.outcome {
                Err(Stop::Failed(Cause::TooDeep) | Stop::NeedsMemo | Stop::NeedsStack) | Ok(_) => {
                    (Cause::NoMatch(Vec::new()), stuck)
                }
                Err(Stop::Failed(cause)) => (cause, second.furthest),
            }
        }
        Err(Stop::Failed(cause)) => (cause, stuck),
        Err(Stop::NeedsMemo | Stop::NeedsStack) => (Cause::TooDeep, stuck),
    };
    Err(Failure { cause, stuck, furthest })
}

fn with_enough_stack<T, K, E>(
    plan: Plan,
    attempt: impl Fn(Plan) -> Attempt<T, K, E>,
) -> Attempt<T, K, E> {
    let mut result = attempt(plan);
    for size in OWN_STACKS {
        if matches!(result.outcome, Err(Stop::NeedsStack)) {
            let plan = Plan { stack: size - 8 * STACK_RESERVE, ..plan };
            result = stacker::grow(size, || attempt(plan));
        }
    }
    result
}
