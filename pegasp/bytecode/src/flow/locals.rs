//! Loads and stores of local variables: which must check for a value, and which go in pairs.

use super::Slots;
use super::graph::{ENTRY, Graph, each_block};
use crate::instruction::NONE;
use crate::opcode::Op::*;
use crate::opcode::is_any;

/// The locals that are followed from block to block. For the rest, only a block's own stores count.
const FOLLOWED: u32 = u64::BITS;

impl Graph {
    pub(super) fn check_unbound_locals(&mut self, slots: Slots) {
        if slots.locals == 0 {
            return;
        }
        if slots.locals > FOLLOWED as usize {
            self.check_further_locals(slots.locals);
        }
        let below = |count: usize| 1u64.checked_shl(count as u32).map_or(u64::MAX, |bit| bit - 1);
        self.block_mut(ENTRY).unbound = below(slots.locals) & !below(slots.parameters);
        // Here `is_seen` means that a block is waiting for its turn.
        self.blocks.iter_mut().for_each(|block| block.is_seen = true);
        each_block!(self, id => {
            self.follow_unbound(id);
        });
        while let Some(id) = self.pending.pop() {
            self.follow_unbound(id);
        }
    }

    #[inline]
    fn follow_unbound(&mut self, id: u32) {
        self.block_mut(id).is_seen = false;
        let mut unbound = self.block(id).unbound;
        for at in self.block(id).range() {
            if self.code[at].handler != NONE {
                self.pass_unbound(self.code[at].handler, unbound);
            }
            let instruction = &mut self.code[at];
            let bit = 1u64.checked_shl(instruction.arg).unwrap_or(0);
            let (op, bit_if) = (instruction.op, |holds: bool| bit * u64::from(holds));
            if unbound & bit_if(op == LOAD_FAST) != 0 {
                instruction.op = LOAD_FAST_CHECK;
            }
            unbound &= !bit_if(is_any!(op, STORE_FAST | LOAD_FAST | LOAD_FAST_CHECK));
            unbound |=
                bit_if(is_any!(op, DELETE_FAST | LOAD_FAST_AND_CLEAR | STORE_FAST_MAYBE_NULL));
        }
        for next in [self.follower(id), self.jump_target(id)].into_iter().flatten() {
            self.pass_unbound(next, unbound);
        }
    }

    #[inline(always)]
    fn pass_unbound(&mut self, id: u32, unbound: u64) {
        if unbound & !self.block(id).unbound != 0 {
            self.block_mut(id).unbound |= unbound;
            self.visit(id);
        }
    }

    fn check_further_locals(&mut self, locals: usize) {
        // The block in which each is known to be bound.
        self.numbers.clear();
        self.numbers.resize(locals, NONE);
        each_block!(self, id => {
            let range = self.block(id).range();
            for instruction in self.code[range].iter_mut().filter(|it| it.arg >= FOLLOWED) {
                let Some(bound_in) = self.numbers.get_mut(instruction.arg as usize) else { continue };
                match instruction.op {
                    DELETE_FAST | LOAD_FAST_AND_CLEAR | STORE_FAST_MAYBE_NULL => *bound_in = NONE,
                    STORE_FAST => *bound_in = id,
                    LOAD_FAST if *bound_in != id => (instruction.op, *bound_in) = (LOAD_FAST_CHECK, id),
                    _ => {}
                }
            }
        });
    }

    /// Makes one instruction of two, where both slots fit in its argument.
    pub(super) fn pair_locals(&mut self, slots: Slots) {
        if slots.locals == 0 {
            return;
        }
        let mut has_changed = false;
        each_block!(self, id => {
            let (body, mut has_pairs) = (self.body_mut(id), false);
            for at in 1..body.len() {
                let (first, second) = (&body[at - 1], &body[at]);
                if !(is_any!(first.op, LOAD_FAST | STORE_FAST) & is_any!(second.op, LOAD_FAST | STORE_FAST)) {
                    continue;
                }
                let op = match (first.op, second.op) {
                    (LOAD_FAST, LOAD_FAST) => LOAD_FAST_LOAD_FAST,
                    (STORE_FAST, LOAD_FAST) => STORE_FAST_LOAD_FAST,
                    (STORE_FAST, STORE_FAST) => STORE_FAST_STORE_FAST,
                    _ => continue,
                };
                let lines = [first.at.line, second.at.line];
                if (lines[0] == lines[1] || lines[0] < 0 || lines[1] < 0) && (first.arg | second.arg) < 16 {
                    let arg = first.arg << 4 | second.arg;
                    body[at - 1].set(op, arg);
                    body[at].clear();
                    has_pairs = true;
                }
            }
            has_changed |= has_pairs;
            self.block_mut(id).is_tidy &= !has_pairs;
        });
        if has_changed {
            self.drop_nops();
        }
    }
}
