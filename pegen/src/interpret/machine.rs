//! The passes over the tokens: each form of the notation, as its definition reads.

use std::collections::HashMap;

use pegasp_runtime::internal::outline::Veto;
use pegasp_runtime::internal::patterns::Patterns;
use pegasp_runtime::internal::{COSTLY, Cycles, Seeds, Stuck, TokenSet, grow};
use pegasp_runtime::recovery::{Mark, Moment, Probe};
use pegasp_runtime::trace::report;
use pegasp_runtime::{Cause, Error, Failure, Lexer, MAX_DEPTH, Parsed, Span, Token, TokenKind};

use super::{Interpreter, Kind, Match, Semantics};
use crate::model::outline::Tables;
use crate::model::{self, Alt, Model, Pass, Step};

/// Generated parsers count only some of their calls, so they get further on the same limit.
const MAX_CALLS: usize = 5 * MAX_DEPTH;

/// A match, no match, which leaves the position as it was, or the end of the parse.
type Outcome<V> = Result<Option<V>, Stop>;
/// A result, and the position after it.
type Remembered<V> = (Option<V>, usize);
type Stop = Box<Cause<Kind, Error>>;

pub(super) struct Machine<'m, 's, S: Semantics> {
    interpreter: &'m Interpreter,
    model: &'m Model,
    lexer: &'m mut Lexer<'s, Kind>,
    semantics: &'m mut S,
    pos: usize,
    furthest: usize,
    depth: usize,
    pass: Pass,
    /// Whether `invalid_` rules run.
    diagnosing: bool,
    /// The number of calls so far, with one for a call that is remembered.
    calls: usize,
    /// By rule, position and `diagnosing`.
    memo: HashMap<(usize, usize, bool), Remembered<S::Value>>,
    cycles: Cycles,
    seeds: Vec<Seeds<S::Value>>,
    vetoes: Vec<Veto>,
    /// The items of lists, if recovery asks for them.
    marks: Option<Vec<Mark>>,
}

impl<'m, 's, S: Semantics> Machine<'m, 's, S> {
    pub fn new(
        interpreter: &'m Interpreter,
        lexer: &'m mut Lexer<'s, Kind>,
        semantics: &'m mut S,
    ) -> Self {
        Machine {
            interpreter,
            model: &interpreter.model,
            lexer,
            semantics,
            pos: 0,
            furthest: 0,
            depth: 0,
            pass: Pass::First,
            diagnosing: false,
            calls: 0,
            memo: HashMap::new(),
            cycles: Cycles::default(),
            seeds: interpreter.names.iter().map(|_| Seeds::default()).collect(),
            vetoes: Vec::new(),
            marks: None,
        }
    }

    pub fn run(
        mut self,
        rule: usize,
        patterns: &Patterns<Kind>,
    ) -> Result<Parsed<S::Value>, Failure<Kind, Error>> {
        let first = self.call(rule);
        let stuck = self.furthest;
        let fail = |cause, furthest| Err(Failure { cause, stuck, furthest });
        match first {
            Ok(Some(value)) => return Ok(Parsed { value, consumed: self.pos, furthest: stuck }),
            Err(cause) => return fail(*cause, stuck),
            Ok(None) => {}
        }
        let vetoes = std::mem::take(&mut self.vetoes);
        (self.pos, self.pass, self.diagnosing) = (0, Pass::Second, true);
        self.memo.clear();
        let furthest = match self.call(rule).map_err(|cause| *cause) {
            Ok(Some(_)) | Err(Cause::TooDeep) => stuck,
            Ok(None) => self.furthest,
            Err(cause) => return fail(cause, self.furthest),
        };
        let tables = Tables::new(self.model);
        let Lexer { source, ref tokens, .. } = *self.lexer;
        let outline = &tables.outline();
        let stuck = Stuck {
            outline,
            patterns,
            rule,
            source,
            tokens,
            at: stuck,
            vetoes: &vetoes,
            progress: &[],
        };
        fail(Cause::NoMatch(Box::new(stuck.expected())), furthest)
    }

    /// Makes the first pass alone.
    pub fn probe(mut self, rule: usize) -> Probe<Error> {
        self.marks = Some(Vec::new());
        let stuck = (!matches!(self.call(rule), Ok(Some(_)))).then_some(self.furthest);
        Probe { stuck, raised: None, was_slow: false, marks: self.marks.unwrap_or_default() }
    }

