//! What `--min-version` prints for a valid file.

use std::path::Path;

use pegasp::Requirement;
use serde::Serialize;

use crate::input;
use crate::output::visible;
use crate::report::{Format, json};

#[derive(Serialize)]
struct Record<'a> {
    path: &'a str,
    min_version: String,
    #[serde(flatten)]
    cause: json::Fields<'a>,
}

pub fn render(path: &Path, needs: &Requirement, format: Format) -> String {
    let (name, version, cause) = (input::name(path), needs.version, needs.cause.as_ref());
    if format == Format::Json {
        let cause = cause.map(json::Fields::of).unwrap_or_default();
        return json::line(&Record { path: &name, min_version: version.to_string(), cause });
    }
    // GitHub Actions obeys a line that starts so.
    let is_command = format == Format::Github && name.trim_start().starts_with("::");
    let name = if is_command { format!("./{name}").into() } else { name };
    let name = visible(&name);
    match cause {
        Some(cause) => {
            let line = cause.lineno.unwrap_or(1);
            format!("{name}: {version} (line {line}: {})\n", visible(&cause.msg))
        }
        None => format!("{name}: {version}\n"),
    }
}
