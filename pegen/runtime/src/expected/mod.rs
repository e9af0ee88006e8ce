//! Which tokens would have done where a parse got stuck.
//!
//! This follows an [outline](outline::Outline) of the grammar and not the generated code, so the
//! answer is the same with any passes, and in `pegen run`.

pub mod outline;
mod search;
mod wording;

use outline::{Outline, Progress, Veto};

use crate::lexer::Gap;
use crate::lexer::patterns::Patterns;
use crate::{TokenKind, Tokens};

/// What would have got a parse further.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expected<K> {
    /// Each kind of token that would, unless an action refuses it.
    pub kinds: Vec<K>,
    /// A few words for them, such as `an expression` and `')'`.
    pub words: Vec<String>,
    /// The index of the innermost bracket that is open there.
    pub(crate) opener: Option<usize>,
    /// Whether its closer is among the kinds.
    pub(crate) wants_closer: bool,
    /// What the text before the token failed to be.
    pub(crate) gap: Option<Gap>,
}

impl<K> Default for Expected<K> {
    fn default() -> Self {
        Expected {
            kinds: Vec::new(),
            words: Vec::new(),
            opener: None,
            wants_closer: false,
            gap: None,
        }
    }
}

/// A parse that got stuck.
pub struct Stuck<'s, K> {
    pub outline: &'s Outline<'s>,
    pub patterns: &'s Patterns<'s, K>,
    /// The rule that it started with.
    pub rule: usize,
    pub source: &'s str,
    pub tokens: &'s Tokens<K>,
    /// The index of the furthest token examined.
    pub at: usize,
    pub vetoes: &'s [Veto],
    /// What need not be matched again.
    pub progress: &'s [Progress],
}

impl<K: TokenKind> Stuck<'_, K> {
    /// Tries every kind of token in the place of the one that is there.
    pub fn expected(&self) -> Expected<K> {
        let found = search::search(self);
        let is_wished = |kind: &K| found.wishes.iter().any(|it| it.kinds.contains(kind.index()));
        let kinds: Vec<K> = self.patterns.kinds.iter().copied().filter(is_wished).collect();
        let bracket = |kind: &K| self.outline.brackets.get(kind.index()).copied().unwrap_or(0);
        let mut closed = 0;
        let opener = self.tokens.kinds().iter().take(self.at).rposition(|kind| {
            closed -= i32::from(bracket(kind).signum());
            closed < 0
        });
        let closer = opener.map(|index| -bracket(&self.tokens.kinds()[index]));
        Expected {
            words: wording::words(&found, self.patterns.kinds),
            wants_closer: kinds.iter().any(|kind| Some(bracket(kind)) == closer),
            gap: found.gap,
            kinds,
            opener,
        }
    }
}
