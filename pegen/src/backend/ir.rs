//! The grammar as the passes rewrite it and the emitter reads it.

use super::token_set::TokenSet;
use super::types::Type;
use crate::syntax::{Place, Text};

/// An index into a list of rules.
pub type RuleId = usize;

/// A lowered grammar.
pub struct Program {
    pub rules: Vec<Rule>,
    pub starts: Vec<RuleId>,
    pub actions: Vec<Action>,
    /// The types that the grammar spells out; [`Type::alias`] names them by index.
    pub types: Vec<Text>,
    /// A description of each alternative that coverage counts.
    pub alternatives: Vec<String>,
    pub state: Type,
}

/// Which of the two parsers of a grammar; the runtime's driver tells how they work together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flavour {
    Quick,
    Thorough,
}

/// One parser, ready to emit.
pub struct Parser {
    pub flavour: Flavour,
    pub rules: Vec<Rule>,
    /// By rule, whether a start rule can reach it.
    pub used: Vec<bool>,
}

/// The Rust of an action, which becomes a function.
pub struct Action {
    pub code: String,
    pub place: Place,
    pub parameters: Vec<(String, Type)>,
    pub result: Type,
}

#[derive(Clone)]
pub struct Rule {
    pub name: String,
    pub ty: Type,
    pub body: Body,
    pub memo: Memo,
    /// Whether it is on a cycle of left recursion that is not a plain loop.
    pub left_recursive: bool,
    /// Whether it checks the depth of recursion.
    pub guarded: bool,
    pub inline: bool,
}

impl Rule {
    pub fn new(name: String, ty: Type, body: Body, memo: Memo) -> Rule {
        Rule { name, ty, body, memo, left_recursive: false, guarded: false, inline: false }
    }

    /// Whether it fails outside the second pass.
    pub fn is_diagnostic(&self) -> bool {
        self.name.starts_with("invalid_")
    }

