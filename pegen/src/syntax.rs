//! A grammar as it is written, with its imports merged in.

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
}

/// A file of grammar text.
#[derive(Clone, Debug)]
pub struct SourceFile {
    /// The path that messages show.
    pub name: String,
    /// The text, without a BOM and with LF line endings.
    pub text: String,
}

/// A range of bytes in one of the grammar's files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place {
    /// An index into [`Grammar::files`].
    pub file: usize,
    /// The offset of the first byte.
    pub start: usize,
    /// The offset after the last byte.
    pub end: usize,
}

/// A name or a piece of Rust, without the brackets or quotes around it.
#[derive(Clone, Debug)]
pub struct Text {
    /// What is written.
    pub text: String,
    /// Where exactly that text stands.
    pub place: Place,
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
