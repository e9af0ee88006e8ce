//! One instruction, with what its argument means.

use std::fmt::Write;

use super::{ARGUMENT_WIDTH, NAME_WIDTH, number, pad};
use crate::opcode::Op::*;
use crate::opcode::{
    COMMON_CONSTANTS, COMPARE_AS_BOOL, COMPARISONS, INTRINSICS_1, INTRINSICS_2, OPERATORS,
    SPECIAL_METHODS,
};
use crate::{Code, Constant, Instruction};

/// A code object, decoded.
pub(super) struct Listing<'m> {
    pub code: Code<'m>,
    pub instructions: Vec<Instruction>,
    /// The offsets that have a label, in order.
    pub labels: Vec<u32>,
    names: Vec<&'m str>,
    slots: Vec<&'m str>,
    constants: Vec<Constant<'m>>,
}

impl<'m> Listing<'m> {
    pub fn of(code: Code<'m>) -> Listing<'m> {
        let instructions: Vec<_> = code.instructions().collect();
        let mut labels: Vec<_> = instructions.iter().filter_map(Instruction::target).collect();
        labels.extend(code.handlers().flat_map(|it| [it.start, it.end, it.target]));
        labels.sort_unstable();
        labels.dedup();
        let slots = code.slots().map(|(name, _)| name).collect();
        Listing {
            code,
            instructions,
            labels,
            names: code.names().collect(),
            slots,
            constants: code.consts().collect(),
        }
    }

    pub fn label(&self, offset: u32) -> Option<u32> {
        self.labels.binary_search(&offset).ok().map(|index| index as u32 + 1)
    }

    pub fn write(&self, instruction: &Instruction, out: &mut String) {
        let name = instruction.op.name();
        *out += name;
        if !instruction.op.has_argument() {
            return;
        }
        pad(out, 1);
        number(out, instruction.arg, (NAME_WIDTH + ARGUMENT_WIDTH).saturating_sub(name.len()));
        let bare = out.len();
        *out += " (";
        self.meaning(instruction, out);
        if out.len() == bare + 2 { out.truncate(bare) } else { out.push(')') }
    }

    fn meaning(&self, instruction: &Instruction, out: &mut String) {
        let (op, arg) = (instruction.op, instruction.arg as usize);
        let when = |holds: bool, text| if holds { text } else { "" };
        let pieces = match op {
            LOAD_CONST => return write!(out, "{}", self.constants[arg]).unwrap_or(()),
            _ if let Some(label) = instruction.target().and_then(|it| self.label(it)) => {
                return write!(out, "{} L{label}", if op == END_ASYNC_FOR { "from" } else { "to" })
                    .unwrap_or(());
            }
            SET_FUNCTION_ATTRIBUTE => [
                ["defaults", "kwdefaults", "annotations", "closure", "annotate"]
                    [arg.ilog2() as usize],
                "",
                "",
            ],
            LOAD_GLOBAL => [self.names[arg >> 1], when(arg & 1 == 1, " + NULL"), ""],
            LOAD_ATTR => [self.names[arg >> 1], when(arg & 1 == 1, " + NULL|self"), ""],
            LOAD_SUPER_ATTR => [self.names[arg >> 2], when(arg & 1 == 1, " + NULL|self"), ""],
            IMPORT_NAME if self.names[arg >> 2].is_empty() => return,
            IMPORT_NAME => [
                self.names[arg >> 2],
                when(arg & 1 == 1, " + lazy"),
                when(arg & 3 == 2, " + eager"),
            ],
            _ if op.has_name() => [self.names[arg], "", ""],
            LOAD_FAST_LOAD_FAST
            | LOAD_FAST_BORROW_LOAD_FAST_BORROW
            | STORE_FAST_LOAD_FAST
            | STORE_FAST_STORE_FAST => [self.slots[arg >> 4], ", ", self.slots[arg & 15]],
            _ if op.has_slot() => [self.slots[arg], "", ""],
            COMPARE_OP if instruction.arg & COMPARE_AS_BOOL != 0 => {
                ["bool(", COMPARISONS[arg >> 5], ")"]
            }
            COMPARE_OP => [COMPARISONS[arg >> 5], "", ""],
            _ => {
                let table: &[&str] = match op {
                    CONVERT_VALUE => &["", "str", "repr", "ascii"],
                    BINARY_OP => &OPERATORS,
                    CALL_INTRINSIC_1 => &INTRINSICS_1,
                    CALL_INTRINSIC_2 => &INTRINSICS_2,
                    LOAD_COMMON_CONSTANT => &COMMON_CONSTANTS,
                    LOAD_SPECIAL => &SPECIAL_METHODS,
                    IS_OP => &["is", "is not"],
                    CONTAINS_OP => &["in", "not in"],
                    _ => return,
                };
                [table[arg], "", ""]
            }
        };
        out.extend(pieces);
    }
}
