//! Chooses, as CPython does, between the parser's error and the tokenizer's.
//!
//! CPython tokenizes on demand, so its parser may fail before a fault in the tokens is met. Here
//! the tokens come first and end at the fault, and the furthest token tells whether it was met.

use pegasp_actions::{Mistake, Place, Stage};
use pegasp_runtime::{Cause, Failure};
use pegasp_tokenizer::{Brackets, Fault, Tokenized};
use pegasp_tokens::TokenKind as Kind;

use super::{Options, Places};
use crate::{Finding, SyntaxError};

/// The error for a parse that failed.
#[cold]
pub(super) fn explain(
    source: &str,
    tokenized: &mut Tokenized,
    failure: Failure<Kind, Mistake>,
    options: &Options,
) -> SyntaxError {
    let places = Places::new(source, options);
    let brackets = tokenized.check_brackets(source, false);
    let last = tokenized.tokens.kinds().len() - 1;
    let read = if is_indentation(&failure, tokenized) { failure.furthest.min(last) } else { last };
    let error = match &tokenized.fault {
        Some(fault) if failure.furthest >= last => {
            places.fault(fault, &brackets, &tokenized.tokens)
        }
        _ => parser_error(&places, tokenized, &brackets, failure),
    };
    let mut warnings = tokenized.context.warnings.take();
    warnings.retain(|warning| match warning.stage {
        Stage::Tokenizer => warning.moment <= read,
        // CPython runs no action once it has met a fault.
        Stage::Parser | Stage::Hints => tokenized.fault.is_none() || warning.moment < last,
    });
    SyntaxError::new(error, places.warnings(warnings))
}

/// Whether the parser is stuck at indentation. CPython then reads no further.
fn is_indentation(failure: &Failure<Kind, Mistake>, tokenized: &Tokenized) -> bool {
    let stuck = tokenized.tokens.kinds().get(failure.stuck);
    matches!((&failure.cause, stuck), (Cause::NoMatch(_), Some(Kind::Indent | Kind::Dedent)))
}

fn parser_error(
    places: &Places,
    tokenized: &Tokenized,
    brackets: &Brackets,
    failure: Failure<Kind, Mistake>,
) -> Finding {
    let tokens = &tokenized.tokens;
    let (stuck, furthest) = (tokens.at(failure.stuck), tokens.at(failure.furthest));
    let is_final = !matches!(failure.cause, Cause::NoMatch(_)) && places.touches_end(furthest);
    let error = match failure.cause {
        _ if is_indentation(&failure, tokenized) => {
            let what = if stuck.kind == Kind::Indent { "indent" } else { "unindent" };
            let message = format!("unexpected {what}");
            let mistake = Mistake { message, place: Place::Furthest, is_indentation: true };
            return places.mistake(mistake, furthest, tokens);
        }
        Cause::NoMatch(_) => places.on_token(stuck, furthest, "invalid syntax".into()),
        Cause::Missing { what, token } => {
            places.on_token(tokens.at(token), furthest, format!("expected {what}"))
        }
        Cause::Raised(mistake) => places.mistake(mistake, furthest, tokens),
        Cause::TooDeep => {
            let message = "too deeply nested: Python source too complex to parse";
            places.on_token(furthest, furthest, message.into())
        }
    };
    // CPython then tokenizes the rest, and some faults there replace the error.
    match tokenized.fault.as_deref().filter(|_| brackets.strings == 0 && !is_final) {
        None => error,
        Some(fault @ (Fault::After(..) | Fault::Over(..))) => places.fault(fault, brackets, tokens),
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
    let message = "multiple statements found while compiling a single statement".into();
    let mistake = Mistake { message, place: Place::Furthest, is_indentation: false };
    // What follows is not tokenized, so a fault there does not count.
    tokenized.fault = None;
    tokenized.tokens.truncate(furthest + 1);
    let failure = Failure { cause: Cause::Raised(mistake), stuck: furthest, furthest };
    Err(explain(source, tokenized, failure, options))
}
