//! Counts the files that would change if each `self` were `this`. The benchmark of rewriting
//! times it.
//!
//!     cargo run --release --example rename_self -- FILE...

use pegasp::Arena;
use pegasp::ast::{Arg, Expr, Name, Transformer};
use pegasp::rewrite::{FileOptions, rewrite_files};

struct Rename<'a>(&'a Arena);

impl<'a> Transformer<'a> for Rename<'a> {
    fn arena(&self) -> &'a Arena {
        self.0
    }

    fn transform_name(&mut self, node: &'a Name<'a>) -> Expr<'a> {
        Expr::Name(if node.id == "self" {
            self.0.alloc(Name { id: "this", ..*node })
        } else {
            node
        })
    }

    fn transform_arg(&mut self, node: &'a Arg<'a>) -> &'a Arg<'a> {
        let node = node.fold(self);
        if node.arg == "self" { self.0.alloc(Arg { arg: "this", ..*node }) } else { node }
    }
}

fn main() {
    let options = FileOptions { dry_run: true, ..FileOptions::default() };
    let files = rewrite_files(std::env::args_os().skip(1), &options, |_, tree, arena| {
        Ok(Rename(arena).transform_mod(tree.root()))
    });
    println!("{}", files.iter().filter(|file| file.changed).count());
}
