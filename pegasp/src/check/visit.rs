//! What is checked at each node. A node with no method here only has its children visited.

use super::blocks::{Block, Jump, Try};
use super::checker::{Checker, repetitions};
use super::literals::is_constant;
use super::patterns::MAX_BEFORE_STAR;
use crate::analysis::shape::VisitAll;
use crate::ast::{self, Expr, ExprContext, Spanned, Value, Visitor, descend};
use crate::{FindingKind, Span};

impl<'a> Visitor<'a> for Checker<'a> {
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
        self.type_parameters(node.type_params);
        self.lazily(|this| this.visit_expr(node.value));
    }

    fn visit_assign(&mut self, node: &'a ast::Assign<'a>) {
        self.visit_expr(node.value);
        self.exprs(node.targets);
    }

    fn visit_ann_assign(&mut self, node: &'a ast::AnnAssign<'a>) {
        self.annotated(node);
    }

    fn visit_for(&mut self, node: &'a ast::For<'a>) {
        self.repeat(node.span, &[node.iter, node.target], [node.body, node.orelse]);
    }

    fn visit_async_for(&mut self, node: &'a ast::AsyncFor<'a>) {
        self.visit_expr(node.iter);
        self.repeat(node.span, &[node.target], [node.body, node.orelse]);
    }

    fn visit_while(&mut self, node: &'a ast::While<'a>) {
        self.repeat(node.span, &[node.test], [node.body, node.orelse]);
    }

    fn visit_with(&mut self, node: &'a ast::With<'a>) {
        self.with(node.items, node.body);
    }

    fn visit_async_with(&mut self, node: &'a ast::AsyncWith<'a>) {
        self.with(node.items, node.body);
    }

    fn visit_try(&mut self, node: &'a ast::Try<'a>) {
        let ast::Try { span, body, handlers, orelse, finalbody, .. } = *node;
        self.attempt(&Try { span, is_star: false, body, handlers, orelse, finalbody });
    }

    fn visit_try_star(&mut self, node: &'a ast::TryStar<'a>) {
        let ast::TryStar { span, body, handlers, orelse, finalbody, .. } = *node;
        self.attempt(&Try { span, is_star: true, body, handlers, orelse, finalbody });
    }

    fn visit_match(&mut self, node: &'a ast::Match<'a>) {
        self.visit_expr(node.subject);
        descend(|| self.cases(node.cases));
    }

    fn visit_return(&mut self, node: &'a ast::Return<'a>) {
        if !self.unit.is_function {
            self.fail(FindingKind::MisplacedJump, node.span, "'return' outside function");
        } else if node.value.is_some() && self.unit.is_async_generator {
            self.fail(
                FindingKind::MisplacedJump,
                node.span,
                "'return' with value in async generator",
            );
        }
        self.optional(node.value);
        self.return_through_blocks(node);
    }

    fn visit_break(&mut self, node: &'a ast::Break) {
        if !self.leave(Jump::InLoop, node.span, false) {
            self.fail(FindingKind::MisplacedJump, node.span, "'break' outside loop");
        }
    }

    fn visit_continue(&mut self, node: &'a ast::Continue) {
        if !self.leave(Jump::InLoop, node.span, false) {
            self.fail(FindingKind::MisplacedJump, node.span, "'continue' not properly in loop");
        }
    }

    fn visit_assert(&mut self, node: &'a ast::Assert<'a>) {
        if let Expr::Tuple(ast::Tuple { elts: [_, ..], .. })
        | Expr::Constant(ast::Constant { value: Value::Tuple([_, ..]), .. }) = node.test
        {
            self.warn(
                FindingKind::AssertTuple,
                node.span,
                "assertion is always true, perhaps remove parentheses?",
            );
        }
        node.walk(self);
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
        if !self.unit.is_function {
            self.fail(FindingKind::MisplacedYield, node.span, "'yield' outside function");
        }
        node.walk(self);
    }

    fn visit_yield_from(&mut self, node: &'a ast::YieldFrom<'a>) {
        if !self.unit.is_function {
            self.fail(FindingKind::MisplacedYield, node.span, "'yield from' outside function");
        } else if self.unit.is_async {
            self.fail(FindingKind::MisplacedYield, node.span, "'yield from' inside async function");
        }
        node.walk(self);
    }

    fn visit_compare(&mut self, node: &'a ast::Compare<'a>) {
        self.check_identity(node);
        node.walk(self);
    }

    fn visit_call(&mut self, node: &'a ast::Call<'a>) {
        self.distinct_keywords(node.keywords);
        self.check_callee(node.func);
        descend(|| {
            self.visit_expr(node.func);
            self.arguments(node.args, node.keywords);
        });
    }

    fn visit_subscript(&mut self, node: &'a ast::Subscript<'a>) {
        self.check_subscript(node);
        node.walk(self);
    }

    fn visit_dict(&mut self, node: &'a ast::Dict<'a>) {
        descend(|| {
            for (&key, &value) in node.keys.iter().zip(node.values) {
                self.optional(key);
                self.visit_expr(value);
            }
        });
    }

    fn visit_set(&mut self, node: &'a ast::Set<'a>) {
        self.sequence(node.elts, ExprContext::Load, node.span);
    }

    fn visit_list(&mut self, node: &'a ast::List<'a>) {
        self.sequence(node.elts, node.ctx, node.span);
    }

    fn visit_tuple(&mut self, node: &'a ast::Tuple<'a>) {
        self.sequence(node.elts, node.ctx, node.span);
    }

    /// Where a star is allowed, [`Checker::unpackable`] steps over it.
    fn visit_starred(&mut self, node: &'a ast::Starred<'a>) {
        let message = match node.ctx {
            ExprContext::Store => "starred assignment target must be in a list or tuple",
            _ => "can't use starred expression here",
        };
        self.fail(FindingKind::MisplacedStar, node.span, message);
        node.walk(self);
    }
}

