//! The instructions of CPython 3.15. `tools/write_opcodes.py` writes this file.

use super::{ALWAYS, ARGUMENT, EXIT, HANDLER, INTERRUPT, JUMP, NAME, Row, SLOT};

/// The four bytes that a `.pyc` file starts with.
pub const MAGIC: [u8; 4] = [82, 14, 13, 10];

/// What stands between the name of a module and `.pyc` in `__pycache__`.
pub const CACHE_TAG: &str = "cpython-315";

/// An instruction, by the name that `dis` gives it. Some exist only while code is compiled.
#[allow(missing_docs, non_camel_case_types, clippy::upper_case_acronyms)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    BINARY_OP,
    BINARY_SLICE,
    BUILD_INTERPOLATION,
    BUILD_LIST,
    BUILD_MAP,
    BUILD_SET,
    BUILD_SLICE,
    BUILD_STRING,
    BUILD_TEMPLATE,
    BUILD_TUPLE,
    CACHE,
    CALL,
    CALL_FUNCTION_EX,
    CALL_INTRINSIC_1,
    CALL_INTRINSIC_2,
    CALL_KW,
    CHECK_EG_MATCH,
    CHECK_EXC_MATCH,
    CLEANUP_THROW,
    COMPARE_OP,
    CONTAINS_OP,
    CONVERT_VALUE,
    COPY,
    COPY_FREE_VARS,
    DELETE_ATTR,
    DELETE_DEREF,
    DELETE_FAST,
    DELETE_GLOBAL,
    DELETE_NAME,
    DELETE_SUBSCR,
    DICT_MERGE,
    DICT_UPDATE,
    END_ASYNC_FOR,
    END_FOR,
    END_SEND,
    EXTENDED_ARG,
    FORMAT_SIMPLE,
    FORMAT_WITH_SPEC,
    FOR_ITER,
    GET_AITER,
    GET_ANEXT,
    GET_AWAITABLE,
    GET_ITER,
    GET_LEN,
    IMPORT_FROM,
    IMPORT_NAME,
    IS_OP,
    JUMP,
    JUMP_BACKWARD,
    JUMP_BACKWARD_NO_INTERRUPT,
    JUMP_FORWARD,
    JUMP_IF_FALSE,
    JUMP_IF_TRUE,
    JUMP_NO_INTERRUPT,
    LIST_APPEND,
    LIST_EXTEND,
    LOAD_ATTR,
    LOAD_BUILD_CLASS,
    LOAD_CLOSURE,
    LOAD_COMMON_CONSTANT,
    LOAD_CONST,
    LOAD_DEREF,
    LOAD_FAST,
    LOAD_FAST_AND_CLEAR,
    LOAD_FAST_BORROW,
    LOAD_FAST_BORROW_LOAD_FAST_BORROW,
    LOAD_FAST_CHECK,
    LOAD_FAST_LOAD_FAST,
    LOAD_FROM_DICT_OR_DEREF,
    LOAD_FROM_DICT_OR_GLOBALS,
    LOAD_GLOBAL,
    LOAD_LOCALS,
    LOAD_NAME,
    LOAD_SMALL_INT,
    LOAD_SPECIAL,
    LOAD_SUPER_ATTR,
    MAKE_CELL,
    MAKE_FUNCTION,
    MAP_ADD,
    MATCH_CLASS,
    MATCH_KEYS,
    MATCH_MAPPING,
    MATCH_SEQUENCE,
    NOP,
    NOT_TAKEN,
    POP_BLOCK,
    POP_EXCEPT,
    POP_ITER,
    POP_JUMP_IF_FALSE,
    POP_JUMP_IF_NONE,
    POP_JUMP_IF_NOT_NONE,
    POP_JUMP_IF_TRUE,
    POP_TOP,
    PUSH_EXC_INFO,
    PUSH_NULL,
    RAISE_VARARGS,
    RERAISE,
    RESUME,
    RETURN_GENERATOR,
    RETURN_VALUE,
    SEND,
    SETUP_ANNOTATIONS,
    SETUP_CLEANUP,
    SETUP_FINALLY,
    SETUP_WITH,
    SET_ADD,
    SET_FUNCTION_ATTRIBUTE,
    SET_UPDATE,
    STORE_ATTR,
    STORE_DEREF,
    STORE_FAST,
    STORE_FAST_LOAD_FAST,
    STORE_FAST_MAYBE_NULL,
    STORE_FAST_STORE_FAST,
    STORE_GLOBAL,
    STORE_NAME,
    STORE_SLICE,
    STORE_SUBSCR,
    SWAP,
    TO_BOOL,
    UNARY_INVERT,
    UNARY_NEGATIVE,
    UNARY_NOT,
    UNPACK_EX,
    UNPACK_SEQUENCE,
    WITH_EXCEPT_START,
    YIELD_VALUE,
}

