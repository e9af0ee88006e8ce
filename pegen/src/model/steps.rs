//! The right sides of rules, with their names resolved.

use pegasp_runtime::internal::{Gap, TokenSet};

use crate::syntax::{Place, Text};

pub struct Alt {
    /// A number that no other alternative or step has.
    pub id: u32,
    pub steps: Vec<Step>,
    pub action: Option<Text>,
    /// Whether the action may reject what the steps have matched.
    pub may_veto: bool,
    pub place: Place,
}

pub struct Step {
    pub id: u32,
    pub kind: Kind,
    pub place: Place,
    /// The name that it is bound to, and the type that is written with that.
    pub name: Option<Text>,
    pub ty: Option<Text>,
    /// Whether it is made of literals, layout tokens and rules without a type.
    pub is_punctuation: bool,
}

#[derive(PartialEq)]
pub enum Kind {
    Token(TokenSet),
    /// A token that is lexed only when it is asked for.
    Contextual(usize),
    Rule(usize),
    Group(Vec<Alt>),
    Optional(Box<Step>),
    Repeat {
        element: Box<Step>,
        separator: Option<Box<Step>>,
        at_least_one: bool,
        trailing: bool,
    },
    Look {
        positive: bool,
        inner: Box<Step>,
    },
    Forced(Box<Step>),
    Between(Gap),
    Predicate {
        positive: bool,
        code: String,
        place: Place,
    },
    Cut,
    /// A name that is not defined, or a rule that could not be read. It may match any tokens.
    Unknown(Place),
}

/// Equal alternatives match alike, wherever they stand.
impl PartialEq for Alt {
    fn eq(&self, other: &Alt) -> bool {
        self.steps == other.steps && (self.id == other.id || !self.may_veto && !other.may_veto)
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
            _ => Vec::new(),
        }
    }

    /// The rule that it is, or those that the alternatives of a group start with.
    pub fn first_rules(&self) -> Vec<usize> {
        match &self.kind {
            Kind::Rule(id) => vec![*id],
            Kind::Group(alts) => {
                let firsts =
                    alts.iter().filter_map(|alt| alt.steps.iter().find(|it| !it.is_test()));
                firsts.flat_map(Step::first_rules).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether it never consumes a token, and has no value.
    pub fn is_test(&self) -> bool {
        matches!(
            self.kind,
            Kind::Look { .. } | Kind::Between(_) | Kind::Predicate { .. } | Kind::Cut
        )
    }

    /// The tokens of a step that is one token, or a plain choice among tokens.
    pub fn as_tokens(&self) -> Option<TokenSet> {
        match &self.kind {
            Kind::Token(set) => Some(*set),
            Kind::Group(alts) => alts.iter().try_fold(TokenSet::NONE, |set, alt| {
                match (alt.steps.as_slice(), &alt.action) {
                    ([only], None) => Some(set | only.as_tokens()?),
                    _ => None,
                }
            }),
            _ => None,
        }
    }
}
