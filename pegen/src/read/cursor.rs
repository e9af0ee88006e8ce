//! The smallest pieces of the notation: blanks, words, literals, regexes and bracketed code.

use super::code::{self, Language, first_line};
use crate::Diagnostic;
use crate::syntax::{Place, Text};

pub(super) type Parsed<T> = Result<T, Diagnostic>;

/// A position in one file. Methods that take something leave it right after what they took.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub text: &'a str,
    pub file: usize,
    pub language: Language,
    pub at: usize,
    /// How many groups are open.
    pub depth: usize,
}

fn is_word(c: char) -> bool {
    unicode_ident::is_xid_continue(c)
}

/// Whether a line looks like the start of a rule, a token or a meta.
fn starts_definition(text: &str) -> bool {
    let line = first_line(text);
    let after_name = line.trim_start_matches(is_word);
    let after_blanks = after_name.trim_start();
    let has_colon = after_blanks.starts_with(':')
        || after_blanks.starts_with(['[', '(', '<'])
            && ["]:", "):", ">:"].iter().any(|end| line.contains(end));
    line.starts_with('@') || after_name.len() < line.len() && has_colon
}

impl<'a> Cursor<'a> {
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// From `start` to here.
    pub fn since(&self, start: usize) -> Place {
        Place { file: self.file, start, end: self.at }
    }

    pub fn text_at(&self, start: usize, end: usize) -> Text {
        Text {
            text: self.text[start..end].to_owned(),
            place: Place { file: self.file, start, end },
        }
    }

    /// The offset after all blanks, line breaks and comments.
    pub fn after_trivia(&self) -> usize {
        let mut rest = self.rest().trim_start();
        while rest.starts_with('#') {
            rest = rest[first_line(rest).len()..].trim_start();
        }
        self.text.len() - rest.len()
    }

    pub fn in_first_column(&self, at: usize) -> bool {
        at == 0 || self.text.as_bytes()[at - 1] == b'\n'
    }

    /// The next character of this definition and its offset.
    pub fn peek(&self) -> Option<(usize, char)> {
        let at = self.after_trivia();
        let next = self.text[at..].chars().next()?;
        let ends_definition = at > self.at
            && self.in_first_column(at)
            && if self.depth > 0 { starts_definition(&self.text[at..]) } else { next != '|' };
        (!ends_definition).then_some((at, next))
    }

    /// Takes `wanted` if it comes next, and gives its offset.
    pub fn eat(&mut self, wanted: char) -> Option<usize> {
        let (at, _) = self.peek().filter(|&(_, next)| next == wanted)?;
        self.at = at + wanted.len_utf8();
        Some(at)
    }

    /// An error about what comes next.
    pub fn expected(&self, what: &str) -> Diagnostic {
        let Some((start, next)) = self.peek() else {
            return Diagnostic::error(self.since(self.at), format!("expected {what}"));
        };
        let length = self.text[start..].find(|c| !is_word(c)).unwrap_or(self.text.len() - start);
        let found = self.text_at(start, start + length.max(next.len_utf8()));
        let shown = match next.escape_debug() {
            escaped if escaped.len() > 2 => escaped.to_string(),
            _ => found.text,
        };
        Diagnostic::error(found.place, format!("expected {what}, found `{shown}`"))
    }

    pub fn word(&mut self) -> Option<Text> {
        let (start, _) =
            self.peek().filter(|&(_, c)| c == '_' || unicode_ident::is_xid_start(c))?;
        self.at = self.text.len() - self.text[start..].trim_start_matches(is_word).len();
        Some(self.text_at(start, self.at))
    }

    /// The trimmed code between the brackets, if the opening one comes next.
    pub fn code(&mut self, brackets: [char; 2]) -> Parsed<Option<Text>> {
        let [open, close] = brackets;
        let Some(start) = self.eat(open) else { return Ok(None) };
        let Some(length) = code::closer(&self.text[start..], brackets, self.language) else {
            return Err(Diagnostic::error(
                self.since(start),
                format!("this `{open}` is never closed"),
            )
            .help(format!("add `{close}`, and check the quotes and comments before it")));
        };
        self.at = start + length + 1;
        Ok(Some(self.trimmed(start + 1, start + length)))
    }

