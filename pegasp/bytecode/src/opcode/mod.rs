//! Instructions and their arguments. All that differs between versions of CPython is in `table`.

mod effect;
mod table;

pub use table::{CACHE_TAG, MAGIC, Op};
pub(crate) use table::{
    COMMON_CONSTANTS, COMPARISONS, INTRINSICS_1, INTRINSICS_2, OPERATORS, SPECIAL_METHODS,
    cache_fields,
};

const ARGUMENT: u8 = 1;
const JUMP: u8 = 1 << 1;
const HANDLER: u8 = 1 << 2;
const EXIT: u8 = 1 << 3;
const ALWAYS: u8 = 1 << 4;
const INTERRUPT: u8 = 1 << 5;
const NAME: u8 = 1 << 6;
const SLOT: u8 = 1 << 7;

struct Row {
    number: u16,
    caches: u8,
    traits: u8,
}

impl Row {
    const fn new(number: u16, caches: u8, traits: u8) -> Row {
        Row { number, caches, traits }
    }
}

static BY_NUMBER: [Option<Op>; 256] = {
    let (mut ops, mut index) = ([None; 256], 0);
    while index < table::ALL.len() {
        if table::ROWS[index].number < 256 {
            ops[table::ROWS[index].number as usize] = Some(table::ALL[index]);
        }
        index += 1;
    }
    ops
};

macro_rules! traits {
    ($($(#[$doc:meta])* $name:ident: $traits:expr,)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub(crate) fn $name(self) -> bool {
            table::ROWS[self as usize].traits & ($traits) != 0
        }
    )*};
}

impl Op {
    /// The instruction that a byte of bytecode stands for.
    pub fn from_number(number: u8) -> Option<Op> {
        BY_NUMBER[usize::from(number)]
    }

    /// Its number in `opcode.opmap`.
    #[inline(always)]
    pub fn number(self) -> u16 {
        table::ROWS[self as usize].number
    }

    /// Its name in `opcode.opmap`.
    pub fn name(self) -> &'static str {
        table::NAMES[self as usize]
    }

    /// How many code units of two bytes follow it, for the interpreter's own use.
    #[inline(always)]
    pub fn caches(self) -> u32 {
        table::ROWS[self as usize].caches.into()
    }

    /// What the counter in its cache starts at.
    pub(crate) fn first_counter(self) -> u16 {
        table::first_counter(self)
    }

    traits! {
        has_argument: ARGUMENT,
        has_name: NAME,
        has_slot: SLOT,
        is_jump: JUMP,
        always_jumps: ALWAYS,
        sets_up_handler: HANDLER,
        has_target: JUMP | HANDLER,
        /// Whether it returns or raises.
        exits: EXIT,
        ends_block: JUMP | EXIT,
        never_falls_through: ALWAYS | EXIT,
        /// Whether signal handlers and other threads may run at it.
        can_be_interrupted: INTERRUPT,
    }
}

/// The place of a name in one of the tables. In a constant, a missing name fails the build.
pub(crate) const fn index(table: &[&str], name: &str) -> u32 {
    let mut index = 0;
    while !table[index].eq_ignore_ascii_case(name) {
        index += 1;
    }
    index as u32
}

/// Whether an instruction is one of these. Unlike `matches!` it never branches, and in a sweep
/// over instructions a branch on which one it is costs more than the work.
macro_rules! is_any {
    ($op:expr, $($name:ident)|+) => {{
        static MEMBERS: [bool; 256] = {
            let mut members = [false; 256];
            $(members[$crate::opcode::Op::$name as usize] = true;)+
            members
        };
        MEMBERS[$op as usize]
    }};
}
pub(crate) use is_any;

/// An instruction with an argument that one of the tables names.
macro_rules! named {
    (BINARY_OP $name:literal) => {
        $crate::opcode::named!(BINARY_OP, OPERATORS, $name)
    };
    (COMMON $name:literal) => {
        $crate::opcode::named!(LOAD_COMMON_CONSTANT, COMMON_CONSTANTS, $name)
    };
    (SPECIAL $name:literal) => {
        $crate::opcode::named!(LOAD_SPECIAL, SPECIAL_METHODS, $name)
    };
    (INTRINSIC_1 $name:literal) => {
        $crate::opcode::named!(CALL_INTRINSIC_1, INTRINSICS_1, concat!("INTRINSIC_", $name))
    };
    (INTRINSIC_2 $name:literal) => {
        $crate::opcode::named!(CALL_INTRINSIC_2, INTRINSICS_2, concat!("INTRINSIC_", $name))
    };
    ($op:ident, $table:ident, $name:expr) => {
        ($crate::opcode::Op::$op, const { $crate::opcode::index(&$crate::opcode::$table, $name) })
    };
}
pub(crate) use named;

/// A display or a call with more items than this is built item by item, to spare the stack.
pub(crate) const MOST_ON_STACK: usize = 30;

/// The bit of `COMPARE_OP` that makes its result a `bool`.
pub(crate) const COMPARE_AS_BOOL: u32 = 16;

/// The arguments of `RESUME`.
pub(crate) mod resume {
    pub const AT_START: u32 = 0;
    pub const AFTER_YIELD: u32 = 1;
    pub const AFTER_YIELD_FROM: u32 = 2;
    pub const AFTER_AWAIT: u32 = 3;
    pub const BEFORE_GENERATOR_EXPRESSION: u32 = 4;
    /// Added if no handler but the generator's own is around the yield.
    pub const UNGUARDED: u32 = 8;
}
