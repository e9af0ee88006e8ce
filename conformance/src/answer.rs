//! The text with which each side answers, and how two answers are compared.

use std::fmt::Write;

use pegasp::Finding;
use pretty_assertions::StrComparison;

use crate::Case;

/// How the oracle's answer starts where CPython trips with something other than a `SyntaxError`.
const TRIPPED: &str = "Tripped ";
const ERRORS: [&str; 4] = ["SyntaxError ", "IndentationError ", "TabError ", TRIPPED];
/// How many bytes of a long source or answer are shown.
const WINDOW: usize = 1200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Agreement {
    /// One side accepts what the other rejects.
    WrongVerdict,
    Differs,
    Same,
}

/// A line for the error, if there is one, and a line for each warning, as `outcome` in
/// `oracle/protocol.py` writes them.
pub fn describe(error: Option<&Finding>, warnings: &[Finding]) -> String {
    let show = |number: Option<i32>| number.map_or("None".to_owned(), |number| number.to_string());
    let mut text = String::new();
    if let Some(error) = error {
        let [line, offset, end_line, end_offset] =
            [error.lineno, error.offset, error.end_lineno, error.end_offset].map(show);
        let (class, msg) = (error.class.name(), &error.msg);
        _ = writeln!(text, "{class} {line}:{offset}-{end_line}:{end_offset} {msg}");
    }
    for warning in warnings {
        _ = writeln!(text, "{} {} {}", warning.class.name(), show(warning.lineno), warning.msg);
    }
    text
}

pub fn agreement(expected: &str, ours: &str) -> Agreement {
    let is_error = |answer: &str| ERRORS.iter().any(|start| answer.starts_with(start));
    if is_error(expected) != is_error(ours) {
        Agreement::WrongVerdict
    } else if expected == ours || expected.starts_with(TRIPPED) {
        Agreement::Same
    } else {
        Agreement::Differs
    }
}

/// The source, and a diff of the answers around the place where they part.
pub fn difference(case: &Case, expected: &str, ours: &str) -> String {
    let common = expected.bytes().zip(ours.bytes()).take_while(|(a, b)| a == b).count();
    let start = expected.floor_char_boundary(common.saturating_sub(WINDOW / 2));
    let [expected, ours] =
        [expected, ours].map(|text| &text[start..text.floor_char_boundary(start + WINDOW)]);
    let source = match str::from_utf8(&case.bytes) {
        _ if case.bytes.len() > WINDOW => format!("{} bytes", case.bytes.len()),
        Ok(text) => format!("{text:?}"),
        Err(_) => format!("b\"{}\"", case.bytes.escape_ascii()),
    };
    format!(
        "source: {source}\nleft is expected, right is ours\n{}",
        StrComparison::new(expected, ours)
    )
}

#[cfg(test)]
mod tests {
    use super::Agreement::{Differs, Same, WrongVerdict};
    use super::agreement;

    #[test]
    fn answers_agree_only_when_equal_or_when_cpython_trips_and_we_reject() {
        let error = "SyntaxError 1:1-1:2 invalid syntax\n";
        assert_eq!(agreement(error, error), Same);
        assert_eq!(agreement(error, "SyntaxError 1:1-1:3 invalid syntax\n"), Differs);
        assert_eq!(agreement(error, "Module()\n"), WrongVerdict);
        assert_eq!(agreement("Module()\n", error), WrongVerdict);
        assert_eq!(agreement("Tripped ValueError\n", error), Same);
        assert_eq!(agreement("Tripped ValueError\n", "Module()\n"), WrongVerdict);
    }
}
