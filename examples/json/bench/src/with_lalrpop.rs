//! LALRPOP, with a logos lexer and no locations.

use json::{Arena, Value};
use logos::Logos;

use crate::lists::Lists;

lalrpop_util::lalrpop_mod!(grammar);

pub fn parse<'a>(arena: &'a Arena, source: &'a str) -> Option<Value<'a>> {
    let tokens = Token::lexer(source).map(|token| token.map(|token| ((), token, ())));
    grammar::DocumentParser::new().parse(&mut Lists::new(arena), tokens).ok()
}

#[derive(Logos, Clone, Copy, Debug)]
#[logos(skip r"[ \t\r\n]+")]
pub enum Token<'a> {
    #[token("{")]
    OpenBrace,
    #[token("}")]
    CloseBrace,
    #[token("[")]
    OpenBracket,
    #[token("]")]
    CloseBracket,
    #[token(":")]
    Colon,
    #[token(",")]
    Comma,
    #[token("true")]
    True,
    #[token("false")]
    False,
    #[token("null")]
    Null,
    #[regex(r#""[^"\\\x00-\x1f]*""#, priority = 9)]
    Plain(&'a str),
    #[regex(r#""([^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*""#)]
    Escaped(&'a str),
    #[regex(r"-?(0|[1-9][0-9]*)", priority = 9)]
    Integer(&'a str),
    #[regex(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?")]
    Float(&'a str),
}
