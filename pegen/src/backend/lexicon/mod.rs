//! The kinds of token of a grammar: those it declares, and the literals in its rules.

pub mod automaton;
mod fast_path;
mod names;
pub mod scanner;

use automaton::{Automaton, literal_pattern};
pub use fast_path::FastPath;

use super::token_set::{MAX_KINDS, TokenSet};
use crate::Diagnostic;
use crate::syntax::{Alt, Grammar, Item, ItemKind, Pattern, Place};

/// A kind of token.
pub struct Kind {
    /// Its variant of `TokenKind`.
    pub variant: String,
    /// The name that it is declared with.
    pub declared: Option<String>,
    pub spelling: Spelling,
    pub skip: bool,
    pub layout: bool,
}

#[derive(PartialEq)]
pub enum Spelling {
    Literal(String),
    Regex(String),
    /// A word that is lexed as a `NAME` first.
    Keyword {
        word: String,
        soft: bool,
    },
    External,
}

impl Kind {
    fn new(declared: Option<&str>, spelling: Spelling) -> Kind {
        let declared = declared.map(str::to_owned);
        Kind { variant: String::new(), declared, spelling, skip: false, layout: false }
    }

    /// The one text that it matches.
    pub fn text(&self) -> Option<&str> {
        match &self.spelling {
            Spelling::Literal(text) | Spelling::Keyword { word: text, .. } => Some(text),
            _ => None,
        }
    }

    /// As messages show it.
    pub fn shown(&self) -> String {
        match (self.text(), &self.declared) {
            (Some(text), _) => format!("'{}'", text.escape_debug()),
            (None, Some(name)) => name.clone(),
            (None, None) => "nothing".to_owned(),
        }
    }

    /// What it adds to the number of open brackets.
    pub fn nesting(&self) -> i8 {
        match self.text() {
            Some("(" | "[" | "{") => 1,
            Some(")" | "]" | "}") => -1,
            _ => 0,
        }
    }

    pub fn is_soft_keyword(&self) -> bool {
        matches!(self.spelling, Spelling::Keyword { soft: true, .. })
    }
}

/// Every kind of token. The soft keywords come first, so that with a `NAME` that is declared first
/// they are one range.
pub struct Lexicon {
    pub kinds: Vec<Kind>,
}

impl Lexicon {
    pub fn new(grammar: &Grammar) -> Result<Lexicon, Vec<Diagnostic>> {
        let mut kinds = Vec::new();
        for token in &grammar.tokens {
            let spelling = match &token.pattern {
                Pattern::Literal(text) => Spelling::Literal(text.text.clone()),
                Pattern::Regex(regex) => Spelling::Regex(regex.text.clone()),
                Pattern::External => Spelling::External,
            };
            let kind = Kind::new(Some(&token.name.text), spelling);
            kinds.push(Kind { skip: token.skip, layout: token.layout, ..kind });
        }
        let mut lexicon = Lexicon { kinds };
        let mut reserved: Vec<String> =
            lexicon.kinds.iter().filter_map(|kind| Some(kind.text()?.to_owned())).collect();
        for rule in &grammar.rules {
            lexicon.add_literals(&rule.alts, &mut reserved);
        }
        lexicon.find_keywords(&reserved);
        for (name, layout) in [("ENDMARKER", true), ("ERRORTOKEN", false)] {
            if lexicon.declared(name).is_none() {
                lexicon.kinds.push(Kind { layout, ..Kind::new(Some(name), Spelling::External) });
            }
        }
        lexicon.kinds.push(Kind::new(None, Spelling::External));
        if lexicon.kinds.len() >= MAX_KINDS {
            let message = format!("a grammar can have at most {} kinds of token", MAX_KINDS - 4);
            return Err(vec![Diagnostic::error(Place::default(), message)]);
        }
        names::name_variants(&mut lexicon.kinds);
        Ok(lexicon)
    }

    fn add_literals(&mut self, alts: &[Alt], reserved: &mut Vec<String>) {
        for named in alts.iter().flat_map(|alt| &alt.items) {
            self.add_literals_of(&named.item, reserved);
        }
    }

