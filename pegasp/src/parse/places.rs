//! The lines and columns that CPython gives to errors, oddities included.

use pegasp_actions::{Draft, Place, Warning};
use pegasp_runtime::{LineIndex, Span, Tokens};
use pegasp_tokenizer::{Brackets, Stop};
use pegasp_tokens::{Token, TokenKind as Kind};

use super::{Mode, Options};
use crate::{Class, Finding, FindingKind, Stage};

/// A line, from 1, and a column in bytes, from 0. A column of -1 is none.
#[derive(Clone, Copy)]
struct Point {
    line: usize,
    column: isize,
}

impl Point {
    fn at(self, column: isize) -> Point {
        Point { column, ..self }
    }

    fn right(self, columns: isize) -> Point {
        self.at(self.column + columns)
    }
}

/// Places errors and warnings in one source.
pub(crate) struct Places<'s> {
    source: &'s str,
    lines: LineIndex,
    options: &'s Options,
}

impl<'s> Places<'s> {
    pub fn new(source: &'s str, options: &'s Options) -> Self {
        Places { source, lines: LineIndex::new(source), options }
    }

    fn point(&self, offset: impl TryInto<u32>) -> Point {
        let offset = offset.try_into().unwrap_or(u32::MAX).min(self.source.len() as u32);
        let (line, column) = self.lines.line_and_column(offset);
        Point { line, column: column as isize }
    }

    /// A line as CPython's tokenizer holds it, with a newline for any line ending.
    fn held_line(&self, line: usize) -> String {
        let has_ending = line < self.lines.line_count() || self.options.mode == Mode::Exec;
        format!("{}{}", self.lines.line(self.source, line), if has_ending { "\n" } else { "" })
    }

    /// Past the end of a line, and of its ending.
    fn line_end(&self, line: usize) -> Point {
        Point { line, column: if line == 0 { 0 } else { self.held_line(line).len() as isize } }
    }

    fn text_end(&self) -> Point {
        let last = self.point(self.source.len());
        self.line_end(last.line - usize::from(last.column == 0))
    }

    /// Layout tokens have no columns, but for a `NEWLINE` that ends a line.
    fn has_columns(&self, token: Token) -> bool {
        match token.kind {
            Kind::Indent | Kind::Dedent | Kind::Endmarker => false,
            Kind::Newline => {
                self.options.mode == Mode::Exec || (token.span.end as usize) < self.source.len()
            }
            _ => true,
        }
    }

    /// Where CPython's tokenizer stands when it has given a token.
    fn after(&self, token: Token) -> Point {
        if !self.has_columns(token) && token.span.end as usize == self.source.len() {
            return self.text_end();
        }
        self.point(token.span.end).right((token.kind == Kind::Newline).into())
    }

    /// An error of the parser. CPython counts both its columns in the characters of the first line.
    fn finding<Where>(
        &self,
        error: Draft<Where>,
        [start, end]: [Point; 2],
        span: Span,
        reached: usize,
    ) -> Finding {
        let text = match reached <= start.line {
            _ if start.line == 0 => String::new(),
            true => self.held_line(start.line),
            false => self.lines.line(self.source, start.line).to_owned(),
        };
        let offset = |point: Point| match usize::try_from(point.column + 1) {
            Ok(bytes) => {
                let starts = text.char_indices().map(|(at, _)| at).chain([text.len()]);
                starts.take_while(|&at| at < bytes).count() as i32
            }
            Err(_) => -1,
        };
        Finding {
            lineno: Some(start.line as i32),
            offset: Some(offset(start)),
            end_lineno: Some(end.line as i32),
            end_offset: Some(offset(end)),
            text: Some(text),
            ..Finding::unplaced(error, span)
        }
    }

    /// An error on a token, or on its line alone if it has no columns.
    pub fn on_token(&self, error: Draft<Place>, token: Token, furthest: Token) -> Finding {
        let points = match self.has_columns(token) {
            true => [self.point(token.span.start), self.after(token)],
            false => [self.after(token).at(-1); 2],
        };
        self.finding(error, points, token.span, self.after(furthest).line)
    }

