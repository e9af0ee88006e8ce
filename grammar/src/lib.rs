//! The grammar and the schema of Python, as data.
