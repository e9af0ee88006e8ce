//! Puts a logging call at the start of every function, and prints the new program with its comments.
//!
//!     cargo run --example log_calls -- program.py | python

use std::error::Error;
use std::io::{self, Write};
use std::{env, fs};

use pegasp::Arena;
use pegasp::ast::{AsyncFunctionDef, FunctionDef, Make, Mod, Module, Stmt, Transformer};

/// The program's own names cannot hide this one by chance, and a class does not mangle it.
const LOGGING: &str = "__logging__";

struct LogCalls<'a>(&'a Arena);

impl<'a> LogCalls<'a> {
    fn insert(&self, body: &[Stmt<'a>], at: usize, new: Stmt<'a>) -> &'a [Stmt<'a>] {
        self.0.alloc_slice_copy(&[&body[..at], &[new], &body[at..]].concat())
    }

    /// The body with `__logging__.warning('entering name')` first, but after a docstring.
    fn logged(&self, name: &str, body: &[Stmt<'a>], is_documented: bool) -> &'a [Stmt<'a>] {
        let make = Make(self.0);
        let message = make.constant(&*self.0.alloc_str(&format!("entering {name}")));
        let call = make.call(make.attribute(make.name(LOGGING), "warning"), &[message], &[]);
        self.insert(body, usize::from(is_documented), make.expr_stmt(call))
    }
}

impl<'a> Transformer<'a> for LogCalls<'a> {
    fn arena(&self) -> &'a Arena {
        self.0
    }

    fn transform_function_def(&mut self, node: &'a FunctionDef<'a>) -> Stmt<'a> {
        let node = node.fold(self);
        let body = self.logged(node.name, node.body, pegasp::get_docstring(node, false).is_some());
        Stmt::FunctionDef(self.0.alloc(FunctionDef { body, ..*node }))
    }

    fn transform_async_function_def(&mut self, node: &'a AsyncFunctionDef<'a>) -> Stmt<'a> {
        let node = node.fold(self);
        let body = self.logged(node.name, node.body, pegasp::get_docstring(node, false).is_some());
        Stmt::AsyncFunctionDef(self.0.alloc(AsyncFunctionDef { body, ..*node }))
    }

    /// The import goes after the docstring and the `__future__` imports, which must come first.
    fn transform_module(&mut self, node: &'a Module<'a>) -> Mod<'a> {
        let (make, node) = (Make(self.0), node.fold(self));
        let start = usize::from(pegasp::get_docstring(node, false).is_some());
        let imports = node.body[start..].iter().map_while(|it| it.as_import_from());
        let at = start + imports.take_while(|it| it.module == Some("__future__")).count();
        let import = make.import(&[make.alias("logging", Some(LOGGING))]);
        make.module(self.insert(node.body, at, import))
    }
}

pub fn log_calls(source: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let (tree, arena) = (pegasp::parse(source)?, Arena::new());
    Ok(pegasp::rewrite::rewrite_bytes(source, &tree, LogCalls(&arena).transform_mod(tree.root()))?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("usage: log_calls FILE")?;
    Ok(io::stdout().write_all(&log_calls(&fs::read(path)?)?)?)
}
