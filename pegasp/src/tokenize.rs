//! Python's `tokenize`.
