//! Generates typed Rust nodes from an ASDL schema.
//!
//! [`read`] turns the text into a checked [`Schema`], and [`emit`] turns that into nodes,
//! constructors, a visitor, a transformer and reflection. The emitted code needs only the crate
//! `pegasp-runtime`.
//!
//! ```
//! let file = asdl::SourceFile {
//!     name: "calc.asdl".into(),
//!     text: "expr = Number(float value) | Sum(expr left, expr right)".into(),
//! };
//! let schema = asdl::read(file, &asdl::Config::default(), &mut asdl::load_from_disk)?;
//! assert_eq!(schema.types[0].rust_name, "Expr");
//! assert!(asdl::emit(&schema).to_string().contains("fn visit_sum"));
//! # Ok::<(), asdl::Diagnostics>(())
//! ```

mod emit;
mod lexer;
mod names;
mod parser;
mod resolve;
mod schema;
mod syntax;

use pegasp_sources::Sources;

pub use emit::{emit, emit_source, rust_type};
/// What [`read`] fails with.
pub use pegasp_sources::Diagnostics as Mistakes;
pub use pegasp_sources::{Diagnostics, Loader, SourceFile, load_from_disk};
pub use schema::{Config, Constructor, Field, FieldType, Form, Schema, Shape, Type};

/// Reads a schema and the schemas that it imports, and checks them.
pub fn read(file: SourceFile, config: &Config, load: Loader) -> Result<Schema, Diagnostics> {
    let Sources { files, contents, mut errors, incomplete } =
        Sources::read(file, load, parser::parse);
    let document = syntax::Document {
        lacks_import: incomplete || contents.iter().any(|file| file.lacks_import),
        definitions: contents.into_iter().flat_map(|file| file.definitions).collect(),
    };
    let schema = resolve::resolve(&document, config, &mut errors);
    // An attribute is checked once for each constructor that gets it.
    errors.sort_by_key(|error| error.place);
    errors.dedup_by(|a, b| a.place == b.place && a.message == b.message);
    if errors.is_empty() { Ok(schema) } else { Err(Diagnostics::new(&files, errors)) }
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/schema.md")]
struct Manual;
