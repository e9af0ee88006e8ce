//! The parser of Python, generated from its grammar.