pub(super) const ALL: [Op; 127] = [
    Op::BINARY_OP,
    Op::BINARY_SLICE,
    Op::BUILD_INTERPOLATION,
    Op::BUILD_LIST,
    Op::BUILD_MAP,
    Op::BUILD_SET,
    Op::BUILD_SLICE,
    Op::BUILD_STRING,
    Op::BUILD_TEMPLATE,
    Op::BUILD_TUPLE,
    Op::CACHE,
    Op::CALL,
    Op::CALL_FUNCTION_EX,
    Op::CALL_INTRINSIC_1,
    Op::CALL_INTRINSIC_2,
    Op::CALL_KW,
    Op::CHECK_EG_MATCH,
    Op::CHECK_EXC_MATCH,
    Op::CLEANUP_THROW,
    Op::COMPARE_OP,
    Op::CONTAINS_OP,
    Op::CONVERT_VALUE,
    Op::COPY,
    Op::COPY_FREE_VARS,
    Op::DELETE_ATTR,
    Op::DELETE_DEREF,
    Op::DELETE_FAST,
    Op::DELETE_GLOBAL,
    Op::DELETE_NAME,
    Op::DELETE_SUBSCR,
    Op::DICT_MERGE,
    Op::DICT_UPDATE,
    Op::END_ASYNC_FOR,
    Op::END_FOR,
    Op::END_SEND,
    Op::EXTENDED_ARG,
    Op::FORMAT_SIMPLE,
    Op::FORMAT_WITH_SPEC,
    Op::FOR_ITER,
    Op::GET_AITER,
    Op::GET_ANEXT,
    Op::GET_AWAITABLE,
    Op::GET_ITER,
    Op::GET_LEN,
    Op::IMPORT_FROM,
    Op::IMPORT_NAME,
    Op::IS_OP,
    Op::JUMP,
    Op::JUMP_BACKWARD,
    Op::JUMP_BACKWARD_NO_INTERRUPT,
    Op::JUMP_FORWARD,
    Op::JUMP_IF_FALSE,
    Op::JUMP_IF_TRUE,
    Op::JUMP_NO_INTERRUPT,
    Op::LIST_APPEND,
    Op::LIST_EXTEND,
    Op::LOAD_ATTR,
    Op::LOAD_BUILD_CLASS,
    Op::LOAD_CLOSURE,
    Op::LOAD_COMMON_CONSTANT,
    Op::LOAD_CONST,
    Op::LOAD_DEREF,
    Op::LOAD_FAST,
    Op::LOAD_FAST_AND_CLEAR,
    Op::LOAD_FAST_BORROW,
    Op::LOAD_FAST_BORROW_LOAD_FAST_BORROW,
    Op::LOAD_FAST_CHECK,
    Op::LOAD_FAST_LOAD_FAST,
    Op::LOAD_FROM_DICT_OR_DEREF,
    Op::LOAD_FROM_DICT_OR_GLOBALS,
    Op::LOAD_GLOBAL,
    Op::LOAD_LOCALS,
    Op::LOAD_NAME,
    Op::LOAD_SMALL_INT,
    Op::LOAD_SPECIAL,
    Op::LOAD_SUPER_ATTR,
    Op::MAKE_CELL,
    Op::MAKE_FUNCTION,
    Op::MAP_ADD,
    Op::MATCH_CLASS,
    Op::MATCH_KEYS,
    Op::MATCH_MAPPING,
    Op::MATCH_SEQUENCE,
    Op::NOP,
    Op::NOT_TAKEN,
    Op::POP_BLOCK,
    Op::POP_EXCEPT,
    Op::POP_ITER,
    Op::POP_JUMP_IF_FALSE,
    Op::POP_JUMP_IF_NONE,
    Op::POP_JUMP_IF_NOT_NONE,
    Op::POP_JUMP_IF_TRUE,
    Op::POP_TOP,
    Op::PUSH_EXC_INFO,
    Op::PUSH_NULL,
    Op::RAISE_VARARGS,
    Op::RERAISE,
    Op::RESUME,
    Op::RETURN_GENERATOR,
    Op::RETURN_VALUE,
    Op::SEND,
    Op::SETUP_ANNOTATIONS,
    Op::SETUP_CLEANUP,
    Op::SETUP_FINALLY,
    Op::SETUP_WITH,
    Op::SET_ADD,
    Op::SET_FUNCTION_ATTRIBUTE,
    Op::SET_UPDATE,
    Op::STORE_ATTR,
    Op::STORE_DEREF,
    Op::STORE_FAST,
    Op::STORE_FAST_LOAD_FAST,
    Op::STORE_FAST_MAYBE_NULL,
    Op::STORE_FAST_STORE_FAST,
    Op::STORE_GLOBAL,
    Op::STORE_NAME,
    Op::STORE_SLICE,
    Op::STORE_SUBSCR,
    Op::SWAP,
    Op::TO_BOOL,
    Op::UNARY_INVERT,
    Op::UNARY_NEGATIVE,
    Op::UNARY_NOT,
    Op::UNPACK_EX,
    Op::UNPACK_SEQUENCE,
    Op::WITH_EXCEPT_START,
    Op::YIELD_VALUE,
];

