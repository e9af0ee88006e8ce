//! What each node does to the symbol table. A node with no method here only has its children
//! visited.

use super::collect::{Collector, Context};
use super::store::TOP;
use super::{Flags, ScopeKind};
use crate::analysis::shape::VisitAll;
use crate::ast::{self, Expr, ExprContext, Node, Spanned, Visitor, descend};
use crate::future::FEATURES;
use crate::{FindingKind, Span, Version};

/// Visits nodes as usual, and notes the scope that each stands in.
macro_rules! placed {
    ($($method:ident: $node:ty),* $(,)?) => {$(
        #[inline]
        fn $method(&mut self, node: $node) {
            self.place(node, None);
            node.walk(self);
        }
    )*};
}

/// Visits statements that may not run to their end.
macro_rules! conditional {
    ($($method:ident: $node:ident),* $(,)?) => {$(
        fn $method(&mut self, node: &'a ast::$node<'a>) {
            self.with(Context { in_conditional: true, ..self.context }, |this| node.walk(this));
        }
    )*};
}

impl<'a> Visitor<'a> for Collector<'a> {
    placed! {
        visit_stmt: ast::Stmt<'a>,
        visit_expr: Expr<'a>,
        visit_pattern: ast::Pattern<'a>,
        visit_keyword: &'a ast::Keyword<'a>,
        visit_withitem: &'a ast::Withitem<'a>,
        visit_match_case: &'a ast::MatchCase<'a>,
    }

    conditional! {
        visit_if: If,
        visit_for: For,
        visit_while: While,
        visit_with: With,
        visit_match: Match,
    }

    fn visit_function_def(&mut self, node: &'a ast::FunctionDef<'a>) {
        self.function(node.into());
    }

    fn visit_async_function_def(&mut self, node: &'a ast::AsyncFunctionDef<'a>) {
        self.function(node.into());
    }

    fn visit_class_def(&mut self, node: &'a ast::ClassDef<'a>) {
        self.class(node);
    }

    fn visit_type_alias(&mut self, node: &'a ast::TypeAlias<'a>) {
        self.type_alias(node);
    }

    fn visit_ann_assign(&mut self, node: &'a ast::AnnAssign<'a>) {
        match node.target {
            Expr::Name(name) if node.simple != 0 => {
                if self.met_declaration && self.scope != TOP {
                    let flags = self.store.flags(self.scope, &self.key(name.id));
                    if flags.intersects(Flags::GLOBAL | Flags::NONLOCAL) {
                        let word =
                            if flags.contains(Flags::GLOBAL) { "global" } else { "nonlocal" };
                        let id = name.id;
                        self.fail(
                            FindingKind::InvalidDeclaration,
                            node.span,
                            format_args!("annotated name '{id}' can't be {word}"),
                        );
                    }
                }
                self.bind(name, name.id, Flags::ANNOTATED | Flags::ASSIGNED, name.span);
            }
            Expr::Name(name) if node.value.is_none() => {
                if self.version < Version::V3_14 {
                    self.forbid_debug(name.id, ExprContext::Store, name.span);
                }
                self.mention_unevaluated(name, Flags::empty());
            }
            target => self.visit_expr(target),
        }
        self.annotation(node.annotation);
        self.optional(node.value);
    }

    fn visit_async_for(&mut self, node: &'a ast::AsyncFor<'a>) {
        self.asynchronous("async for", node.span, |this| node.walk(this));
    }

    fn visit_async_with(&mut self, node: &'a ast::AsyncWith<'a>) {
        self.asynchronous("async with", node.span, |this| node.walk(this));
    }

    fn visit_try(&mut self, node: &'a ast::Try<'a>) {
        self.attempt([node.body, node.orelse, node.finalbody], node.handlers);
    }

    fn visit_try_star(&mut self, node: &'a ast::TryStar<'a>) {
        self.attempt([node.body, node.orelse, node.finalbody], node.handlers);
    }

    fn visit_except_handler(&mut self, node: &'a ast::ExceptHandler<'a>) {
        self.optional(node.r#type);
        self.capture(node, node.name, node.span);
        self.stmts(node.body);
    }

    fn visit_import(&mut self, node: &'a ast::Import<'a>) {
        if node.is_lazy.is_some_and(|flag| flag != 0) {
            self.lazy("import", node.span);
        }
        node.walk(self);
    }

    fn visit_import_from(&mut self, node: &'a ast::ImportFrom<'a>) {
        if node.is_lazy.is_some_and(|flag| flag != 0) {
            self.lazy("from ... import", node.span);
            if node.names.iter().any(|alias| alias.name == "*") {
                self.fail(
                    FindingKind::MisplacedImport,
                    node.span,
                    "lazy from ... import * is not allowed",
                );
            }
        }
        node.walk(self);
        if !self.future.is_import(node) {
            return;
        }
        self.future_imports += 1;
        if self.future_imports > self.future.imports.len() {
            self.fail(
                FindingKind::MisplacedImport,
                node.span,
                "from __future__ imports must occur at the beginning of the file",
            );
        } else if node.level.is_some_and(|dots| dots > 0)
            && !node.names.iter().all(|alias| FEATURES.contains(&alias.name))
        {
            // The parser has checked the imports that have no dots.
            self.fail(
                FindingKind::MisplacedImport,
                node.span,
                "relative import from a module named __future__",
            );
        }
    }

    fn visit_alias(&mut self, node: &'a ast::Alias<'a>) {
        let name = node.asname.unwrap_or(node.name);
        if name != "*" {
            let package = name.split_once('.').map_or(name, |(package, _)| package);
            return self.bind(node, package, Flags::IMPORTED, node.span);
        }
        self.place(node, None);
        if self.scope != TOP {
            self.fail(
                FindingKind::MisplacedImport,
                node.span,
                "import * only allowed at module level",
            );
        }
    }

    fn visit_global(&mut self, node: &'a ast::Global<'a>) {
        self.declare(node.names, Flags::GLOBAL, node.span);
    }

    fn visit_nonlocal(&mut self, node: &'a ast::Nonlocal<'a>) {
        self.declare(node.names, Flags::NONLOCAL, node.span);
    }

    #[inline]
    fn visit_name(&mut self, node: &'a ast::Name<'a>) {
        if self.context.unevaluated {
            return self.mention_unevaluated(node, Flags::USED);
        }
        let is_read = node.ctx == ExprContext::Load;
        if node.id == "__debug__" {
            self.forbid_debug(node.id, node.ctx, node.span);
            if self.is_compiling {
                return;
            }
        }
        let flags = if is_read { Flags::USED } else { Flags::ASSIGNED };
        let Some(symbol) = self.mention(node.id, flags, node.span) else { return };
        self.place(node, Some(symbol));
        if is_read && node.id == "super" && self.block().kind.is_function_like() {
            self.mention("__class__", Flags::USED, node.span);
        }
    }

    fn visit_attribute(&mut self, node: &'a ast::Attribute<'a>) {
        self.forbid_debug(node.attr, node.ctx, node.span);
        node.walk(self);
    }

    fn visit_call(&mut self, node: &'a ast::Call<'a>) {
        descend(|| {
            self.visit_expr(node.func);
            self.arguments(node.args, node.keywords);
        });
    }

    fn visit_named_expr(&mut self, node: &'a ast::NamedExpr<'a>) {
        self.unrestricted(FindingKind::MisplacedWalrus, "named expression", node.span);
        if self.context.in_comprehension_iterable {
            let place = "a comprehension iterable expression";
            self.fail(
                FindingKind::MisplacedWalrus,
                node.span,
                format_args!("assignment expression cannot be used in {place}"),
            );
        } else if let (Some(_), Expr::Name(target)) = (self.context.comprehension, node.target)
            && !target.id.is_empty()
            && !self.is_doubtful(target.span)
        {
            self.bind_outside_comprehension(target.id, target.span);
        }
        descend(|| self.exprs(&[node.value, node.target]));
    }

    fn visit_lambda(&mut self, node: &'a ast::Lambda<'a>) {
        self.lambda(node);
    }

    fn visit_list_comp(&mut self, node: &'a ast::ListComp<'a>) {
        self.comprehension(node.into());
    }

    fn visit_set_comp(&mut self, node: &'a ast::SetComp<'a>) {
        self.comprehension(node.into());
    }

    fn visit_dict_comp(&mut self, node: &'a ast::DictComp<'a>) {
        self.comprehension(node.into());
    }

    fn visit_generator_exp(&mut self, node: &'a ast::GeneratorExp<'a>) {
        self.comprehension(node.into());
    }

    fn visit_yield(&mut self, node: &'a ast::Yield<'a>) {
        self.suspend(node.value, node.span);
        self.block().yields_itself |= !self.is_doubtful(node.span);
    }

    fn visit_yield_from(&mut self, node: &'a ast::YieldFrom<'a>) {
        self.suspend(Some(node.value), node.span);
    }

    fn visit_await(&mut self, node: &'a ast::Await<'a>) {
        self.unrestricted(FindingKind::MisplacedAwait, "await expression", node.span);
        if !self.block().kind.is_function_like() && !self.awaits_at_top() {
            self.fail(FindingKind::MisplacedAwait, node.span, "'await' outside function");
        } else if !self.may_await() {
            self.fail(FindingKind::MisplacedAwait, node.span, "'await' outside async function");
        } else {
            self.block().coroutine = true;
        }
        node.walk(self);
    }

    fn visit_match_as(&mut self, node: &'a ast::MatchAs<'a>) {
        node.walk(self);
        self.capture(node, node.name, node.span);
    }

    fn visit_match_star(&mut self, node: &'a ast::MatchStar<'a>) {
        self.capture(node, node.name, node.span);
    }

    fn visit_match_mapping(&mut self, node: &'a ast::MatchMapping<'a>) {
        node.walk(self);
        self.capture(node, node.rest, node.span);
    }

    fn visit_match_class(&mut self, node: &'a ast::MatchClass<'a>) {
        descend(|| {
            self.visit_expr(node.cls);
            node.patterns.iter().for_each(|&pattern| self.visit_pattern(pattern));
            for (name, pattern) in node.kwd_attrs.iter().zip(node.kwd_patterns) {
                self.forbid_debug(name, ExprContext::Store, pattern.span());
            }
            node.kwd_patterns.iter().for_each(|&pattern| self.visit_pattern(pattern));
        });
    }

    fn visit_type_var(&mut self, node: &'a ast::TypeVar<'a>) {
        let bound = match node.bound {
            Some(Expr::Tuple(_)) => "a TypeVar constraint",
            _ => "a TypeVar bound",
        };
        let parts = [(node.bound, bound), (node.default_value, "a TypeVar default")];
        self.type_parameter(node, node.name, node.span, &parts);
    }

    fn visit_param_spec(&mut self, node: &'a ast::ParamSpec<'a>) {
        let parts = [(node.default_value, "a ParamSpec default")];
        self.type_parameter(node, node.name, node.span, &parts);
    }

    fn visit_type_var_tuple(&mut self, node: &'a ast::TypeVarTuple<'a>) {
        let parts = [(node.default_value, "a TypeVarTuple default")];
        self.type_parameter(node, node.name, node.span, &parts);
    }
}

