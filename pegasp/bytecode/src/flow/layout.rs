//! The order of blocks, and the last steps to instructions that the interpreter has.

use super::graph::{ENTRY, Graph, each_block};
use crate::instruction::{Instruction, NONE, NOWHERE};
use crate::opcode::Op::*;
use crate::opcode::is_any;

impl Graph {
    /// Moves the blocks that only an exception leads to behind all the others.
    pub(super) fn move_cold_blocks(&mut self) {
        if !self.has_handlers {
            return;
        }
        self.forget_seen();
        self.visit(ENTRY);
        self.spread(false);
        for id in 0..self.blocks.len() as u32 {
            if self.block(id).is_handler {
                self.visit(id);
            }
        }
        self.spread(true);
        each_block!(self, id => {
            if self.block(id).is_cold && let Some(next) = self.follower(id) && self.block(next).is_warm {
                let way_back = self.insert_after(id);
                self.append(way_back, &[Instruction::new(JUMP_NO_INTERRUPT, next, NOWHERE)]);
                let way_back = self.block_mut(way_back);
                (way_back.is_cold, way_back.predecessors) = (true, 1);
            }
        });
        let (mut last, mut next) = (ENTRY, self.block(ENTRY).next);
        while next != NONE {
            if self.block(next).is_cold {
                self.pending.push(next);
            } else {
                self.block_mut(last).next = next;
                last = next;
            }
            next = self.block(next).next;
        }
        if self.pending.is_empty() {
            return;
        }
        for id in self.pending.drain(..).chain([NONE]) {
            self.blocks[last as usize].next = id;
            last = id;
        }
        self.drop_nops_and_idle_jumps();
    }

    /// Marks all that the pending blocks lead to with no exception, and that has no mark yet.
    fn spread(&mut self, is_cold: bool) {
        while let Some(id) = self.pending.pop() {
            let block = self.block_mut(id);
            (block.is_warm, block.is_cold) = (!is_cold, is_cold);
            for next in [self.follower(id), self.jump_target(id)].into_iter().flatten() {
                self.visit(next);
            }
        }
    }

    /// Spells out the jumps of `and` and `or`, which keep the value that they test.
    pub(super) fn expand_keeping_jumps(&mut self) {
        each_block!(self, id => {
            let Some(&jump) = self.last(id) else { continue };
            let op = match jump.op {
                JUMP_IF_FALSE => POP_JUMP_IF_FALSE,
                JUMP_IF_TRUE => POP_JUMP_IF_TRUE,
                _ => continue,
            };
            self.last_mut(id).set(COPY, 1);
            self.append(id, &[Instruction { op: TO_BOOL, arg: 0, ..jump }, Instruction { op, ..jump }]);
        });
    }

    pub(super) fn lower_pseudo_instructions(&mut self) {
        each_block!(self, id => {
            let block = &mut self.blocks[id as usize];
            for instruction in &mut self.code[block.range()] {
                let op = instruction.op;
                if !(op.sets_up_handler() | is_any!(op, LOAD_CLOSURE | STORE_FAST_MAYBE_NULL)) {
                    continue;
                }
                match op {
                    SETUP_FINALLY | SETUP_WITH | SETUP_CLEANUP => {
                        instruction.clear();
                        block.is_tidy = false;
                    }
                    LOAD_CLOSURE => instruction.op = LOAD_FAST,
                    STORE_FAST_MAYBE_NULL => instruction.op = STORE_FAST,
                    _ => {}
                }
            }
        });
        self.drop_nops_and_idle_jumps();
    }

    /// A conditional jump can only go forward, and `NOT_TAKEN` follows it.
    pub(super) fn turn_conditional_jumps_forward(&mut self) {
        self.forget_seen();
        each_block!(self, id => {
            self.block_mut(id).is_seen = true;
            let Some(&jump) = self.last(id) else { continue };
            let opposite = match jump.op {
                POP_JUMP_IF_FALSE => POP_JUMP_IF_TRUE,
                POP_JUMP_IF_TRUE => POP_JUMP_IF_FALSE,
                POP_JUMP_IF_NONE => POP_JUMP_IF_NOT_NONE,
                POP_JUMP_IF_NOT_NONE => POP_JUMP_IF_NONE,
                _ => continue,
            };
            let (next, added) = (self.block(id).next, self.insert_after(id));
            let not_taken = Instruction { op: NOT_TAKEN, arg: 0, ..jump };
            if self.block(jump.arg).is_seen {
                self.append(added, &[not_taken, Instruction { op: JUMP, ..jump }]);
                self.last_mut(id).set(opposite, next);
            } else {
                self.append(added, &[not_taken]);
            }
            self.block_mut(added).depth = self.block(jump.arg).depth;
        });
    }
}
