//! A tree and its symbol table in one value.

use std::fmt;

use self_cell::self_cell;

use super::{SymbolTable, symtable};
use crate::{SyntaxError, Tree};

self_cell!(
    struct Cell {
        owner: Tree,
        #[covariant]
        dependent: SymbolTable,
    }
);

/// A tree with its symbol table. It can be kept, returned, and shared between threads.
///
/// ```
/// use pegasp::symtable::TreeWithTable;
///
/// fn load(source: &str) -> Result<TreeWithTable, pegasp::SyntaxError> {
///     TreeWithTable::new(pegasp::parse(source)?)
/// }
/// assert!(load("import os")?.table().top().lookup("os").is_some());
/// # Ok::<(), pegasp::SyntaxError>(())
/// ```
pub struct TreeWithTable(Cell);

const _: () = {
    const fn is_portable<T: Send + Sync + 'static>() {}
    is_portable::<TreeWithTable>();
};

impl TreeWithTable {
    /// Builds the table, or gives the error of [`symtable`].
    pub fn new(tree: Tree) -> Result<TreeWithTable, SyntaxError> {
        Cell::try_new(tree, symtable).map(TreeWithTable)
    }

    /// The tree.
    pub fn tree(&self) -> &Tree {
        self.0.borrow_owner()
    }

    /// Its table.
    pub fn table(&self) -> &SymbolTable<'_> {
        self.0.borrow_dependent()
    }

    /// Drops the table.
    pub fn into_tree(self) -> Tree {
        self.0.into_owner()
    }
}

impl fmt::Debug for TreeWithTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tree().fmt(f)
    }
}
