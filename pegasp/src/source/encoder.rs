//! From changed text back to the bytes of a file.

use super::BOM;
use super::codec::Codec;
use super::cookie::Cookie;
use super::table::Table;
use crate::Span;

/// Writes text as a given file has it.
pub(crate) struct Encoder<'s> {
    bom: &'static [u8],
    bytes: &'s [u8],
    /// None for UTF-8.
    table: Option<&'static Table>,
}

impl<'s> Encoder<'s> {
    /// For a file that can be decoded.
    pub fn of(file: &'s [u8]) -> Encoder<'s> {
        if let Some(bytes) = file.strip_prefix(BOM) {
            return Encoder { bom: BOM, bytes, table: None };
        }
        let cookie = Cookie::find(file).filter(|cookie| cookie.name != "utf-8");
        let codec = cookie.and_then(|cookie| Codec::named(cookie.name).ok());
        Encoder { bom: &[], bytes: file, table: codec.and_then(Codec::sequences) }
    }

    pub fn has(&self, character: char) -> bool {
        self.table.is_none_or(|table| table.encode(character).is_some())
    }

    /// The bytes of `text`, which `edits` make of the file's, or a character that its encoding lacks.
    /// What they leave is copied and not encoded again, since some characters have two sequences.
    pub fn encode<E: Iterator<Item = (Span, String)>>(
        &self,
        text: &str,
        edits: impl FnOnce() -> E,
    ) -> Result<Vec<u8>, char> {
        let Some(table) = self.table else { return Ok([self.bom, text.as_bytes()].concat()) };
        let (mut out, mut rest, mut decoded) = (Vec::new(), self.bytes, String::new());
        let mut pass = |offset: u32| {
            let from = rest;
            while decoded.len() < offset as usize
                && let Some(length) = table.decode_sequence(rest, &mut decoded)
            {
                rest = &rest[length..];
            }
            &from[..from.len() - rest.len()]
        };
        for (span, text) in edits() {
            out.extend(pass(span.start));
            pass(span.end);
            for character in text.chars() {
                out.extend(table.encode(character).ok_or(character)?);
            }
        }
        out.extend(rest);
        Ok(out)
    }
}
