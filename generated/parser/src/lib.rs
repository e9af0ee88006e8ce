//! The parser of Python, generated from its grammar.

use pegasp_tokens::{Token, TokenKind};

include!(concat!(env!("OUT_DIR"), "/parser.rs"));