/// The name of each `Op`.
pub(crate) const NAMES: [&str; 127] = [
    "BINARY_OP",
    "BINARY_SLICE",
    "BUILD_INTERPOLATION",
    "BUILD_LIST",
    "BUILD_MAP",
    "BUILD_SET",
    "BUILD_SLICE",
    "BUILD_STRING",
    "BUILD_TEMPLATE",
    "BUILD_TUPLE",
    "CACHE",
    "CALL",
    "CALL_FUNCTION_EX",
    "CALL_INTRINSIC_1",
    "CALL_INTRINSIC_2",
    "CALL_KW",
    "CHECK_EG_MATCH",
    "CHECK_EXC_MATCH",
    "CLEANUP_THROW",
    "COMPARE_OP",
    "CONTAINS_OP",
    "CONVERT_VALUE",
    "COPY",
    "COPY_FREE_VARS",
    "DELETE_ATTR",
    "DELETE_DEREF",
    "DELETE_FAST",
    "DELETE_GLOBAL",
    "DELETE_NAME",
    "DELETE_SUBSCR",
    "DICT_MERGE",
    "DICT_UPDATE",
    "END_ASYNC_FOR",
    "END_FOR",
    "END_SEND",
    "EXTENDED_ARG",
    "FORMAT_SIMPLE",
    "FORMAT_WITH_SPEC",
    "FOR_ITER",
    "GET_AITER",
    "GET_ANEXT",
    "GET_AWAITABLE",
    "GET_ITER",
    "GET_LEN",
    "IMPORT_FROM",
    "IMPORT_NAME",
    "IS_OP",
    "JUMP",
    "JUMP_BACKWARD",
    "JUMP_BACKWARD_NO_INTERRUPT",
    "JUMP_FORWARD",
    "JUMP_IF_FALSE",
    "JUMP_IF_TRUE",
    "JUMP_NO_INTERRUPT",
    "LIST_APPEND",
    "LIST_EXTEND",
    "LOAD_ATTR",
    "LOAD_BUILD_CLASS",
    "LOAD_CLOSURE",
    "LOAD_COMMON_CONSTANT",
    "LOAD_CONST",
    "LOAD_DEREF",
    "LOAD_FAST",
    "LOAD_FAST_AND_CLEAR",
    "LOAD_FAST_BORROW",
    "LOAD_FAST_BORROW_LOAD_FAST_BORROW",
    "LOAD_FAST_CHECK",
    "LOAD_FAST_LOAD_FAST",
    "LOAD_FROM_DICT_OR_DEREF",
    "LOAD_FROM_DICT_OR_GLOBALS",
    "LOAD_GLOBAL",
    "LOAD_LOCALS",
    "LOAD_NAME",
    "LOAD_SMALL_INT",
    "LOAD_SPECIAL",
    "LOAD_SUPER_ATTR",
    "MAKE_CELL",
    "MAKE_FUNCTION",
    "MAP_ADD",
    "MATCH_CLASS",
    "MATCH_KEYS",
    "MATCH_MAPPING",
    "MATCH_SEQUENCE",
    "NOP",
    "NOT_TAKEN",
    "POP_BLOCK",
    "POP_EXCEPT",
    "POP_ITER",
    "POP_JUMP_IF_FALSE",
    "POP_JUMP_IF_NONE",
    "POP_JUMP_IF_NOT_NONE",
    "POP_JUMP_IF_TRUE",
    "POP_TOP",
    "PUSH_EXC_INFO",
    "PUSH_NULL",
    "RAISE_VARARGS",
    "RERAISE",
    "RESUME",
    "RETURN_GENERATOR",
    "RETURN_VALUE",
    "SEND",
    "SETUP_ANNOTATIONS",
    "SETUP_CLEANUP",
    "SETUP_FINALLY",
    "SETUP_WITH",
    "SET_ADD",
    "SET_FUNCTION_ATTRIBUTE",
    "SET_UPDATE",
    "STORE_ATTR",
    "STORE_DEREF",
    "STORE_FAST",
    "STORE_FAST_LOAD_FAST",
    "STORE_FAST_MAYBE_NULL",
    "STORE_FAST_STORE_FAST",
    "STORE_GLOBAL",
    "STORE_NAME",
    "STORE_SLICE",
    "STORE_SUBSCR",
    "SWAP",
    "TO_BOOL",
    "UNARY_INVERT",
    "UNARY_NEGATIVE",
    "UNARY_NOT",
    "UNPACK_EX",
    "UNPACK_SEQUENCE",
    "WITH_EXCEPT_START",
    "YIELD_VALUE",
];

