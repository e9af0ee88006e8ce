//! Random edits of any field of any node, by reflection. Many give a tree that has no text.

use fastrand::Rng;
use pegasp::ast::reflect::{FieldInfo, Holds, Part, Parts, Shape};
use pegasp::ast::{
    AnyNode, Expr, Field, Mod, Node, Reflect, Value, descend, iter_fields, preorder,
};
use pegasp::rewrite::{Filling, expression, statements};
use pegasp::{Arena, Span, Tree, copy_location, fix_missing_locations};

type Item<'a> = Field<'a, AnyNode<'a>>;

const NAMES: [&str; 5] = ["renamed", "é", "match", "_", "x"];
const TEXTS: [&str; 7] = ["", "it's", "\"'", "a\nb\\", "{€}", "é\0", "\"\"\""];

const EXPRESSIONS: [&str; 16] = [
    "f(X)",
    "X.real",
    "a * X",
    "X ** 2",
    "-X",
    "not X",
    "X if a else b",
    "(a, X)",
    "[*X]",
    "{X: 1}",
    "lambda: X",
    "(a := X)",
    "f'{X}!'",
    "(yield X)",
    "(i for i in X)",
    "a[X:] and X < 1",
];
const STATEMENTS: [&str; 7] = [
    "if a:\n X",
    "if a: pass\nelse: X",
    "with a as b: X",
    "try: X\nfinally: 'text'",
    "@a\ndef f():\n 'doc\\nstring'\n X",
    "match a:\n case 1: X",
    "for a in b:\n while c: X",
];
/// Nodes of each type to insert.
const DONOR: &str = "\
import a as b
@d
async def f[T](a, b: int = 1, *c, d=2): x = f(a, *b, k='é€', **c); del x; return {**a, 1: 2.5}
try: pass
except E as e: [x for x in y if z]
with a as b, c: global g
match a:
    case [1, *r] | {'k': C(x, y=None)} as z if g: t'{a!r:>{w}}'
";

pub struct Edited<'a> {
    pub root: Mod<'a>,
    pub names: Vec<&'static str>,
    /// The parsed nodes that are no longer in it.
    pub deleted: Vec<Span>,
}

pub fn random<'a>(arena: &'a Arena, tree: &'a Tree, rng: &mut Rng) -> Edited<'a> {
    let donors =
        statements(arena, DONOR, &[]).unwrap().iter().flat_map(|&it| preorder(it)).collect();
    let mut editor = Editor { arena, rng, donors, nodes: Vec::new() };
    let (mut root, mut names) = (tree.root().into_any(), Vec::new());
    for _ in 0..editor.rng.usize(1..=3) {
        editor.nodes = preorder(root).collect();
        if let Some((name, new)) = (0..20).find_map(|_| editor.edit(root)) {
            names.push(name);
            root = new;
        }
    }
    let key = |node: AnyNode<'a>| {
        let placed = node.as_match_case().map_or(node, |case| case.pattern.into_any());
        (node.kind_index(), Reflect::span(placed))
    };
    let kept: std::collections::HashSet<_> = preorder(root).map(key).collect();
    let is_gone = |&node: &AnyNode<'a>| !kept.contains(&key(node));
    let index = tree.index();
    let mut deleted: Vec<_> =
        preorder(tree.root()).filter(is_gone).filter_map(|node| index.extent(node)).collect();
    // A key and its value are one item, though they have no node in common.
    for node in preorder(tree.root()) {
        let pairs: Vec<(AnyNode, AnyNode)> = match node {
            AnyNode::Dict(it) => it
                .keys
                .iter()
                .zip(it.values)
                .filter_map(|(key, value)| Some(((*key)?.into_any(), value.into_any())))
                .collect(),
            AnyNode::MatchMapping(it) => it
                .keys
                .iter()
                .zip(it.patterns)
                .map(|(key, value)| (key.into_any(), value.into_any()))
                .collect(),
            _ => continue,
        };
        let gone = pairs.iter().filter(|(key, value)| is_gone(key) && is_gone(value));
        deleted.extend(
            gone.filter_map(|&(key, value)| Some(index.extent(key)?.to(index.extent(value)?))),
        );
    }
    let root = match editor.rng.u8(..8) {
        0 => fix_missing_locations(arena, root),
        _ => root,
    };
    Edited { root: Mod::from_any(root).unwrap(), names, deleted }
}

