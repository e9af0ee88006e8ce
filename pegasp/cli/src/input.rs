//! Reading a file or standard input.

use std::borrow::Cow;
use std::io;
use std::path::Path;

use pegasp::{Options, Reader, Tree};

use crate::Status;
use crate::output::Output;
use crate::report::limit::{DEFAULT_MAX_ERRORS, Limit};
use crate::report::{Format, Report, findings_of, findings_of_recovery, in_reading_order};

/// Whether a path stands for standard input.
pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What messages call an input.
pub fn name(path: &Path) -> Cow<'_, str> {
    if is_stdin(path) { "<stdin>".into() } else { path.to_string_lossy() }
}

/// What Python calls an input: a byte that is not UTF-8 becomes a surrogate.
pub fn python_name<'a>(path: &'a Path, arena: &'a pegasp::Arena) -> pegasp::ast::Text<'a> {
    if let Cow::Borrowed(name) = name(path) {
        return name.into();
    }
    let mut codes = Vec::new();
    for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
        codes.extend(chunk.valid().chars().map(u32::from));
        codes.extend(chunk.invalid().iter().map(|&byte| 0xdc00 + u32::from(byte)));
    }
    pegasp::ast::Text::from_code_points(arena, &codes).unwrap_or_default()
}

/// The message for an input that cannot be read.
pub fn unreadable(path: &Path, error: &io::Error) -> String {
    format!("cannot read {}: {error}", name(path))
}

/// The bytes of a file, or of standard input for `-`.
pub fn read<'r>(reader: &'r mut Reader, path: &Path) -> io::Result<&'r [u8]> {
    if is_stdin(path) { reader.read(io::stdin().lock()) } else { reader.read_file(path) }
}

/// The tree of one input, for a subcommand that prints something else. Warnings, and whatever
/// keeps it from giving a tree, go to standard error.
pub fn parse(path: &Path, options: &Options, output: Output) -> Result<Tree, Status> {
    let mut reader = Reader::new();
    let bytes =
        read(&mut reader, path).map_err(|error| output.trouble(unreadable(path, &error)))?;
    let parsed = pegasp::parse_with(bytes, options);
    let findings = parsed.as_ref().map_or_else(findings_of, |tree| tree.warnings().to_vec());
    output.note(&Report::of_file(path, bytes, &findings).render(Format::Full, output.stderr));
    parsed.or(Err(Status::Invalid))
}

/// The same as [`parse`], but errors too leave a tree. The status tells whether there were any.
pub fn recover(path: &Path, options: &Options, output: Output) -> Result<(Tree, Status), Status> {
    let mut reader = Reader::new();
    let bytes =
        read(&mut reader, path).map_err(|error| output.trouble(unreadable(path, &error)))?;
    let (tree, errors) = pegasp::recover_with(bytes, options);
    let status = if errors.is_empty() { Status::Clean } else { Status::Invalid };
    let findings = in_reading_order(findings_of_recovery(&tree, errors));
    let mut limit = Limit::new(DEFAULT_MAX_ERRORS);
    let report = Report::of_file(path, bytes, limit.admit(&findings));
    output.note(&(report.render(Format::Full, output.stderr) + &limit.notice(path)));
    Ok((tree, status))
}