pub(super) static ROWS: [Row; 127] = [
    Row::new(42, 5, ARGUMENT),                              // BINARY_OP
    Row::new(1, 0, 0),                                      // BINARY_SLICE
    Row::new(43, 0, ARGUMENT),                              // BUILD_INTERPOLATION
    Row::new(44, 0, ARGUMENT),                              // BUILD_LIST
    Row::new(45, 0, ARGUMENT),                              // BUILD_MAP
    Row::new(46, 0, ARGUMENT),                              // BUILD_SET
    Row::new(47, 0, ARGUMENT),                              // BUILD_SLICE
    Row::new(48, 0, ARGUMENT),                              // BUILD_STRING
    Row::new(2, 0, 0),                                      // BUILD_TEMPLATE
    Row::new(49, 0, ARGUMENT),                              // BUILD_TUPLE
    Row::new(0, 0, 0),                                      // CACHE
    Row::new(50, 3, ARGUMENT | INTERRUPT),                  // CALL
    Row::new(4, 1, INTERRUPT),                              // CALL_FUNCTION_EX
    Row::new(51, 0, ARGUMENT),                              // CALL_INTRINSIC_1
    Row::new(52, 0, ARGUMENT),                              // CALL_INTRINSIC_2
    Row::new(53, 3, ARGUMENT),                              // CALL_KW
    Row::new(5, 0, 0),                                      // CHECK_EG_MATCH
    Row::new(6, 0, 0),                                      // CHECK_EXC_MATCH
    Row::new(7, 0, 0),                                      // CLEANUP_THROW
    Row::new(54, 1, ARGUMENT),                              // COMPARE_OP
    Row::new(55, 1, ARGUMENT),                              // CONTAINS_OP
    Row::new(56, 0, ARGUMENT),                              // CONVERT_VALUE
    Row::new(57, 0, ARGUMENT),                              // COPY
    Row::new(58, 0, ARGUMENT),                              // COPY_FREE_VARS
    Row::new(59, 0, ARGUMENT | NAME),                       // DELETE_ATTR
    Row::new(60, 0, ARGUMENT | SLOT),                       // DELETE_DEREF
    Row::new(61, 0, ARGUMENT | SLOT),                       // DELETE_FAST
    Row::new(62, 0, ARGUMENT | NAME),                       // DELETE_GLOBAL
    Row::new(63, 0, ARGUMENT | NAME),                       // DELETE_NAME
    Row::new(8, 0, 0),                                      // DELETE_SUBSCR
    Row::new(64, 0, ARGUMENT),                              // DICT_MERGE
    Row::new(65, 0, ARGUMENT),                              // DICT_UPDATE
    Row::new(66, 0, ARGUMENT | JUMP),                       // END_ASYNC_FOR
    Row::new(9, 0, 0),                                      // END_FOR
    Row::new(10, 0, 0),                                     // END_SEND
    Row::new(67, 0, ARGUMENT),                              // EXTENDED_ARG
    Row::new(12, 0, 0),                                     // FORMAT_SIMPLE
    Row::new(13, 0, 0),                                     // FORMAT_WITH_SPEC
    Row::new(68, 1, ARGUMENT | JUMP),                       // FOR_ITER
    Row::new(14, 0, 0),                                     // GET_AITER
    Row::new(15, 0, 0),                                     // GET_ANEXT
    Row::new(69, 0, ARGUMENT),                              // GET_AWAITABLE
    Row::new(70, 1, ARGUMENT),                              // GET_ITER
    Row::new(16, 0, 0),                                     // GET_LEN
    Row::new(71, 0, ARGUMENT | NAME),                       // IMPORT_FROM
    Row::new(72, 0, ARGUMENT | NAME),                       // IMPORT_NAME
    Row::new(73, 0, ARGUMENT),                              // IS_OP
    Row::new(257, 0, ARGUMENT | JUMP | ALWAYS | INTERRUPT), // JUMP
    Row::new(74, 1, ARGUMENT | JUMP | ALWAYS | INTERRUPT),  // JUMP_BACKWARD
    Row::new(75, 0, ARGUMENT | JUMP | ALWAYS),              // JUMP_BACKWARD_NO_INTERRUPT
    Row::new(76, 0, ARGUMENT | JUMP | ALWAYS),              // JUMP_FORWARD
    Row::new(258, 0, ARGUMENT | JUMP),                      // JUMP_IF_FALSE
    Row::new(259, 0, ARGUMENT | JUMP),                      // JUMP_IF_TRUE
    Row::new(260, 0, ARGUMENT | JUMP | ALWAYS),             // JUMP_NO_INTERRUPT
    Row::new(77, 0, ARGUMENT),                              // LIST_APPEND
    Row::new(78, 0, ARGUMENT),                              // LIST_EXTEND
    Row::new(79, 9, ARGUMENT | NAME),                       // LOAD_ATTR
    Row::new(19, 0, 0),                                     // LOAD_BUILD_CLASS
    Row::new(261, 0, ARGUMENT | SLOT),                      // LOAD_CLOSURE
    Row::new(80, 0, ARGUMENT),                              // LOAD_COMMON_CONSTANT
    Row::new(81, 0, ARGUMENT),                              // LOAD_CONST
    Row::new(82, 0, ARGUMENT | SLOT),                       // LOAD_DEREF
    Row::new(83, 0, ARGUMENT | SLOT),                       // LOAD_FAST
    Row::new(84, 0, ARGUMENT | SLOT),                       // LOAD_FAST_AND_CLEAR
    Row::new(85, 0, ARGUMENT | SLOT),                       // LOAD_FAST_BORROW
    Row::new(86, 0, ARGUMENT | SLOT),                       // LOAD_FAST_BORROW_LOAD_FAST_BORROW
    Row::new(87, 0, ARGUMENT | SLOT),                       // LOAD_FAST_CHECK
    Row::new(88, 0, ARGUMENT | SLOT),                       // LOAD_FAST_LOAD_FAST
    Row::new(89, 0, ARGUMENT | SLOT),                       // LOAD_FROM_DICT_OR_DEREF
    Row::new(90, 0, ARGUMENT | NAME),                       // LOAD_FROM_DICT_OR_GLOBALS
    Row::new(91, 4, ARGUMENT | NAME),                       // LOAD_GLOBAL
    Row::new(20, 0, 0),                                     // LOAD_LOCALS
    Row::new(92, 0, ARGUMENT | NAME),                       // LOAD_NAME
    Row::new(93, 0, ARGUMENT),                              // LOAD_SMALL_INT
    Row::new(94, 0, ARGUMENT),                              // LOAD_SPECIAL
    Row::new(95, 1, ARGUMENT | NAME),                       // LOAD_SUPER_ATTR
    Row::new(96, 0, ARGUMENT | SLOT),                       // MAKE_CELL
    Row::new(21, 0, 0),                                     // MAKE_FUNCTION
    Row::new(97, 0, ARGUMENT),                              // MAP_ADD
    Row::new(98, 0, ARGUMENT),                              // MATCH_CLASS
    Row::new(22, 0, 0),                                     // MATCH_KEYS
    Row::new(23, 0, 0),                                     // MATCH_MAPPING
    Row::new(24, 0, 0),                                     // MATCH_SEQUENCE
    Row::new(25, 0, 0),                                     // NOP
    Row::new(26, 0, 0),                                     // NOT_TAKEN
    Row::new(262, 0, 0),                                    // POP_BLOCK
    Row::new(27, 0, 0),                                     // POP_EXCEPT
    Row::new(28, 0, 0),                                     // POP_ITER
    Row::new(99, 1, ARGUMENT | JUMP),                       // POP_JUMP_IF_FALSE
    Row::new(100, 1, ARGUMENT | JUMP),                      // POP_JUMP_IF_NONE
    Row::new(101, 1, ARGUMENT | JUMP),                      // POP_JUMP_IF_NOT_NONE
    Row::new(102, 1, ARGUMENT | JUMP),                      // POP_JUMP_IF_TRUE
    Row::new(29, 0, 0),                                     // POP_TOP
    Row::new(30, 0, 0),                                     // PUSH_EXC_INFO
    Row::new(31, 0, 0),                                     // PUSH_NULL
    Row::new(103, 0, ARGUMENT | EXIT),                      // RAISE_VARARGS
    Row::new(104, 0, ARGUMENT | EXIT),                      // RERAISE
    Row::new(128, 1, ARGUMENT | INTERRUPT),                 // RESUME
    Row::new(32, 0, 0),                                     // RETURN_GENERATOR
    Row::new(33, 0, EXIT),                                  // RETURN_VALUE
    Row::new(105, 1, ARGUMENT | JUMP),                      // SEND
    Row::new(34, 0, 0),                                     // SETUP_ANNOTATIONS
    Row::new(263, 0, ARGUMENT | HANDLER),                   // SETUP_CLEANUP
    Row::new(264, 0, ARGUMENT | HANDLER),                   // SETUP_FINALLY
    Row::new(265, 0, ARGUMENT | HANDLER),                   // SETUP_WITH
    Row::new(106, 0, ARGUMENT),                             // SET_ADD
    Row::new(107, 0, ARGUMENT),                             // SET_FUNCTION_ATTRIBUTE
    Row::new(108, 0, ARGUMENT),                             // SET_UPDATE
    Row::new(109, 4, ARGUMENT | NAME),                      // STORE_ATTR
    Row::new(110, 0, ARGUMENT | SLOT),                      // STORE_DEREF
    Row::new(111, 0, ARGUMENT | SLOT),                      // STORE_FAST
    Row::new(112, 0, ARGUMENT | SLOT),                      // STORE_FAST_LOAD_FAST
    Row::new(266, 0, ARGUMENT | SLOT),                      // STORE_FAST_MAYBE_NULL
    Row::new(113, 0, ARGUMENT | SLOT),                      // STORE_FAST_STORE_FAST
    Row::new(114, 0, ARGUMENT | NAME),                      // STORE_GLOBAL
    Row::new(115, 0, ARGUMENT | NAME),                      // STORE_NAME
    Row::new(35, 0, 0),                                     // STORE_SLICE
    Row::new(36, 1, 0),                                     // STORE_SUBSCR
    Row::new(116, 0, ARGUMENT),                             // SWAP
    Row::new(37, 3, 0),                                     // TO_BOOL
    Row::new(38, 0, 0),                                     // UNARY_INVERT
    Row::new(39, 0, 0),                                     // UNARY_NEGATIVE
    Row::new(40, 0, 0),                                     // UNARY_NOT
    Row::new(117, 0, ARGUMENT),                             // UNPACK_EX
    Row::new(118, 1, ARGUMENT),                             // UNPACK_SEQUENCE
    Row::new(41, 0, 0),                                     // WITH_EXCEPT_START
    Row::new(119, 0, ARGUMENT),                             // YIELD_VALUE
];

