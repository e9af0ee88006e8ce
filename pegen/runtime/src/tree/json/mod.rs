//! Trees to and from JSON, or any other self-describing format of serde.
//!
//! A node is an object with the name of its kind under `_type`, then its fields, then the numbers
//! of its position.

mod read;
mod seed;
mod text;
mod write;

pub use read::{JsonError, NodeSeed, from_json};
pub use write::{Json, to_json, write_json};

/// The key of a node's kind. No field of a schema starts with `_`.
const TYPE: &str = "_type";
