//! What the actions of the random grammars do, for generated parsers and for the interpreter.

use std::collections::HashMap;

use pegasp_runtime::{Action, Builder, Error, Span, Token, TokenKind};
use pegen::interpret::{Kind, Match, Semantics};
use pegen::syntax::{Alt, Grammar, Place};

/// The value of an action, or else its veto or its error, which depend on nothing but the match.
fn value(label: &str, span: Span, items: &[String]) -> Result<Option<String>, Error> {
    let text = format!("{label}@{:?}({})", span.range(), items.join(" "));
    let is_chosen = text.bytes().map(u32::from).sum::<u32>() % 3 == 0;
    match label {
        _ if is_chosen && label.starts_with("raise") => Err(Error::new(span, text)),
        _ if is_chosen && label.starts_with("veto") => Ok(None),
        _ => Ok(Some(text)),
    }
}

/// What the predicates ask.
pub fn is_odd(span: Span) -> bool {
    span.end % 2 == 1
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(" "))
}

pub trait Show {
    fn show(&self) -> String;
}

impl Show for &str {
    fn show(&self) -> String {
        (*self).to_owned()
    }
}

impl<K> Show for Token<K> {
    fn show(&self) -> String {
        format!("#{}", self.index)
    }
}

impl<T: Show> Show for Option<T> {
    fn show(&self) -> String {
        list(self.iter().map(T::show))
    }
}

impl<T: Show> Show for &[T] {
    fn show(&self) -> String {
        list(self.iter().map(T::show))
    }
}

/// What an action gives: text, or nothing where its value goes unused.
pub trait Wanted<'a> {
    fn of(text: &'a str) -> Self;
}

impl<'a> Wanted<'a> for &'a str {
    fn of(text: &'a str) -> Self {
        text
    }
}

impl Wanted<'_> for () {
    fn of(_: &str) {}
}

pub fn try_act<'a, K: TokenKind, T: Wanted<'a>>(
    p: Action<'_, 'a, K, ()>,
    label: &str,
    items: &[&dyn Show],
) -> Option<T> {
    match value(label, p.span(), &items.iter().map(|item| item.show()).collect::<Vec<_>>()) {
        Ok(text) => Some(T::of(p.arena().alloc_str(&text?))),
        Err(error) => p.raise(error),
    }
}

pub fn act<'a, K: TokenKind, T: Wanted<'a>>(
    p: Action<'_, 'a, K, ()>,
    label: &str,
    items: &[&dyn Show],
) -> T {
    try_act(p, label, items).unwrap()
}

/// The same actions, for the interpreter.
pub struct Actions<'g> {
    alts: HashMap<Place, &'g Alt>,
    /// Whether no action or predicate fails.
    pub are_lenient: bool,
    /// The alternatives whose items have matched.
    pub matched: Vec<Place>,
}

impl<'g> Actions<'g> {
    pub fn new(grammar: &'g Grammar) -> Self {
        let alts = grammar.rules.iter().flat_map(|rule| rule.choices().flatten());
        Actions {
            alts: alts.map(|alt| (alt.place, alt)).collect(),
            are_lenient: false,
            matched: Vec::new(),
        }
    }

    /// Whether the parse was ended, because plain PEG takes exponential time on it.
    pub fn gave_up(&self) -> bool {
        self.matched.len() > 1000
    }
}

impl Semantics for Actions<'_> {
    type Value = String;

    fn token(&mut self, token: Token<Kind>) -> String {
        token.show()
    }

    fn list(&mut self, items: Vec<String>, _: Vec<String>) -> String {
        list(items.into_iter())
    }

    fn alternative(&mut self, mut found: Match<String>) -> Result<Option<String>, Error> {
        self.matched.push(found.place);
        if self.gave_up() {
            return Err(Error::new(Span::NONE, "too slow"));
        }
        if found.is_implied || self.are_lenient {
            return Ok(Some(found.items.swap_remove(0)));
        }
        let alt = self.alts[&found.place];
        let Some(label) = alt.action.as_ref().and_then(|it| it.text.split('"').nth(1)) else {
            return Ok(found.items.pop());
        };
        let named = alt.items.iter().zip(found.items).filter(|(item, _)| item.name.is_some());
        let items: Vec<_> = named.map(|(_, value)| value).collect();
        value(label, found.span, &items)
    }

    fn predicate(&mut self, _: Place, span: Span) -> Option<bool> {
        (!self.are_lenient).then(|| is_odd(span))
    }
}
