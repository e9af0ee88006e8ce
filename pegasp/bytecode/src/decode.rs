//! Reads back what the assembler wrote.

use std::iter::from_fn;

use crate::assemble::form;
use crate::opcode::Op;

/// An instruction of a code object. An `EXTENDED_ARG` is one of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    /// Where it is in the bytecode, in bytes.
    pub offset: u32,
    /// What it does.
    pub op: Op,
    /// Its argument, with those of the `EXTENDED_ARG`s before it.
    pub arg: u32,
    /// Its first and last line in the source.
    pub lines: Option<(i32, i32)>,
    /// The column of its first byte, and that after its last.
    pub columns: (Option<u32>, Option<u32>),
}

impl Instruction {
    /// The offset of the instruction after it.
    pub fn end(&self) -> u32 {
        self.offset + 2 * (1 + self.op.caches())
    }

    /// The offset that it jumps to.
    pub fn target(&self) -> Option<u32> {
        match self.op {
            Op::JUMP_BACKWARD | Op::JUMP_BACKWARD_NO_INTERRUPT | Op::END_ASYNC_FOR => {
                Some(self.end() - 2 * self.arg)
            }
            op => op.is_jump().then(|| self.end() + 2 * self.arg),
        }
    }
}

/// An entry of the exception table. Its offsets are in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handler {
    /// The first instruction that it covers.
    pub start: u32,
    /// The one after the last.
    pub end: u32,
    /// Where an exception goes.
    pub target: u32,
    /// How many values stay on the stack.
    pub depth: u32,
    /// Whether the offset of the instruction that raised is pushed.
    pub lasti: bool,
}

pub(crate) fn instructions(
    code: &[u8],
    table: &[u8],
    first_line: i32,
) -> impl Iterator<Item = Instruction> {
    let mut places = Places { bytes: table.iter(), line: first_line, end: 0 };
    let mut current =
        Instruction { offset: 0, op: Op::NOP, arg: 0, lines: None, columns: (None, None) };
    let mut offset = 0;
    from_fn(move || {
        let &[number, low] = code.get(offset as usize..)?.first_chunk()?;
        let high = if current.op == Op::EXTENDED_ARG { current.arg << 8 } else { 0 };
        (current.offset, current.op, current.arg) =
            (offset, Op::from_number(number)?, high | u32::from(low));
        while places.end <= offset {
            places.read(&mut current)?;
        }
        offset = current.end();
        Some(current)
    })
}

struct Places<'t> {
    bytes: std::slice::Iter<'t, u8>,
    line: i32,
    /// The offset up to which the last entry holds.
    end: u32,
}

impl Places<'_> {
    fn byte(&mut self) -> Option<u32> {
        self.bytes.next().map(|&byte| byte.into())
    }

    fn unsigned(&mut self) -> Option<u32> {
        let byte = self.byte()?;
        Some(byte & 63 | if byte & 64 == 0 { 0 } else { self.unsigned()? << 6 })
    }

    fn signed(&mut self) -> Option<i32> {
        self.unsigned().map(|bits| (bits >> 1) as i32 * if bits & 1 == 0 { 1 } else { -1 })
    }

    fn read(&mut self, into: &mut Instruction) -> Option<()> {
        let head = self.byte()?;
        self.end += 2 * ((head & 7) + 1);
        let (step, height, columns) = match (head >> 3 & 15) as u8 {
            form::NO_LINE => {
                (into.lines, into.columns) = (None, (None, None));
                return Some(());
            }
            form::LONG => (
                self.signed()?,
                self.unsigned()?,
                (self.unsigned()?.checked_sub(1), self.unsigned()?.checked_sub(1)),
            ),
            form::NO_COLUMNS => (self.signed()?, 0, (None, None)),
            near @ form::ONE_LINE.. => {
                ((near - form::ONE_LINE).into(), 0, (self.byte(), self.byte()))
            }
            high => {
                let low = self.byte()?;
                let column = u32::from(high) << 3 | low >> 4;
                (0, 0, (Some(column), Some(column + (low & 15))))
            }
        };
        self.line = self.line.wrapping_add(step);
        (into.lines, into.columns) =
            (Some((self.line, self.line.wrapping_add(height as i32))), columns);
        Some(())
    }
}

pub(crate) fn handlers(table: &[u8]) -> impl Iterator<Item = Handler> {
    let mut numbers = table.split_inclusive(|byte| byte & 64 == 0);
    let mut next = move || {
        Some(numbers.next()?.iter().fold(0, |high, &byte| high << 6 | u32::from(byte & 63)))
    };
    from_fn(move || {
        let (start, length, target, rest) = (next()?, next()?, next()?, next()?);
        Some(Handler {
            start: 2 * start,
            end: 2 * (start + length),
            target: 2 * target,
            depth: rest >> 1,
            lasti: rest & 1 == 1,
        })
    })
}
