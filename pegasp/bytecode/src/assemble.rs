//! From a flow graph to bytecode, a line table and an exception table.

use crate::flow::Graph;
use crate::instruction::{AS_NEXT, Instruction, NONE, NOWHERE, Place};
use crate::opcode::Op::*;

/// The three results. They are overwritten for each code object.
#[derive(Default)]
pub(crate) struct Assembler {
    pub bytecode: Vec<u8>,
    pub line_table: Vec<u8>,
    pub exception_table: Vec<u8>,
    /// The blocks that have instructions, in order.
    order: Vec<u32>,
    jumps: Vec<Jump>,
    /// How many instructions come before each block.
    indices: Vec<u32>,
}

/// The jump that ends a block.
struct Jump {
    block: u32,
    target: u32,
}

/// How far `END_SEND` is from the `SEND` of an `async for`, in code units.
const SEND_TO_END: u32 = 6;

/// In code units, with the `EXTENDED_ARG`s before it and the caches after it.
#[inline(always)]
fn size(instruction: &Instruction) -> u32 {
    prefixes(instruction.arg) + 1 + instruction.op.caches()
}

#[inline(always)]
fn prefixes(arg: u32) -> u32 {
    (arg | 1).ilog2() / 8
}

impl Assembler {
    pub fn run(&mut self, graph: &mut Graph, first_line: i32) {
        let length = self.place_blocks(graph);
        self.bytecode.clear();
        self.bytecode.resize(2 * length as usize, 0);
        self.line_table.clear();
        self.exception_table.clear();
        let mut lines = LineTable { bytes: &mut self.line_table, line: first_line };
        let (mut place, mut place_start) = (NOWHERE, 0);
        let (mut handler, mut handler_start) = (NONE, 0);
        let mut offset = 0;
        for &id in &self.order {
            for instruction in graph.body(id) {
                if instruction.at != place {
                    lines.add(place, offset - place_start);
                    (place, place_start) = (instruction.at, offset);
                }
                if instruction.handler != handler {
                    add_handler(&mut self.exception_table, graph, handler, handler_start, offset);
                    (handler, handler_start) = (instruction.handler, offset);
                }
                let mut write = |op: u16, arg: u32| {
                    self.bytecode[2 * offset as usize..][..2]
                        .copy_from_slice(&[op as u8, arg as u8]);
                    offset += 1;
                };
                if instruction.arg > 0xff {
                    for byte in (1..=prefixes(instruction.arg)).rev() {
                        write(EXTENDED_ARG.number(), instruction.arg >> (8 * byte));
                    }
                }
                write(instruction.op.number(), instruction.arg);
                offset += instruction.op.caches();
            }
        }
        lines.add(place, offset - place_start);
        add_handler(&mut self.exception_table, graph, handler, handler_start, offset);
    }

    /// Gives each block its offset and each jump its distance. Returns the length of the code.
    fn place_blocks(&mut self, graph: &mut Graph) -> u32 {
        self.order.clear();
        self.jumps.clear();
        graph.blocks.iter_mut().for_each(|block| block.is_seen = false);
        // A jump starts with the size that the index of its target would need. Near 256 units both
        // sizes can fit, so the start decides.
        let (mut id, mut index) = (0, 0);
        while id != NONE {
            let block = graph.block_mut(id);
            (block.offset, id) = (index, block.next);
            index += block.end - block.start;
        }
        self.indices.clear();
        self.indices.extend(graph.blocks.iter().map(|block| block.offset));
        let (mut id, mut offset, mut defers_place) = (0, 0, false);
        while id != NONE {
            let block = graph.block_mut(id);
            (block.is_seen, block.offset) = (true, offset);
            if let Some(&last) = graph.body(id).last() {
                self.order.push(id);
                if last.op.is_jump() {
                    let op = match (last.op, graph.block(last.arg).is_seen) {
                        (JUMP | JUMP_NO_INTERRUPT, false) => JUMP_FORWARD,
                        (JUMP, true) => JUMP_BACKWARD,
                        (JUMP_NO_INTERRUPT, true) => JUMP_BACKWARD_NO_INTERRUPT,
                        (op, _) => op,
                    };
                    self.jumps.push(Jump { block: id, target: last.arg });
                    let end = graph.block(id).end as usize;
                    graph.code[end - 1].set(op, self.indices[last.arg as usize]);
                }
                for instruction in graph.body(id) {
                    offset += size(instruction);
                    defers_place |= instruction.at.line == AS_NEXT.line;
                }
            }
            id = graph.block(id).next;
        }
        if defers_place {
            self.take_places_from_next(graph);
        }
        // A jump that needs a prefix moves what follows, which may lengthen other jumps.
        while self.aim_jumps(graph, offset) {
            (id, offset) = (0, 0);
            while id != NONE {
                graph.block_mut(id).offset = offset;
                offset += graph.body(id).iter().map(size).sum::<u32>();
                id = graph.block(id).next;
            }
        }
        offset
    }

