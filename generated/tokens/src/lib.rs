//! The tokens of Python, generated from its grammar.

include!(concat!(env!("OUT_DIR"), "/tokens.rs"));
