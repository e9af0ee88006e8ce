//! What generated parsers run on.

mod action;
mod cursor;
mod driver;
mod failure;
mod list;
mod memo;

pub use action::{Action, Never};
pub use cursor::Cursor;
pub use driver::{Attempt, Input, MAX_DEPTH, Parsed, State, run};
pub use failure::{Cause, Error, Failure};
pub use list::List;
pub use memo::{LastMatch, Memo};
