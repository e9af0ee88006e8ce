//! The constructs that open scopes. Their parts are visited in CPython's order, which decides the
//! order of symbols and which of several errors wins.

use std::mem;

use super::collect::{Collector, Context};
use super::{Flags, ScopeKind};
use crate::analysis::shape::{Comprehension, Function, VisitAll};
use crate::ast::{self, Expr, Node, Spanned, TypeParam, Visitor, descend};
use crate::{FindingKind, Span, Version};

fn restricted(scope: &'static str) -> Context {
    Context { restricted: Some(scope), ..Context::default() }
}

impl<'a> Collector<'a> {
    pub(super) fn function(&mut self, function: Function<'a>) {
        let Function { node, name, args, span, .. } = function;
        self.bind(node, name, Flags::ASSIGNED, span);
        self.defaults(args);
        self.exprs(function.decorator_list);
        let mut implied =
            [(".defaults", Flags::PARAMETER), (".kwdefaults", Flags::PARAMETER)].as_slice();
        if args.kw_defaults.iter().all(Option::is_none) {
            implied = &implied[..1];
        }
        self.generic(name, function.type_params, implied, span, |this| {
            this.signature(args, function.returns, span);
            let scope = this.open_body(node, ScopeKind::Function, name, span);
            this.store[scope].coroutine = function.is_async;
            this.inside(scope, Context::default(), |this| {
                this.parameters(args);
                this.stmts(function.body);
            });
        });
    }

    pub(super) fn lambda(&mut self, node: &'a ast::Lambda<'a>) {
        self.check_closure("a lambda", node.span);
        descend(|| self.defaults(node.args));
        let scope = self.open_body(node, ScopeKind::Function, "<lambda>", node.span);
        self.inside(scope, Context::default(), |this| {
            this.parameters(node.args);
            this.visit_expr(node.body);
        });
    }

    fn parameters(&mut self, args: &'a ast::Arguments<'a>) {
        self.place(args, None);
        let named = args.posonlyargs.iter().chain(args.args).chain(args.kwonlyargs);
        for &arg in named.chain(&args.vararg).chain(&args.kwarg) {
            self.bind(arg, arg.arg, Flags::PARAMETER, arg.span);
        }
    }

    fn signature(&mut self, args: &'a ast::Arguments<'a>, returns: Option<Expr<'a>>, span: Span) {
        let annotations = |this: &mut Self| {
            let positional = args.posonlyargs.iter().chain(args.args).chain(&args.vararg);
            let all = positional.chain(&args.kwarg).chain(args.kwonlyargs);
            all.for_each(|arg| this.optional(arg.annotation));
            this.optional(returns);
        };
        if !self.annotations_have_scopes() {
            return annotations(self);
        }
        let scope = self.open_for(args, ScopeKind::Annotation, "__annotate__", span);
        self.share_class(scope);
        self.inside(scope, restricted("an annotation"), annotations);
    }

    fn annotations_have_scopes(&self) -> bool {
        self.version >= if self.future.annotations { Version::V3_10 } else { Version::V3_14 }
    }

    /// The annotation of a variable. All those of one scope share a scope.
    pub(super) fn annotation(&mut self, annotation: Expr<'a>) {
        if !self.annotations_have_scopes() {
            return self.visit_expr(annotation);
        }
        let kind = self.block().kind;
        if kind == ScopeKind::Module || kind == ScopeKind::Class && self.context.in_conditional {
            self.imply(self.scope, "__conditional_annotations__", Flags::USED);
            self.block().conditional_annotations = true;
        }
        let scope = self.block().annotations.unwrap_or_else(|| {
            let scope = self.open(ScopeKind::Annotation, "__annotate__", annotation.span());
            self.share_class(scope);
            *self.block().annotations.insert(scope)
        });
        let unevaluated = kind == ScopeKind::Function && self.version >= Version::V3_14;
        let context = Context { unevaluated, ..restricted("an annotation") };
        self.inside(scope, context, |this| this.visit_expr(annotation));
    }

    pub(super) fn class(&mut self, node: &'a ast::ClassDef<'a>) {
        let (name, span, is_generic) = (node.name, node.span, !node.type_params.is_empty());
        self.bind(node, name, Flags::ASSIGNED, span);
        self.exprs(node.decorator_list);
        let (around, stem) = (self.class, name.trim_start_matches('_'));
        if is_generic {
            (self.class, self.only_mangle) = (stem, Some(Default::default()));
        }
        let variable = Flags::ASSIGNED | Flags::USED;
        let implied = [(".type_params", variable), (".generic_base", variable)];
        self.generic(name, node.type_params, &implied, span, |this| {
            this.arguments(node.bases, node.keywords);
            let scope = this.open_body(node, ScopeKind::Class, name, span);
            (this.class, this.only_mangle) = (stem, None);
            if is_generic {
                this.imply(scope, "__type_params__", Flags::ASSIGNED);
                this.imply(scope, ".type_params", Flags::USED);
            }
            this.inside(scope, Context::default(), |this| this.stmts(node.body));
        });
        self.class = around;
    }

