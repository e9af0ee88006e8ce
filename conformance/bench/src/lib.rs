//! What the benchmarks share that knows no other parser, so that `solo` is quick to link.

pub mod corpus;
pub mod race;
pub mod shapes;
pub mod slips;
