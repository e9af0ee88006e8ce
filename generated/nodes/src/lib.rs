//! The nodes of Python, generated from its schema.
