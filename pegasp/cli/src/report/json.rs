//! JSON lines.

use pegasp::Finding;
use serde::Serialize;

use crate::output::stand_in;

/// The message and the place of Python's exception.
#[derive(Default, Serialize)]
pub struct Fields<'a> {
    msg: Option<&'a str>,
    lineno: Option<i32>,
    offset: Option<i32>,
    end_lineno: Option<i32>,
    end_offset: Option<i32>,
}

impl Fields<'_> {
    pub fn of(finding: &Finding) -> Fields<'_> {
        let Finding { lineno, offset, end_lineno, end_offset, .. } = *finding;
        Fields { msg: Some(&finding.msg), lineno, offset, end_lineno, end_offset }
    }
}

#[derive(Serialize)]
struct Record<'a> {
    path: &'a str,
    class: &'a str,
    #[serde(flatten)]
    fields: Fields<'a>,
}

pub fn finding(path: &str, finding: &Finding) -> String {
    line(&Record { path, class: finding.class.name(), fields: Fields::of(finding) })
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
