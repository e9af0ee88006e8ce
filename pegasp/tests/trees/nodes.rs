//! The generated nodes, and the ways through them.

use pegasp::ast::*;
use pegasp::{Arena, Span};

#[test]
#[cfg(target_pointer_width = "64")]
fn nodes_are_small() {
    assert_eq!(size_of::<Option<Expr>>(), 16);
    assert_eq!(size_of::<Option<Stmt>>(), 16);
    assert_eq!(size_of::<AnyNode>(), 16);
    assert_eq!(size_of::<Name>(), 32);
    assert_eq!(size_of::<Constant>(), 48);
    assert_eq!(size_of::<Attribute>(), 48);
    assert_eq!(size_of::<BinOp>(), 48);
    assert_eq!(size_of::<Call>(), 56);
    assert_eq!(size_of::<Pass>(), 8);
}

#[test]
fn short_constructors_equal_the_full_ones() {
    let arena = &Arena::new();
    let make = Make(arena);
    let short = make.assign(&[make.name(&String::from("x"))], make.constant("y"));
    let targets = arena.list(&[arena.Name("x", ExprContext::Load)]);
    assert_eq!(short, arena.Assign(targets, arena.Constant("y".into(), None), None));
    assert_eq!(short.span(), Span::NONE);
}

#[test]
fn trees_differ_in_any_kind_or_field() {
    let arena = Arena::new();
    let make = Make(&arena);
    let (a, b) = (make.name("a"), make.name("b"));
    let distinct = [
        a,
        b,
        (&arena).Name("a", ExprContext::Store),
        make.constant(1),
        make.constant(1.0),
        make.constant(true),
        make.list(&[a]),
        make.list(&[a, a]),
        make.list(&[a, b]),
        make.tuple(&[a]),
        make.dict(&[None], &[a]),
        make.dict(&[Some(a)], &[a]),
        make.formatted_value(a, -1, None),
        make.formatted_value(a, 114, None),
    ];
    for (i, left) in distinct.iter().enumerate() {
        for (j, right) in distinct.iter().enumerate() {
            assert_eq!(left == right, i == j, "{left:?} and {right:?}");
        }
    }
}

#[test]
fn fields_come_with_their_names() {
    let arena = Arena::new();
    let make = Make(&arena);
    let import = make.import_from(None, &[make.alias("a", None)], Some(2));
    let fields: Vec<_> = iter_fields(import).collect();
    assert!(matches!(
        fields[..],
        [
            ("module", Field::None),
            ("names", Field::List(names)),
            ("level", Field::Int(2)),
            ("is_lazy", Field::None),
        ] if names.len() == 1
    ));
}

#[test]
fn a_transformer_shares_what_it_does_not_change() {
    struct Rename<'a>(&'a Arena, &'a str);
    impl<'a> Transformer<'a> for Rename<'a> {
        fn arena(&self) -> &'a Arena {
            self.0
        }
        fn transform_name(&mut self, node: &'a Name<'a>) -> Expr<'a> {
            if node.id == self.1 { Make(self.0).name("new") } else { node.into() }
        }
    }

    let arena = Arena::new();
    let make = Make(&arena);
    let kept = make.list(&[make.name("kept")]);
    let old = make.dict(&[None, Some(make.name("old"))], &[kept, kept]);
    assert_eq!(Rename(&arena, "absent").transform_expr(old).node_id(), old.node_id());

    let new = Rename(&arena, "old").transform_expr(old);
    assert_eq!(new, make.dict(&[None, Some(make.name("new"))], &[kept, kept]));
    assert!(std::ptr::eq(new.as_dict().unwrap().values, old.as_dict().unwrap().values));
}
