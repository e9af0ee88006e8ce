//! The interface of rewriting, and its examples. The conformance suite has the random edits, and
//! the Python package's tests the text that each kind of edit gives.

#![expect(dead_code, reason = "each example has its own `main`")]

#[path = "../../examples/rename.rs"]
mod rename;
#[path = "../../examples/unused_imports.rs"]
mod unused_imports;

use std::fs;

use pegasp::ast::{BinOp, Expr, If, Make, Operator, Stmt, Transformer};
use pegasp::rewrite::{
    Edit, FileOptions, TemplateError, edits, expression, rewrite_bytes, rewrite_files, statements,
};
use pegasp::{Arena, RewriteError, Span, parse, rewrite};

#[test]
fn unused_imports_go() {
    let (tree, arena) = (parse(include_str!("unused_imports.before")).unwrap(), Arena::new());
    let root = unused_imports::remove_unused("a.py".as_ref(), &tree, &arena).unwrap();
    assert_eq!(rewrite(&tree, root).unwrap(), include_str!("unused_imports.after"));
}

#[test]
fn a_function_is_renamed_by_scope() {
    let renaming = rename::Renaming { package: "shapes", old: "area", new: "size" };
    let renamed = |source: &str| {
        let (tree, arena) = (parse(source).unwrap(), Arena::new());
        let root = renaming.apply(&tree, &arena).map_err(|error| error.to_string())?;
        Ok::<_, String>(rewrite(&tree, root).unwrap())
    };
    assert_eq!(renamed(include_str!("rename.before")).unwrap(), include_str!("rename.after"));
    assert_eq!(renamed("def area(size): area").unwrap_err(), "`size` is in use");
    assert!(renamed("def area(): pass\nclass A: area = area").unwrap_err().contains("line 2"));
}

#[test]
fn edits_are_small() {
    let (tree, arena) = (parse("f(a)  # c\ng()\n").unwrap(), Arena::new());
    let body = tree.root().as_module().unwrap().body;
    let call = body[0].as_expr().unwrap().value;
    let holes = [("call", call.into()), ("rest", body[1..].into())];
    let root = Make(&arena).module(statements(&arena, "not call\nrest", &holes).unwrap());
    assert_eq!(edits(&tree, root).unwrap(), [Edit { span: Span::new(0, 0), text: "not ".into() }]);
    assert_eq!(rewrite_bytes(b"other", &tree, root), Err(RewriteError::OtherSource));
    let error = rewrite(&tree, Make(&arena).expression(call)).unwrap_err();
    assert_eq!(error.to_string(), "expected a root `Module`, found `Expression`");
}

#[test]
fn templates_fit_what_they_are_given() {
    let arena = Arena::new();
    let pair = expression(&arena, "(a, *b)", &[]).unwrap();
    let holes = [("T", pair.into()), ("N", "g".into()), ("ARGS", [pair, pair][..].into())];
    let made = statements(&arena, "def N():\n for T in x.N(ARGS, T='N'): T", &holes).unwrap();
    let expected = parse("def g():\n for a, *b in x.g((a, *b), (a, *b), T='N'): a, *b").unwrap();
    assert_eq!(Make(&arena).module(made), expected.root());
    assert!(matches!(expression(&arena, "-ARGS", &holes[2..]), Err(TemplateError::Misfit(_))));
    assert!(matches!(expression(&arena, "T", &holes), Err(TemplateError::NoSuchHole(_))));
    assert!(matches!(expression(&arena, "a b", &[]), Err(TemplateError::Syntax(_))));
}

#[test]
fn each_file_has_its_own_outcome() {
    let folder = tempfile::tempdir().unwrap();
    let files = [("a.py", "import a\r\nb\r\n"), ("same.py", "b"), ("invalid.py", "a b")];
    let paths = files.map(|(name, _)| folder.path().join(name));
    paths.iter().zip(files).for_each(|(path, (_, text))| fs::write(path, text).unwrap());
    for (dry_run, text) in [(true, files[0].1), (false, "b\r\n")] {
        let options = FileOptions { dry_run, diff: true, ..FileOptions::default() };
        let twice = paths.iter().chain(&paths);
        let results = rewrite_files(twice, &options, unused_imports::remove_unused);
        let outcomes: Vec<_> = results.iter().map(|it| (it.changed, it.error.is_some())).collect();
        assert_eq!(outcomes, [(true, false), (false, false), (false, true)]);
        assert!(results[0].diff.ends_with("@@ -1,2 +1 @@\n-import a\r\n b\r\n"));
        assert_eq!(fs::read_to_string(&paths[0]).unwrap(), text);
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

struct Subtract<'a>(&'a Arena);

impl<'a> Transformer<'a> for Subtract<'a> {
    fn arena(&self) -> &'a Arena {
        self.0
    }

    fn transform_bin_op(&mut self, node: &'a BinOp<'a>) -> Expr<'a> {
        Expr::BinOp(self.0.alloc(BinOp { op: Operator::Sub, ..*node.fold(self) }))
    }

    fn transform_if(&mut self, node: &'a If<'a>) -> Stmt<'a> {
        let test = Make(self.0).name("b");
        Stmt::If(self.0.alloc(If { test, ..*node.fold(self) }))
    }
}

#[test]
fn deep_trees_need_little_stack() {
    let source = format!("x = a{}\nif 1: x\n{}", " + a".repeat(10_000), "elif 1: x\n".repeat(1000));
    let work = move || {
        let (tree, arena) = (parse(&source).unwrap(), Arena::new());
        let text = rewrite(&tree, Subtract(&arena).transform_mod(tree.root())).unwrap();
        assert!(text == source.replace('+', "-").replace('1', "b"));
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap();
}
