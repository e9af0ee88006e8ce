//! The Rust that a grammar holds, laid out on the grammar's own lines and columns.
//!
//! This is text, unlike the rest of the output, since rustc reports positions in text.

use crate::backend::ir::Program;
use crate::backend::lower::variable;
use crate::backend::types::Type;
use crate::syntax::{Grammar, Place};

/// Code from the grammar, and what makes an item of it.
struct Piece<'p> {
    place: Place,
    before: String,
    code: &'p str,
    after: &'static str,
}

const EXCUSES: &str = "#[allow(unused, non_snake_case, clippy::all, clippy::pedantic)]";

/// For each file of the grammar, its headers, type aliases and action functions.
pub fn actions(grammar: &Grammar, program: &Program) -> Vec<String> {
    let headers = grammar.metas.iter().filter(|meta| meta.name.text == "header").map(|meta| {
        Piece { place: meta.value.place, before: String::new(), code: &meta.value.text, after: "" }
    });
    let types = program.types.iter().enumerate().map(|(index, ty)| Piece {
        place: ty.place,
        before: format!("{EXCUSES} type {}<'a> =", Type::alias(index)),
        code: &ty.text,
        after: ";",
    });
    let actions = program.actions.iter().enumerate().map(|(index, action)| {
        let parameter =
            |(name, ty): &(String, Type)| format!(", {}: {}", variable(name), ty.rust());
        let parameters: String = action.parameters.iter().map(parameter).collect();
        let result = action.result.rust();
        let before = format!(
            "{EXCUSES} #[cfg_attr(not(debug_assertions), inline(always))] \
             fn action_{index}<'a>(p: ActionContext<'_, 'a>{parameters}) \
             -> ::core::option::Option<{result}> {{ ::core::option::Option::Some({{"
        );
        Piece { place: action.place, before, code: &action.code, after: "})}" }
    });
    let mut pieces: Vec<_> = headers.chain(types).chain(actions).collect();
    pieces.sort_by_key(|piece| piece.place.start);
    let file = |(index, file): (usize, &crate::syntax::SourceFile)| {
        lay_out(&file.text, pieces.iter().filter(|piece| piece.place.file == index))
    };
    grammar.files.iter().enumerate().map(file).collect()
}

/// Puts each piece where it stands in `source`. Only one that follows another on a line moves.
fn lay_out<'p>(source: &str, pieces: impl Iterator<Item = &'p Piece<'p>>) -> String {
    let mut text = String::new();
    // The lines of `source` up to `read`, less those written.
    let (mut read, mut lines_behind) = (0, 0);
    for piece in pieces {
        text.push_str(&piece.before);
        let before = &source[..piece.place.start];
        lines_behind += before[read..].matches('\n').count() as isize;
        read = before.len();
        if lines_behind > 0 {
            let column = before.chars().rev().take_while(|&c| c != '\n').count();
            text.push_str(&"\n".repeat(lines_behind as usize));
            text.push_str(&" ".repeat(column));
            lines_behind = 0;
        } else {
            text.push(' ');
        }
        text.push_str(piece.code);
        lines_behind -= piece.code.matches('\n').count() as isize;
        // A comment may run to the end of the code's last line.
        if ends_in_comment(piece.code) {
            text.push('\n');
            lines_behind -= 1;
        }
        text.push_str(piece.after);
        text.push(' ');
    }
    text + "\n"
}

fn ends_in_comment(code: &str) -> bool {
    let swallows_next = || {
        let count = |code: &str| {
            code.parse().map_or(0, |it: proc_macro2::TokenStream| it.into_iter().count())
        };
        count(&format!("{code} x")) == count(code)
    };
    code.rsplit('\n').next().is_some_and(|line| line.contains("//")) && swallows_next()
}