    /// Tells whether a jump changed its size.
    fn aim_jumps(&self, graph: &mut Graph, length: u32) -> bool {
        let mut has_changed = false;
        for &Jump { block, target } in &self.jumps {
            let block = *graph.block(block);
            let from = if block.next == NONE { length } else { graph.block(block.next).offset };
            let to = graph.block(target).offset;
            let jump = &mut graph.code[block.end as usize - 1];
            let distance =
                from.abs_diff(if jump.op == END_ASYNC_FOR { to + SEND_TO_END } else { to });
            has_changed |= prefixes(distance) != prefixes(jump.arg);
            jump.arg = distance;
        }
        has_changed
    }

    fn take_places_from_next(&self, graph: &mut Graph) {
        let mut next = NOWHERE;
        for &id in self.order.iter().rev() {
            for instruction in graph.body_mut(id).iter_mut().rev() {
                if instruction.at == AS_NEXT {
                    instruction.at = if instruction.op.ends_block() { NOWHERE } else { next };
                }
                next = instruction.at;
            }
        }
    }
}

fn add_handler(table: &mut Vec<u8>, graph: &Graph, handler: u32, start: u32, end: u32) {
    if handler == NONE {
        return;
    }
    let block = graph.block(handler);
    let takes_offset = u32::from(block.takes_offset);
    // The depth is that before the handler is given the exception and the offset.
    let depth = (block.depth as u32).wrapping_sub(1 + takes_offset);
    let first = table.len();
    for number in [start, end - start, block.offset, depth << 1 | takes_offset] {
        for group in (0..=(number | 1).ilog2() / 6).rev() {
            table.push((number >> (6 * group)) as u8 & 63 | if group > 0 { 64 } else { 0 });
        }
    }
    table[first] |= 128;
}

/// The forms of an entry in the line table. Those below `ONE_LINE` hold the high bits of a column.
pub(crate) mod form {
    /// This and the next two say how many lines further on the entry is.
    pub const ONE_LINE: u8 = 10;
    pub const NO_COLUMNS: u8 = 13;
    pub const LONG: u8 = 14;
    pub const NO_LINE: u8 = 15;
}

struct LineTable<'t> {
    bytes: &'t mut Vec<u8>,
    line: i32,
}

impl LineTable<'_> {
    #[inline(always)]
    fn add(&mut self, place: Place, mut units: u32) {
        while units > 0 {
            let taken = units.min(8);
            self.entry(place, taken as u8);
            units -= taken;
        }
    }

    #[inline(always)]
    fn entry(&mut self, Place { line, end_line, column, end_column }: Place, units: u8) {
        let head = |form: u8| 128 | form << 3 | (units - 1);
        if line == NOWHERE.line {
            return self.bytes.push(head(form::NO_LINE));
        }
        let step = line.wrapping_sub(std::mem::replace(&mut self.line, line));
        if column < 0 || end_column < 0 {
            if end_line == line || end_line < 0 {
                self.bytes.push(head(form::NO_COLUMNS));
                return self.signed(step);
            }
        } else if end_line == line {
            let width = end_column - column;
            if step == 0 && column < 80 && (0..16).contains(&width) {
                let low = (column as u8 & 7) << 4 | width as u8;
                return self.bytes.extend_from_slice(&[head(column as u8 >> 3), low]);
            }
            if (0..3).contains(&step) && column < 128 && end_column < 128 {
                let head = head(form::ONE_LINE + step as u8);
                return self.bytes.extend_from_slice(&[head, column as u8, end_column as u8]);
            }
        }
        self.bytes.push(head(form::LONG));
        self.signed(step);
        for number in
            [end_line.wrapping_sub(line), column.wrapping_add(1), end_column.wrapping_add(1)]
        {
            self.unsigned(number as u32);
        }
    }

    fn signed(&mut self, number: i32) {
        self.unsigned(number.unsigned_abs() << 1 | u32::from(number < 0));
    }

    fn unsigned(&mut self, mut number: u32) {
        while number >= 64 {
            self.bytes.push(64 | number as u8 & 63);
            number >>= 6;
        }
        self.bytes.push(number as u8);
    }
}
