//! Removes what has no effect.

use super::graph::{ENTRY, Graph, each_block};
use crate::instruction::NONE;
use crate::opcode::Op::*;

impl Graph {
    /// Also counts the predecessors of each block.
    pub(super) fn empty_unreachable(&mut self) {
        self.blocks.iter_mut().for_each(|block| block.predecessors = 0);
        self.count_way_into(ENTRY);
        while let Some(id) = self.pending.pop() {
            if let Some(next) = self.follower(id) {
                self.count_way_into(next);
            }
            let range = self.block(id).range();
            let first = if self.has_handlers {
                range.start
            } else {
                range.end.saturating_sub(1).max(range.start)
            };
            for at in first..range.end {
                if self.code[at].op.has_target() {
                    self.count_way_into(self.code[at].arg);
                }
            }
        }
        for block in self.blocks.iter_mut().filter(|block| block.predecessors == 0) {
            (block.end, block.is_handler) = (block.start, false);
        }
    }

    #[inline(always)]
    fn count_way_into(&mut self, id: u32) {
        self.block_mut(id).predecessors += 1;
        if self.block(id).predecessors == 1 {
            self.pending.push(id);
        }
    }

    /// Removes the `NOP`s whose line a neighbour has, or can take. Tells whether there were any.
    #[inline(always)]
    fn drop_nops_of(&mut self, id: u32) -> bool {
        !self.block(id).is_tidy && self.tidy(id)
    }

    fn tidy(&mut self, id: u32) -> bool {
        let range = self.block(id).range();
        self.block_mut(id).is_tidy = true;
        let Some(first) = self.body(id).iter().position(|it| it.op == NOP) else { return false };
        let mut kept = range.start + first;
        for at in range.start + first..range.end {
            let mut instruction = self.code[at];
            if instruction.op == NOP {
                instruction.arg = 0;
                let line = instruction.at.line;
                if line < 0 || kept > range.start && self.code[kept - 1].at.line == line {
                    continue;
                }
                if at + 1 == range.end {
                    if self.first_line_after(id) == Some(line) {
                        continue;
                    }
                } else if self.code[at + 1].at.line == line {
                    continue;
                } else if self.code[at + 1].at.line < 0 {
                    self.code[at + 1].at = instruction.at;
                    continue;
                }
                self.block_mut(id).is_tidy = false;
            }
            self.code[kept] = instruction;
            kept += 1;
        }
        self.block_mut(id).end = kept as u32;
        kept < range.end
    }

    fn first_line_after(&self, id: u32) -> Option<i32> {
        let next = Some(self.first_filled(self.block(id).next)).filter(|&next| next != NONE)?;
        self.body(next).iter().find(|it| it.op != NOP || it.at.line >= 0).map(|it| it.at.line)
    }

    pub(super) fn drop_nops(&mut self) -> bool {
        let mut has_changed = false;
        each_block!(self, id => {
            has_changed |= self.drop_nops_of(id);
        });
        has_changed
    }

    /// Removes a constant or a copy that is popped at once.
    pub(super) fn drop_nops_and_unused_values(&mut self) {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            let mut previous: Option<(u32, usize)> = None;
            each_block!(self, id => {
                self.drop_nops_of(id);
                if self.block(id).is_labelled {
                    previous = None;
                }
                for at in self.block(id).range() {
                    if self.code[at].op == POP_TOP
                        && let Some((block, before)) = previous
                        && matches!(self.code[before].pair(), (LOAD_CONST, _) | (COPY, 1))
                    {
                        self.code[before].clear();
                        self.code[at].clear();
                        self.block_mut(block).is_tidy = false;
                        self.block_mut(id).is_tidy = false;
                        has_changed = true;
                    }
                    previous = Some((id, at));
                }
            });
        }
    }

    /// Also removes the jumps to where the code would go anyway.
    pub(super) fn drop_nops_and_idle_jumps(&mut self) {
        loop {
            let mut has_changed = self.drop_nops();
            each_block!(self, id => {
                if let Some(jump) = self.last(id).filter(|last| last.op.always_jumps())
                    && self.first_filled(jump.arg) == self.first_filled(self.block(id).next)
                {
                    self.last_mut(id).clear();
                    self.block_mut(id).is_tidy = false;
                    has_changed = true;
                }
            });
            if !has_changed {
                break;
            }
        }
    }
}