#[inline]
pub(super) const fn pops(op: Op, arg: i32) -> i32 {
    use Op::*;
    match op {
        BINARY_OP
        | BUILD_TEMPLATE
        | CALL_INTRINSIC_2
        | CHECK_EG_MATCH
        | CHECK_EXC_MATCH
        | COMPARE_OP
        | CONTAINS_OP
        | DELETE_SUBSCR
        | END_ASYNC_FOR
        | FORMAT_WITH_SPEC
        | FOR_ITER
        | IMPORT_NAME
        | IS_OP
        | MATCH_KEYS
        | POP_ITER
        | SET_FUNCTION_ATTRIBUTE
        | STORE_ATTR
        | STORE_FAST_STORE_FAST => 2,
        BINARY_SLICE | END_SEND | LOAD_SUPER_ATTR | MATCH_CLASS | SEND | STORE_SUBSCR => 3,
        BUILD_INTERPOLATION => 2 + (arg & 1),
        BUILD_LIST | BUILD_SET | BUILD_SLICE | BUILD_STRING | BUILD_TUPLE | RAISE_VARARGS => arg,
        BUILD_MAP => arg * 2,
        CACHE
        | COPY_FREE_VARS
        | DELETE_DEREF
        | DELETE_FAST
        | DELETE_GLOBAL
        | DELETE_NAME
        | EXTENDED_ARG
        | JUMP
        | JUMP_BACKWARD
        | JUMP_BACKWARD_NO_INTERRUPT
        | JUMP_FORWARD
        | JUMP_NO_INTERRUPT
        | LOAD_BUILD_CLASS
        | LOAD_CLOSURE
        | LOAD_COMMON_CONSTANT
        | LOAD_CONST
        | LOAD_DEREF
        | LOAD_FAST
        | LOAD_FAST_AND_CLEAR
        | LOAD_FAST_BORROW
        | LOAD_FAST_BORROW_LOAD_FAST_BORROW
        | LOAD_FAST_CHECK
        | LOAD_FAST_LOAD_FAST
        | LOAD_GLOBAL
        | LOAD_LOCALS
        | LOAD_NAME
        | LOAD_SMALL_INT
        | MAKE_CELL
        | NOP
        | NOT_TAKEN
        | POP_BLOCK
        | PUSH_NULL
        | RESUME
        | RETURN_GENERATOR
        | SETUP_ANNOTATIONS
        | SETUP_CLEANUP
        | SETUP_FINALLY
        | SETUP_WITH => 0,
        CALL => 2 + arg,
        CALL_FUNCTION_EX | CLEANUP_THROW | STORE_SLICE => 4,
        CALL_INTRINSIC_1
        | CONVERT_VALUE
        | DELETE_ATTR
        | END_FOR
        | FORMAT_SIMPLE
        | GET_AITER
        | GET_ANEXT
        | GET_AWAITABLE
        | GET_ITER
        | GET_LEN
        | IMPORT_FROM
        | JUMP_IF_FALSE
        | JUMP_IF_TRUE
        | LOAD_ATTR
        | LOAD_FROM_DICT_OR_DEREF
        | LOAD_FROM_DICT_OR_GLOBALS
        | LOAD_SPECIAL
        | MAKE_FUNCTION
        | MATCH_MAPPING
        | MATCH_SEQUENCE
        | POP_EXCEPT
        | POP_JUMP_IF_FALSE
        | POP_JUMP_IF_NONE
        | POP_JUMP_IF_NOT_NONE
        | POP_JUMP_IF_TRUE
        | POP_TOP
        | PUSH_EXC_INFO
        | RETURN_VALUE
        | STORE_DEREF
        | STORE_FAST
        | STORE_FAST_LOAD_FAST
        | STORE_FAST_MAYBE_NULL
        | STORE_GLOBAL
        | STORE_NAME
        | TO_BOOL
        | UNARY_INVERT
        | UNARY_NEGATIVE
        | UNARY_NOT
        | UNPACK_EX
        | UNPACK_SEQUENCE
        | YIELD_VALUE => 1,
        CALL_KW => 3 + arg,
        COPY => 1 + (arg - 1),
        DICT_MERGE => 5 + (arg - 1),
        DICT_UPDATE => 2 + (arg - 1),
        LIST_APPEND | LIST_EXTEND | SET_ADD | SET_UPDATE => 2 + (arg - 1),
        MAP_ADD => 3 + (arg - 1),
        RERAISE => 1 + arg,
        SWAP => 2 + (arg - 2),
        WITH_EXCEPT_START => 5,
    }
}

