//! Trees that are built by hand. The conformance suite compares parsed ones with CPython's.

mod depth;
mod json;
mod nodes;
mod positions;
mod text;
