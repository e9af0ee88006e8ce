//! The limit on the errors that are shown of one file.

use std::path::Path;

use pegasp::Finding;

use crate::input;
use crate::output::visible;

/// About a screenful in the concise format.
pub const DEFAULT_MAX_ERRORS: usize = 20;

pub struct Limit {
    room: usize,
    /// How many errors have been left out.
    pub omitted: usize,
}

impl Limit {
    /// 0 is no limit.
    pub fn new(max_errors: usize) -> Limit {
        Limit { room: if max_errors == 0 { usize::MAX } else { max_errors }, omitted: 0 }
    }

    /// What comes before the first error that there is no room for.
    pub fn admit<'f>(&mut self, findings: &'f [Finding]) -> &'f [Finding] {
        let mut shown = 0;
        for finding in findings {
            match (finding.class.is_warning(), self.room) {
                (true, _) => {}
                (false, 0) => self.omitted += 1,
                (false, _) => self.room -= 1,
            }
            shown += usize::from(self.omitted == 0);
        }
        &findings[..shown]
    }

    /// A line that says what has been left out, if anything has.
    pub fn notice(&self, path: &Path) -> String {
        let errors = match self.omitted {
            0 => return String::new(),
            1 => "1 more error is".to_owned(),
            count => format!("{count} more errors are"),
        };
        let name = input::name(path);
        format!("{}: {errors} not shown. `check --max-errors 0` shows all.\n", visible(&name))
    }
}