pub fn without_positions<'a>(arena: &'a Arena, root: Mod<'a>) -> Mod<'a> {
    fn copy<'a>(arena: &'a Arena, node: AnyNode<'a>) -> AnyNode<'a> {
        let fields = fields(node, |child| descend(|| copy(arena, child)));
        build(arena, node.kind_index(), Span::NONE, fields).unwrap()
    }
    Mod::from_any(copy(arena, root.into_any())).unwrap()
}

fn fields<'a>(
    node: AnyNode<'a>,
    mut each: impl FnMut(AnyNode<'a>) -> AnyNode<'a>,
) -> Vec<Vec<Item<'a>>> {
    let mut item = |item: Item<'a>| item.as_node().map_or(item, |child| Field::Node(each(child)));
    iter_fields(node).map(|(_, field)| field.values().map(&mut item).collect()).collect()
}

fn build<'a>(
    arena: &'a Arena,
    kind: usize,
    span: Span,
    fields: Vec<Vec<Item<'a>>>,
) -> Option<AnyNode<'a>> {
    let part = |(items, info): (Vec<Item<'a>>, &FieldInfo)| match info.shape {
        Shape::List | Shape::ListOfOptional => Part::Items(items),
        _ => Part::Field(items.first().copied().unwrap_or(Field::None)),
    };
    let parts: Vec<_> = fields.into_iter().zip(AnyNode::kinds()[kind].fields).map(part).collect();
    AnyNode::build(kind, span, Parts { arena, parts: &parts }).ok()
}

struct Editor<'a, 'r> {
    arena: &'a Arena,
    rng: &'r mut Rng,
    donors: Vec<AnyNode<'a>>,
    nodes: Vec<AnyNode<'a>>,
}

