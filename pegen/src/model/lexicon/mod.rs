//! The kinds of token of a grammar: those it declares, and the literals in its rules.

pub mod automaton;
mod keywords;
pub mod modes;
mod names;
mod nfa;
mod regex;
mod samples;

use std::collections::{BTreeMap, HashMap, HashSet};

use automaton::Automaton;
use keywords::Keyword;
use pegasp_runtime::internal::patterns::MAIN;
use pegasp_runtime::internal::{MAX_KINDS, TokenSet};
use regex_syntax::hir::Hir;

use crate::Diagnostic;
use crate::syntax::{Grammar, ItemKind, Pattern, Place, Text, TokenDef};

/// The indexes of the kinds that every lexicon starts with.
pub const END: usize = 0;
pub const ERROR: usize = 1;
/// What the parser sees past the end.
pub const NOTHING: usize = 2;

/// A name for all the tokens, `ENDMARKER` too, that no grammar can write.
pub const EVERY_TOKEN: &str = "%EVERY";

/// A kind of token.
pub struct Kind {
    /// Its variant of `TokenKind`.
    pub variant: String,
    /// Its declaration. That of a literal in a rule has an empty name.
    pub token: TokenDef,
    pub spelling: Spelling,
    pub keyword: Option<Keyword>,
}

pub enum Spelling {
    Literal(String),
    Regex(Hir),
    External,
}

impl Kind {
    fn new(token: TokenDef, spelling: Spelling) -> Kind {
        Kind { variant: String::new(), token, spelling, keyword: None }
    }

    fn undeclared(name: &str, place: Place, spelling: Spelling) -> Kind {
        Kind::new(TokenDef::new(Text { text: name.to_owned(), place }), spelling)
    }

    /// The name that it is declared with.
    pub fn declared(&self) -> Option<&str> {
        Some(&*self.token.name.text).filter(|name| !name.is_empty())
    }

    /// The one text that it matches.
    pub fn text(&self) -> Option<&str> {
        if let Spelling::Literal(text) = &self.spelling { Some(text) } else { None }
    }

    /// As the grammar writes it.
    pub fn shown(&self) -> String {
        match (self.text().filter(|_| self.token.is_whole()), self.declared()) {
            (Some(text), _) => format!("'{}'", text.escape_debug()).replace("\\\"", "\""),
            (None, name) => name.unwrap_or("nothing").to_owned(),
        }
    }

    pub fn label(&self) -> Option<&str> {
        let own = self.token.label.as_ref().map(|label| &*label.text);
        own.or((self.declared() == Some("ENDMARKER")).then_some("end of input"))
    }

    /// Whether it is a keyword that has a letter, and is not just a number or a sign that a regex
    /// matches too.
    pub fn is_word(&self) -> bool {
        let is_word = |text: &str| !text.starts_with(char::is_numeric) && keywords::is_wordy(text);
        self.keyword.is_some() && self.text().is_some_and(is_word)
    }

    pub fn is_soft_keyword(&self) -> bool {
        self.keyword.as_ref().is_some_and(|keyword| keyword.is_soft)
    }
}

/// Every kind of token. After the built-in ones come the soft keywords, so that with a token for
/// words that is declared first they are one range.
#[derive(Default)]
pub struct Lexicon {
    pub kinds: Vec<Kind>,
    pub all: TokenSet,
    pub layout: TokenSet,
    pub ignores_case: bool,
    pub automaton: Automaton,
    /// The names of the modes.
    pub modes: Vec<String>,
    pub first_mode: u16,
    /// By contextual token, the kinds that stand in its place until it is asked for.
    pub stand_ins: BTreeMap<usize, TokenSet>,
    /// All of those, after which the lexer waits for the parser.
    pub waiting: TokenSet,
    /// By kind, the automaton's contest for a contextual token, and the first for an opener's parts.
    own_contests: BTreeMap<usize, usize>,
    part_contests: HashMap<usize, usize>,
    by_name: HashMap<String, usize>,
    by_text: HashMap<String, TokenSet>,
}

impl Lexicon {
    /// Adds the errors that it meets. A token whose pattern has one is taken to be external.
    pub fn new(grammar: &Grammar, errors: &mut Vec<Diagnostic>) -> Option<Lexicon> {
        let ignores_case = grammar.metas.iter().any(|meta| meta.name.text == "ignore_case");
        let mut lexicon =
            Lexicon { ignores_case, modes: modes::names(grammar), ..Lexicon::default() };
        lexicon.first_mode =
            grammar.meta_words("mode").last().and_then(|it| lexicon.mode(it)).unwrap_or(MAIN);
        lexicon.fill(grammar, errors).map_err(|error| errors.push(error)).ok()?;
        Some(lexicon)
    }

