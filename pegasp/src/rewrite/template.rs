//! Builds nodes from text with holes.

use std::cell::Cell;
use std::fmt;

use crate::ast::reflect::{FieldInfo, Holds, Part, Parts, Shape};
use crate::ast::{AnyNode, Expr, ExprContext, Field, Make, Node, Reflect, Stmt, descend};
use crate::{Arena, Mode, Options, Span, SyntaxError};

/// What takes the place of a name in a template. Each converts to it with `into`.
#[derive(Clone, Debug)]
pub enum Filling<'a> {
    /// Another name, for a variable, an attribute, a parameter, a function or anything else.
    Name(&'a str),
    /// An expression, or statements. In a list, any number of nodes can take the place of one.
    Nodes(Vec<AnyNode<'a>>),
}

impl<'a> From<&'a str> for Filling<'a> {
    fn from(name: &'a str) -> Filling<'a> {
        Filling::Name(name)
    }
}

impl<'a> From<Expr<'a>> for Filling<'a> {
    fn from(node: Expr<'a>) -> Filling<'a> {
        Filling::Nodes(vec![node.into_any()])
    }
}

impl<'a> From<Stmt<'a>> for Filling<'a> {
    fn from(node: Stmt<'a>) -> Filling<'a> {
        Filling::Nodes(vec![node.into_any()])
    }
}

impl<'a, T: Node<'a, Any = AnyNode<'a>>> From<&[T]> for Filling<'a> {
    fn from(nodes: &[T]) -> Filling<'a> {
        Filling::Nodes(nodes.iter().map(|node| node.into_any()).collect())
    }
}

/// Why a template makes no nodes.
#[derive(Clone, Debug)]
pub enum TemplateError {
    /// The text is not valid.
    Syntax(SyntaxError),
    /// The text does not have this name.
    NoSuchHole(String),
    /// What was given for this name cannot stand where the name does.
    Misfit(String),
}

impl fmt::Display for TemplateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax(error) => error.fmt(f),
            Self::NoSuchHole(name) => write!(f, "the template has no place for `{name}`"),
            Self::Misfit(name) => {
                write!(f, "what was given for `{name}` cannot stand in its place")
            }
        }
    }
}

impl std::error::Error for TemplateError {}

/// The expression that a text spells, with each name among the `holes` replaced.
///
/// ```
/// use pegasp::rewrite::expression;
///
/// let arena = pegasp::Arena::new();
/// let sum = expression(&arena, "a + b", &[])?;
/// let product = expression(&arena, "x.attribute * 2", &[("x", sum.into()), ("attribute", "real".into())])?;
/// assert_eq!(pegasp::unparse(product)?, "(a + b).real * 2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the text is not valid, or a hole is not in it or cannot take what is given.
pub fn expression<'a>(
    arena: &'a Arena,
    text: &str,
    holes: &[(&str, Filling<'a>)],
) -> Result<Expr<'a>, TemplateError> {
    match fill(arena, text.trim(), Mode::Eval, holes)? {
        AnyNode::Expression(root) => Ok(root.body),
        _ => unreachable!("the mode decides the root"),
    }
}

/// [`expression`] for statements. A name that is alone on its line can be filled with statements.
///
/// # Errors
///
/// As for [`expression`].
pub fn statements<'a>(
    arena: &'a Arena,
    text: &str,
    holes: &[(&str, Filling<'a>)],
) -> Result<&'a [Stmt<'a>], TemplateError> {
    match fill(arena, text, Mode::Exec, holes)? {
        AnyNode::Module(root) => Ok(root.body),
        _ => unreachable!("the mode decides the root"),
    }
}

fn fill<'a>(
    arena: &'a Arena,
    text: &str,
    mode: Mode,
    holes: &[(&str, Filling<'a>)],
) -> Result<AnyNode<'a>, TemplateError> {
    let options = Options { mode, ..Options::default() };
    let tree = crate::parse_with(text, &options).map_err(TemplateError::Syntax)?;
    let filler = Filler { arena, holes, used: vec![Cell::new(false); holes.len()] };
    let root = filler.copy(tree.root().into_any())?;
    match filler.used.iter().position(|used| !used.get()) {
        Some(at) => Err(TemplateError::NoSuchHole(holes[at].0.to_owned())),
        None => Ok(root),
    }
}

struct Filler<'h, 'a> {
    arena: &'a Arena,
    holes: &'h [(&'h str, Filling<'a>)],
    used: Vec<Cell<bool>>,
}

type Value<'a> = Field<'a, AnyNode<'a>>;

