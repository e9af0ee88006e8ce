//! A source's errors and warnings, in each output format.

pub mod excerpt;
pub mod json;
pub mod limit;

use std::borrow::Cow;
use std::fmt::{self, Write};
use std::path::Path;

use clap::ValueEnum;
use clap::builder::styling::{AnsiColor, Style};
use pegasp::{Cell, Finding, FindingKind, Notebook, Source, SyntaxError, Tree};
use serde::Deserialize;

use crate::input;
use crate::output::{Palette, visible};
use excerpt::{Excerpt, Excerpts};

#[derive(Clone, Copy, Default, Deserialize, PartialEq, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// The message, and the source line with an underline
    #[default]
    Full,
    /// One line: path:line:column: class: message
    Concise,
    /// One JSON object a line, with the fields of Python's SyntaxError and an editor's range
    Json,
    /// Annotations for GitHub Actions
    Github,
}

/// What findings were found in.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    /// Python, as it was read.
    File(&'a [u8]),
    /// The code of a notebook's cell.
    Cell(&'a Cell),
    /// What was read as a notebook.
    Json(&'a [u8]),
}

impl Origin<'_> {
    pub fn cell(self) -> Option<usize> {
        if let Origin::Cell(cell) = self { Some(cell.number()) } else { None }
    }

    /// Lends the text that the user sees.
    pub fn with_text<T>(self, read: impl FnOnce(&str) -> T) -> T {
        match self {
            Origin::File(bytes) => read(&Source::from(bytes).to_string_lossy()),
            Origin::Cell(cell) => read(cell.source()),
            Origin::Json(bytes) => read(&Notebook::json(bytes)),
        }
    }

    /// The finding at its place in that text.
    pub fn place(self, finding: &Finding) -> Cow<'_, Finding> {
        match self {
            Origin::Cell(cell) => Cow::Owned(cell.relocate(finding)),
            _ => Cow::Borrowed(finding),
        }
    }
}

/// The warnings before an error, and then the error.
pub fn findings_of(error: &SyntaxError) -> Vec<Finding> {
    error.warnings().iter().chain([&**error]).cloned().collect()
}

/// The findings of a recovery, in the order of [`pegasp::check_all`].
pub fn findings_of_recovery(tree: &Tree, errors: Vec<Finding>) -> Vec<Finding> {
    let pinned = errors.len().min(1);
    let mut findings = errors;
    findings.extend_from_slice(tree.warnings());
    findings[pinned..].sort_by_key(|finding| finding.span.start);
    findings
}

/// Moves Python's error, which is first, behind the warnings that stand before it in the text.
/// It stays the first of the errors.
pub fn in_reading_order(mut findings: Vec<Finding>) -> Vec<Finding> {
    if let Some((first, rest)) = findings.split_first() {
        let is_earlier = |it: &&Finding| it.class.is_warning() && it.span.start < first.span.start;
        let earlier = rest.iter().take_while(is_earlier).count();
        findings[..=earlier].rotate_left(1);
    }
    findings
}

/// The search for a hint reads the whole source, so not every one of many errors can have it.
const MOST_HINTS: usize = 20;

/// What there is to say about one source.
pub struct Report<'a> {
    pub path: &'a Path,
    pub origin: Origin<'a>,
    pub findings: &'a [Finding],
    /// What to say of syntax that the target does not have.
    pub target_hint: Option<&'a str>,
}

impl<'a> Report<'a> {
    pub fn of_file(path: &'a Path, bytes: &'a [u8], findings: &'a [Finding]) -> Report<'a> {
        Report { path, origin: Origin::File(bytes), findings, target_hint: None }
    }

    /// The findings, as whole lines.
    pub fn render(&self, format: Format, palette: Palette) -> String {
        let mut out = String::new();
        if !self.findings.is_empty() {
            let written = self.origin.with_text(|text| self.write(&mut out, text, format, palette));
            written.expect("a String takes any text");
        }
        out
    }

    fn write(&self, out: &mut String, text: &str, format: Format, palette: Palette) -> fmt::Result {
        let (name, cell, excerpts) =
            (input::name(self.path), self.origin.cell(), Excerpts::new(text));
        let code = if let Origin::Cell(cell) = self.origin { cell.code() } else { text };
        let mut errors = 0;
        for finding in self.findings {
            errors += usize::from(!finding.class.is_warning());
            let hint = || pegasp::keyword_hint(code, finding);
            // A cure makes the whole source compile, so it is the cure of the first error.
            let cure = || pegasp::keyword_cure(code, finding);
            let misspelt = match errors {
                1 => hint().or_else(cure),
                2..=MOST_HINTS => hint(),
                _ => None,
            };
            let misspelt = misspelt.as_ref().map(|finding| self.origin.place(finding));
            let finding = self.origin.place(finding);
            let target_hint =
                self.target_hint.filter(|_| finding.kind == FindingKind::UnsupportedSyntax);
            if format == Format::Json {
                let question =
                    misspelt.as_ref().map(|it| it.msg.trim_start_matches("invalid syntax. "));
                *out += &json::line(&json::Record {
                    path: &name,
                    cell,
                    class: finding.class.name(),
                    fields: json::Fields::of(&finding, excerpts.range(finding.span)),
                    kind: finding.kind.name(),
                    hint: question.or(target_hint),
                    hint_range: misspelt.as_ref().map(|it| excerpts.range(it.span)),
                });
                continue;
            }
            let finding = misspelt.as_ref().unwrap_or(&finding);
            let message = match target_hint {
                Some(hint) => &format!("{}. {hint}", finding.msg),
                None => &finding.msg,
            };
            let excerpt = excerpts.of(finding.span);
            let cell = cell.map(|number| format!("cell {number}:")).unwrap_or_default();
            let place = format!("{cell}{}:{}", excerpt.line, excerpt.column);
            if format == Format::Github {
                // A cell's lines are not those of the file.
                match self.origin {
                    Origin::Cell(_) => {
                        write_github(out, &name, finding, None, &format!("{place}: {message}"))?
                    }
                    _ => write_github(out, &name, finding, Some(&excerpt), message)?,
                }
                continue;
            }
            let color = if finding.class.is_warning() { AnsiColor::Yellow } else { AnsiColor::Red };
            let (bold, alert) =
                (palette.style(Style::new().bold()), palette.style(color.on_default().bold()));
            let (name, class, message) = (visible(&name), finding.class.name(), visible(message));
            writeln!(out, "{bold}{name}:{place}{bold:#}: {alert}{class}{alert:#}: {message}")?;
            if format == Format::Full {
                excerpt.write(out, palette.style(AnsiColor::Blue.on_default().bold()), alert)?;
            }
        }
        Ok(())
    }
}

fn write_github(
    out: &mut String,
    name: &str,
    finding: &Finding,
    place: Option<&Excerpt>,
    message: &str,
) -> fmt::Result {
    let escaped = |text: &str| {
        visible(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
    };
    let level = if finding.class.is_warning() { "warning" } else { "error" };
    write!(out, "::{level} file={}", escaped(name).replace(':', "%3A").replace(',', "%2C"))?;
    if let Some(Excerpt { line, column, end_column, .. }) = place {
        write!(out, ",line={line},col={column},endLine={line},endColumn={end_column}")?;
    }
    writeln!(out, ",title={}::{}", finding.class.name(), escaped(message))
}
