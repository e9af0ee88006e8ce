//! The source as tokens, and the habits of whoever wrote it.

use std::ops::Range;

use memchr::memchr2;
use pegasp_tokenizer::{Settings, tokenize};
use pegasp_tokens::TokenKind;

use super::nodes::{body, named, nodes_of};
use crate::LineIndex;
use crate::ast::{AnyNode, Node, Reflect};

pub(super) type Bytes = Range<usize>;

/// A token that has text. Tokens are known by their index.
#[derive(Clone, Copy)]
pub(super) struct Token {
    start: u32,
    end: u32,
    /// How many brackets are open round it.
    pub depth: u32,
    /// The token that opens the innermost f-string or t-string that it is in.
    pub string: Option<u32>,
    /// The first token of its logical line.
    head: u32,
    /// The next token in the same brackets that only they allow on a later line.
    next_break: u32,
    /// Whether it is text of an f-string, whatever it looks like.
    is_text: bool,
}

pub(super) struct Layout<'a> {
    pub source: &'a str,
    lines: &'a LineIndex,
    pub tokens: Vec<Token>,
    /// The strings that run over several lines.
    long_strings: Vec<Bytes>,
    pub newline: &'a str,
    /// One level of indentation.
    pub step: &'a str,
    pub quote: char,
}

