//! The values that nodes stand for.
