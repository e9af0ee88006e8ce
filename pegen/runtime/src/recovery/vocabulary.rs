//! What recovery knows of a grammar, apart from what its parser tells.

use crate::token_set::TokenSet;

/// The tokens that a repair can insert, and where they can stand. The generator makes it.
#[derive(Clone, Copy, Debug)]
pub struct Vocabulary<'t> {
    /// The likeliest first.
    #[doc(hidden)]
    pub words: &'t [Word<'t>],
    /// By kind, the kinds that can follow it.
    #[doc(hidden)]
    pub follows: &'t [TokenSet],
    /// By kind, a number for the sort of bracket that it opens, its negative for a closer, or 0.
    #[doc(hidden)]
    pub brackets: &'t [i8],
    #[doc(hidden)]
    pub layout: TokenSet,
}

/// A token, and a text that lexes as it.
#[derive(Clone, Copy, Debug)]
pub struct Word<'t> {
    pub kind: u16,
    pub text: &'t str,
    pub role: Role,
    /// The kinds that the alternatives with this keyword need after it.
    pub awaits: &'t [u16],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// The token that is declared `(hole)`.
    Hole,
    /// Any other token with a regex.
    Sample,
    /// A literal without which something that has begun cannot end.
    Needed,
    Optional,
    /// It has the same neighbours as an earlier word, so it is not worth a try of its own.
    Twin,
}

impl<'t> Vocabulary<'t> {
    /// Whether the ends of lines are tokens.
    pub(super) fn has_layout(&self) -> bool {
        self.layout.len() > 1
    }

    pub(super) fn hole(&self) -> Option<&'t Word<'t>> {
        self.words.first().filter(|word| word.role == Role::Hole)
    }

    /// What stands in for skipped text.
    pub(super) fn filler(&self) -> Option<&'t Word<'t>> {
        self.hole().or_else(|| self.words.iter().find(|word| word.role == Role::Sample))
    }

    pub(super) fn bracket_of(&self, kind: u16) -> i8 {
        self.brackets.get(usize::from(kind)).copied().unwrap_or(0)
    }

    pub(super) fn bracket(&self, sort: i8) -> Option<&'t Word<'t>> {
        let words = self.words.iter().filter(|word| self.bracket_of(word.kind) == sort);
        words.min_by_key(|word| word.text.len())
    }

    pub(super) fn after(&self, kind: u16) -> &'t TokenSet {
        self.follows.get(usize::from(kind)).unwrap_or(&TokenSet::ALL)
    }
}
