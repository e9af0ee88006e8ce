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
//! # Ok::<(), asdl::Mistakes>(())
//! ```

mod emit;
mod imports;
mod lexer;
mod mistake;
mod names;
mod parser;
mod resolve;
mod schema;
mod syntax;

pub use emit::{emit, emit_source};
pub use imports::{Loader, load_from_disk};
pub use mistake::Mistakes;
pub use schema::{Config, Constructor, Field, FieldType, Form, Schema, Shape, Type};
pub use syntax::SourceFile;

/// Reads a schema and the schemas that it imports, and checks them.
pub fn read(file: SourceFile, config: &Config, load: Loader) -> Result<Schema, Mistakes> {
    let mut mistakes = Mistakes::default();
    let document = imports::read_all(file, load, &mut mistakes);
    let schema = resolve::resolve(&document, config, &mut mistakes);
    mistakes.into_result(schema)
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/schema.md")]
struct Manual;
