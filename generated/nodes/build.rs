//! Generates the nodes from the schema of Python.

use std::error::Error;
use std::path::PathBuf;

use asdl::{Config, SourceFile};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let config = Config {
        constant: Some("::pegasp_literal::Value<'a>".into()),
        implied: vec!["Load".into()],
    };
    let file = SourceFile { name: "python.asdl".into(), text: pegasp_grammar::SCHEMA.into() };
    let schema = asdl::read(file, &config, &mut asdl::load_from_disk)?;
    let folder = PathBuf::from(std::env::var("OUT_DIR")?);
    Ok(std::fs::write(folder.join("nodes.rs"), asdl::emit_source(&schema))?)
}
