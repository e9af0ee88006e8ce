//! F-strings and t-strings: text, and fields whose insides are tokens like any others.

use pegasp_literal::BadEscape;
use pegasp_runtime::{Span, TokenKind};

use super::strings::{Prefix, Quotes};
use super::{FindingKind, Kind, Step, Tokenizer, brackets, fail, search, unexpected_end};

/// The most strings that can be open at once. It bounds the recursion here.
const MAX_OPEN_STRINGS: usize = 149;
/// The most fields that can be open in one string, each in the format spec of the one before.
const MAX_OPEN_FIELDS: usize = 3;

/// An f-string or a t-string that is being read.
#[derive(Clone, Copy)]
pub(super) struct OpenString {
    pub quotes: Quotes,
    start: usize,
    is_template: bool,
    is_raw: bool,
    /// The number of fields that are open.
    fields: usize,
    /// Whether the text directly follows the colon of a field.
    is_in_spec: bool,
}

impl OpenString {
    fn letter(&self) -> char {
        if self.is_template { 't' } else { 'f' }
    }

    #[cold]
    fn fail<T>(&self, offset: usize, message: &str) -> Step<T> {
        fail(FindingKind::InvalidField, offset, format!("{}-string: {message}", self.letter()))
    }

    fn kinds(&self) -> [Kind; 3] {
        match self.is_template {
            true => [Kind::TstringStart, Kind::TstringMiddle, Kind::TstringEnd],
            false => [Kind::FstringStart, Kind::FstringMiddle, Kind::FstringEnd],
        }
    }
}

/// What ends a piece of text.
#[derive(PartialEq)]
enum Next {
    Text,
    Field,
    Closer,
}

