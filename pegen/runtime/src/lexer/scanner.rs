//! Runs the scanner: the automaton of the main mode as code, for the tokens that suit that.

use wide::u8x16;

use super::{Lexer, TokenKind};
use crate::Span;

/// Gives the kind of the first token and what follows it, or `None` to leave it to the tables.
pub type Scanner<K> = fn(&[u8]) -> Option<(K, &[u8])>;

/// The rest from the first byte in one of the ranges `stops`. It is `None` close to the end.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn after_run<'s>(mut rest: &'s [u8], stops: &[(u8, u8)]) -> Option<&'s [u8]> {
    loop {
        let bytes = u8x16::from_array(*rest.first_chunk()?);
        let within = stops.iter().fold(u8x16::splat(0), |within, &(low, high)| {
            let above = bytes - u8x16::splat(low);
            within | above.min(u8x16::splat(high - low)).simd_eq(above)
        });
        let found = within.to_bitmask() as u16;
        if found != 0 {
            return Some(&rest[found.trailing_zeros() as usize..]);
        }
        rest = &rest[16..];
    }
}

impl<K: TokenKind> Lexer<'_, K> {
    /// Takes tokens for as long as the scanner can, without counting brackets.
    #[inline(never)]
    pub(super) fn take_scanned_tokens(&mut self) {
        let Some(scan) = K::SCANNER else { return };
        let source = self.source.as_bytes();
        let offset = |rest: &[u8]| rest.as_ptr().addr() - source.as_ptr().addr();
        let mut rest = &source[self.at..];
        loop {
            self.tokens.make_room(1);
            let (mut len, room) = (self.tokens.len, self.tokens.kinds.len());
            let (kinds, spans) = (&mut self.tokens.kinds[..room], &mut self.tokens.spans[..room]);
            while len < room {
                let Some((kind, after)) = scan(rest).filter(|it| it.0.is_plain()) else { break };
                if !kind.is_skipped() {
                    (kinds[len], spans[len]) = (kind, Span::new(offset(rest), offset(after)));
                    len += 1;
                }
                rest = after;
            }
            (self.tokens.len, self.at) = (len, offset(rest));
            if len < room {
                return;
            }
        }
    }
}
