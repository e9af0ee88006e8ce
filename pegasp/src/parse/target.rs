//! The error for valid source that the target version cannot parse.

use pegasp_runtime::Arena;
use pegasp_tokenizer::{Settings, Tokenized, tokenize};
use pegasp_tokens::TokenKind as Kind;

use super::{Options, Places, run_parser};
use crate::{Finding, Version};

/// The first syntax that a gate of the grammar, or the tokenizer of Python 3.9, does not take.
pub(super) fn unsupported(
    source: &str,
    tokenized: &Tokenized,
    options: &Options,
) -> Option<Finding> {
    if options.target_version? == Version::V3_9 {
        gate_tokens(source, tokenized, options);
    }
    let mut error = tokenized.context.unsupported.take()?;
    // The first line is enough to show a whole statement.
    let first_line = source[error.place.range()].split(['\n', '\r']).next().unwrap_or_default();
    error.place.end = error.place.start + first_line.len() as u32;
    Some(Places::new(source, options).over(error))
}

fn gate_tokens(source: &str, tokenized: &Tokenized, options: &Options) {
    let Tokenized { tokens, context, .. } = tokenized;
    let mut names = tokens.kinds().iter().zip(tokens.spans()).filter(|it| *it.0 == Kind::Name);
    if let Some((_, &span)) = names.find(|(_, span)| &source[span.range()] == "__peg_parser__") {
        context.gate(10, "The name __peg_parser__ is", span);
    }
    if let Some(span) = context.backslash_indentation {
        let diamonds_from = context.barry_from.get();
        let settings =
            Settings { backslash_keeps_indentation: true, diamonds_from, ..options.into() };
        let mut old = tokenize(source, settings);
        (old.context.feature_version, old.context.target_version) = (u8::MAX, u8::MAX);
        if run_parser(source, &old, &Arena::new(), options.mode).is_err() {
            context.gate(
                10,
                "Changing the indentation on a line that starts with a backslash is",
                span,
            );
        }
    }
}
