#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod assemble;
mod code;
mod codegen;
mod compiler;
mod decode;
mod dis;
mod error;
pub mod flags;
mod flow;
mod fold;
mod instruction;
mod marshal;
mod opcode;
mod options;
mod pool;

pub use code::{Code, Constant};
pub use compiler::{Compiler, Module, compile, compile_tree};
pub use decode::{Handler, Instruction};
pub use dis::DisOptions;
pub use error::{Error, MOST_REPEATS};
pub use marshal::Stamp;
pub use opcode::{CACHE_TAG, MAGIC, Op};
pub use options::Options;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bytecode.md")]
struct Manual;
