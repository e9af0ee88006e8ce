//! The values of tokens. Each function takes text that its token's pattern has matched.

use std::array;

use pegasp_runtime::{Arena, Error, Span};

use crate::Value;

/// An integer, or the nearest float where `i64` cannot hold it. `-0` keeps its sign.
#[inline(always)]
pub fn integer(text: &str) -> Option<Value<'static>> {
    match short_integer(text.as_bytes()).or_else(|| text.parse().ok()) {
        Some(value) if text != "-0" => Some(Value::Integer(value)),
        _ => float(text).map(Value::Float),
    }
}

/// An integer of up to 8 digits, by no branch on how many: the processor would often miss that.
#[inline(always)]
fn short_integer(text: &[u8]) -> Option<i64> {
    let is_negative = *text.first()? == b'-';
    let digits = &text[usize::from(is_negative)..];
    let last = digits.len().checked_sub(1).filter(|&last| last < 8)?;
    let word = u64::from_le_bytes(array::from_fn(|index| digits[index.min(last)]));
    let ones = (word & 0x0f0f_0f0f_0f0f_0f0f) << (8 * (7 - last));
    let hundreds = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let myriads = (hundreds.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    let value = (myriads.wrapping_mul(10_000 << 32 | 1) >> 32) as i64;
    Some(if is_negative { -value } else { value })
}

/// The nearest float, if it is finite.
#[inline]
pub fn float(text: &str) -> Option<f64> {
    text.parse().ok().filter(|value: &f64| value.is_finite())
}

/// The inside of a string that has no escapes.
#[inline]
pub fn unquote(text: &str) -> &str {
    &text[1..text.len() - 1]
}

/// The inside of any string. Half of a surrogate pair, alone, becomes U+FFFD.
pub fn unescape<'a>(text: &str, arena: &'a Arena) -> &'a str {
    let mut rest = unquote(text);
    let mut decoded = String::with_capacity(rest.len());
    while let Some(backslash) = memchr::memchr(b'\\', rest.as_bytes()) {
        decoded.push_str(&rest[..backslash]);
        let (c, length) = escape(&rest[backslash..]).unwrap_or((char::REPLACEMENT_CHARACTER, 6));
        decoded.push(c);
        rest = &rest[backslash + length..];
    }
    decoded.push_str(rest);
    arena.alloc_str(&decoded)
}

/// The character of the escape that `text` starts with, and the length of the escape.
fn escape(text: &str) -> Option<(char, usize)> {
    let c = match text.as_bytes().get(1)? {
        b'b' => '\u{8}',
        b'f' => '\u{c}',
        b'n' => '\n',
        b'r' => '\r',
        b't' => '\t',
        &byte @ (b'"' | b'\\' | b'/') => char::from(byte),
        _ => {
            let first = code_unit(text)?;
            return match char::from_u32(first.into()) {
                Some(c) => Some((c, 6)),
                None => {
                    Some((char::decode_utf16([first, code_unit(&text[6..])?]).next()?.ok()?, 12))
                }
            };
        }
    };
    Some((c, 2))
}

/// The value of the `\uXXXX` that `text` starts with.
fn code_unit(text: &str) -> Option<u16> {
    let mut digits = text.strip_prefix("\\u")?.get(..4)?.chars();
    digits.try_fold(0, |unit, digit| Some(unit << 4 | digit.to_digit(16)? as u16))
}

/// Why no string starts at the character where the lexer gave up, if that is a quote.
pub(crate) fn flaw_in_string(source: &str, stray: Span) -> Option<Error> {
    let mut chars = source[stray.start as usize..].strip_prefix('"')?.chars();
    loop {
        let rest = chars.as_str();
        let at = source.len() - rest.len();
        let message = match chars.next() {
            None | Some('\r' | '\n') => {
                return Some(Error::new(stray, "this string is not closed on its line"));
            }
            Some('\\') if escape(rest).is_some() || code_unit(rest).is_some() => {
                chars.next();
                continue;
            }
            Some('\\') => "this escape is not valid",
            Some(..' ') => "a control character in a string must be escaped",
            Some(_) => continue,
        };
        return Some(Error::new(Span::new(at, at + 1), message));
    }
}
