//! What the rewriter asks of any node, by reflection.

use crate::ast::reflect::{FieldInfo, Holds};
use crate::ast::{AnyNode, Expr, Field, Node, Reflect, Value};

pub(super) type AnyField<'a> = Field<'a, AnyNode<'a>>;

pub(super) fn is_same<'a>(a: AnyNode<'a>, b: AnyNode<'a>) -> bool {
    a.node_id() == b.node_id()
}

/// Whether a field holds what is indented below a colon.
pub(super) fn is_block(field: &FieldInfo) -> bool {
    matches!(field.type_name, "stmt" | "match_case")
}

pub(super) fn is_compound(node: AnyNode<'_>) -> bool {
    node.kind().fields.iter().any(is_block)
}

/// Whether a node stands on lines of its own, or can.
pub(super) fn is_row(node: AnyNode<'_>) -> bool {
    matches!(node.kind().type_name, "stmt" | "excepthandler" | "match_case")
}

/// Whether brackets can be put round a node.
pub(super) fn can_be_grouped(node: AnyNode<'_>) -> bool {
    matches!(node.kind().type_name, "expr" | "pattern")
        && !matches!(node, AnyNode::Starred(_) | AnyNode::Slice(_) | AnyNode::MatchStar(_))
}

/// Whether a field has no say in the text: a context follows from the place, and the lines of
/// `# type: ignore` from where those comments end up.
pub(super) fn is_implied(field: &FieldInfo) -> bool {
    matches!(field.type_name, "expr_context" | "type_ignore")
}

pub(super) fn is_type_comment(field: &FieldInfo) -> bool {
    field.holds == Holds::String && field.name == "type_comment"
}

pub(super) fn named<'a>(node: AnyNode<'a>, name: &str) -> Option<AnyField<'a>> {
    node.kind().fields.iter().position(|field| field.name == name).map(|at| node.field(at))
}

pub(super) fn nodes_of(field: AnyField<'_>) -> impl DoubleEndedIterator<Item = AnyNode<'_>> {
    field.values().filter_map(Field::as_node)
}

/// The first block of a compound statement.
pub(super) fn body(node: AnyNode<'_>) -> AnyField<'_> {
    node.kind().fields.iter().position(is_block).map_or(Field::None, |at| node.field(at))
}

/// Whether a node's text counts as its parent's, as that of `arguments` does: it has no span.
pub(super) fn is_inlined(node: AnyNode<'_>) -> bool {
    node.span().is_none() && !matches!(node, AnyNode::MatchCase(_))
}

/// Calls `each` with the children that have a text of their own, in the order of the schema.
pub(super) fn for_each_child<'a>(node: AnyNode<'a>, each: &mut impl FnMut(AnyNode<'a>)) {
    for (at, field) in node.kind().fields.iter().enumerate() {
        if field.holds == Holds::Node {
            for child in nodes_of(node.field(at)) {
                if is_inlined(child) { for_each_child(child, each) } else { each(child) }
            }
        }
    }
}

/// The texts and fields of an f-string, a t-string or a format spec, which may be a bare text.
pub(super) fn string_parts<'n, 'a>(node: &'n Expr<'a>) -> &'n [Expr<'a>] {
    match node {
        Expr::JoinedStr(node) => node.values,
        Expr::TemplateStr(node) => node.values,
        _ => std::slice::from_ref(node),
    }
}

/// A field of an f-string or a t-string.
#[derive(Clone, Copy)]
pub(super) struct StringField<'a> {
    pub value: Expr<'a>,
    pub conversion: i32,
    pub spec: Option<Expr<'a>>,
    /// The text of the value, which a t-string keeps.
    pub code: Option<&'a str>,
}

impl<'a> StringField<'a> {
    pub fn of(part: Expr<'a>) -> Option<StringField<'a>> {
        let (value, conversion, spec, code) = match part {
            Expr::FormattedValue(it) => (it.value, it.conversion, it.format_spec, Value::None),
            Expr::Interpolation(it) => (it.value, it.conversion, it.format_spec, it.str),
            _ => return None,
        };
        let code = if let Value::Str(code) = code { code.as_str() } else { None };
        Some(StringField { value, conversion, spec, code })
    }
}

/// Whether two values that are no nodes are written alike.
pub(super) fn is_same_scalar<'a>(a: AnyField<'a>, b: AnyField<'a>) -> bool {
    match (a, b) {
        // `level` and `is_lazy` may be left out.
        (Field::None | Field::Int(0), Field::None | Field::Int(0)) => true,
        (Field::Str(a), Field::Str(b)) => a == b,
        (Field::Int(a), Field::Int(b)) => a == b,
        (Field::Bool(a), Field::Bool(b)) => a == b,
        (Field::Float(a), Field::Float(b)) => a.to_bits() == b.to_bits(),
        (Field::Constant(a), Field::Constant(b)) => a == b && signs(a) == signs(b),
        (Field::List(a), Field::List(b)) => {
            a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| is_same_scalar(a, b))
        }
        _ => false,
    }
}

/// What tells the zeros apart.
fn signs(value: Value<'_>) -> [bool; 2] {
    match value {
        Value::Float(number) => [number.is_sign_negative(), false],
        Value::Complex { real, imag } => [real, imag].map(f64::is_sign_negative),
        _ => [false; 2],
    }
}

/// Whether two nodes of one kind have the same names and values, whatever their children.
pub(super) fn has_same_scalars<'a>(a: AnyNode<'a>, b: AnyNode<'a>) -> bool {
    let mut fields = a.kind().fields.iter().enumerate();
    fields.all(|(at, it)| it.holds == Holds::Node || is_same_scalar(a.field(at), b.field(at)))
}