impl<'a> Layout<'a> {
    pub fn new(source: &'a str, lines: &'a LineIndex) -> Layout<'a> {
        let buffer = tokenize(source, Settings { lax: true, ..Settings::default() }).tokens;
        let first_line = &source[..lines.line_start(2).unwrap_or(0)];
        let newline =
            ["\r\n", "\r"].into_iter().find(|it| first_line.ends_with(it)).unwrap_or("\n");
        let (tokens, long_strings) = (Vec::with_capacity(buffer.kinds().len()), Vec::new());
        let mut layout =
            Layout { source, lines, tokens, long_strings, newline, step: "", quote: '\'' };
        let (mut depth, mut head, mut strings) = (0_u32, 0, Vec::new());
        // How many more strings have double quotes than single ones. Docstrings only break a tie.
        let mut doubles = (0, 0);
        for (&kind, &span) in buffer.kinds().iter().zip(buffer.spans()) {
            let index = layout.tokens.len() as u32;
            match kind {
                TokenKind::Newline => head = index,
                TokenKind::Indent if layout.step.is_empty() => {
                    layout.step = layout.indentation(span.end as usize);
                }
                _ => {}
            }
            if matches!(kind, TokenKind::Newline | TokenKind::Indent) || span.start >= span.end {
                continue;
            }
            let text = &source[span.range()];
            let is_text = matches!(kind, TokenKind::FstringMiddle | TokenKind::TstringMiddle);
            let opens = matches!(kind, TokenKind::FstringStart | TokenKind::TstringStart);
            if (opens || kind == TokenKind::String) && strings.is_empty() {
                let quote = quote_of(text);
                let count = if quote.len() == 1 { &mut doubles.0 } else { &mut doubles.1 };
                *count += if quote.starts_with('"') { 1 } else { -1 };
            }
            let start = match kind {
                TokenKind::FstringEnd | TokenKind::TstringEnd => {
                    strings.pop().map(|it: (u32, u32)| it.1)
                }
                TokenKind::String => Some(span.start),
                _ => None,
            };
            let whole =
                start.filter(|_| strings.is_empty()).map(|it| it as usize..span.end as usize);
            layout.long_strings.extend(whole.filter(|whole| has_break(&source[whole.clone()])));
            depth = depth.saturating_sub(u32::from(!is_text && matches!(text, ")" | "]" | "}")));
            let (start, end, string) = (span.start, span.end, strings.last().map(|it| it.0));
            layout.tokens.push(Token { start, end, depth, string, head, next_break: 0, is_text });
            depth += u32::from(!is_text && matches!(text, "(" | "[" | "{"));
            strings.extend(opens.then_some((index, span.start)));
        }
        layout.step = if layout.step.is_empty() { "    " } else { layout.step };
        layout.quote = if doubles > (0, 0) { '"' } else { '\'' };
        layout.link_breaks();
        layout
    }

    fn link_breaks(&mut self) {
        let mut next_by_depth = Vec::new();
        for at in (0..self.tokens.len()).rev() {
            let depth = self.tokens[at].depth as usize;
            next_by_depth.resize(depth + 1, u32::MAX);
            self.tokens[at].next_break = next_by_depth[depth];
            let gap = &self.source[self.gap_before(at)];
            if depth > 0
                && gap.len() > usize::from(gap == " ")
                && !is_continued(gap)
                && has_break(gap)
            {
                let is_closer = matches!(self.word(at), ")" | "]" | "}");
                next_by_depth[depth] = if is_closer { next_by_depth[depth] } else { at as u32 };
            }
        }
    }

    pub fn start(&self, token: usize) -> usize {
        self.tokens.get(token).map_or(self.source.len(), |token| token.start as usize)
    }

    pub fn end(&self, token: usize) -> usize {
        self.tokens.get(token).map_or(self.source.len(), |token| token.end as usize)
    }

    /// The text of a token, unless it is text of an f-string or there is none.
    pub fn word(&self, token: usize) -> &'a str {
        let token = self.tokens.get(token).filter(|token| !token.is_text);
        token.map_or("", |token| &self.source[token.start as usize..token.end as usize])
    }

    pub fn gap_before(&self, token: usize) -> Bytes {
        token.checked_sub(1).map_or(0, |previous| self.end(previous))..self.start(token)
    }

    /// The first token that ends after an offset.
    pub fn token_at(&self, offset: usize) -> usize {
        self.tokens.partition_point(|token| token.end as usize <= offset)
    }

    /// The last token that starts before an offset.
    pub fn token_before(&self, offset: usize) -> usize {
        self.tokens.partition_point(|token| (token.start as usize) < offset).saturating_sub(1)
    }

    /// The first token of the logical line of a token.
    pub fn head(&self, token: usize) -> usize {
        self.tokens.get(token).map_or(token, |token| token.head as usize)
    }

    /// The first and the last token of a node, without its decorators and brackets.
    pub fn bounds(&self, node: AnyNode<'a>) -> (usize, usize) {
        match (node, node.span()) {
            (_, Some(span)) => {
                (self.token_at(span.start as usize), self.token_before(span.end as usize))
            }
            (AnyNode::MatchCase(case), _) => {
                let last = nodes_of(body(node)).next_back().unwrap_or(case.pattern.into_any());
                (self.head(self.bounds(case.pattern.into_any()).0), self.bounds(last).1)
            }
            _ => (0, self.tokens.len().saturating_sub(1)),
        }
    }

    /// The first token of a statement, or of its decorators.
    pub fn first_token(&self, node: AnyNode<'a>) -> usize {
        match named(node, "decorator_list").and_then(|list| nodes_of(list).next()) {
            Some(decorator) => self.head(self.bounds(decorator).0),
            None => self.bounds(node).0,
        }
    }

    /// The first and the last token of a node, with the brackets that group it.
    pub fn grouped_bounds(&self, node: AnyNode<'a>, parent: AnyNode<'a>) -> (usize, usize) {
        let (mut first, mut last) = self.bounds(node);
        let is_grouped = |node: AnyNode| matches!(node.kind().type_name, "expr" | "pattern");
        while is_grouped(node)
            && first > 0
            && self.word(first - 1) == "("
            && self.word(last + 1) == ")"
        {
            let end = parent.span().map_or(usize::MAX, |span| span.end as usize);
            let are_parents = match parent {
                AnyNode::Call(_) | AnyNode::MatchClass(_) => self.end(last + 1) >= end,
                AnyNode::ClassDef(_) => self.word(last + 2) == ":",
                _ => self.end(last + 1) > end,
            };
            if are_parents {
                break;
            }
            (first, last) = (first - 1, last + 1);
        }
        (first, last)
    }

    /// Whether a sequence starts with a bracket that is not its first item's.
    pub fn has_own_brackets(&self, node: AnyNode<'a>) -> bool {
        let item =
            named(node, "elts").or(named(node, "patterns")).and_then(|it| nodes_of(it).next());
        item.is_none_or(|item| self.grouped_bounds(item, node).0 > self.bounds(node).0)
    }

    /// Whether these tokens can only stand inside brackets.
    pub fn needs_brackets(&self, (first, last): (usize, usize)) -> bool {
        self.tokens.get(first).is_some_and(|token| token.next_break as usize <= last)
    }

    pub fn is_in_string(&self, offset: usize) -> bool {
        let at = self.long_strings.partition_point(|string| string.end <= offset);
        self.long_strings.get(at).is_some_and(|string| string.start < offset)
    }

    pub fn line_start(&self, offset: usize) -> usize {
        offset - self.lines.line_and_column(offset as u32).1
    }

    /// The start of the line after that of an offset, or the end of the source.
    pub fn next_line(&self, offset: usize) -> usize {
        let (line, _) = self.lines.line_and_column(offset as u32);
        self.lines.line_start(line + 1).unwrap_or(self.source.len())
    }

    /// The blanks that the line of an offset starts with.
    pub fn indentation(&self, offset: usize) -> &'a str {
        indentation(&self.source[self.line_start(offset)..])
    }

    pub fn is_broken(&self, gap: &Bytes) -> bool {
        has_break(&self.source[gap.clone()])
    }

    /// Whether there is a comment between two tokens.
    pub fn is_commented(&self, gap: &Bytes) -> bool {
        self.source[gap.clone()].contains('#')
    }

    /// Each comment, and the token after it.
    pub fn comments(&self) -> impl Iterator<Item = (Bytes, usize)> {
        let mut from = 0;
        std::iter::from_fn(move || {
            loop {
                let start = from + memchr::memchr(b'#', &self.source.as_bytes()[from..])?;
                let token = self.token_at(start);
                if self.start(token) <= start {
                    from = self.end(token);
                    continue;
                }
                let rest = &self.source.as_bytes()[start..];
                from = start + memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
                return Some((start..from, token));
            }
        })
    }
}

pub(super) fn has_break(text: &str) -> bool {
    memchr2(b'\n', b'\r', text.as_bytes()).is_some()
}

/// Whether each line of a gap between tokens ends in a backslash.
pub(super) fn is_continued(gap: &str) -> bool {
    let breaks = |text: &str| {
        let rest = text.strip_prefix("\r\n").or(text.strip_prefix(['\n', '\r']));
        has_break(rest.unwrap_or(text))
    };
    let mut pieces = gap.split('\\');
    gap.contains('\\')
        && !gap.contains('#')
        && !pieces.next().is_some_and(has_break)
        && !pieces.any(breaks)
}

/// The blanks that a line starts with. A form feed starts it anew.
pub(super) fn indentation(line: &str) -> &str {
    let blanks = &line[..line.len() - line.trim_start_matches([' ', '\t', '\x0c']).len()];
    blanks.rsplit('\x0c').next().unwrap_or_default()
}

/// The quote that a literal opens with.
pub(super) fn quote_of(literal: &str) -> &'static str {
    let rest = literal.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    ["\"\"\"", "'''", "\""].into_iter().find(|quote| rest.starts_with(quote)).unwrap_or("'")
}
