//! Works out what constants decide: tests, operators and displays. Then numbers those that remain.

use smallvec::SmallVec;

use super::Constants;
use super::graph::{Graph, each_block};
use crate::fold;
use crate::instruction::{Instruction, NONE, NOWHERE};
use crate::opcode::Op::{self, *};
use crate::opcode::{MOST_ON_STACK, named};
use crate::pool::{Id, Object, Pool};

/// A shorter list or set is built from its items, even if they are constants.
const LEAST_EXTENDED: usize = 3;

type Ids = SmallVec<[Id; 8]>;

/// The last `count` values that `code` pushes, if they are constants, and where they start.
#[inline]
fn last_constants(code: &[Instruction], count: usize) -> Option<(usize, Ids)> {
    let (mut start, mut found) = (code.len(), Ids::new());
    while found.len() < count {
        start = start.checked_sub(1)?;
        match code[start].pair() {
            (LOAD_CONST, id) => found.push(Id(id)),
            (NOP, erased) => start -= erased as usize,
            _ => return None,
        }
    }
    found.reverse();
    Some((start, found))
}

/// Takes out instructions that were folded, and their lines with them. Until `NOP`s are dropped,
/// the argument of the last counts those before it, so that no later fold passes them one by one.
fn erase(code: &mut [Instruction]) {
    let mut end = code.len();
    while let Some(instruction) = code[..end].last_mut() {
        if instruction.op == NOP {
            end = end.saturating_sub(1 + instruction.arg as usize);
        } else {
            instruction.clear();
            instruction.at = NOWHERE;
        }
    }
    if let [before @ .., last] = code {
        last.arg = before.len() as u32;
    }
}

/// Each method works on a block, at the index of one of its instructions.
impl Constants<'_> {
    fn load(&mut self, instruction: &mut Instruction, id: Id) {
        self.list.push(id);
        instruction.set(LOAD_CONST, id.0);
    }

    /// Settles a test of the constant that is loaded here.
    #[inline]
    pub(super) fn resolve_test(&mut self, code: &mut [Instruction], at: usize) {
        let [load, next, rest @ ..] = &mut code[at..] else { return };
        let id = Id(load.arg);
        match next.op {
            POP_JUMP_IF_FALSE | POP_JUMP_IF_TRUE | JUMP_IF_FALSE | JUMP_IF_TRUE => {
                if matches!(next.op, POP_JUMP_IF_FALSE | POP_JUMP_IF_TRUE) {
                    load.clear();
                }
                if fold::is_true(self.pool, id)
                    == matches!(next.op, POP_JUMP_IF_TRUE | JUMP_IF_TRUE)
                {
                    next.op = JUMP;
                } else {
                    next.clear();
                }
            }
            TO_BOOL => {
                load.clear();
                self.load(next, Id::of_bool(fold::is_true(self.pool, id)));
            }
            IS_OP if id == Id::NONE => {
                let converts = rest.first().is_some_and(|it| it.op == TO_BOOL);
                if converts {
                    rest[0].clear();
                }
                let jump = rest.get_mut(usize::from(converts));
                if let Some(jump) =
                    jump.filter(|it| matches!(it.op, POP_JUMP_IF_FALSE | POP_JUMP_IF_TRUE))
                {
                    let if_none = (next.arg == 0) == (jump.op == POP_JUMP_IF_TRUE);
                    jump.op = if if_none { POP_JUMP_IF_NONE } else { POP_JUMP_IF_NOT_NONE };
                    load.clear();
                    next.clear();
                }
            }
            _ => {}
        }
    }

    /// Replaces an instruction and the constants that it takes by its result, if there is one.
    #[inline]
    pub(super) fn fold(
        &mut self,
        code: &mut [Instruction],
        at: usize,
        operands: usize,
        result: impl FnOnce(&mut Pool, &[Id]) -> Option<Id>,
    ) {
        if operands <= MOST_ON_STACK
            && let Some((start, ids)) = last_constants(&code[..at], operands)
            && let Some(id) = result(self.pool, &ids)
        {
            erase(&mut code[start..at]);
            self.load(&mut code[at], id);
        }
    }

    fn collection(&mut self, build: Op, items: &[Id]) -> Id {
        if build == BUILD_SET { fold::frozenset(self.pool, items) } else { self.pool.tuple(items) }
    }

    /// A list or a set. One that `is_only_read` can be a tuple or a frozenset instead.
    pub(super) fn fold_display(&mut self, code: &mut [Instruction], at: usize, is_only_read: bool) {
        let (build, count) = (code[at].op, code[at].arg as usize);
        if count > MOST_ON_STACK || count < LEAST_EXTENDED && !is_only_read {
            return;
        }
        let Some((start, items)) = last_constants(&code[..at], count) else {
            if is_only_read && build == BUILD_LIST {
                code[at].op = BUILD_TUPLE;
            }
            return;
        };
        let id = self.collection(build, &items);
        erase(&mut code[start..at]);
        if is_only_read {
            return self.load(&mut code[at], id);
        }
        code[at - 2].set(build, 0);
        code[at - 2].at = code[at].at;
        self.load(&mut code[at - 1], id);
        code[at].set(if build == BUILD_SET { SET_UPDATE } else { LIST_EXTEND }, 1);
    }

    /// A long display, which is built item by item. It ends here with its last item, or with the
    /// call that makes a tuple of it.
    pub(super) fn fold_long_display(&mut self, code: &mut [Instruction], at: usize) {
        let (build, add) =
            if code[at].op == SET_ADD { (BUILD_SET, SET_ADD) } else { (BUILD_LIST, LIST_APPEND) };
        let end = if code[at].op == add { at + 1 } else { at };
        let mut earlier = code[..end].iter().enumerate().rev().filter(|(_, it)| it.op != NOP);
        let mut items = Vec::new();
        let start = loop {
            match earlier.next() {
                Some((start, it)) if it.pair() == (build, 0) => break start,
                Some((_, it)) if it.pair() == (add, 1) => match earlier.next() {
                    Some((_, it)) if it.op == LOAD_CONST => items.push(Id(it.arg)),
                    _ => return,
                },
                _ => return,
            }
        };
        items.reverse();
        let id = self.collection(build, &items);
        erase(&mut code[start..at]);
        if code[at].op == add {
            code[at].at = NOWHERE;
        }
        self.load(&mut code[at], id);
    }
}

