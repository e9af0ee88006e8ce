//! One pass over the tokens: each form of the notation, as its definition reads.

use std::collections::HashMap;

use pegasp_runtime::trace::report;
use pegasp_runtime::{Cause, Error, Failure, MAX_DEPTH, Parsed, Span, Token, Tokens};

use super::{Interpreter, Kind, Match, Memo, Semantics};
use crate::backend::token_set::TokenSet;
use crate::model::{self, Alt, Step};
use crate::syntax::Rule;

/// Generated parsers count only some of their calls, so they get further on the same limit.
const MAX_CALLS: usize = 5 * MAX_DEPTH;

/// A match, no match, which leaves the position as it was, or the end of the parse.
type Outcome<V> = Result<Option<V>, Cause<Kind, Error>>;

pub(super) struct Machine<'m, S: Semantics> {
    interpreter: &'m Interpreter<'m>,
    tokens: &'m Tokens<Kind>,
    semantics: &'m mut S,
    packrat: bool,
    pos: usize,
    furthest: usize,
    depth: usize,
    /// Whether `invalid_` rules run.
    diagnosing: bool,
    /// Whether this is inside a `!` or an `invalid_` rule, which expect nothing.
    negated: bool,
    /// In the second pass, the token at which `expected` is gathered.
    watched: Option<usize>,
    expected: TokenSet,
    memo: HashMap<Key, Remembered<S::Value>>,
}

/// A rule, a position, and whatever else the call depends on.
type Key = (usize, usize, [bool; 2]);
/// A result, and the position after it.
type Remembered<V> = (Option<V>, usize);

impl<'m, S: Semantics> Machine<'m, S> {
    pub fn run(
        interpreter: &'m Interpreter<'m>,
        rule: usize,
        tokens: &'m Tokens<Kind>,
        semantics: &'m mut S,
        packrat: bool,
    ) -> Result<Parsed<S::Value>, Failure<Kind, Error>> {
        let mut machine = Machine {
            interpreter,
            tokens,
            semantics,
            packrat,
            pos: 0,
            furthest: 0,
            depth: 0,
            diagnosing: false,
            negated: false,
            watched: None,
            expected: TokenSet::NONE,
            memo: HashMap::new(),
        };
        let first = machine.call(rule);
        let stuck = machine.furthest;
        let (cause, furthest) = match first {
            Ok(Some(value)) => return Ok(Parsed { value, consumed: machine.pos, furthest: stuck }),
            Ok(None) => machine.second_pass(rule),
            Err(cause) => (cause, stuck),
        };
        Err(Failure { cause, stuck, furthest })
    }

    fn second_pass(mut self, rule: usize) -> (Cause<Kind, Error>, usize) {
        let stuck = self.furthest;
        (self.pos, self.diagnosing, self.watched) = (0, true, Some(stuck));
        self.memo.clear();
        match self.call(rule) {
            Ok(Some(_)) | Err(Cause::TooDeep) => (Cause::NoMatch(Vec::new()), stuck),
            Ok(None) => {
                let expected = self.interpreter.lexer.members(self.expected).collect();
                (Cause::NoMatch(expected), self.furthest)
            }
            Err(cause) => (cause, self.furthest),
        }
    }

    fn token(&self, index: usize) -> Token<Kind> {
        self.tokens.at(index.min(self.tokens.kinds().len() - 1))
    }

    fn backtrack(&mut self, mark: usize) {
        report::backtrack(self.pos - mark, self.token(mark));
        self.pos = mark;
    }

    fn call(&mut self, id: usize) -> Outcome<S::Value> {
        if self.interpreter.model.is_invalid(id) && !self.diagnosing {
            return Ok(None);
        }
        if self.depth == MAX_CALLS {
            return Err(Cause::TooDeep);
        }
        let (start, first) = (self.pos, self.token(self.pos));
        report::enter(self.interpreter.names[id], first);
        self.depth += 1;
        let outcome = stacker::maybe_grow(256 << 10, 4 << 20, || self.remembered(id));
        self.depth -= 1;
        let end =
            if self.pos > start { self.token(self.pos - 1).span.end } else { first.span.start };
        report::leave(matches!(outcome, Ok(Some(_))).then_some(Span { end, ..first.span }));
        outcome
    }

    fn remembered(&mut self, id: usize) -> Outcome<S::Value> {
        let (start, memo) =
            (self.pos, self.interpreter.memos[usize::from(self.watched.is_some())][id]);
        let key = match memo {
            Memo::Optional if self.packrat => (id, start, [self.diagnosing, self.negated]),
            Memo::Optional | Memo::Never => return self.rule(id),
            Memo::Declared | Memo::Grow { .. } => (id, start, [false; 2]),
        };
        if !self.memo.contains_key(&key) {
            let result = match memo {
                Memo::Grow { .. } => self.grow(key)?,
                _ => (self.rule(id)?, self.pos),
            };
            if memo == (Memo::Grow { alone: false }) {
                self.memo.remove(&key);
            } else {
                self.memo.insert(key, result.clone());
            }
            self.pos = result.1;
            return Ok(result.0);
        }
        report::recall();
        let (value, end) = self.memo[&key].clone();
        self.pos = if value.is_some() { end } else { start };
        Ok(value)
    }

