//! Sets of token kinds, by their indexes.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

/// The most kinds of token that a grammar can have.
pub const MAX_KINDS: usize = 1024;

/// A set of kinds. A complement also holds indexes that no kind has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TokenSet(pub [u128; MAX_KINDS / 128]);

impl TokenSet {
    pub const NONE: TokenSet = TokenSet([0; MAX_KINDS / 128]);
    pub const ALL: TokenSet = TokenSet([u128::MAX; MAX_KINDS / 128]);

    pub fn of(kind: usize) -> TokenSet {
        TokenSet::from_iter([kind])
    }

    #[inline]
    pub fn contains(&self, kind: usize) -> bool {
        self.0[kind / 128] >> (kind % 128) & 1 == 1
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::NONE
    }

    pub fn overlaps(&self, other: TokenSet) -> bool {
        !(*self & other).is_empty()
    }

    pub fn covers(&self, other: TokenSet) -> bool {
        *self & other == other
    }

    fn zip(mut self, other: TokenSet, combine: fn(u128, u128) -> u128) -> TokenSet {
        let mut word = 0;
        // A plain loop, since build scripts run this unoptimised.
        while word < self.0.len() {
            self.0[word] = combine(self.0[word], other.0[word]);
            word += 1;
        }
        self
    }
}

impl FromIterator<usize> for TokenSet {
    fn from_iter<I: IntoIterator<Item = usize>>(kinds: I) -> TokenSet {
        let mut set = TokenSet::NONE;
        for kind in kinds {
            set.0[kind / 128] |= 1 << (kind % 128);
        }
        set
    }
}

impl BitOr for TokenSet {
    type Output = TokenSet;

    fn bitor(self, other: TokenSet) -> TokenSet {
        self.zip(other, |a, b| a | b)
    }
}

impl BitOrAssign for TokenSet {
    fn bitor_assign(&mut self, other: TokenSet) {
        *self = *self | other;
    }
}

impl BitAnd for TokenSet {
    type Output = TokenSet;

    fn bitand(self, other: TokenSet) -> TokenSet {
        self.zip(other, |a, b| a & b)
    }
}

impl Not for TokenSet {
    type Output = TokenSet;

    fn not(self) -> TokenSet {
        self.zip(self, |a, _| !a)
    }
}
