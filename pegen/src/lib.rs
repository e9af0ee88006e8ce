//! A PEG parser generator for Rust.

pub mod syntax;
