//! What a grammar means: its tokens, its rules with their names resolved, and what follows from them.
//!
//! The checks, the interpreter and the backend all read this, and analyse no grammar themselves.

pub mod entry;
mod expand;
pub mod graph;
mod left_recursion;
pub mod lexicon;
pub mod outline;
mod resolve;
mod starts;
mod steps;
pub mod types;
pub mod vocabulary;

use std::collections::HashMap;

use entry::{Entry, Lexing};
use graph::Graph;
use lexicon::Lexicon;
pub use starts::Start;
pub use steps::{Alt, Kind, Step};

use crate::Diagnostic;
use crate::syntax::{Grammar, Place};

/// One of the two passes over the tokens. Only the second runs the `invalid_` rules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    First,
    Second,
}

impl Pass {
    pub const BOTH: [Pass; 2] = [Pass::First, Pass::Second];
}

pub struct Model {
    /// The grammar, with plain rules in place of precedence tables and of rules with parameters.
    /// The written rules keep their indexes.
    pub grammar: Grammar,
    pub lexicon: Lexicon,
    pub lexing: Lexing,
    /// By rule, its alternatives.
    pub rules: Vec<Vec<Alt>>,
    /// The start rules.
    pub entries: Vec<Entry>,
    rule_starts: [Vec<Start>; 2],
    left_cycles: [Vec<Option<usize>>; 2],
}

impl Model {
    /// The model of a grammar that has no errors.
    pub fn new(grammar: &Grammar) -> Result<Model, Vec<Diagnostic>> {
        let mut errors = Vec::new();
        Model::despite_errors(grammar, &mut errors).filter(|_| errors.is_empty()).ok_or(errors)
    }

    /// Adds the errors that it meets, and takes what has one to match anything.
    pub fn despite_errors(written: &Grammar, errors: &mut Vec<Diagnostic>) -> Option<Model> {
        let lexicon = Lexicon::new(written, errors)?;
        let lexing = Lexing::of(written);
        let mut grammar = expand::expand(written, errors)?;
        let entries = entry::add_entries(&mut grammar, &lexing);
        let ids = grammar.rules.iter().enumerate().rev().filter(|(_, it)| it.parameters.is_empty());
        let ids: HashMap<_, _> = ids.map(|(id, rule)| (rule.name.text.clone(), id)).collect();
        let rules = resolve::resolve(&grammar, &lexicon, &ids);
        let (rule_starts, left_cycles) = Default::default();
        let mut model =
            Model { grammar, lexicon, lexing, rules, entries, rule_starts, left_cycles };
        model.rule_starts = Pass::BOTH.map(|pass| model.find_starts(pass));
        model.left_cycles = Pass::BOTH.map(|pass| model.find_left_cycles(pass));
        Some(model)
    }

    /// A fact about each rule that follows from the same about those that it calls: the least fixed
    /// point.
    pub fn settle<T: Copy + PartialEq>(&self, least: T, fact: impl Fn(usize, &[T]) -> T) -> Vec<T> {
        let mut known = vec![least; self.rules.len()];
        let order = self.calls().callees_first();
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &id in &order {
                let new = fact(id, &known);
                changed |= std::mem::replace(&mut known[id], new) != new;
            }
        }
        known
    }

    /// A rule's name as it is written.
    pub fn name(&self, rule: usize) -> &str {
        self.grammar.rules[rule].base_name()
    }

    pub fn is_invalid(&self, rule: usize) -> bool {
        self.grammar.rules[rule].is_invalid()
    }

    /// Whether a call of a rule does more than fail.
    pub fn runs_in(&self, rule: usize, pass: Pass) -> bool {
        pass == Pass::Second || !self.is_invalid(rule)
    }

    /// Whether a rule is there to explain errors, in either pass.
    pub fn explains(&self, rule: usize) -> bool {
        self.is_invalid(rule) || self.grammar.rules[rule].never_matches()
    }

    /// Whether an alternative is one that only leads to another rule, and that nobody wrote.
    pub fn is_implied(&self, rule: usize, alt: &Alt) -> bool {
        alt.place == self.grammar.rules[rule].name.place
    }

    /// Whether the element of a repetition starts with a `(recover)` rule.
    pub fn recovers(&self, element: &Step) -> bool {
        element.first_rules().into_iter().any(|rule| self.grammar.rules[rule].recovers)
    }

    pub fn is_nullable(&self, step: &Step) -> bool {
        self.starts(Pass::Second).step(step).is_nullable()
    }

    /// The place and the text of an alternative, for a report of coverage.
    pub fn describe(&self, rule: usize, alt: &Alt) -> String {
        let file = &self.grammar.files[alt.place.file];
        let line = file.text[..alt.place.start].matches('\n').count() + 1;
        let name = file.name.rsplit(['/', '\\']).next().unwrap_or_default();
        format!("{name}:{line}: {}: {}", self.name(rule), self.source(alt.place))
    }

    /// What the error of a `&&` calls the step after it.
    pub fn demanded(&self, step: &Step) -> String {
        let label = match (&step.kind, step.as_tokens()) {
            (Kind::Rule(id), _) => self.grammar.rules[*id].label.as_ref().map(|it| &*it.text),
            (Kind::Token(_), Some(set)) => self.lexicon.members(set).find_map(|it| it.1.label()),
            _ => None,
        };
        label.map_or_else(|| self.source(step.place), str::to_owned)
    }

    /// Every step of a rule, at any depth.
    pub fn steps(&self, rule: usize) -> Vec<&Step> {
        let mut steps: Vec<_> = self.rules[rule].iter().flat_map(|alt| &alt.steps).collect();
        let mut index = 0;
        while let Some(step) = steps.get(index) {
            steps.extend(step.parts());
            index += 1;
        }
        steps
    }

    /// The alternatives of a rule, and then those of each group in it.
    pub fn choices(&self, rule: usize) -> impl Iterator<Item = &[Alt]> {
        let groups = self.steps(rule).into_iter().filter_map(|step| match &step.kind {
            Kind::Group(alts) => Some(alts.as_slice()),
            _ => None,
        });
        std::iter::once(self.rules[rule].as_slice()).chain(groups)
    }

    /// By rule, the rules that it calls anywhere.
    pub fn calls(&self) -> Graph {
        let callee = |step: &Step| if let Kind::Rule(id) = step.kind { Some(id) } else { None };
        let callees = |rule| self.steps(rule).into_iter().filter_map(callee).collect();
        Graph((0..self.rules.len()).map(callees).collect())
    }

    /// The text at a place, on one line.
    pub fn source(&self, place: Place) -> String {
        let text = &self.grammar.files[place.file].text[place.start..place.end];
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}