impl<'a> Filler<'_, 'a> {
    /// Nodes fill only variables, so that `f(key=key)` can have a hole for the value alone.
    fn filling(&self, name: &str, is_name: bool) -> Option<&Filling<'a>> {
        let suits = |filling: &Filling| matches!(filling, Filling::Name(_)) == is_name;
        let at = self.holes.iter().position(|hole| hole.0 == name && suits(&hole.1))?;
        self.used[at].set(true);
        Some(&self.holes[at].1)
    }

    /// A node of the template, in the arena and with no position.
    fn copy(&self, node: AnyNode<'_>) -> Result<AnyNode<'a>, TemplateError> {
        let mut parts = Vec::new();
        for (at, info) in node.kind().fields.iter().enumerate() {
            let mut values = Vec::new();
            for value in node.field(at).values() {
                descend(|| self.value(value, info, &mut values))?;
            }
            parts.push(if is_list(info) { Part::Items(values) } else { Part::Field(values[0]) });
        }
        let built = AnyNode::build(
            node.kind_index(),
            Span::NONE,
            Parts { arena: self.arena, parts: &parts },
        );
        Ok(built.expect("each filling has been checked against its field"))
    }

    fn value(
        &self,
        value: Value<'_>,
        info: &FieldInfo,
        out: &mut Vec<Value<'a>>,
    ) -> Result<(), TemplateError> {
        let misfit = |name: &str| TemplateError::Misfit(name.to_owned());
        let copy = match value {
            Field::Node(node) => {
                let name = match node {
                    AnyNode::Name(name) => Some(name),
                    AnyNode::ExprStmt(statement) => statement.value.as_name(),
                    _ => None,
                };
                if let Some((name, Some(Filling::Nodes(nodes)))) =
                    name.map(|it| (it, self.filling(it.id, false)))
                {
                    if nodes.len() != 1 && info.shape != Shape::List {
                        return Err(misfit(name.id));
                    }
                    for &node in nodes {
                        out.push(Field::Node(
                            self.fitted(node, info, name.ctx).ok_or_else(|| misfit(name.id))?,
                        ));
                    }
                    return Ok(());
                }
                Field::Node(self.copy(node)?)
            }
            Field::Str(text) => {
                match self.filling(text, true).filter(|_| info.holds == Holds::Identifier) {
                    Some(Filling::Name(name)) => Field::Str(name),
                    _ => Field::Str(self.arena.alloc_str(text)),
                }
            }
            Field::Constant(value) => Field::Constant(value.copy_into(self.arena)),
            Field::Int(value) => Field::Int(value),
            Field::Float(value) => Field::Float(value),
            Field::Bool(value) => Field::Bool(value),
            Field::None | Field::List(_) => Field::None,
        };
        out.push(copy);
        Ok(())
    }

    /// A filling as a field can hold it.
    fn fitted(
        &self,
        node: AnyNode<'a>,
        info: &FieldInfo,
        context: ExprContext,
    ) -> Option<AnyNode<'a>> {
        match Expr::from_any(node) {
            Some(value) if info.type_name == "stmt" => {
                Some(Make(self.arena).expr_stmt(self.in_context(value, context)).into_any())
            }
            Some(value) => Some(self.in_context(value, context).into_any()),
            None => (node.kind().type_name == info.type_name).then_some(node),
        }
    }

    /// An expression as one that is read, assigned to or deleted.
    fn in_context(&self, value: Expr<'a>, context: ExprContext) -> Expr<'a> {
        let node = value.into_any();
        let is_other =
            |at| matches!(node.field(at), Field::Node(AnyNode::ExprContext(it)) if it != context);
        if !(0..node.kind().fields.len()).any(is_other) {
            return value;
        }
        let unpacks = matches!(value, Expr::Tuple(_) | Expr::List(_) | Expr::Starred(_));
        let changed = |field: Value<'a>| match field.as_node() {
            Some(AnyNode::ExprContext(_)) => Field::Node(context.into_any()),
            Some(inner) if let Some(inner) = Expr::from_any(inner).filter(|_| unpacks) => {
                Field::Node(descend(|| self.in_context(inner, context)).into_any())
            }
            _ => field,
        };
        let part = |(_, field)| match field {
            Field::List(items) => Part::Items(items.iter().map(changed).collect()),
            _ => Part::Field(changed(field)),
        };
        let parts: Vec<_> = crate::ast::iter_fields(node).map(part).collect();
        let parts = Parts { arena: self.arena, parts: &parts };
        let built = AnyNode::build(node.kind_index(), node.span().unwrap_or(Span::NONE), parts);
        built.ok().and_then(Expr::from_any).unwrap_or(value)
    }
}

fn is_list(info: &FieldInfo) -> bool {
    matches!(info.shape, Shape::List | Shape::ListOfOptional)
}
