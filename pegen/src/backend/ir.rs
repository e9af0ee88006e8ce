//! The grammar as the passes rewrite it and the emitter reads it.

use pegasp_runtime::internal::{Gap, TokenSet};

use super::types::Type;
use crate::model::{Pass, Start};
use crate::syntax::{Place, Text};

/// An index into a list of rules.
pub type RuleId = usize;

/// A lowered grammar.
pub struct Program {
    pub rules: Vec<Rule>,
    pub starts: Vec<RuleId>,
    pub actions: Vec<Action>,
    /// The types that the grammar spells out, in Rust; [`Type::alias`] names them by index.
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

impl Flavour {
    /// The last pass that it makes, and so the one whose analyses hold for it.
    pub fn pass(self) -> Pass {
        if self == Flavour::Quick { Pass::First } else { Pass::Second }
    }
}

/// Something that the model knows for each pass.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct ByPass<T>([T; 2]);

impl<T: Copy> ByPass<T> {
    pub fn new(of: impl Fn(Pass) -> T) -> Self {
        ByPass(Pass::BOTH.map(of))
    }

    pub fn get(&self, pass: Pass) -> T {
        self.0[pass as usize]
    }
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
    /// As it is written.
    pub name: String,
    /// A name that no other rule has, and that Rust takes after a prefix.
    pub ident: String,
    pub ty: Type,
    pub body: Body,
    pub memo: Memo,
    pub start: ByPass<Start>,
    /// The cycle of left recursion that it is on, and whether that is a plain loop. The pass that
    /// makes loops clears the former.
    pub left_cycle: ByPass<Option<usize>>,
    pub is_loop: ByPass<bool>,
    /// Whether it fails outside the second pass.
    pub is_invalid: bool,
    /// Whether it turns the `invalid_` rules off for all that it calls.
    pub mutes_invalid_rules: bool,
    /// Whether it checks the depth of recursion.
    pub guarded: bool,
    /// Whether the quick parser counts each call against its budget.
    pub charged: bool,
    pub inline: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Memo {
    None,
    /// Only the latest match is remembered.
    Last,
    /// Every result is.
    Table,
    /// Those are that took much work, once the parser has done too much.
    Costly,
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
    /// How it starts, and how it would without its first step, its first two, and so on.
    pub starts: Vec<ByPass<Start>>,
    /// On any other next token the alternative fails at once, with no effect.
    pub guard: TokenSet,
}

impl Alt {
    pub fn new(steps: Vec<Expr>, end: End, starts: Vec<ByPass<Start>>) -> Alt {
        Alt { steps, end, starts, guard: TokenSet::ALL }
    }

    pub fn start(&self, pass: Pass) -> Start {
        self.starts[0].get(pass)
    }

    /// Drops its first steps, which something else has matched.
    pub fn advance(&mut self, count: usize) {
        self.steps.drain(..count);
        self.starts.drain(..count);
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
    /// The model's number for its alternative or predicate.
    pub id: u32,
    pub arguments: Vec<usize>,
    /// Whether the last token consumed may be a layout token, or there may be none.
    pub may_end_in_layout: bool,
}

#[derive(Clone, PartialEq)]
pub enum Expr {
    /// Any one token of the set.
    Token(TokenSet),
    /// A token of this kind, which is lexed now if it can be.
    Contextual(usize),
    Rule(RuleId),
    Group(Choice),
    /// With `or_empty` its value is a list, and no option.
    Optional {
        choice: Choice,
        or_empty: bool,
    },
    Repeat {
        id: RepeatId,
        /// Whether its items are those of a `(recover)` rule.
        recovers: bool,
        element: Choice,
        separator: Option<Choice>,
        at_least_one: bool,
        trailing: bool,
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
    Between(Gap),
    Predicate {
        positive: bool,
        call: Call,
    },
    Cut,
}

/// The model's number for a repetition. Two that differ only in that match alike.
#[derive(Clone, Copy)]
pub struct RepeatId(pub u32);

impl PartialEq for RepeatId {
    fn eq(&self, _: &RepeatId) -> bool {
        true
    }
}

impl Expr {
    pub fn choices(&self) -> impl Iterator<Item = &Choice> {
        let (first, second) = match self {
            Expr::Repeat { element, separator, .. } => (Some(element), separator.as_ref()),
            Expr::Group(choice)
            | Expr::Optional { choice, .. }
            | Expr::Look { choice, .. }
            | Expr::Forced { choice, .. } => (Some(choice), None),
            _ => (None, None),
        };
        first.into_iter().chain(second)
    }

    fn choices_mut(&mut self) -> impl Iterator<Item = &mut Choice> {
        let (first, second) = match self {
            Expr::Repeat { element, separator, .. } => (Some(element), separator.as_mut()),
            Expr::Group(choice)
            | Expr::Optional { choice, .. }
            | Expr::Look { choice, .. }
            | Expr::Forced { choice, .. } => (Some(choice), None),
            _ => (None, None),
        };
        first.into_iter().chain(second)
    }
}

impl Choice {
    pub fn start(&self, pass: Pass) -> Start {
        self.alts.iter().map(|alt| alt.start(pass)).fold(Start::default(), Start::or)
    }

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
