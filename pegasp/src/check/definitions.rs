//! The constructs that get a code object of their own.

use std::mem;

use super::blocks::Block;
use super::checker::{Checker, Unit};
use crate::analysis::Wanted;
use crate::analysis::shape::{Comprehension, Function, VisitAll};
use crate::ast::{self, Expr, Node, Spanned, TypeParam, Visitor, descend};
use crate::{FindingKind, Version};

impl<'a> Checker<'a> {
    pub(super) fn in_unit(&mut self, unit: Unit, visit: impl FnOnce(&mut Self)) {
        // Its errors do not depend on the blocks around it, so a second walk would add none.
        if self.quiet {
            return;
        }
        let around = mem::replace(&mut self.unit, Unit { outer_blocks: self.blocks.len(), ..unit });
        self.closing(visit);
        self.unit = around;
    }

    /// Visits annotations or the expressions of types, which are evaluated when asked for.
    pub(super) fn lazily(&mut self, visit: impl FnOnce(&mut Self)) {
        let sees_class = self.unit.is_class || self.unit.sees_class;
        self.in_unit(Unit { is_function: true, sees_class, ..Unit::default() }, visit);
    }

    /// Visits the body of a module or a class, and then the annotations of its variables.
    pub(super) fn body(&mut self, visit: impl FnOnce(&mut Self)) {
        let around = mem::take(&mut self.annotations);
        visit(self);
        let own = mem::replace(&mut self.annotations, around);
        self.lazily(|this| this.exprs(&own));
    }

    pub(super) fn function(&mut self, function: Function<'a>) {
        let args = function.args;
        self.exprs(function.decorator_list);
        self.defaults(args);
        self.type_parameters(function.type_params);
        if !self.future.annotations {
            self.lazily(|this| {
                let positional = args.args.iter().chain(args.posonlyargs).chain(&args.vararg);
                let all = positional.chain(args.kwonlyargs).chain(&args.kwarg);
                all.filter_map(|arg| arg.annotation).for_each(|it| this.unpackable(it));
                function.returns.into_iter().for_each(|it| this.unpackable(it));
            });
        }
        let is_async = function.is_async;
        let yields_itself = self.generators.get(&function.node.node_id());
        let is_generator = yields_itself.is_some();
        // A `yield from` is itself the mistake here, though CPython may meet a `return` first.
        let counts = |&itself: &bool| itself || matches!(self.errors.wanted, Wanted::First);
        let is_async_generator = is_async && yields_itself.is_some_and(counts);
        self.in_unit(
            Unit { is_function: true, is_async, is_async_generator, ..Unit::default() },
            |this| {
                if (is_async || is_generator) && this.version >= Version::V3_12 {
                    // It turns a stray `StopIteration` into an error.
                    this.push(Block::Other, function.span);
                }
                this.stmts(function.body);
            },
        );
    }

    pub(super) fn lambda(&mut self, node: &'a ast::Lambda<'a>) {
        descend(|| self.defaults(node.args));
        let unit = Unit { is_function: true, ..Unit::default() };
        self.in_unit(unit, |this| this.visit_expr(node.body));
    }

    pub(super) fn class(&mut self, node: &'a ast::ClassDef<'a>) {
        self.exprs(node.decorator_list);
        self.type_parameters(node.type_params);
        let unit = Unit { is_class: true, ..Unit::default() };
        self.in_unit(unit, |this| this.body(|this| this.stmts(node.body)));
        let bases = |this: &mut Self| {
            this.distinct_keywords(node.keywords);
            this.arguments(node.bases, node.keywords);
        };
        if node.type_params.is_empty() { bases(self) } else { self.lazily(bases) }
    }

    pub(super) fn type_parameters(&mut self, parameters: &[TypeParam<'a>]) {
        let mut after_default = false;
        for &parameter in parameters {
            #[allow(unreachable_patterns, reason = "a dialect may add a kind")]
            let (name, bound, default) = match parameter {
                TypeParam::TypeVar(node) => (node.name, node.bound, node.default_value),
                TypeParam::ParamSpec(node) => (node.name, None, node.default_value),
                TypeParam::TypeVarTuple(node) => (node.name, None, node.default_value),
                _ => {
                    self.lazily(|this| parameter.walk(this));
                    continue;
                }
            };
            self.lazily(|this| {
                this.optional(bound);
                match (parameter, default) {
                    (TypeParam::TypeVarTuple(_), Some(default)) => this.unpackable(default),
                    _ => this.optional(default),
                }
            });
            if default.is_none() && after_default {
                let what = "follows default type parameter";
                self.fail(
                    FindingKind::MissingTypeDefault,
                    parameter.span(),
                    format_args!("non-default type parameter '{name}' {what}"),
                );
            }
            after_default |= default.is_some();
        }
    }

    pub(super) fn comprehension(&mut self, comprehension: Comprehension<'a>) {
        let span = comprehension.node.span();
        let first_iterable = comprehension.generators.first().map(|first| first.iter);
        let clauses = |this: &mut Self| {
            for (index, generator) in comprehension.generators.iter().enumerate() {
                this.optional(Some(generator.iter).filter(|_| index > 0));
                if generator.is_async != 0 && this.version >= Version::V3_10 {
                    this.push(Block::Other, span);
                }
                this.visit_expr(generator.target);
                this.exprs(generator.ifs);
            }
            match comprehension.node {
                Expr::DictComp(_) => this.visit_expr(comprehension.element),
                _ => this.unpackable(comprehension.element),
            }
            this.optional(comprehension.value);
        };
        if comprehension.is_lazy || self.unit.sees_class || self.version < Version::V3_12 {
            self.in_unit(Unit { is_function: true, ..Unit::default() }, clauses);
            descend(|| self.optional(first_iterable));
        } else {
            self.closing(|this| {
                this.optional(first_iterable);
                let has_variables = comprehension.generators.iter().any(|it| binds(it.target));
                if has_variables && this.version >= Version::V3_13 {
                    // It puts back the variables that the comprehension hides.
                    this.push(Block::Other, span);
                }
                clauses(this);
            });
        }
    }

    pub(super) fn annotated(&mut self, node: &'a ast::AnnAssign<'a>) {
        match (node.value, node.target) {
            (Some(value), target) => self.exprs(&[value, target]),
            (None, Expr::Subscript(target)) => {
                self.visit_expr(target.value);
                self.index_parts(target.slice);
            }
            (None, target) => self.visit_expr(target),
        }
        let is_compiled = node.simple != 0 || self.version < Version::V3_14;
        if is_compiled && !self.quiet && !self.unit.is_function && !self.future.annotations {
            self.annotations.push(node.annotation);
        }
    }

    /// An index that is only annotated has each part evaluated by itself, so none can be starred.
    fn index_parts(&mut self, index: Expr<'a>) {
        match index {
            Expr::Tuple(tuple) => {
                descend(|| tuple.elts.iter().for_each(|&it| self.index_parts(it)))
            }
            _ => self.visit_expr(index),
        }
    }
}

/// Whether a target holds a variable, and not only attributes and items.
fn binds(target: Expr<'_>) -> bool {
    match target {
        Expr::Name(_) => true,
        Expr::Starred(starred) => descend(|| binds(starred.value)),
        Expr::Tuple(ast::Tuple { elts, .. }) | Expr::List(ast::List { elts, .. }) => {
            descend(|| elts.iter().any(|&item| binds(item)))
        }
        _ => false,
    }
}
