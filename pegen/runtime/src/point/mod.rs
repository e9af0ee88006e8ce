//! A line and a column, packed into one end of a span.

mod outsized;

pub(crate) use outsized::Claims;

use crate::Span;

/// A line, counted from 1, and a column of UTF-8 bytes, counted from 0. Any numbers are allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    /// The line.
    pub line: i32,
    /// The column.
    pub column: i32,
}

/// Makes `owner` an owner of any outsized end of `span`.
pub(crate) fn adopt(owner: &Claims, span: Span) -> Span {
    let own = |end: u32| match end >> PAYLOAD_BITS == u32::MAX >> PAYLOAD_BITS {
        true => unpack(end).map_or(MISSING, |point| pack(point, Some(owner))),
        false => end,
    };
    Span { start: own(span.start), end: own(span.end) }
}

pub(crate) const MISSING: u32 = Span::NONE.start;

/// The top bit marks a packed point. The next three give its layout, which says how the payload
/// is shared between line and column.
pub(crate) const PACKED: u32 = Span::MAX_SOURCE_LEN as u32 + 1;
const PAYLOAD_BITS: u32 = 28;
const COLUMN_BITS: [u32; 7] = [6, 8, 10, 13, 16, 20, 25];
/// The layout whose payload is the key of an [`outsized`] point.
const KEYED: u32 = COLUMN_BITS.len() as u32;

/// Both numbers are stored plus one, since -1 is a common way to say "nowhere".
pub(crate) fn pack(point: Point, owner: Option<&Claims>) -> u32 {
    let [line, column] = [point.line, point.column].map(|number| number.wrapping_add(1) as u32);
    let fits = |&bits: &u32| column >> bits == 0 && line >> (PAYLOAD_BITS - bits) == 0;
    let (layout, payload) = match COLUMN_BITS.iter().position(fits) {
        Some(layout) => (layout as u32, line << COLUMN_BITS[layout] | column),
        None => (KEYED, outsized::claim(point, owner)),
    };
    PACKED | layout << PAYLOAD_BITS | payload
}

pub(crate) fn unpack(packed: u32) -> Option<Point> {
    let (layout, payload) = ((packed - PACKED) >> PAYLOAD_BITS, packed % (1 << PAYLOAD_BITS));
    match COLUMN_BITS.get(layout as usize) {
        Some(bits) => Some(Point {
            line: (payload >> bits) as i32 - 1,
            column: (payload % (1 << bits)) as i32 - 1,
        }),
        None if packed == MISSING => None,
        None => outsized::point(payload),
    }
}
