//! `try` and `with`.

use pegasp::Span;
use pegasp::ast::{self, ExceptHandler, ExprContext, Stmt, Withitem, descend};

use super::unwind::Frame;
use super::{Generator, Label};
use crate::instruction::{NOWHERE, Place};
use crate::opcode::Op::*;
use crate::opcode::named;
use crate::pool::Id;

/// A `try` with `except` or with `except*`.
#[derive(Clone, Copy)]
pub(super) struct Attempt<'a> {
    span: Span,
    body: &'a [Stmt<'a>],
    handlers: &'a [&'a ExceptHandler<'a>],
    orelse: &'a [Stmt<'a>],
    finalbody: &'a [Stmt<'a>],
    is_star: bool,
}

macro_rules! attempt {
    ($node:ident, $is_star:literal) => {
        impl<'a> From<&'a ast::$node<'a>> for Attempt<'a> {
            fn from(node: &'a ast::$node<'a>) -> Self {
                let ast::$node { span, body, handlers, orelse, finalbody, .. } = *node;
                Attempt { span, body, handlers, orelse, finalbody, is_star: $is_star }
            }
        }
    };
}

attempt!(Try, false);
attempt!(TryStar, true);

impl<'a> Generator<'a> {
    pub(super) fn attempt(&mut self, node: Attempt<'a>) {
        let at = self.at(node.span);
        if node.finalbody.is_empty() {
            return self.handled(at, node);
        }
        let [raised, end] = self.labels();
        self.jump(at, SETUP_FINALLY, raised);
        self.unit.frames.push(Frame::BeforeFinally(node.finalbody));
        if node.handlers.is_empty() {
            self.statements(node.body)
        } else {
            self.handled(at, node)
        }
        self.unit.frames.pop();
        self.emit(NOWHERE, POP_BLOCK, 0);
        self.statements(node.finalbody);
        self.jump(NOWHERE, JUMP_NO_INTERRUPT, end);
        let cleanup = self.begin_handling(NOWHERE, raised);
        self.repeat(Some(Frame::Finally), node.finalbody);
        self.emit(NOWHERE, RERAISE, 0);
        self.end_handling(cleanup);
        self.mark(end);
    }

    /// Makes the exception the current one. Gives the label for one that is raised meanwhile.
    fn begin_handling(&mut self, at: Place, raised: Label) -> Label {
        let cleanup = self.label();
        self.mark(raised);
        self.jump(at, SETUP_CLEANUP, cleanup);
        self.emit(at, PUSH_EXC_INFO, 0);
        cleanup
    }

    fn end_handling(&mut self, cleanup: Label) {
        self.mark(cleanup);
        self.emit_all(NOWHERE, &[(COPY, 3), (POP_EXCEPT, 0), (RERAISE, 1)]);
    }

    /// Deletes the name of a handler's exception, which the handler may have deleted itself.
    pub(super) fn unbind(&mut self, at: Place, name: Option<&str>) {
        if let Some(name) = name {
            self.load(at, Id::NONE);
            self.store_name(at, name);
            self.access(at, name, ExprContext::Del);
        }
    }

    /// All but the `finally`.
    fn handled(&mut self, at: Place, node: Attempt<'a>) {
        let [raised, end] = self.labels();
        self.jump(at, SETUP_FINALLY, raised);
        self.framed(Frame::Try, node.body);
        self.emit(NOWHERE, POP_BLOCK, 0);
        if !node.is_star {
            self.statements(node.orelse);
        }
        let after_body = if node.is_star { self.label() } else { end };
        self.jump(NOWHERE, JUMP_NO_INTERRUPT, after_body);
        let cleanup = self.begin_handling(NOWHERE, raised);
        if node.is_star {
            self.group_handlers(node.handlers, end);
        } else {
            node.handlers.iter().for_each(|handler| self.handler(handler, end));
        }
        self.emit(NOWHERE, RERAISE, 0);
        self.end_handling(cleanup);
        if node.is_star {
            self.mark(after_body);
            self.statements(node.orelse);
        }
        self.mark(end);
    }

    fn bind_exception(&mut self, at: Place, name: Option<&str>) {
        match name {
            Some(name) => self.store_name(at, name),
            None => self.emit(at, POP_TOP, 0),
        }
    }

