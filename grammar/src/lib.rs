//! The grammar and the schema of Python, as data.

/// The text of `python.gram`.
pub const GRAMMAR: &str = include_str!("../python.gram");

/// The text of `python.asdl`.
pub const SCHEMA: &str = include_str!("../python.asdl");

mod dialect;
mod schema;

pub use dialect::dialect;
pub use schema::schema;