impl Tokenizer<'_> {
    /// Takes a whole string, from the start of its prefix.
    pub(super) fn interpolated_string(
        &mut self,
        prefix: Prefix,
        quotes: Quotes,
        body: usize,
    ) -> Step {
        if self.open_strings == MAX_OPEN_STRINGS {
            return fail(FindingKind::TooDeep, body, "too many nested f-strings or t-strings");
        }
        let mut open = OpenString {
            quotes,
            start: self.lexer.at,
            is_template: prefix.has(b't'),
            is_raw: prefix.has(b'r'),
            fields: 0,
            is_in_spec: false,
        };
        let [start, _, end] = open.kinds();
        let outer = self.open_string;
        self.open_strings += 1;
        self.lexer.take(start, body);
        loop {
            let at = self.lexer.at;
            if self.byte(at) == quotes.byte && self.closes(at, quotes) {
                self.lexer.take(end, at + quotes.count);
                self.open_strings -= 1;
                self.open_string = outer;
                return Ok(());
            }
            let next = match self.byte(at) == b'{' && self.byte(at + 1) != b'{' {
                true => self.check_depth(&open, at).map(|()| Next::Field)?,
                false => self.text(&mut open)?,
            };
            let at = self.lexer.at;
            if next == Next::Field {
                open.fields += 1;
                if open.fields == MAX_OPEN_FIELDS {
                    self.context.deepest_fields.push(at as u32);
                }
                self.lexer.take(Kind::LeftBrace, at + 1);
            } else if next == Next::Closer && open.fields == 0 {
                return open.fail(at + 1, "single '}' is not allowed");
            }
            if next != Next::Text {
                self.field(&mut open)?;
            }
        }
    }

    fn check_depth(&self, open: &OpenString, brace: usize) -> Step {
        match open.fields {
            MAX_OPEN_FIELDS => open.fail(brace, "expressions nested too deeply"),
            _ => Ok(()),
        }
    }

    /// Takes a piece of text. It ends with a doubled brace or `\N{..}`, or before what is not text.
    fn text(&mut self, open: &mut OpenString) -> Step<Next> {
        let Quotes { byte: quote, count } = open.quotes;
        let (mut at, mut is_in_name, mut has_backslash) = (self.lexer.at, false, false);
        let (end, next) = loop {
            at = match count {
                1 => search::find(self.bytes, at, [quote, b'{', b'}', b'\\', b'\n', b'\r']),
                _ => search::find(self.bytes, at, [quote, b'{', b'}', b'\\']),
            };
            match (self.byte(at), self.byte(at + 1)) {
                (byte, _) if byte == quote && self.closes(at, open.quotes) => {
                    break (at, Next::Text);
                }
                (byte, _) if byte == quote => at += 1,
                (b'{', b'{') if !open.is_in_spec => break (at + 2, Next::Text),
                (b'{', _) => break self.check_depth(open, at).map(|()| (at, Next::Field))?,
                (b'}', _) if is_in_name => break (at + 1, Next::Text),
                (b'}', b'}') if open.fields == 0 => break (at + 2, Next::Text),
                (b'}', _) => break (at, Next::Closer),
                (b'\\', escaped) => {
                    has_backslash = true;
                    at = match escaped {
                        b'{' | b'}' => self.backslash_before_brace(open, at),
                        b'N' if !open.is_raw && self.byte(at + 2) == b'{' => {
                            is_in_name = true;
                            at + 3
                        }
                        _ => self.after_line_ending(at + 1),
                    };
                }
                _ => return self.unterminated_text(open, at),
            }
        };
        if open.is_raw && has_backslash {
            self.context.raw_pieces.push(self.lexer.at as u32);
        }
        open.is_in_spec &= next == Next::Text;
        self.lexer.take(open.kinds()[1], end);
        Ok(next)
    }

    #[cold]
    fn backslash_before_brace(&mut self, open: &OpenString, at: usize) -> usize {
        if !open.is_raw {
            let escape = BadEscape::new(at, &self.lexer.source[at + 1..at + 2]);
            self.warn(FindingKind::InvalidEscape, Span::new(at, at + 2), escape.message);
        }
        at + 1
    }

    #[cold]
    fn unterminated_text(&mut self, open: &OpenString, at: usize) -> Step<Next> {
        let letter = open.letter();
        let lacks_ending = !self.lexer.source.ends_with(['\n', '\r']);
        let is_at_ending = at < self.bytes.len()
            || (at == self.bytes.len() && lacks_ending && self.has_ending(at));
        if open.is_in_spec && open.quotes.count == 1 && is_at_ending {
            let message = format!(
                "newlines are not allowed in format specifiers for single quoted {letter}-strings"
            );
            return open.fail(at + 1, &message);
        }
        let line = self.detected_line(at);
        let (kind, triple) = match open.quotes.count {
            3 => (FindingKind::UnterminatedTripleFstring, "triple-quoted "),
            _ => (FindingKind::UnterminatedFstring, ""),
        };
        let message =
            format!("unterminated {triple}{letter}-string literal (detected at line {line})");
        fail(kind, open.start + 1, message)
    }

    /// Takes tokens up to the colon or the closing brace of the innermost field, and that too.
    fn field(&mut self, open: &mut OpenString) -> Step {
        self.open_string = Some(*open);
        // The brackets that are open in this string. Only `lax` lets them be fewer than its fields.
        let mut depth = open.fields;
        loop {
            let at = self.lexer.at;
            match self.byte(at) {
                0 => return unexpected_end(),
                byte @ (b':' | b'}') if depth == open.fields => {
                    self.lexer
                        .take(if byte == b':' { Kind::Colon } else { Kind::RightBrace }, at + 1);
                    open.is_in_spec = byte == b':';
                    open.fields -= usize::from(byte == b'}');
                    return Ok(());
                }
                b'}' if depth == 0 => return open.fail(at + 1, "single '}' is not allowed"),
                byte @ (b')' | b']')
                    if depth == if self.settings.lax { 0 } else { open.fields } =>
                {
                    return open.fail(at + 1, &format!("unmatched '{}'", char::from(byte)));
                }
                b' ' => self.lexer.at += 1,
                _ => depth = depth.saturating_add_signed(self.token_in_field()?),
            }
        }
    }

    /// Gives 1 for an opening bracket, and -1 for a closing one.
    #[inline(never)]
    fn token_in_field(&mut self) -> Step<isize> {
        let count = self.lexer.tokens.kinds().len();
        self.token()?;
        Ok(match self.lexer.tokens.kinds().get(count..) {
            Some([only]) => only.nesting() as isize,
            _ => 0,
        })
    }

    /// The error for a string that starts in a field, with the quotes that were to end its string.
    #[cold]
    pub(super) fn unclosed_field(&mut self, open: OpenString, start: usize) -> Step {
        let brace = brackets::opener_of_field(&self.lexer.tokens, open.fields);
        let brace_line = brace.map_or(0, |brace| self.line_number(brace.start as usize));
        match brace_line == self.line_number(start) {
            true => open.fail(start + 1, "expecting '}'"),
            false => {
                open.fail(start + 1, &format!("expecting '}}' to close '{{' on line {brace_line}"))
            }
        }
    }
}
