//! What `--min-version` prints for a valid file, and for all of them.

use std::path::Path;

use pegasp::{Finding, Version};
use serde::Serialize;

use crate::input;
use crate::output::visible;
use crate::report::excerpt::{Excerpts, Range};
use crate::report::{Format, Origin, json};

/// The oldest version that takes all the parts of a file that have been seen.
pub struct Minimum {
    pub version: Version,
    cell: Option<usize>,
    cause: Option<(Finding, Range)>,
}

impl Default for Minimum {
    fn default() -> Minimum {
        Minimum { version: Version::ALL[0], cell: None, cause: None }
    }
}

#[derive(Serialize)]
struct Record<'a> {
    path: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<usize>,
    min_version: String,
    #[serde(flatten)]
    cause: json::Fields<'a>,
}

impl Minimum {
    pub fn raise(&mut self, version: Version, cause: Option<Finding>, origin: Origin) {
        if let Some(cause) = cause.filter(|_| version > self.version) {
            let cause = origin.place(&cause).into_owned();
            let range = origin.with_text(|text| Excerpts::new(text).range(cause.span));
            *self = Minimum { version, cell: origin.cell(), cause: Some((cause, range)) };
        }
    }

    pub fn render(&self, path: &Path, format: Format) -> String {
        let (name, version, cell) = (input::name(path), self.version, self.cell);
        if format == Format::Json {
            let cause = self.cause.as_ref().map(|(cause, range)| json::Fields::of(cause, *range));
            let (min_version, cause) = (version.to_string(), cause.unwrap_or_default());
            return json::line(&Record { path: &name, cell, min_version, cause });
        }
        // GitHub Actions obeys a line that starts so.
        let is_command = format == Format::Github && name.trim_start().starts_with("::");
        let name = if is_command { format!("./{name}").into() } else { name };
        let name = visible(&name);
        let Some((cause, range)) = &self.cause else { return format!("{name}: {version}\n") };
        let cell = cell.map(|number| format!("cell {number}, ")).unwrap_or_default();
        format!("{name}: {version} ({cell}line {}: {})\n", range.start.line, visible(&cause.msg))
    }
}

#[derive(Serialize)]
struct Overall {
    path: (),
    min_version: String,
    /// Whether every file has had its say.
    complete: bool,
}

/// The last line: the greatest of the files' versions.
pub fn overall(version: Version, complete: bool, format: Format) -> String {
    match (format, complete) {
        (Format::Json, _) => {
            json::line(&Overall { path: (), min_version: version.to_string(), complete })
        }
        (_, true) => format!("Overall: {version}\n"),
        (_, false) => format!("Overall: {version} (of the valid files only)\n"),
    }
}