/// The instruction that loads a constant with no need for an entry in the code object.
#[inline]
fn built_in(pool: &Pool, id: Id) -> Option<(Op, u32)> {
    Some(match pool.get(id) {
        Object::None => named!(COMMON "None"),
        Object::Bool(true) => named!(COMMON "True"),
        Object::Bool(false) => named!(COMMON "False"),
        Object::Int(-1) => named!(COMMON "-1"),
        Object::Int(small @ 0..=255) => (LOAD_SMALL_INT, small as u32),
        Object::Str(run) if pool.bytes(run).is_empty() => named!(COMMON "''"),
        _ => return None,
    })
}

impl Graph {
    /// Keeps the constants that are loaded, and the first, which may be a docstring.
    pub(super) fn number_constants(&mut self, constants: &mut Constants) {
        const USED: u32 = NONE - 1;
        let Some(&first) = constants.list.first() else { return };
        if self.constant_numbers.len() < constants.pool.len() {
            self.constant_numbers.resize(constants.pool.len() * 2, NONE);
        }
        self.constant_numbers[first.index()] = USED;
        each_block!(self, id => {
            for at in self.block(id).range() {
                let instruction = &mut self.code[at];
                if instruction.op != LOAD_CONST {
                    continue;
                }
                match built_in(constants.pool, Id(instruction.arg)) {
                    Some((op, arg)) => instruction.set(op, arg),
                    None => {
                        self.constant_numbers[instruction.arg as usize] = USED;
                        self.pending.push(at as u32);
                    }
                }
            }
        });
        let mut count = 0;
        constants.list.retain(|id| {
            let number = &mut self.constant_numbers[id.index()];
            let is_new = *number == USED;
            if is_new {
                *number = count;
                count += 1;
            }
            is_new
        });
        for at in self.pending.drain(..) {
            let instruction = &mut self.code[at as usize];
            instruction.arg = self.constant_numbers[instruction.arg as usize];
        }
        constants.list.iter().for_each(|id| self.constant_numbers[id.index()] = NONE);
    }
}