    /// An error that an action raised when the parser had looked as far as `furthest`.
    pub fn of_parser(
        &self,
        error: Draft<Place>,
        furthest: Token,
        tokens: &Tokens<Kind>,
    ) -> Finding {
        let reached = self.after(furthest);
        let ends = |span: Span| [self.point(span.start), self.point(span.end)];
        let on_token = |token: Token| match self.has_columns(token) {
            true => ([self.point(token.span.start), self.after(token)], token.span),
            false => {
                let point = self.after(token).at(reached.column);
                ([point.right(-1), point.at(-2)], token.span)
            }
        };
        let (points, span) = match error.place {
            Place::Range(span) => (ends(span), span),
            Place::Token(index) => on_token(tokens.at(index.min(furthest.index))),
            Place::Furthest => on_token(furthest),
            Place::From(start) => {
                let span = Span { start, end: furthest.span.start.max(start) };
                let is_placed = start < furthest.span.start || self.has_columns(furthest);
                (
                    [if is_placed { self.point(start) } else { reached.at(-1) }, reached.right(-1)],
                    span,
                )
            }
            Place::LastCharacter(span) => {
                let [start, end] = ends(span);
                ([start.at(end.column - 1), end.at(-1)], span)
            }
            Place::LastLine(span) => {
                let [start, end] = ends(span);
                ([end.at(start.column), end], span)
            }
            Place::Line(span) => ([self.point(span.start).at(-1); 2], span),
        };
        self.finding(error, points, span, reached.line)
    }

    /// An error whose columns are bytes, as those found in a tree are.
    pub fn in_bytes(&self, error: Draft<Place>, span: Span) -> Finding {
        let place = crate::Location::of(span.position(&self.lines)).unwrap_or_default();
        Finding {
            lineno: Some(place.lineno),
            offset: Some(place.col_offset + 1),
            end_lineno: Some(place.end_lineno),
            end_offset: Some(place.end_col_offset + 1),
            ..Finding::unplaced(error, span)
        }
    }

    /// An error about a range of one line.
    pub fn over(&self, error: Draft) -> Finding {
        let span = error.place;
        let start = self.point(span.start);
        self.finding(error, [start, self.point(span.end)], span, start.line)
    }

    pub fn is_on_earlier_line(&self, span: Span, token: Token) -> bool {
        let line =
            if self.has_columns(token) { self.point(token.span.start) } else { self.after(token) };
        self.point(span.start).line < line.line
    }

    /// Whether CPython's tokenizer runs into the end of the text in finding the end of a token.
    pub fn touches_end(&self, token: Token) -> bool {
        let is_closed = match token.kind {
            Kind::String => !matches!(
                self.source[token.span.range()].trim_start_matches(char::is_alphabetic),
                "''" | "\"\""
            ),
            kind => matches!(kind, Kind::FstringEnd | Kind::TstringEnd),
        };
        !is_closed
            && self.options.mode != Mode::Exec
            && token.span.end as usize == self.source.len()
    }

    pub fn never_closed(&self, opener: Span) -> Finding {
        let message = format!("'{}' was never closed", &self.source[opener.range()]);
        let (kind, stage) = (FindingKind::UnclosedBracket, Stage::Tokenizer);
        let error = Draft { kind, stage, message, place: opener };
        let start = self.point(opener.start);
        self.finding(error, [start, start.at(-1)], opener, self.text_end().line)
    }

    /// The span of the character that ends at an offset, or is cut by it.
    fn character_before(&self, offset: usize) -> Span {
        let start = self.source.floor_char_boundary(offset.saturating_sub(1));
        Span::new(start, self.source.ceil_char_boundary(offset))
    }

