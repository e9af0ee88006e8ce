//! A grammar with its names resolved, and what the checks and the interpreter know of its rules.

use std::collections::HashMap;

use crate::backend::graph::Graph;
use crate::backend::lexicon::Lexicon;
use crate::backend::token_set::TokenSet;
use crate::read::code::{Language, significant};
use crate::syntax::{self, Grammar, Item, ItemKind, Place};

pub(crate) struct Model<'g> {
    pub grammar: &'g Grammar,
    pub lexicon: Lexicon,
    /// By rule, its alternatives.
    pub rules: Vec<Vec<Alt>>,
    /// By rule, whether it can match without consuming a token.
    nullable: Vec<bool>,
    /// By rule, the tokens that it can start by consuming.
    first: Vec<TokenSet>,
    /// By rule, the first of the rules that it is left-recursive with, if it is.
    pub left_cycle: Vec<Option<usize>>,
}

pub(crate) struct Alt {
    pub steps: Vec<Step>,
    /// The action, if it may reject what the steps have matched.
    pub veto: Option<Place>,
    pub place: Place,
}

pub(crate) struct Step {
    pub kind: Kind,
    pub place: Place,
}

#[derive(PartialEq)]
pub(crate) enum Kind {
    Token(TokenSet),
    Rule(usize),
    Group(Vec<Alt>),
    Optional(Box<Step>),
    Repeat {
        element: Box<Step>,
        separator: Option<Box<Step>>,
        at_least_one: bool,
    },
    Look {
        positive: bool,
        inner: Box<Step>,
    },
    Forced(Box<Step>),
    Cut,
    /// A name that is not defined, or a rule that could not be read. It may match any tokens.
    Unknown(Place),
}

/// Equal alternatives match alike, wherever they stand.
impl PartialEq for Alt {
    fn eq(&self, other: &Alt) -> bool {
        self.steps == other.steps && self.veto == other.veto
    }
}

impl PartialEq for Step {
    fn eq(&self, other: &Step) -> bool {
        self.kind == other.kind
    }
}

impl Step {
    /// The steps directly within it.
    pub fn parts(&self) -> Vec<&Step> {
        match &self.kind {
            Kind::Group(alts) => alts.iter().flat_map(|alt| &alt.steps).collect(),
            Kind::Repeat { element, separator, .. } => {
                [Some(&**element), separator.as_deref()].into_iter().flatten().collect()
            }
            Kind::Optional(inner) | Kind::Look { inner, .. } | Kind::Forced(inner) => vec![inner],
            Kind::Token(_) | Kind::Rule(_) | Kind::Cut | Kind::Unknown(_) => Vec::new(),
        }
    }

    /// Whether it never consumes a token.
    pub fn is_predicate(&self) -> bool {
        matches!(self.kind, Kind::Look { .. } | Kind::Cut)
    }
}

impl<'g> Model<'g> {
    pub fn new(grammar: &'g Grammar, lexicon: Lexicon) -> Self {
        let ids = grammar.rules.iter().enumerate().rev().map(|(id, it)| (&*it.name.text, id));
        let mut resolver =
            Resolver { grammar, lexicon: &lexicon, ids: ids.collect(), tokens: HashMap::new() };
        let rules: Vec<_> = grammar.rules.iter().map(|rule| resolver.rule(rule)).collect();
        let count = rules.len();
        let mut model = Model {
            grammar,
            lexicon,
            rules,
            nullable: Vec::new(),
            first: Vec::new(),
            left_cycle: vec![None; count],
        };
        model.nullable = model.settle(false, |id, known| {
            model.rules[id].iter().any(|alt| alt.steps.iter().all(|it| is_nullable(it, known)))
        });
        model.first = model.settle(TokenSet::NONE, |id, known| {
            let alts = model.rules[id].iter();
            alts.fold(TokenSet::NONE, |set, alt| set | model.first_by(&alt.steps, known))
        });
        for cycle in model.left_calls(false).cycles() {
            cycle.iter().for_each(|&id| model.left_cycle[id] = Some(cycle[0]));
        }
        model
    }

