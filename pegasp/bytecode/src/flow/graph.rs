//! Blocks, as stretches of one buffer of instructions.

use std::ops::Range;

use super::borrow::Borrows;
use crate::instruction::{Instruction, NONE};

#[derive(Clone, Copy)]
pub(crate) struct Block {
    pub start: u32,
    pub end: u32,
    /// The block after it in the bytecode.
    pub next: u32,
    pub predecessors: u32,
    /// The depth of the stack on entry, or -1.
    pub depth: i32,
    /// Where it starts in the bytecode, in code units.
    pub offset: u32,
    /// For a handler, the one around its `try`.
    pub outer_handler: u32,
    /// A bit for each of the first locals that may be unbound on entry.
    pub unbound: u64,
    /// Whether something jumped to it when it was made.
    pub is_labelled: bool,
    pub is_handler: bool,
    /// Whether, as a handler, it is given the offset of the instruction that raised.
    pub takes_offset: bool,
    pub is_warm: bool,
    pub is_cold: bool,
    pub is_seen: bool,
    /// Whether it is known to have no `NOP`.
    pub is_tidy: bool,
}

impl Block {
    fn new(start: usize, end: usize, next: u32) -> Block {
        Block {
            start: start as u32,
            end: end as u32,
            next,
            predecessors: 0,
            depth: -1,
            offset: 0,
            outer_handler: NONE,
            unbound: 0,
            is_labelled: false,
            is_handler: false,
            takes_offset: false,
            is_warm: false,
            is_cold: false,
            is_seen: false,
            is_tidy: false,
        }
    }

    #[inline(always)]
    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.start == self.end
    }
}

/// The block that the code starts with.
pub(super) const ENTRY: u32 = 0;

/// One graph serves all code objects in turn, so that its memory is reused.
#[derive(Default)]
pub(crate) struct Graph {
    pub code: Vec<Instruction>,
    pub blocks: Vec<Block>,
    pub(super) pending: Vec<u32>,
    pub(super) numbers: Vec<u32>,
    /// For each object of the pool, its place among the constants. `NONE` between uses.
    pub(super) constant_numbers: Vec<u32>,
    pub(super) borrows: Borrows,
    pub(super) has_handlers: bool,
}

/// Runs the body for each block in the order of the bytecode, with those that it adds.
macro_rules! each_block {
    ($graph:expr, $id:ident => $body:block) => {{
        let mut following = 0u32;
        let mut is_first = true;
        loop {
            if !std::mem::take(&mut is_first) {
                following = $graph.blocks[following as usize].next;
            }
            if following == $crate::instruction::NONE {
                break;
            }
            let $id = following;
            $body
        }
    }};
}
pub(super) use each_block;

impl Graph {
    /// Takes the instructions out of `code` and cuts them into blocks. `labels` has the index of
    /// the instruction at each label, and `references` those of the instructions that use one.
    pub fn load(&mut self, code: &mut Vec<Instruction>, labels: &[u32], references: &[u32]) {
        std::mem::swap(&mut self.code, code);
        self.blocks.clear();
        // Until the blocks are cut, `handler` marks a target and then names its block.
        for &at in references {
            let target = labels[self.code[at as usize].arg as usize];
            self.code[target as usize].handler = 0;
        }
        let (mut start, mut has_ended, mut is_labelled) = (0, false, false);
        for (at, instruction) in self.code.iter_mut().enumerate() {
            let is_target = instruction.handler != NONE;
            if has_ended || is_target {
                let next = self.blocks.len() as u32 + 1;
                self.blocks.push(Block { is_labelled, ..Block::new(start, at, next) });
                (start, is_labelled) = (at, is_target);
                instruction.handler = next;
            }
            has_ended = instruction.op.ends_block();
        }
        self.blocks.push(Block { is_labelled, ..Block::new(start, self.code.len(), NONE) });
        self.has_handlers = false;
        for &at in references {
            let target = labels[self.code[at as usize].arg as usize];
            let block = self.code[target as usize].handler;
            let instruction = &mut self.code[at as usize];
            instruction.arg = block;
            if instruction.op.sets_up_handler() {
                (self.blocks[block as usize].is_handler, self.has_handlers) = (true, true);
            }
        }
        for block in &self.blocks {
            self.code[block.start as usize].handler = NONE;
        }
    }

    #[inline(always)]
    pub fn block(&self, id: u32) -> &Block {
        &self.blocks[id as usize]
    }

    #[inline(always)]
    pub fn block_mut(&mut self, id: u32) -> &mut Block {
        &mut self.blocks[id as usize]
    }

    #[inline(always)]
    pub fn body(&self, id: u32) -> &[Instruction] {
        &self.code[self.block(id).range()]
    }

    #[inline(always)]
    pub fn body_mut(&mut self, id: u32) -> &mut [Instruction] {
        let range = self.block(id).range();
        &mut self.code[range]
    }

    #[inline(always)]
    pub(super) fn last(&self, id: u32) -> Option<&Instruction> {
        self.body(id).last()
    }

    /// The last instruction of a block that has one.
    #[inline(always)]
    pub(super) fn last_mut(&mut self, id: u32) -> &mut Instruction {
        let end = self.block(id).end;
        &mut self.code[end as usize - 1]
    }

    /// The block that the last instruction may jump to.
    #[inline(always)]
    pub(super) fn jump_target(&self, id: u32) -> Option<u32> {
        self.last(id).filter(|last| last.op.is_jump()).map(|last| last.arg)
    }

    #[inline(always)]
    pub(super) fn falls_through(&self, id: u32) -> bool {
        self.last(id).is_none_or(|last| !last.op.never_falls_through())
    }

    /// The next block, if this one can run on into it.
    #[inline(always)]
    pub(super) fn follower(&self, id: u32) -> Option<u32> {
        Some(self.block(id).next).filter(|&next| next != NONE && self.falls_through(id))
    }

    /// The first block from this one on that has instructions, or `NONE`.
    #[inline]
    pub(super) fn first_filled(&self, mut id: u32) -> u32 {
        while id != NONE && self.block(id).is_empty() {
            id = self.block(id).next;
        }
        id
    }

    pub(super) fn forget_seen(&mut self) {
        self.blocks.iter_mut().for_each(|block| block.is_seen = false);
    }

    /// Adds a block to the pending ones, unless it has been seen.
    #[inline(always)]
    pub(super) fn visit(&mut self, id: u32) {
        if !std::mem::replace(&mut self.block_mut(id).is_seen, true) {
            self.pending.push(id);
        }
    }

    /// Moves a block to the end of the buffer, where it can grow.
    fn make_room(&mut self, id: u32) {
        self.block_mut(id).is_tidy = false;
        let range = self.block(id).range();
        if range.end != self.code.len() {
            self.block_mut(id).start = self.code.len() as u32;
            self.code.extend_from_within(range);
        }
    }

    pub(super) fn append(&mut self, id: u32, instructions: &[Instruction]) {
        self.make_room(id);
        self.code.extend_from_slice(instructions);
        self.block_mut(id).end = self.code.len() as u32;
    }

    pub(super) fn append_copy(&mut self, id: u32, source: u32) {
        self.make_room(id);
        self.code.extend_from_within(self.block(source).range());
        self.block_mut(id).end = self.code.len() as u32;
    }

    /// Adds an empty block straight after another.
    pub(super) fn insert_after(&mut self, id: u32) -> u32 {
        let new = self.blocks.len() as u32;
        let next = std::mem::replace(&mut self.block_mut(id).next, new);
        self.blocks.push(Block::new(self.code.len(), self.code.len(), next));
        new
    }
}
