//! The tokens of Python, generated from its grammar.
