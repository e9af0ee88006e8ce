//! A PEG parser generator for Rust.
//!
//! A build script calls [`build()`], or [`Build`] for more settings, to turn a grammar and its schema
//! into a lexer, a parser and typed nodes. The generated code needs the crate `pegasp-runtime`.
//!
//! The steps can also be taken one by one: [`check()`] reads a grammar and finds its mistakes, and
//! [`generate`] or [`Module`] gives its Rust. The default feature `tools` adds the `pegen` command,
//! and the interpreter and the diagrams behind it.

mod backend;
mod build;
mod check;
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
pub use pegasp_sources::{Diagnostic, Diagnostics, Imports, Severity};
pub use read::read;
