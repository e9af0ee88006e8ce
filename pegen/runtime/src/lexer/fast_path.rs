//! Lexes names, keywords and one-byte operators without a branch that depends on them.
//!
//! Lexing is bound by branch misses. This path classifies 64 bytes at once into bit masks of token
//! starts and ends, and walks the set bits. It stops at any token that it cannot be sure of, which
//! leaves logos as the definition of the tokens.

use std::hint::select_unpredictable;

use wide::{i8x16, u8x16};

use super::{Lexer, TokenKind};
use crate::Span;

const BLOCK: usize = 64;
/// A block, and the bytes after it that reading a word at its last byte touches.
const WINDOW: usize = BLOCK + 8;

/// The tables of the fast path. The generator derives them from the grammar's tokens.
pub struct FastPath<K> {
    /// By first byte, the kind of a token that is no keyword; then by slot, that of a keyword.
    pub kinds: [K; 512],
    /// By first byte, the [`nesting`](TokenKind::nesting) of a token.
    pub nesting: [i8; 256],
    /// A token is left to logos if its first byte's class shares a bit with
    /// [`extends`](FastPath::extends) of the byte after it.
    pub classes: [u16; 256],
    /// The classes of token that a byte could make longer.
    pub extends: [u16; 256],
    /// The keywords of up to 8 bytes, as little-endian words padded with zeros. A word's slot is
    /// the top byte of its product with `multiplier`.
    pub keywords: [u64; 256],
    /// The factor for which no two keywords share a slot.
    pub multiplier: u64,
    /// The length of the longest name that the tables can tell from a keyword.
    pub longest_name: usize,
    /// Whether a space between tokens is always skipped.
    pub skips_spaces: bool,
    /// Whether a tab is too.
    pub skips_tabs: bool,
}

/// By a token's length less one, the mask of its bytes in a word; none if it is too long to fit.
const WORD_MASKS: [u64; BLOCK] = {
    let mut masks = [0; BLOCK];
    let mut last = 0;
    while last < 8 {
        masks[last] = u64::MAX >> (56 - 8 * last);
        last += 1;
    }
    masks
};

/// The masks of the bytes of names, and of the skipped blanks, in a block.
#[inline(always)]
fn classify<K>(window: &[u8; WINDOW], tables: &FastPath<K>) -> (u64, u64) {
    let (mut names, mut blanks) = (0, 0);
    for (lane, bytes) in window.as_chunks::<16>().0.iter().enumerate() {
        let bytes = u8x16::from_array(*bytes);
        let is = |byte| bytes.simd_eq(u8x16::splat(byte));
        // Moves `low` to the least signed byte, so that one comparison tests both bounds.
        let within = |bytes: u8x16, low: u8, high: u8| {
            let moved = (bytes + u8x16::splat(0x80 - low)).to_array().map(u8::cast_signed);
            let bound = i8x16::splat(i8::MIN + (high - low + 1).cast_signed());
            u8x16::from_array(
                bound.simd_gt(i8x16::from_array(moved)).to_array().map(i8::cast_unsigned),
            )
        };
        let letters = within(bytes | u8x16::splat(0x20), b'a', b'z');
        let name = letters | within(bytes, b'0', b'9') | is(b'_');
        names |= u64::from(name.to_bitmask()) << (16 * lane);
        if tables.skips_spaces {
            let blank = if tables.skips_tabs { is(b' ') | is(b'\t') } else { is(b' ') };
            blanks |= u64::from(blank.to_bitmask()) << (16 * lane);
        }
    }
    (names, blanks)
}

impl<K: TokenKind> Lexer<'_, K> {
    /// Takes tokens and skips blanks for as long as the fast path can. It may take none.
    #[inline(always)]
    pub fn take_simple_tokens(&mut self) {
        let Some(tables) = K::FAST_PATH else { return };
        let mut padded;
        loop {
            let rest = &self.source.as_bytes()[self.at..];
            let window = match rest.first_chunk() {
                Some(window) => window,
                None => {
                    // The tables stop at a zero byte, so no token reaches into the padding.
                    padded = [0; WINDOW];
                    padded[..rest.len()].copy_from_slice(rest);
                    &padded
                }
            };
            if !self.take_block(window, tables) {
                return;
            }
        }
    }

    /// Takes the tokens of one block, and tells whether it got through all of them.
    #[inline(always)]
    fn take_block(&mut self, window: &[u8; WINDOW], tables: &FastPath<K>) -> bool {
        self.tokens.make_room(BLOCK);
        let len = self.tokens.len;
        let kinds = &mut self.tokens.kinds[len..len + BLOCK];
        let spans = &mut self.tokens.spans[len..len + BLOCK];

        let (names, blanks) = classify(window, tables);
        let others = !(names | blanks);
        let mut firsts = names & !(names << 1) | others;
        let mut lasts = names & !(names >> 1) | others;

        let (base, mut nesting, mut count) = (self.at, self.nesting, 0);
        self.nesting_bound = self.nesting_bound.max(nesting + BLOCK as i32);

        let stop = loop {
            if firsts == 0 {
                break BLOCK;
            }
            let first = firsts.trailing_zeros() as usize;
            let last = (lasts | 1 << (BLOCK - 1)).trailing_zeros() as usize;
            let byte = usize::from(window[first]);
            // A name that the block cuts short stops here too: the next byte extends it.
            if tables.classes[byte] & tables.extends[usize::from(window[last + 1])] != 0
                || (tables.longest_name < BLOCK && last - first >= tables.longest_name)
            {
                break first;
            }
            let word = window[first..].first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes));
            let word = word & WORD_MASKS[last.wrapping_sub(first) % BLOCK];
            let slot = (word.wrapping_mul(tables.multiplier) >> 56) as usize;
            // The choice is between indexes: one between loads would be turned into a branch.
            let index = select_unpredictable(tables.keywords[slot] == word, 256 + slot, byte);
            kinds[count % BLOCK] = tables.kinds[index];
            spans[count % BLOCK] = Span::new(base + first, base + last + 1);
            nesting += i32::from(tables.nesting[byte]);
            count += 1;
            firsts &= firsts - 1;
            lasts &= lasts.wrapping_sub(1);
        };
        self.tokens.len += count;
        self.nesting = nesting;
        self.at += stop;
        stop == BLOCK
    }
}
