//! A PEG parser generator for Rust.

mod backend;
mod diagnostic;
mod read;
pub mod syntax;

pub use backend::{Generated, Options, Pass, generate, generate_tokens};
pub use diagnostic::{Diagnostic, Diagnostics, Severity};
pub use read::{Imports, read};
