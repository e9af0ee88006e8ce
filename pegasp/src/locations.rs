//! The positions of nodes.
