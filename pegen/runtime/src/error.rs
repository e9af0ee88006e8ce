//! A syntax error, and how it is shown.

use std::fmt;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::lines::bom_length;
use crate::{LineIndex, Span};

/// A syntax error in a language that has no error type of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// The bytes at fault.
    pub span: Span,
    /// What is wrong.
    pub message: String,
    /// The line and the column, in characters and both from 1, once it is [located](Error::locate).
    pub position: Option<(usize, usize)>,
    /// Another place that takes part, and what it does.
    pub note: Option<(Span, String)>,
}

impl Error {
    /// An error at a span.
    pub fn new(span: Span, message: impl Into<String>) -> Error {
        Error { span, message: message.into(), position: None, note: None }
    }

    /// Points at another place too.
    #[must_use]
    pub fn with_note(self, span: Span, text: impl Into<String>) -> Error {
        Error { note: Some((span, text.into())), ..self }
    }

    pub(crate) fn too_long() -> Error {
        let message = format!("the source is longer than {} bytes", Span::MAX_SOURCE_LEN);
        Error::new(Span::new(0, 0), message)
    }

    pub(crate) fn never_closed(source: &str, opener: Span) -> Error {
        let text = excerpt(source.get(opener.range()).unwrap_or_default().trim_end());
        Error::new(
            opener,
            format!("this '{}' is never closed", text.escape_debug()).replace("\\\"", "\""),
        )
    }

    /// Fills in the line and the column.
    #[must_use]
    pub fn locate(self, source: &str) -> Error {
        let before = &source[..source.floor_char_boundary(self.span.start as usize)];
        self.locate_by(&LineIndex::new(before), source)
    }

    pub(crate) fn locate_by(self, lines: &LineIndex, source: &str) -> Error {
        let offset = source.floor_char_boundary(self.span.start as usize);
        let (line, column) = lines.line_and_column(offset as u32);
        let start = (offset - column).max(bom_length(source).min(offset));
        Error { position: Some((line, source[start..offset].chars().count() + 1)), ..self }
    }

    /// The message above an excerpt of the source, as rustc shows its errors.
    ///
    /// ```
    /// # use pegasp_runtime::{Error, Span};
    /// let error = Error::new(Span::new(4, 5), "expected a number");
    /// assert_eq!(error.render("sum.txt", "1 + ?"), "\
    /// error: expected a number
    ///  --> sum.txt:1:5
    ///   |
    /// 1 | 1 + ?
    ///   |     ^");
    /// ```
    pub fn render(&self, path: &str, source: &str) -> String {
        self.render_with(&Renderer::plain(), path, source)
    }

    /// The same with the colours of a terminal.
    pub fn render_in_color(&self, path: &str, source: &str) -> String {
        self.render_with(&Renderer::styled(), path, source)
    }

    fn render_with(&self, renderer: &Renderer, path: &str, source: &str) -> String {
        let bom = bom_length(source);
        let mut source = source[bom..].to_owned();
        // The renderer does not know that a lone CR ends a line.
        if source.contains('\r') {
            source = source
                .split("\r\n")
                .map(|it| it.replace('\r', "\n"))
                .collect::<Vec<_>>()
                .join("\r\n");
        }
        let within = |span: Span| {
            let [start, end] = [span.start, span.end]
                .map(|it| source.floor_char_boundary((it as usize).saturating_sub(bom)));
            start..end.max(start)
        };
        let note = self
            .note
            .iter()
            .map(|(span, text)| AnnotationKind::Context.span(within(*span)).label(text));
        let snippet = Snippet::source(&source)
            .path(path)
            .annotation(AnnotationKind::Primary.span(within(self.span)))
            .annotations(note);
        renderer.render(&[Level::ERROR.primary_title(&self.message).element(snippet)])
    }
}

/// As much of a token as a message shows.
pub(crate) fn excerpt(text: &str) -> &str {
    &text[..text.floor_char_boundary(40)]
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.position {
            write!(f, "{line}:{column}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
