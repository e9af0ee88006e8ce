//! What the symbol table and the checker both need.

mod draft;
pub(crate) mod shape;
mod valid_tree;

pub(crate) use draft::{Draft, Errors, Place, Wanted, draft, identity};
pub use valid_tree::ValidTree;