#[inline]
pub(super) const fn pushes(op: Op, arg: i32) -> i32 {
    use Op::*;
    match op {
        BINARY_OP
        | BINARY_SLICE
        | BUILD_INTERPOLATION
        | BUILD_LIST
        | BUILD_MAP
        | BUILD_SET
        | BUILD_SLICE
        | BUILD_STRING
        | BUILD_TEMPLATE
        | BUILD_TUPLE
        | CALL
        | CALL_FUNCTION_EX
        | CALL_INTRINSIC_1
        | CALL_INTRINSIC_2
        | CALL_KW
        | COMPARE_OP
        | CONTAINS_OP
        | CONVERT_VALUE
        | END_SEND
        | FORMAT_SIMPLE
        | FORMAT_WITH_SPEC
        | GET_AITER
        | GET_AWAITABLE
        | IMPORT_NAME
        | IS_OP
        | JUMP_IF_FALSE
        | JUMP_IF_TRUE
        | LOAD_BUILD_CLASS
        | LOAD_CLOSURE
        | LOAD_COMMON_CONSTANT
        | LOAD_CONST
        | LOAD_DEREF
        | LOAD_FAST
        | LOAD_FAST_AND_CLEAR
        | LOAD_FAST_BORROW
        | LOAD_FAST_CHECK
        | LOAD_FROM_DICT_OR_DEREF
        | LOAD_FROM_DICT_OR_GLOBALS
        | LOAD_LOCALS
        | LOAD_NAME
        | LOAD_SMALL_INT
        | MAKE_FUNCTION
        | MATCH_CLASS
        | PUSH_NULL
        | RETURN_GENERATOR
        | RETURN_VALUE
        | SETUP_FINALLY
        | SETUP_WITH
        | SET_FUNCTION_ATTRIBUTE
        | STORE_FAST_LOAD_FAST
        | TO_BOOL
        | UNARY_INVERT
        | UNARY_NEGATIVE
        | UNARY_NOT
        | YIELD_VALUE => 1,
        CACHE
        | COPY_FREE_VARS
        | DELETE_ATTR
        | DELETE_DEREF
        | DELETE_FAST
        | DELETE_GLOBAL
        | DELETE_NAME
        | DELETE_SUBSCR
        | END_ASYNC_FOR
        | END_FOR
        | EXTENDED_ARG
        | JUMP
        | JUMP_BACKWARD
        | JUMP_BACKWARD_NO_INTERRUPT
        | JUMP_FORWARD
        | JUMP_NO_INTERRUPT
        | MAKE_CELL
        | NOP
        | NOT_TAKEN
        | POP_BLOCK
        | POP_EXCEPT
        | POP_ITER
        | POP_JUMP_IF_FALSE
        | POP_JUMP_IF_NONE
        | POP_JUMP_IF_NOT_NONE
        | POP_JUMP_IF_TRUE
        | POP_TOP
        | RAISE_VARARGS
        | RESUME
        | SETUP_ANNOTATIONS
        | STORE_ATTR
        | STORE_DEREF
        | STORE_FAST
        | STORE_FAST_MAYBE_NULL
        | STORE_FAST_STORE_FAST
        | STORE_GLOBAL
        | STORE_NAME
        | STORE_SLICE
        | STORE_SUBSCR => 0,
        CHECK_EG_MATCH
        | CHECK_EXC_MATCH
        | GET_ANEXT
        | GET_ITER
        | GET_LEN
        | IMPORT_FROM
        | LOAD_FAST_BORROW_LOAD_FAST_BORROW
        | LOAD_FAST_LOAD_FAST
        | LOAD_SPECIAL
        | MATCH_MAPPING
        | MATCH_SEQUENCE
        | PUSH_EXC_INFO
        | SETUP_CLEANUP => 2,
        CLEANUP_THROW | FOR_ITER | MATCH_KEYS | SEND => 3,
        COPY => 2 + (arg - 1),
        DICT_MERGE => 4 + (arg - 1),
        DICT_UPDATE | MAP_ADD => 1 + (arg - 1),
        LIST_APPEND | LIST_EXTEND | SET_ADD | SET_UPDATE => 1 + (arg - 1),
        LOAD_ATTR => 1 + (arg & 1),
        LOAD_GLOBAL | LOAD_SUPER_ATTR => 1 + (arg & 1),
        RERAISE | UNPACK_SEQUENCE => arg,
        SWAP => 2 + (arg - 2),
        UNPACK_EX => 1 + (arg & 0xFF) + (arg >> 8),
        WITH_EXCEPT_START => 6,
    }
}