    /// Whether it turns the `invalid_` rules off for all that it calls.
    pub fn mutes_diagnostics(&self) -> bool {
        self.name.ends_with("_without_invalid")
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Memo {
    None,
    /// Only the latest match is remembered.
    Last,
    /// Every result is.
    Table,
    /// The rule is run again on its last result for as long as that grows. The final one is
    /// remembered if `keep`.
    Grow {
        keep: bool,
    },
}

#[derive(Clone)]
pub enum Body {
    Choice(Choice),
    /// `seed`, then `grow` again and again on the value so far, which is its variable 0.
    Loop {
        seed: Choice,
        grow: Choice,
    },
    /// Rules that each wrap the next, loosest first, as one precedence loop.
    Ladder {
        levels: Vec<Level>,
        operand: RuleId,
    },
    /// One level of a ladder.
    Rung {
        ladder: RuleId,
        level: usize,
    },
}

/// A rule of the shape `prefix | next tail`, where the tail is optional or repeats.
#[derive(Clone)]
pub struct Level {
    pub prefix: Choice,
    /// Its variable 0 is the value so far.
    pub tail: Choice,
    pub repeats: bool,
    /// The alternative that is `next` alone, for coverage.
    pub plain: Option<usize>,
}

/// Ordered alternatives.
#[derive(Clone, Default, PartialEq)]
pub struct Choice {
    pub alts: Vec<Alt>,
}

/// Steps in sequence. Their values are the variables 0, 1, ..., counted on through [`End::Choice`].
#[derive(Clone, PartialEq)]
pub struct Alt {
    pub steps: Vec<Expr>,
    pub end: End,
    /// On any other next token the alternative fails at once, with no effect.
    pub guard: TokenSet,
    /// The same for the token after the next, given that the next passes `guard`.
    pub second: TokenSet,
    /// The tokens that an error lists as expected where `guard` fails.
    pub expected: TokenSet,
}

impl Alt {
    pub fn new(steps: Vec<Expr>, end: End) -> Alt {
        Alt { steps, end, guard: TokenSet::ALL, second: TokenSet::ALL, expected: TokenSet::NONE }
    }
}

/// What follows the steps of an alternative.
#[derive(Clone, PartialEq)]
pub enum End {
    /// It is complete. `counter` is its index in [`Program::alternatives`].
    Done { value: Value, counter: Option<usize> },
    /// Alternatives that began with the same steps part here.
    Choice(Choice),
}

#[derive(Clone, PartialEq)]
pub enum Value {
    /// None is `()`, one is itself, and more are a tuple.
    Variables(Vec<usize>),
    Action(Call),
    /// The alternative fails, after an action that may raise an error.
    Fail(Option<Call>),
}

/// A call of an action.
#[derive(Clone, PartialEq)]
pub struct Call {
    pub action: usize,
    pub arguments: Vec<usize>,
    /// Whether the last token consumed may be a layout token, or there may be none.
    pub may_end_in_layout: bool,
}

#[derive(Clone, PartialEq)]
pub enum Expr {
    /// Any one token of the set.
    Token(TokenSet),
    Rule(RuleId),
    Group(Choice),
    Optional(Choice),
    Repeat {
        element: Choice,
        separator: Option<Choice>,
        at_least_one: bool,
        lent: bool,
    },
    Look {
        positive: bool,
        choice: Choice,
    },
    Forced {
        choice: Choice,
        text: String,
    },
    Cut,
}

impl Expr {
    pub fn choices(&self) -> impl Iterator<Item = &Choice> {
        let (first, second) = match self {
            Expr::Token(_) | Expr::Rule(_) | Expr::Cut => (None, None),
            Expr::Repeat { element, separator, .. } => (Some(element), separator.as_ref()),
            Expr::Group(choice)
            | Expr::Optional(choice)
            | Expr::Look { choice, .. }
            | Expr::Forced { choice, .. } => (Some(choice), None),
        };
        first.into_iter().chain(second)
    }

    fn choices_mut(&mut self) -> impl Iterator<Item = &mut Choice> {
        let (first, second) = match self {
            Expr::Token(_) | Expr::Rule(_) | Expr::Cut => (None, None),
            Expr::Repeat { element, separator, .. } => (Some(element), separator.as_mut()),
            Expr::Group(choice)
            | Expr::Optional(choice)
            | Expr::Look { choice, .. }
            | Expr::Forced { choice, .. } => (Some(choice), None),
        };
        first.into_iter().chain(second)
    }
}

impl Choice {
    /// The steps of a choice that has no other alternative, and no effect.
    fn as_sequence(&self) -> Option<&[Expr]> {
        match self.alts.as_slice() {
            [Alt { steps, end: End::Done { value: Value::Variables(_), counter: None }, .. }] => {
                Some(steps)
            }
            _ => None,
        }
    }

    /// The tokens of a choice that does nothing but match one of them.
    pub fn as_token(&self) -> Option<TokenSet> {
        if let [Expr::Token(set)] = self.as_sequence()? { Some(*set) } else { None }
    }

    /// The same for two tokens in a row.
    pub fn as_token_pair(&self) -> Option<[TokenSet; 2]> {
        match self.as_sequence()? {
            [Expr::Token(first), Expr::Token(second)] => Some([*first, *second]),
            _ => None,
        }
    }

    /// Rewrites this choice, and then every choice within it.
    pub fn rewrite(&mut self, rewrite: &mut impl FnMut(&mut Choice)) {
        rewrite(self);
        for alt in &mut self.alts {
            for choice in alt.steps.iter_mut().flat_map(Expr::choices_mut) {
                choice.rewrite(rewrite);
            }
            if let End::Choice(choice) = &mut alt.end {
                choice.rewrite(rewrite);
            }
        }
    }

    /// Visits every step within the choice.
    pub fn visit(&self, visit: &mut impl FnMut(&Expr)) {
        for alt in &self.alts {
            for step in &alt.steps {
                visit(step);
                step.choices().for_each(|choice| choice.visit(visit));
            }
            if let End::Choice(choice) = &alt.end {
                choice.visit(visit);
            }
        }
    }
}

impl Body {
    pub fn choices(&self) -> Vec<&Choice> {
        match self {
            Body::Choice(choice) => vec![choice],
            Body::Loop { seed, grow } => vec![seed, grow],
            Body::Ladder { levels, .. } => {
                levels.iter().flat_map(|level| [&level.prefix, &level.tail]).collect()
            }
            Body::Rung { .. } => Vec::new(),
        }
    }

    /// Rewrites every choice in the body.
    pub fn rewrite(&mut self, rewrite: &mut impl FnMut(&mut Choice)) {
        let choices = match self {
            Body::Choice(choice) => vec![choice],
            Body::Loop { seed, grow } => vec![seed, grow],
            Body::Ladder { levels, .. } => {
                levels.iter_mut().flat_map(|level| [&mut level.prefix, &mut level.tail]).collect()
            }
            Body::Rung { .. } => Vec::new(),
        };
        choices.into_iter().for_each(|choice| choice.rewrite(rewrite));
    }

    /// The rules that it calls, once for each call.
    pub fn callees(&self) -> Vec<RuleId> {
        let mut callees = match *self {
            Body::Ladder { operand: callee, .. } | Body::Rung { ladder: callee, .. } => {
                vec![callee]
            }
            _ => Vec::new(),
        };
        for choice in self.choices() {
            choice.visit(&mut |step| {
                if let Expr::Rule(callee) = step {
                    callees.push(*callee);
                }
            });
        }
        callees
    }
}
