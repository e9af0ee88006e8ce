//! Between byte offsets and the columns that editors count.

use crate::LineIndex;

/// Units are counted in advance in blocks of this many bytes.
const BLOCK: usize = 256;

/// What a column counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ColumnUnit {
    /// Bytes of UTF-8, as the columns of nodes do.
    Utf8,
    /// Code units of UTF-16, as the Language Server Protocol does by default.
    Utf16,
    /// Code points, as Python's strings do.
    Characters,
}

impl ColumnUnit {
    /// All of a character's units are put down to its first byte.
    fn of(self, byte: u8) -> usize {
        match (self, byte) {
            (ColumnUnit::Utf8, _) => 1,
            (_, 0x80..0xc0) => 0,
            (ColumnUnit::Utf16, 0xf0..) => 2,
            _ => 1,
        }
    }

    fn count(self, bytes: &[u8]) -> usize {
        bytes.iter().map(|&byte| self.of(byte)).sum()
    }
}

/// Converts between the byte offsets of a text and its lines, from 1, and columns, from 0.
///
/// A conversion costs about the same however long its line is.
///
/// ```
/// use pegasp::{ColumnUnit, Columns};
///
/// let columns = Columns::new("a\n'😀' + b", ColumnUnit::Utf16);
/// assert_eq!(columns.line_and_column(11), (2, 7));
/// assert_eq!(columns.offset(2, 7), Some(11));
/// ```
#[derive(Clone, Debug)]
pub struct Columns<'t> {
    text: &'t str,
    unit: ColumnUnit,
    lines: LineIndex,
    /// How many units lie before each block.
    counts: Vec<usize>,
}

impl<'t> Columns<'t> {
    /// Reads through `text` once.
    pub fn new(text: &'t str, unit: ColumnUnit) -> Columns<'t> {
        let mut counts = vec![0];
        for (index, block) in text.as_bytes().chunks_exact(BLOCK).enumerate() {
            counts.push(counts[index] + unit.count(block));
        }
        Columns { text, unit, lines: LineIndex::new(text), counts }
    }

    /// Where the lines start.
    pub fn lines(&self) -> &LineIndex {
        &self.lines
    }

    /// The place of an offset. One inside a character stands for its start, and one beyond the text
    /// for the end.
    pub fn line_and_column(&self, offset: u32) -> (usize, usize) {
        let offset = self.text.floor_char_boundary(offset as usize);
        let (line, bytes) = self.lines.line_and_column(offset as u32);
        (line, self.units_before(offset) - self.units_before(offset - bytes))
    }

    /// The offset of a place, if there is such a line. A column inside a character stands for its
    /// start, and one beyond the line for its end.
    pub fn offset(&self, line: usize, column: usize) -> Option<u32> {
        let start = self.lines.line_start(line)?;
        let end = start + self.lines.line(self.text, line).len();
        let wanted = self.units_before(start).saturating_add(column);
        let block = self.counts.partition_point(|&count| count <= wanted) - 1;
        let mut count = self.counts[block];
        let passed = self.text.as_bytes()[block * BLOCK..].iter().take_while(|&&byte| {
            count += self.unit.of(byte);
            count <= wanted
        });
        Some(self.text.floor_char_boundary(end.min(block * BLOCK + passed.count())) as u32)
    }

    fn units_before(&self, offset: usize) -> usize {
        let block = offset / BLOCK;
        self.counts[block] + self.unit.count(&self.text.as_bytes()[block * BLOCK..offset])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_place_converts_both_ways() {
        let lines = ["", "aé語😀".repeat(90).leak(), "x", "😀".repeat(200).leak()];
        let widths = [char::len_utf8, char::len_utf16, |_| 1];
        let units = [ColumnUnit::Utf8, ColumnUnit::Utf16, ColumnUnit::Characters];
        for ending in ["\n", "\r\n", "\r"] {
            let text = lines.join(ending);
            for (unit, width) in units.into_iter().zip(widths) {
                let (columns, mut offset) = (Columns::new(&text, unit), 0);
                for (line, characters) in (1..).zip(lines) {
                    let mut column = 0;
                    for c in characters.chars() {
                        for inside in 0..c.len_utf8() as u32 {
                            assert_eq!(columns.line_and_column(offset + inside), (line, column));
                        }
                        for inside in 0..width(c) {
                            assert_eq!(columns.offset(line, column + inside), Some(offset));
                        }
                        (offset, column) = (offset + c.len_utf8() as u32, column + width(c));
                    }
                    assert_eq!(columns.line_and_column(offset), (line, column));
                    assert_eq!(columns.offset(line, usize::MAX), Some(offset));
                    offset += ending.len() as u32;
                }
                assert_eq!([columns.offset(0, 0), columns.offset(5, 0)], [None, None]);
                assert_eq!(columns.line_and_column(u32::MAX).0, 4);
            }
        }
    }
}
