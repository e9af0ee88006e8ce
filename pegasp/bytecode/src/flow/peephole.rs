//! One sweep over each block that improves an instruction by its neighbours.

use super::graph::{Graph, each_block};
use super::{Constants, swaps};
use crate::fold;
use crate::instruction::Instruction;
use crate::opcode::Op::{self, *};
use crate::opcode::{COMPARE_AS_BOOL, is_any, named};

impl Graph {
    pub(super) fn simplify(&mut self, constants: &mut Constants) {
        // Tests come first everywhere, so `if 1 + 1:` keeps its own.
        each_block!(self, id => {
            let body = self.body_mut(id);
            for at in 1..body.len() {
                let is_test = is_any!(
                    body[at].op,
                    POP_JUMP_IF_FALSE | POP_JUMP_IF_TRUE | JUMP_IF_FALSE | JUMP_IF_TRUE | TO_BOOL | IS_OP
                );
                if is_test & (body[at - 1].op == LOAD_CONST) {
                    constants.resolve_test(body, at - 1);
                }
            }
        });
        each_block!(self, id => {
            let body = self.body_mut(id);
            let mut has_swaps = false;
            for at in 0..body.len() {
                has_swaps |= body[at].op == SWAP;
                if may_improve(body[at].op) {
                    improve(body, at, constants);
                }
            }
            while self.thread_jump(id) {}
            if has_swaps {
                swaps::reduce(self.body_mut(id));
            }
        });
    }

    /// Lets a jump to a jump go straight to where that goes. Tells whether it did.
    #[inline]
    fn thread_jump(&mut self, id: u32) -> bool {
        let Some(target) = self.jump_target(id) else { return false };
        let Some(&second) = self.body(target).first() else { return false };
        let first = self.last_mut(id).op;
        let op = match (first, second.op) {
            (JUMP_IF_FALSE, JUMP_IF_TRUE) | (JUMP_IF_TRUE, JUMP_IF_FALSE) => {
                self.last_mut(id).arg = self.block(target).next;
                return true;
            }
            (JUMP | JUMP_NO_INTERRUPT, JUMP) => JUMP,
            (JUMP | JUMP_NO_INTERRUPT, JUMP_NO_INTERRUPT)
            | (JUMP_IF_FALSE, JUMP | JUMP_IF_FALSE)
            | (JUMP_IF_TRUE, JUMP | JUMP_IF_TRUE)
            | (
                POP_JUMP_IF_FALSE | POP_JUMP_IF_TRUE | POP_JUMP_IF_NONE | POP_JUMP_IF_NOT_NONE,
                JUMP,
            ) => first,
            _ => return false,
        };
        if second.arg == target {
            return false;
        }
        self.last_mut(id).clear();
        let handler = self.last_mut(id).handler;
        self.append(id, &[Instruction { op, handler, ..second }]);
        true
    }
}

/// Whether [`improve`] has an arm for it.
#[inline(always)]
fn may_improve(op: Op) -> bool {
    is_any!(op, BUILD_TUPLE | BUILD_LIST | BUILD_SET | LIST_APPEND | SET_ADD | STORE_FAST | SWAP)
        | is_any!(op, LOAD_GLOBAL | COMPARE_OP | IS_OP | CONTAINS_OP | TO_BOOL | BINARY_OP)
        | is_any!(op, UNARY_NOT | UNARY_INVERT | UNARY_NEGATIVE | CALL_INTRINSIC_1)
}

#[inline(always)]
fn improve(code: &mut [Instruction], at: usize, constants: &mut Constants) {
    let (op, arg) = code[at].pair();
    let (next, next_arg) = code.get(at + 1).map_or((NOP, 0), Instruction::pair);
    let mut merge_into_next = |op, arg| {
        code[at].clear();
        code[at + 1].set(op, arg);
    };
    match op {
        BUILD_TUPLE if (next, next_arg) == (UNPACK_SEQUENCE, arg) && matches!(arg, 1..=3) => {
            match arg {
                1 => merge_into_next(NOP, 0),
                _ => merge_into_next(SWAP, arg),
            }
        }
        BUILD_TUPLE => {
            constants.fold(code, at, arg as usize, |pool, items| Some(pool.tuple(items)))
        }
        BUILD_LIST | BUILD_SET => {
            constants.fold_display(code, at, matches!(next, GET_ITER | CONTAINS_OP))
        }
        LIST_APPEND | SET_ADD if arg == 1 && matches!(next, GET_ITER | CONTAINS_OP) => {
            constants.fold_long_display(code, at);
        }
        STORE_FAST if (next, next_arg) == (op, arg) => {
            let is_dead = code[at].at.line == code[at + 1].at.line;
            if is_dead {
                code[at].set(POP_TOP, 0);
            }
        }
        SWAP if arg == 1 => code[at].clear(),
        LOAD_GLOBAL if next == PUSH_NULL && arg & 1 == 0 => {
            code[at].arg |= 1;
            code[at + 1].clear();
        }
        COMPARE_OP if next == TO_BOOL => merge_into_next(op, arg | COMPARE_AS_BOOL),
        IS_OP | CONTAINS_OP | TO_BOOL | UNARY_NOT if next == TO_BOOL => merge_into_next(op, arg),
        IS_OP | CONTAINS_OP if next == UNARY_NOT => merge_into_next(op, arg ^ 1),
        UNARY_NOT if next == UNARY_NOT => merge_into_next(NOP, 0),
        CALL_INTRINSIC_1 if (op, arg) == named!(INTRINSIC_1 "LIST_TO_TUPLE") => {
            constants.fold_long_display(code, at);
            if code[at].op == op && next == GET_ITER {
                code[at].clear();
            }
        }
        CALL_INTRINSIC_1 if (op, arg) != named!(INTRINSIC_1 "UNARY_POSITIVE") => {}
        UNARY_NOT | UNARY_INVERT | UNARY_NEGATIVE | CALL_INTRINSIC_1 => {
            constants.fold(code, at, 1, |pool, it| fold::unary(pool, op, it[0]));
        }
        BINARY_OP => constants.fold(code, at, 2, |pool, it| fold::binary(pool, arg, it[0], it[1])),
        _ => {}
    }
}
