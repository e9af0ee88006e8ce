//! The nodes of Python, generated from its schema.

include!(concat!(env!("OUT_DIR"), "/nodes.rs"));
