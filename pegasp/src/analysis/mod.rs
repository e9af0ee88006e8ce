//! What the symbol table and the checker both need.

mod fault;
pub(crate) mod shape;

pub(crate) use fault::{Fault, FirstFault};
