//! Whether a hand-built tree is well formed.
