//! Lines and columns for a walk that goes through the text mostly in order.

use std::ops::Range;

use pegasp::LineIndex;

/// Remembers the last line that was asked for, which saves nearly every search.
pub struct Cursor<'t> {
    lines: &'t LineIndex,
    line: usize,
    bytes: Range<usize>,
}

impl<'t> Cursor<'t> {
    pub fn new(lines: &'t LineIndex) -> Self {
        Cursor { lines, line: 0, bytes: 0..0 }
    }

    /// The line, from 1, and the byte column, from 0, of an offset.
    #[inline]
    pub fn locate(&mut self, offset: u32) -> [usize; 2] {
        if !self.bytes.contains(&(offset as usize)) {
            self.seek(offset);
        }
        [self.line, offset as usize - self.bytes.start]
    }

    fn seek(&mut self, offset: u32) {
        let start = |line| self.lines.line_start(line).unwrap_or(usize::MAX);
        let holds = |&line: &usize| (start(line)..start(line + 1)).contains(&(offset as usize));
        let near = (self.line + 1..self.line + 4).find(holds);
        self.line = near.unwrap_or_else(|| self.lines.line_and_column(offset).0);
        self.bytes = start(self.line)..start(self.line + 1);
    }
}
