//! Python's codecs: their names, and their errors.
//!
//! Python's codecs are not those of the web, which Rust's libraries implement: they differ in
//! which bytes are valid and in what some stand for. So `tools/write_codecs.py` writes
//! `codecs.txt` from CPython. There each codec starts with a line `@NAME KIND BASE ALIAS...`,
//! followed by the lines of its [`Table`], which add to those of the codec `BASE`.

use std::borrow::Cow;
use std::sync::{LazyLock, OnceLock};

use super::table::Table;
use super::{from_utf8, replacement_at};
use crate::{FindingKind, Span};

static CODECS: LazyLock<Vec<Codec>> = LazyLock::new(|| Codec::read_all(include_str!("codecs.txt")));

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Utf8,
    Ascii,
    /// One byte for each character.
    Charmap,
    Multibyte,
    /// Python has it, but it does not give text.
    Binary,
    /// Python has it, and we do not.
    Refused,
}

pub(super) struct Codec {
    name: &'static str,
    kind: Kind,
    base: &'static str,
    aliases: Vec<&'static str>,
    lines: &'static str,
    table: OnceLock<Table>,
}

impl Codec {
    /// A checkout may have given the file CRLF line ends.
    fn read_all(file: &'static str) -> Vec<Codec> {
        file.split("\n@")
            .skip(1)
            .map(|section| Codec::read(section.trim_end_matches('\r')))
            .collect()
    }

    fn read(section: &'static str) -> Codec {
        let (heading, lines) = section.split_once('\n').unwrap_or((section, ""));
        let words: Vec<&str> = heading.split_ascii_whitespace().collect();
        let kind = match words[1] {
            "utf-8" => Kind::Utf8,
            "ascii" => Kind::Ascii,
            "charmap" => Kind::Charmap,
            "multibyte" => Kind::Multibyte,
            "binary" => Kind::Binary,
            _ => Kind::Refused,
        };
        let (name, base, aliases) = (words[0], words[2], words[3..].to_vec());
        Codec { name, kind, base, aliases, lines, table: OnceLock::new() }
    }

