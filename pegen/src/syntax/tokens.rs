//! The declarations of tokens.

use super::{Stands, Text};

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
    /// `(hole)`: recovery puts one, with no text, where an operand or a name is missing.
    pub hole: bool,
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
            hole: false,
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
