//! A file's errors and warnings, in each output format.

mod excerpt;
pub mod json;

use std::fmt::{self, Write};
use std::path::Path;

use clap::ValueEnum;
use clap::builder::styling::{AnsiColor, Style};
use pegasp::{Finding, Source, SyntaxError, Tree};

use crate::input;
use crate::output::{Palette, visible};
use excerpt::{Excerpt, Excerpts};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    /// The message, and the source line with an underline
    Full,
    /// One line: path:line:column: class: message
    Concise,
    /// One JSON object a line, with the fields of Python's SyntaxError
    Json,
    /// Annotations for GitHub Actions
    Github,
}

/// What there is to say about one input.
pub struct Report<'a> {
    pub path: &'a Path,
    /// The input as it was read.
    pub bytes: &'a [u8],
    pub warnings: &'a [Finding],
    pub error: Option<&'a Finding>,
}

impl<'a> Report<'a> {
    pub fn of_parse(
        path: &'a Path,
        bytes: &'a [u8],
        parsed: &'a Result<Tree, SyntaxError>,
    ) -> Report<'a> {
        match parsed {
            Ok(tree) => Report { path, bytes, warnings: tree.warnings(), error: None },
            Err(error) => Report { path, bytes, warnings: error.warnings(), error: Some(error) },
        }
    }

    /// The warnings and then the error, as whole lines.
    pub fn render(&self, format: Format, palette: Palette) -> String {
        let mut text = String::new();
        if self.error.is_some() || !self.warnings.is_empty() {
            self.write(&mut text, format, palette).expect("a String takes any text");
        }
        text
    }

    fn write(&self, out: &mut String, format: Format, palette: Palette) -> fmt::Result {
        let name = input::name(self.path);
        let findings = self.warnings.iter().chain(self.error);
        if format == Format::Json {
            out.extend(findings.map(|finding| json::finding(&name, finding)));
            return Ok(());
        }
        let source = Source::from(self.bytes);
        let text = source.to_string_lossy();
        let excerpts = Excerpts::new(&text);
        for finding in findings {
            let hinted = pegasp::keyword_hint(&text, finding)
                .or_else(|| pegasp::keyword_cure(&text, finding));
            let finding = hinted.as_ref().unwrap_or(finding);
            let excerpt = excerpts.of(finding);
            if format == Format::Github {
                write_github(out, &name, finding, &excerpt)?;
                continue;
            }
            let color = if finding.class.is_warning() { AnsiColor::Yellow } else { AnsiColor::Red };
            let (bold, alert) =
                (palette.style(Style::new().bold()), palette.style(color.on_default().bold()));
            let place = format_args!("{}:{}:{}", visible(&name), excerpt.line, excerpt.column);
            let (class, message) = (finding.class.name(), visible(&finding.msg));
            writeln!(out, "{bold}{place}{bold:#}: {alert}{class}{alert:#}: {message}")?;
            if format == Format::Full {
                excerpt.write(out, palette.style(AnsiColor::Blue.on_default().bold()), alert)?;
            }
        }
        Ok(())
    }
}

fn write_github(out: &mut String, name: &str, finding: &Finding, excerpt: &Excerpt) -> fmt::Result {
    let escaped = |text: &str| {
        visible(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
    };
    let level = if finding.class.is_warning() { "warning" } else { "error" };
    let file = escaped(name).replace(':', "%3A").replace(',', "%2C");
    let (line, column, end) = (excerpt.line, excerpt.column, excerpt.end_column);
    writeln!(
        out,
        "::{level} file={file},line={line},col={column},endLine={line},endColumn={end},title={}::{}",
        finding.class.name(),
        escaped(&finding.msg)
    )
}
