//! Gives lines to the instructions that the compiler added, and copies blocks so that each copy
//! can have the line that it is reached from.

use super::graph::{Graph, each_block};
use crate::instruction::{NOWHERE, Place};
use crate::opcode::Op::*;

/// The most instructions in an exit that is copied although it has lines.
const SMALL_EXIT: usize = 4;

impl Graph {
    fn has_no_line(&self, id: u32) -> bool {
        self.body(id).iter().all(|it| it.at.line < 0)
    }

    fn exits(&self, id: u32) -> bool {
        self.last(id).is_some_and(|last| last.op.exits())
    }

    /// Whether a tracer or a signal handler could find the frame in this block, with no line.
    fn needs_line(&self, id: u32) -> bool {
        self.has_no_line(id)
            && (self.exits(id) || self.body(id).iter().any(|it| it.op.can_be_interrupted()))
    }

    /// Replaces a jump by its target, if that is a small exit, or has no line and no follower.
    pub(super) fn inline_exits(&mut self) {
        let mut has_changed = self.blocks.len() > 1;
        while std::mem::take(&mut has_changed) {
            each_block!(self, id => {
                let Some(&jump) = self.last(id).filter(|last| last.op.always_jumps()) else { continue };
                let target = jump.arg;
                let is_bare = !self.falls_through(target) && self.has_no_line(target);
                // A tree that was built can have a loop without lines.
                let is_loop = target == id || self.jump_target(target) == Some(target);
                if is_loop || !(is_bare || self.exits(target) && self.body(target).len() <= SMALL_EXIT) {
                    continue;
                }
                self.last_mut(id).clear();
                self.append_copy(id, target);
                if (self.last_mut(id).op, jump.op) == (JUMP_NO_INTERRUPT, JUMP) {
                    self.last_mut(id).op = JUMP;
                }
                has_changed = true;
            });
        }
    }

    pub(super) fn resolve_lines(&mut self) {
        if self.blocks.len() > 1 {
            self.copy_shared_exits();
        }
        each_block!(self, id => {
            if self.block(id).is_empty() {
                continue;
            }
            let body = self.body_mut(id);
            if body[0].at.line == NOWHERE.line {
                body[0].at = NOWHERE;
            }
            for at in 1..body.len() {
                if body[at].at.line == NOWHERE.line {
                    body[at].at = body[at - 1].at;
                }
            }
            let last = body[body.len() - 1].at;
            if let Some(next) = self.follower(id) {
                self.hand_on(next, last);
            }
            if let Some(mut target) = self.jump_target(id) {
                while self.block(target).is_empty() && self.block(target).predecessors == 1 {
                    target = self.block(target).next;
                }
                self.hand_on(target, last);
            }
        });
    }

    #[inline]
    fn hand_on(&mut self, id: u32, place: Place) {
        if self.block(id).predecessors == 1
            && let Some(first) = self.body_mut(id).first_mut()
            && first.at.line == NOWHERE.line
        {
            first.at = place;
        }
    }

    fn copy_shared_exits(&mut self) {
        each_block!(self, id => {
            let Some(target) = self.jump_target(id) else { continue };
            let target = self.first_filled(target);
            if self.block(target).predecessors > 1 && self.needs_line(target) && !self.falls_through(target) {
                let copy = self.insert_after(target);
                self.append_copy(copy, target);
                self.last_mut(id).arg = copy;
                self.body_mut(copy)[0].at = self.last_mut(id).at;
                self.block_mut(target).predecessors -= 1;
                let copy = self.block_mut(copy);
                (copy.predecessors, copy.is_labelled) = (1, true);
            }
        });
        each_block!(self, id => {
            if !self.block(id).is_empty() && let Some(next) = self.follower(id) && self.needs_line(next) {
                self.body_mut(next)[0].at = self.last_mut(id).at;
            }
        });
    }
}
