//! Lists the imports, classes, functions and calls of a package, with McCabe's complexity.
//!
//!     cargo run --example analyse -- path/to/package

use std::error::Error;
use std::io::{self, Write};
use std::path::Path;
use std::{env, fs};

use pegasp::Tree;
use pegasp::ast::{Comprehension, ExceptHandler, Expr, MatchCase, Spanned, Stmt, Visitor};

struct Analyser<'t> {
    tree: &'t Tree,
    report: Vec<String>,
    /// The names of the classes and functions around the node.
    scope: Vec<&'t str>,
    /// The decisions in the innermost function, so far.
    decisions: usize,
}

impl<'t> Analyser<'t> {
    fn note(&mut self, node: impl Spanned, what: &str) {
        self.report.push(format!("{}: {what}", self.tree.location(node).lineno));
    }

    fn definition(&mut self, node: Stmt<'t>, kind: &str, name: &'t str) {
        self.scope.push(name);
        self.note(node, &format!("{kind} {}", self.scope.join(".")));
        let (heading, outer) = (self.report.len() - 1, std::mem::take(&mut self.decisions));
        node.walk(self);
        if kind == "function" {
            self.report[heading] += &format!(", complexity {}", self.decisions + 1);
        }
        self.decisions = outer;
        self.scope.pop();
    }
}

impl<'t> Visitor<'t> for Analyser<'t> {
    fn visit_stmt(&mut self, node: Stmt<'t>) {
        match node {
            Stmt::ClassDef(it) => self.definition(node, "class", it.name),
            Stmt::FunctionDef(it) => self.definition(node, "function", it.name),
            Stmt::AsyncFunctionDef(it) => self.definition(node, "function", it.name),
            Stmt::Import(_) | Stmt::ImportFrom(_) => {
                self.note(node, &pegasp::unparse(node).unwrap_or_default());
            }
            Stmt::If(_) | Stmt::While(_) | Stmt::For(_) | Stmt::AsyncFor(_) => {
                self.decisions += 1;
                node.walk(self);
            }
            _ => node.walk(self),
        }
    }

    fn visit_expr(&mut self, node: Expr<'t>) {
        match node {
            Expr::IfExp(_) => self.decisions += 1,
            Expr::BoolOp(it) => self.decisions += it.values.len() - 1,
            Expr::Call(it) => self.note(node, &format!("call {}", callee(it.func))),
            _ => {}
        }
        node.walk(self);
    }

    fn visit_comprehension(&mut self, node: &'t Comprehension<'t>) {
        self.decisions += 1 + node.ifs.len();
        node.walk(self);
    }

    fn visit_except_handler(&mut self, node: &'t ExceptHandler<'t>) {
        self.decisions += 1;
        node.walk(self);
    }

    fn visit_match_case(&mut self, node: &'t MatchCase<'t>) {
        let takes_all = node.pattern.as_match_as().is_some_and(|it| it.pattern.is_none());
        self.decisions += usize::from(!takes_all) + usize::from(node.guard.is_some());
        node.walk(self);
    }
}

/// The dotted name, with `?` for a start that is not a name.
fn callee(mut node: Expr) -> String {
    let mut names = Vec::new();
    while let Expr::Attribute(attribute) = node {
        names.push(attribute.attr);
        node = attribute.value;
    }
    names.push(node.as_name().map_or("?", |name| name.id));
    names.reverse();
    names.join(".")
}

pub fn analyse(tree: &Tree) -> Vec<String> {
    let mut analyser = Analyser { tree, report: Vec::new(), scope: Vec::new(), decisions: 0 };
    analyser.visit(tree.root());
    analyser.report
}

fn search(path: &Path) -> Result<(), Box<dyn Error>> {
    if path.is_dir() {
        let entries = fs::read_dir(path)?.map(|entry| entry.map(|entry| entry.path()));
        let mut paths = entries.collect::<Result<Vec<_>, _>>()?;
        paths.retain(|it| {
            (it.is_dir() && !it.is_symlink()) || it.extension() == Some("py".as_ref())
        });
        paths.sort();
        return paths.iter().try_for_each(|path| search(path));
    }
    match pegasp::parse(fs::read(path)?) {
        Ok(tree) => {
            for line in analyse(&tree) {
                writeln!(io::stdout(), "{}:{line}", path.display())?;
            }
        }
        Err(error) => eprintln!("{}: {error}", path.display()),
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    search(Path::new(&env::args_os().nth(1).ok_or("usage: analyse PATH")?))
}
