//! The code that is generated for a schema that is not Python's.

use awkward::{AnyNode, Item, Loudness, Make, SelfContained, Transformer, Visitor};
use pegasp_runtime::tree::{DumpOptions, dump, from_json, to_json};
use pegasp_runtime::{Arena, Builder, LineIndex, Span, Spanned};
use pretty_assertions::assert_eq;

fn sample(arena: &Arena) -> Item<'_> {
    let make = Make(arena);
    let items = [
        make.numbers(1.0, Some(f64::NEG_INFINITY), &[1e300], &[None, Some(-1)]),
        make.words("it's é\n", None, &["a"], &[Some("b"), None]),
        make.flags(true, Some(false), &[]),
        make.item_item(&[Loudness::Quiet, Loudness::Loud], None),
        make.option(None, &[None, Some(make.none())]),
        make.ok(make.self_(1, 2)),
    ];
    make.visitor_item(make.list(&items, 7))
}

#[test]
fn every_shape_of_field_is_dumped() {
    assert_eq!(
        format!("{:?}", sample(&Arena::new())),
        "Visitor(list=list(items=[\
         Numbers(one=1.0, maybe=-inf, all=[1e300], gaps=[None, -1]), \
         Words(one='it\\'s é\\n', all=['a'], gaps=['b', None]), \
         Flags(one=true, maybe=false), \
         Item(all=[Quiet(), Loud()]), \
         Option(none=[None, None()]), \
         Ok(ok=self(index=1, parts=2))], span=7))"
    );
}

#[test]
fn every_shape_of_field_survives_json() {
    let arena = Arena::new();
    let tree = sample(&arena);
    assert_eq!(from_json::<Item>(&arena, to_json(tree, None)).unwrap(), tree);
}

#[test]
fn a_node_gets_the_span_of_its_builder() {
    let arena = Arena::new();
    let node = Make((&arena).at(Span::new(3, 4))).some(1, 2, 3, 4);
    assert_eq!(node.span(), Span::new(3, 4));
    assert_eq!(node.as_some().map(|it| (it.self_, it.r#type)), Some((1, 3)));
    let options = DumpOptions { include_attributes: true, ..DumpOptions::default() };
    assert_eq!(
        dump(node, &options, &LineIndex::new("a\nbc")),
        "Some(self=1, crate=2, type=3, fn=4, lineno=2, col_offset=1, end_lineno=2, end_col_offset=2)"
    );
}

#[test]
fn other_attributes_are_fields_of_every_constructor() {
    let arena = Arena::new();
    let node = Make(&arena).alone(3);
    assert!(matches!(node, SelfContained::Alone(it) if it.weight == 3));
    assert_eq!(format!("{:?}", AnyNode::from(node)), "Alone(weight=3)");
}

#[test]
fn plain_enums_are_visited_and_transformed() {
    struct Louder<'a>(&'a Arena);
    impl<'a> Transformer<'a> for Louder<'a> {
        fn arena(&self) -> &'a Arena {
            self.0
        }
        fn transform_loudness(&mut self, _: Loudness) -> Loudness {
            Loudness::Loud
        }
    }
    struct Heard(Vec<Loudness>);
    impl Visitor<'_> for Heard {
        fn visit_loudness(&mut self, node: Loudness) {
            self.0.push(node);
        }
    }

    let arena = Arena::new();
    let mut heard = Heard(Vec::new());
    heard.visit(sample(&arena));
    assert_eq!(heard.0, [Loudness::Quiet, Loudness::Quiet, Loudness::Loud]);
    heard.visit(Louder(&arena).transform_item(sample(&arena)));
    assert_eq!(heard.0[3..], [Loudness::Loud; 3]);
}
