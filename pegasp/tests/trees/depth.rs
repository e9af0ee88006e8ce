//! No operation overflows the stack of a test's thread, or writes a quadratic amount.

use pegasp::ast::*;
use pegasp::*;

const DEPTH: usize = 50_000;

/// `a+b+b+...`
fn chain<'a>(arena: &'a Arena, first: &str) -> Expr<'a> {
    let make = Make(arena);
    (0..DEPTH).fold(make.name(first), |sum, _| make.bin_op(sum, Operator::Add, make.name("b")))
}

#[test]
fn visiting_and_transforming() {
    struct Names(usize);
    impl Visitor<'_> for Names {
        fn visit_name(&mut self, _: &Name) {
            self.0 += 1;
        }
    }
    struct AllB<'a>(&'a Arena);
    impl<'a> Transformer<'a> for AllB<'a> {
        fn arena(&self) -> &'a Arena {
            self.0
        }
        fn transform_name(&mut self, _: &Name) -> Expr<'a> {
            Make(self.0).name("b")
        }
    }

    let arena = Arena::new();
    let tree = chain(&arena, "a");
    let mut names = Names(0);
    names.visit(tree);
    assert_eq!(names.0, DEPTH + 1);
    let transformed = AllB(&arena).transform_expr(tree);
    assert!(transformed == chain(&arena, "b") && transformed != tree);
    let counts = [walk(tree).count(), preorder(tree).count(), postorder(tree).count()];
    assert_eq!(counts, [4 * DEPTH + 2; 3]);
}

#[test]
fn printing() {
    let arena = Arena::new();
    let tree = chain(&arena, "a");
    assert_eq!(format!("{tree:?}").matches("BinOp(").count(), DEPTH);
    let (mut outline, mut dot) = (Vec::new(), Vec::new());
    write_outline(&mut outline, tree, &DumpOptions::default(), None).unwrap();
    write_dot(&mut dot, tree, &DumpOptions::default(), None).unwrap();
    assert!(outline.len() < 600 * DEPTH && dot.len() < 200 * DEPTH);
    assert!(String::from_utf8(outline).unwrap().contains("(level 50000) left: Name id='a'"));
}

#[test]
fn moving() {
    let arena = Arena::new();
    let moved =
        increment_lineno(&arena, fix_missing_locations(&arena, chain(&arena, "a")), 2, None);
    let deepest = postorder(moved).find_map(Reflect::span).unwrap();
    assert_eq!(deepest.position(None).start, Some(Point { line: 3, column: 0 }));
}

#[test]
fn json() {
    let arena = Arena::new();
    let tree = chain(&arena, "a");
    let json = to_json(tree, None);
    assert!(from_json::<Expr>(&arena, &json).unwrap() == tree);

    let deepest = json.find("\"a\"").unwrap();
    let error = from_json::<Expr>(&arena, &json[..deepest]).unwrap_err().to_string();
    assert!(error.starts_with("Unexpected end of file"), "{error}");
    let error = from_json::<Expr>(&arena, json.replace("\"a\"", "1")).unwrap_err().to_string();
    assert_eq!(error, format!("[...]{}.id: expected a string, found 1", ".left".repeat(15)));
}
