//! The errors for valid source that the target version cannot parse.

use std::cell::LazyCell;

use pegasp_actions::Draft;
use pegasp_runtime::Arena;
use pegasp_tokenizer::{Settings, Tokenized, tokenize};
use pegasp_tokens::TokenKind as Kind;

use super::{Options, Places, run_parser};
use crate::{Finding, Version};

/// Each error carries the text of its line, so a long line must not have any number of them.
const MAX_ON_A_LINE: usize = 100;

/// The syntax that a gate of the grammar, or the tokenizer of Python 3.9, does not take, in order.
pub(super) fn unsupported<'s>(
    source: &'s str,
    tokenized: &Tokenized,
    options: &'s Options,
) -> impl Iterator<Item = Finding> + use<'s> {
    if options.target_version == Some(Version::V3_9) {
        gate_tokens(source, tokenized, options);
    }
    let mut pieces = tokenized.context.unsupported.take();
    pieces.sort_by_key(|piece| piece.place.start);
    let places = LazyCell::new(|| Places::new(source, options));
    let (mut line_end, mut on_line) = (0, Vec::<Draft>::new());
    pieces.into_iter().filter_map(move |mut piece| {
        let start = piece.place.start;
        if start >= line_end {
            let rest = &source[start as usize..];
            line_end = start + rest.find(['\n', '\r']).unwrap_or(rest.len()) as u32;
            on_line.clear();
        }
        // The first line is enough to show a whole statement.
        piece.place.end = piece.place.end.min(line_end);
        // Backtracking meets a piece again, and so does each f-string around it.
        let covers = |it: &Draft| it.place.end >= piece.place.end && it.message == piece.message;
        if on_line.len() == MAX_ON_A_LINE || on_line.iter().any(covers) {
            return None;
        }
        on_line.push(piece.clone());
        Some(places.over(piece))
    })
}

fn gate_tokens(source: &str, tokenized: &Tokenized, options: &Options) {
    let Tokenized { tokens, context, .. } = tokenized;
    let names = tokens.kinds().iter().zip(tokens.spans()).filter(|it| *it.0 == Kind::Name);
    for (_, &span) in names.filter(|(_, span)| &source[span.range()] == "__peg_parser__") {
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