pub(super) fn first_counter(op: Op) -> u16 {
    use Op::*;
    match op {
        BINARY_OP => 9,
        CALL => 9,
        CALL_FUNCTION_EX => 9,
        CALL_KW => 9,
        COMPARE_OP => 9,
        CONTAINS_OP => 9,
        FOR_ITER => 9,
        GET_ITER => 9,
        JUMP_BACKWARD => 32006,
        LOAD_ATTR => 9,
        LOAD_GLOBAL => 9,
        LOAD_SUPER_ATTR => 9,
        POP_JUMP_IF_FALSE => 21845,
        POP_JUMP_IF_NONE => 21845,
        POP_JUMP_IF_NOT_NONE => 21845,
        POP_JUMP_IF_TRUE => 21845,
        RESUME => 65526,
        SEND => 9,
        STORE_ATTR => 9,
        STORE_SUBSCR => 9,
        TO_BOOL => 9,
        UNPACK_SEQUENCE => 9,
        _ => 0,
    }
}

/// The name and the size of each field in the cache of an instruction.
pub(crate) fn cache_fields(op: Op) -> &'static [(&'static str, usize)] {
    use Op::*;
    match op {
        LOAD_GLOBAL => {
            &[("counter", 1), ("index", 1), ("module_keys_version", 1), ("builtin_keys_version", 1)]
        }
        BINARY_OP => &[("counter", 1), ("descr", 4)],
        UNPACK_SEQUENCE => &[("counter", 1)],
        COMPARE_OP => &[("counter", 1)],
        CONTAINS_OP => &[("counter", 1)],
        FOR_ITER => &[("counter", 1)],
        GET_ITER => &[("counter", 1)],
        LOAD_SUPER_ATTR => &[("counter", 1)],
        LOAD_ATTR => &[("counter", 1), ("version", 2), ("keys_version", 2), ("descr", 4)],
        STORE_ATTR => &[("counter", 1), ("version", 2), ("index", 1)],
        CALL => &[("counter", 1), ("func_version", 2)],
        CALL_KW => &[("counter", 1), ("func_version", 2)],
        CALL_FUNCTION_EX => &[("counter", 1)],
        STORE_SUBSCR => &[("counter", 1)],
        SEND => &[("counter", 1)],
        JUMP_BACKWARD => &[("counter", 1)],
        TO_BOOL => &[("counter", 1), ("version", 2)],
        POP_JUMP_IF_TRUE => &[("counter", 1)],
        POP_JUMP_IF_FALSE => &[("counter", 1)],
        POP_JUMP_IF_NONE => &[("counter", 1)],
        POP_JUMP_IF_NOT_NONE => &[("counter", 1)],
        RESUME => &[("counter", 1)],
        _ => &[],
    }
}

