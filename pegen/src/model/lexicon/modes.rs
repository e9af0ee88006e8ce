//! Which tokens contend where, and what their matches lead to.

use std::collections::BTreeMap;

use pegasp_runtime::internal::TokenSet;
use pegasp_runtime::internal::automaton::{DEAD, StateId};
use pegasp_runtime::internal::patterns::{Closer, Effect, End, MAIN};

use super::automaton::{Automaton, Contender};
use super::{ERROR, Kind, Lexicon, Spelling, regex};
use crate::Diagnostic;
use crate::syntax::{Grammar, Text, TokenEnd};

/// The mode of the tokens that only the start of the text can have.
pub const AT_START: &str = "start";

/// The names of the modes: `main`, `start`, and those that have tokens.
pub fn names(grammar: &Grammar) -> Vec<String> {
    let mut names = vec!["main".to_owned(), AT_START.to_owned()];
    for mode in grammar.tokens.iter().flat_map(|token| &token.modes) {
        if !names.contains(&mode.text) {
            names.push(mode.text.clone());
        }
    }
    names
}

impl Lexicon {
    fn contender(&self, index: usize) -> Option<Contender> {
        let kind = &self.kinds[index];
        let regex = match &kind.spelling {
            Spelling::Regex(regex) => regex.clone(),
            Spelling::Literal(text) => regex::literal(text, self.ignores_case_of(text)),
            Spelling::External => return None,
        };
        let is_opener = matches!(kind.token.end, TokenEnd::Until(..) | TokenEnd::Hook(_));
        Some(Contender { kind: index, regex, is_opener })
    }

    /// The tokens of a mode that are `wanted`: the literals, and then the regexes.
    pub(super) fn contest(&self, mode: &str, wanted: impl Fn(&Kind) -> bool) -> Vec<Contender> {
        // A keyword is wherever the token is that it belongs to.
        let owner = |kind: &Kind| self.host(kind).map(|host| &self.kinds[host].token);
        let is_in = |kind: &Kind| match &owner(kind).unwrap_or(&kind.token).modes[..] {
            _ if kind.token.contextual => false,
            [] => mode == "main",
            modes => modes.iter().any(|it| it.text == mode),
        };
        let mut indexes: Vec<_> = (0..self.kinds.len())
            .filter(|&it| is_in(&self.kinds[it]) && wanted(&self.kinds[it]))
            .collect();
        indexes.sort_by_key(|&index| self.kinds[index].text().is_none());
        indexes.into_iter().filter_map(|index| self.contender(index)).collect()
    }

    pub(super) fn automaton_of(
        &self,
        contests: &[Vec<Contender>],
    ) -> Result<Automaton, Diagnostic> {
        Automaton::new(contests).map_err(|kind| regex::too_large(self.kinds[kind].token.name.place))
    }

    /// Builds the automaton of the modes, of the contextual tokens and of the parts of openers.
    pub(super) fn build_automaton(
        &mut self,
        errors: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let is_pattern = |kind: &Kind| !kind.keyword.as_ref().is_some_and(|it| it.is_looked_up);
        let mut contests: Vec<_> =
            self.modes.iter().map(|mode| self.contest(mode, is_pattern)).collect();
        for (index, kind) in self.kinds.iter().enumerate() {
            let Some(whole) = self.contender(index) else { continue };
            if let TokenEnd::Until(closer, _) = &kind.token.end
                && closer.text.contains("$1")
            {
                match regex::around_group(&whole.regex) {
                    Some(parts) => {
                        self.part_contests.insert(index, contests.len());
                        contests.extend(parts.map(|regex| vec![Contender { kind: ERROR, regex, is_opener: false }]));
                    }
                    None => errors.push(
                        Diagnostic::error(closer.place, "`$1` needs one group in the opener")
                            .help("put what the closer repeats in `(...)`, and write other groups `(?:...)`"),
                    ),
                }
            }
            if let TokenEnd::Until(closer, _) = &kind.token.end
                && closer
                    .text
                    .split('$')
                    .skip(1)
                    .any(|it| it.starts_with(|c| matches!(c, '0' | '2'..='9')))
            {
                let error = Diagnostic::error(closer.place, "a closer can repeat only `$1`");
                errors.push(error.help("write the opener's other groups as `(?:...)`"));
            }
            if kind.token.contextual {
                self.own_contests.insert(index, contests.len());
                contests.push(vec![whole]);
            }
        }
        self.automaton = self.automaton_of(&contests)?;
        self.stand_ins = self.find_stand_ins();
        self.waiting = self.stand_ins.values().fold(TokenSet::NONE, |all, &set| all | set)
            & !TokenSet::of(ERROR);
        Ok(())
    }

