//! What can be told of an expression from the tokens at its two ends.

use pegasp_runtime::internal::TokenSet;

use super::{Alt, Kind, Model, Pass, Step};

/// How an expression behaves on each next token.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Start {
    /// On these it may consume, examine more, cut, or run an action.
    pub active: TokenSet,
    /// On these it may succeed without consuming.
    pub empty: TokenSet,
    /// The tokens that it can start by consuming.
    pub first: TokenSet,
}

impl Start {
    const PASS: Start =
        Start { active: TokenSet::NONE, empty: TokenSet::ALL, first: TokenSet::NONE };
    const ACT: Start = Start { active: TokenSet::ALL, ..Start::PASS };

    fn token(set: TokenSet) -> Start {
        Start { active: set, empty: TokenSet::NONE, first: set }
    }

    /// The tokens on which it does anything but fail at once.
    pub fn guard(&self) -> TokenSet {
        self.active | self.empty
    }

    pub fn is_nullable(&self) -> bool {
        !self.empty.is_empty()
    }

    pub fn or(self, other: Start) -> Start {
        Start {
            active: self.active | other.active,
            empty: self.empty | other.empty,
            first: self.first | other.first,
        }
    }

    fn then(self, next: impl FnOnce() -> Start) -> Start {
        if !self.is_nullable() {
            return self;
        }
        let next = next();
        Start {
            active: self.active | (self.empty & next.active),
            empty: self.empty & next.empty,
            first: self.first | (self.empty & next.first),
        }
    }
}

/// The [`Start`] of every rule in one pass, and from those that of anything else.
#[derive(Clone, Copy)]
pub struct Starts<'m> {
    model: &'m Model,
    rules: &'m [Start],
}

impl Model {
    pub fn starts(&self, pass: Pass) -> Starts<'_> {
        Starts { model: self, rules: &self.rule_starts[pass as usize] }
    }

    pub(super) fn find_starts(&self, pass: Pass) -> Vec<Start> {
        self.settle(Start::default(), |id, rules| {
            let starts = Starts { model: self, rules };
            let of_alt = |alt| starts.rest_of(alt, 0, !self.grammar.rules[id].never_matches());
            let alts = self.rules[id].iter().filter(|_| self.runs_in(id, pass));
            alts.map(of_alt).fold(Start::default(), Start::or)
        })
    }

    /// By rule, whether the last token that it consumes may be a layout token.
    pub fn layout_endings(&self) -> Vec<bool> {
        self.settle(false, |id, known| {
            let mut alts = self.rules[id].iter();
            !self.grammar.rules[id].never_matches()
                && alts.any(|it| self.ends_in_layout(&it.steps, known))
        })
    }

    /// The same for a sequence, given the [`layout_endings`](Model::layout_endings).
    pub fn ends_in_layout(&self, steps: &[Step], rules: &[bool]) -> bool {
        for step in steps.iter().rev() {
            let ends_in_layout = match &step.kind {
                Kind::Token(set) => set.overlaps(self.lexicon.layout),
                Kind::Contextual(kind) => self.lexicon.layout.contains(*kind),
                Kind::Rule(id) => rules[*id],
                Kind::Look { .. } => false,
                Kind::Group(alts) => alts.iter().any(|alt| self.ends_in_layout(&alt.steps, rules)),
                _ => step
                    .parts()
                    .into_iter()
                    .any(|it| self.ends_in_layout(std::slice::from_ref(it), rules)),
            };
            if ends_in_layout || !self.is_nullable(step) {
                return ends_in_layout;
            }
        }
        false
    }
}

impl Starts<'_> {
    pub fn rule(self, id: usize) -> Start {
        self.rules[id]
    }

    /// An alternative from its step `from` on. Unless it `can_match`, it fails after its action.
    pub fn rest_of(self, alt: &Alt, from: usize, can_match: bool) -> Start {
        let end = if alt.action.is_some() { Start::ACT } else { Start::PASS };
        let end = if can_match { end } else { Start { empty: TokenSet::NONE, ..end } };
        self.sequence(&alt.steps[from..]).then(|| end)
    }

    pub fn sequence<'s>(self, steps: impl IntoIterator<Item = &'s Step>) -> Start {
        steps.into_iter().fold(Start::PASS, |start, step| start.then(|| self.step(step)))
    }

    pub fn step(self, step: &Step) -> Start {
        let lexicon = &self.model.lexicon;
        match &step.kind {
            Kind::Token(set) => Start::token(*set),
            Kind::Contextual(kind) => Start::token(lexicon.stand_ins[kind] | TokenSet::of(*kind)),
            Kind::Unknown(_) => Start::token(TokenSet::ALL),
            Kind::Rule(id) => self.rules[*id],
            Kind::Group(alts) => {
                alts.iter().map(|alt| self.rest_of(alt, 0, true)).fold(Start::default(), Start::or)
            }
            Kind::Optional(inner) => self.step(inner).or(Start::PASS),
            Kind::Repeat { element, separator, at_least_one, .. } => {
                let more = || separator.as_ref().map_or(Start::PASS, |it| self.step(it));
                let start = self.step(element).then(|| more().or(Start::PASS));
                if *at_least_one { start } else { start.or(Start::PASS) }
            }
            // To match a token that the lexer waits at is to settle it, even in a lookahead.
            Kind::Look { positive, inner } => {
                match inner.as_tokens().filter(|it| !it.overlaps(lexicon.waiting)) {
                    Some(set) => {
                        Start { empty: if *positive { set } else { !set }, ..Start::default() }
                    }
                    None => {
                        let inner = self.step(inner);
                        let empty = if *positive { inner.guard() } else { TokenSet::ALL };
                        Start { active: inner.active, empty, first: TokenSet::NONE }
                    }
                }
            }
            Kind::Forced(inner) => Start { active: TokenSet::ALL, ..self.step(inner) },
            Kind::Between(_) => Start::PASS,
            Kind::Predicate { .. } | Kind::Cut => Start::ACT,
        }
    }
}
