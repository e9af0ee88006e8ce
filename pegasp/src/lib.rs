//! A Python parser, identical to CPython's and generated from a grammar.

pub mod ast;
mod compile;
mod dump;
mod error;
mod evaluate;
mod locations;
mod optimize;
mod parse;
mod source;
pub mod symtable;
mod tokenize;
mod tokenizer;
mod tree;
mod unparse;
mod validate;
mod version;

pub use compile::*;
pub use dump::*;
pub use error::{Class, Finding, SyntaxError};
pub use evaluate::*;
pub use locations::*;
pub use optimize::*;
pub use parse::{Mode, Options, parse, parse_with};
pub use pegasp_runtime::{Arena, LineIndex, Span};
pub use source::Source;
pub use symtable::symtable;
pub use tokenize::*;
pub use tree::Tree;
pub use unparse::*;
pub use validate::*;
pub use version::*;
