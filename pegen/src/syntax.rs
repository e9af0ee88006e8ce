//! A grammar as it is written, with its imports merged in.

use std::collections::HashMap;
use std::fmt;

pub use pegasp_sources::{Place, SourceFile, Text};

/// The tokens that every grammar has without declaring them.
pub const BUILT_IN_TOKENS: [&str; 3] = ["ENDMARKER", "ERRORTOKEN", "SOFT_KEYWORD"];

/// Whether a name is a token's: it has upper case and no lower case.
pub fn is_token_name(name: &str) -> bool {
    name.contains(char::is_uppercase) && !name.contains(char::is_lowercase)
}

/// A grammar: what the reader gives, and what the checks and the generator take.
#[derive(Clone, Debug, Default)]
pub struct Grammar {
    /// The files that it was read from; [`Place::file`] indexes them.
    pub files: Vec<SourceFile>,
    /// The `@name value` lines, those of imported files first.
    pub metas: Vec<Meta>,
    /// The declared tokens.
    pub tokens: Vec<TokenDef>,
    /// The rules.
    pub rules: Vec<Rule>,
    /// Whether the text declares no tokens, like a grammar for Python's pegen. Then `tokens` holds
    /// an external one for each upper-case name, and the actions may be in any language.
    pub declares_no_tokens: bool,
}

/// `@start file eval`, `@state Options` or `@header { use super::*; }`.
#[derive(Clone, Debug)]
pub struct Meta {
    /// The word after `@`.
    pub name: Text,
    /// The inside of the braces or quotes that follow, or else the rest of the line.
    pub value: Text,
}

/// `NUMBER: /[0-9]+/`, `ARROW: '->'`, `BLANK (skip): / +/` or `INDENT (layout): external`.
#[derive(Clone, Debug)]
pub struct TokenDef {
    /// The name, in upper case.
    pub name: Text,
    /// What it matches.
    pub pattern: Pattern,
    /// `(skip)`: the lexer drops it.
    pub skip: bool,
    /// `(layout)`: it never ends a node's span.
    pub layout: bool,
}

/// What a token matches.
#[derive(Clone, Debug)]
pub enum Pattern {
    /// Exactly this text. The same literal in a rule means this token.
    Literal(Text),
    /// A regular expression, as the `regex` crate writes them.
    Regex(Text),
    /// Nothing: a lexer outside the grammar makes it.
    External,
}

/// `name[Type] (memo): alternatives`.
#[derive(Clone, Debug)]
pub struct Rule {
    /// The name.
    pub name: Text,
    /// The Rust type of its value.
    pub ty: Option<Text>,
    /// Whether it is marked `(memo)`.
    pub memo: bool,
    /// The alternatives, in order.
    pub alts: Vec<Alt>,
}

/// One alternative: items in sequence, and an action.
#[derive(Clone, Debug)]
pub struct Alt {
    /// The items.
    pub items: Vec<NamedItem>,
    /// The Rust between the braces.
    pub action: Option<Text>,
    /// From the first item to the last.
    pub place: Place,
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
    /// `name`
    Rule(String),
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
    /// `separator.element+`
    Gather {
        /// What stands between the elements.
        separator: Box<Item>,
        /// What is collected.
        element: Box<Item>,
    },
    /// `&e`
    Ahead(Box<Item>),
    /// `!e`
    NotAhead(Box<Item>),
    /// `&&e`
    Forced(Box<Item>),
    /// `~`
    Cut,
}

/// What a piece of Rust in a grammar is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Items, after `@header`.
    Header,
    /// The type of a rule, of an item or of the state.
    Type,
    /// The inside of a block.
    Action,
}

impl Grammar {
    /// Every piece of Rust in the grammar.
    pub fn code(&self) -> Vec<(&Text, Role)> {
        let mut code = Vec::new();
        for meta in &self.metas {
            match &*meta.name.text {
                "header" => code.push((&meta.value, Role::Header)),
                "state" => code.push((&meta.value, Role::Type)),
                _ => {}
            }
        }
        for rule in &self.rules {
            code.extend(rule.ty.iter().map(|ty| (ty, Role::Type)));
            for alt in rule.choices().flatten() {
                let types = alt.items.iter().flat_map(|named| &named.ty);
                code.extend(types.filter(|ty| ty.text != "..").map(|ty| (ty, Role::Type)));
                code.extend(alt.action.iter().map(|action| (action, Role::Action)));
            }
        }
        code
    }

