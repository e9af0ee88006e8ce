//! From a tree back to source.
