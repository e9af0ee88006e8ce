//! What can be read off a tree: the values of literals, docstrings and source text.

mod literal;
mod literal_eval;
pub(crate) mod number;
mod text;

pub use literal::Literal;
pub use literal_eval::{LiteralError, literal_eval, literal_eval_node};
pub(crate) use text::docstring;
pub use text::{get_docstring, get_source_segment};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/tools.md")]
struct Manual;
