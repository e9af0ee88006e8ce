//! The line of source that a finding points at, and its underline.

use std::fmt::{self, Write};

use clap::builder::styling::Style;
use pegasp::{Finding, LineIndex};
use unicode_width::UnicodeWidthStr;

use crate::output::stand_in;

const TAB: &str = "    ";

/// A line of more characters than this is cut down to what is near the fault.
const LONGEST_LINE: usize = 160;

/// How many characters of such a line are kept before the fault, in it, and after it.
const KEPT: usize = 32;

/// Finds the lines of one text's findings.
pub struct Excerpts<'t> {
    text: &'t str,
    lines: LineIndex,
    /// The last finding's offset and column. Counting on from there keeps a huge line with many
    /// findings from taking quadratic time.
    last: (usize, usize),
}

impl<'t> Excerpts<'t> {
    pub fn new(text: &'t str) -> Excerpts<'t> {
        Excerpts { text, lines: LineIndex::new(text), last: (0, 1) }
    }

    pub fn of(&mut self, finding: &Finding) -> Excerpt<'t> {
        // The end of the file is shown at the end of its last line, not on an empty one after it.
        let last_byte = self.text.len().saturating_sub(1) as u32;
        let (line, _) = self.lines.line_and_column(finding.span.start.min(last_byte));
        let line_start = self.lines.line_start(line).unwrap_or_default();
        let text = self.lines.line(self.text, line);
        let in_line = |at: u32| text.floor_char_boundary((at as usize).saturating_sub(line_start));
        let (before, rest) = text.split_at(in_line(finding.span.start));
        let (marked, after) = rest.split_at(in_line(finding.span.end).saturating_sub(before.len()));

        let start = line_start + before.len();
        let on_the_way = (line_start..=start).contains(&self.last.0);
        let (from, column) = if on_the_way { self.last } else { (line_start, 1) };
        self.last = (start, column + self.text[from..start].chars().count());
        Excerpt { line, column: self.last.1, before, marked, after }
    }
}

/// The first line of a finding, in three parts.
pub struct Excerpt<'t> {
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    before: &'t str,
    marked: &'t str,
    after: &'t str,
}

impl Excerpt<'_> {
    /// The column after the underline.
    pub fn end_column(&self) -> usize {
        self.column + self.marked.chars().count().max(1)
    }

    pub fn write(&self, out: &mut String, margin: Style, alert: Style) -> fmt::Result {
        let parts = [self.before, self.marked, self.after];
        let is_long = parts.iter().flat_map(|part| part.chars()).nth(LONGEST_LINE).is_some();
        let [before, marked, after] = if is_long {
            [keep_end(self.before), keep_start(self.marked), keep_start(self.after)]
        } else {
            parts.map(shown)
        };
        // A finding of no width points at the character that follows.
        let underlined =
            if marked.is_empty() { first_character(self.after) } else { marked.clone() };
        let (gap, carets) = (" ".repeat(before.width()), "^".repeat(underlined.width().max(1)));
        let number = self.line.to_string();
        let blank = " ".repeat(number.len());
        writeln!(out, "{margin} {number} |{margin:#} {before}{marked}{after}")?;
        writeln!(out, "{margin} {blank} |{margin:#} {gap}{alert}{carets}{alert:#}")
    }
}

/// Text whose width on a terminal is known: without tabs or control characters.
fn shown(text: &str) -> String {
    text.replace('\t', TAB).chars().map(stand_in).collect()
}

fn first_character(text: &str) -> String {
    text.chars().take(1).map(stand_in).collect()
}

fn keep_start(text: &str) -> String {
    match text.char_indices().nth(KEPT) {
        Some((cut, _)) => shown(&text[..cut]) + "...",
        None => shown(text),
    }
}

fn keep_end(text: &str) -> String {
    match text.char_indices().nth_back(KEPT) {
        Some((cut, last)) => format!("...{}", shown(&text[cut + last.len_utf8()..])),
        None => shown(text),
    }
}