    fn add_literals_of(&mut self, item: &Item, reserved: &mut Vec<String>) {
        match &item.kind {
            ItemKind::Literal(text) | ItemKind::SoftKeyword(text) => {
                if self.literal(text).is_none() {
                    self.kinds.push(Kind::new(None, Spelling::Literal(text.clone())));
                }
                if matches!(item.kind, ItemKind::Literal(_)) && !reserved.contains(text) {
                    reserved.push(text.clone());
                }
            }
            ItemKind::Group(alts) => self.add_literals(alts, reserved),
            ItemKind::Gather { separator, element } => {
                self.add_literals_of(separator, reserved);
                self.add_literals_of(element, reserved);
            }
            ItemKind::Optional(inner)
            | ItemKind::ZeroOrMore(inner)
            | ItemKind::OneOrMore(inner)
            | ItemKind::Ahead(inner)
            | ItemKind::NotAhead(inner)
            | ItemKind::Forced(inner) => self.add_literals_of(inner, reserved),
            ItemKind::Rule(_) | ItemKind::Token(_) | ItemKind::Cut => {}
        }
    }

    /// Makes keywords of the literals that `NAME` matches, and puts the soft ones first.
    fn find_keywords(&mut self, reserved: &[String]) {
        let Some(name) = self.declared("NAME") else { return };
        let mut automaton = match &self.kinds[name].spelling {
            Spelling::Regex(regex) => Automaton::new(std::slice::from_ref(regex)),
            _ => None,
        };
        for kind in &mut self.kinds {
            let Spelling::Literal(word) = &kind.spelling else { continue };
            let is_name = match &mut automaton {
                Some(automaton) => automaton.winner_of(word).is_some(),
                None => names::is_word(word),
            };
            if is_name {
                let soft = !reserved.contains(word);
                kind.spelling = Spelling::Keyword { word: word.clone(), soft };
            }
        }
        self.kinds.sort_by_key(|kind| !kind.is_soft_keyword());
    }

    /// The index of the kind that is declared with a name.
    pub fn declared(&self, name: &str) -> Option<usize> {
        self.kinds.iter().position(|kind| kind.declared.as_deref() == Some(name))
    }

    /// The index of the kind that the parser sees past the end.
    pub fn nothing(&self) -> usize {
        self.kinds.len() - 1
    }

    /// What an upper-case name in a rule matches.
    pub fn named(&self, name: &str) -> Option<TokenSet> {
        let soft_keywords = self.all_that(Kind::is_soft_keyword);
        match (name, self.declared(name)) {
            ("NAME", Some(index)) => Some(soft_keywords | TokenSet::from_iter([index])),
            ("SOFT_KEYWORD", None) => Some(soft_keywords),
            (_, index) => Some(TokenSet::from_iter([index?])),
        }
    }

    /// What a literal in a rule matches.
    pub fn literal(&self, text: &str) -> Option<TokenSet> {
        let index = self.kinds.iter().position(|kind| kind.text() == Some(text))?;
        Some(TokenSet::from_iter([index]))
    }

    pub fn layout(&self) -> TokenSet {
        self.all_that(|kind| kind.layout)
    }

    pub fn all_that(&self, holds: impl Fn(&Kind) -> bool) -> TokenSet {
        (0..self.kinds.len()).filter(|&index| holds(&self.kinds[index])).collect()
    }

    /// An automaton of all that logos matches, and the kind of each of its patterns.
    fn automaton(&self) -> Option<(Automaton, Vec<usize>)> {
        let kinds = self.by_priority();
        let pattern = |&kind: &usize| match &self.kinds[kind].spelling {
            Spelling::Regex(regex) => regex.clone(),
            _ => literal_pattern(self.kinds[kind].text().unwrap_or_default()),
        };
        let patterns: Vec<_> = kinds.iter().map(pattern).collect();
        Some((Automaton::new(&patterns)?, kinds))
    }

    /// The kinds that logos matches. Of two matches that are equally long, the earlier wins.
    pub fn by_priority(&self) -> Vec<usize> {
        let of = |wanted: fn(&Spelling) -> bool| {
            (0..self.kinds.len()).filter(move |&index| wanted(&self.kinds[index].spelling))
        };
        of(|it| matches!(it, Spelling::Literal(_)))
            .chain(of(|it| matches!(it, Spelling::Regex(_))))
            .collect()
    }
}
