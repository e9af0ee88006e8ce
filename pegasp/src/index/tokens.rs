//! The tokens of a tree, to search by offset.

use crate::{Span, Token, TokenIter, TokenType};

pub struct TokenTable<'t> {
    all: Vec<Token<'t>>,
    comments: Vec<Token<'t>>,
    /// Those that are neither comments nor layout.
    words: Vec<Word>,
}

#[derive(Clone, Copy)]
pub struct Word {
    pub kind: TokenType,
    pub span: Span,
}

impl<'t> TokenTable<'t> {
    pub fn new(tokens: TokenIter<'t>) -> TokenTable<'t> {
        use TokenType::{Comment, Dedent, Endmarker, Indent, Newline, Nl};
        let all = Vec::from_iter(tokens);
        let comments = all.iter().filter(|token| token.kind == Comment).copied().collect();
        let words = all
            .iter()
            .filter(|it| !matches!(it.kind, Comment | Dedent | Endmarker | Indent | Newline | Nl));
        let words = words.map(|token| Word { kind: token.exact_kind, span: token.span }).collect();
        TokenTable { all, comments, words }
    }

    pub fn at(&self, offset: u32) -> Option<Token<'t>> {
        let token = self.all.get(self.all.partition_point(|token| token.span.end <= offset))?;
        (token.span.start <= offset).then_some(*token)
    }

    pub fn within(&self, span: Span) -> &[Token<'t>] {
        within(&self.all, span)
    }

    pub fn comments_within(&self, span: Span) -> &[Token<'t>] {
        within(&self.comments, span)
    }

    pub fn comment_on_line(&self, line: u32) -> Option<Token<'t>> {
        let place = self.comments.binary_search_by_key(&line, |comment| comment.start.0).ok()?;
        Some(self.comments[place])
    }

    /// The words from an offset on.
    pub fn after(&self, offset: u32) -> &[Word] {
        &self.words[self.words.partition_point(|word| word.span.start < offset)..]
    }

    /// The words up to an offset, the nearest first.
    pub fn before(&self, offset: u32) -> impl Iterator<Item = &Word> {
        self.words[..self.words.partition_point(|word| word.span.start < offset)].iter().rev()
    }
}

/// An empty token at an edge, such as the `DEDENT` before a statement, is outside.
fn within<'s, 't>(tokens: &'s [Token<'t>], span: Span) -> &'s [Token<'t>] {
    let is_before = |it: &Token| it.span.start < span.start || it.span.end <= span.start;
    let rest = &tokens[tokens.partition_point(is_before)..];
    let is_inside = |it: &Token| it.span.end <= span.end && it.span.start < span.end;
    if span.is_in_source() { &rest[..rest.partition_point(is_inside)] } else { &[] }
}
