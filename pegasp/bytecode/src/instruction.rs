//! An instruction on its way from code generation to the assembler.

use crate::opcode::Op;

/// The source that an instruction comes from. A negative number is one that is not known.
#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct Place {
    pub line: i32,
    pub end_line: i32,
    pub column: i32,
    pub end_column: i32,
}

/// The place of an instruction that takes that of the one before it, if there is just one.
pub(crate) const NOWHERE: Place = Place { line: -1, end_line: -1, column: -1, end_column: -1 };

/// The place of an instruction that takes that of the one after it.
pub(crate) const AS_NEXT: Place = Place { line: -2, end_line: -2, column: -2, end_column: -2 };

/// With one branch, not one for each field: the assembler asks for every instruction.
impl PartialEq for Place {
    #[inline(always)]
    fn eq(&self, other: &Place) -> bool {
        let all = |it: &Place| [it.line, it.end_line, it.column, it.end_column];
        all(self) == all(other)
    }
}

impl Place {
    pub fn start_of(line: i32) -> Place {
        Place { line, end_line: line, column: 0, end_column: 0 }
    }
}

/// No block, slot or index.
pub(crate) const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Instruction {
    pub op: Op,
    /// For a jump, a label and later a block. For `LOAD_CONST`, an object of the pool until the
    /// constants are numbered.
    pub arg: u32,
    /// The block that an exception goes to.
    pub handler: u32,
    pub at: Place,
}

impl Instruction {
    #[inline(always)]
    pub fn new(op: Op, arg: u32, at: Place) -> Instruction {
        Instruction { op, arg, handler: NONE, at }
    }

    #[inline(always)]
    pub fn pair(&self) -> (Op, u32) {
        (self.op, self.arg)
    }

    #[inline(always)]
    pub fn set(&mut self, op: Op, arg: u32) {
        (self.op, self.arg) = (op, arg);
    }

    /// Makes it a `NOP`, which still marks its line.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.set(Op::NOP, 0);
    }
}
