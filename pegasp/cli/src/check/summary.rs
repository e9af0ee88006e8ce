//! The count of all that a run has found, and its exit status.

use std::fmt;

use pegasp::Version;

use super::file::Checked;
use crate::Status;

#[derive(Default)]
pub struct Summary {
    files: usize,
    errors: usize,
    warnings: usize,
    skipped: usize,
    pub unreadable: usize,
    has_denied_warning: bool,
    pub min_version: Option<Version>,
}

impl Summary {
    pub fn add(&mut self, checked: &Checked, denies_warnings: bool) {
        *if checked.is_skipped { &mut self.skipped } else { &mut self.files } += 1;
        self.errors += checked.errors;
        self.warnings += checked.warnings;
        self.has_denied_warning |= denies_warnings && checked.warnings > 0;
        self.min_version = self.min_version.max(checked.min_version);
    }

    pub fn is_all_valid(&self) -> bool {
        self.errors + self.unreadable == 0
    }

    pub fn is_empty(&self) -> bool {
        self.files + self.unreadable == 0
    }

    pub fn status(&self) -> Status {
        match self {
            Summary { unreadable: 1.., .. } => Status::Trouble,
            Summary { errors: 1.., .. } | Summary { has_denied_warning: true, .. } => {
                Status::Invalid
            }
            _ => Status::Clean,
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |number, noun| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
        write!(f, "Checked {}: {}", count(self.files, "file"), count(self.errors, "error"))?;
        for (number, noun) in [
            (self.warnings, "warning"),
            (self.unreadable, "unreadable path"),
            (self.skipped, "skipped notebook"),
        ] {
            if number > 0 {
                write!(f, ", {}", count(number, noun))?;
            }
        }
        writeln!(f, ".")
    }
}
