//! The positions of nodes.

pub use pegasp_runtime::tree::{
    Point, Position, ToSpan, copy_location, fix_missing_locations, increment_lineno, with_span,
};

use crate::{Arena, Span};

/// Where a node stands: lines count from 1, columns are UTF-8 bytes and count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Location {
    /// The first line.
    pub lineno: i32,
    /// The column of the first byte.
    pub col_offset: i32,
    /// The last line.
    pub end_lineno: i32,
    /// The column after the last byte.
    pub end_col_offset: i32,
}

impl Location {
    /// The numbers of a position, if it has a start. A missing end is taken to be the start.
    pub fn of(position: Position) -> Option<Location> {
        let start = position.start?;
        let end = position.end.unwrap_or(start);
        Some(Location {
            lineno: start.line,
            col_offset: start.column,
            end_lineno: end.line,
            end_col_offset: end.column,
        })
    }
}

impl From<Location> for Position {
    fn from(location: Location) -> Position {
        Position {
            start: Some(Point { line: location.lineno, column: location.col_offset }),
            end: Some(Point { line: location.end_lineno, column: location.end_col_offset }),
        }
    }
}

impl ToSpan for Location {
    fn to_span(self, arena: &Arena) -> Span {
        Position::from(self).to_span(arena)
    }
}

impl From<Location> for Span {
    fn from(location: Location) -> Span {
        Position::from(location).into()
    }
}
