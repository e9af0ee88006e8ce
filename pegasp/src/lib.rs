//! A Python parser, identical to CPython's and generated from a grammar.

mod error;
mod source;

pub use error::{Class, Finding, SyntaxError};
pub use pegasp_runtime::{Arena, LineIndex, Location, Span};
pub use source::Source;
