//! Finds the loads of locals that need no reference of their own.
//!
//! A load may borrow if its block uses the value up, does not store it in a local, and leaves the
//! local alone until then.

use super::Slots;
use super::graph::{ENTRY, Graph};
use crate::instruction::{Instruction, NONE};
use crate::opcode::Op::*;

/// A value on the stack.
#[derive(Clone, Copy)]
struct Reference {
    /// The index in the block of the instruction that pushed it, or `NONE`.
    source: u32,
    local: u32,
}

const OTHER: Reference = Reference { source: NONE, local: NONE };

#[derive(Default)]
pub(super) struct Borrows {
    /// The top of the stack. What was on it when the block began is left out.
    stack: Vec<Reference>,
    /// For each instruction of the block, whether its value must be owned.
    owns: Vec<bool>,
    /// When each local last changed, on a clock that counts instructions.
    changed: Vec<u32>,
    /// The time of the block's first instruction.
    start: u32,
}

impl Borrows {
    #[inline(always)]
    fn push(&mut self, source: usize, local: u32) {
        self.stack.push(Reference { source: source as u32, local });
    }

    #[inline(always)]
    fn pop(&mut self) -> Reference {
        let top = self.stack.pop().unwrap_or(OTHER);
        if top.local != NONE && self.changed[top.local as usize] > self.start + top.source {
            self.own(top);
        }
        top
    }

    #[inline(always)]
    fn discard(&mut self, count: i32) {
        for _ in 0..count {
            self.pop();
        }
    }

    #[inline(always)]
    fn own(&mut self, reference: Reference) {
        if let Some(owns) = self.owns.get_mut(reference.source as usize) {
            *owns = true;
        }
    }

    fn change(&mut self, local: u32, at: usize) {
        self.changed[local as usize] = self.start + at as u32;
    }

    #[inline(always)]
    fn store(&mut self, local: u32, at: usize) {
        let value = self.pop();
        self.own(value);
        self.change(local, at);
    }

    /// The index of a value, counted from 1 at the top.
    fn at_depth(&mut self, depth: u32) -> usize {
        let missing = (depth as usize).saturating_sub(self.stack.len());
        if missing > 0 {
            self.stack.splice(..0, std::iter::repeat_n(OTHER, missing));
        }
        self.stack.len() - depth as usize
    }

    fn mark(&mut self, code: &mut [Instruction]) {
        self.owns.clear();
        self.owns.resize(code.len(), false);
        for (at, instruction) in code.iter().enumerate() {
            self.step(at, instruction);
        }
        while let Some(left) = self.stack.pop() {
            self.own(left);
        }
        self.start += code.len() as u32;
        for (instruction, _) in code.iter_mut().zip(&self.owns).filter(|&(_, owns)| !owns) {
            match instruction.op {
                LOAD_FAST => instruction.op = LOAD_FAST_BORROW,
                LOAD_FAST_LOAD_FAST => instruction.op = LOAD_FAST_BORROW_LOAD_FAST_BORROW,
                _ => {}
            }
        }
    }

    #[inline(always)]
    fn step(&mut self, at: usize, instruction: &Instruction) {
        let (op, arg) = instruction.pair();
        let (first, second) = (arg >> 4, arg & 15);
        match op {
            LOAD_FAST => self.push(at, arg),
            LOAD_FAST_LOAD_FAST => {
                self.push(at, first);
                self.push(at, second);
            }
            DELETE_FAST => self.change(arg, at),
            LOAD_FAST_AND_CLEAR => {
                self.change(arg, at);
                self.stack.push(OTHER);
            }
            STORE_FAST => self.store(arg, at),
            STORE_FAST_LOAD_FAST => {
                self.store(first, at);
                self.stack.push(OTHER);
            }
            STORE_FAST_STORE_FAST => {
                self.store(first, at);
                self.store(second, at);
            }
            COPY => {
                let index = self.at_depth(arg);
                self.stack.push(self.stack[index]);
            }
            SWAP => {
                let (index, top) = (self.at_depth(arg), self.stack.len() - 1);
                self.stack.swap(index, top);
            }
            // These leave their operands.
            FORMAT_SIMPLE | GET_ANEXT | GET_ITER | GET_LEN | IMPORT_FROM | MATCH_KEYS
            | MATCH_MAPPING | MATCH_SEQUENCE | WITH_EXCEPT_START => {
                (0..op.pushes(arg) - op.pops(arg)).for_each(|_| self.stack.push(OTHER));
            }
            DICT_MERGE | DICT_UPDATE | LIST_APPEND | LIST_EXTEND | MAP_ADD | RERAISE | SET_ADD
            | SET_UPDATE => self.discard(op.pops(arg) - op.pushes(arg)),
            END_SEND | SET_FUNCTION_ATTRIBUTE => {
                let top = self.pop();
                self.discard(op.pops(arg) - 1);
                self.stack.push(top);
            }
            CHECK_EXC_MATCH | SEND => {
                self.pop();
                self.stack.push(OTHER);
            }
            FOR_ITER => self.stack.push(OTHER),
            // The top value stays there, as the receiver of a method does.
            LOAD_ATTR | LOAD_SUPER_ATTR | LOAD_SPECIAL | PUSH_EXC_INFO => {
                let top = self.pop();
                self.discard(op.pops(arg) - 1);
                self.stack.push(OTHER);
                if op.pushes(arg) == 2 {
                    self.stack.push(top);
                }
            }
            _ => {
                self.discard(op.pops(arg));
                match op.pushes(arg) {
                    1 => self.stack.push(OTHER),
                    count => (0..count).for_each(|_| self.stack.push(OTHER)),
                }
            }
        }
    }
}

impl Graph {
    /// Blocks that only an exception leads to are not visited, and so never borrow.
    pub(super) fn borrow_loads(&mut self, slots: Slots) {
        if slots.all == 0 {
            return;
        }
        self.borrows.changed.clear();
        self.borrows.changed.resize(slots.all, 0);
        self.borrows.start = 0;
        self.forget_seen();
        self.visit(ENTRY);
        while let Some(id) = self.pending.pop() {
            let range = self.block(id).range();
            let body = &mut self.code[range];
            if body.iter().any(|it| matches!(it.op, LOAD_FAST | LOAD_FAST_LOAD_FAST)) {
                self.borrows.mark(body);
            }
            for next in [self.follower(id), self.jump_target(id)].into_iter().flatten() {
                self.visit(next);
            }
        }
    }
}
