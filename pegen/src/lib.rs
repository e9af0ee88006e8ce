//! A PEG parser generator for Rust.

mod diagnostic;
mod read;
pub mod syntax;

pub use diagnostic::{Diagnostic, Diagnostics, Severity};
pub use read::{Imports, read};
