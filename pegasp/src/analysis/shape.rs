//! One view of the nodes that differ only in name, so that each pass handles them once.

use crate::Span;
use crate::ast::{self, Expr, Stmt, TypeParam, Visitor};

/// A `def` or an `async def`.
#[derive(Clone, Copy)]
pub(crate) struct Function<'a> {
    pub node: Stmt<'a>,
    pub span: Span,
    pub is_async: bool,
    pub name: &'a str,
    pub args: &'a ast::Arguments<'a>,
    pub body: &'a [Stmt<'a>],
    pub decorator_list: &'a [Expr<'a>],
    pub returns: Option<Expr<'a>>,
    pub type_params: &'a [TypeParam<'a>],
}

macro_rules! function {
    ($node:ident, $is_async:literal) => {
        impl<'a> From<&'a ast::$node<'a>> for Function<'a> {
            fn from(node: &'a ast::$node<'a>) -> Self {
                let ast::$node {
                    span, name, args, body, decorator_list, returns, type_params, ..
                } = *node;
                let (node, is_async) = (node.into(), $is_async);
                Self {
                    node,
                    span,
                    is_async,
                    name,
                    args,
                    body,
                    decorator_list,
                    returns,
                    type_params,
                }
            }
        }
    };
}

function!(FunctionDef, false);
function!(AsyncFunctionDef, true);

/// Any comprehension, or a generator expression.
#[derive(Clone, Copy)]
pub(crate) struct Comprehension<'a> {
    pub node: Expr<'a>,
    /// The name of its scope.
    pub name: &'static str,
    /// What an error calls it.
    pub noun: &'static str,
    /// Whether it is a generator expression.
    pub is_lazy: bool,
    /// The item, or the key.
    pub element: Expr<'a>,
    pub value: Option<Expr<'a>>,
    pub generators: &'a [&'a ast::Comprehension<'a>],
}

macro_rules! comprehension {
    ($node:ident, $name:literal, $noun:literal, $element:ident $(, $value:ident)?) => {
        impl<'a> From<&'a ast::$node<'a>> for Comprehension<'a> {
            fn from(node: &'a ast::$node<'a>) -> Self {
                Comprehension {
                    node: node.into(),
                    name: $name,
                    noun: $noun,
                    is_lazy: matches!(node.into(), Expr::GeneratorExp(_)),
                    element: node.$element,
                    value: None$(.or(node.$value))?,
                    generators: node.generators,
                }
            }
        }
    };
}

comprehension!(ListComp, "<listcomp>", "list comprehension", elt);
comprehension!(SetComp, "<setcomp>", "set comprehension", elt);
comprehension!(DictComp, "<dictcomp>", "dict comprehension", key, value);
comprehension!(GeneratorExp, "<genexpr>", "generator expression", elt);

/// Visits whole fields.
pub(crate) trait VisitAll<'a>: Visitor<'a> {
    fn stmts(&mut self, nodes: &[Stmt<'a>]) {
        nodes.iter().for_each(|&node| self.visit_stmt(node));
    }

    fn exprs(&mut self, nodes: &[Expr<'a>]) {
        nodes.iter().for_each(|&node| self.visit_expr(node));
    }

    fn optional(&mut self, node: Option<Expr<'a>>) {
        if let Some(node) = node {
            self.visit_expr(node);
        }
    }

    fn defaults(&mut self, args: &ast::Arguments<'a>) {
        self.exprs(args.defaults);
        args.kw_defaults.iter().for_each(|&default| self.optional(default));
    }
}

impl<'a, V: Visitor<'a>> VisitAll<'a> for V {}
