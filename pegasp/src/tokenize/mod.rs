//! Python's `tokenize`, as a view of the parser's own tokens.

mod fault;
mod hint;
mod iter;
mod kind;

use std::borrow::Cow;

pub use hint::{keyword_cure, keyword_hint, keyword_hint_start};
pub use iter::TokenIter;
pub use kind::TokenType;
use pegasp_runtime::Spanned;

use crate::tokenizer::{self, Settings, Tokenized};
use crate::{Source, Span, SyntaxError, Tree};

/// The parser's tokens, which have no comments and no empty lines.
type Buffer = pegasp_runtime::Tokens<pegasp_tokens::TokenKind>;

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
    let Tokenized { tokens: buffer, fault, .. } = lex(&source);
    let tokens = Tokens { source, encoding, buffer };
    let error = fault.map(|fault| fault::explain(*fault, &tokens));
    Ok((tokens, error))
}

fn lex(source: &str) -> Tokenized {
    tokenizer::tokenize(source, Settings { lax: true, ..Settings::default() })
}

impl Tree {
    /// What [`tokenize`] gives for the text of the source. That is lexed again, unless
    /// [`keep_tokens`](crate::Options::keep_tokens) was set.
    pub fn tokens(&self) -> TokenIter<'_> {
        let lex_again = || Cow::Owned(lex(self.source()).tokens);
        TokenIter::new(
            self.source(),
            self.kept_tokens().map_or_else(lex_again, Cow::Borrowed),
            None,
        )
    }

    /// The comments among the [`tokens`](Tree::tokens).
    ///
    /// ```
    /// let options = pegasp::Options { keep_tokens: true, ..Default::default() };
    /// let tree = pegasp::parse_with("x = '#'  # noqa", &options)?;
    /// assert!(tree.comments().map(|comment| comment.string).eq(["# noqa"]));
    /// # Ok::<(), pegasp::SyntaxError>(())
    /// ```
    pub fn comments(&self) -> impl Iterator<Item = Token<'_>> {
        self.tokens().filter(|token| token.kind == TokenType::Comment)
    }
}
