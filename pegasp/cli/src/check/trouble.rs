//! What keeps `check` from its work: a path that cannot be read, or wrong settings.

use std::path::{Path, PathBuf};
use std::{fmt, io, ops};

use pegasp::Span;

use crate::input;
use crate::report::excerpt::{Excerpts, Range};
use crate::report::json::{self, Fields, Record};

#[derive(Clone)]
pub struct Trouble {
    path: PathBuf,
    message: String,
    /// The place in a file of settings.
    range: Option<Range>,
}

impl Trouble {
    pub fn unreadable(path: &Path, error: &io::Error) -> Trouble {
        Trouble { path: path.to_owned(), message: input::unreadable(path, error), range: None }
    }

    pub fn in_settings(path: &Path, text: &str, at: ops::Range<usize>, message: &str) -> Trouble {
        let range = Some(Excerpts::new(text).range(Span::new(at.start, at.end)));
        Trouble { path: path.to_owned(), message: message.trim().replace('\n', ": "), range }
    }

    pub fn json(&self) -> String {
        let (class, kind) = match self.range {
            Some(_) => ("ValueError", "invalid-settings"),
            None => ("OSError", "unreadable"),
        };
        let (path, fields) =
            (&input::name(&self.path), Fields::unplaced(&self.message, self.range));
        json::line(&Record { path, cell: None, class, fields, kind, hint: None, hint_range: None })
    }
}

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Range { start, .. }) = self.range {
            write!(f, "{}:{}:{}: ", input::name(&self.path), start.line, start.column)?;
        }
        f.write_str(&self.message)
    }
}
