//! `NEWLINE`, `INDENT` and `DEDENT`, for languages whose blocks are indented.

use crate::lines::bom_length;
use crate::{Error, Lexer, Span, TokenKind, Tokens};

/// The kinds that [`insert`] makes.
#[derive(Clone, Copy, Debug)]
pub struct Layout<K> {
    /// Ends each line that has a token.
    pub newline: K,
    /// Starts a line that is indented further than the one before.
    pub indent: K,
    /// Stands for each block that a line, or the end of the input, closes.
    pub dedent: K,
}

/// Adds layout tokens to those of a lexer that skips line breaks.
///
/// Lines without a token do not count. A line goes on inside `(`, `[` and `{`, and after a skipped
/// `\`. A block's indentation must start with that of the block around it, so the width of a tab
/// never matters.
///
/// # Errors
///
/// A line whose indentation fits no open block.
pub fn insert<K: TokenKind>(
    source: &str,
    tokens: &Tokens<K>,
    layout: Layout<K>,
) -> Result<Tokens<K>, Error> {
    match insert_up_to_error(source, tokens, layout) {
        (tokens, None) => Ok(tokens),
        (_, Some(error)) => Err(error.locate(source)),
    }
}

impl<K: TokenKind> Lexer<'_, K> {
    /// [Starts](Lexer::start), and adds layout tokens. Bad indentation ends them like a bad token.
    #[doc(hidden)]
    pub fn start_with(&mut self, layout: Option<Layout<K>>) {
        self.start();
        if let Some(layout) = layout {
            self.tokens = insert_up_to_error(self.source, &self.tokens, layout).0;
        }
    }
}

/// Like [`insert`], but an empty `ERRORTOKEN` stands for the error.
fn insert_up_to_error<K: TokenKind>(
    source: &str,
    tokens: &Tokens<K>,
    layout: Layout<K>,
) -> (Tokens<K>, Option<Error>) {
    let mut result = Tokens::with_capacity(tokens.kinds().len() * 5 / 4);
    (result.comments, result.error) = (tokens.comments.clone(), tokens.error.clone());
    let mut blocks = Vec::new();
    let (mut last_end, mut nesting) = (None, 0);
    for token in tokens.iter() {
        let start = token.span.start as usize;
        let gap = &source[last_end.unwrap_or(bom_length(source).min(start))..start];
        let is_joined = nesting > 0 || gap.trim_start_matches(BLANKS).starts_with('\\');
        let is_end = token.kind == K::END;
        if last_end.is_none() || is_end && nesting <= 0 || gap.contains(BREAKS) && !is_joined {
            if let Some(end) = last_end {
                let at = end + gap.find(BREAKS).unwrap_or(gap.len());
                result.push(layout.newline, Span::new(at, at));
            }
            let line = gap.rsplit(BREAKS).next().filter(|_| !is_end).unwrap_or_default();
            let margin = &line[..line.len() - line.trim_start_matches(BLANKS).len()];
            let (here, count) = (Span::new(start, start), result.kinds().len());
            let innermost = |blocks: &[_]| blocks.last().copied().unwrap_or("");
            if margin.len() > innermost(&blocks).len() && margin.starts_with(innermost(&blocks)) {
                blocks.push(margin);
                result.push(layout.indent, here);
            }
            while blocks.pop_if(|block| block.len() > margin.len()).is_some() {
                result.push(layout.dedent, here);
            }
            if margin != innermost(&blocks) {
                let message = "the indentation of this line fits no block around it";
                let error = Error::new(token.span, message);
                result.truncate(count);
                result.push(K::ERROR, here);
                result.error = Some(Box::new(error.clone()));
                return (result, Some(error));
            }
        }
        result.push(token.kind, token.span);
        nesting = (nesting + token.kind.nesting()).max(0);
        last_end = Some(token.span.end as usize);
    }
    (result, None)
}

const BLANKS: [char; 2] = [' ', '\t'];
const BREAKS: [char; 2] = ['\n', '\r'];
