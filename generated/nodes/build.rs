//! Generates the nodes from the schema of Python, or from that of a dialect.

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use asdl::Config;
use pegasp_sources::{Imports, SourceFile, watch};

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
    let root = match dialect.inspect(|schema| watch(schema)).filter(|schema| schema.is_file()) {
        Some(schema) => SourceFile::read(&schema)?,
        None => python(),
    };
    let imports = Imports { watched: true, ..Imports::default() };
    let schema = asdl::read(root, &config, &mut |importer, path| match path {
        "python.asdl" => Ok(python()),
        _ => imports.load(importer, path),
    })?;
    let folder = PathBuf::from(std::env::var("OUT_DIR")?);
    Ok(fs::write(folder.join("nodes.rs"), asdl::emit_source(&schema))?)
}

fn python() -> SourceFile {
    SourceFile { name: "grammar/python.asdl".into(), text: pegasp_grammar::SCHEMA.into() }
}
