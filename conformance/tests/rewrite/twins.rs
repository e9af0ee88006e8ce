//! A case as other people would have saved it.

use std::fmt::Write;

use pegasp::{TokenType, Tree};
use pegasp_conformance::Case;

/// Each twin's name and bytes. Not all need be valid.
pub fn of(case: &Case, tree: &Tree) -> Vec<(&'static str, Vec<u8>)> {
    let text = tree.source().replace("\r\n", "\n");
    let latin = format!("# coding: latin-1\n# café\n{text}");
    let latin = latin.chars().map(|c| u8::try_from(c).unwrap_or(b'x')).collect();
    let tabs = |line: &str| {
        let code = line.trim_start_matches(' ');
        "\t".repeat(line.len() - code.len()) + code
    };
    vec![
        ("as it is", case.bytes.clone()),
        ("BOM and CRLF", format!("\u{feff}{}", text.replace('\n', "\r\n")).into()),
        ("tabs", text.split_inclusive('\n').map(tabs).collect::<String>().into()),
        ("Latin-1", latin),
        ("commented", commented(tree, 1).into()),
        ("half commented", commented(tree, 3).into()),
    ]
}

/// The source with comments at the ends of lines, between them, and after tokens in brackets.
fn commented(tree: &Tree, step: usize) -> String {
    let (mut text, mut at, mut brackets, mut strings) = (String::new(), 0, 0, 0);
    for (number, token) in tree.tokens().enumerate() {
        match (token.kind, token.string) {
            (TokenType::FstringStart | TokenType::TstringStart, _) => strings += 1,
            (TokenType::FstringEnd | TokenType::TstringEnd, _) => strings -= 1,
            (TokenType::Op, "(" | "[" | "{") => brackets += 1,
            (TokenType::Op, ")" | "]" | "}") => brackets -= 1,
            _ => {}
        }
        let is_line_end = token.kind == TokenType::Newline;
        if number % step == 0 && strings == 0 && (brackets > 0 || is_line_end) {
            let end = if is_line_end { token.span.start } else { token.span.end } as usize;
            text.push_str(&tree.source()[std::mem::replace(&mut at, end)..end]);
            write!(text, "  # after {number}").unwrap();
            if number % 4 == 0 {
                write!(text, "\n  # below {number}").unwrap();
            }
            text.push_str(if is_line_end { "" } else { "\n    " });
        }
    }
    text + &tree.source()[at..]
}
