//! What a parser tells of one text.

use super::{Lexed, Mark, Probe};
use crate::{Span, TokenKind};

/// The tokens of a text, and how far they parse.
pub struct Reading {
    pub(super) kinds: Vec<u16>,
    pub(super) spans: Vec<Span>,
    pub(super) marks: Vec<Mark>,
    /// The last token, if the parse succeeds.
    pub(super) stuck: usize,
    pub(super) is_valid: bool,
    pub(super) blame: Option<Span>,
    pub(super) was_slow: bool,
    needs_more: bool,
}

/// The index of the kind `ERRORTOKEN`, in every grammar.
pub(super) const ERROR: u16 = 1;

impl Reading {
    /// `blame` tells where a raised error points.
    pub fn new<K: TokenKind, E>(
        Lexed { tokens, ran_out, is_in_doubt }: Lexed<K>,
        probe: Probe<E>,
        blame: impl FnOnce(E) -> Option<Span>,
    ) -> Reading {
        let kinds: Vec<u16> = tokens.kinds().iter().map(|kind| kind.index() as u16).collect();
        let last = kinds.len().saturating_sub(1);
        let stuck = probe.stuck.map_or(last, |stuck| stuck.min(last));
        let mut spans = tokens.spans;
        spans.resize(last + 1, Span::new(0, 0));
        Reading {
            needs_more: probe.stuck.is_none() || ran_out && stuck == last || is_in_doubt,
            is_valid: probe.stuck.is_none(),
            blame: probe.raised.and_then(blame),
            was_slow: probe.was_slow,
            marks: probe.marks,
            kinds,
            spans,
            stuck,
        }
    }

    /// Where the parse is stuck.
    pub(super) fn offset(&self) -> usize {
        self.spans[self.stuck].start as usize
    }

    /// Whether the text would fail just so if it went on after its `length`.
    pub(super) fn is_final(&self, length: usize) -> bool {
        !self.needs_more && (self.spans[self.stuck].end as usize) < length
    }

    /// Whether what stops the parse is a line's indentation or its end, and no text.
    pub(super) fn is_at_layout(&self, layout: &crate::token_set::TokenSet) -> bool {
        let (kind, span) = (self.kinds.get(self.stuck), self.spans[self.stuck]);
        kind.is_none_or(|&kind| {
            layout.contains(kind.into()) || kind == ERROR && span.range().is_empty()
        })
    }
}
