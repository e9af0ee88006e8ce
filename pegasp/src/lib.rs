//! A Python parser, identical to CPython's and generated from a grammar.

pub mod ast;
mod compile;
mod dump;
mod error;
mod evaluate;
mod hint;
mod locations;
mod min_version;
mod optimize;
mod parse;
mod source;
pub mod symtable;
mod tokens;
mod tree;
mod unparse;
mod validate;
mod version;

pub use compile::*;
pub use dump::*;
pub use error::{Class, Finding, SyntaxError};
pub use evaluate::*;
pub use hint::{keyword_cure, keyword_hint, keyword_hint_start};
pub use locations::*;
pub use min_version::{Requirement, min_version};
pub use optimize::*;
pub use parse::{Mode, Options, parse, parse_with};
pub use pegasp_runtime::{Arena, LineIndex, Span};
pub use source::Source;
pub use symtable::symtable;
pub use tokens::{Token, TokenIter, TokenType, Tokens, tokenize, tokenize_partial};
pub use tree::Tree;
pub use unparse::*;
pub use validate::*;
pub use version::{UnknownVersion, Version};
