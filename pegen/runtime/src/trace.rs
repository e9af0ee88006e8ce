//! A record of the rules that a parse tried.