    pub fn trimmed(&self, start: usize, end: usize) -> Text {
        let start = end - self.text[start..end].trim_start().len();
        self.text_at(start, start + self.text[start..end].trim_end().len())
    }

    /// The literal whose quote stands at `start`, with escapes decoded.
    pub fn literal(&mut self, start: usize) -> Parsed<Text> {
        let quote = &self.text[start..=start];
        let length = code::quoted(&self.text[start..], quote)
            .filter(|&length| !self.text[start..start + length].contains('\n'));
        let Some(length) = length else {
            self.at = start + first_line(&self.text[start..]).len();
            return Err(Diagnostic::error(self.since(start), "this literal is never closed")
                .help(format!("add `{quote}` before the end of the line")));
        };
        self.at = start + length;
        let Text { text, place } = self.text_at(start + 1, self.at - 1);
        if text.is_empty() {
            return Err(Diagnostic::error(self.since(start), "a literal cannot be empty")
                .help("to let something be left out, write it as `[item]`"));
        }
        let text = unescape(&text).ok_or_else(|| {
            Diagnostic::error(self.since(start), "this literal has an unknown escape")
                .help(r#"the escapes are \\ \' \" \n \r \t \0 \x41 and \u{1F600}"#)
        })?;
        Ok(Text { text, place })
    }

    /// The literal that must come next.
    pub fn quoted_text(&mut self, what: &str) -> Parsed<Text> {
        match self.peek() {
            Some((start, '\'' | '"')) => self.literal(start),
            _ => Err(self.expected(what).help("write it in quotes")),
        }
    }

    /// Takes the word `wanted` if it comes next.
    pub fn eat_word(&mut self, wanted: &str) -> bool {
        let mut ahead = *self;
        let is_next = ahead.word().is_some_and(|word| word.text == wanted);
        if is_next {
            *self = ahead;
        }
        is_next
    }

    /// The regex whose `/` stands at `start`. A `/` in a class or after `\` does not end it.
    pub fn regex(&mut self, start: usize) -> Parsed<Text> {
        let line = first_line(&self.text[start..]).as_bytes();
        let (mut at, mut classes) = (1, 0_usize);
        loop {
            (at, classes) = match line.get(at..).unwrap_or_default() {
                [b'/', ..] if classes == 0 => break,
                [b'\\', ..] => (at + 2, classes),
                [b'[', b'^', b']', ..] => (at + 3, classes + 1),
                [b'[', b']', ..] => (at + 2, classes + 1),
                [b'[', ..] => (at + 1, classes + 1),
                [b']', ..] => (at + 1, classes.saturating_sub(1)),
                [_, ..] => (at + 1, classes),
                [] => {
                    self.at = start + line.len();
                    return Err(Diagnostic::error(self.since(start), "this regex is never closed")
                        .help("close each `[`, and end it with `/` on the same line"));
                }
            };
        }
        self.at = start + at + 1;
        Ok(self.text_at(start + 1, start + at))
    }

    /// After an error: moves to the end of the line before the next definition.
    pub fn recover(&mut self) {
        loop {
            self.at += first_line(self.rest()).len();
            if self.rest().get(1..).is_none_or(starts_definition) {
                self.depth = 0;
                return;
            }
            self.at += 1;
        }
    }
}

fn unescape(mut rest: &str) -> Option<String> {
    let from_hex = |digits| char::from_u32(u32::from_str_radix(digits, 16).ok()?);
    let mut text = String::new();
    while let Some((before, escape)) = rest.split_once('\\') {
        let (decoded, length) = match escape.chars().next()? {
            same @ ('\\' | '\'' | '"') => (same, 1),
            'n' => ('\n', 1),
            'r' => ('\r', 1),
            't' => ('\t', 1),
            '0' => ('\0', 1),
            'x' => (from_hex(escape.get(1..3)?)?, 3),
            'u' => {
                let (digits, _) = escape.strip_prefix("u{")?.split_once('}')?;
                (from_hex(digits)?, digits.len() + 3)
            }
            _ => return None,
        };
        text.push_str(before);
        text.push(decoded);
        rest = &escape[length..];
    }
    Some(text + rest)
}
