//! Whether two trees are equal.

use super::{Field, Node, Reflect, descend};
use crate::{LineIndex, Span};

/// Whether two trees have the same kinds and fields, wherever they stand. It is what `==` does.
pub fn compare<'a, T: Node<'a>>(a: T, b: impl Node<'a, Any = T::Any>) -> bool {
    nodes_equal(a.into_any(), b.into_any(), &|_, _| true)
}

/// Whether two trees are equal in their lines and columns too. Each comes with the lines of its
/// source, or `None` if no parse made it.
pub fn compare_with_positions<'a, 'l, T: Node<'a>>(
    a: T,
    a_lines: impl Into<Option<&'l LineIndex>>,
    b: impl Node<'a, Any = T::Any>,
    b_lines: impl Into<Option<&'l LineIndex>>,
) -> bool {
    let (a_lines, b_lines) = (a_lines.into(), b_lines.into());
    let same_place = |a: Span, b: Span| {
        // Without its lines, a byte offset equals only itself.
        let unknown =
            a_lines.is_none() && a.is_in_source() || b_lines.is_none() && b.is_in_source();
        if unknown { a == b } else { a.position(a_lines) == b.position(b_lines) }
    };
    nodes_equal(a.into_any(), b.into_any(), &same_place)
}

fn nodes_equal<'a, N: Reflect<'a>>(a: N, b: N, same_place: &impl Fn(Span, Span) -> bool) -> bool {
    a.kind_index() == b.kind_index()
        && a.span().zip(b.span()).is_none_or(|(a, b)| same_place(a, b))
        && (0..a.kind().fields.len()).all(|at| fields_equal(a.field(at), b.field(at), same_place))
}

fn fields_equal<'a, N: Reflect<'a>>(
    a: Field<'a, N>,
    b: Field<'a, N>,
    same_place: &impl Fn(Span, Span) -> bool,
) -> bool {
    match (a, b) {
        (Field::None, Field::None) => true,
        (Field::Node(a), Field::Node(b)) => descend(|| nodes_equal(a, b, same_place)),
        (Field::List(a), Field::List(b)) => {
            a.len() == b.len()
                && a.iter().zip(b.iter()).all(|(a, b)| fields_equal(a, b, same_place))
        }
        (Field::Str(a), Field::Str(b)) => a == b,
        (Field::Int(a), Field::Int(b)) => a == b,
        (Field::Float(a), Field::Float(b)) => a == b,
        (Field::Bool(a), Field::Bool(b)) => a == b,
        (Field::Constant(a), Field::Constant(b)) => a == b,
        _ => false,
    }
}
