//! What can be read off a tree: the values of literals, and source text.

mod literal_eval;
mod segment;

pub use crate::constant::Literal;
pub use crate::docstring::get_docstring;
pub use literal_eval::{LiteralError, literal_eval, literal_eval_node};
pub use segment::get_source_segment;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/tools.md")]
struct Manual;
