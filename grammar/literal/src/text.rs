//! Python's `str`, which can hold what Rust's cannot.

use std::borrow::Cow;
use std::fmt;

use pegasp_runtime::Arena;

/// A Python `str`: any code points, lone surrogates such as `'\ud800'` among them.
///
/// It displays as its text, with U+FFFD for each surrogate.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Text<'a>(Form<'a>);

/// Each text has one form, so that equality can be derived.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Form<'a> {
    Utf8(&'a str),
    WithSurrogates(&'a [u32]),
}

impl<'a> Text<'a> {
    /// The text with these code points, or `None` if one is above U+10FFFF.
    pub fn from_code_points(arena: &'a Arena, code_points: &[u32]) -> Option<Text<'a>> {
        if code_points.iter().any(|&code| code > char::MAX as u32) {
            return None;
        }
        let text: Option<String> = code_points.iter().map(|&code| char::from_u32(code)).collect();
        Some(Text(match text {
            Some(text) => Form::Utf8(arena.alloc_str(&text)),
            None => Form::WithSurrogates(arena.alloc_slice_copy(code_points)),
        }))
    }

    /// The pieces joined, in `arena`. As in Python, two surrogates that meet stay two.
    pub fn concat(arena: &'a Arena, pieces: &[Text<'_>]) -> Text<'a> {
        let length: Option<usize> = pieces.iter().map(|piece| piece.as_str().map(str::len)).sum();
        let Some(length) = length else {
            let codes: Vec<u32> = pieces.iter().flat_map(|piece| piece.code_points()).collect();
            return Text(Form::WithSurrogates(arena.alloc_slice_copy(&codes)));
        };
        let mut joined = bumpalo::collections::String::with_capacity_in(length, arena);
        pieces.iter().filter_map(|piece| piece.as_str()).for_each(|piece| joined.push_str(piece));
        joined.into_bump_str().into()
    }

    /// The text, unless it holds a surrogate.
    #[inline]
    pub fn as_str(self) -> Option<&'a str> {
        match self.0 {
            Form::Utf8(text) => Some(text),
            Form::WithSurrogates(_) => None,
        }
    }

    /// The text, with U+FFFD for each surrogate.
    pub fn to_string_lossy(self) -> Cow<'a, str> {
        let lossy = |code| char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER);
        self.as_str().map_or_else(|| self.code_points().map(lossy).collect(), Cow::Borrowed)
    }

    /// Whether it is `''`.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.as_str().is_some_and(str::is_empty)
    }

    /// The code points, in order.
    pub fn code_points(self) -> CodePoints<'a> {
        let (text, codes) = match self.0 {
            Form::Utf8(text) => (text, &[][..]),
            Form::WithSurrogates(codes) => ("", codes),
        };
        CodePoints { chars: text.chars(), codes: codes.iter() }
    }
}

impl Default for Text<'_> {
    fn default() -> Self {
        "".into()
    }
}

impl<'a> From<&'a str> for Text<'a> {
    #[inline]
    fn from(text: &'a str) -> Text<'a> {
        Text(Form::Utf8(text))
    }
}

impl PartialEq<&str> for Text<'_> {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == Some(other)
    }
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_string_lossy())
    }
}

impl fmt::Debug for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::Value::Str(*self).write_repr(f)
    }
}

/// The code points of a [`Text`].
#[derive(Clone, Debug)]
pub struct CodePoints<'a> {
    // At least one of the two is empty.
    chars: std::str::Chars<'a>,
    codes: std::slice::Iter<'a, u32>,
}

impl Iterator for CodePoints<'_> {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        self.chars.next().map(u32::from).or_else(|| self.codes.next().copied())
    }
}
