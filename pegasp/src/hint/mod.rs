//! "Did you mean 'import'?": the hint that CPython's traceback adds to an error in a file.
//!
//! It takes the lines from the last whole compound statement down to the error, puts a keyword in
//! the place of a similar name on the last of them, and sees whether they are then valid so far.

mod cure;
mod similar;

pub use cure::keyword_cure;
use pegasp_runtime::Input;
use pegasp_tokenizer::Settings;

use crate::tokens::{Token, TokenType, tokenize_partial};
use crate::{Arena, Finding, FindingKind, LineIndex, Span};

/// Python gives no hint if it would have to parse more characters, or try more names.
const MAX_LENGTH: usize = 1024;
const MAX_NAMES: usize = 10;

/// The error as CPython's traceback shows it, if a misspelt keyword explains it. `source` is the
/// decoded text.
///
/// ```
/// let source = "improt os";
/// let error = pegasp::parse(source).unwrap_err();
/// let hinted = pegasp::keyword_hint(source, &error).unwrap();
/// assert_eq!(hinted.msg, "invalid syntax. Did you mean 'import'?");
/// assert_eq!(&source[hinted.span.range()], "improt");
/// ```
pub fn keyword_hint(source: &str, error: &Finding) -> Option<Finding> {
    let is_about_comma = error.kind == FindingKind::MissingComma;
    if !may_be_typo(error) {
        return None;
    }
    let last = u32::try_from(error.lineno?).ok()?;
    let (tokens, _) = tokenize_partial(source).ok()?;
    let first = last_compound_statement(tokens.iter(), last, is_about_comma).max(1);
    let lines = LineIndex::new(source);
    let excerpt: Vec<_> = (first..=last).map(|line| lines.line(source, line as usize)).collect();
    let (code, margin) = dedented(&excerpt);
    if code.chars().count() > MAX_LENGTH || is_valid_so_far(&code) {
        return None;
    }

    let (tokens, _) = tokenize_partial(&code).ok()?;
    let on_last_line = tokens.iter().filter(|token| token.start.0 as usize == excerpt.len());
    let mut names = on_last_line
        .filter(|token| token.kind == TokenType::Name && !similar::is_keyword(token.string))
        .take(MAX_NAMES);
    let (name, keyword) = names.find_map(|name| {
        let (before, after) = (&code[..name.span.start as usize], &code[name.span.end as usize..]);
        let is_cure = |keyword: &&str| is_valid_so_far(&[before, keyword, after].concat());
        Some((name, similar::keywords_like(name.string).find(is_cure)?))
    })?;

    let in_line = name.span.start as usize - code.rfind('\n').map_or(0, |at| at + 1);
    let start = lines.line_start(last as usize)? + margin + in_line;
    Some(hinted(error, keyword, name.string, start, margin + name.start.1 as usize))
}

fn may_be_typo(error: &Finding) -> bool {
    matches!(error.kind, FindingKind::InvalidSyntax | FindingKind::MissingComma)
}

/// `error`, moved to a name on its line that starts at the offset `start` and at `column`, from 0.
fn hinted(error: &Finding, keyword: &str, name: &str, start: usize, column: usize) -> Finding {
    Finding {
        kind: FindingKind::MisspeltKeyword,
        msg: format!("invalid syntax. Did you mean '{keyword}'?"),
        offset: Some(column as i32 + 1),
        end_lineno: error.lineno,
        end_offset: Some((column + name.chars().count()) as i32 + 1),
        span: Span::new(start, start + name.len()),
        ..error.clone()
    }
}

/// The line at which CPython's traceback starts to look for the hint, or 0 for the top. The error
/// is on `error_line`, and is either plain "invalid syntax" or about a forgotten comma.
pub fn keyword_hint_start(source: &str, error_line: u32, is_about_comma: bool) -> u32 {
    tokenize_partial(source)
        .map_or(0, |(tokens, _)| last_compound_statement(tokens.iter(), error_line, is_about_comma))
}