    /// By rule, the rules that it may call before it has consumed a token.
    pub fn left_calls(&self, in_second_pass: bool) -> Graph {
        let callees = |alts: &Vec<Alt>| {
            let mut calls = Vec::new();
            for alt in alts {
                self.visit_starts(&alt.steps, true, &mut |step| match step.kind {
                    Kind::Rule(id) if in_second_pass || !self.is_invalid(id) => calls.push(id),
                    _ => {}
                });
            }
            calls
        };
        Graph(self.rules.iter().map(callees).collect())
    }

    /// A fact about each rule that follows from the same about the others: the least fixed point.
    pub fn settle<T: Copy + PartialEq>(&self, least: T, fact: impl Fn(usize, &[T]) -> T) -> Vec<T> {
        let mut known = vec![least; self.rules.len()];
        let mut changed = true;
        while std::mem::take(&mut changed) {
            // Backwards, since grammars are written from the top down.
            for id in (0..known.len()).rev() {
                let new = fact(id, &known);
                changed |= std::mem::replace(&mut known[id], new) != new;
            }
        }
        known
    }

    pub fn name(&self, rule: usize) -> &'g str {
        &self.grammar.rules[rule].name.text
    }

    pub fn is_invalid(&self, rule: usize) -> bool {
        self.grammar.rules[rule].is_invalid()
    }

    /// Whether a rule is there to explain errors, in either pass.
    pub fn explains(&self, rule: usize) -> bool {
        self.is_invalid(rule) || self.grammar.rules[rule].never_matches()
    }

    /// Whether each of two rules can call the other before it has consumed a token.
    pub fn share_left_cycle(&self, one: usize, other: usize) -> bool {
        self.left_cycle[one].is_some() && self.left_cycle[one] == self.left_cycle[other]
    }

    pub fn is_nullable(&self, step: &Step) -> bool {
        is_nullable(step, &self.nullable)
    }

    /// The tokens that a sequence can start by consuming.
    pub fn first<'s>(&self, steps: impl IntoIterator<Item = &'s Step>) -> TokenSet {
        self.first_by(steps, &self.first)
    }

    fn first_by<'s>(
        &self,
        steps: impl IntoIterator<Item = &'s Step>,
        known: &[TokenSet],
    ) -> TokenSet {
        let mut set = TokenSet::NONE;
        self.visit_starts(steps, false, &mut |step| match step.kind {
            Kind::Token(tokens) => set |= tokens,
            Kind::Rule(id) => set |= known[id],
            _ => set = TokenSet::ALL,
        });
        set
    }

    /// Visits the tokens, calls and unknowns that a sequence may try before it consumes a token.
    pub fn visit_starts<'s>(
        &self,
        steps: impl IntoIterator<Item = &'s Step>,
        in_lookaheads: bool,
        visit: &mut dyn FnMut(&'s Step),
    ) {
        for step in steps {
            let mut enter = |steps: &mut dyn Iterator<Item = &'s Step>| {
                self.visit_starts(steps, in_lookaheads, visit);
            };
            match &step.kind {
                Kind::Token(_) | Kind::Rule(_) | Kind::Unknown(_) => visit(step),
                Kind::Group(alts) => alts.iter().for_each(|alt| enter(&mut alt.steps.iter())),
                Kind::Look { .. } if !in_lookaheads => {}
                _ => enter(&mut step.parts().into_iter()),
            }
            if !self.is_nullable(step) {
                return;
            }
        }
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

fn is_nullable(step: &Step, rules: &[bool]) -> bool {
    match &step.kind {
        Kind::Token(_) | Kind::Unknown(_) => false,
        Kind::Rule(id) => rules[*id],
        Kind::Group(alts) => {
            alts.iter().any(|alt| alt.steps.iter().all(|step| is_nullable(step, rules)))
        }
        Kind::Repeat { element: inner, at_least_one: true, .. } | Kind::Forced(inner) => {
            is_nullable(inner, rules)
        }
        Kind::Optional(_) | Kind::Repeat { .. } | Kind::Look { .. } | Kind::Cut => true,
    }
}