    /// The codec that Python finds under a name, or the kind and the message of the error.
    pub fn named(name: &str) -> Result<&'static Codec, (FindingKind, String)> {
        let words: Vec<&str> = name.split(['-', '_']).filter(|word| !word.is_empty()).collect();
        let key = words.join("_").to_ascii_lowercase();
        let undotted = key.replace('.', "_");
        let is_key = |alias: &&str| *alias == key || *alias == undotted;
        let codec = CODECS
            .iter()
            .find(|codec| codec.name == key || codec.aliases.iter().any(is_key))
            .ok_or_else(|| (FindingKind::UnknownEncoding, format!("unknown encoding: {name}")))?;
        match codec.kind {
            Kind::Binary => Err((
                FindingKind::UnknownEncoding,
                format!(
                    "'{name}' is not a text encoding; use codecs.decode() to handle arbitrary codecs"
                ),
            )),
            Kind::Refused => Err((
                FindingKind::UnsupportedEncoding,
                format!("unsupported encoding: {name}; save the file as UTF-8"),
            )),
            _ => Ok(codec),
        }
    }

    /// The text, or CPython's message and the span of the bad bytes in the lossy text.
    pub fn decode<'s>(
        &self,
        mut bytes: Cow<'s, [u8]>,
        is_module: bool,
    ) -> Result<Cow<'s, str>, (String, Span)> {
        if self.kind == Kind::Utf8 || bytes.is_ascii() {
            match from_utf8(bytes) {
                Ok(text) => return Ok(text),
                Err(invalid) => bytes = invalid,
            }
        }
        let mut text = String::with_capacity(bytes.len());
        match self.decode_valid_start(&bytes, &mut text) {
            [] => Ok(text.into()),
            rest => {
                let position = with_plain_newlines(&bytes[..bytes.len() - rest.len()]).len();
                let mut rest = with_plain_newlines(rest);
                if is_module && !bytes.ends_with(b"\n") && !bytes.ends_with(b"\r") {
                    rest.push(b'\n');
                }
                Err((self.message(position, &rest), replacement_at(text.len())))
            }
        }
    }

    /// The text, with U+FFFD for what cannot be decoded.
    pub fn decode_lossy<'s>(&self, mut bytes: &'s [u8]) -> Cow<'s, str> {
        if self.kind == Kind::Utf8 {
            return String::from_utf8_lossy(bytes);
        }
        let mut text = String::with_capacity(bytes.len());
        while let [_, rest @ ..] = self.decode_valid_start(bytes, &mut text) {
            text.push(char::REPLACEMENT_CHARACTER);
            bytes = rest;
        }
        text.into()
    }

    /// Decodes up to the first bad byte, and gives the bytes from there on.
    fn decode_valid_start<'s>(&self, bytes: &'s [u8], text: &mut String) -> &'s [u8] {
        if self.kind != Kind::Utf8 {
            return self.table().decode_valid_start(bytes, text);
        }
        let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        text.push_str(valid);
        &bytes[valid.len()..]
    }

    /// Its table, unless it is UTF-8.
    pub fn sequences(&self) -> Option<&Table> {
        (self.kind != Kind::Utf8).then(|| self.table())
    }

    fn table(&self) -> &Table {
        self.table.get_or_init(|| {
            let base = CODECS.iter().find(|codec| codec.name == self.base);
            let mut table = base.map(|base| base.table().clone()).unwrap_or_default();
            self.lines.lines().for_each(|line| table.add(line));
            table.spells_hangul = self.name == "euc_kr";
            table
        })
    }

    /// CPython's message for the bad bytes at the start of `rest`.
    fn message(&self, position: usize, rest: &[u8]) -> String {
        let (codec, length, reason) = match self.kind {
            Kind::Utf8 => match str::from_utf8(rest).err().and_then(|error| error.error_len()) {
                None => ("utf-8", rest.len(), "unexpected end of data"),
                Some(_) if !matches!(rest[0], 0xc2..=0xf4) => ("utf-8", 1, "invalid start byte"),
                Some(length) => ("utf-8", length, "invalid continuation byte"),
            },
            Kind::Ascii => ("ascii", 1, "ordinal not in range(128)"),
            Kind::Charmap => ("charmap", 1, "character maps to <undefined>"),
            _ if rest.len() < self.sequence_length(rest) => {
                (self.name, rest.len(), "incomplete multibyte sequence")
            }
            _ => (self.name, 1, "illegal multibyte sequence"),
        };
        let place = match length {
            1 => format!("byte {:#04x} in position {position}", rest[0]),
            _ => format!("bytes in position {position}-{}", position + length - 1),
        };
        format!("'{codec}' codec can't decode {place}: {reason}")
    }

    /// How many bytes CPython wants before it judges a sequence that starts so.
    fn sequence_length(&self, start: &[u8]) -> usize {
        match (self.name, start) {
            ("shift_jis", [0x80 | 0xa0 | 0xeb..=0xff, ..]) => 1,
            ("euc_jp", [0x8f, ..]) => 3,
            ("gb18030", [_, b'0'..=b'9', ..]) => 4,
            ("euc_kr", [0xa4, 0xd4, ..]) => 8,
            _ => 2,
        }
    }
}

/// CPython counts positions after it has turned CRLF into one byte.
fn with_plain_newlines(bytes: &[u8]) -> Vec<u8> {
    let kept = (0..bytes.len()).filter(|&at| !bytes[at..].starts_with(b"\r\n"));
    kept.map(|at| bytes[at]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_read_the_same_with_either_line_end() {
        let [lf, crlf] = ["\n", "\r\n"].map(|end| {
            let file: String =
                include_str!("codecs.txt").lines().flat_map(|it| [it, end]).collect();
            let parts =
                |it: Codec| (it.name, it.base, it.aliases, Vec::from_iter(it.lines.lines()));
            Vec::from_iter(Codec::read_all(file.leak()).into_iter().map(parts))
        });
        assert!(lf.len() > 50 && lf == crlf);
    }
}
