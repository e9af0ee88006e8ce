//! Character classes and names, at the Unicode version of CPython 3.15, which is 17.
//!
//! The crates that offer these follow the newest Unicode, and pinning one would constrain every
//! user's other dependencies. So `tools/write_tables.py` writes the tables from CPython.

mod names;
#[rustfmt::skip]
mod tables;

pub use names::character_named;
use pegasp_runtime::Arena;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfkc_quick};

/// Whether a name can start with `c`.
#[inline]
pub fn is_identifier_start(c: char) -> bool {
    static SET: CharSet = CharSet::new(tables::IDENTIFIER_START);
    SET.contains(c)
}

/// Whether `c` can follow the first character of a name.
#[inline]
pub fn is_identifier_continue(c: char) -> bool {
    static SET: CharSet = CharSet::new(tables::IDENTIFIER_CONTINUE);
    SET.contains(c)
}

/// Whether `repr` shows `c` as it is: Python's `str.isprintable`.
#[inline]
pub fn is_printable(c: char) -> bool {
    static SET: CharSet = CharSet::new(tables::PRINTABLE);
    SET.contains(c)
}

/// The NFKC form of a name, by which Python knows it. A name in that form already is borrowed.
pub fn normalize_identifier<'a>(name: &'a str, arena: &'a Arena) -> &'a str {
    static INERT: CharSet = CharSet::new(tables::INERT_IN_NFKC);
    if name.chars().all(|c| INERT.contains(c)) || is_nfkc_quick(name.chars()) == IsNormalized::Yes {
        return name;
    }
    bumpalo::collections::String::from_iter_in(name.nfkc(), arena).into_bump_str()
}

const BITMAP_WORDS: usize = 0x1_0000 / 64;

/// A set of characters: one bit each in the basic plane, and a search above it.
struct CharSet {
    bitmap: [u64; BITMAP_WORDS],
    /// Where ranges start and where they have ended, in turn.
    bounds: &'static [u32],
}

impl CharSet {
    const fn new(bounds: &'static [u32]) -> CharSet {
        let mut bitmap = [0; BITMAP_WORDS];
        // Each bound flips all the bits from it on: here those of its own word, then the rest.
        let (mut word, mut passed) = (0, 0);
        while word < BITMAP_WORDS {
            bitmap[word] = if passed % 2 == 1 { u64::MAX } else { 0 };
            while passed < bounds.len() && bounds[passed] as usize / 64 == word {
                bitmap[word] ^= u64::MAX << (bounds[passed] % 64);
                passed += 1;
            }
            word += 1;
        }
        CharSet { bitmap, bounds }
    }

    #[inline]
    fn contains(&self, c: char) -> bool {
        let code = u32::from(c);
        match self.bitmap.get(code as usize / 64) {
            Some(word) => word >> (code % 64) & 1 == 1,
            None => self.bounds.partition_point(|&bound| bound <= code) % 2 == 1,
        }
    }
}