/// The arguments of `BINARY_OP`.
pub(crate) const OPERATORS: [&str; 27] = [
    "+", "&", "//", "<<", "@", "*", "%", "|", "**", ">>", "-", "/", "^", "+=", "&=", "//=", "<<=",
    "@=", "*=", "%=", "|=", "**=", ">>=", "-=", "/=", "^=", "[]",
];

/// The arguments of `COMPARE_OP`, less their low five bits.
pub(crate) const COMPARISONS: [&str; 6] = ["<", "<=", "==", "!=", ">", ">="];

/// The arguments of `LOAD_COMMON_CONSTANT`.
pub(crate) const COMMON_CONSTANTS: [&str; 12] = [
    "AssertionError",
    "NotImplementedError",
    "tuple",
    "<built-in function all>",
    "<built-in function any>",
    "list",
    "set",
    "None",
    "''",
    "True",
    "False",
    "-1",
];

/// The arguments of `CALL_INTRINSIC_1`.
pub(crate) const INTRINSICS_1: [&str; 12] = [
    "INTRINSIC_1_INVALID",
    "INTRINSIC_PRINT",
    "INTRINSIC_IMPORT_STAR",
    "INTRINSIC_STOPITERATION_ERROR",
    "INTRINSIC_ASYNC_GEN_WRAP",
    "INTRINSIC_UNARY_POSITIVE",
    "INTRINSIC_LIST_TO_TUPLE",
    "INTRINSIC_TYPEVAR",
    "INTRINSIC_PARAMSPEC",
    "INTRINSIC_TYPEVARTUPLE",
    "INTRINSIC_SUBSCRIPT_GENERIC",
    "INTRINSIC_TYPEALIAS",
];

/// The arguments of `CALL_INTRINSIC_2`.
pub(crate) const INTRINSICS_2: [&str; 6] = [
    "INTRINSIC_2_INVALID",
    "INTRINSIC_PREP_RERAISE_STAR",
    "INTRINSIC_TYPEVAR_WITH_BOUND",
    "INTRINSIC_TYPEVAR_WITH_CONSTRAINTS",
    "INTRINSIC_SET_FUNCTION_TYPE_PARAMS",
    "INTRINSIC_SET_TYPEPARAM_DEFAULT",
];

/// The arguments of `LOAD_SPECIAL`.
pub(crate) const SPECIAL_METHODS: [&str; 4] = ["__enter__", "__exit__", "__aenter__", "__aexit__"];
