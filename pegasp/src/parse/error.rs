//! Chooses, as CPython does, between the parser's error and the tokenizer's.
//!
//! CPython tokenizes on demand, so its parser may fail before a bad token is met. Here
//! the tokens come first and end at the bad one, and the furthest token tells whether it was met.

use pegasp_actions::{Draft, FindingKind, Place, Stage};
use pegasp_runtime::{Cause, Failure};
use pegasp_tokenizer::{Brackets, Stop, Tokenized};
use pegasp_tokens::{Token, TokenKind as Kind};

use super::{Options, Places};
use crate::{Finding, SyntaxError};

/// The error for a parse that failed.
#[cold]
pub(crate) fn explain(
    source: &str,
    tokenized: &mut Tokenized,
    failure: Failure<Kind, Draft<Place>>,
    options: &Options,
) -> SyntaxError {
    let places = Places::new(source, options);
    let brackets = tokenized.check_brackets(source, false);
    let last = tokenized.tokens.kinds().len() - 1;
    let read = if is_indentation(&failure, tokenized) { failure.furthest.min(last) } else { last };
    let error = match &tokenized.error {
        Some(error) if failure.furthest >= last => {
            places.of_tokenizer(error, &brackets, &tokenized.tokens)
        }
        _ => parser_error(&places, tokenized, &brackets, failure),
    };
    let mut warnings = tokenized.context.warnings.take();
    warnings.retain(|warning| match warning.draft.stage {
        Stage::Tokenizer => warning.moment <= read,
        // CPython runs no action once it has met a bad token.
        _ => tokenized.error.is_none() || warning.moment < last,
    });
    SyntaxError::new(error, places.warnings(warnings))
}

/// Whether the parser is stuck at indentation. CPython then reads no further.
fn is_indentation(failure: &Failure<Kind, Draft<Place>>, tokenized: &Tokenized) -> bool {
    let stuck = tokenized.tokens.kinds().get(failure.stuck);
    matches!((&failure.cause, stuck), (Cause::NoMatch(_), Some(Kind::Indent | Kind::Dedent)))
}

fn parser_error(
    places: &Places,
    tokenized: &Tokenized,
    brackets: &Brackets,
    failure: Failure<Kind, Draft<Place>>,
) -> Finding {
    let tokens = &tokenized.tokens;
    let (stuck, furthest) = (tokens.at(failure.stuck), tokens.at(failure.furthest));
    let is_final = !matches!(failure.cause, Cause::NoMatch(_)) && places.touches_end(furthest);
    let on = |token: Token, kind, message: &str| {
        places.on_token(Draft::of_parser(kind, token, message), token, furthest)
    };
    let error = match failure.cause {
        _ if is_indentation(&failure, tokenized) => {
            let (kind, message) = match stuck.kind {
                Kind::Indent => (FindingKind::UnexpectedIndent, "unexpected indent"),
                _ => (FindingKind::UnexpectedUnindent, "unexpected unindent"),
            };
            let error = Draft::of_parser(kind, Place::Furthest, message);
            return places.of_parser(error, furthest, tokens);
        }
        Cause::NoMatch(_) => on(stuck, FindingKind::InvalidSyntax, "invalid syntax"),
        Cause::Missing { what, token } => {
            on(tokens.at(token), FindingKind::MissingToken, &format!("expected {what}"))
        }
        Cause::Raised(error) => places.of_parser(error, furthest, tokens),
        Cause::TooDeep => {
            let message = "too deeply nested: Python source too complex to parse";
            on(furthest, FindingKind::TooDeep, message)
        }
    };
    // CPython then tokenizes the rest, and some errors there replace this one.
    match tokenized.error.as_deref().filter(|_| brackets.strings == 0 && !is_final) {
        None => error,
        Some(later @ Draft { place: Stop::After(_) | Stop::Over(_), .. }) => {
            places.of_tokenizer(later, brackets, tokens)
        }
        Some(_) => {
            let opener =
                brackets.open.last().filter(|it| places.is_on_earlier_line(**it, furthest));
            opener.map_or(error, |&opener| places.never_closed(opener))
        }
    }
}

/// At the prompt, the parser stops after one statement. Only comments may follow that.
pub(super) fn check_single(
    source: &str,
    tokenized: &mut Tokenized,
    furthest: usize,
    options: &Options,
) -> Result<(), SyntaxError> {
    let rest = &source[tokenized.tokens.at(furthest).span.end as usize..];
    let mut lines =
        rest.split(['\n', '\r']).map(|line| line.trim_start_matches([' ', '\t', '\x0c']));
    if lines.all(|line| line.is_empty() || line.starts_with('#')) {
        return Ok(());
    }
    let message = "multiple statements found while compiling a single statement";
    let error = Draft::of_parser(FindingKind::MultipleStatements, Place::Furthest, message);
    // What follows is not tokenized, so an error there does not count.
    tokenized.error = None;
    tokenized.tokens.truncate(furthest + 1);
    let failure = Failure { cause: Cause::Raised(error), stuck: furthest, furthest };
    Err(explain(source, tokenized, failure, options))
}
