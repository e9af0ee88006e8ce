//! Errors and warnings about a grammar or a schema, shown at their place in its text.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::{Names, Place, SourceFile};

/// Whether a diagnostic stops code from being generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// It does.
    Error,
    /// It does not.
    Warning,
}

/// One error or warning: its place, its cause and a fix.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    /// Error or warning.
    pub severity: Severity,
    /// What is underlined.
    pub place: Place,
    /// The cause.
    pub message: String,
    /// Other places that take part, each with what it does.
    pub related: Vec<(Place, String)>,
    /// The fix.
    pub help: Option<String>,
    /// A name that is not defined, and those that are.
    misspelling: Option<Box<(String, Names)>>,
}

impl Diagnostic {
    /// An error at `place`.
    pub fn error(place: Place, message: impl Into<String>) -> Self {
        let (severity, message) = (Severity::Error, message.into());
        Self { severity, place, message, related: Vec::new(), help: None, misspelling: None }
    }

    /// A warning at `place`.
    pub fn warning(place: Place, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(place, message) }
    }

    /// Says how to fix it.
    #[must_use]
    pub fn help(mut self, text: impl Into<String>) -> Self {
        self.help = Some(text.into());
        self
    }

    /// If one of `defined` is close to `name`, asks whether that was meant, in place of other help.
    ///
    /// The search is made only for the diagnostics that are shown, so that a thousand undefined
    /// names do not cost a thousand searches.
    #[must_use]
    pub fn suggest(mut self, name: &str, defined: &Names) -> Self {
        self.misspelling = Some(Box::new((name.to_owned(), defined.clone())));
        self
    }

    /// Underlines another place too.
    #[must_use]
    pub fn related(mut self, place: Place, label: impl Into<String>) -> Self {
        self.related.push((place, label.into()));
        self
    }

    fn group<'a>(&'a self, files: &'a [SourceFile]) -> Group<'a> {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut involved = vec![self.place.file];
        involved.extend(self.related.iter().map(|(place, _)| place.file));
        involved.dedup();
        involved.retain(|&file| file != Place::NOWHERE.file);
        let snippets = involved.into_iter().map(|file| {
            let related = self.related.iter().map(|(place, label)| (*place, Some(label)));
            let mut marks: Vec<_> = [(self.place, None)].into_iter().chain(related).collect();
            marks.retain(|(place, _)| place.file == file);
            let SourceFile { name, text } = &files[file];
            let shown = lines_around(text, marks.iter().map(|(place, _)| *place));
            let annotations = marks.into_iter().map(|(place, label)| {
                let span = place.start - shown.start..place.end - shown.start;
                match label {
                    None => AnnotationKind::Primary.span(span),
                    Some(label) => AnnotationKind::Context.span(span).label(label),
                }
            });
            Snippet::source(&text[shown.clone()])
                .line_start(1 + text[..shown.start].matches('\n').count())
                .path(name)
                .annotations(annotations)
        });
        level
            .primary_title(&self.message)
            .elements(snippets)
            .elements(self.help.iter().map(|help| Level::HELP.message(help)))
    }
}

/// Whole lines that hold all the places. The renderer would study each line of a whole file.
fn lines_around(text: &str, places: impl Iterator<Item = Place> + Clone) -> Range<usize> {
    let first = places.clone().map(|place| place.start).min().unwrap_or(0);
    let last = places.map(|place| place.end).max().unwrap_or(0);
    // One line more at the top, since a place at the very end is shown on the line before it.
    let above = text[..text.floor_char_boundary(first)].rmatch_indices('\n').nth(1);
    let last = text.ceil_char_boundary(last);
    let end = text[last..].find('\n').map_or(text.len(), |at| last + at + 1);
    above.map_or(0, |(at, _)| at + 1)..end
}

/// Diagnostics with the files that they point into. `Display` shows them as rustc shows its own.
#[derive(Clone, Default)]
pub struct Diagnostics {
    files: Vec<SourceFile>,
    list: Vec<Diagnostic>,
}

impl Diagnostics {
    /// How many diagnostics are rendered; the rest are counted.
    const SHOWN: usize = 100;

    /// Puts `list` in order: errors first, then by place.
    pub fn new(files: &[SourceFile], mut list: Vec<Diagnostic>) -> Self {
        list.sort_by_key(|found| (found.severity, found.place.file, found.place.start));
        for found in list.iter_mut().take(Self::SHOWN) {
            if let Some((name, defined)) = found.misspelling.take().map(|boxed| *boxed)
                && let Some(meant) = defined.nearest(&name)
            {
                found.help = Some(format!("did you mean `{meant}`?"));
            }
        }
        // Rules that are made from one text have its errors in common.
        let mut seen = std::collections::HashSet::new();
        list.retain(|found| seen.insert((found.place, found.message.clone())));
        Self { files: files.to_vec(), list }
    }

    /// The diagnostics, in order.
    pub fn list(&self) -> &[Diagnostic] {
        &self.list
    }

    /// How many have this severity.
    pub fn count(&self, severity: Severity) -> usize {
        self.list.iter().filter(|found| found.severity == severity).count()
    }

    /// The text for a terminal, with or without colour.
    pub fn render(&self, color: bool) -> String {
        let renderer = if color { Renderer::styled() } else { Renderer::plain() };
        let shown = self.list.iter().take(Self::SHOWN);
        let mut parts: Vec<_> =
            shown.map(|found| renderer.render(&[found.group(&self.files)])).collect();
        if self.list.len() > Self::SHOWN {
            parts.push(format!("... and {} more", self.list.len() - Self::SHOWN));
        }
        parts.join("\n\n")
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

/// The same as `Display`, so that `unwrap` and `?` in `main` print something readable.
impl fmt::Debug for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Diagnostics {}
