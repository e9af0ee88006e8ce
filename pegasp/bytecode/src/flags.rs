//! The bits of [`Code::flags`](crate::Code::flags), named as in Python's `inspect` without `CO_`.

/// Its variables are in slots.
pub const OPTIMIZED: u32 = 0x1;
/// It runs with no namespace of its own.
pub const NEWLOCALS: u32 = 0x2;
/// It has `*args`.
pub const VARARGS: u32 = 0x4;
/// It has `**kwargs`.
pub const VARKEYWORDS: u32 = 0x8;
/// It is inside a function.
pub const NESTED: u32 = 0x10;
/// Calling it makes a generator.
pub const GENERATOR: u32 = 0x20;
/// Calling it makes a coroutine.
pub const COROUTINE: u32 = 0x80;
/// Calling it makes an asynchronous generator.
pub const ASYNC_GENERATOR: u32 = 0x200;
/// `from __future__ import barry_as_FLUFL`
pub const FUTURE_BARRY: u32 = 0x40_0000;
/// `from __future__ import annotations`
pub const FUTURE_ANNOTATIONS: u32 = 0x100_0000;
/// The bits of all the features of `__future__`.
pub const FUTURE: u32 = 0x1fe_0000;
/// Its first constant is its docstring.
pub const HAS_DOCSTRING: u32 = 0x400_0000;
/// It is a function directly in a class.
pub const METHOD: u32 = 0x800_0000;

/// The bits that say what a slot holds.
pub mod slot {
    /// A parameter that takes a positional argument.
    pub const POSITIONAL: u8 = 0x2;
    /// A parameter that takes a keyword argument.
    pub const KEYWORD: u8 = 0x4;
    /// A parameter that takes any number of them.
    pub const VARIADIC: u8 = 0x8;
    /// The variable of a comprehension in a class or a module.
    pub const HIDDEN: u8 = 0x10;
    /// One of `co_varnames`.
    pub const LOCAL: u8 = 0x20;
    /// One of `co_cellvars`.
    pub const CELL: u8 = 0x40;
    /// One of `co_freevars`.
    pub const FREE: u8 = 0x80;
}

/// The arguments of `SET_FUNCTION_ATTRIBUTE`.
pub(crate) mod attribute {
    pub const DEFAULTS: u32 = 0x1;
    pub const KEYWORD_DEFAULTS: u32 = 0x2;
    pub const CLOSURE: u32 = 0x8;
    pub const ANNOTATE: u32 = 0x10;
}
