//! The compiler's errors.
