//! The tokens of a source that has been repaired.

use std::borrow::Cow;

use pegasp_tokens::TokenKind as Kind;

use super::{Buffer, TokenIter};
use crate::{Repair, Span};

/// Leaves out the `kept` tokens that were inserted, and adds some for the text that was skipped.
pub(crate) fn of_repaired<'s>(source: &'s str, kept: &Buffer, repairs: &[Repair]) -> TokenIter<'s> {
    let lines = repairs.iter().flat_map(|repair| {
        let mut next = repair.span.start as usize;
        source[repair.span.range()].split(['\n', '\r']).filter_map(move |line| {
            let start = next + line.len() - line.trim_start().len();
            next += line.len() + 1;
            (!line.trim().is_empty()).then(|| Span::new(start, start + line.trim().len()))
        })
    });
    let (mut skipped, mut buffer, mut at) = (lines.peekable(), Buffer::default(), 0);
    let is_inserted = |span: Span| {
        span.range().is_empty() || repairs.binary_search_by_key(&span, |repair| repair.span).is_ok()
    };
    for token in kept.iter() {
        let span = token.span;
        if matches!(token.kind, Kind::Indent | Kind::Dedent) {
            let start = skipped.peek().map_or(span.start, |it| it.start.min(span.start));
            let margin = source[..start as usize].trim_end_matches([' ', '\t', '\x0c']);
            if token.kind == Kind::Dedent || margin.is_empty() || margin.ends_with(['\n', '\r']) {
                buffer.push(token.kind, Span { start, end: start });
            }
            continue;
        }
        while let Some(junk) = skipped.next_if(|it| it.start < span.start) {
            if junk.start >= at {
                buffer.push(Kind::Errortoken, junk);
            }
        }
        let is_real = match token.kind {
            Kind::Endmarker => true,
            Kind::Newline => {
                matches!(source.as_bytes().get(span.end as usize), None | Some(b'\n' | b'\r'))
            }
            _ => kept.patched(token.index).is_none() || !is_inserted(span),
        };
        if is_real && span.start >= at {
            buffer.push(token.kind, span);
            at = span.end;
        }
    }
    if buffer.kinds().last() != Some(&Kind::Endmarker) {
        skipped.for_each(|junk| buffer.push(Kind::Errortoken, junk));
        buffer.push(Kind::Endmarker, Span::new(source.len(), source.len()));
    }
    TokenIter::new(source, Cow::Owned(buffer), None)
}
