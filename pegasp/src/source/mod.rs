//! From the bytes of a file to text, by the rules of the language.

mod codec;
mod cookie;
mod encoder;
mod reader;
mod table;
#[cfg(test)]
mod tests;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/source.md")]
struct Manual;

use std::borrow::Cow;

use codec::Codec;
use cookie::Cookie;
pub(crate) use encoder::Encoder;
pub use reader::Reader;

use crate::error::{Draft, Finding, FindingKind, Stage, SyntaxError};
use crate::{LineIndex, Span};

const BOM: &[u8] = "\u{feff}".as_bytes();

/// Python source, as text or as the bytes of a file. Both kinds convert to it with `into`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source<'s> {
    /// Text, taken as it is: a coding comment means nothing, and a BOM is an invalid character.
    Text(Cow<'s, str>),
    /// UTF-8, with or without a BOM, unless a coding comment names another encoding.
    Bytes(Cow<'s, [u8]>),
}

impl<'s> Source<'s> {
    /// The text that spans refer to: decoded and without its BOM, but with its own line endings.
    /// UTF-8 is not copied.
    ///
    /// # Errors
    ///
    /// CPython's error for a NUL, an unknown encoding or bytes that do not fit the encoding. Also
    /// if the encoding is not supported, or the source is longer than [`Span::MAX_SOURCE_LEN`].
    /// The error's span refers to [`Source::to_string_lossy`].
    #[inline]
    pub fn decode(self) -> Result<Cow<'s, str>, SyntaxError> {
        self.decode_for_mode(true)
    }

    /// CPython ends a module's last line before it decodes, which shows in some of its messages.
    #[inline]
    pub(crate) fn decode_for_mode(self, is_module: bool) -> Result<Cow<'s, str>, SyntaxError> {
        check_length(self.as_bytes())?;
        if memchr::memchr(0, self.as_bytes()).is_some() {
            return Err(self.null_byte());
        }
        match self {
            Source::Text(text) => Ok(text),
            Source::Bytes(bytes) => decode_bytes(bytes, is_module),
        }
    }

    /// What [`decode`](Source::decode) gives, with U+FFFD for whatever it cannot decode.
    /// It is for showing the source of an error.
    pub fn to_string_lossy(&self) -> Cow<'_, str> {
        let bytes = match self {
            Source::Text(text) => return Cow::Borrowed(text),
            Source::Bytes(bytes) => bytes,
        };
        if let Some(utf8) = bytes.strip_prefix(BOM) {
            return String::from_utf8_lossy(utf8);
        }
        match Cookie::find(bytes).and_then(|cookie| Codec::named(cookie.name).ok()) {
            Some(codec) => codec.decode_lossy(bytes),
            None => String::from_utf8_lossy(bytes),
        }
    }

    /// The encoding of bytes, as Python's `tokenize` names it. Text has none.
    pub fn encoding(&self) -> Option<&str> {
        let Source::Bytes(bytes) = self else { return None };
        Some(Cookie::find(bytes).map_or("utf-8", |cookie| cookie.name))
    }

    #[inline]
    fn as_bytes(&self) -> &[u8] {
        match self {
            Source::Text(text) => text.as_bytes(),
            Source::Bytes(bytes) => bytes,
        }
    }

    #[cold]
    fn null_byte(&self) -> SyntaxError {
        let at = self.to_string_lossy().find('\0').unwrap_or_default();
        let msg = "source code string cannot contain null bytes".into();
        unplaced(FindingKind::NullByte, msg, Span::new(at, at + 1)).into()
    }
}

macro_rules! source_from {
    ($($from:ty => $variant:ident),*) => {$(
        impl<'s> From<$from> for Source<'s> {
            #[inline]
            fn from(source: $from) -> Source<'s> {
                Source::$variant(source.into())
            }
        }
    )*};
}

source_from!(
    &'s str => Text, &'s String => Text, String => Text, Cow<'s, str> => Text,
    &'s [u8] => Bytes, &'s Vec<u8> => Bytes, Vec<u8> => Bytes, Cow<'s, [u8]> => Bytes
);

impl<'s, const N: usize> From<&'s [u8; N]> for Source<'s> {
    #[inline]
    fn from(source: &'s [u8; N]) -> Source<'s> {
        source.as_slice().into()
    }
}

#[inline]
fn check_length(source: &[u8]) -> Result<(), SyntaxError> {
    if source.len() > Span::MAX_SOURCE_LEN { Err(too_long()) } else { Ok(()) }
}