impl<'a> Editor<'a, '_> {
    fn edit(&mut self, root: AnyNode<'a>) -> Option<(&'static str, AnyNode<'a>)> {
        let node = *self.rng.choice(&self.nodes)?;
        let (name, swaps) = match self.rng.u8(..10) {
            0 => {
                let other = self.like(node.kind().type_name, true)?;
                ("exchange", vec![(node, other), (other, node)])
            }
            1 => {
                let children: Vec<_> = preorder(node)
                    .skip(1)
                    .filter(|it| it.kind().type_name == node.kind().type_name)
                    .collect();
                ("unwrap", vec![(node, self.rng.choice(children)?)])
            }
            2 => ("change the kind", vec![(node, self.twin(node)?)]),
            _ => {
                let (name, new) = self.changed(node)?;
                (name, vec![(node, new)])
            }
        };
        Some((name, self.replace(root, &swaps)))
    }

    fn replace(&self, node: AnyNode<'a>, swaps: &[(AnyNode<'a>, AnyNode<'a>)]) -> AnyNode<'a> {
        if let Some(swap) = swaps.iter().find(|swap| swap.0.node_id() == node.node_id()) {
            return swap.1;
        }
        let mut has_changed = false;
        let fields = fields(node, |child| {
            let new = descend(|| self.replace(child, swaps));
            has_changed |= new.node_id() != child.node_id();
            new
        });
        if has_changed { self.rebuilt(node, fields).unwrap() } else { node }
    }

    fn rebuilt(&self, node: AnyNode<'a>, fields: Vec<Vec<Item<'a>>>) -> Option<AnyNode<'a>> {
        build(self.arena, node.kind_index(), Reflect::span(node).unwrap_or(Span::NONE), fields)
    }

    /// A node of another kind that has the same fields.
    fn twin(&mut self, node: AnyNode<'a>) -> Option<AnyNode<'a>> {
        let own = node.kind();
        let kinds = AnyNode::kinds().iter().enumerate();
        let twins: Vec<_> = kinds
            .filter(|it| it.1.type_name == own.type_name && it.1.fields == own.fields)
            .collect();
        let span = Reflect::span(node).filter(|_| self.rng.bool()).unwrap_or(Span::NONE);
        build(self.arena, self.rng.choice(twins)?.0, span, fields(node, |it| it))
    }

    fn like(&mut self, type_name: &str, is_parsed: bool) -> Option<AnyNode<'a>> {
        let pool = if is_parsed { &self.nodes } else { &self.donors };
        self.rng.choice(
            pool.iter().copied().filter(|it| it.kind().type_name == type_name).collect::<Vec<_>>(),
        )
    }

    fn value(&mut self, info: &FieldInfo) -> Option<Item<'a>> {
        Some(match info.holds {
            Holds::Node => {
                let is_parsed = self.rng.bool();
                Field::Node(self.like(info.type_name, is_parsed)?)
            }
            Holds::Identifier => Field::Str(self.rng.choice(NAMES)?),
            Holds::Int => Field::Int(self.rng.choice([0, 1, 4, -1, 'r' as i32])?),
            Holds::Constant => Field::Constant(match self.rng.u8(..6) {
                0 => Value::Int(7),
                1 => Value::Bytes(b"'\xff"),
                2 => Value::None,
                _ => self.rng.choice(TEXTS)?.into(),
            }),
            _ => return None,
        })
    }

    /// The node with another value in one field, or in lists that go together.
    fn changed(&mut self, node: AnyNode<'a>) -> Option<(&'static str, AnyNode<'a>)> {
        let infos = node.kind().fields;
        let chosen = self.rng.choice(0..infos.len()).filter(|&at| infos[at].name != "ctx")?;
        let mut fields = fields(node, |it| it);
        let (info, length) = (&infos[chosen], fields[chosen].len());
        let is_list = |info: &FieldInfo| matches!(info.shape, Shape::List | Shape::ListOfOptional);
        let groups: [&[&str]; 4] = [
            &["keys", "values", "patterns"],
            &["ops", "comparators"],
            &["kwonlyargs", "kw_defaults"],
            &["kwd_attrs", "kwd_patterns"],
        ];
        let group = groups.into_iter().find(|group| group.contains(&info.name)).unwrap_or_default();
        let is_edited = |&at: &usize| {
            at == chosen || group.contains(&infos[at].name) && fields[at].len() == length
        };
        let lists: Vec<_> = (0..infos.len()).filter(is_edited).collect();
        let (a, b) = (self.rng.usize(..length.max(1)), self.rng.usize(..length.max(1)));
        let name = match self.rng.u8(..7) {
            0 | 1 if is_list(info) => {
                let place = self.rng.usize(..=length);
                for at in lists {
                    fields[at].insert(place, self.value(&infos[at])?);
                }
                "insert"
            }
            _ if length == 0 => return None,
            2 => {
                lists.into_iter().for_each(|at| _ = fields[at].remove(a));
                "delete"
            }
            3 if a != b => {
                lists.into_iter().for_each(|at| fields[at].swap(a, b));
                "swap"
            }
            4 if a < b => {
                lists.into_iter().for_each(|at| fields[at][a..=b].rotate_left(1));
                "move"
            }
            4 | 5 if info.type_name == "stmt" => {
                let run = a.min(b)..=a.max(b);
                let inner = Filling::Nodes(
                    fields[chosen][run.clone()].iter().filter_map(|it| it.as_node()).collect(),
                );
                let wrapper =
                    statements(self.arena, self.rng.choice(STATEMENTS)?, &[("X", inner)]).ok()?;
                fields[chosen].splice(run, [Field::Node(wrapper[0].into_any())]);
                "wrap statements"
            }
            3..=5 if let Some(inner) = fields[chosen][a].as_node().and_then(Expr::from_any) => {
                let wrapper =
                    expression(self.arena, self.rng.choice(EXPRESSIONS)?, &[("X", inner.into())])
                        .ok()?;
                let wrapper = if self.rng.bool() {
                    copy_location(self.arena, wrapper, inner)
                } else {
                    wrapper
                };
                fields[chosen][a] = Field::Node(wrapper.into_any());
                "wrap"
            }
            _ => {
                fields[chosen][a] = self.value(info)?;
                "replace"
            }
        };
        Some((name, self.rebuilt(node, fields)?))
    }
}
