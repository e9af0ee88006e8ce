//! What the symbol table and the checker both need.

mod fault;
pub(crate) mod shape;
mod valid_tree;

pub(crate) use fault::{Fault, FirstFault};
pub use valid_tree::ValidTree;
