//! A PEG parser generator for Rust.

mod backend;
mod build;
mod check;
mod diagnostic;
#[cfg(feature = "tools")]
pub mod document;
mod entry;
#[cfg(feature = "tools")]
pub mod interpret;
mod model;
mod read;
pub mod syntax;

pub use asdl;
pub use backend::{Generated, Options, Pass, generate, generate_tokens};
pub use build::{Build, Module, build};
pub use check::{Checked, check};
pub use diagnostic::{Diagnostic, Diagnostics, Severity};
pub use read::{Imports, read};
