//! Lexes names, keywords and one-byte operators without a branch that depends on them.
//!
//! Lexing is bound by branch misses. This path classifies 64 bytes at once into bit masks of token
//! starts and ends, and walks the set bits. It stops at any token that it cannot be sure of, which
//! leaves the automaton as the definition of the tokens.

use std::hint::select_unpredictable;

use wide::{i8x16, u8x16};

use super::{Lexer, TokenKind};
use crate::Span;

const BLOCK: usize = 64;
/// A block, and the bytes after it that reading a word at its last byte touches.
const WINDOW: usize = BLOCK + 8;

/// The tables of the fast path. The generator derives them from the grammar's tokens.
pub struct FastPath<K: 'static> {
    /// By first byte, the kind of a token that is no keyword; then by slot, that of a keyword.
    /// `NOTHING` there marks a word that takes a closer look, as a long keyword does.
    pub kinds: &'static [K],
    /// By first byte, the [`nesting`](TokenKind::nesting) of a token.
    pub nesting: [i8; 256],
    /// The fast path stops at a token whose first byte's class shares a bit with
    /// [`extends`](FastPath::extends) of the byte after it.
    pub classes: [u32; 256],
    /// The classes of token that a byte could make longer.
    pub extends: [u32; 256],
    /// By slot, the [`key`](FastPath::key) of a keyword. The slots are a power of two in number,
    /// and a key's slot is the top of its product with `multiplier`.
    pub keywords: &'static [u64],
    /// The factor for which no two keywords share a slot.
    pub multiplier: u64,
    /// Whether any slot has `NOTHING`.
    pub has_unsure_keywords: bool,
    /// Whether keywords match in either case.
    pub ignores_case: bool,
    /// The bytes that names have beside ASCII letters, digits and `_`.
    pub more_in_names: &'static [u8],
    /// The bytes that are always skipped between tokens.
    pub blanks: &'static [u8],
}

/// By a token's length less one, the mask of its bytes in a word.
const WORD_MASKS: [u64; BLOCK] = {
    let mut masks = [u64::MAX; BLOCK];
    let mut last = 0;
    while last < 8 {
        masks[last] = u64::MAX >> (56 - 8 * last);
        last += 1;
    }
    masks
};

impl<K> FastPath<K> {
    /// What stands for a token of ASCII in the table of keywords, given its first 8 bytes. It tells
    /// all the tokens apart that are no longer than that.
    #[inline(always)]
    pub fn key(start: [u8; 8], length: usize, ignores_case: bool) -> u64 {
        let lower_case = if ignores_case { u64::from_le_bytes([0x20; 8]) } else { 0 };
        let word = (u64::from_le_bytes(start) | lower_case) & WORD_MASKS[(length - 1) % BLOCK];
        word | u64::from(length > 8) << 63
    }

    /// The slot of a key, among so many.
    #[inline(always)]
    pub fn slot(key: u64, multiplier: u64, slots: usize) -> usize {
        (key.wrapping_mul(multiplier) >> (64 - slots.ilog2())) as usize
    }
}

/// The masks of the bytes of names, and of the skipped blanks, in a block.
#[inline(always)]
fn classify<K>(window: &[u8; WINDOW], tables: &FastPath<K>) -> (u64, u64) {
    let (mut names, mut blanks) = (0, 0);
    for (lane, bytes) in window.as_chunks::<16>().0.iter().enumerate() {
        let bytes = u8x16::from_array(*bytes);
        let is = |byte| bytes.simd_eq(u8x16::splat(byte));
        let is_any = |set: &[u8]| set.iter().fold(u8x16::splat(0), |any, &byte| any | is(byte));
        // Moves `low` to the least signed byte, so that one comparison tests both bounds.
        let within = |bytes: u8x16, low: u8, high: u8| {
            let moved = (bytes + u8x16::splat(0x80 - low)).to_array().map(u8::cast_signed);
            let bound = i8x16::splat(i8::MIN + (high - low + 1).cast_signed());
            u8x16::from_array(
                bound.simd_gt(i8x16::from_array(moved)).to_array().map(i8::cast_unsigned),
            )
        };
        let letters = within(bytes | u8x16::splat(0x20), b'a', b'z');
        let name = letters | within(bytes, b'0', b'9') | is(b'_') | is_any(tables.more_in_names);
        names |= u64::from(name.to_bitmask()) << (16 * lane);
        blanks |= u64::from(is_any(tables.blanks).to_bitmask()) << (16 * lane);
    }
    (names, blanks)
}

impl<K: TokenKind> Lexer<'_, K> {
    /// Takes tokens and skips blanks for as long as the fast path can. It may take none.
    #[inline(always)]
    pub fn take_simple_tokens(&mut self) {
        if let Some(tables) = K::FAST_PATH {
            self.take_blocks::<false>(tables);
        }
    }

    /// With `SCANS`, the scanner takes the plain tokens that the tables do not.
    #[inline(always)]
    pub(super) fn take_blocks<const SCANS: bool>(&mut self, tables: &FastPath<K>) {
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
            if !self.take_block::<SCANS>(window, tables) {
                return;
            }
        }
    }

    /// Takes the tokens that start in one block, and tells whether the next block may follow.
    #[inline(always)]
    fn take_block<const SCANS: bool>(
        &mut self,
        window: &[u8; WINDOW],
        tables: &FastPath<K>,
    ) -> bool {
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

        let (stop, goes_on) = loop {
            if firsts == 0 {
                break (BLOCK, true);
            }
            let first = firsts.trailing_zeros() as usize;
            let last = (lasts | 1 << (BLOCK - 1)).trailing_zeros() as usize;
            let byte = usize::from(window[first]);
            let start = window[first..].first_chunk().copied().unwrap_or_default();
            let key = FastPath::<K>::key(start, last.wrapping_sub(first) + 1, tables.ignores_case);
            let slot = FastPath::<K>::slot(key, tables.multiplier, tables.keywords.len());
            // The choice is between indexes: one between loads would be turned into a branch.
            let kind =
                tables.kinds[select_unpredictable(tables.keywords[slot] == key, 256 + slot, byte)];
            // A name that the block cuts short is extended too, by the next byte.
            let is_extended =
                tables.classes[byte] & tables.extends[usize::from(window[last + 1])] != 0;
            if !(is_extended || tables.has_unsure_keywords && kind == K::NOTHING) {
                kinds[count % BLOCK] = kind;
                spans[count % BLOCK] = Span::new(base + first, base + last + 1);
                nesting += i32::from(tables.nesting[byte]);
                count += 1;
                firsts &= firsts - 1;
                lasts &= lasts.wrapping_sub(1);
                continue;
            }
            let is_cut_short = last == BLOCK - 1 && first > 0;
            let Some(scan) = K::SCANNER.filter(|_| SCANS && !is_cut_short) else {
                break (first, is_cut_short);
            };
            let source = &self.source.as_bytes()[base..];
            let Some((kind, rest)) = scan(&source[first..]).filter(|it| it.0.is_plain()) else {
                break (first, false);
            };
            let end = source.len() - rest.len();
            kinds[count % BLOCK] = kind;
            spans[count % BLOCK] = Span::new(base + first, base + end);
            count += usize::from(!kind.is_skipped());
            if end >= BLOCK {
                break (end, true);
            }
            // The token may end inside a run of name bytes, whose rest then starts the next.
            firsts = (firsts | names & 1 << end) & u64::MAX << end;
            lasts &= u64::MAX << end;
        };
        self.tokens.len += count;
        self.nesting = nesting;
        self.at += stop;
        goes_on
    }
}
