//! A text made of parts of the source and of repairs, which knows where each part is from.

use std::ops::Range;

use super::text::next_line;
use crate::Span;

/// A part of the source, some of it left out and some repaired.
#[derive(Clone, Debug)]
pub struct Excerpt<'s> {
    pub(super) source: &'s str,
    pub(super) text: String,
    pub(super) pieces: Vec<Piece>,
}

#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub place: Range<usize>,
    /// What it is a copy of, or stands in for.
    pub origin: Span,
    pub author: Option<Author>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Author {
    /// Orders the parts of a repair that was split.
    pub part: u32,
    /// The index of the mistake that it repairs.
    pub mistake: u32,
}

/// A repair, apart from any excerpt.
#[derive(Clone, Debug)]
pub(super) struct Edit {
    pub origin: Span,
    pub author: Author,
    pub text: String,
}

/// A change of an excerpt's text.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Splice {
    pub place: Range<usize>,
    pub text: String,
}

impl<'s> Excerpt<'s> {
    pub(super) fn new(source: &'s str) -> Self {
        Excerpt { source, text: String::new(), pieces: Vec::new() }
    }

    /// All of what it is made from.
    pub fn source(&self) -> &'s str {
        self.source
    }

    /// The text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The offset in the source of what starts at an offset of the text.
    pub fn origin(&self, offset: usize) -> usize {
        match self.pieces.get(self.pieces.partition_point(|piece| piece.place.end <= offset)) {
            Some(piece) if piece.author.is_some() && offset > piece.place.start => {
                piece.origin.end as usize
            }
            Some(piece) => piece.origin.start as usize + offset - piece.place.start,
            None => self.covered(),
        }
    }

    /// The reverse: the offset in the text of what is at an offset of the source, or follows it.
    pub fn offset_of(&self, origin: usize) -> usize {
        let index = self.pieces.partition_point(|piece| piece.origin.end as usize <= origin);
        self.pieces.get(index).map_or(self.text.len(), |piece| match piece.author {
            Some(_) => piece.place.start,
            None => piece.place.start + origin.saturating_sub(piece.origin.start as usize),
        })
    }

    /// The span in the source of a span of the text.
    pub fn origin_of(&self, span: Span) -> Span {
        let (start, end) = (self.origin(span.start as usize), span.end as usize);
        let end = match self.pieces.get(self.pieces.partition_point(|piece| piece.place.end < end))
        {
            _ if span.range().is_empty() => start,
            Some(piece) if piece.author.is_none() => {
                piece.origin.end as usize - (piece.place.end - end)
            }
            Some(piece) => piece.origin.end as usize,
            None => self.covered(),
        };
        Span::new(start, end.max(start))
    }

    /// The offset in the source at which it ends.
    pub(super) fn covered(&self) -> usize {
        self.pieces.last().map_or(0, |piece| piece.origin.end as usize)
    }

    pub(super) fn is_whole(&self) -> bool {
        self.covered() == self.source.len()
    }

    pub(super) fn push(&mut self, text: &str, origin: Span, author: Option<Author>) {
        let start = self.text.len();
        self.text += text;
        match self.pieces.last_mut() {
            Some(last)
                if author.is_none() && last.author.is_none() && last.origin.end == origin.start =>
            {
                (last.place.end, last.origin.end) = (self.text.len(), origin.end);
            }
            _ => self.pieces.push(Piece { place: start..self.text.len(), origin, author }),
        }
    }

    /// Adds the source up to an offset, with those of some sorted edits that start before it.
    pub(super) fn push_source<'e>(
        &mut self,
        end: usize,
        edits: impl IntoIterator<Item = &'e Edit>,
    ) {
        let copy = |this: &mut Self, end: usize| {
            let origin = Span::new(this.covered(), end);
            if origin.start < origin.end {
                this.push(&this.source[origin.range()], origin, None);
            }
        };
        let is_whole = end == self.source.len();
        for edit in edits.into_iter().take_while(|it| is_whole || (it.origin.start as usize) < end)
        {
            copy(self, edit.origin.start as usize);
            self.push(&edit.text, edit.origin, Some(edit.author));
        }
        copy(self, end);
    }

    /// Adds at least `length` bytes of the source, up to the end of a line.
    pub(super) fn extend(&mut self, length: usize) {
        let end = self.source.ceil_char_boundary(self.covered() + length);
        self.push_source(next_line(self.source, end), []);
    }

    /// Ends it at an offset in the source, or after its last repair.
    pub(super) fn end_at(&mut self, end: usize) {
        match self.pieces.last_mut() {
            Some(last)
                if last.author.is_none()
                    && (last.origin.start as usize..last.origin.end as usize).contains(&end) =>
            {
                last.place.end -= last.origin.end as usize - end;
                last.origin.end = end as u32;
                self.text.truncate(last.place.end);
            }
            _ => self.push_source(end, []),
        }
    }

    /// Makes a piece start at an offset, and gives the index of the first that does.
    fn split(&mut self, offset: usize) -> usize {
        let index = self.pieces.partition_point(|piece| piece.place.start < offset);
        let Some(left) = self.pieces[..index].last_mut().filter(|it| it.place.end > offset) else {
            return index;
        };
        let kept = if left.author.is_some() { 0 } else { offset - left.place.start };
        let middle = left.origin.start + kept as u32;
        let right = Piece {
            place: offset..left.place.end,
            origin: Span { start: middle, ..left.origin },
            author: left.author.map(|author| Author { part: author.part + 1, ..author }),
        };
        (left.place.end, left.origin.end) = (offset, middle);
        self.pieces.insert(index, right);
        index
    }

    /// Makes a change. It becomes one with the repairs that it touches.
    pub(super) fn splice(&mut self, Splice { place, text }: &Splice, mistake: u32) {
        let (mut first, mut next) = (self.split(place.start), self.split(place.end));
        let start = self.pieces.get(first).map_or(self.covered() as u32, |it| it.origin.start);
        let end = if first < next { self.pieces[next - 1].origin.end } else { start };
        let mut new = Piece {
            place: place.clone(),
            origin: Span { start, end },
            author: Some(Author { part: 0, mistake }),
        };
        while let Some(left) = self.pieces[..first].last()
            && (left.author.is_some() || left.place.is_empty())
            && left.origin.end == new.origin.start
        {
            (new.place.start, new.origin.start) = (left.place.start, left.origin.start);
            first -= 1;
        }
        while let Some(right) = self.pieces.get(next)
            && right.author.is_some()
            && right.origin.start == new.origin.end
        {
            (new.place.end, new.origin.end) = (right.place.end, right.origin.end);
            next += 1;
        }
        self.text.replace_range(place.clone(), text);
        let moved = |offset: usize| offset + text.len() - place.len();
        new.place.end = moved(new.place.end);
        for piece in &mut self.pieces[next..] {
            piece.place = moved(piece.place.start)..moved(piece.place.end);
        }
        self.pieces.splice(first..next, [new]);
    }

    fn edit(&self, piece: &Piece) -> Option<Edit> {
        let author = piece.author?;
        Some(Edit { origin: piece.origin, author, text: self.text[piece.place.clone()].to_owned() })
    }

    pub(super) fn edits(&self) -> impl Iterator<Item = Edit> {
        self.pieces.iter().filter_map(|piece| self.edit(piece))
    }

    /// It without some sorted ranges of its text, and the repairs that were in them.
    pub(super) fn without(&mut self, ranges: &[Range<usize>]) -> (Excerpt<'s>, Vec<Edit>) {
        for range in ranges {
            self.split(range.start);
            self.split(range.end);
        }
        let (mut rest, mut edits) = (Excerpt::new(self.source), Vec::new());
        (rest.text, rest.pieces) = (String::with_capacity(4096), Vec::with_capacity(16));
        let mut ranges = ranges.iter().peekable();
        for piece in &self.pieces {
            while ranges.next_if(|range| range.end <= piece.place.start).is_some() {}
            match ranges.peek().is_some_and(|range| range.start <= piece.place.start) {
                true => edits.extend(self.edit(piece)),
                false => rest.push(&self.text[piece.place.clone()], piece.origin, piece.author),
            }
        }
        (rest, edits)
    }

    /// It with the source in place of one of its pieces.
    pub(super) fn undone(&self, index: usize) -> Excerpt<'s> {
        let mut undone = Excerpt::new(self.source);
        for (at, piece) in self.pieces.iter().enumerate() {
            match at == index {
                true => undone.push(&self.source[piece.origin.range()], piece.origin, None),
                false => undone.push(&self.text[piece.place.clone()], piece.origin, piece.author),
            }
        }
        undone
    }
}