    /// The error that stopped the tokenizer.
    pub fn of_tokenizer(
        &self,
        error: &Draft<Stop>,
        brackets: &Brackets,
        tokens: &Tokens<Kind>,
    ) -> Finding {
        let at_line_end = |end: Point, span| ([end.right(-1), end.at(-2)], span, end.line);
        let line_of = |offset: usize| {
            let point = self.point(offset);
            (point.at(0), Span::new(offset - point.column as usize, offset))
        };
        let (points, span, reached) = match error.place {
            Stop::After(offset) => {
                ([self.point(offset - 1); 2], self.character_before(offset), usize::MAX)
            }
            Stop::Over(span) => ([self.point(span.start), self.point(span.end)], span, usize::MAX),
            Stop::End => match brackets.open.last() {
                Some(&opener) => return self.never_closed(opener),
                None => at_line_end(
                    self.text_end(),
                    self.character_before(self.source.trim_end().len()),
                ),
            },
            Stop::Continuation(offset) => {
                let is_at_end = offset == self.source.len();
                let point = self.point(offset - usize::from(is_at_end));
                let start = point.right(self.joined_before(point.line, tokens) as isize);
                ([start, point.at(-1)], self.character_before(offset + 1), point.line)
            }
            Stop::LineEnd(offset) => {
                let (start, span) = line_of(offset);
                at_line_end(self.line_end(start.line), span)
            }
            Stop::LineStart(offset) => {
                let (start, span) = line_of(offset);
                ([start, start.at(-1)], span, start.line)
            }
        };
        self.finding(error.clone(), points, span, reached)
    }

    /// The length of the lines that a string or a backslash after a token joins to the front of
    /// `line`. CPython counts them into the column of a stray backslash.
    fn joined_before(&self, line: usize, tokens: &Tokens<Kind>) -> usize {
        let spans = &tokens.spans()[..tokens.spans().len() - 1];
        let is_joined = |earlier: usize| {
            let (start, end) =
                (self.lines.line_start(earlier)?, self.lines.line_start(earlier + 1)?);
            let last = spans[..spans.partition_point(|it| (it.start as usize) < end)].last()?;
            let gap = self.source.get(last.end as usize..end).unwrap_or_default();
            Some(gap.is_empty() || (last.end as usize > start && gap.trim() == "\\"))
        };
        let joined = (1..line).rev().take_while(|&earlier| is_joined(earlier) == Some(true));
        joined.map(|earlier| self.held_line(earlier).len()).sum()
    }

    /// The warnings in the order in which CPython gives them, each once.
    pub fn warnings(&self, warnings: Vec<Warning>) -> Vec<Finding> {
        let mut warnings: Vec<_> = warnings.into_iter().enumerate().collect();
        // Columns are counted in the order of the text.
        let identity = |it: &Warning| (it.draft.place.start, it.draft.stage, it.is_anew);
        warnings.sort_by_key(|(_, warning)| identity(warning));
        warnings.dedup_by_key(|(_, warning)| identity(warning));
        let is_old = self.options.feature_version.is_some_and(|minor| minor < 12);
        // The last place, and its column in characters, keep many warnings on one line linear.
        let mut last = (0, 0);
        let finding = |(turn, warning)| {
            let Warning { draft, moment, displacement, .. } = warning;
            let span = draft.place;
            let was_deprecation =
                (draft.kind, draft.stage) == (FindingKind::InvalidEscape, Stage::Parser);
            let lines = |span: Span| self.point(span.end).line - self.point(span.start).line;
            let (start, point) = (span.start as usize, self.point(span.start));
            let line = (point.line + displacement.map_or(0, lines)) as i32;
            let line_start = start - point.column as usize;
            let (from, counted) = if last.0 >= line_start { last } else { (line_start, 0) };
            last = (start, counted + self.source[from..start].chars().count());
            let end = self.source.ceil_char_boundary(span.end as usize);
            let finding = Finding {
                class: if was_deprecation && is_old {
                    Class::DeprecationWarning
                } else {
                    Class::SyntaxWarning
                },
                lineno: Some(line),
                offset: Some(last.1 as i32 + 1),
                end_lineno: Some(line),
                end_offset: Some((last.1 + self.source[start..end].chars().count()) as i32 + 1),
                ..Finding::unplaced(draft, Span::new(start, end))
            };
            ((moment, turn), finding)
        };
        let mut findings: Vec<_> = warnings.into_iter().map(finding).collect();
        findings.sort_by_key(|&(time, _)| time);
        findings.into_iter().map(|(_, finding)| finding).collect()
    }
}
