//! What can be told of an expression from the tokens at its two ends.

use super::ir::{Alt, Body, Choice, End, Expr, Rule, RuleId, Value};
use super::token_set::TokenSet;

/// How an expression behaves on each next token.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Start {
    /// On these it may consume, examine more, cut, or run an action.
    pub active: TokenSet,
    /// On these it may succeed without consuming.
    pub empty: TokenSet,
    /// The tokens that valid input can start it with.
    pub first: TokenSet,
}

impl Start {
    const PASS: Start =
        Start { active: TokenSet::NONE, empty: TokenSet::ALL, first: TokenSet::NONE };

    /// The tokens on which it does anything but fail at once.
    pub fn guard(&self) -> TokenSet {
        self.active | self.empty
    }

    pub fn is_nullable(&self) -> bool {
        !self.empty.is_empty()
    }

    fn or(self, other: Start) -> Start {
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

/// The [`Start`] of every rule. The passes keep it true, so it is computed once.
pub struct FirstSets(Vec<Start>);

impl FirstSets {
    /// Needs rules that no pass has reshaped yet.
    pub fn new(rules: &[Rule]) -> FirstSets {
        let mut sets = FirstSets(vec![Start::default(); rules.len()]);
        let mut changed = true;
        while std::mem::take(&mut changed) {
            // Backwards, since grammars are written from the top down.
            for (id, rule) in rules.iter().enumerate().rev() {
                let Body::Choice(choice) = &rule.body else { continue };
                let mut start = sets.choice(choice);
                if rule.is_diagnostic() {
                    start.first = TokenSet::NONE;
                }
                changed |= std::mem::replace(&mut sets.0[id], start) != start;
            }
        }
        sets
    }

    pub fn rule(&self, id: RuleId) -> Start {
        self.0[id]
    }

    pub fn choice(&self, choice: &Choice) -> Start {
        choice.alts.iter().fold(Start::default(), |start, alt| start.or(self.alt(alt)))
    }

    pub fn alt(&self, alt: &Alt) -> Start {
        self.sequence(&alt.steps, &alt.end)
    }

    pub fn sequence(&self, steps: &[Expr], end: &End) -> Start {
        let start = steps.iter().fold(Start::PASS, |start, step| start.then(|| self.step(step)));
        start.then(|| match end {
            End::Choice(choice) => self.choice(choice),
            End::Done { value: Value::Variables(_), .. } => Start::PASS,
            End::Done { value: Value::Action(_), .. } => {
                Start { active: TokenSet::ALL, ..Start::PASS }
            }
            End::Done { value: Value::Fail(call), .. } => {
                let active = if call.is_some() { TokenSet::ALL } else { TokenSet::NONE };
                Start { active, ..Start::default() }
            }
        })
    }

    pub fn step(&self, step: &Expr) -> Start {
        match step {
            Expr::Token(set) => Start { active: *set, empty: TokenSet::NONE, first: *set },
            Expr::Rule(id) => self.0[*id],
            Expr::Group(choice) => self.choice(choice),
            Expr::Optional(choice) => self.choice(choice).or(Start::PASS),
            Expr::Repeat { element, separator, at_least_one, .. } => {
                let more = || separator.as_ref().map_or(Start::PASS, |it| self.choice(it));
                let start = self.choice(element).then(|| more().or(Start::PASS));
                if *at_least_one { start } else { start.or(Start::PASS) }
            }
            Expr::Look { positive, choice } => match choice.as_token() {
                Some(set) => {
                    Start { empty: if *positive { set } else { !set }, ..Start::default() }
                }
                None => {
                    let inner = self.choice(choice);
                    let empty = if *positive { inner.guard() } else { TokenSet::ALL };
                    Start { active: inner.active, empty, first: TokenSet::NONE }
                }
            },
            Expr::Forced { choice, .. } => Start { active: TokenSet::ALL, ..self.choice(choice) },
            Expr::Cut => Start { active: TokenSet::ALL, ..Start::PASS },
        }
    }

    /// Adds the rules that a choice may call before it has consumed a token.
    pub fn left_calls(&self, choice: &Choice, calls: &mut Vec<RuleId>) {
        for alt in &choice.alts {
            for step in &alt.steps {
                match step {
                    Expr::Rule(id) => calls.push(*id),
                    Expr::Repeat { element, .. } if !self.choice(element).is_nullable() => {
                        self.left_calls(element, calls);
                    }
                    _ => step.choices().for_each(|inner| self.left_calls(inner, calls)),
                }
                if !self.step(step).is_nullable() {
                    break;
                }
            }
        }
    }
}

/// Finds the actions whose span has to be trimmed, so that the others pay nothing for it.
pub fn mark_layout_endings(rules: &mut [Rule], layout: TokenSet) {
    let mut endings =
        Endings { first: FirstSets::new(rules), layout, rules: vec![false; rules.len()] };
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (id, rule) in rules.iter().enumerate().rev() {
            if !endings.rules[id] && rule.body.choices().into_iter().any(|it| endings.choice(it)) {
                (endings.rules[id], changed) = (true, true);
            }
        }
    }
    for rule in rules {
        rule.body.rewrite(&mut |choice| {
            for alt in &mut choice.alts {
                let trim = endings.alt(alt)
                    || alt.steps.iter().all(|step| endings.first.step(step).is_nullable());
                if let End::Done { value: Value::Action(call) | Value::Fail(Some(call)), .. } =
                    &mut alt.end
                {
                    call.may_end_in_layout = trim;
                }
            }
        });
    }
}

/// Tells whether the last token that something consumes may be a layout token.
struct Endings {
    first: FirstSets,
    layout: TokenSet,
    rules: Vec<bool>,
}

impl Endings {
    fn choice(&self, choice: &Choice) -> bool {
        let can_match = |alt: &&Alt| !matches!(alt.end, End::Done { value: Value::Fail(_), .. });
        choice.alts.iter().filter(can_match).any(|alt| self.alt(alt))
    }

    fn alt(&self, alt: &Alt) -> bool {
        for step in alt.steps.iter().rev() {
            let ends_in_layout = match step {
                Expr::Token(set) => set.overlaps(self.layout),
                Expr::Rule(id) => self.rules[*id],
                Expr::Look { .. } => false,
                _ => step.choices().any(|choice| self.choice(choice)),
            };
            if ends_in_layout || !self.first.step(step).is_nullable() {
                return ends_in_layout;
            }
        }
        false
    }
}
