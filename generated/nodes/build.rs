//! Generates the nodes from the schema of Python, or from that of a dialect.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let path = PathBuf::from(env::var("OUT_DIR")?).join("nodes.rs");
    Ok(fs::write(path, asdl::emit_source(&pegasp_grammar::schema()))?)
}
