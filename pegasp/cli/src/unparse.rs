//! `pegasp unparse`

use std::io::Write;

use crate::output::Output;
use crate::{Status, parse};

pub fn run(source: &parse::Source, output: Output) -> Status {
    source.with_tree(output, |root, lines| match pegasp::unparse_with_lines(root, lines) {
        Ok(text) => output.print(|out| writeln!(out, "{text}")),
        Err(error) => output.trouble(error),
    })
}
