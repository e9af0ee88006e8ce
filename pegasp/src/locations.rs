//! The positions of nodes.

pub use pegasp_runtime::tree::{
    Point, Position, copy_location, fix_missing_locations, increment_lineno, with_span,
};
