//! Short searches. They are inlined, since most end before a call of `memchr` would have begun.

use wide::u8x16;

const BLOCK: usize = 32;

/// The mask of the bytes of a block that are among `wanted`.
#[inline(always)]
fn mask<const N: usize>(block: &[u8; BLOCK], wanted: [u8; N]) -> u32 {
    let lane = |bytes: [u8; 16]| {
        let hit = |byte: &u8| u8x16::from_array(bytes).simd_eq(u8x16::splat(*byte));
        wanted.iter().map(hit).fold(u8x16::splat(0), |all, hits| all | hits).to_bitmask()
    };
    let lanes = block.as_chunks::<16>().0;
    lane(lanes[0]) | lane(lanes[1]) << 16
}

/// The offset of the first byte from `at` on that is (or is not) among `wanted`, or else the end.
#[inline(always)]
fn first<const N: usize>(bytes: &[u8], mut at: usize, wanted: [u8; N], is_among: bool) -> usize {
    while let Some(block) = bytes.get(at..).and_then(<[u8]>::first_chunk) {
        let hits = if is_among { mask(block, wanted) } else { !mask(block, wanted) };
        if hits != 0 {
            return at + hits.trailing_zeros() as usize;
        }
        at += BLOCK;
    }
    let is_hit = |&at: &usize| wanted.iter().any(|&byte| byte == bytes[at]) == is_among;
    (at..bytes.len()).find(is_hit).unwrap_or(at.max(bytes.len()))
}

/// The offset of the first of `wanted` from `at` on, or else the end, or `at` if that is
/// further.
#[inline(always)]
pub(super) fn find<const N: usize>(bytes: &[u8], at: usize, wanted: [u8; N]) -> usize {
    first(bytes, at, wanted, true)
}

/// The offset after the run of `byte` at `at`.
#[inline(always)]
pub(super) fn skip(bytes: &[u8], at: usize, byte: u8) -> usize {
    first(bytes, at, [byte], false)
}
