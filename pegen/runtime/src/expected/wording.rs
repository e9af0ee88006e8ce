//! A few words for many tokens.

use super::outline::Name;
use super::search::{Found, Wish};
use crate::TokenKind;
use crate::token_set::TokenSet;

/// The most things that a message lists.
const MOST: usize = 6;

/// The first of these that is short: all that is wished; what does more than extend something whole,
/// as an operator does; that with the names of rules for the tokens that start them.
pub(super) fn words<K: TokenKind>(found: &Found, kinds: &[K]) -> Vec<String> {
    let all = || found.wishes.iter().copied();
    let has_label = |wish: &Wish| matches!(wish.rule, Name::Labelled(_));
    let needed: Vec<_> = match all().any(|wish| !wish.extends) {
        true => all().filter(|it| !it.extends || it.separates || has_label(it)).collect(),
        false => all().collect(),
    };
    let mut words = Vec::new();
    for (wishes, names_rules) in [(&found.wishes, false), (&needed, false), (&needed, true)] {
        words = list(wishes, names_rules, found.implied, kinds);
        if words.len() <= MOST {
            return words;
        }
    }
    let others = words.drain(MOST - 1..).count();
    words.push(format!("one of {others} other tokens"));
    words
}

/// Labels and rules in the order in which they were tried, and then tokens in that of the grammar.
fn list<K: TokenKind>(
    wishes: &[Wish],
    names_rules: bool,
    implied: TokenSet,
    kinds: &[K],
) -> Vec<String> {
    let of = |rule: Name| {
        wishes.iter().filter(|it| it.rule == rule).fold(TokenSet::NONE, |set, it| set | it.kinds)
    };
    let (mut words, mut named, mut wished) = (Vec::new(), implied, TokenSet::NONE);
    let mut add = |word: String| words.extend(Some(word).filter(|word| !words.contains(word)));
    for wish in wishes {
        wished |= wish.kinds;
        match wish.rule {
            Name::Labelled(label) => add(label.to_owned()),
            // A rule whose tokens another one stands for already is only a way into that.
            Name::Named(name) if names_rules && (of(wish.rule) & !named).len() > 2 => {
                add(name.trim_matches('_').replace('_', " "));
            }
            _ => continue,
        }
        named |= of(wish.rule);
    }
    let rest = wished & !named;
    let (end, others): (Vec<K>, _) =
        kinds.iter().filter(|kind| rest.contains(kind.index())).partition(|&&kind| kind == K::END);
    for kind in others.into_iter().chain(end) {
        add(kind.label().unwrap_or(kind.name()).to_owned());
    }
    words
}
