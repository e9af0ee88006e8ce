//! What the helpers of the `ast` module give.

use pegasp::ast::{
    AnyNode, Arg, Build, Expr, Mod, Name, Node, Stmt, Transformer, Visitor, compare_with_positions,
    postorder, preorder, walk,
};
use pegasp::{Arena, DumpOptions, LineIndex, copy_location, from_json, increment_lineno, to_json};

use crate::{Case, Kind, describe};

pub const KINDS: &[Kind] = &[
    Kind { name: "dump", oracle: "trees.dump", ours: dump },
    Kind { name: "helpers", oracle: "trees.helpers", ours: helpers },
];

const INDENTS: [Option<&str>; 4] = [None, Some(""), Some("  "), Some("| ")];
/// The indentation of a deep tree is quadratic, and a long source may be deep.
const LONGEST_INDENTED: usize = 1_000;

/// The dump, with options that the length of the source picks.
fn dump(case: &Case) -> String {
    let length = case.bytes.len();
    let indents = if length <= LONGEST_INDENTED { &INDENTS[..] } else { &INDENTS[..2] };
    let options = DumpOptions {
        annotate_fields: length & 1 != 0,
        show_empty: length & 2 != 0,
        include_attributes: length.is_multiple_of(3),
        color: length.is_multiple_of(7),
        indent: indents[length / 4 % indents.len()].map(str::to_owned),
    };
    match case.parse() {
        Ok(tree) => tree.dump(&options).replace('\x1b', "^") + "\n",
        Err(error) => describe(Some(&error), &[]),
    }
}

/// A checksum of what each helper gives. The way through JSON and back must give the tree itself.
fn helpers(case: &Case) -> String {
    let tree = match case.parse() {
        Ok(tree) => tree,
        Err(error) => return describe(Some(&error), &[]),
    };
    let (arena, root, lines) = (Arena::new(), tree.root(), tree.lines());
    let json = match from_json::<Mod>(&arena, to_json(root, lines)) {
        Ok(copy) if compare_with_positions(copy, None, root, lines) => full_dump(copy, None),
        Ok(_) => return "the tree from JSON differs\n".to_owned(),
        Err(error) => return format!("{error}\n"),
    };
    let mut visited = Visited(String::new());
    visited.visit(root);
    let answers = [
        ("json", json),
        ("walk", names(walk(root))),
        ("preorder", names(preorder(root))),
        ("postorder", names(postorder(root))),
        ("visitor", visited.0),
        ("transformer", full_dump(Rewriter(&arena).transform_mod(root), Some(lines))),
        ("increment", full_dump(increment_lineno(&arena, root, 3, lines), None)),
    ];
    answers.map(|(key, text)| format!("{key}={:x}", crc32fast::hash(text.as_bytes()))).join(" ")
        + "\n"
}

fn full_dump(root: Mod, lines: Option<&LineIndex>) -> String {
    let options =
        DumpOptions { include_attributes: true, show_empty: true, ..DumpOptions::default() };
    pegasp::dump(root, &options, lines)
}

fn names<'a>(nodes: impl Iterator<Item = AnyNode<'a>>) -> String {
    nodes.map(Node::kind_name).collect()
}

struct Visited(String);

impl<'a> Visitor<'a> for Visited {
    fn visit_stmt(&mut self, node: Stmt<'a>) {
        self.0 += node.kind_name();
        node.walk(self);
    }

    fn visit_expr(&mut self, node: Expr<'a>) {
        self.0 += node.kind_name();
        node.walk(self);
    }

    fn visit_arg(&mut self, node: &'a Arg<'a>) {
        self.0 += node.kind_name();
        node.walk(self);
    }
}

/// Replaces every name, drops each `pass` and doubles each `break`.
struct Rewriter<'a>(&'a Arena);

impl<'a> Transformer<'a> for Rewriter<'a> {
    fn arena(&self) -> &'a Arena {
        self.0
    }

    fn transform_name(&mut self, node: &'a Name<'a>) -> Expr<'a> {
        copy_location(self.0, self.0.Name("renamed", node.ctx), node)
    }

    fn splice_stmt(&mut self, node: Stmt<'a>, out: &mut Vec<Stmt<'a>>) {
        match node {
            Stmt::Pass(_) => {}
            Stmt::Break(_) => out.extend([node, node]),
            _ => out.push(self.transform_stmt(node)),
        }
    }
}