    /// For a contextual token, the kinds that the lexer may make of its start when nobody asks for it.
    pub fn rivals_of_contextual(&self, kind: usize) -> Option<TokenSet> {
        let own = Some(self.automaton.starts[*self.own_contests.get(&kind)?]);
        Some(
            self.mode_starts()
                .iter()
                .flat_map(|&mode| self.automaton.winners_where(mode, own))
                .collect(),
        )
    }

    fn find_stand_ins(&self) -> BTreeMap<usize, TokenSet> {
        let of = |winners: TokenSet| {
            let has_host = |kind: &Kind| self.host(kind).is_some_and(|host| winners.contains(host));
            (winners | self.all_that(has_host)) & self.all_that(|kind| kind.token.reaches_parser())
                | TokenSet::of(ERROR)
        };
        self.own_contests
            .keys()
            .filter_map(|&kind| Some((kind, of(self.rivals_of_contextual(kind)?))))
            .collect()
    }

    /// By mode, the state that its tokens start in.
    pub fn mode_starts(&self) -> &[StateId] {
        &self.automaton.starts[..self.modes.len()]
    }

    /// The state for the tokens that only the start of the text can have.
    pub fn at_start(&self) -> StateId {
        self.mode_starts()[1]
    }

    pub fn mode(&self, name: &Text) -> Option<u16> {
        self.modes.iter().position(|mode| *mode == name.text).map(|index| index as u16)
    }

    /// The paths of the hooks, in the order in which the [effects](Lexicon::effects) number them.
    pub fn hooks(&self) -> impl Iterator<Item = &Text> {
        self.kinds.iter().filter_map(|kind| match &kind.token.end {
            TokenEnd::Hook(path) => Some(path),
            _ => None,
        })
    }

    /// By kind, what its match leads to.
    pub fn effects(&self) -> Vec<Effect<'_>> {
        let hosts: TokenSet = self.kinds.iter().filter_map(|kind| self.host(kind)).collect();
        let starts = &self.automaton.starts;
        let effect = |index: usize| {
            let token = &self.kinds[index].token;
            let end = match &token.end {
                TokenEnd::Match => End::Match,
                TokenEnd::Error(message) => End::Refused(&message.text),
                TokenEnd::Hook(path) => {
                    End::Hooked(self.hooks().take_while(|it| it.place != path.place).count())
                }
                TokenEnd::Until(closer, stands) => {
                    let parts = self
                        .part_contests
                        .get(&index)
                        .map(|&at| [0, 1, 2].map(|part| starts[at + part]));
                    End::Until(Closer { text: &closer.text, parts, stands: *stands })
                }
            };
            Effect {
                end,
                pop: token.pop,
                push: token.push.as_ref().map(|mode| self.mode(mode).unwrap_or(MAIN)),
                is_comment: token.comment,
                has_keywords: hosts.contains(index),
                waits: self.waiting.contains(index),
                own_start: self.own_contests.get(&index).map_or(DEAD, |&contest| starts[contest]),
            }
        };
        (0..self.kinds.len()).map(effect).collect()
    }
}
