//! The right sides of rules.

use super::{Fixity, Place, Text};

/// One alternative: items in sequence, and an action.
#[derive(Clone, Debug)]
pub struct Alt {
    /// The items.
    pub items: Vec<NamedItem>,
    /// The Rust between the braces.
    pub action: Option<Text>,
    /// From the first item to the last.
    pub place: Place,
    /// The level of a precedence table that starts with it.
    pub level: Option<Fixity>,
}

impl Alt {
    /// These items, with no names and no action.
    pub fn of(items: impl IntoIterator<Item = Item>, place: Place) -> Alt {
        let items = items.into_iter().map(|item| NamedItem { name: None, ty: None, item });
        Alt { items: items.collect(), action: None, place, level: None }
    }
}

/// `item`, `name=item` or `name[Type]=item`.
#[derive(Clone, Debug)]
pub struct NamedItem {
    /// The name that the action knows it by.
    pub name: Option<Text>,
    /// The Rust type of its value.
    pub ty: Option<Text>,
    /// What it matches.
    pub item: Item,
}

/// A parsing expression.
#[derive(Clone, Debug)]
pub struct Item {
    /// Which one.
    pub kind: ItemKind,
    /// Where it stands.
    pub place: Place,
}

/// The kinds of parsing expression.
#[derive(Clone, Debug)]
pub enum ItemKind {
    /// `name`, or in a precedence table `^name`
    Rule(String),
    /// `name<a, b>`
    Instance(String, Vec<Item>),
    /// `NAME`. `ENDMARKER` and `SOFT_KEYWORD` need no declaration.
    Token(String),
    /// `'if'` or `'+'`, with escapes decoded. A word is reserved: `NAME` does not match it.
    Literal(String),
    /// `"match"`: a word that `NAME` still matches. Around anything else, the same as `Literal`.
    SoftKeyword(String),
    /// `(a | b)`
    Group(Vec<Alt>),
    /// `e?`, or `[a | b]`, which holds a group.
    Optional(Box<Item>),
    /// `e*`
    ZeroOrMore(Box<Item>),
    /// `e+`
    OneOrMore(Box<Item>),
    /// `separator.element+`, `separator.element*`, and the same with `..`
    Gather {
        /// What stands between the elements.
        separator: Box<Item>,
        /// What is collected.
        element: Box<Item>,
        /// `+`, and not `*`.
        at_least_one: bool,
        /// `..`: a separator may follow the last element.
        trailing: bool,
    },
    /// `&e`
    Ahead(Box<Item>),
    /// `!e`
    NotAhead(Box<Item>),
    /// `&&e`
    Forced(Box<Item>),
    /// `&{ code }` or `!{ code }`
    Predicate {
        /// The value that lets the alternative go on.
        positive: bool,
        /// The Rust between the braces.
        code: Text,
    },
    /// `~`
    Cut,
}

impl Item {
    /// Whether it only tests or commits, and so has no value.
    pub fn is_test(&self) -> bool {
        use ItemKind::{Ahead, Cut, NotAhead, Predicate};
        matches!(self.kind, Ahead(_) | NotAhead(_) | Predicate { .. } | Cut)
    }

    /// The rule, token or parameter that it names.
    pub fn name(&self) -> Option<&str> {
        match &self.kind {
            ItemKind::Rule(name) | ItemKind::Token(name) | ItemKind::Instance(name, _) => {
                Some(name.trim_start_matches('^'))
            }
            _ => None,
        }
    }

    /// The same as [`parts`](Item::parts), to change them.
    pub fn parts_mut(&mut self) -> Vec<&mut Item> {
        match &mut self.kind {
            ItemKind::Group(alts) => {
                alts.iter_mut().flat_map(|alt| &mut alt.items).map(|it| &mut it.item).collect()
            }
            ItemKind::Instance(_, arguments) => arguments.iter_mut().collect(),
            ItemKind::Gather { separator, element, .. } => vec![separator, element],
            ItemKind::Optional(inner)
            | ItemKind::ZeroOrMore(inner)
            | ItemKind::OneOrMore(inner)
            | ItemKind::Ahead(inner)
            | ItemKind::NotAhead(inner)
            | ItemKind::Forced(inner) => vec![inner],
            _ => Vec::new(),
        }
    }

    /// The items directly within it, in the order of the text.
    pub fn parts(&self) -> Vec<&Item> {
        match &self.kind {
            ItemKind::Group(alts) => {
                alts.iter().flat_map(|alt| &alt.items).map(|it| &it.item).collect()
            }
            ItemKind::Instance(_, arguments) => arguments.iter().collect(),
            ItemKind::Gather { separator, element, .. } => vec![separator, element],
            ItemKind::Optional(inner)
            | ItemKind::ZeroOrMore(inner)
            | ItemKind::OneOrMore(inner)
            | ItemKind::Ahead(inner)
            | ItemKind::NotAhead(inner)
            | ItemKind::Forced(inner) => vec![inner],
            _ => Vec::new(),
        }
    }
}
