//! Generates typed Rust nodes from an ASDL schema.
