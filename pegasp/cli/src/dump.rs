//! `pegasp dump`

use std::io::Write;

use clap::{Args, ValueEnum};
use pegasp::ast::Mod;
use pegasp::{DumpOptions, LineIndex};

use crate::output::Output;
use crate::{Status, parse};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    source: parse::Source,

    /// Go on after syntax errors, and print a tree with an empty name for each hole
    #[arg(long)]
    recover: bool,

    /// How to print the tree
    #[arg(long, default_value = "ast")]
    format: Format,

    /// Show the lines and columns of nodes
    #[arg(short = 'a', long)]
    include_attributes: bool,

    /// Spaces for each level of the tree
    #[arg(short, long, value_name = "N", default_value_t = 3, allow_negative_numbers = true)]
    indent: i16,

    /// Print the tree on one line, as `ast.dump` does by default
    #[arg(long)]
    compact: bool,

    /// Show empty lists and `ctx=Load()`
    #[arg(long)]
    show_empty: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// As `python -m ast` does
    Ast,
    /// One line of JSON, with every field and position
    Json,
    /// An outline, with a line for each node
    Tree,
    /// A graph for Graphviz
    Dot,
}

pub fn run(arguments: &Arguments, output: Output) -> Status {
    let options = &DumpOptions {
        include_attributes: arguments.include_attributes,
        indent: (!arguments.compact).then(|| " ".repeat(arguments.indent.max(0) as usize)),
        show_empty: arguments.show_empty,
        color: output.stdout.colored,
        ..DumpOptions::default()
    };
    let show = |root: Mod, lines: &LineIndex| {
        output.print(|out| match arguments.format {
            Format::Ast => {
                pegasp::write_dump(&mut *out, root, options, lines).and_then(|()| writeln!(out))
            }
            Format::Json => pegasp::write_json(&mut *out, root, lines).and_then(|()| writeln!(out)),
            Format::Tree => pegasp::write_outline(out, root, options, lines),
            Format::Dot => pegasp::write_dot(out, root, options, lines),
        })
    };
    match arguments.recover {
        true => arguments.source.with_recovered_tree(output, show),
        false => arguments.source.with_tree(output, show),
    }
}
