//! Trees as text.

use std::io;

pub use pegasp_runtime::tree::{
    DumpOptions, Json, JsonError, NodeSeed, dump, from_json, to_json, write_dot, write_dump,
    write_json, write_outline,
};

use crate::Tree;

impl Tree {
    /// What Python's `ast.dump` gives.
    ///
    /// ```
    /// let tree = pegasp::parse("x")?;
    /// assert_eq!(tree.dump(&Default::default()), "Module(body=[Expr(value=Name(id='x'))])");
    /// # Ok::<(), pegasp::SyntaxError>(())
    /// ```
    pub fn dump(&self, options: &DumpOptions) -> String {
        dump(self.root(), options, options.include_attributes.then(|| self.lines()))
    }

    /// Writes what [`dump`](Tree::dump) gives, in large pieces: the writer needs no buffer.
    pub fn write_dump(&self, writer: impl io::Write, options: &DumpOptions) -> io::Result<()> {
        write_dump(writer, self.root(), options, options.include_attributes.then(|| self.lines()))
    }
}
