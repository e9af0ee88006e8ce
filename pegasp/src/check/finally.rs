//! Warns of a `return`, `break` or `continue` that leaves a `finally` block.

use std::mem;

use crate::analysis::shape::VisitAll;
use crate::analysis::{Draft, draft};
use crate::ast::{self, ExceptHandler, Expr, Mod, Stmt, Visitor, descend};
use crate::{FindingKind, Span, Stage};

pub(super) fn warnings(root: Mod<'_>) -> Vec<Draft> {
    let mut finder = Finder { in_finally: false, warnings: Vec::new() };
    finder.visit_mod(root);
    finder.warnings
}

struct Finder {
    /// Whether a `finally` is nearer than any function or loop. As in CPython, a loop hides a
    /// `return` too.
    in_finally: bool,
    warnings: Vec<Draft>,
}

impl Finder {
    fn body(&mut self, body: &[Stmt<'_>], in_finally: bool) {
        let around = mem::replace(&mut self.in_finally, in_finally);
        descend(|| self.stmts(body));
        self.in_finally = around;
    }

    fn repeat(&mut self, body: &[Stmt<'_>], orelse: &[Stmt<'_>]) {
        self.body(body, false);
        self.body(orelse, self.in_finally);
    }

    fn attempt(&mut self, [body, orelse, finalbody]: [&[Stmt]; 3], handlers: &[&ExceptHandler]) {
        self.body(body, self.in_finally);
        handlers.iter().for_each(|handler| self.body(handler.body, self.in_finally));
        self.body(orelse, self.in_finally);
        self.body(finalbody, true);
    }

    fn jump(&mut self, keyword: &str, span: Span) {
        if self.in_finally {
            self.warnings.push(draft(
                FindingKind::JumpInFinally,
                Stage::Compiler,
                span,
                format_args!("'{keyword}' in a 'finally' block"),
            ));
        }
    }
}

impl<'a> Visitor<'a> for Finder {
    fn visit_expr(&mut self, _: Expr<'a>) {}

    fn visit_function_def(&mut self, node: &'a ast::FunctionDef<'a>) {
        self.body(node.body, false);
    }

    fn visit_async_function_def(&mut self, node: &'a ast::AsyncFunctionDef<'a>) {
        self.body(node.body, false);
    }

    fn visit_for(&mut self, node: &'a ast::For<'a>) {
        self.repeat(node.body, node.orelse);
    }

    fn visit_async_for(&mut self, node: &'a ast::AsyncFor<'a>) {
        self.repeat(node.body, node.orelse);
    }

    fn visit_while(&mut self, node: &'a ast::While<'a>) {
        self.repeat(node.body, node.orelse);
    }

    fn visit_try(&mut self, node: &'a ast::Try<'a>) {
        self.attempt([node.body, node.orelse, node.finalbody], node.handlers);
    }

    fn visit_try_star(&mut self, node: &'a ast::TryStar<'a>) {
        self.attempt([node.body, node.orelse, node.finalbody], node.handlers);
    }

    fn visit_return(&mut self, node: &'a ast::Return<'a>) {
        self.jump("return", node.span);
    }

    fn visit_break(&mut self, node: &'a ast::Break) {
        self.jump("break", node.span);
    }

    fn visit_continue(&mut self, node: &'a ast::Continue) {
        self.jump("continue", node.span);
    }
}
