//! Runs the two parsers that are generated for each grammar.
//!
//! The *quick* parser has no `invalid_` rules and no memo tables, and a budget for backtracking
//! and for stack. The *thorough* parser has all of the grammar, and remembers what it takes to
//! backtrack cheaply. It takes over if a budget runs out, and makes the second pass over invalid input.

use super::state::{Attempt, Input, Plan, State, Stop};
use super::{Cause, Cursor, Failure};
use crate::expected::Stuck;
use crate::expected::outline::Outline;
use crate::indent::{self, Layout};
use crate::{Arena, Error, Lexer, TokenKind, Tokens};

/// The most of the caller's stack that is used. It is too little to reach `MAX_DEPTH` in, so
/// whether input is too deep does not depend on the thread.
const BORROWED_STACK: usize = 192 << 10;
/// What actions, and the rules between two checks of the stack, may use.
const STACK_RESERVE: usize = 128 << 10;
/// The sizes of the stacks that deeper input is tried on. Only the pages that it touches count.
const OWN_STACKS: [usize; 3] = [16 << 20, 64 << 20, 512 << 20];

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

type Parser<'a, T, K, S> = for<'t> fn(Cursor<'a, 't, K, S>) -> Attempt<T, K, <S as State>::Error>;
pub(super) type Outcome<T, K, S> = Result<Parsed<T>, Failure<K, <S as State>::Error>>;

/// All that is generated for a start rule.
pub struct StartRule<'a, T, K: 'static, S: State> {
    pub quick: Parser<'a, T, K, S>,
    pub thorough: Parser<'a, T, K, S>,
    pub outline: &'static Outline<'static>,
    /// Its index in the outline.
    pub rule: usize,
}

impl<'a, T, K: TokenKind, S: State> StartRule<'a, T, K, S> {
    /// Matches the rule at the first token.
    #[inline]
    pub fn parse(&self, input: Input<'a, '_, K, S>) -> Outcome<T, K, S> {
        self.run(input, input.tokens.kinds().len(), None)
    }

    /// Lexes and parses a text.
    #[inline]
    pub fn parse_text(
        &self,
        arena: &'a Arena,
        source: &'a str,
        state: &S,
        layout: Option<Layout<K>>,
    ) -> Result<(T, Tokens<K>), S::Error>
    where
        S::Error: From<Error> + 'static,
    {
        let mut lexer = Lexer::new(source);
        lexer.start();
        if let Some(layout) = layout {
            lexer.tokens = indent::insert(source, &lexer.tokens, layout)?;
        }
        let outcome = if K::IS_CONTEXTUAL {
            let input = Input { source, tokens: &Tokens::default(), arena, state };
            self.run(input, source.len() / 2, Some(&mut lexer))
        } else {
            self.parse(Input { source, tokens: &lexer.tokens, arena, state })
        };
        match outcome {
            Ok(parsed) => Ok((parsed.value, lexer.tokens)),
            Err(failure) => Err(failure.explain(source, &lexer.tokens)),
        }
    }

    /// `size` is about the number of tokens. With a `lexer`, they are its own and not the input's.
    #[inline]
    pub(super) fn run(
        &self,
        input: Input<'a, '_, K, S>,
        size: usize,
        mut lexer: Option<&mut Lexer<'a, K>>,
    ) -> Outcome<T, K, S> {
        let plan = first_plan(size);
        let attempt = (self.quick)(Cursor::new(input, lexer.as_deref_mut(), plan));
        match attempt.outcome {
            Ok((value, consumed)) => Ok(Parsed { value, consumed, furthest: attempt.furthest }),
            Err(_) => self.run_thoroughly(input, lexer, attempt, plan),
        }
    }

    /// Finishes the first pass if the quick parser could not, and makes the second if that fails.
    #[cold]
    fn run_thoroughly(
        &self,
        input: Input<'a, '_, K, S>,
        mut lexer: Option<&mut Lexer<'a, K>>,
        mut first: Attempt<T, K, S::Error>,
        mut plan: Plan,
    ) -> Outcome<T, K, S> {
        let mut thorough = |plan| (self.thorough)(Cursor::new(input, lexer.as_deref_mut(), plan));
        if let Err(Stop::NeedsMemo) = first.outcome {
            plan.patience = 0;
        }
        if let Err(Stop::NeedsMemo | Stop::NeedsStack) = first.outcome {
            first = with_enough_stack(plan, |plan| {
                input.state.restart();
                thorough(plan)
            });
        }
        let stuck = first.furthest;
        let fail = |cause, furthest| Err(Failure { cause, stuck, furthest });
        match first.outcome {
            Ok((value, consumed)) => return Ok(Parsed { value, consumed, furthest: stuck }),
            Err(Stop::Failed(cause)) => return fail(cause, stuck),
            Err(Stop::NeedsMemo | Stop::NeedsStack) => return fail(Cause::TooDeep, stuck),
            Err(Stop::NoMatch) => {}
        }
        let second = with_enough_stack(Plan { stuck: Some(stuck), ..plan }, thorough);
        let furthest = match second.outcome {
            Err(Stop::Failed(Cause::TooDeep) | Stop::NeedsMemo | Stop::NeedsStack) | Ok(_) => stuck,
            Err(Stop::Failed(cause)) => return fail(cause, second.furthest),
            Err(Stop::NoMatch) => second.furthest,
        };
        let expected = S::LISTS_EXPECTED.then(|| {
            let stuck = Stuck {
                outline: self.outline,
                patterns: K::patterns(),
                rule: self.rule,
                source: input.source,
                tokens: lexer.as_ref().map_or(input.tokens, |lexer| &lexer.tokens),
                at: stuck,
                vetoes: &first.vetoes,
                progress: &second.progress,
            };
            stuck.expected()
        });
        fail(Cause::NoMatch(Box::new(expected.unwrap_or_default())), furthest)
    }
}

#[inline]
pub(super) fn first_plan(size: usize) -> Plan {
    let stack = stacker::remaining_stack().unwrap_or(usize::MAX);
    Plan {
        stuck: None,
        slack: (size as isize).saturating_mul(8).saturating_add(256),
        patience: size.saturating_mul(64).saturating_add(1024),
        stack: stack.saturating_sub(STACK_RESERVE).min(BORROWED_STACK),
    }
}

pub(super) fn with_enough_stack<T, K, E>(
    plan: Plan,
    mut attempt: impl FnMut(Plan) -> Attempt<T, K, E>,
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
