//! What recovery makes of a source: a text that parses, and the mistakes that it has repaired.

use std::ops::Range;

use super::Vocabulary;
use super::excerpt::{Edit, Excerpt, Piece};
use crate::{Error, Span, TokenKind, Tokens};

/// A change that made the source parse.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repair {
    /// The bytes that were skipped. It is empty where something was only missing.
    pub span: Span,
    /// The text that was read in their place.
    pub inserted: String,
}

/// One thing that is wrong with the source, with all that follows from it.
#[derive(Clone, Debug)]
pub struct Mistake<'s> {
    /// The token at which the parse was stuck.
    pub stuck: Span,
    /// The first change that it took.
    pub repair: Repair,
    /// The bytes from the first of those places to the last that it made trouble at.
    pub extent: Span,
    /// What was being read, up to the last part that was copied from the source in one piece.
    pub(super) context: Excerpt<'s>,
    /// How far that had to be read to be sure of the error.
    pub(super) seen: usize,
    pub(super) index: u32,
}

/// A source, repaired.
pub struct Mended<'s> {
    pub(super) whole: Excerpt<'s>,
    /// In order, and apart.
    pub(super) edits: Vec<Edit>,
    pub(super) mistakes: Vec<Mistake<'s>>,
    gave_up: Option<usize>,
}

impl<'s> Mended<'s> {
    pub(super) fn new(
        source: &'s str,
        mut edits: Vec<Edit>,
        mistakes: Vec<Mistake<'s>>,
        gave_up: Option<usize>,
    ) -> Self {
        edits.sort_by_key(|edit| (edit.origin, edit.author));
        let mut apart: Vec<Edit> = Vec::with_capacity(edits.len());
        // What is skipped takes the repairs within it along, whether they sort before it or after.
        for edit in edits {
            let Span { start, end } = edit.origin;
            while apart
                .pop_if(|it| {
                    it.origin.start == start && it.origin.end > start && it.origin.end <= end
                })
                .is_some()
            {}
            if apart.last().is_none_or(|last| last.origin.end <= start) {
                apart.push(edit);
            }
        }
        let mut whole = Excerpt::new(source);
        whole.text.reserve(source.len() + 16 * apart.len());
        whole.push_source(source.len(), &apart);
        Mended { whole, edits: apart, mistakes, gave_up }
    }

    /// The text that parses.
    pub fn whole(&self) -> &Excerpt<'s> {
        &self.whole
    }

    /// The mistakes, in the order in which they were met.
    pub fn mistakes(&self) -> &[Mistake<'s>] {
        &self.mistakes
    }

    /// The last error, if the budget was used up and the rest of the source is skipped unread.
    pub fn surrender(&self) -> Option<Error> {
        let message = "too many errors: the rest of the source is skipped";
        self.gave_up.map(|offset| Error::new(Span::new(offset, offset), message))
    }

    /// The changes, in order.
    pub fn repairs(&self) -> Vec<Repair> {
        self.edits
            .iter()
            .map(|edit| Repair::new(self.whole.source, edit.origin, &edit.text))
            .collect()
    }

    /// A short text that has one mistake alone, with what encloses it, up to an offset of the source.
    pub fn alone(&self, mistake: &Mistake<'s>, end: usize) -> Excerpt<'s> {
        let mut excerpt = mistake.context.clone();
        let from = excerpt.covered().max(mistake.stuck.start as usize);
        let later =
            &self.edits[self.edits.partition_point(|it| (it.origin.start as usize) < from)..];
        let within = later.iter().take_while(|edit| edit.origin.start as usize <= end);
        excerpt.push_source(end, within.filter(|edit| edit.author.mistake > mistake.index));
        excerpt
    }
}

impl Repair {
    /// Leaves out the blanks around the change, unless they are all of it.
    pub(super) fn new(source: &str, span: Span, inserted: &str) -> Repair {
        let skipped = &source[span.range()];
        if skipped.trim().is_empty() && inserted.trim().is_empty() {
            return Repair { span, inserted: inserted.to_owned() };
        }
        Repair { span: trimmed(source, span), inserted: inserted.trim().to_owned() }
    }
}

fn trimmed(source: &str, span: Span) -> Span {
    let text = source[span.range()].trim_start();
    let start = span.end as usize - text.len();
    Span::new(start, start + text.trim_end().len())
}

impl Excerpt<'_> {
    /// Gives the tokens of the text the spans that they have in the source.
    ///
    /// One that was inserted is empty, or covers what it has replaced. Actions still get its text,
    /// which for a hole is empty.
    pub fn restore<K: TokenKind>(&self, tokens: &mut Tokens<K>, vocabulary: &Vocabulary) {
        let mut next = 0;
        for piece in &self.pieces {
            let spans = &tokens.spans()[next..];
            let is_within = |span: &Span| {
                span.end as usize <= piece.place.end && (span.start as usize) < piece.place.end
            };
            let within = next..next + spans.partition_point(is_within);
            next = within.end;
            if piece.author.is_some() {
                self.restore_inserted(piece, within, tokens, vocabulary);
            } else {
                let shift = piece.origin.start.wrapping_sub(piece.place.start as u32);
                for Span { start, end } in &mut tokens.spans[within] {
                    (*start, *end) = (start.wrapping_add(shift), end.wrapping_add(shift));
                }
            }
            // A token that runs on into the next piece, such as a string whose quote was added.
            if let Some(&span) =
                tokens.spans().get(next).filter(|it| (it.start as usize) < piece.place.end)
            {
                tokens.patch(next, &self.text[span.range()]);
                tokens.spans[next] = self.origin_of(span);
                next += 1;
            }
        }
        let count = tokens.kinds().len();
        tokens.spans[next..count].fill(Span::new(self.covered(), self.covered()));
        tokens.comments.iter_mut().for_each(|span| *span = self.origin_of(*span));
        if let Some(error) = &mut tokens.error {
            error.span = self.origin_of(error.span);
            error.note.iter_mut().for_each(|(span, _)| *span = self.origin_of(*span));
        }
    }

    fn restore_inserted<K: TokenKind>(
        &self,
        piece: &Piece,
        within: Range<usize>,
        tokens: &mut Tokens<K>,
        vocabulary: &Vocabulary,
    ) {
        let hole = vocabulary.hole().map(|word| usize::from(word.kind));
        let is_hole = |index: &usize| Some(tokens.kinds[*index].index()) == hole;
        let is_real = |index: &usize| !tokens.kinds[*index].is_layout();
        let owner =
            within.clone().find(is_hole).or(within.clone().find(is_real)).unwrap_or(within.end);
        let skipped = trimmed(self.source, piece.origin);
        for index in within {
            let is_hole = Some(tokens.kinds[index].index()) == hole;
            let text = if is_hole { "" } else { &self.text[tokens.spans[index].range()] };
            tokens.patch(index, text);
            tokens.spans[index] = match index.cmp(&owner) {
                std::cmp::Ordering::Less => Span { end: skipped.start, ..skipped },
                std::cmp::Ordering::Equal => skipped,
                std::cmp::Ordering::Greater => Span { start: skipped.end, ..skipped },
            };
        }
    }
}
