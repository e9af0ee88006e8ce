//! Trees as text.

pub use pegasp_runtime::tree::{
    DumpOptions, Json, JsonError, NodeSeed, dump, from_json, to_json, write_dot, write_dump,
    write_json, write_outline,
};