fn decode_bytes(mut bytes: Cow<'_, [u8]>, is_module: bool) -> Result<Cow<'_, str>, SyntaxError> {
    let has_bom = bytes.starts_with(BOM);
    if has_bom {
        match &mut bytes {
            Cow::Borrowed(bytes) => *bytes = &bytes[BOM.len()..],
            Cow::Owned(bytes) => drop(bytes.drain(..BOM.len())),
        }
    }
    let Some(cookie) = Cookie::find(&bytes).filter(|cookie| cookie.name != "utf-8") else {
        return from_utf8(bytes).map_err(|bytes| not_utf8(&bytes));
    };
    if has_bom {
        return Err(conflict_with_bom(&bytes, &cookie));
    }
    let codec = Codec::named(cookie.name)
        .map_err(|(kind, msg)| from_codec(kind, msg, cookie.span(&bytes)))?;
    let text = codec
        .decode(bytes, is_module)
        .map_err(|(msg, span)| from_codec(FindingKind::UndecodableBytes, msg, span))?;
    check_length(text.as_bytes())?;
    Ok(text)
}

/// The same buffer as text, or the bytes back if they are not UTF-8.
fn from_utf8(bytes: Cow<'_, [u8]>) -> Result<Cow<'_, str>, Cow<'_, [u8]>> {
    match bytes {
        Cow::Borrowed(slice) => simdutf8::basic::from_utf8(slice).map(Cow::from).or(Err(bytes)),
        Cow::Owned(vec) if simdutf8::basic::from_utf8(&vec).is_ok() => {
            // SAFETY: the guard has just validated these bytes. The safe conversion would do so
            // again, and several times more slowly on text that is not ASCII.
            Ok(Cow::Owned(unsafe { String::from_utf8_unchecked(vec) }))
        }
        Cow::Owned(_) => Err(bytes),
    }
}

/// The span of the U+FFFD that stands for bad bytes at an offset of the lossy text.
fn replacement_at(offset: usize) -> Span {
    Span::new(offset, offset + char::REPLACEMENT_CHARACTER.len_utf8())
}

fn unplaced(kind: FindingKind, message: String, span: Span) -> Finding {
    Finding::unplaced(Draft { kind, stage: Stage::Decoding, message, place: span }, span)
}

#[cold]
fn too_long() -> SyntaxError {
    let msg = format!("source code is longer than the limit of {} bytes", Span::MAX_SOURCE_LEN);
    unplaced(FindingKind::SourceTooLong, msg, Span::new(0, 0)).into()
}

#[cold]
fn from_codec(kind: FindingKind, msg: String, span: Span) -> SyntaxError {
    Finding { lineno: Some(0), offset: Some(-1), ..unplaced(kind, msg, span) }.into()
}

#[cold]
fn not_utf8(bytes: &[u8]) -> SyntaxError {
    let at = bytes.utf8_chunks().next().map_or(0, |chunk| chunk.valid().len());
    let line_end = memchr::memchr2(b'\n', b'\r', &bytes[at..]).map_or(bytes.len(), |end| at + end);
    let text = String::from_utf8_lossy(&bytes[..line_end]);
    let (lineno, column) = LineIndex::new(&text[..at]).line_and_column(at as u32);
    let line = &text[at - column..];
    let offset = line[..column].chars().count() + 1;
    let msg = format!(
        "Non-UTF-8 code starting with '\\x{:02x}' on line {lineno}, but no encoding declared; \
         see https://peps.python.org/pep-0263/ for details",
        bytes[at]
    );
    let error = unplaced(FindingKind::UndecodableBytes, msg, replacement_at(at));
    on_line(error, lineno, line, (offset, offset))
}

#[cold]
fn conflict_with_bom(bytes: &[u8], cookie: &Cookie) -> SyntaxError {
    let line = String::from_utf8_lossy(cookie.line);
    let msg = format!("encoding problem: {} with BOM", cookie.name);
    // CPython's end is one byte short on the first line.
    let counted = &cookie.line[..cookie.line.len() - usize::from(cookie.lineno == 1)];
    let end = counted.iter().filter(|byte| !matches!(byte, 0x80..=0xbf)).count() + 1;
    let error = unplaced(FindingKind::ConflictingEncoding, msg, cookie.span(bytes));
    on_line(error, cookie.lineno, &line, (0, end))
}

fn on_line(error: Finding, lineno: usize, line: &str, offsets: (usize, usize)) -> SyntaxError {
    SyntaxError::from(Finding {
        lineno: Some(lineno as i32),
        offset: Some(offsets.0 as i32),
        end_lineno: Some(lineno as i32),
        end_offset: Some(offsets.1 as i32),
        text: Some(line.to_owned()),
        ..error
    })
}
