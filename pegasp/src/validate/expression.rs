//! Expressions and parameters.

use super::{Checked, Validator, identifier, require, type_error, value_error};
use crate::ast::{Arguments, Comprehension, Expr, ExprContext, Node, Spanned};

fn context_of(node: Expr) -> Option<ExprContext> {
    Some(match node {
        Expr::Name(node) => node.ctx,
        Expr::Attribute(node) => node.ctx,
        Expr::Subscript(node) => node.ctx,
        Expr::Starred(node) => node.ctx,
        Expr::List(node) => node.ctx,
        Expr::Tuple(node) => node.ctx,
        _ => return None,
    })
}

fn has_context(node: Expr, wanted: ExprContext) -> Checked {
    let name = wanted.kind_name();
    match context_of(node) {
        Some(own) if own != wanted => value_error(format_args!(
            "expression must have {name} context but has {} instead",
            own.kind_name()
        )),
        None if wanted != ExprContext::Load => {
            value_error(format_args!("expression which can't be assigned to in {name} context"))
        }
        _ => Ok(()),
    }
}

impl Validator<'_> {
    pub(super) fn read(&self, node: Expr) -> Checked {
        self.expression(node, ExprContext::Load)
    }

    pub(super) fn stored(&self, node: Expr) -> Checked {
        self.expression(node, ExprContext::Store)
    }

    pub(super) fn in_own_context(&self, node: Expr) -> Checked {
        self.expression(node, context_of(node).unwrap_or(ExprContext::Load))
    }

    pub(super) fn expressions(&self, nodes: &[Expr], context: ExprContext) -> Checked {
        nodes.iter().try_for_each(|&node| self.expression(node, context))
    }

    fn expression(&self, node: Expr, context: ExprContext) -> Checked {
        self.placed(node.span(), || {
            node.as_name().map_or(Ok(()), |name| identifier(name.id))?;
            has_context(node, context)?;
            self.operands(node, context)
        })
    }

    fn operands(&self, expr: Expr, context: ExprContext) -> Checked {
        match expr {
            Expr::Starred(node) => self.expression(node.value, context),
            Expr::List(node) => self.expressions(node.elts, context),
            Expr::Tuple(node) => self.expressions(node.elts, context),
            Expr::BoolOp(node) if node.values.len() < 2 => {
                value_error("BoolOp with less than 2 values")
            }
            Expr::Dict(node) if node.keys.len() != node.values.len() => {
                value_error("Dict doesn't have the same number of keys as values")
            }
            Expr::NamedExpr(node) => match node.target {
                Expr::Name(_) => self.read(node.value),
                _ => type_error("NamedExpr target must be a Name"),
            },
            Expr::Compare(node) => {
                require(!node.comparators.is_empty(), "Compare with no comparators")?;
                require(
                    node.comparators.len() == node.ops.len(),
                    "Compare has a different number of comparators and operands",
                )?;
                self.all(node.comparators)?;
                self.read(node.left)
            }
            Expr::Subscript(node) => self.all(&[node.slice, node.value]),
            Expr::ListComp(node) => self.generated(node.generators, node.elt),
            Expr::SetComp(node) => self.generated(node.generators, node.elt),
            Expr::GeneratorExp(node) => self.generated(node.generators, node.elt),
            Expr::DictComp(node) => {
                self.generated(node.generators, node.key)?;
                self.all(node.value.as_slice())
            }
            Expr::Name(_) | Expr::Constant(_) => Ok(()),
            Expr::Attribute(_)
            | Expr::Await(_)
            | Expr::BinOp(_)
            | Expr::BoolOp(_)
            | Expr::Call(_)
            | Expr::Dict(_)
            | Expr::FormattedValue(_)
            | Expr::IfExp(_)
            | Expr::Interpolation(_)
            | Expr::JoinedStr(_)
            | Expr::Lambda(_)
            | Expr::Set(_)
            | Expr::Slice(_)
            | Expr::TemplateStr(_)
            | Expr::UnaryOp(_)
            | Expr::Yield(_)
            | Expr::YieldFrom(_) => self.children(expr),
            #[allow(unreachable_patterns, reason = "a dialect adds nodes")]
            _ => self.unknown(expr),
        }
    }

    fn generated<'a>(&self, clauses: &[&'a Comprehension<'a>], item: Expr) -> Checked {
        require(!clauses.is_empty(), "comprehension with no generators")?;
        self.all(clauses)?;
        self.read(item)
    }

    pub(super) fn comprehension(&self, node: &Comprehension) -> Checked {
        self.stored(node.target)?;
        self.read(node.iter)?;
        self.all(node.ifs)
    }

    pub(super) fn parameters(&self, node: &Arguments) -> Checked {
        self.all(node.posonlyargs)?;
        self.all(node.args)?;
        // Python does not look at the positions of these two.
        node.vararg.map_or(Ok(()), |arg| self.children(arg))?;
        self.all(node.kwonlyargs)?;
        node.kwarg.map_or(Ok(()), |arg| self.children(arg))?;
        require(
            node.defaults.len() <= node.posonlyargs.len() + node.args.len(),
            "more positional defaults than args on arguments",
        )?;
        require(
            node.kw_defaults.len() == node.kwonlyargs.len(),
            "length of kwonlyargs is not the same as kw_defaults on arguments",
        )?;
        self.all(node.defaults)?;
        node.kw_defaults.iter().try_for_each(|default| self.all(default.as_slice()))
    }
}
