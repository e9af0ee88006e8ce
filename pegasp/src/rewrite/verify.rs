//! Whether the new text parses to the changed tree.

use super::nodes::{
    AnyField, StringField, is_implied, is_row, is_same_scalar, is_type_comment, string_parts,
};
use crate::ast::reflect::Holds;
use crate::ast::{AnyNode, Expr, Field, Node, Reflect, descend};

/// Where two trees differ.
#[derive(Default)]
pub(super) struct Differences<'a> {
    /// The first node that has not come back, and what has in its place.
    pub node: Option<(AnyNode<'a>, AnyNode<'a>)>,
    /// The innermost statement round that.
    pub statement: Option<AnyNode<'a>>,
    /// The parsed nodes that should have another type comment, and that comment.
    pub type_comments: Vec<(AnyNode<'a>, Option<&'a str>)>,
}

/// Whether `parsed` is what the text of `wanted` should parse to, type comments apart.
pub(super) fn means<'a>(wanted: AnyNode<'a>, parsed: AnyNode<'a>) -> bool {
    differences(wanted, parsed).node.is_none()
}

pub(super) fn differences<'a>(wanted: AnyNode<'a>, parsed: AnyNode<'a>) -> Differences<'a> {
    let mut differences = Differences::default();
    differences.agree(wanted, parsed);
    differences
}

impl<'a> Differences<'a> {
    fn agree(&mut self, wanted: AnyNode<'a>, parsed: AnyNode<'a>) -> bool {
        let agrees = match (wanted, parsed) {
            (AnyNode::Name(a), AnyNode::Name(b)) => a.id == b.id,
            // No text gives a part of an f-string the `kind` that it likes.
            (AnyNode::Constant(a), AnyNode::Constant(b)) => {
                is_same_scalar(Field::Constant(a.value), Field::Constant(b.value))
            }
            _ => {
                wanted.kind_index() == parsed.kind_index()
                    && descend(|| self.fields(wanted, parsed))
            }
        };
        if !agrees {
            self.node.get_or_insert((wanted, parsed));
            self.statement = self.statement.or(Some(wanted).filter(|&it| is_row(it)));
        }
        agrees
    }

    fn fields(&mut self, wanted: AnyNode<'a>, parsed: AnyNode<'a>) -> bool {
        // The code that a field of a t-string keeps follows from its text.
        if let [Some(a), Some(b)] =
            [wanted, parsed].map(|it| Expr::from_any(it).and_then(StringField::of))
        {
            let [x, y] = [&a.spec, &b.spec].map(|spec| spec.as_ref().map_or(&[][..], string_parts));
            return (a.conversion, a.spec.is_some(), x.len())
                == (b.conversion, b.spec.is_some(), y.len())
                && self.agree(a.value.into_any(), b.value.into_any())
                && x.iter().zip(y).all(|(a, b)| self.agree(a.into_any(), b.into_any()));
        }
        wanted.kind().fields.iter().enumerate().all(|(at, info)| {
            let (a, b) = (wanted.field(at), parsed.field(at));
            match info.holds {
                Holds::Node => is_implied(info) || self.children(a, b),
                _ if is_same_scalar(a, b) => true,
                _ if is_type_comment(info) => {
                    self.type_comments
                        .push((parsed, if let Field::Str(it) = a { Some(it) } else { None }));
                    true
                }
                _ => false,
            }
        })
    }

    fn children(&mut self, wanted: AnyField<'a>, parsed: AnyField<'a>) -> bool {
        match (wanted, parsed) {
            (Field::Node(a), Field::Node(b)) => self.agree(a, b),
            (Field::List(a), Field::List(b)) => {
                a.iter().zip(b.iter()).all(|(a, b)| self.children(a, b)) && a.len() == b.len()
            }
            _ => matches!((wanted, parsed), (Field::None, Field::None)),
        }
    }
}
