//! Which handler each instruction has, and how deep the stack is.

use super::graph::{ENTRY, Graph};
use crate::instruction::NONE;
use crate::opcode::Op::*;
use crate::opcode::resume;

impl Graph {
    /// Follows the `SETUP_` instructions and `POP_BLOCK`, which themselves get no handler.
    pub(super) fn assign_handlers(&mut self) {
        if !self.has_handlers {
            return;
        }
        // The handler on entry to each block.
        self.numbers.clear();
        self.numbers.resize(self.blocks.len(), NONE);
        self.visit(ENTRY);
        while let Some(id) = self.pending.pop() {
            let mut handler = self.numbers[id as usize];
            let mut yield_handler = NONE;
            for at in self.block(id).range() {
                let (op, arg) = self.code[at].pair();
                if op.has_target() {
                    self.enter_with(arg, handler);
                }
                match op {
                    SETUP_FINALLY | SETUP_WITH | SETUP_CLEANUP => {
                        let target = self.block_mut(arg);
                        (target.outer_handler, target.takes_offset) =
                            (handler, op != SETUP_FINALLY);
                        handler = arg;
                        continue;
                    }
                    POP_BLOCK => {
                        handler = self.block(handler).outer_handler;
                        self.code[at].clear();
                        continue;
                    }
                    YIELD_VALUE => yield_handler = handler,
                    RESUME
                        if yield_handler != NONE
                            && self.block(yield_handler).outer_handler == NONE =>
                    {
                        self.code[at].arg |= resume::UNGUARDED;
                    }
                    _ => {}
                }
                self.code[at].handler = handler;
            }
            if let Some(next) = self.follower(id) {
                self.enter_with(next, handler);
            }
        }
    }

    fn enter_with(&mut self, id: u32, handler: u32) {
        if !self.block(id).is_seen {
            self.numbers[id as usize] = handler;
            self.visit(id);
        }
    }

    /// Gives each block its depth, and returns the greatest that the stack reaches.
    pub(super) fn measure_stack(&mut self) -> u32 {
        let mut most = 0;
        self.reach(ENTRY, 0);
        while let Some(id) = self.pending.pop() {
            let mut depth = self.block(id).depth;
            for at in self.block(id).range() {
                let (op, arg) = self.code[at].pair();
                let after = depth + op.pushes(arg) - op.pops(arg);
                most = most.max(after);
                // The target of `END_ASYNC_FOR` only tells tools which loop has ended.
                if op.has_target() && op != END_ASYNC_FOR {
                    self.reach(arg, after);
                }
                if !op.sets_up_handler() {
                    depth = after;
                }
            }
            if let Some(next) = self.follower(id) {
                self.reach(next, depth);
            }
        }
        most as u32
    }

    fn reach(&mut self, id: u32, depth: i32) {
        if self.block(id).depth < 0 {
            self.block_mut(id).depth = depth.max(0);
            self.pending.push(id);
        }
    }
}
