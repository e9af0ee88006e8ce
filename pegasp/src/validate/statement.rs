//! Statements and their clauses.

use super::{Checked, Validator, identifier, require, type_error, value_error};
use crate::ast::{
    Alias, ExceptHandler, Expr, ExprContext, MatchCase, Node, Spanned, Stmt, TypeParam, Withitem,
};

fn not_empty<T>(items: &[T], field: &str, owner: &str) -> Checked {
    require(!items.is_empty(), format_args!("empty {field} on {owner}"))
}

fn imported(aliases: &[&Alias], owner: &str) -> Checked {
    not_empty(aliases, "names", owner)?;
    aliases.iter().flat_map(|it| [Some(it.name), it.asname]).flatten().try_for_each(identifier)
}

/// Checks the fields that a statement and its `async` or starred twin both have.
macro_rules! twin {
    ($validator:ident.function($kind:ident, $node:ident)) => {{
        $validator.body($node.body, $kind)?;
        identifier($node.name)?;
        $validator.all($node.type_params)?;
        $validator.parameters($node.args)?;
        $validator.all($node.decorator_list)?;
        $validator.all($node.returns.as_slice())
    }};
    ($validator:ident.for_loop($kind:ident, $node:ident)) => {{
        $validator.stored($node.target)?;
        $validator.branches($kind, $node.iter, $node.body, $node.orelse)
    }};
    ($validator:ident.with($kind:ident, $node:ident)) => {{
        not_empty($node.items, "items", $kind)?;
        $validator.all($node.items)?;
        $validator.body($node.body, $kind)
    }};
    ($validator:ident.attempt($kind:ident, $node:ident)) => {{
        $validator.body($node.body, $kind)?;
        if $node.handlers.is_empty() {
            let neither = format_args!("{} has neither except handlers nor finalbody", $kind);
            require(!$node.finalbody.is_empty(), neither)?;
            let only_else = format_args!("{} has orelse but no except handlers", $kind);
            require($node.orelse.is_empty(), only_else)?;
        }
        $validator.all($node.handlers)?;
        $validator.all($node.finalbody)?;
        $validator.all($node.orelse)
    }};
}

impl Validator<'_> {
    pub(super) fn statement(&self, node: Stmt) -> Checked {
        self.placed(node.span(), || self.fields(node))
    }

    fn fields(&self, statement: Stmt) -> Checked {
        let kind = statement.kind_name();
        match statement {
            Stmt::FunctionDef(node) => twin!(self.function(kind, node)),
            Stmt::AsyncFunctionDef(node) => twin!(self.function(kind, node)),
            Stmt::For(node) => twin!(self.for_loop(kind, node)),
            Stmt::AsyncFor(node) => twin!(self.for_loop(kind, node)),
            Stmt::With(node) => twin!(self.with(kind, node)),
            Stmt::AsyncWith(node) => twin!(self.with(kind, node)),
            Stmt::Try(node) => twin!(self.attempt(kind, node)),
            Stmt::TryStar(node) => twin!(self.attempt(kind, node)),
            Stmt::While(node) => self.branches(kind, node.test, node.body, node.orelse),
            Stmt::If(node) => self.branches(kind, node.test, node.body, node.orelse),
            Stmt::ClassDef(node) => {
                self.body(node.body, kind)?;
                identifier(node.name)?;
                self.all(node.type_params)?;
                self.all(node.bases)?;
                self.all(node.keywords)?;
                self.all(node.decorator_list)
            }
            Stmt::Match(node) => {
                self.read(node.subject)?;
                not_empty(node.cases, "cases", kind)?;
                self.all(node.cases)
            }

            Stmt::Delete(node) => {
                not_empty(node.targets, "targets", kind)?;
                self.expressions(node.targets, ExprContext::Del)
            }
            Stmt::Assign(node) => {
                not_empty(node.targets, "targets", kind)?;
                self.expressions(node.targets, ExprContext::Store)?;
                self.read(node.value)
            }
            Stmt::AugAssign(node) => self.stored(node.target).and_then(|()| self.read(node.value)),
            Stmt::AnnAssign(node) if node.simple != 0 && node.target.as_name().is_none() => {
                type_error("AnnAssign with simple non-Name target")
            }
            Stmt::AnnAssign(node) => {
                self.stored(node.target)?;
                self.all(node.value.as_slice())?;
                self.read(node.annotation)
            }
            Stmt::TypeAlias(node) if node.name.as_name().is_none() => {
                type_error("TypeAlias with non-Name name")
            }
            Stmt::TypeAlias(node) => {
                self.stored(node.name)?;
                self.all(node.type_params)?;
                self.read(node.value)
            }
            Stmt::Raise(node) if node.exc.is_none() && node.cause.is_some() => {
                value_error("Raise with cause but no exception")
            }
            Stmt::Import(node) => imported(node.names, kind),
            Stmt::ImportFrom(node) => {
                require(node.level.unwrap_or(0) >= 0, "Negative ImportFrom level")?;
                imported(node.names, kind)
            }
            Stmt::Global(node) => not_empty(node.names, "names", kind),
            Stmt::Nonlocal(node) => not_empty(node.names, "names", kind),
            Stmt::Assert(_) | Stmt::Expr(_) | Stmt::Raise(_) | Stmt::Return(_) => {
                self.children(statement)
            }
            _ => self.unknown(statement),
        }
    }

    fn body(&self, body: &[Stmt], owner: &str) -> Checked {
        not_empty(body, "body", owner)?;
        self.all(body)
    }

    fn branches(&self, kind: &str, head: Expr, body: &[Stmt], orelse: &[Stmt]) -> Checked {
        self.read(head)?;
        self.body(body, kind)?;
        self.all(orelse)
    }

    pub(super) fn handler(&self, node: &ExceptHandler) -> Checked {
        self.placed(node.span, || {
            self.all(node.r#type.as_slice())?;
            node.name.map_or(Ok(()), identifier)?;
            self.body(node.body, "ExceptHandler")
        })
    }

    pub(super) fn with_item(&self, node: &Withitem) -> Checked {
        self.read(node.context_expr)?;
        self.expressions(node.optional_vars.as_slice(), ExprContext::Store)
    }

    pub(super) fn case(&self, node: &MatchCase) -> Checked {
        self.pattern(node.pattern)?;
        self.all(node.guard.as_slice())?;
        self.body(node.body, "match_case")
    }

    pub(super) fn type_parameter(&self, parameter: TypeParam) -> Checked {
        self.placed(parameter.span(), || {
            identifier(match parameter {
                TypeParam::TypeVar(node) => node.name,
                TypeParam::TypeVarTuple(node) => node.name,
                TypeParam::ParamSpec(node) => node.name,
                #[allow(unreachable_patterns, reason = "a dialect adds nodes")]
                _ => return self.unknown(parameter),
            })?;
            self.children(parameter)
        })
    }
}
