//! Writes generated code for rustc, which takes quadratic time over one long line.

use std::fmt::Write;

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

/// The code, with a line break after each `;` and each brace. That is far quicker than formatting it.
pub fn in_lines(code: TokenStream) -> String {
    let mut text = String::new();
    append(code, &mut text);
    text
}

fn append(code: TokenStream, text: &mut String) {
    for token in code {
        match token {
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Brace => ("{\n", "}\n"),
                    Delimiter::Parenthesis => ("(", ") "),
                    Delimiter::Bracket => ("[", "] "),
                    Delimiter::None => ("", ""),
                };
                let inside = group.stream();
                // A stream that has no other owner is walked without being copied.
                drop(group);
                text.push_str(open);
                append(inside, text);
                text.push_str(close);
            }
            TokenTree::Punct(punct) => {
                text.push(punct.as_char());
                match (punct.as_char(), punct.spacing()) {
                    (';', _) => text.push('\n'),
                    (_, Spacing::Alone) => text.push(' '),
                    (_, Spacing::Joint) => {}
                }
            }
            word => _ = write!(text, "{word} "),
        }
    }
}

#[test]
fn lines_end_after_statements_and_braces_but_not_in_literals() {
    let code = quote::quote!(
        fn f<'a>() {
            a::b("; {");
            c += 1
        }
    );
    assert_eq!(in_lines(code), "fn f < 'a > () {\na :: b (\"; {\" ) ;\nc += 1 }\n");
}
