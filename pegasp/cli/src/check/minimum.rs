//! What `--min-version` prints for a valid file.

use std::path::Path;

use pegasp::Requirement;
use serde_json::json;

use crate::input;
use crate::output::visible;
use crate::report::Format;

pub fn render(path: &Path, needs: &Requirement, format: Format) -> String {
    let (name, version, cause) = (input::name(path), needs.version, needs.cause.as_ref());
    if format == Format::Json {
        let fields = [
            ("path", json!(name)),
            ("min_version", json!(version.to_string())),
            ("msg", json!(cause.map(|cause| &cause.msg))),
            ("lineno", json!(cause.and_then(|cause| cause.lineno))),
            ("offset", json!(cause.and_then(|cause| cause.offset))),
            ("end_lineno", json!(cause.and_then(|cause| cause.end_lineno))),
            ("end_offset", json!(cause.and_then(|cause| cause.end_offset))),
        ];
        let fields = fields.map(|(key, value)| format!("\"{key}\":{value}"));
        return format!("{{{}}}\n", fields.join(","));
    }
    let name = visible(&name);
    match cause {
        Some(cause) => {
            let line = cause.lineno.unwrap_or(1);
            format!("{name}: {version} (line {line}: {})\n", visible(&cause.msg))
        }
        None => format!("{name}: {version}\n"),
    }
}
