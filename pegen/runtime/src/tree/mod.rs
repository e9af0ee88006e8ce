//! What can be done with the tree of any schema.
//!
//! The code that is generated from a schema describes its nodes through [`Node`] and [`Reflect`].
//! Everything here is written once over that description, and is safe on a tree of any depth.
//! JSON needs the feature `json`.

mod assemble;
mod compare;
mod data;
mod diagram;
mod dump;
#[doc(hidden)]
pub mod fold;
#[cfg(feature = "json")]
mod json;
mod position;
mod printer;
mod reflect;
mod relocate;
mod value;
mod walk;

pub use crate::point::Point;
pub use assemble::{AssemblyError, Foreign, Misfit, assemble};
pub use compare::{compare, compare_with_positions};
pub use data::Data;
pub use diagram::{write_dot, write_outline};
pub use dump::{DumpOptions, debug, dump, dump_onto, write_dump};
#[cfg(feature = "json")]
pub use json::{Json, JsonError, NodeSeed, from_json, to_json, write_json};
pub use position::{Position, ToSpan};
pub use reflect::{FieldInfo, Holds, Kind, Node, NodeId, NodeReader, Reflect, Shape};
pub use relocate::{copy_location, fix_missing_locations, increment_lineno, with_span};
pub use value::{ConstantValue, Field, FieldValue, Items, NoConstant, Part, Parts, Style};
pub use walk::{iter_child_nodes, iter_fields, postorder, preorder, walk};

/// Runs one level of a recursion, on a new piece of stack if little is left of this one.
///
/// The code between two such calls may use 100 KB of stack.
#[inline(always)]
pub fn descend<R>(level: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(128 << 10, 4 << 20, level)
}