    pub(super) fn type_alias(&mut self, node: &'a ast::TypeAlias<'a>) {
        self.visit_expr(node.name);
        let name = node.name.as_name().map_or("", |name| name.id);
        self.generic(name, node.type_params, &[], node.span, |this| {
            let scope = this.open_body(node, ScopeKind::TypeAlias, name, node.span);
            this.share_class(scope);
            this.inside(scope, restricted("a type alias"), |this| this.visit_expr(node.value));
        });
    }

    /// Visits a definition, within the scope of its type parameters if it has any.
    fn generic(
        &mut self,
        name: &'a str,
        parameters: &'a [TypeParam<'a>],
        implied: &[(&'static str, Flags)],
        span: Span,
        definition: impl FnOnce(&mut Self),
    ) {
        if parameters.is_empty() {
            return definition(self);
        }
        let scope = self.open_for(parameters[0], ScopeKind::TypeParameters, name, span);
        self.share_class(scope);
        implied.iter().for_each(|&(name, flags)| self.imply(scope, name, flags));
        self.inside(scope, restricted("the definition of a generic"), |this| {
            parameters.iter().for_each(|&parameter| this.visit_type_param(parameter));
            definition(this);
        });
    }

    /// `parts` are the bound and the default, each with what an error calls it.
    pub(super) fn type_parameter(
        &mut self,
        node: impl Node<'a>,
        name: &'a str,
        span: Span,
        parts: &[(Option<Expr<'a>>, &'static str)],
    ) {
        if let Some(names) = &mut self.only_mangle {
            names.insert(name);
        }
        self.bind(node, name, Flags::TYPE_PARAMETER | Flags::ASSIGNED, span);
        if name == "__classdict__" {
            self.fail(
                FindingKind::ReservedName,
                span,
                "reserved name '__classdict__' cannot be used for type parameter",
            );
        }
        for &(part, what) in parts {
            let Some(part) = part else { continue };
            let scope = self.open_for(part, ScopeKind::TypeVariable, name, part.span());
            self.share_class(scope);
            self.inside(scope, restricted(what), |this| this.visit_expr(part));
        }
    }

    pub(super) fn comprehension(&mut self, comprehension: Comprehension<'a>) {
        let Comprehension { node, generators, is_lazy, .. } = comprehension;
        self.check_closure("a comprehension", node.span());
        if let Some(first) = generators.first() {
            self.iterable(first.iter);
        }
        let scope = self.open_body(node, ScopeKind::Function, comprehension.name, node.span());
        self.store[scope].comprehension = true;
        self.imply(scope, ".0", Flags::PARAMETER);
        let context = Context { comprehension: Some(comprehension.noun), ..Context::default() };
        self.inside(scope, context, |this| {
            for (index, &generator) in generators.iter().enumerate() {
                this.place(generator, None);
                let around = mem::replace(&mut this.context.in_comprehension_target, true);
                this.visit_expr(generator.target);
                this.context.in_comprehension_target = around;
                if index > 0 {
                    this.iterable(generator.iter);
                }
                this.exprs(generator.ifs);
                this.block().coroutine |= generator.is_async != 0;
            }
            this.optional(comprehension.value);
            this.visit_expr(comprehension.element);
            if let (Some(inner), false) =
                (this.context.awaited_comprehension, this.block().coroutine)
            {
                this.fail(
                    FindingKind::MisplacedAwait,
                    inner,
                    "asynchronous comprehension inside a synchronous one",
                );
            }
        });
        self.store[scope].generator = is_lazy;
        if self.store[scope].coroutine && !is_lazy {
            self.await_comprehension(node.span());
        }
    }

    fn iterable(&mut self, iterable: Expr<'a>) {
        let around = mem::replace(&mut self.context.in_comprehension_iterable, true);
        descend(|| self.visit_expr(iterable));
        self.context.in_comprehension_iterable = around;
    }

    fn await_comprehension(&mut self, span: Span) {
        if !self.may_await() {
            self.fail(
                FindingKind::MisplacedAwait,
                span,
                "asynchronous comprehension outside of an asynchronous function",
            );
        } else if self.version < Version::V3_11 && self.block().comprehension {
            self.context.awaited_comprehension.get_or_insert(span);
        } else {
            self.block().coroutine = true;
        }
    }

    fn check_closure(&mut self, what: &str, span: Span) {
        let block = &self.store[self.scope];
        if self.version < Version::V3_13 && block.sees_class && block.kind != ScopeKind::Annotation
        {
            self.fail(
                FindingKind::UnsupportedSyntax,
                span,
                format_args!("{what} in a generic or a type alias of a class"),
            );
        }
    }

    pub(super) fn may_await(&self) -> bool {
        let block = &self.store[self.scope];
        block.coroutine || block.comprehension || self.awaits_at_top()
    }
}