impl<'a> Collector<'a> {
    /// The arguments of a call, or the bases of a class.
    pub(super) fn arguments(&mut self, args: &[Expr<'a>], keywords: &[&'a ast::Keyword<'a>]) {
        self.exprs(args);
        for keyword in keywords {
            self.forbid_debug(keyword.arg.unwrap_or_default(), ExprContext::Store, keyword.span);
        }
        keywords.iter().for_each(|keyword| self.visit_keyword(keyword));
    }

    fn attempt(&mut self, blocks: [&[ast::Stmt<'a>]; 3], handlers: &[&'a ast::ExceptHandler<'a>]) {
        let [body, orelse, finalbody] = blocks;
        let (before, after) =
            if self.version < Version::V3_13 { (orelse, &[][..]) } else { (&[][..], orelse) };
        self.with(Context { in_conditional: true, in_try: true, ..self.context }, |this| {
            this.stmts(body);
            this.stmts(before);
            handlers.iter().for_each(|handler| this.visit_except_handler(handler));
            this.stmts(after);
            this.stmts(finalbody);
        });
    }

    fn capture(&mut self, node: impl Node<'a>, name: Option<&'a str>, span: Span) {
        match name {
            Some(name) => self.bind(node, name, Flags::ASSIGNED, span),
            None => self.place(node, None),
        }
    }

    fn asynchronous(&mut self, keywords: &str, span: Span, visit: impl FnOnce(&mut Self)) {
        self.block().coroutine |= self.awaits_at_top();
        if !self.block().coroutine {
            self.fail(
                FindingKind::MisplacedAwait,
                span,
                format_args!("'{keywords}' outside async function"),
            );
        }
        self.with(Context { in_conditional: true, ..self.context }, visit);
    }

    fn lazy(&mut self, statement: &str, span: Span) {
        let place = match self.store[self.scope].kind {
            _ if self.context.in_try => "try/except blocks",
            ScopeKind::Function => "functions",
            ScopeKind::Class => "classes",
            _ => return,
        };
        self.fail(
            FindingKind::MisplacedImport,
            span,
            format_args!("lazy {statement} not allowed inside {place}"),
        );
    }

    fn unrestricted(&mut self, kind: FindingKind, what: &str, span: Span) {
        if let Some(scope) = self.context.restricted {
            self.fail(kind, span, format_args!("{what} cannot be used within {scope}"));
        }
    }

    fn suspend(&mut self, value: Option<Expr<'a>>, span: Span) {
        self.unrestricted(FindingKind::MisplacedYield, "yield expression", span);
        descend(|| self.optional(value));
        self.block().generator = true;
        if let Some(comprehension) = self.context.comprehension {
            self.fail(
                FindingKind::MisplacedYield,
                span,
                format_args!("'yield' inside {comprehension}"),
            );
        }
    }
}
