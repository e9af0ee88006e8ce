//! Generates the nodes from the schema of Python, or from that of a dialect.

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use asdl::{Config, SourceFile};

fn main() -> Result<(), Box<dyn Error>> {
    let config = Config {
        constant: Some("::pegasp_literal::Value<'a>".into()),
        implied: vec!["Load".into()],
        seldom: [
            "decorator_list",
            "is_lazy",
            "kind",
            "type_comment",
            "type_ignores",
            "type_params",
        ]
        .map(Into::into)
        .into(),
    };
    let dialect = pegasp_grammar::dialect().map(|grammar| grammar.with_extension("asdl"));
    let root = match dialect.filter(|schema| schema.is_file()) {
        Some(schema) => load_watched("", &schema.to_string_lossy())?,
        None => python(),
    };
    let schema = asdl::read(root, &config, &mut |importer, path| match path {
        "python.asdl" => Ok(python()),
        _ => load_watched(importer, path),
    })?;
    let folder = PathBuf::from(std::env::var("OUT_DIR")?);
    Ok(fs::write(folder.join("nodes.rs"), asdl::emit_source(&schema))?)
}

fn python() -> SourceFile {
    SourceFile { name: "grammar/python.asdl".into(), text: pegasp_grammar::SCHEMA.into() }
}

fn load_watched(importer: &str, path: &str) -> Result<SourceFile, String> {
    let file = asdl::load_from_disk(importer, path)?;
    println!("cargo::rerun-if-changed={}", file.name);
    Ok(file)
}
