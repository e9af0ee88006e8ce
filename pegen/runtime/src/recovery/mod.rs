//! Goes on after syntax errors, by repairing the text until the grammar's own parser takes it.
//!
//! A generated `recover` is all that most languages need. This module is for those with a lexer of
//! their own: they give [`mend`] a way to read a text, and build their tree from what it gives.

mod excerpt;
mod lists;
mod mended;
mod mender;
mod reading;
mod scene;
mod search;
mod suspects;
mod text;
pub(crate) mod vocabulary;
mod whole;

pub use excerpt::Excerpt;
pub use mended::{Mended, Mistake, Repair};
pub use mender::mend;
pub use reading::Reading;
pub use vocabulary::Vocabulary;
pub use whole::Recovered;
#[doc(hidden)]
pub use whole::recover_text;

pub use crate::lexer::Lexed;
pub use crate::parser::{Care, Mark, Moment, Probe};
