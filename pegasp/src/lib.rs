//! A Python parser, identical to CPython's and generated from a grammar.
//!
//! | To | Start at |
//! |---|---|
//! | Parse text or a file's bytes | [`parse()`], [`parse_with`], [`Tree`] |
//! | Get a tree from broken code | [`recover()`] |
//! | Match, visit, build and transform nodes | [`ast`] |
//! | Find all that `compile()` would raise | [`check()`], [`SyntaxError`], [`min_version()`] |
//! | Find what a name refers to | [`symtable()`] |
//! | Find parents, tokens, and the spans of names | [`TreeIndex`] |
//! | Print a tree | [`dump()`], [`unparse()`] |
//! | Write a changed tree back, with its comments | [`rewrite()`], [`mod@rewrite`] |
//! | Read tokens and comments | [`tokenize`] |
//! | Evaluate a literal | [`literal_eval`] |
//!
#![doc = include_str!("../README.md")]

mod analysis;
pub mod ast;
mod check;
mod columns;
mod constant;
mod damage;
mod docstring;
mod dump;
mod error;
mod evaluate;
mod future;
mod hint;
mod hole;
mod index;
mod locations;
mod min_version;
#[cfg(feature = "json")]
mod notebook;
mod optimize;
mod parse;
mod recover;
pub mod rewrite;
mod source;
pub mod symtable;
mod tokens;
mod tree;
mod unparse;
mod validate;
mod version;

pub use analysis::ValidTree;
pub use check::{check, check_all, check_with};
pub use columns::{ColumnUnit, Columns};
pub use dump::{DumpOptions, dump, write_dot, write_dump, write_outline};
#[cfg(feature = "json")]
pub use dump::{Json, JsonError, NodeSeed, from_json, to_json, write_json};
pub use error::{Class, Finding, FindingKind, Stage, SyntaxError};
pub use evaluate::{
    Literal, LiteralError, get_docstring, get_source_segment, literal_eval, literal_eval_node,
};
pub use hint::{keyword_cure, keyword_hint, keyword_hint_start};
pub use hole::holes;
pub use index::{Identifier, TreeIndex};
pub use locations::{
    Location, Point, Position, ToSpan, copy_location, fix_missing_locations, increment_lineno,
    with_span,
};
pub use min_version::{Requirement, min_version, min_version_with};
#[cfg(feature = "json")]
pub use notebook::{Cell, Notebook};
pub use optimize::{optimize, remove_docstrings};
pub use parse::{Mode, Options, parse, parse_with};
pub use pegasp_runtime::{Arena, LineIndex, Repair, Span};
pub use recover::{recover, recover_with};
pub use rewrite::{RewriteError, rewrite};
pub use source::{Reader, Source};
pub use symtable::symtable;
pub use tokens::{Token, TokenIter, TokenType, Tokens, tokenize, tokenize_partial};
pub use tree::Tree;
pub use unparse::{UnparseError, unparse, unparse_with_lines};
pub use validate::{ValidationError, validate};
pub use version::{UnknownVersion, Version};

/// What `pegasp-bytecode` shares with the tools here. It may change in any release.
#[doc(hidden)]
pub mod compiler_support {
    pub use crate::check::check_with_symtable;
    pub use crate::constant::as_f_string;
    pub use crate::constant::number::fold_number;
    pub use crate::docstring::docstring;
    pub use crate::future::imports_feature;
    pub use crate::optimize::without_docstring;
    pub use crate::unparse::comparison;
}
