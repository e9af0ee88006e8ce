//! Lines and columns for nodes that no parse made.
//!
//! Each end of a [`Span`] is one of three things: a byte offset, up to `Span::MAX_SOURCE_LEN`;
//! missing, as in `Span::NONE`; or a line and a column, packed into the numbers in between. So a
//! node can stand at any position with no source behind it, and is no larger for that.

use crate::point::{MISSING, PACKED, Point, pack, unpack};
use crate::{Arena, LineIndex, Span};

/// Where a node starts and ends, as far as that is known. [`ToSpan`] stores it in a span.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// Where its first byte is.
    pub start: Option<Point>,
    /// Where the byte after its last is.
    pub end: Option<Point>,
}

impl Position {
    /// The line and the column of the start, and then those of the end.
    #[inline]
    pub fn numbers(self) -> [Option<i32>; 4] {
        let (line, column) = (|point: Point| point.line, |point: Point| point.column);
        [self.start.map(line), self.start.map(column), self.end.map(line), self.end.map(column)]
    }

    fn pack(self, owner: Option<&Arena>) -> Span {
        let [start, end] = [self.start, self.end]
            .map(|point| point.map_or(MISSING, |point| pack(point, owner.map(|it| &it.outsized))));
        Span { start, end }
    }
}

impl Span {
    /// The lines and columns of any span. Without `lines`, those of a byte offset are unknown.
    #[inline]
    pub fn position<'l>(self, lines: impl Into<Option<&'l LineIndex>>) -> Position {
        let lines = lines.into();
        let point = |end: u32| {
            if end >= PACKED {
                return unpack(end);
            }
            let (line, column) = lines?.line_and_column(end);
            Some(Point { line: line as i32, column: column as i32 })
        };
        Position { start: point(self.start), end: point(self.end) }
    }
}

/// What can become the span of a node in an arena.
pub trait ToSpan {
    /// The span. Whatever it needs beyond its own eight bytes is freed with `arena`.
    fn to_span(self, arena: &Arena) -> Span;
}

impl ToSpan for Span {
    fn to_span(self, arena: &Arena) -> Span {
        arena.adopt(self)
    }
}

impl ToSpan for Position {
    fn to_span(self, arena: &Arena) -> Span {
        self.pack(Some(arena))
    }
}

/// For a position with no arena at hand. One that does not fit in the span is then never freed, so
/// give those that come from input to [`ToSpan`].
impl From<Position> for Span {
    fn from(position: Position) -> Span {
        position.pack(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Builder;

    #[test]
    fn a_span_holds_any_position() {
        let powers = (0..31).flat_map(|bit| [(1 << bit) - 1, 1 << bit, -(1 << bit)]);
        let numbers: Vec<i32> = powers.chain([i32::MIN, i32::MAX]).collect();
        for (&line, &column) in numbers.iter().flat_map(|a| numbers.iter().map(move |b| (a, b))) {
            let point = Some(Point { line, column });
            for (start, end) in [(point, point), (point, None), (None, point)] {
                let span = Span::from(Position { start, end });
                assert_eq!(span.position(None), Position { start, end });
                assert!(!span.is_in_source());
            }
        }
        assert_eq!(Span::from(Position::default()), Span::NONE);
    }

    #[test]
    fn an_outsized_position_goes_with_the_last_arena_that_holds_it() {
        let at = |line| Position { start: Some(Point { line, column: 1_234_567 }), end: None };
        let (first, mut second) = (Arena::new(), Arena::new());
        let (shared, own) = (at(-77).to_span(&first), at(-78).to_span(&first));
        assert_eq!((&second).at(shared).span(), at(-77).to_span(&first));
        assert_eq!([shared, own].map(|span| span.position(None)), [at(-77), at(-78)]);
        drop(first);
        let later = at(-79).to_span(&second);
        let found = [shared, own, later].map(|span| span.position(None));
        assert_eq!(found, [at(-77), Position::default(), at(-79)]);
        second.reset();
        assert_eq!([shared, later].map(|span| span.position(None)), [Position::default(); 2]);
    }

    #[test]
    fn the_ends_of_a_span_are_independent() {
        let far = Point { line: 70, column: 3 };
        let span = Span::new(4, 5).to(Position { start: None, end: Some(far) }.into());
        let start = Some(Point { line: 2, column: 1 });
        assert_eq!(span.position(&LineIndex::new("ab\ncd")), Position { start, end: Some(far) });
        assert_eq!(span.position(None), Position { start: None, end: Some(far) });
    }
}
