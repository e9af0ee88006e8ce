//! The flow graph of one code object, and the passes that CPython runs on it.
//!
//! The bytecode depends on the order of the passes, and on what each leaves for the next: empty
//! blocks, `NOP`s, and counts of predecessors that are out of date.

mod borrow;
mod clean;
mod constants;
mod graph;
mod handlers;
mod layout;
mod lines;
mod locals;
mod peephole;
mod swaps;

pub(crate) use graph::Graph;

use crate::pool::{Id, Pool};

/// The constants of a code object, in the order in which they came up and with repeats.
pub(crate) struct Constants<'c> {
    pub pool: &'c mut Pool,
    pub list: &'c mut Vec<Id>,
}

/// How many slots a code object has: its parameters, then with its other locals, then in all.
#[derive(Clone, Copy)]
pub(crate) struct Slots {
    pub parameters: usize,
    pub locals: usize,
    pub all: usize,
}

impl Graph {
    /// Leaves only real instructions, but for the direction of jumps, and only the constants that
    /// they use. Gives the size of the stack.
    pub fn optimize(&mut self, mut constants: Constants, slots: Slots) -> u32 {
        self.assign_handlers();
        self.inline_exits();
        self.empty_unreachable();
        self.resolve_lines();
        self.simplify(&mut constants);
        self.drop_nops_and_unused_values();
        self.empty_unreachable();
        self.drop_nops_and_idle_jumps();
        self.number_constants(&mut constants);
        self.check_unbound_locals(slots);
        self.pair_locals(slots);
        self.move_cold_blocks();
        self.resolve_lines();
        self.expand_keeping_jumps();
        let stack_size = self.measure_stack();
        self.lower_pseudo_instructions();
        self.turn_conditional_jumps_forward();
        self.borrow_loads(slots);
        stack_size
    }
}
