//! A grammar as it is written, with its imports merged in.

mod display;
mod items;
mod tokens;

use std::collections::HashMap;

pub use items::{Alt, Item, ItemKind, NamedItem};
pub use pegasp_runtime::internal::patterns::Stands;
pub use pegasp_sources::{Place, SourceFile, Text};
pub use tokens::{Pattern, TokenDef, TokenEnd};

/// The tokens that every grammar has without declaring them.
pub const BUILT_IN_TOKENS: [&str; 3] = ["ENDMARKER", "ERRORTOKEN", "SOFT_KEYWORD"];

/// The classes of tokens, and the tests of the text between two. A grammar may declare tokens of
/// these names, which then are ordinary ones.
pub const BUILT_IN_CLASSES: [&str; 5] = ["ANY", "KEYWORD", "SAME_LINE", "LINE_BREAK", "TOUCHING"];

/// Whether a rule of this name runs only in the second pass, to explain an error.
pub fn is_invalid_name(name: &str) -> bool {
    name.starts_with("invalid_")
}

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

/// `name<parameters>[Type] (memo): alternatives`.
#[derive(Clone, Debug)]
pub struct Rule {
    /// The name.
    pub name: Text,
    /// The names of the items that it is called with.
    pub parameters: Vec<Text>,
    /// The type of its value.
    pub ty: Option<Text>,
    /// The types that were written with alternatives that a later file adds. They must be the same.
    pub restated_types: Vec<Text>,
    /// Whether it is marked `(memo)`.
    pub memo: bool,
    /// Whether it is marked `(recover)`.
    pub recovers: bool,
    /// `(label "an expression")`: what messages call it.
    pub label: Option<Text>,
    /// The alternatives, in order.
    pub alts: Vec<Alt>,
    /// What it is made from, unless it is written.
    pub origin: Origin,
}

/// Where a rule comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The text.
    Written,
    /// A level of the precedence table of the rule whose name it has.
    Level,
    /// A rule with parameters, for one list of arguments.
    Instance,
    /// A repetition deep within a rule. It has the type and the value of that repetition.
    Loop,
    /// A start rule that does not read to the end by itself.
    Entry,
}

/// How the operators of one level of a precedence table take their operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fixity {
    /// `%left`: `a - b - c` is `(a - b) - c`.
    Left,
    /// `%right`: `a ^ b ^ c` is `a ^ (b ^ c)`.
    Right,
    /// `%none`: `a < b < c` is an error.
    None,
    /// `%prefix`
    Prefix,
    /// `%postfix`
    Postfix,
    /// `%operand`: the last level, which has no operators.
    Operand,
}

impl Fixity {
    /// Each, with the word after its `%`.
    pub const ALL: [(&str, Fixity); 6] = [
        ("left", Fixity::Left),
        ("right", Fixity::Right),
        ("none", Fixity::None),
        ("prefix", Fixity::Prefix),
        ("postfix", Fixity::Postfix),
        ("operand", Fixity::Operand),
    ];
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
            code.extend(rule.items().filter_map(|item| match &item.kind {
                ItemKind::Predicate { code, .. } => Some((code, Role::Action)),
                _ => None,
            }));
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
            pending.extend(rule.items().filter_map(Item::name));
        }
        reached
    }

    /// Whether a header gives a type this name, which then means nothing else.
    pub fn header_defines(&self, name: &str) -> bool {
        let headers = self.metas.iter().filter(|meta| meta.name.text == "header");
        headers.map(|meta| &meta.value.text).filter(|text| text.contains(name)).any(|text| {
            let words =
                text.split(|c: char| c != '_' && !c.is_alphanumeric()).filter(|it| !it.is_empty());
            words.clone().zip(words.skip(1)).any(|(before, word)| {
                word == name && ["type", "struct", "enum", "as"].contains(&before)
            })
        })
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
            let first = self.rules.iter().find(|rule| rule.parameters.is_empty());
            names.extend(first.map(|rule| rule.name.clone()));
        }
        names
    }
}

impl Rule {
    /// A rule with no type and no alternatives.
    pub fn new(name: Text, origin: Origin) -> Rule {
        let (parameters, restated_types, alts) = Default::default();
        let (ty, label, memo, recovers) = Default::default();
        Rule { name, parameters, ty, restated_types, memo, recovers, label, alts, origin }
    }

    /// Its name as it is written, without the arguments or the level.
    pub fn base_name(&self) -> &str {
        self.name.text.split(['<', '%']).next().unwrap_or_default()
    }

    /// What a trace calls it. The levels of a table have numbers.
    pub fn traced_name(&self) -> &str {
        if self.origin == Origin::Level { &self.name.text } else { self.base_name() }
    }

    /// Whether it turns the `invalid_` rules off for all that it calls.
    pub fn mutes_invalid_rules(&self) -> bool {
        self.base_name().ends_with("_without_invalid")
    }

    /// Whether it runs only in the second pass, to explain an error.
    pub fn is_invalid(&self) -> bool {
        is_invalid_name(&self.name.text)
    }

    /// Whether it can only raise an error or fail: its type is `Never`, or it is `invalid_` and has none.
    pub fn never_matches(&self) -> bool {
        self.ty.as_ref().map_or(self.is_invalid(), |ty| ty.text == "Never")
    }

    /// Every item at any depth, in the order of the text.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        let items = self.alts.iter().flat_map(|alt| &alt.items).map(|named| &named.item);
        let mut pending: Vec<&Item> = items.rev().collect();
        std::iter::from_fn(move || {
            let item = pending.pop()?;
            pending.extend(item.parts().into_iter().rev());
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
