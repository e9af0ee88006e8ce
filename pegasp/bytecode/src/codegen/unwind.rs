//! What `return`, `break` and `continue` must do for the statements that they leave.

use pegasp::Span;
use pegasp::ast::Stmt;

use super::{Generator, Label};
use crate::instruction::{NOWHERE, Place};
use crate::opcode::Op::*;

/// A part of a statement that the current one is in.
#[derive(Clone, Copy)]
pub(super) enum Frame<'a> {
    /// `held` counts the values that it keeps on the stack.
    Loop {
        start: Label,
        end: Label,
        held: u32,
    },
    /// The body of a `try` with handlers.
    Try,
    /// All that comes before this `finally` body.
    BeforeFinally(&'a [Stmt<'a>]),
    /// A `finally` body that an exception has led to.
    Finally,
    /// A `finally` body that a `return` with a value has led to.
    Returning,
    /// The body of a handler, with the name of its exception.
    Handler(Option<&'a str>),
    With {
        at: Place,
        is_async: bool,
    },
}

impl<'a> Generator<'a> {
    pub(super) fn framed(&mut self, frame: Frame<'a>, body: &'a [Stmt<'a>]) {
        self.unit.frames.push(frame);
        self.statements(body);
        self.unit.frames.pop();
    }

    /// Compiles a further copy of a `finally` body.
    pub(super) fn repeat(&mut self, frame: Option<Frame<'a>>, body: &'a [Stmt<'a>]) {
        self.repeating += 1;
        match frame {
            Some(frame) => self.framed(frame, body),
            None => self.statements(body),
        }
        self.repeating -= 1;
    }

    pub(super) fn is_in_try(&self) -> bool {
        let is_try =
            |it: &Frame| !matches!(it, Frame::Loop { .. } | Frame::With { .. } | Frame::Returning);
        self.unit.frames.iter().any(is_try)
    }

    /// `break` or `continue`
    pub(super) fn leave_iteration(&mut self, span: Span, is_break: bool) {
        let mut at = self.at(span);
        self.emit(at, NOP, 0);
        if let Some(frame @ Frame::Loop { start, end, .. }) = self.unwind(&mut at, false, true) {
            if is_break {
                self.leave_frame(frame, &mut at, false);
            }
            self.jump(at, JUMP, if is_break { end } else { start });
        }
    }

    /// Leaves all frames, or those inside the nearest loop, which it then gives. `keeps_top` spares
    /// the value on top of the stack.
    pub(super) fn unwind(
        &mut self,
        at: &mut Place,
        keeps_top: bool,
        stops_at_loop: bool,
    ) -> Option<Frame<'a>> {
        let frame = *self.unit.frames.last()?;
        if stops_at_loop && matches!(frame, Frame::Loop { .. }) {
            return Some(frame);
        }
        // A `finally` body is not inside its own `try`.
        self.unit.frames.pop();
        self.leave_frame(frame, at, keeps_top);
        let found = self.unwind(at, keeps_top, stops_at_loop);
        self.unit.frames.push(frame);
        found
    }

    fn leave_frame(&mut self, frame: Frame<'a>, at: &mut Place, keeps_top: bool) {
        let bury = |this: &mut Self, at: Place, depth: u32| {
            if keeps_top && depth > 0 {
                this.emit(at, SWAP, depth + 1);
            }
        };
        match frame {
            Frame::Loop { held, .. } => {
                bury(self, *at, held);
                (0..held).for_each(|_| self.emit(*at, POP_TOP, 0));
            }
            Frame::Try => self.emit(*at, POP_BLOCK, 0),
            Frame::BeforeFinally(body) => {
                self.emit(*at, POP_BLOCK, 0);
                self.repeat(keeps_top.then_some(Frame::Returning), body);
                *at = NOWHERE;
            }
            Frame::Finally | Frame::Returning => {
                bury(self, *at, 1);
                self.emit(*at, POP_TOP, 0);
                if matches!(frame, Frame::Finally) {
                    self.leave_frame(Frame::Handler(None), at, keeps_top);
                }
            }
            Frame::Handler(name) => {
                if name.is_some() {
                    self.emit(*at, POP_BLOCK, 0);
                }
                bury(self, *at, 1);
                self.emit_all(*at, &[(POP_BLOCK, 0), (POP_EXCEPT, 0)]);
                self.unbind(*at, name);
            }
            Frame::With { at: item_at, is_async } => {
                self.emit(item_at, POP_BLOCK, 0);
                bury(self, item_at, 2);
                bury(self, item_at, 1);
                self.exit_normally(item_at, is_async);
                *at = NOWHERE;
            }
        }
    }
}
