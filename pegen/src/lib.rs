#![doc = include_str!("../README.md")]
//!
//! ## This library
//!
//! A build script calls [`build()`], or [`Build`] for more settings.
//!
//! The steps can also be taken one by one: [`check()`] reads a grammar and finds its errors, and
//! [`generate`] or [`Module`] gives its Rust. The default feature `tools` adds the `pegen` command,
//! and the interpreter and the diagrams behind it.

mod backend;
mod build;
mod check;
#[cfg(feature = "tools")]
pub mod document;
#[cfg(feature = "tools")]
pub mod golden;
#[cfg(feature = "tools")]
pub mod interpret;
mod model;
mod read;
pub mod syntax;

pub use asdl;
pub use backend::{Actions, Generated, Options, Pass};
pub use build::{Build, Module, build, generate, generate_tokens};
pub use check::{Checked, check};
pub use model::types::to_rust as rust_type;
pub use pegasp_sources::{Diagnostic, Diagnostics, Imports, Severity};
pub use read::read;
