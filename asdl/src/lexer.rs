//! Splits schema text into tokens.

use pegasp_sources::{Diagnostic, Place};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Name,
    /// Text in quotes. It may lack its closing quote.
    Quoted,
    /// `+=`, `:=`, or any other single character.
    Symbol,
    End,
}

#[derive(Clone)]
pub(crate) struct Token<'t> {
    pub kind: TokenKind,
    pub text: &'t str,
    pub place: Place,
    /// The comment lines directly above it, if it is the first token of its line.
    pub doc: String,
}

/// The tokens of `text`, whose lines end in LF. The last one is [`TokenKind::End`].
pub(crate) fn tokenize<'t>(
    text: &'t str,
    file: usize,
    errors: &mut Vec<Diagnostic>,
) -> Vec<Token<'t>> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut doc = Vec::new();
    let mut line_end = 0;
    for line in text.split_inclusive('\n') {
        line_end += line.len();
        let mut rest = line.trim_start();
        if let Some(comment) = rest.strip_prefix("--") {
            doc.push(comment.trim_matches(|c: char| c == '-' || c.is_whitespace()));
            continue;
        }
        while !rest.is_empty() && !rest.starts_with("--") {
            let (kind, length) = first_token(rest);
            let start = line_end - rest.len();
            let place = Place { file, start, end: start + length };
            if rest.starts_with('#') || rest.starts_with("//") {
                errors.push(
                    Diagnostic::error(place, "this does not start a comment")
                        .help("start a comment with `--`"),
                );
                break;
            }
            let doc = std::mem::take(&mut doc).join(" ");
            tokens.push(Token { kind, text: &rest[..length], place, doc });
            rest = rest[length..].trim_start();
        }
        doc.clear();
    }
    let end = tokens.last().map_or(0, |token| token.place.end);
    let place = Place { file, start: end, end };
    tokens.push(Token { kind: TokenKind::End, text: "", place, doc: String::new() });
    tokens
}

fn first_token(text: &str) -> (TokenKind, usize) {
    let in_name = |c: char| c.is_alphanumeric() || c == '_';
    match text.chars().next() {
        Some(c) if in_name(c) => {
            (TokenKind::Name, text.find(|c| !in_name(c)).unwrap_or(text.len()))
        }
        Some(quote @ ('"' | '\'')) => {
            (TokenKind::Quoted, text[1..].find(quote).map_or(text.trim_end().len(), |at| at + 2))
        }
        _ if ["+=", ":=", "//"].iter().any(|pair| text.starts_with(pair)) => (TokenKind::Symbol, 2),
        first => (TokenKind::Symbol, first.map_or(0, char::len_utf8)),
    }
}
