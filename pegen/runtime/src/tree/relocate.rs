//! Gives nodes other positions. Nodes never change: each function returns a tree that shares
//! what is unchanged with the old one, and stores the rest in `arena`.

use super::{
    Field, Holds, Node, Part, Parts, Point, Position, Reflect, ToSpan, descend, iter_fields,
};
use crate::point::MISSING;
use crate::{Arena, LineIndex, Span};

/// The node with another span, if its type has positions. A [`Position`] will do.
pub fn with_span<'a, T: Node<'a>>(arena: &'a Arena, node: T, span: impl ToSpan) -> T {
    let parts: Vec<_> = iter_fields(node).map(|(_, field)| Part::Field(field)).collect();
    same_type(rebuild(arena, node.into_any(), span.to_span(arena), &parts))
}

/// `new` at the place of `old`, if the types of both have positions.
pub fn copy_location<'a, 'b, T: Node<'a>>(arena: &'a Arena, new: T, old: impl Node<'b>) -> T {
    let Some((own, other)) = new.into_any().span().zip(old.into_any().span()) else { return new };
    with_span(arena, new, if other.start == MISSING { own.to(other) } else { other })
}

/// The tree with each missing start and end taken from the nearest node above that has one, or
/// else line 1, column 0.
pub fn fix_missing_locations<'a, T: Node<'a>>(arena: &'a Arena, node: T) -> T {
    let or = |own, above| if own == MISSING { above } else { own };
    let place = |own: Span, above: Span| Span {
        start: or(own.start, above.start),
        end: or(own.end, above.end),
    };
    let origin = Some(Point { line: 1, column: 0 });
    let mover = Mover { arena, place, line_step: 0 };
    same_type(mover.node(node.into_any(), Position { start: origin, end: origin }.to_span(arena)))
}

/// The tree moved down by `n` lines. A field with the name of the first line counts as a
/// position, and missing positions stay missing.
///
/// `lines` are those of its source, or `None` if no parse made it.
pub fn increment_lineno<'a, 'l, T: Node<'a>>(
    arena: &'a Arena,
    node: T,
    n: i32,
    lines: impl Into<Option<&'l LineIndex>>,
) -> T {
    let lines = lines.into();
    let place = |own: Span, _| {
        let Position { start, end } = own.position(lines);
        let down = |point: Point| Point { line: point.line.saturating_add(n), ..point };
        Position { start: start.map(down), end: end.map(down) }.to_span(arena)
    };
    same_type(Mover { arena, place, line_step: n }.node(node.into_any(), Span::NONE))
}

struct Mover<'a, P> {
    arena: &'a Arena,
    /// The new span of a node, from its old one and the new one of the node above.
    place: P,
    /// What is added to the fields that have the name of the first line.
    line_step: i32,
}

impl<'a, P: Fn(Span, Span) -> Span> Mover<'a, P> {
    fn node<N: Reflect<'a>>(&self, node: N, above: Span) -> N {
        let span = node.span().map_or(above, |own| (self.place)(own, above));
        let mut changed = node.span().is_some_and(|own| own != span);
        let mut parts = Vec::with_capacity(node.kind().fields.len());
        for (at, info) in node.kind().fields.iter().enumerate() {
            parts.push(match node.field(at) {
                Field::List(items) if info.holds == Holds::Node => {
                    Part::Items(items.iter().map(|it| self.child(it, span, &mut changed)).collect())
                }
                Field::Int(line) if info.name == N::POSITION_NAMES[0] => {
                    changed |= self.line_step != 0;
                    Part::Field(Field::Int(line.saturating_add(self.line_step)))
                }
                field => Part::Field(self.child(field, span, &mut changed)),
            });
        }
        if changed { rebuild(self.arena, node, span, &parts) } else { node }
    }

    fn child<N: Reflect<'a>>(
        &self,
        field: Field<'a, N>,
        above: Span,
        changed: &mut bool,
    ) -> Field<'a, N> {
        let Field::Node(old) = field else { return field };
        Field::Node(super::fold::one(old, changed, |old| descend(|| self.node(old, above))))
    }
}

fn rebuild<'a, N: Reflect<'a>>(arena: &'a Arena, old: N, span: Span, parts: &[Part<'a, N>]) -> N {
    N::build(old.kind_index(), span, Parts { arena, parts }).expect("no part changes its type")
}

fn same_type<'a, T: Node<'a>>(node: T::Any) -> T {
    T::from_any(node).expect("a node keeps its kind")
}
