//! Removes the imports that nothing reads, and prints the diffs.
//!
//!     cargo run --example unused_imports -- FILE...
//!
//! It spares what may be there for others: all of an `__init__.py`, an import in a `try` or a
//! class, `import a as a`, and a name that a string has, as in `__all__`.

use std::collections::HashSet;
use std::path::Path;
use std::process::ExitCode;

use pegasp::ast::{
    Alias, AnyNode, Import, ImportFrom, Make, Mod, Node, NodeId, Stmt, Transformer, Value, walk,
};
use pegasp::rewrite::{FileError, FileOptions, rewrite_files};
use pegasp::symtable::{Role, ScopeKind, Use};
use pegasp::{Arena, Tree};

struct Remove<'a> {
    arena: &'a Arena,
    unused: HashSet<NodeId>,
    /// The imports that leave a `pass`, since their block would be empty without.
    placeholders: HashSet<NodeId>,
}

impl<'a> Remove<'a> {
    /// The statement without its unused names, unless it has no others.
    fn reduced(&self, statement: Stmt<'a>) -> Option<Stmt<'a>> {
        let used = |names: &[&'a Alias<'a>]| {
            let names = names.iter().copied().filter(|name| !self.unused.contains(&name.node_id()));
            let names: &[_] = self.arena.alloc_slice_copy(&names.collect::<Vec<_>>());
            (!names.is_empty()).then_some(names)
        };
        Some(match statement {
            Stmt::Import(it) => {
                Stmt::Import(self.arena.alloc(Import { names: used(it.names)?, ..*it }))
            }
            Stmt::ImportFrom(it) if it.module != Some("__future__") => {
                Stmt::ImportFrom(self.arena.alloc(ImportFrom { names: used(it.names)?, ..*it }))
            }
            _ => statement,
        })
    }
}

impl<'a> Transformer<'a> for Remove<'a> {
    fn arena(&self) -> &'a Arena {
        self.arena
    }

    fn splice_stmt(&mut self, statement: Stmt<'a>, out: &mut Vec<Stmt<'a>>) {
        match self.reduced(statement) {
            Some(Stmt::Try(_) | Stmt::TryStar(_)) => out.push(statement),
            Some(rest) => out.push(rest.fold(self)),
            None if self.placeholders.contains(&statement.node_id()) => {
                out.push(Make(self.arena).pass())
            }
            None => {}
        }
    }
}

pub fn remove_unused<'a>(
    path: &Path,
    tree: &'a Tree,
    arena: &'a Arena,
) -> Result<Mod<'a>, FileError> {
    if path.ends_with("__init__.py") {
        return Ok(tree.root());
    }
    let texts = walk(tree.root()).filter_map(|node| match node.as_constant()?.value {
        Value::Str(text) => text.as_str(),
        _ => None,
    });
    let words: HashSet<_> =
        texts.flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_')).collect();
    let table = pegasp::symtable(tree)?;
    let uses = table.uses();
    let is_unused = |import: &&Use| {
        import.node.as_alias().is_some_and(|alias| alias.asname != Some(alias.name))
            && import.symbol.scope().kind() != ScopeKind::Class
            && !words.contains(import.symbol.name())
            && uses.of(import.symbol).iter().all(|it| it.role == Role::Bind)
    };
    let unused = uses.all().iter().filter(is_unused).map(|it| it.node.node_id()).collect();
    let mut remove = Remove { arena, unused, placeholders: HashSet::new() };
    for (_, field) in walk(tree.root()).skip(1).flat_map(pegasp::ast::iter_fields) {
        let mut block =
            field.values().filter_map(|it| it.as_node().and_then(AnyNode::as_stmt)).peekable();
        let first = block.peek().map(|first| first.node_id());
        if block.all(|statement| remove.reduced(statement).is_none()) {
            remove.placeholders.extend(first);
        }
    }
    Ok(remove.transform_mod(tree.root()))
}

fn main() -> ExitCode {
    let options = FileOptions { diff: true, ..FileOptions::default() };
    let mut status = ExitCode::SUCCESS;
    for file in rewrite_files(std::env::args_os().skip(1), &options, remove_unused) {
        print!("{}", file.diff);
        if let Some(error) = file.error {
            eprintln!("{}: {error}", file.path.display());
            status = ExitCode::FAILURE;
        }
    }
    status
}
