//! What generated parsers run on.

mod action;
mod cursor;
mod driver;
mod failure;
mod list;
mod marks;
mod owned;
mod probe;
mod state;

pub use action::{Action, Never};
pub use cursor::Cursor;
pub use driver::{Parsed, StartRule};
pub use failure::{Cause, Failure};
pub use list::List;
pub use marks::{Care, Mark, Moment, Probe};
pub use owned::Storage;
pub use state::{Attempt, Input, MAX_DEPTH, State};
