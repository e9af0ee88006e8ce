//! Renames a top-level function of a package, and leaves other variables of its name alone.
//!
//!     cargo run --example rename -- PACKAGE OLD NEW FILE...
//!
//! It follows the function through the package's imports, `module.OLD` and `__all__`. No file is
//! changed unless all can be.

use std::collections::HashSet;
use std::error::Error;

use pegasp::ast::{
    Alias, AnyNode, AsyncFunctionDef, Attribute, Expr, FunctionDef, Global, Make, Mod, Name, Node,
    NodeId, Nonlocal, Stmt, Transformer, walk,
};
use pegasp::rewrite::{FileError, FileOptions, rewrite_files};
use pegasp::symtable::Use;
use pegasp::{Arena, Tree, TreeIndex};

pub struct Renaming<'r> {
    pub package: &'r str,
    pub old: &'r str,
    pub new: &'r str,
}

impl Renaming<'_> {
    pub fn apply<'a>(&self, tree: &'a Tree, arena: &'a Arena) -> Result<Mod<'a>, FileError> {
        let (index, table) = (tree.index(), pegasp::symtable(tree)?);
        let uses = table.uses();
        let is_function = |it: &Use| match it.node {
            AnyNode::FunctionDef(_) | AnyNode::AsyncFunctionDef(_) => {
                it.symbol.scope() == table.top()
            }
            AnyNode::Alias(alias) => {
                alias.asname.is_none_or(|it| it == alias.name) && self.is_own(alias, &index)
            }
            _ => false,
        };
        let mut places = HashSet::new();
        for binding in
            uses.all().iter().filter(|it| it.symbol.name() == self.old && is_function(it))
        {
            for found in uses.of(binding.symbol) {
                let is_plain = matches!(
                    found.node,
                    AnyNode::Name(_) | AnyNode::Global(_) | AnyNode::Nonlocal(_)
                );
                if !is_plain && !is_function(found) || found.definitions().count() > 1 {
                    let line = tree.location(found.node).lineno;
                    return Err(
                        format!("on line {line}, `{}` may be something else", self.old).into()
                    );
                }
                places.insert(found.node.node_id());
            }
        }
        if !places.is_empty() && uses.all().iter().any(|it| it.symbol.name() == self.new) {
            return Err(format!("`{}` is in use", self.new).into());
        }
        let is_exported =
            table.top().lookup(self.old).is_some_and(|it| uses.of(it).iter().any(is_function));
        let is_module = |mut value: Expr<'a>| {
            while let Expr::Attribute(inner) = value {
                value = inner.value;
            }
            let is_import = |it: &Use| it.node.as_alias().is_some_and(|it| self.is_own(it, &index));
            table.definition_of(value).is_some_and(|it| uses.of(it).iter().any(is_import))
        };
        for node in walk(tree.root()) {
            let is_place = match node {
                AnyNode::Alias(alias) => alias.name == self.old && self.is_own(alias, &index),
                AnyNode::Attribute(it) => it.attr == self.old && is_module(it.value),
                AnyNode::Constant(it) if is_exported && it.value == self.old.into() => {
                    let assignment = index.ancestors(node).find_map(AnyNode::as_assign);
                    assignment.is_some_and(|it| {
                        matches!(it.targets, [Expr::Name(Name { id: "__all__", .. })])
                    })
                }
                _ => false,
            };
            places.extend(is_place.then(|| node.node_id()));
        }
        let (old, new) = (arena.alloc_str(self.old), arena.alloc_str(self.new));
        Ok(Rename { arena, places, old, new }.transform_mod(tree.root()))
    }

    /// Whether an import is from the package.
    fn is_own(&self, alias: &Alias<'_>, index: &TreeIndex<'_>) -> bool {
        let from = index.parent(alias).and_then(AnyNode::as_import_from);
        let module = from.map_or(alias.name, |it| it.module.unwrap_or_default());
        from.is_some_and(|it| it.level > Some(0)) || module.split('.').next() == Some(self.package)
    }
}

struct Rename<'a> {
    arena: &'a Arena,
    places: HashSet<NodeId>,
    old: &'a str,
    new: &'a str,
}

impl<'a> Rename<'a> {
    fn name(&self, node: impl Node<'a>, name: &'a str) -> &'a str {
        if name == self.old && self.places.contains(&node.node_id()) { self.new } else { name }
    }

    fn names(&self, node: impl Node<'a>, names: &[&'a str]) -> &'a [&'a str] {
        self.arena.alloc_slice_fill_iter(names.iter().map(|name| self.name(node, name)))
    }
}

impl<'a> Transformer<'a> for Rename<'a> {
    fn arena(&self) -> &'a Arena {
        self.arena
    }

    fn transform_stmt(&mut self, node: Stmt<'a>) -> Stmt<'a> {
        let arena = self.arena;
        match node.fold(self) {
            Stmt::FunctionDef(it) => Stmt::FunctionDef(
                arena.alloc(FunctionDef { name: self.name(node, it.name), ..*it }),
            ),
            Stmt::AsyncFunctionDef(it) => Stmt::AsyncFunctionDef(
                arena.alloc(AsyncFunctionDef { name: self.name(node, it.name), ..*it }),
            ),
            Stmt::Global(it) => {
                Stmt::Global(arena.alloc(Global { names: self.names(node, it.names), ..*it }))
            }
            Stmt::Nonlocal(it) => {
                Stmt::Nonlocal(arena.alloc(Nonlocal { names: self.names(node, it.names), ..*it }))
            }
            other => other,
        }
    }

    fn transform_expr(&mut self, node: Expr<'a>) -> Expr<'a> {
        match node.fold(self) {
            other if !self.places.contains(&node.node_id()) => other,
            Expr::Name(it) => Expr::Name(self.arena.alloc(Name { id: self.new, ..*it })),
            Expr::Attribute(it) => {
                Expr::Attribute(self.arena.alloc(Attribute { attr: self.new, ..*it }))
            }
            _ => Make(self.arena).constant(self.new),
        }
    }

    fn transform_alias(&mut self, node: &'a Alias<'a>) -> &'a Alias<'a> {
        let asname = node.asname.map(|name| self.name(node, name));
        self.arena.alloc(Alias { name: self.name(node, node.name), asname, ..*node })
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [package, old, new, paths @ ..] = &arguments[..] else {
        return Err("usage: rename PACKAGE OLD NEW FILE...".into());
    };
    let renaming = Renaming { package, old, new };
    for dry_run in [true, false] {
        let options = FileOptions { dry_run, diff: !dry_run, ..FileOptions::default() };
        for file in rewrite_files(paths, &options, |_, tree, arena| renaming.apply(tree, arena)) {
            if let Some(error) = file.error {
                return Err(format!("{}: {error}", file.path.display()).into());
            }
            print!("{}", file.diff);
        }
    }
    Ok(())
}