    fn mark(&mut self, moment: Moment, element: &Step) {
        if let Some(marks) = &mut self.marks {
            let (pos, reach) = (self.pos as u32, self.furthest as u32);
            marks.push(Mark { moment, recovers: self.model.recovers(element), pos, reach });
        }
    }

    fn token(&self, index: usize) -> Token<Kind> {
        self.lexer.tokens.at(index.min(self.lexer.tokens.kinds().len() - 1))
    }

    fn backtrack(&mut self, mark: usize) {
        report::backtrack(self.pos - mark, self.token(mark));
        self.pos = mark;
    }

    fn call(&mut self, id: usize) -> Outcome<S::Value> {
        if self.model.is_invalid(id) && !self.diagnosing {
            return Ok(None);
        }
        if self.depth == MAX_CALLS {
            return Err(Cause::TooDeep.into());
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
        let (start, cycle) = (self.pos, self.model.left_cycle(id, self.pass));
        if let Some(cycle) = cycle.filter(|&cycle| self.cycles.is_growing(cycle, start)) {
            return self.grow(id, cycle);
        }
        // What `(memo)` keeps holds whether or not the `invalid_` rules were on.
        let is_declared = self.model.grammar.rules[id].memo;
        let key = (id, start, self.diagnosing && !is_declared);
        self.calls += 1;
        if let Some((value, end)) = self.memo.get(&key).cloned() {
            report::recall();
            self.pos = end;
            return Ok(value);
        }
        let calls = self.calls;
        let value = match cycle {
            Some(cycle) => self.grow(id, cycle)?,
            None => self.rule(id)?,
        };
        if is_declared || self.interpreter.remembers && self.calls - calls > COSTLY {
            self.calls = calls;
            self.memo.insert(key, (value.clone(), self.pos));
        }
        Ok(value)
    }

    fn grow(&mut self, id: usize, cycle: usize) -> Outcome<S::Value> {
        let (start, mut stop, mut is_seed) = (self.pos, None, true);
        let attempt = |this: &mut Self| {
            (this.pos, is_seed) = (start, false);
            let value = this.rule(id).map_err(|cause| stop = Some(cause));
            Some((value.ok()??, this.pos))
        };
        let grown = grow(self, cycle, start, |it| (&mut it.cycles, &mut it.seeds[id]), attempt);
        if is_seed {
            report::recall();
        }
        self.pos = grown.as_ref().map_or(start, |it| it.1);
        stop.map_or(Ok(grown.map(|it| it.0)), Err)
    }

    fn rule(&mut self, id: usize) -> Outcome<S::Value> {
        let diagnosing = self.diagnosing;
        self.diagnosing &= !self.model.grammar.rules[id].mutes_invalid_rules();
        let outcome = self.choice(&self.model.rules[id], Some(id));
        self.diagnosing = diagnosing;
        outcome
    }

    fn choice(&mut self, alts: &'m [Alt], rule: Option<usize>) -> Outcome<S::Value> {
        let start = self.pos;
        for alt in alts {
            let (mut items, mut is_cut) = (Vec::with_capacity(alt.steps.len()), false);
            for step in &alt.steps {
                is_cut |= matches!(step.kind, model::Kind::Cut);
                let value = match step.kind {
                    model::Kind::Predicate { positive, .. } => {
                        self.predicate(step, positive, start)
                    }
                    _ => self.step(step)?,
                };
                let Some(value) = value else { break };
                items.push(value);
            }
            if items.len() == alt.steps.len()
                && let Some(value) = self.act(alt, rule, items, start)?
            {
                return Ok(Some(value));
            }
            self.backtrack(start);
            if is_cut {
                break;
            }
        }
        Ok(None)
    }

    #[inline(never)]
    fn act(
        &mut self,
        alt: &Alt,
        id: Option<usize>,
        items: Vec<S::Value>,
        start: usize,
    ) -> Outcome<S::Value> {
        let rule = id.map(|id| &self.model.grammar.rules[id]);
        let is_implied = id.is_some_and(|id| self.model.is_implied(id, alt));
        let found = Match { rule, place: alt.place, is_implied, items, span: self.span(start) };
        let value = self.semantics.alternative(found).map_err(Cause::Raised)?;
        if value.is_none() {
            self.vetoes.push(Veto { id: alt.id, start, end: self.pos });
        }
        Ok(value.filter(|_| !rule.is_some_and(|rule| rule.never_matches())))
    }

    /// The tokens from `start` up to here, less the layout tokens at their end.
    fn span(&self, start: usize) -> Span {
        let first = self.token(start).span.start;
        let last =
            (start..self.pos).map(|index| self.token(index)).rfind(|it| !it.kind.is_layout());
        Span { start: first, end: last.map_or(first, |token| token.span.end) }
    }

    #[inline(never)]
    fn predicate(&mut self, step: &Step, positive: bool, start: usize) -> Option<S::Value> {
        if self.semantics.predicate(step.place, self.span(start)).is_some_and(|it| it != positive) {
            self.vetoes.push(Veto { id: step.id, start, end: self.pos });
            return None;
        }
        Some(self.semantics.list(Vec::new(), Vec::new()))
    }

    fn step(&mut self, step: &'m Step) -> Outcome<S::Value> {
        match &step.kind {
            model::Kind::Token(set) => Ok(self.take(set)),
            model::Kind::Rule(id) => self.call(*id),
            model::Kind::Group(alts) => self.choice(alts, None),
            _ => self.other_step(step),
        }
    }

    /// Apart from [`step`](Machine::step), so that a deep parse needs less stack.
    #[inline(never)]
    fn other_step(&mut self, step: &'m Step) -> Outcome<S::Value> {
        let start = self.pos;
        let matches = match step.kind {
            model::Kind::Contextual(kind) => {
                self.lexer.reread(start, self.interpreter.kinds.all[kind]);
                return Ok(self.take(&TokenSet::of(kind)));
            }
            model::Kind::Forced(ref inner) => {
                let missing =
                    || Cause::Missing { what: self.model.demanded(inner).leak(), token: start };
                let value = self.step(inner)?;
                return value.map(Some).ok_or_else(|| missing().into());
            }
            model::Kind::Optional(ref inner) => {
                let items = self.step(inner)?.into_iter().collect();
                return Ok(Some(self.semantics.list(items, Vec::new())));
            }
            model::Kind::Repeat { ref element, ref separator, at_least_one, trailing } => {
                return self.repeat(element, separator.as_deref(), at_least_one, trailing);
            }
            model::Kind::Look { positive, ref inner } => {
                let found = self.step(inner)?.is_some();
                self.backtrack(start);
                found == positive
            }
            model::Kind::Between(gap) => {
                self.examine();
                self.lexer.tokens.has_gap(self.lexer.source, start, gap)
            }
            model::Kind::Cut => true,
            _ => false,
        };
        Ok(matches.then(|| self.semantics.list(Vec::new(), Vec::new())))
    }

    fn repeat(
        &mut self,
        element: &'m Step,
        separator: Option<&'m Step>,
        at_least_one: bool,
        trailing: bool,
    ) -> Outcome<S::Value> {
        let (mut items, mut separators, mut end) = (Vec::new(), Vec::new(), self.pos);
        self.mark(Moment::Open, element);
        loop {
            self.mark(Moment::Item, element);
            let Some(item) = self.step(element)? else { break };
            items.push(item);
            (end, self.calls) = (self.pos, self.calls + 1);
            if let Some(separator) = separator {
                let Some(value) = self.step(separator)? else { break };
                separators.push(value);
                end = if trailing { self.pos } else { end };
            }
        }
        self.backtrack(end);
        self.mark(Moment::Close, element);
        separators.truncate(items.len().saturating_sub(usize::from(!trailing)));
        Ok((!items.is_empty() || !at_least_one).then(|| self.semantics.list(items, separators)))
    }

    fn examine(&mut self) {
        self.furthest = self.furthest.max(self.token(self.pos).index);
    }

    fn take(&mut self, set: &TokenSet) -> Option<S::Value> {
        self.examine();
        let next = self.lexer.tokens.kinds().get(self.pos)?;
        set.contains(next.index()).then(|| {
            self.lexer.settle(self.pos);
            self.pos += 1;
            self.semantics.token(self.token(self.pos - 1))
        })
    }
}
