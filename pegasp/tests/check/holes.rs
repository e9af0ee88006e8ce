//! What the tools make of a tree with a hole.

use pegasp::ast::{Mod, Node};
use pegasp::{Arena, ValidTree, from_json, holes, parse, rewrite, to_json, unparse, validate};

/// Each has one `HOLE`, in a node of this kind.
const PLACES: [(&str, &str); 24] = [
    ("HOLE", "Name"),
    ("a.HOLE", "Attribute"),
    ("f(HOLE=1)", "keyword"),
    ("f'{a.HOLE}'", "Attribute"),
    ("t'{a.HOLE}'", "Attribute"),
    ("def HOLE(): pass", "FunctionDef"),
    ("async def HOLE(): pass", "AsyncFunctionDef"),
    ("class HOLE: pass", "ClassDef"),
    ("lambda *HOLE: 1", "arg"),
    ("type A[HOLE] = 1", "TypeVar"),
    ("type A[*HOLE] = 1", "TypeVarTuple"),
    ("import a.HOLE", "alias"),
    ("import a as HOLE", "alias"),
    ("from HOLE import a", "ImportFrom"),
    ("from .a.HOLE.b import c", "ImportFrom"),
    ("from a import HOLE", "alias"),
    ("global a, HOLE", "Global"),
    ("nonlocal HOLE", "Nonlocal"),
    ("try: pass\nexcept a as HOLE: pass", "ExceptHandler"),
    ("match a:\n case HOLE: pass", "MatchAs"),
    ("match a:\n case 1 as HOLE: pass", "MatchAs"),
    ("match a:\n case [*HOLE]: pass", "MatchStar"),
    ("match a:\n case {**HOLE}: pass", "MatchMapping"),
    ("match a:\n case K(HOLE=1): pass", "MatchClass"),
];

fn with_hole<'a>(arena: &'a Arena, source: &str) -> Mod<'a> {
    let tree = parse(source).unwrap();
    from_json(arena, to_json(tree.root(), tree.lines()).replace("HOLE", "")).unwrap()
}

#[test]
fn a_hole_is_refused_wherever_it_is() {
    for (source, kind) in PLACES {
        let arena = Arena::new();
        let root = with_hole(&arena, source);
        assert!(holes(root).map(Node::kind_name).eq([kind]), "{source}");
        let message = format!("cannot unparse {kind}: it has a hole: an identifier is empty");
        assert_eq!(unparse(root).unwrap_err().to_string(), message);
        assert!(rewrite(&parse(source).unwrap(), root).is_err(), "{source}");
        let message = format!("ValueError: {kind} has a hole: an identifier is empty");
        assert_eq!(validate(root, None).unwrap_err().to_string(), message);
        assert_eq!(ValidTree::new(root, None).unwrap_err().to_string(), message);
    }
}

#[test]
fn a_relative_import_needs_no_module() {
    let arena = Arena::new();
    assert_eq!(unparse(with_hole(&arena, "from .HOLE import a")).unwrap(), "from . import a");
}
