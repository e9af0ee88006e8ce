//! INDENT and DEDENT tokens.