impl<'a> Checker<'a> {
    /// Visits an expression that may have a star.
    #[inline]
    pub(super) fn unpackable(&mut self, node: Expr<'a>) {
        self.visit_expr(node.as_starred().map_or(node, |starred| starred.value));
    }

    fn sequence(&mut self, items: &[Expr<'a>], context: ExprContext, span: Span) {
        if context == ExprContext::Store {
            let mut stars = (0..items.len()).filter(|&at| matches!(items[at], Expr::Starred(_)));
            if stars.next().is_some_and(|at| at > MAX_BEFORE_STAR) {
                self.fail(
                    FindingKind::MisplacedStar,
                    span,
                    "too many expressions in star-unpacking assignment",
                );
            } else if stars.next().is_some() {
                self.fail(
                    FindingKind::MisplacedStar,
                    span,
                    "multiple starred expressions in assignment",
                );
            }
        }
        descend(|| match context {
            ExprContext::Del => self.exprs(items),
            _ => items.iter().for_each(|&item| self.unpackable(item)),
        });
    }

    pub(super) fn arguments(&mut self, args: &[Expr<'a>], keywords: &[&'a ast::Keyword<'a>]) {
        args.iter().for_each(|&arg| self.unpackable(arg));
        keywords.iter().for_each(|keyword| self.visit_expr(keyword.value));
    }

    #[inline]
    pub(super) fn distinct_keywords(&mut self, keywords: &[&'a ast::Keyword<'a>]) {
        for index in repetitions(keywords.iter().map(|keyword| keyword.arg)) {
            let name = keywords[index].arg.unwrap_or_default();
            self.fail(
                FindingKind::RepeatedKeyword,
                keywords[index].span,
                format_args!("keyword argument repeated: {name}"),
            );
        }
    }

    fn return_through_blocks(&mut self, node: &'a ast::Return<'a>) {
        let blocks = &self.blocks[self.unit.outer_blocks..];
        if !self.unit.is_function
            || !blocks.iter().any(|it| matches!(it, Block::Finally(_) | Block::GroupHandlers))
        {
            return;
        }
        let constant = node.value.filter(|&value| is_constant(value));
        // A constant on the line of its `return` stands for the statement. Only an `except*` asks
        // for the place, which spares other files the search for their lines.
        let line = |span: Span| self.tree.location(span).lineno;
        let span = constant.map(|it| it.span()).filter(|&it| {
            blocks.iter().any(|it| matches!(it, Block::GroupHandlers))
                && line(it) == line(node.span)
        });
        self.leave(
            Jump::Return,
            span.unwrap_or(node.span),
            node.value.is_some() && constant.is_none(),
        );
    }
}
