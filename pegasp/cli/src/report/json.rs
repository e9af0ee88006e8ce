//! JSON lines.

use pegasp::Finding;
use serde::Serialize;

use super::excerpt::{Place, Range};
use crate::output::stand_in;

/// The message and the place of Python's exception, and the true range.
#[derive(Default, Serialize)]
pub struct Fields<'a> {
    msg: Option<&'a str>,
    lineno: Option<i32>,
    offset: Option<i32>,
    end_lineno: Option<i32>,
    end_offset: Option<i32>,
    start: Option<Place>,
    end: Option<Place>,
}

impl Fields<'_> {
    pub fn of(finding: &Finding, range: Range) -> Fields<'_> {
        let Finding { lineno, offset, end_lineno, end_offset, .. } = *finding;
        Fields {
            lineno,
            offset,
            end_lineno,
            end_offset,
            ..Fields::unplaced(&finding.msg, Some(range))
        }
    }

    /// For what Python gives no place.
    pub fn unplaced(message: &str, range: Option<Range>) -> Fields<'_> {
        let (start, end) = range.map(|range| (range.start, range.end)).unzip();
        Fields { msg: Some(message), start, end, ..Fields::default() }
    }
}

#[derive(Serialize)]
pub struct Record<'a> {
    pub path: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cell: Option<usize>,
    pub class: &'a str,
    #[serde(flatten)]
    pub fields: Fields<'a>,
    pub kind: &'a str,
    pub hint: Option<&'a str>,
    /// The word that the hint would replace.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint_range: Option<Range>,
}

/// A whole line. Characters that a terminal would obey are escaped, where JSON allows them too.
pub fn line(record: &impl Serialize) -> String {
    let json = serde_json::to_string(record).expect("a record's keys are strings");
    let mut line = String::with_capacity(json.len() + 1);
    for c in json.chars() {
        if stand_in(c) == c {
            line.push(c);
        } else {
            line += &format!("\\u{:04x}", u32::from(c));
        }
    }
    line + "\n"
}
