//! Trees as text.

use std::io;

use pegasp_runtime::tree::dump_onto;
pub use pegasp_runtime::tree::{DumpOptions, dump, write_dot, write_dump, write_outline};
#[cfg(feature = "json")]
pub use pegasp_runtime::tree::{Json, JsonError, NodeSeed, from_json, to_json, write_json};

use crate::Tree;

/// About how much longer than its source a plain dump is.
const DUMP_BYTES_PER_BYTE: usize = 4;

impl Tree {
    /// What Python's `ast.dump` gives.
    ///
    /// ```
    /// let tree = pegasp::parse("x")?;
    /// assert_eq!(tree.dump(&Default::default()), "Module(body=[Expr(value=Name(id='x'))])");
    /// # Ok::<(), pegasp::SyntaxError>(())
    /// ```
    pub fn dump(&self, options: &DumpOptions) -> String {
        let text = String::with_capacity(DUMP_BYTES_PER_BYTE * self.source().len());
        dump_onto(text, self.root(), options, options.include_attributes.then(|| self.lines()))
    }

    /// Writes what [`dump`](Tree::dump) gives, in large pieces: the writer needs no buffer.
    pub fn write_dump(&self, writer: impl io::Write, options: &DumpOptions) -> io::Result<()> {
        write_dump(writer, self.root(), options, options.include_attributes.then(|| self.lines()))
    }
}
