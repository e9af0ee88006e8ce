//! Flow graphs for Graphviz.

use std::fmt::{self, Write};

use super::argument::Listing;
use crate::{Code, Op};

/// A longer line is cut.
const MOST_CHARACTERS: usize = 100;

impl Code<'_> {
    /// A graph in the DOT language, with a cluster for this code object and for each inside it.
    /// The way of an exception is dashed.
    pub fn to_dot(self) -> String {
        let mut out = String::from("digraph {\n  node [shape=box, fontname=monospace]\n");
        for (number, code) in self.with_descendants().enumerate() {
            cluster(&Listing::of(code), number, &mut out).expect("a String takes any text");
        }
        out + "}\n"
    }
}

fn escaped(text: &str) -> String {
    let mut shown: String =
        text.chars().take(MOST_CHARACTERS).filter(|c| !c.is_control()).collect();
    shown.extend(text.chars().nth(MOST_CHARACTERS).map(|_| '…'));
    shown.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}

fn cluster(listing: &Listing, number: usize, out: &mut String) -> fmt::Result {
    writeln!(
        out,
        "  subgraph cluster_{number} {{\n    label=\"{}\"",
        escaped(listing.code.qualname())
    )?;
    let handlers: Vec<_> = listing.code.handlers().collect();
    for block in listing
        .instructions
        .chunk_by(|a, b| !a.op.ends_block() && listing.label(b.offset).is_none())
    {
        let (start, last) = (block[0].offset, block[block.len() - 1]);
        write!(out, "    b{number}_{start} [label=\"")?;
        if let Some(label) = listing.label(start) {
            write!(out, "L{label}:\\l")?;
        }
        for instruction in block {
            let mut line = String::new();
            listing.write(instruction, &mut line);
            write!(out, "{}\\l", escaped(&line))?;
        }
        writeln!(out, "\"]")?;
        let handler = handlers
            .get(handlers.partition_point(|it| it.end <= start))
            .filter(|it| it.start <= start);
        let edges = [
            ((!last.op.never_falls_through()).then(|| last.end()), ""),
            (last.target().filter(|_| last.op != Op::END_ASYNC_FOR), " [color=blue]"),
            (handler.map(|it| it.target), " [style=dashed]"),
        ];
        for (target, style) in
            edges.into_iter().filter_map(|(target, style)| Some((target?, style)))
        {
            writeln!(out, "    b{number}_{start} -> b{number}_{target}{style}")?;
        }
    }
    writeln!(out, "  }}")
}