/// The last line on which a compound statement starts that the parser has finished when it fails
/// on `error_line`, or 0.
///
/// Plain "invalid syntax" in a later clause, such as an `elif`, leaves the clauses before it standing as
/// a statement. An error that `is_raised` there does not. A function never counts: in CPython's
/// second pass, `invalid_def_raw` matches it and gives a stand-in that has no line.
fn last_compound_statement<'s>(
    tokens: impl Iterator<Item = Token<'s>>,
    error_line: u32,
    is_raised: bool,
) -> u32 {
    /// The statement that is being read in a block.
    #[derive(Default)]
    struct Open {
        line: u32,
        is_compound: bool,
        /// A `try` is nothing without the clause after it.
        is_bare_try: bool,
        is_async: bool,
    }

    let mut blocks = vec![Open::default()];
    let (mut found, mut is_at_start) = (0, true);
    let mut finish = |open: &Open| {
        if open.is_compound && !open.is_bare_try {
            found = open.line.max(found);
        }
    };
    for token in tokens.take_while(|token| token.start.0 <= error_line) {
        let Some(open) = blocks.last_mut() else { break };
        match (token.kind, token.string) {
            (TokenType::Newline, _) => is_at_start = true,
            (TokenType::Indent, _) => {
                // This tells a `match` statement from a variable of that name.
                open.is_compound = open.line > 0;
                blocks.push(Open::default());
            }
            (TokenType::Dedent, _) => blocks.pop().iter().for_each(&mut finish),
            (TokenType::Comment | TokenType::Nl, _) => {}
            (_, "def") if open.is_async && !is_at_start => *open = Open::default(),
            _ if !std::mem::take(&mut is_at_start) => {}
            (_, "elif" | "else" | "except" | "finally") => {
                if !is_raised {
                    finish(open);
                }
                open.is_bare_try = false;
            }
            (_, word) => {
                finish(open);
                let is_compound =
                    ["async", "class", "for", "if", "try", "while", "with"].contains(&word);
                let line = if is_compound || word == "match" { token.start.0 } else { 0 };
                *open = Open {
                    line,
                    is_compound,
                    is_bare_try: word == "try",
                    is_async: word == "async",
                };
            }
        }
    }
    found
}

/// The lines joined, without the indentation that they share, and the length of that.
fn dedented(lines: &[&str]) -> (String, usize) {
    let filled = || lines.iter().filter(|line| !line.trim().is_empty());
    let first = filled().next().copied().unwrap_or_default();
    let shared = |line: &&str| {
        let pairs = first.bytes().zip(line.bytes());
        pairs.take_while(|&(a, b)| a == b && matches!(a, b' ' | b'\t')).count()
    };
    let margin = filled().map(shared).min().unwrap_or(0);
    let cut = lines.iter().map(|line| if line.trim().is_empty() { "" } else { &line[margin..] });
    (cut.collect::<Vec<_>>().join("\n"), margin)
}

/// Whether `code` compiles, or its parse would not fail before its end.
fn is_valid_so_far(code: &str) -> bool {
    let source = &format!("{code}\n");
    let mut lexed = pegasp_tokenizer::tokenize(source, Settings::default());
    lexed.check_brackets(source, false);
    lexed.context.feature_version = u8::MAX;
    let input =
        Input { source, tokens: &lexed.tokens, arena: &Arena::new(), state: &lexed.context };
    let Err(failure) = pegasp_parser::parse_file(input) else { return crate::check(code).is_ok() };
    let last = lexed.tokens.kinds().len() - 1;
    match lexed.error.map(|error| error.kind) {
        None => lexed.tokens.at(failure.stuck.min(last)).span.start as usize == source.len(),
        Some(
            FindingKind::UnexpectedEnd
            | FindingKind::UnterminatedTripleString
            | FindingKind::UnterminatedTripleFstring,
        ) => failure.stuck >= last,
        Some(_) => false,
    }
}
