//! Works out which literals are keywords, and of which token.

use std::collections::{BTreeSet, HashSet};

use pegasp_runtime::internal::automaton::StateId;

use super::automaton::Automaton;
use super::{Kind, Spelling};

/// A literal that the token for words would match too.
#[derive(Clone)]
pub struct Keyword {
    /// The name of that token.
    pub host: String,
    /// Whether that token, in a rule, matches it still.
    pub is_soft: bool,
    /// Whether it is lexed as that token first, and then looked up. As a pattern of its own, it
    /// would slow down every word.
    pub is_looked_up: bool,
}

/// Whether a literal has something of a word, so that case can matter to it.
pub fn is_wordy(text: &str) -> bool {
    text.contains(|c: char| c == '_' || c.is_alphanumeric())
}

/// `regexes` is the automaton of the main mode without the literals. `reserved` tells the literals
/// that stand in single quotes somewhere.
pub fn find(
    kinds: &mut [Kind],
    regexes: &Automaton,
    reserved: &HashSet<usize>,
    ignores_case: bool,
) {
    let is_external = |kind: &&Kind| matches!(kind.spelling, Spelling::External);
    let external = kinds.iter().filter(is_external).find(|kind| kind.token.words);
    let external =
        external.or(kinds.iter().filter(is_external).find(|it| it.declared() == Some("NAME")));
    let keyword = |(index, kind): (usize, &Kind)| {
        let word = kind
            .text()
            .filter(|_| kind.token.modes.iter().all(|it| it.text == "main") && is_whole(kind))?;
        let (host, is_looked_up) = match external {
            Some(host) => is_identifier(word).then_some((host, true))?,
            None => host_of(word, kinds, regexes, ignores_case)?,
        };
        Some(Keyword {
            host: host.declared()?.to_owned(),
            is_soft: !reserved.contains(&index),
            is_looked_up,
        })
    };
    let keywords: Vec<_> = kinds.iter().enumerate().map(keyword).collect();
    kinds.iter_mut().zip(keywords).for_each(|(kind, keyword)| kind.keyword = keyword);
}

fn is_whole(kind: &Kind) -> bool {
    kind.token.is_whole() && !kind.token.contextual
}

/// What looks like a name, for a grammar whose words come from outside.
fn is_identifier(text: &str) -> bool {
    !text.starts_with(char::is_numeric) && text.chars().all(|c| c == '_' || c.is_alphanumeric())
}

/// The token that the lexer would make of a word, and whether it would of every spelling of it.
fn host_of<'k>(
    word: &str,
    kinds: &'k [Kind],
    regexes: &Automaton,
    ignores_case: bool,
) -> Option<(&'k Kind, bool)> {
    let start = regexes.starts[0];
    let winner =
        |text: &str| regexes.winner(text.chars().fold(start, |state, c| regexes.next(state, c)));
    let others = [word.to_lowercase(), word.to_uppercase()];
    let index = winner(word)
        .or_else(|| others.iter().filter(|_| ignores_case).find_map(|it| winner(it)))?;
    let (host, token) = (&kinds[index], &kinds[index].token);
    // In Lisp `+` is a name. Where only a token for operators matches it, it is none.
    let is_for_words = is_wordy(word) || [winner("a"), winner("A")].contains(&Some(index));
    (is_for_words && is_whole(host) && !token.skip && !token.pop && token.push.is_none())
        .then_some(())?;
    let spellings = word.chars().fold(BTreeSet::from([start]), |states: BTreeSet<StateId>, c| {
        let cases =
            if ignores_case { [c.to_ascii_lowercase(), c.to_ascii_uppercase()] } else { [c, c] };
        states.into_iter().flat_map(|state| cases.map(|c| regexes.next(state, c))).collect()
    });
    // Keywords could take all of a token that has few texts, and the checks must see that.
    let is_endless =
        matches!(&host.spelling, Spelling::Regex(it) if it.properties().maximum_len().is_none());
    let is_looked_up = is_endless
        && (word.is_ascii() || !ignores_case)
        && spellings.into_iter().all(|state| regexes.winner(state) == Some(index));
    Some((host, is_looked_up))
}
