//! Fewer `SWAP`s for the same effect.

use smallvec::SmallVec;

use crate::instruction::Instruction;
use crate::opcode::Op::*;

pub(super) fn reduce(code: &mut [Instruction]) {
    let mut at = 0;
    while at < code.len() {
        if code[at].op == SWAP {
            let length = code[at..].iter().take_while(|it| matches!(it.op, SWAP | NOP)).count();
            if code[at + 1..at + length].iter().any(|it| it.op == SWAP) {
                shorten(&mut code[at..at + length]);
                at += length - 1;
            }
            reorder_consumers(code, at);
        }
        at += 1;
    }
}

/// Rewrites a run of `SWAP`s and `NOP`s by the cycles of the permutation that it makes.
fn shorten(run: &mut [Instruction]) {
    const DONE: usize = usize::MAX;
    let depths = || run.iter().filter(|it| it.op == SWAP).map(|it| it.arg as usize);
    let mut stack: SmallVec<[usize; 16]> = (0..depths().max().unwrap_or(0)).collect();
    depths().for_each(|depth| stack.swap(0, depth - 1));
    let mut slots = run.iter_mut().rev();
    for first in 0..stack.len() {
        if stack[first] == DONE || stack[first] == first {
            continue;
        }
        let mut place = first;
        while place != DONE {
            if place > 0
                && let Some(slot) = slots.next()
            {
                slot.set(SWAP, place as u32 + 1);
            }
            place = std::mem::replace(&mut stack[place], DONE);
        }
    }
    slots.for_each(Instruction::clear);
}

fn stored_local(instruction: &Instruction) -> Option<u32> {
    matches!(instruction.op, STORE_FAST | STORE_FAST_MAYBE_NULL).then_some(instruction.arg)
}

/// Whether it only takes one value, in a way that no program can time.
fn is_consumer(instruction: &Instruction) -> bool {
    instruction.op == POP_TOP || stored_local(instruction).is_some()
}

fn next_consumer(code: &[Instruction], after: usize, line: i32) -> Option<usize> {
    let on_line = code[after + 1..].iter().take_while(|it| line < 0 || it.at.line == line);
    let (distance, next) = on_line.enumerate().find(|(_, it)| it.op != NOP)?;
    is_consumer(next).then_some(after + 1 + distance)
}

/// Swaps the stores and pops that follow, instead of their values. It works back from `last`.
fn reorder_consumers(code: &mut [Instruction], last: usize) -> Option<()> {
    for at in (0..=last).rev() {
        match code[at].op {
            SWAP => {}
            _ if code[at].op == NOP || is_consumer(&code[at]) => continue,
            _ => return None,
        }
        let top = next_consumer(code, at, -1)?;
        let line = code[top].at.line;
        let deep = (1..code[at].arg).try_fold(top, |at, _| next_consumer(code, at, line))?;
        // The last store to a local must stay the last.
        let ends = [stored_local(&code[top]), stored_local(&code[deep])];
        let clashes =
            |it: &Instruction| stored_local(it).is_some() && ends.contains(&stored_local(it));
        if ends[0].is_some() && ends[0] == ends[1] || code[top..deep].iter().skip(1).any(clashes) {
            return None;
        }
        code[at].clear();
        code.swap(top, deep);
    }
    Some(())
}
