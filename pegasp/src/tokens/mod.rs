//! Python's `tokenize`, as a view of the parser's own tokens.

mod error;
mod iter;
mod kind;
mod repaired;

use std::borrow::Cow;

pub use iter::TokenIter;
pub use kind::TokenType;
use pegasp_runtime::Spanned;
use pegasp_tokenizer::{Settings, Tokenized};
pub(crate) use repaired::of_repaired;

use crate::{Source, Span, SyntaxError};

/// The parser's tokens, which have no comments and no empty lines.
pub(crate) type Buffer = pegasp_runtime::Tokens<pegasp_tokens::TokenKind>;

/// A token, with the fields of Python's `TokenInfo`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'s> {
    /// Its type. Keywords are names, and every operator is an [`Op`](TokenType::Op).
    pub kind: TokenType,
    /// Its type, with one for each operator.
    pub exact_kind: TokenType,
    /// Its text.
    pub string: &'s str,
    /// Where it starts: the line, from 1, and the column in characters, from 0.
    pub start: (u32, u32),
    /// Where it ends.
    pub end: (u32, u32),
    /// Its bytes in the decoded source.
    pub span: Span,
}

impl Spanned for Token<'_> {
    fn span(&self) -> Span {
        self.span
    }
}

/// The tokens of a source. Iterate over a reference to it.
#[derive(Clone, Debug)]
pub struct Tokens<'s> {
    source: Cow<'s, str>,
    encoding: Option<String>,
    buffer: Buffer,
}

impl Tokens<'_> {
    /// The tokens, in order.
    pub fn iter(&self) -> TokenIter<'_> {
        TokenIter::new(&self.source, Cow::Borrowed(&self.buffer), self.encoding.as_deref())
    }

    /// The text that spans refer to: decoded and without a BOM, but with its own line endings.
    pub fn source(&self) -> &str {
        &self.source
    }
}

impl<'t> IntoIterator for &'t Tokens<'_> {
    type Item = Token<'t>;
    type IntoIter = TokenIter<'t>;

    fn into_iter(self) -> TokenIter<'t> {
        self.iter()
    }
}

/// The tokens that Python's `tokenize` gives, comments and `NL` included. The source need not
/// parse. Those of bytes start with an `ENCODING`, and those of text do not.
///
/// ```
/// let tokens = pegasp::tokenize("x += 1  # more\n")?;
/// let names: Vec<_> = tokens.iter().map(|token| token.exact_kind.name()).collect();
/// assert_eq!(names, ["NAME", "PLUSEQUAL", "NUMBER", "COMMENT", "NEWLINE", "ENDMARKER"]);
/// # Ok::<(), pegasp::SyntaxError>(())
/// ```
///
/// # Errors
///
/// If the source cannot be decoded, or Python's `tokenize` raises. The error has its message, and
/// its line and column as `lineno` and `offset`.
pub fn tokenize<'s>(source: impl Into<Source<'s>>) -> Result<Tokens<'s>, SyntaxError> {
    let (tokens, error) = tokenize_partial(source)?;
    error.map_or(Ok(tokens), Err)
}

/// [`tokenize`] for source that may be broken: the tokens before its first error, and that error.
///
/// # Errors
///
/// If the source cannot be decoded.
pub fn tokenize_partial<'s>(
    source: impl Into<Source<'s>>,
) -> Result<(Tokens<'s>, Option<SyntaxError>), SyntaxError> {
    let source = source.into();
    let encoding = source.encoding().map(str::to_owned);
    let source = source.decode()?;
    let Tokenized { tokens: buffer, error, .. } = lex(&source);
    let tokens = Tokens { source, encoding, buffer };
    let error = error.map(|error| error::explain(*error, &tokens));
    Ok((tokens, error))
}

fn lex(source: &str) -> Tokenized {
    pegasp_tokenizer::tokenize(source, Settings { lax: true, ..Settings::default() })
}

/// The tokens of text that has been parsed. It is lexed again unless the parser's were `kept`.
pub(crate) fn of_parsed<'s>(source: &'s str, kept: Option<&'s Buffer>) -> TokenIter<'s> {
    let buffer = kept.map_or_else(|| Cow::Owned(lex(source).tokens), Cow::Borrowed);
    TokenIter::new(source, buffer, None)
}