struct Resolver<'r> {
    grammar: &'r Grammar,
    lexicon: &'r Lexicon,
    ids: HashMap<&'r str, usize>,
    /// The tokens looked up so far, by their text and whether that is a name.
    tokens: HashMap<(&'r str, bool), Option<TokenSet>>,
}

impl<'r> Resolver<'r> {
    fn rule(&mut self, rule: &'r syntax::Rule) -> Vec<Alt> {
        if rule.alts.is_empty() {
            let place = rule.name.place;
            let steps = vec![Step { kind: Kind::Unknown(place), place }];
            return vec![Alt { steps, veto: None, place }];
        }
        self.alts(&rule.alts)
    }

    fn alts(&mut self, alts: &'r [syntax::Alt]) -> Vec<Alt> {
        let is_foreign = self.grammar.declares_no_tokens;
        let alt = |alt: &'r syntax::Alt| Alt {
            steps: alt.items.iter().map(|named| self.step(&named.item)).collect(),
            veto: alt
                .action
                .as_ref()
                .filter(|it| may_fail(&it.text, is_foreign))
                .map(|it| it.place),
            place: alt.place,
        };
        alts.iter().map(alt).collect()
    }

    fn step(&mut self, item: &'r Item) -> Step {
        let mut repeat = |element, separator: Option<&'r Item>, at_least_one| Kind::Repeat {
            element: Box::new(self.step(element)),
            separator: separator.map(|item| Box::new(self.step(item))),
            at_least_one,
        };
        let unknown = Kind::Unknown(item.place);
        let kind = match &item.kind {
            ItemKind::ZeroOrMore(element) => repeat(element, None, false),
            ItemKind::OneOrMore(element) => repeat(element, None, true),
            ItemKind::Gather { separator, element } => repeat(element, Some(separator), true),
            ItemKind::Rule(name) => self.ids.get(&**name).map_or(unknown, |&id| Kind::Rule(id)),
            ItemKind::Token(name) => self.token(name, true).map_or(unknown, Kind::Token),
            ItemKind::Literal(text) | ItemKind::SoftKeyword(text) => {
                self.token(text, false).map_or(unknown, Kind::Token)
            }
            ItemKind::Group(alts) => Kind::Group(self.alts(alts)),
            ItemKind::Optional(inner) => Kind::Optional(Box::new(self.step(inner))),
            ItemKind::Ahead(inner) | ItemKind::NotAhead(inner) => Kind::Look {
                positive: matches!(item.kind, ItemKind::Ahead(_)),
                inner: Box::new(self.step(inner)),
            },
            ItemKind::Forced(inner) => Kind::Forced(Box::new(self.step(inner))),
            ItemKind::Cut => Kind::Cut,
        };
        Step { kind, place: item.place }
    }

    fn token(&mut self, text: &'r str, is_name: bool) -> Option<TokenSet> {
        let look_up = if is_name { Lexicon::named } else { Lexicon::literal };
        *self.tokens.entry((text, is_name)).or_insert_with(|| look_up(self.lexicon, text))
    }
}

/// Whether an action may fail its alternative: in Rust by `?`, by `return`, or by a macro that could
/// hide either; in Python or C by giving nothing.
fn may_fail(action: &str, is_foreign: bool) -> bool {
    const PLAIN_MACROS: [&str; 7] =
        ["format", "matches", "vec", "unreachable", "panic", "assert", "todo"];
    if is_foreign {
        let words: Vec<_> = action.split_whitespace().collect();
        let is_nothing = |word: &&str| matches!(*word, "None" | "NULL");
        if words.first().is_some_and(is_nothing) || words.last().is_some_and(is_nothing) {
            return true;
        }
    }
    let code: String = significant(action, Language::Rust).map(|(_, c)| c).collect();
    let is_word = |c: char| c == '_' || c.is_alphanumeric();
    let calls_macro = code.match_indices('!').any(|(at, _)| {
        let name = &code[code[..at].trim_end_matches(is_word).len()..at];
        !name.is_empty() && !PLAIN_MACROS.contains(&name) && !code[at..].starts_with("!=")
    });
    calls_macro || code.contains('?') || code.split(|c| !is_word(c)).any(|word| word == "return")
}
