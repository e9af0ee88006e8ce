//! The line of source that a finding points at, and its underline.

use std::fmt::{self, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use clap::builder::styling::Style;
use pegasp::{ColumnUnit, Columns, Span};
use serde::Serialize;

use crate::output::stand_in;

/// A line of more characters than this is cut down to what is near the finding.
const LONGEST_LINE: usize = 160;

/// How many characters of such a line are kept before the finding, in it, and after it.
const KEPT: usize = 32;

/// A line and a column in characters, both from 1.
#[derive(Clone, Copy, Serialize)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

/// The end is not part of it.
#[derive(Clone, Copy, Serialize)]
pub struct Range {
    pub start: Place,
    pub end: Place,
}

/// Finds the places of one text's findings.
pub struct Excerpts<'t> {
    text: &'t str,
    columns: Columns<'t>,
}

impl<'t> Excerpts<'t> {
    pub fn new(text: &'t str) -> Excerpts<'t> {
        Excerpts { text, columns: Columns::new(text, ColumnUnit::Characters) }
    }

    fn place(&self, offset: usize) -> Place {
        let (line, column) = self.columns.line_and_column(offset as u32);
        Place { line, column: column + 1 }
    }

    pub fn range(&self, span: Span) -> Range {
        let Excerpt { line, column, .. } = self.of(span);
        let start = Place { line, column };
        Range {
            start,
            end: if span.start < span.end { self.place(span.end as usize) } else { start },
        }
    }

    pub fn of(&self, span: Span) -> Excerpt<'t> {
        // The end of the file is shown at the end of its last line, not on an empty one after it.
        let last_byte = self.text.len().saturating_sub(1) as u32;
        let lines = self.columns.lines();
        let (line, _) = lines.line_and_column(span.start.min(last_byte));
        let line_start = lines.line_start(line).unwrap_or_default();
        let text = lines.line(self.text, line);
        let in_line = |at: u32| text.floor_char_boundary((at as usize).saturating_sub(line_start));
        let (before, rest) = text.split_at(in_line(span.start));
        let (marked, after) = rest.split_at(in_line(span.end).saturating_sub(before.len()));

        let start = line_start + before.len();
        let [column, end] = [start, start + marked.len()].map(|at| self.place(at).column);
        Excerpt { line, column, end_column: end.max(column + 1), before, marked, after }
    }
}

/// The first line of a finding, in three parts.
pub struct Excerpt<'t> {
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    /// The column after the underline.
    pub end_column: usize,
    before: &'t str,
    marked: &'t str,
    after: &'t str,
}

impl Excerpt<'_> {
    pub fn write(&self, out: &mut String, margin: Style, alert: Style) -> fmt::Result {
        let parts = [self.before, self.marked, self.after];
        let is_long = parts.iter().flat_map(|part| part.chars()).nth(LONGEST_LINE).is_some();
        let [before, marked, after] = if is_long {
            [keep_end(self.before), keep_start(self.marked), keep_start(self.after)]
        } else {
            parts.map(shown)
        };
        // A finding of no width points at the character that follows.
        let length = if marked.is_empty() { after.ceil_char_boundary(1) } else { marked.len() };
        let underline = AnnotationKind::Primary.span(before.len()..before.len() + length);
        let line = before + &marked + &after;
        let snippet = Snippet::source(line).line_start(self.line).annotation(underline);
        // The line is cut already: the renderer's own cut takes time for the whole of it.
        let renderer = Renderer::plain().line_num(margin).error(alert).term_width(usize::MAX / 2);
        let drawn = renderer.render(&[Group::with_level(Level::ERROR).element(snippet)]);
        // Its first row is an empty margin.
        drawn.lines().skip(1).try_for_each(|row| writeln!(out, " {row}"))
    }
}

/// Text without control characters, but for tabs, which the renderer expands.
fn shown(text: &str) -> String {
    text.chars().map(|c| if c == '\t' { c } else { stand_in(c) }).collect()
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
