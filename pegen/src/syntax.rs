//! A grammar as it is written, with its imports merged in.

use std::collections::HashMap;
use std::fmt;

pub use pegasp_runtime::internal::patterns::Stands;
pub use pegasp_sources::{Place, SourceFile, Text};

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
    /// `(comment)`: it is skipped, and its span is kept.
    pub comment: bool,
    /// `(fragment)`: it is only a part of other patterns.
    pub fragment: bool,
    /// `(contextual)`: it is lexed only where the parser asks for it.
    pub contextual: bool,
    /// `(words)`: the keywords are among the texts of this external token.
    pub words: bool,
    /// `(in mode mode)`. None means the main mode.
    pub modes: Vec<Text>,
    /// `(push mode)`
    pub push: Option<Text>,
    /// `(pop)`
    pub pop: bool,
    /// `(label "a name")`: what messages call it.
    pub label: Option<Text>,
    /// Where it ends.
    pub end: TokenEnd,
}

/// Where a token ends.
#[derive(Clone, Debug)]
pub enum TokenEnd {
    /// With its pattern.
    Match,
    /// `until ']$1]'`
    Until(Text, Stands),
    /// `then hook`: where that function says.
    Hook(Text),
    /// `(error "message")`: nowhere, as its match is that error.
    Error(Text),
}

impl TokenDef {
    /// An external token with no flags.
    pub fn new(name: Text) -> TokenDef {
        TokenDef {
            name,
            pattern: Pattern::External,
            skip: false,
            layout: false,
            comment: false,
            fragment: false,
            contextual: false,
            words: false,
            modes: Vec::new(),
            push: None,
            pop: false,
            label: None,
            end: TokenEnd::Match,
        }
    }

    /// Whether its pattern is all of it, and not an opener or an error.
    pub fn is_whole(&self) -> bool {
        matches!(self.end, TokenEnd::Match)
    }

    /// Whether rules can match it.
    pub fn reaches_parser(&self) -> bool {
        !(self.skip || self.fragment || matches!(self.end, TokenEnd::Error(_)))
    }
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

impl fmt::Display for Fixity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = Fixity::ALL.iter().filter(|(_, fixity)| fixity == self);
        words.map(|(word, _)| word).try_for_each(|word| write!(f, "%{word}"))
    }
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
        Rule { name, parameters, ty: None, restated_types, memo: false, label: None, alts, origin }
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
            ItemKind::Gather { separator, element, at_least_one, trailing } => {
                let dots = if *trailing { ".." } else { "." };
                write!(f, "{separator}{dots}{element}{}", if *at_least_one { '+' } else { '*' })
            }
            ItemKind::Instance(name, arguments) => {
                write!(f, "{name}<")?;
                write_parted(f, arguments, ", ")?;
                f.write_str(">")
            }
            ItemKind::Predicate { positive, code } => {
                write!(f, "{}{{ {} }}", if *positive { '&' } else { '!' }, code.text)
            }
            ItemKind::Ahead(inner) => write!(f, "&{inner}"),
            ItemKind::NotAhead(inner) => write!(f, "!{inner}"),
            ItemKind::Forced(inner) => write!(f, "&&{inner}"),
            ItemKind::Cut => f.write_str("~"),
        }
    }
}