    fn handler(&mut self, node: &'a ExceptHandler<'a>, end: Label) {
        let (at, [next, failed]) = (self.at(node), self.labels());
        if let Some(class) = node.r#type {
            self.expression(class);
            self.emit(at, CHECK_EXC_MATCH, 0);
            self.jump(at, POP_JUMP_IF_FALSE, next);
        }
        self.bind_exception(at, node.name);
        if node.name.is_some() {
            self.jump(at, SETUP_CLEANUP, failed);
        }
        self.framed(Frame::Handler(node.name), node.body);
        if node.name.is_some() {
            self.emit(NOWHERE, POP_BLOCK, 0);
        }
        self.emit_all(NOWHERE, &[(POP_BLOCK, 0), (POP_EXCEPT, 0)]);
        self.unbind(NOWHERE, node.name);
        self.jump(NOWHERE, JUMP_NO_INTERRUPT, end);
        if node.name.is_some() {
            self.mark(failed);
            self.unbind(NOWHERE, node.name);
            self.emit(NOWHERE, RERAISE, 1);
        }
        self.mark(next);
    }

    /// Each `except*` takes its part of the group. What they raise is collected in a list, with the
    /// rest of the group, and left on the stack as one exception unless there is none.
    fn group_handlers(&mut self, handlers: &'a [&'a ExceptHandler<'a>], end: Label) {
        for (index, &node) in handlers.iter().enumerate() {
            let (at, [unmatched, failed, handled, next]) = (self.at(node), self.labels());
            if index == 0 {
                self.emit_all(at, &[(BUILD_LIST, 0), (COPY, 2)]);
            }
            self.expressions(node.r#type.as_slice());
            self.emit_all(at, &[(CHECK_EG_MATCH, 0), (COPY, 1)]);
            self.jump(at, POP_JUMP_IF_NONE, unmatched);
            self.bind_exception(at, node.name);
            self.jump(at, SETUP_CLEANUP, failed);
            self.framed(Frame::Handler(node.name), node.body);
            self.emit(NOWHERE, POP_BLOCK, 0);
            self.unbind(NOWHERE, node.name);
            self.jump(NOWHERE, JUMP_NO_INTERRUPT, handled);
            self.mark(failed);
            self.unbind(NOWHERE, node.name);
            self.emit_all(NOWHERE, &[(LIST_APPEND, 3), (POP_TOP, 0)]);
            self.jump(NOWHERE, JUMP_NO_INTERRUPT, next);
            self.mark(handled);
            self.emit(NOWHERE, NOP, 0);
            self.jump(NOWHERE, JUMP_NO_INTERRUPT, next);
            self.mark(unmatched);
            self.emit(at, POP_TOP, 0);
            self.mark(next);
        }
        let [collected, reraise] = self.labels();
        self.emit(NOWHERE, LIST_APPEND, 1);
        self.jump(NOWHERE, JUMP_NO_INTERRUPT, collected);
        self.mark(collected);
        self.emit_all(NOWHERE, &[named!(INTRINSIC_2 "PREP_RERAISE_STAR"), (COPY, 1)]);
        self.jump(NOWHERE, POP_JUMP_IF_NOT_NONE, reraise);
        self.emit_all(NOWHERE, &[(POP_TOP, 0), (POP_BLOCK, 0), (POP_EXCEPT, 0)]);
        self.jump(NOWHERE, JUMP_NO_INTERRUPT, end);
        self.mark(reraise);
        self.emit_all(NOWHERE, &[(POP_BLOCK, 0), (SWAP, 2), (POP_EXCEPT, 0)]);
    }

    pub(super) fn with(
        &mut self,
        items: &'a [&'a Withitem<'a>],
        body: &'a [Stmt<'a>],
        is_async: bool,
    ) {
        let [item, rest @ ..] = items else { return self.statements(body) };
        let (at, [raised, suppressed, end]) = (self.at(item.context_expr), self.labels());
        let (enter, exit) = match is_async {
            true => (named!(SPECIAL "__aenter__"), named!(SPECIAL "__aexit__")),
            false => (named!(SPECIAL "__enter__"), named!(SPECIAL "__exit__")),
        };
        self.expression(item.context_expr);
        self.emit_all(at, &[(COPY, 1), exit, (SWAP, 2), (SWAP, 3), enter, (CALL, 0)]);
        if is_async {
            self.wait(at, AFTER_ENTER);
        }
        self.jump(at, SETUP_WITH, raised);
        self.unit.frames.push(Frame::With { at, is_async });
        match item.optional_vars {
            Some(target) => self.expression(target),
            None => self.emit(at, POP_TOP, 0),
        }
        descend(|| self.with(rest, body, is_async));
        self.unit.frames.pop();
        self.emit(if is_async { at } else { NOWHERE }, POP_BLOCK, 0);
        self.exit_normally(at, is_async);
        self.jump(at, JUMP, end);

        let cleanup = self.begin_handling(at, raised);
        self.emit(at, WITH_EXCEPT_START, 0);
        if is_async {
            self.wait(at, AFTER_EXIT);
        }
        self.emit(NOWHERE, TO_BOOL, 0);
        self.jump(NOWHERE, POP_JUMP_IF_TRUE, suppressed);
        self.emit(NOWHERE, RERAISE, 2);
        self.mark(suppressed);
        self.emit_all(
            NOWHERE,
            &[POP_TOP, POP_BLOCK, POP_EXCEPT, POP_TOP, POP_TOP, POP_TOP].map(|op| (op, 0)),
        );
        self.jump(NOWHERE, JUMP_NO_INTERRUPT, end);
        self.end_handling(cleanup);
        self.mark(end);
    }

    pub(super) fn exit_normally(&mut self, at: Place, is_async: bool) {
        (0..3).for_each(|_| self.load(at, Id::NONE));
        self.emit(at, CALL, 3);
        if is_async {
            self.wait(at, AFTER_EXIT);
        }
        self.emit(at, POP_TOP, 0);
    }
}

/// The arguments of `GET_AWAITABLE` that name the method in its error.
const AFTER_ENTER: u32 = 1;
const AFTER_EXIT: u32 = 2;
