//! The schema of Python, or of a dialect, with what its notation cannot say.

use std::process;

use asdl::{Config, Schema};
use pegasp_sources::{Imports, SourceFile, watch};

/// For a build script: the schema beside the [dialect](crate::dialect) if there is one, and else
/// Python's. Any error is printed, and ends the script.
pub fn schema() -> Schema {
    read().unwrap_or_else(|errors| {
        eprintln!("{errors}");
        process::exit(1)
    })
}

fn read() -> Result<Schema, Box<dyn std::error::Error>> {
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
    let dialect = crate::dialect().map(|grammar| grammar.with_extension("asdl"));
    let root = match dialect.inspect(|schema| watch(schema)).filter(|schema| schema.is_file()) {
        Some(schema) => SourceFile::read(&schema)?,
        None => python(),
    };
    let imports = Imports { watched: true, ..Imports::default() };
    Ok(asdl::read(root, &config, &mut |importer, path| match path {
        "python.asdl" => Ok(python()),
        _ => imports.load(importer, path),
    })?)
}

fn python() -> SourceFile {
    SourceFile { name: "grammar/python.asdl".into(), text: crate::SCHEMA.into() }
}
