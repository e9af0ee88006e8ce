//! Lines and columns for nodes that no parse made.
//!
//! Each end of a [`Span`] is one of three things: a byte offset, up to `Span::MAX_SOURCE_LEN`;
//! missing, as in `Span::NONE`; or a line and a column, packed into the numbers in between. So a
//! node can stand at any position with no source behind it, and is no larger for that.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use crate::{LineIndex, Location, Span};

/// A line, counted from 1, and a column of UTF-8 bytes, counted from 0. Any numbers are allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    /// The line.
    pub line: i32,
    /// The column.
    pub column: i32,
}

/// Where a node starts and ends, as far as that is known. `Span::from` stores it in a span.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// `lineno` and `col_offset`.
    pub start: Option<Point>,
    /// `end_lineno` and `end_col_offset`.
    pub end: Option<Point>,
}

impl Position {
    /// The names of the four numbers.
    pub const NAMES: [&str; 4] = ["lineno", "col_offset", "end_lineno", "end_col_offset"];

    /// The four numbers, in the order of [`NAMES`](Position::NAMES).
    #[inline]
    pub fn numbers(self) -> [Option<i32>; 4] {
        let (line, column) = (|point: Point| point.line, |point: Point| point.column);
        [self.start.map(line), self.start.map(column), self.end.map(line), self.end.map(column)]
    }

    /// The position, if it has a start. A missing end is taken to be the start.
    pub fn location(self) -> Option<Location> {
        let start = self.start?;
        let end = self.end.unwrap_or(start);
        Some(Location {
            lineno: start.line,
            col_offset: start.column,
            end_lineno: end.line,
            end_col_offset: end.column,
        })
    }
}

impl Span {
    /// Whether both ends are byte offsets, so that [`range`](Span::range) indexes the source.
    #[inline]
    pub fn is_in_source(self) -> bool {
        (self.start | self.end) < PACKED
    }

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

impl From<Position> for Span {
    fn from(Position { start, end }: Position) -> Span {
        Span { start: start.map_or(MISSING, pack), end: end.map_or(MISSING, pack) }
    }
}

impl From<Location> for Span {
    fn from(location: Location) -> Span {
        Span {
            start: pack(Point { line: location.lineno, column: location.col_offset }),
            end: pack(Point { line: location.end_lineno, column: location.end_col_offset }),
        }
    }
}

pub(super) const MISSING: u32 = Span::NONE.start;

/// The top bit marks a packed point. The next three give its layout, which says how the payload
/// is shared between line and column.
const PACKED: u32 = Span::MAX_SOURCE_LEN as u32 + 1;
const PAYLOAD_BITS: u32 = 28;
const COLUMN_BITS: [u32; 7] = [6, 8, 10, 13, 16, 20, 25];
/// The layout whose payload is an index into [`OUTSIZED`].
const INDEXED: u32 = COLUMN_BITS.len() as u32;

/// The rare points that fit no layout: negative ones, and far columns of far lines. Each is stored
/// once, for the life of the process.
static OUTSIZED: Mutex<(Vec<Point>, BTreeMap<Point, u32>)> =
    Mutex::new((Vec::new(), BTreeMap::new()));

pub(super) fn pack(point: Point) -> u32 {
    let (line, column) = (point.line as u32, point.column as u32);
    let fits = |&bits: &u32| column >> bits == 0 && line >> (PAYLOAD_BITS - bits) == 0;
    let (layout, payload) = match COLUMN_BITS.iter().position(fits) {
        Some(layout) => (layout as u32, line << COLUMN_BITS[layout] | column),
        None => {
            let (points, indexes) = &mut *OUTSIZED.lock().unwrap_or_else(PoisonError::into_inner);
            let index = *indexes.entry(point).or_insert_with(|| {
                points.push(point);
                points.len() as u32 - 1
            });
            // An index past the payload makes the point a missing one, never another point.
            (INDEXED, index.min((1 << PAYLOAD_BITS) - 1))
        }
    };
    PACKED | layout << PAYLOAD_BITS | payload
}

fn unpack(packed: u32) -> Option<Point> {
    let (layout, payload) = ((packed - PACKED) >> PAYLOAD_BITS, packed % (1 << PAYLOAD_BITS));
    match COLUMN_BITS.get(layout as usize) {
        Some(bits) => {
            Some(Point { line: (payload >> bits) as i32, column: (payload % (1 << bits)) as i32 })
        }
        None if packed == MISSING => None,
        None => {
            let outsized = OUTSIZED.lock().unwrap_or_else(PoisonError::into_inner);
            outsized.0.get(payload as usize).copied()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
    fn the_ends_of_a_span_are_independent() {
        let far = Point { line: 70, column: 3 };
        let span = Span::new(4, 5).to(Position { start: None, end: Some(far) }.into());
        let start = Some(Point { line: 2, column: 1 });
        assert_eq!(span.position(&LineIndex::new("ab\ncd")), Position { start, end: Some(far) });
        assert_eq!(span.position(None), Position { start: None, end: Some(far) });
    }
}
