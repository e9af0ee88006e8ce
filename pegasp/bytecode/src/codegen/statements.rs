//! Statements, but for definitions, imports, `match` and those that handle exceptions.

use pegasp::ast::{self, Expr, ExprContext, Stmt, descend};

use super::unit::UnitKind;
use super::unwind::Frame;
use super::{Generator, Label};
use crate::instruction::{NOWHERE, Place};
use crate::opcode::Op::*;
use crate::opcode::named;
use crate::pool::Id;

impl<'a> Generator<'a> {
    pub(super) fn statements(&mut self, body: &'a [Stmt<'a>]) {
        descend(|| body.iter().for_each(|&statement| self.statement(statement)));
    }

    fn statement(&mut self, statement: Stmt<'a>) {
        if self.repeating > 0 && !self.count_repeats(1) {
            return;
        }
        match statement {
            Stmt::Expr(node) => self.expression_statement(node),
            Stmt::Assign(node) => {
                self.expression(node.value);
                for (index, &target) in node.targets.iter().enumerate() {
                    if index + 1 < node.targets.len() {
                        let at = self.at(node);
                        self.emit(at, COPY, 1);
                    }
                    self.expression(target);
                }
            }
            Stmt::AugAssign(node) => self.augmented_assignment(node),
            Stmt::AnnAssign(node) => self.annotated_assignment(node),
            Stmt::Delete(node) => self.expressions(node.targets),
            Stmt::Return(node) => self.return_statement(node),
            Stmt::Raise(node) => {
                let operands = [node.exc, node.cause];
                operands.into_iter().flatten().for_each(|operand| self.expression(operand));
                let at = self.at(node);
                self.emit(at, RAISE_VARARGS, operands.iter().flatten().count() as u32);
            }
            Stmt::Assert(node) => self.assertion(node),
            Stmt::Pass(node) => {
                let at = self.at(node);
                self.emit(at, NOP, 0);
            }
            Stmt::Break(node) => self.leave_iteration(node.span, true),
            Stmt::Continue(node) => self.leave_iteration(node.span, false),
            Stmt::Global(_) | Stmt::Nonlocal(_) => {}
            Stmt::Import(node) => self.import(node),
            Stmt::ImportFrom(node) => self.import_from(node),
            Stmt::FunctionDef(node) => self.function(node.into()),
            Stmt::AsyncFunctionDef(node) => self.function(node.into()),
            Stmt::ClassDef(node) => self.class(node),
            Stmt::TypeAlias(node) => self.type_alias(node),
            _ => {
                self.unit.conditional_depth += 1;
                self.compound_statement(statement);
                self.unit.conditional_depth -= 1;
            }
        }
    }

    fn compound_statement(&mut self, statement: Stmt<'a>) {
        match statement {
            Stmt::If(node) => self.if_statement(node),
            Stmt::While(node) => self.while_loop(node),
            Stmt::For(node) => self.for_loop(node),
            Stmt::AsyncFor(node) => self.async_for_loop(node),
            Stmt::With(node) => self.with(node.items, node.body, false),
            Stmt::AsyncWith(node) => self.with(node.items, node.body, true),
            Stmt::Try(node) => self.attempt(node.into()),
            Stmt::TryStar(node) => self.attempt(node.into()),
            Stmt::Match(node) => self.match_statement(node),
            other => self.refuse(other),
        }
    }

    fn expression_statement(&mut self, node: &'a ast::ExprStmt<'a>) {
        if self.is_interactive && self.unit.kind == UnitKind::Module {
            self.expression(node.value);
            let at = self.at(node);
            self.emit_all(at, &[named!(INTRINSIC_1 "PRINT")]);
        } else if self.constant_of(node.value).is_some() {
            let at = self.at(node);
            return self.emit(at, NOP, 0);
        } else {
            self.expression(node.value);
        }
        self.emit(NOWHERE, POP_TOP, 0);
    }

    fn augmented_assignment(&mut self, node: &'a ast::AugAssign<'a>) {
        let (whole, at) = (self.at(node), self.at(node.target));
        let operate = |this: &mut Self| {
            this.expression(node.value);
            this.operator(whole, node.op, true);
        };
        match node.target {
            Expr::Name(target) => {
                self.load_name(at, target.id);
                operate(self);
                self.access(at, target.id, ExprContext::Store);
            }
            Expr::Attribute(target) => {
                self.expression(target.value);
                self.emit(at, COPY, 1);
                let (at, name) = (self.at_attribute(at, target), self.attribute_index(target.attr));
                self.emit(at, LOAD_ATTR, name << 1);
                operate(self);
                self.emit_all(at, &[(SWAP, 2), (STORE_ATTR, name)]);
            }
            Expr::Subscript(target) => {
                self.expression(target.value);
                if self.index_or_bounds(target.slice) {
                    self.emit_all(at, &[(COPY, 3), (COPY, 3), (COPY, 3), (BINARY_SLICE, 0)]);
                    operate(self);
                    self.emit_all(at, &[(SWAP, 4), (SWAP, 3), (SWAP, 2), (STORE_SLICE, 0)]);
                } else {
                    self.emit_all(at, &[(COPY, 2), (COPY, 2), named!(BINARY_OP "[]")]);
                    operate(self);
                    self.emit_all(at, &[(SWAP, 3), (SWAP, 2), (STORE_SUBSCR, 0)]);
                }
            }
            other => self.refuse(other),
        }
    }

    fn return_statement(&mut self, node: &'a ast::Return<'a>) {
        let mut at = self.at(node);
        // A constant is loaded last, so that nothing has to be kept while blocks are left.
        let constant = node.value.map_or(Some(ast::Value::None), |value| self.constant_of(value));
        let value_at = node.value.map(|value| self.at(value));
        let on_same_line = value_at.filter(|it| it.line == at.line);
        if let (Some(value), None) = (node.value, constant) {
            self.expression(value);
        } else if let Some(value_at) = value_at {
            self.emit(value_at, NOP, 0);
            at = on_same_line.unwrap_or(at);
        }
        if on_same_line.is_none() {
            self.emit(at, NOP, 0);
        }
        self.unwind(&mut at, constant.is_none(), false);
        if let Some(constant) = constant {
            self.load_value(at, constant);
        }
        self.emit(at, RETURN_VALUE, 0);
    }

    fn assertion(&mut self, node: &'a ast::Assert<'a>) {
        if self.level > 0 {
            return;
        }
        let (at, end) = (self.at(node), self.label());
        self.jump_if(node.test, true, end);
        self.emit_all(at, &[named!(COMMON "AssertionError")]);
        if let Some(message) = node.msg {
            self.expression(message);
            self.emit(at, CALL, 0);
        }
        let at = self.at(node.test);
        self.emit(at, RAISE_VARARGS, 1);
        self.mark(end);
    }

    fn if_statement(&mut self, node: &'a ast::If<'a>) {
        let otherwise = self.label();
        self.jump_if(node.test, false, otherwise);
        self.statements(node.body);
        if node.orelse.is_empty() {
            return self.mark(otherwise);
        }
        let end = self.label();
        self.jump(NOWHERE, JUMP_NO_INTERRUPT, end);
        self.mark(otherwise);
        self.statements(node.orelse);
        self.mark(end);
    }

    /// The body of a loop that keeps some values on the stack.
    fn loop_body(&mut self, body: &'a [Stmt<'a>], start: Label, end: Label, held: u32) {
        self.framed(Frame::Loop { start, end, held }, body);
        self.jump(NOWHERE, JUMP, start);
    }

    fn while_loop(&mut self, node: &'a ast::While<'a>) {
        let [start, otherwise, end] = self.labels();
        self.mark(start);
        self.jump_if(node.test, false, otherwise);
        self.loop_body(node.body, start, end, 0);
        self.mark(otherwise);
        self.statements(node.orelse);
        self.mark(end);
    }

    fn for_loop(&mut self, node: &'a ast::For<'a>) {
        let [start, exhausted, end] = self.labels();
        self.expression(node.iter);
        let at = self.at(node.iter);
        self.emit(at, GET_ITER, 0);
        self.mark(start);
        self.jump(at, FOR_ITER, exhausted);
        let at = self.at(node.target);
        self.emit(at, NOP, 0);
        self.expression(node.target);
        self.loop_body(node.body, start, end, 2);
        self.end_for(exhausted);
        self.statements(node.orelse);
        self.mark(end);
    }

    pub(super) fn end_for(&mut self, exhausted: Label) {
        self.mark(exhausted);
        self.emit_all(NOWHERE, &[(END_FOR, 0), (POP_ITER, 0)]);
    }

    fn async_for_loop(&mut self, node: &'a ast::AsyncFor<'a>) {
        let [start, exhausted, end] = self.labels();
        let (at, iterable_at) = (self.at(node), self.at(node.iter));
        self.expression(node.iter);
        self.emit(iterable_at, GET_AITER, 0);
        self.mark(start);
        let send = self.await_next(at, exhausted);
        self.emit(at, NOT_TAKEN, 0);
        self.expression(node.target);
        self.loop_body(node.body, start, end, 1);
        self.mark(exhausted);
        self.jump(iterable_at, END_ASYNC_FOR, send);
        self.statements(node.orelse);
        self.mark(end);
    }

    /// Waits for the next item of an asynchronous iterator. Gives the label of the `SEND`.
    pub(super) fn await_next(&mut self, at: Place, exhausted: Label) -> Label {
        self.jump(at, SETUP_FINALLY, exhausted);
        self.emit_all(at, &[(GET_ANEXT, 0), (PUSH_NULL, 0)]);
        self.load(at, Id::NONE);
        let send = self.delegate(at, true);
        self.emit(at, POP_BLOCK, 0);
        send
    }
}