    fn fill(&mut self, grammar: &Grammar, errors: &mut Vec<Diagnostic>) -> Result<(), Diagnostic> {
        for name in ["ENDMARKER", "ERRORTOKEN", ""] {
            self.add(Kind::undeclared(name, Place::default(), Spelling::External))?;
        }
        self.kinds[END].token.layout = true;
        let mut reserved = HashSet::new();
        for token in &grammar.tokens {
            let spelling = match &token.pattern {
                Pattern::Literal(text) => Spelling::Literal(text.text.clone()),
                Pattern::Regex(text) => regex::parse(token, text, &grammar.tokens)
                    .map_err(|error| errors.push(error))
                    .map_or(Spelling::External, Spelling::Regex),
                Pattern::External => Spelling::External,
            };
            match self.declared(&token.name.text) {
                Some(index @ (END | ERROR)) => {
                    self.kinds[index].token.label.clone_from(&token.label)
                }
                _ if token.fragment => {}
                _ => _ = reserved.insert(self.add(Kind::new(token.clone(), spelling))?),
            }
        }
        for item in grammar.rules.iter().flat_map(|rule| rule.items()) {
            let (ItemKind::Literal(text) | ItemKind::SoftKeyword(text)) = &item.kind else {
                continue;
            };
            if !self.by_text.contains_key(&self.key(text)) {
                self.add(Kind::undeclared("", item.place, Spelling::Literal(text.clone())))?;
            }
            if matches!(item.kind, ItemKind::Literal(_)) {
                reserved.extend(self.members(self.by_text[&self.key(text)]).map(|it| it.0));
            }
        }
        let regexes = self.automaton_of(&[self.contest("main", |kind| kind.text().is_none())])?;
        keywords::find(&mut self.kinds, &regexes, &reserved, self.ignores_case);

        let mut kinds = std::mem::take(&mut self.kinds);
        kinds[NOTHING + 1..].sort_by_key(|kind| !kind.is_soft_keyword());
        names::name_variants(&mut kinds);
        (self.by_name, self.by_text) = Default::default();
        kinds.into_iter().try_for_each(|kind| self.add(kind).map(drop))?;
        self.all = self.all_that(|_| true);
        self.layout = self.all_that(|kind| kind.token.layout);
        self.build_automaton(errors)
    }

    fn add(&mut self, kind: Kind) -> Result<usize, Diagnostic> {
        let index = self.kinds.len();
        if index == MAX_KINDS - 1 {
            let message = format!("a grammar can have at most {} kinds of token", MAX_KINDS - 4);
            return Err(Diagnostic::error(kind.token.name.place, message));
        }
        if let Some(name) = kind.declared() {
            self.by_name.entry(name.to_owned()).or_insert(index);
        }
        if let Some(text) = kind.text().filter(|_| kind.token.is_whole()) {
            *self.by_text.entry(self.key(text)).or_default() |= TokenSet::of(index);
        }
        self.kinds.push(kind);
        Ok(index)
    }

    fn ignores_case_of(&self, text: &str) -> bool {
        self.ignores_case && keywords::is_wordy(text)
    }

    /// What the spellings of one literal have in common.
    pub fn key(&self, text: &str) -> String {
        if self.ignores_case_of(text) { text.to_lowercase() } else { text.to_owned() }
    }

    /// The index of the kind that is declared with a name.
    pub fn declared(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    /// The token that a keyword belongs to.
    pub fn host(&self, kind: &Kind) -> Option<usize> {
        self.declared(&kind.keyword.as_ref()?.host)
    }

    /// The keywords that are looked up, each by its [key](Lexicon::key) and with its kind.
    pub fn looked_up(&self) -> impl Iterator<Item = (String, usize)> {
        let kinds = self.kinds.iter().enumerate();
        let kinds =
            kinds.filter(|(_, kind)| kind.keyword.as_ref().is_some_and(|it| it.is_looked_up));
        kinds.filter_map(|(index, kind)| Some((self.key(kind.text()?), index)))
    }

    /// What an upper-case name in a rule matches.
    pub fn named(&self, name: &str) -> Option<TokenSet> {
        let real = || self.all_that(|kind| kind.token.reaches_parser()) & !TokenSet::of(NOTHING);
        Some(match (self.declared(name), name) {
            (Some(index), _) => {
                let is_own = |kind: &Kind| {
                    kind.keyword.as_ref().is_some_and(|it| it.is_soft && it.host == name)
                };
                self.all_that(is_own) | TokenSet::of(index)
            }
            (None, "SOFT_KEYWORD") => self.all_that(Kind::is_soft_keyword),
            (None, "KEYWORD") => {
                self.all_that(|kind| kind.is_word() && !kind.is_soft_keyword()) & real()
            }
            (None, "ANY") => real() & !TokenSet::from_iter([END, ERROR]),
            (None, EVERY_TOKEN) => real(),
            (None, _) => return None,
        })
    }

    /// What a literal in a rule matches: the tokens of that text, in any mode.
    pub fn literal(&self, text: &str) -> Option<TokenSet> {
        self.by_text.get(&self.key(text)).copied()
    }

    pub fn members(&self, set: TokenSet) -> impl Iterator<Item = (usize, &Kind)> {
        self.kinds.iter().enumerate().filter(move |(index, _)| set.contains(*index))
    }

    pub fn all_that(&self, holds: impl Fn(&Kind) -> bool) -> TokenSet {
        (0..self.kinds.len()).filter(|&index| holds(&self.kinds[index])).collect()
    }

    /// By kind, what it adds to the number of open brackets.
    pub fn nesting(&self) -> Vec<i8> {
        self.brackets().into_iter().map(i8::signum).collect()
    }

    /// By kind, a number for the sort of bracket that a literal such as `(` or `${` opens, or its
    /// negative for one that closes it. A bracket that the grammar has no counterpart of has 0.
    pub fn brackets(&self) -> Vec<i8> {
        let of = |kind: &Kind| {
            let text = kind.text()?;
            let mut sorts = [(1, '(', ')'), (2, '[', ']'), (3, '{', '}')].into_iter();
            sorts.find_map(|(sort, open, close)| {
                match (text.contains(open), text.contains(close)) {
                    (true, false) => Some(sort),
                    (false, true) => Some(-sort),
                    _ => None,
                }
            })
        };
        let all: Vec<i8> = self.kinds.iter().map(|kind| of(kind).unwrap_or(0)).collect();
        all.iter().map(|&sort| if all.contains(&-sort) { sort } else { 0 }).collect()
    }
}
