//! Target versions.
