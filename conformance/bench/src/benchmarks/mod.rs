//! The benchmarks. Each is a function of a `Setting` that prints a table, and is listed in `main`.

pub mod build;
pub mod command;
pub mod library;
pub mod linear;
pub mod linting;
pub mod memory;
pub mod parse;
pub mod recovery;
pub mod rejection;
pub mod scaling;
pub mod visitor;
