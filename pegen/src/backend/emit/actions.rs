//! The Rust that a grammar holds, laid out on the grammar's own lines and columns.
//!
//! This is text, unlike the rest of the output, since rustc reports positions in text. A piece needs
//! an earlier line for the code that makes an item of it, so pieces that share a line go to
//! different files of the same name.

use std::collections::HashSet;
use std::path::Path;

use crate::backend::ir::Program;
use crate::backend::lower::variable;
use crate::backend::types::Type;
use crate::syntax::{Grammar, Place};

/// A grammar's headers, types and actions, as Rust items.
#[derive(Clone, Debug, Default)]
pub struct Actions {
    /// The items in one text.
    pub text: String,
    /// The same as files, each with its relative path, in which rustc's errors have the line and the
    /// column of the grammar.
    pub files: Vec<(String, String)>,
    /// The paths of those to `include!`. They include the others.
    pub roots: Vec<String>,
}

/// Code from the grammar, and what makes an item of it.
struct Piece<'p> {
    place: Place,
    before: String,
    code: &'p str,
    after: &'static str,
    is_action: bool,
}

/// A file, and the index of the line that it ends in.
#[derive(Default)]
struct Layer {
    text: String,
    line: usize,
}

const EXCUSES: &str = "#[allow(unused, non_snake_case, clippy::all, clippy::pedantic)]";

pub fn actions(grammar: &Grammar, program: &Program) -> Actions {
    let headers = grammar.metas.iter().filter(|meta| meta.name.text == "header").map(|meta| {
        let (place, code) = (meta.value.place, &*meta.value.text);
        Piece { place, before: String::new(), code, after: "", is_action: false }
    });
    let types = program.types.iter().enumerate().map(|(index, ty)| {
        let before = format!("{EXCUSES} type {}<'a> =", Type::alias(index));
        Piece { place: ty.place, before, code: &ty.text, after: ";", is_action: false }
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
        Piece { place: action.place, before, code: &action.code, after: "})}", is_action: true }
    });
    let mut pieces: Vec<_> = headers.chain(types).chain(actions).collect();
    pieces.sort_by_key(|piece| (piece.place.file, piece.place.start));
    let text =
        pieces.iter().map(|it| format!("{} {}\n{}\n", it.before, it.code, it.after)).collect();
    let (mut actions, mut names) = (Actions { text, ..Actions::default() }, HashSet::new());
    for (index, file) in grammar.files.iter().enumerate() {
        let mut name =
            format!("{}.rs", Path::new(&file.name).file_name().unwrap_or_default().display());
        while !names.insert(name.clone()) {
            name.insert_str(0, "imported-");
        }
        actions.lay_out(&name, &file.text, pieces.iter().filter(|piece| piece.place.file == index));
    }
    actions
}

impl Actions {
    fn lay_out<'p>(
        &mut self,
        name: &str,
        source: &str,
        pieces: impl Iterator<Item = &'p Piece<'p>>,
    ) {
        let (mut layers, mut included) = (vec![Layer::default()], String::new());
        let (mut read, mut line) = (0, 0);
        for piece in pieces {
            let before = &source[..piece.place.start];
            line += before[read..].matches('\n').count();
            read = before.len();
            let column = before.chars().rev().take_while(|&c| c != '\n').count();
            if line == 0 && piece.is_action {
                // There is no earlier line, so the block is included as an expression.
                let path = format!("line-1/{}/{name}", self.files.len());
                included += &format!("{} include!({path:?}) {}\n", piece.before, piece.after);
                self.files.push((path, format!("{:>column$}{}\n}}", "{", piece.code)));
                continue;
            }
            let is_free = |layer: &Layer| layer.line < line || layer.text.is_empty();
            let free = layers.iter().position(is_free).unwrap_or(layers.len());
            layers.resize_with(layers.len().max(free + 1), Layer::default);
            layers[free].add(piece, line, column);
        }
        layers[0].text += &format!("\n{included}");
        for (index, layer) in layers.into_iter().enumerate() {
            let path = if index == 0 { name.to_owned() } else { format!("{index}/{name}") };
            self.roots.push(path.clone());
            self.files.push((path, layer.text + "\n"));
        }
    }
}

impl Layer {
    fn add(&mut self, piece: &Piece, line: usize, column: usize) {
        // A comment may run to the end of the code's last line.
        let end = if ends_in_comment(piece.code) { "\n" } else { "" };
        let (breaks, Piece { before, code, after, .. }) = ("\n".repeat(line - self.line), piece);
        self.text += &format!("{before}{breaks}{:column$}{code}{end}{after} ", "");
        self.line = line + code.matches('\n').count() + end.len();
    }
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
