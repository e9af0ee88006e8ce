//! What the conformance suite cannot ask CPython: the examples, limits, and Rust's own interface.

mod examples;
mod interface;
mod limits;
