//! Goes through the parser's tokens, and finds comments and line endings in the gaps between them.

use std::borrow::Cow;
use std::iter::FusedIterator;

use memchr::{memchr2, memchr2_iter};
use pegasp_runtime::TokenKind as _;
use pegasp_tokens::TokenKind as Kind;

use super::{Buffer, Token, TokenType};
use crate::Span;

/// The tokens of a source, in order.
#[derive(Clone, Debug)]
pub struct TokenIter<'s> {
    source: &'s str,
    is_ascii: bool,
    buffer: Cow<'s, Buffer>,
    types: &'static [(TokenType, bool)],
    /// The text of the `ENCODING`, until that is given.
    encoding: Option<&'s str>,
    /// The next token of the buffer.
    index: usize,
    /// The first byte that is not passed yet, and its line and column.
    at: usize,
    line: u32,
    column: u32,
    /// Whether a token has been given since the last `NEWLINE`.
    is_in_statement: bool,
}

impl<'s> Iterator for TokenIter<'s> {
    type Item = Token<'s>;

    #[inline]
    fn next(&mut self) -> Option<Token<'s>> {
        let (kind, span) = (*self.buffer.kinds().get(self.index)?, self.buffer.spans()[self.index]);
        // Most tokens are a word or an operator, with at most one blank before it.
        let gap = (span.start as usize).wrapping_sub(self.at);
        let blanks = usize::from(self.source.as_bytes().get(self.at) == Some(&b' '));
        match self.types[kind.index()] {
            (exact, true) if gap == blanks && self.encoding.is_none() => {
                (self.at, self.column) = (self.at + gap, self.column + gap as u32);
                (self.index, self.is_in_statement) = (self.index + 1, true);
                Some(self.take(exact, span.end as usize))
            }
            _ => self.any_token(),
        }
    }
}

impl FusedIterator for TokenIter<'_> {}

impl<'s> TokenIter<'s> {
    pub(super) fn new(source: &'s str, buffer: Cow<'s, Buffer>, encoding: Option<&'s str>) -> Self {
        TokenIter {
            source,
            is_ascii: source.is_ascii(),
            buffer,
            types: TokenType::of_kinds(),
            encoding,
            index: 0,
            at: 0,
            line: 1,
            column: 0,
            is_in_statement: false,
        }
    }

    fn any_token(&mut self) -> Option<Token<'s>> {
        if let Some(string) = self.encoding.take() {
            let (kind, start, span) = (TokenType::Encoding, (0, 0), Span::new(0, 0));
            return Some(Token { kind, exact_kind: kind, string, start, end: start, span });
        }
        loop {
            let kind = *self.buffer.kinds().get(self.index)?;
            let span = self.buffer.spans()[self.index].range();
            // The comment at the start of a NEWLINE is found as any other is.
            let start = if kind == Kind::Newline { span.end } else { span.start };
            if kind == Kind::TypeComment || (kind == Kind::Newline && !self.is_in_statement) {
                self.index += 1;
            } else if self.at < start {
                if let Some(token) = self.in_gap(start) {
                    return Some(token);
                }
            } else if start == self.source.len() && kind != Kind::Newline && self.column > 0 {
                let ends_statement = self.is_in_statement && kind != Kind::Errortoken;
                return Some(self.line_ending(ends_statement));
            } else {
                return self.buffered(kind, span.end.max(self.at));
            }
        }
    }

    /// Passes what stands here in the gap that runs to `end`, and gives it if it is a token.
    #[inline]
    fn in_gap(&mut self, end: usize) -> Option<Token<'s>> {
        let rest = &self.source.as_bytes()[self.at..];
        match rest[0] {
            b'\n' | b'\r' => return Some(self.line_ending(false)),
            b'#' => {
                let length = memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
                return Some(self.take(TokenType::Comment, self.at + length));
            }
            b'\\' => {
                self.at += 1;
                self.line_ending(false);
            }
            _ => {
                let run = 1 + rest[1..end - self.at].iter().take_while(|&&it| it == b' ').count();
                (self.at, self.column) = (self.at + run, self.column + run as u32);
            }
        }
        None
    }

    /// Takes the buffer's next token, which runs from here to `end`.
    #[inline]
    fn buffered(&mut self, kind: Kind, end: usize) -> Option<Token<'s>> {
        let (exact, _) = self.types[kind.index()];
        self.index += 1;
        let token = match exact {
            TokenType::Newline => return Some(self.line_ending(true)),
            TokenType::Dedent | TokenType::Endmarker => return Some(self.take(exact, end)),
            TokenType::Indent => {
                (self.at, self.column) = (self.at - self.column as usize, 0);
                return Some(self.take(exact, end));
            }
            TokenType::String => self.take_lines(exact, end),
            TokenType::FstringMiddle | TokenType::TstringMiddle => self.string_text(exact, end),
            // The tokenizer stopped here.
            TokenType::Op if self.at == end => return None,
            _ => self.take(exact, end),
        };
        self.is_in_statement = true;
        Some(token)
    }

    /// Takes text of an f-string. The second of two braces belongs to no token.
    fn string_text(&mut self, kind: TokenType, end: usize) -> Token<'s> {
        let text = &self.source[self.at..end];
        let is_doubled = text.ends_with("{{") || text.ends_with("}}");
        let token = self.take_lines(kind, end - usize::from(is_doubled));
        (self.at, self.column) = (end, self.column + u32::from(is_doubled));
        token
    }

    /// Takes the ending here. The missing one of a last line is empty, but one column wide.
    #[inline]
    fn line_ending(&mut self, ends_statement: bool) -> Token<'s> {
        let length = match self.source.as_bytes()[self.at..] {
            [] => 0,
            [b'\r', b'\n', ..] => 2,
            _ => 1,
        };
        let kind = if ends_statement { TokenType::Newline } else { TokenType::Nl };
        let mut token = self.take(kind, self.at + length);
        token.end.1 += u32::from(length == 0);
        (self.line, self.column) = (self.line + 1, 0);
        self.is_in_statement &= !ends_statement;
        token
    }

    /// Takes a token that ends on this line.
    #[inline(always)]
    fn take(&mut self, exact_kind: TokenType, end: usize) -> Token<'s> {
        let (string, span) = (&self.source[self.at..end], Span::new(self.at, end));
        let start = (self.line, self.column);
        (self.at, self.column) = (end, self.column + self.width(string));
        let end = (self.line, self.column);
        Token { kind: exact_kind.general(), exact_kind, string, start, end, span }
    }

    /// Takes a token that may have line endings in it.
    fn take_lines(&mut self, kind: TokenType, end: usize) -> Token<'s> {
        let token = self.take(kind, end);
        let bytes = token.string.as_bytes();
        let endings =
            memchr2_iter(b'\n', b'\r', bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n"));
        if let Some(last) = endings.inspect(|_| self.line += 1).last() {
            self.column = self.width(&token.string[last + 1..]);
        }
        Token { end: (self.line, self.column), ..token }
    }

    #[inline]
    fn width(&self, text: &str) -> u32 {
        (if self.is_ascii { text.len() } else { text.chars().count() }) as u32
    }
}