    /// The rules of these names, and all that they call.
    pub fn reached_from<'g>(&'g self, names: impl IntoIterator<Item = &'g str>) -> Vec<&'g Rule> {
        let mut unseen: HashMap<_, _> = self.rules.iter().map(|it| (&*it.name.text, it)).collect();
        let (mut pending, mut reached) = (Vec::from_iter(names), Vec::new());
        while let Some(name) = pending.pop() {
            let Some(rule) = unseen.remove(name) else { continue };
            reached.push(rule);
            pending.extend(rule.items().filter_map(|item| match &item.kind {
                ItemKind::Rule(name) => Some(name.as_str()),
                _ => None,
            }));
        }
        reached
    }

    /// The words of all the metas called `name`.
    pub fn meta_words(&self, name: &str) -> Vec<Text> {
        let metas = self.metas.iter().filter(|meta| meta.name.text == name);
        metas.flat_map(|meta| meta.value.words()).collect()
    }

    /// The names of the start rules: those after `@start`, or else the first rule's.
    pub fn start_rules(&self) -> Vec<Text> {
        let mut names = self.meta_words("start");
        if names.is_empty() {
            names.extend(self.rules.first().map(|rule| rule.name.clone()));
        }
        names
    }
}

impl Rule {
    /// Whether it runs only in the second pass, to explain an error.
    pub fn is_invalid(&self) -> bool {
        self.name.text.starts_with("invalid_")
    }

    /// Whether it can only raise an error or fail: its type is `Never`, or it is `invalid_` and has none.
    pub fn never_matches(&self) -> bool {
        self.ty.as_ref().map_or(self.is_invalid(), |ty| ty.text == "Never")
    }

    /// Every item at any depth, in the order of the text.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        fn reversed(alts: &[Alt]) -> impl Iterator<Item = &Item> {
            alts.iter().flat_map(|alt| &alt.items).map(|named| &named.item).rev()
        }
        let mut pending: Vec<&Item> = reversed(&self.alts).collect();
        std::iter::from_fn(move || {
            let item = pending.pop()?;
            match &item.kind {
                ItemKind::Group(alts) => pending.extend(reversed(alts)),
                ItemKind::Gather { separator, element } => pending.extend([&**element, separator]),
                ItemKind::Optional(inner)
                | ItemKind::ZeroOrMore(inner)
                | ItemKind::OneOrMore(inner)
                | ItemKind::Ahead(inner)
                | ItemKind::NotAhead(inner)
                | ItemKind::Forced(inner) => pending.push(inner),
                _ => {}
            }
            Some(item)
        })
    }

    /// Its own alternatives, and then those of each group in it.
    pub fn choices(&self) -> impl Iterator<Item = &[Alt]> {
        let groups = self.items().filter_map(|item| match &item.kind {
            ItemKind::Group(alts) => Some(alts.as_slice()),
            _ => None,
        });
        std::iter::once(self.alts.as_slice()).chain(groups)
    }
}

fn write_parted<T: fmt::Display>(
    f: &mut fmt::Formatter<'_>,
    parts: impl IntoIterator<Item = T>,
    between: &str,
) -> fmt::Result {
    let mut parts = parts.into_iter().enumerate();
    parts.try_for_each(|(index, part)| write!(f, "{}{part}", if index > 0 { between } else { "" }))
}

/// The notation, without names and actions.
impl fmt::Display for Alt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_parted(f, self.items.iter().map(|named| &named.item), " ")
    }
}

/// The notation, without names and actions.
impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut group = |open, alts, close| {
            f.write_str(open)?;
            write_parted(f, alts, " | ")?;
            f.write_str(close)
        };
        match &self.kind {
            ItemKind::Group(alts) => group("(", alts, ")"),
            ItemKind::Optional(inner) => match &inner.kind {
                ItemKind::Group(alts) => group("[", alts, "]"),
                _ => write!(f, "[{inner}]"),
            },
            ItemKind::Rule(name) | ItemKind::Token(name) => f.write_str(name),
            ItemKind::Literal(text) => {
                write!(f, "'{}'", text.escape_debug().to_string().replace("\\\"", "\""))
            }
            ItemKind::SoftKeyword(text) => write!(f, "{text:?}"),
            ItemKind::ZeroOrMore(inner) => write!(f, "{inner}*"),
            ItemKind::OneOrMore(inner) => write!(f, "{inner}+"),
            ItemKind::Gather { separator, element } => write!(f, "{separator}.{element}+"),
            ItemKind::Ahead(inner) => write!(f, "&{inner}"),
            ItemKind::NotAhead(inner) => write!(f, "!{inner}"),
            ItemKind::Forced(inner) => write!(f, "&&{inner}"),
            ItemKind::Cut => f.write_str("~"),
        }
    }
}