    /// Runs a left-recursive rule on its own last result, for as long as that gets longer.
    fn grow(&mut self, key: Key) -> Result<Remembered<S::Value>, Cause<Kind, Error>> {
        let (id, start, _) = key;
        let (mut best, mut end) = (None, start);
        loop {
            self.memo.insert(key, (best.clone(), end));
            self.pos = start;
            match self.rule(id)? {
                Some(value) if best.is_none() || self.pos > end => {
                    (best, end) = (Some(value), self.pos)
                }
                _ => return Ok((best, end)),
            }
        }
    }

    fn rule(&mut self, id: usize) -> Outcome<S::Value> {
        let model = &self.interpreter.model;
        let (rule, diagnosing) = (&model.grammar.rules[id], self.diagnosing);
        self.diagnosing &= !rule.name.text.ends_with("_without_invalid");
        let negated = self.negated;
        self.negated |= rule.is_invalid();
        let outcome = self.choice(&model.rules[id], Some(rule));
        (self.diagnosing, self.negated) = (diagnosing, negated);
        outcome
    }

    fn choice(&mut self, alts: &'m [Alt], rule: Option<&'m Rule>) -> Outcome<S::Value> {
        let start = self.pos;
        let can_match = !rule.is_some_and(Rule::never_matches);
        for alt in alts {
            let (mut items, mut is_cut) = (Vec::with_capacity(alt.steps.len()), false);
            for step in &alt.steps {
                is_cut |= step.kind == model::Kind::Cut;
                let Some(value) = self.step(step)? else { break };
                items.push(value);
            }
            if items.len() == alt.steps.len() {
                let found = Match { rule, place: alt.place, items, tokens: start..self.pos };
                let value = self.semantics.alternative(found).map_err(Cause::Raised)?;
                if value.is_some() && can_match {
                    return Ok(value);
                }
            }
            self.backtrack(start);
            if is_cut {
                break;
            }
        }
        Ok(None)
    }

    fn step(&mut self, step: &'m Step) -> Outcome<S::Value> {
        let start = self.pos;
        let items = match &step.kind {
            model::Kind::Token(set) => return Ok(self.take(*set)),
            model::Kind::Rule(id) => return self.call(*id),
            model::Kind::Group(alts) => return self.choice(alts, None),
            model::Kind::Unknown(_) => return Ok(None),
            model::Kind::Forced(inner) => {
                let model = &self.interpreter.model;
                return match self.step(inner)? {
                    None => {
                        Err(Cause::Missing { what: model.source(inner.place).leak(), token: start })
                    }
                    value => Ok(value),
                };
            }
            model::Kind::Cut => Vec::new(),
            model::Kind::Optional(inner) => self.step(inner)?.into_iter().collect(),
            model::Kind::Repeat { element, separator, at_least_one } => {
                return self.repeat(element, separator.as_deref(), *at_least_one);
            }
            model::Kind::Look { positive, inner } => {
                let negated = self.negated;
                self.negated |= !positive;
                let found = self.step(inner)?.is_some();
                self.negated = negated;
                self.backtrack(start);
                if found != *positive {
                    return Ok(None);
                }
                Vec::new()
            }
        };
        Ok(Some(self.semantics.list(items, Vec::new())))
    }

    fn repeat(
        &mut self,
        element: &'m Step,
        separator: Option<&'m Step>,
        at_least_one: bool,
    ) -> Outcome<S::Value> {
        let (mut items, mut separators, mut end) = (Vec::new(), Vec::new(), self.pos);
        while let Some(item) = self.step(element)? {
            items.push(item);
            end = self.pos;
            if let Some(separator) = separator {
                let Some(value) = self.step(separator)? else { break };
                separators.push(value);
            }
        }
        self.backtrack(end);
        separators.truncate(items.len().saturating_sub(1));
        Ok((!items.is_empty() || !at_least_one).then(|| self.semantics.list(items, separators)))
    }

    fn take(&mut self, set: TokenSet) -> Option<S::Value> {
        self.furthest = self.furthest.max(self.token(self.pos).index);
        if self.watched == Some(self.pos) && !self.negated {
            self.expected |= set;
        }
        let next = self.tokens.kinds().get(self.pos)?;
        self.interpreter.lexer.is_in(*next, set).then(|| {
            self.pos += 1;
            self.semantics.token(self.pos - 1)
        })
    }
}
