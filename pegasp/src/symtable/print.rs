//! The text of `python -m symtable`.

use std::io::{self, Write};

use super::{ScopeKind, SymbolTable};
use crate::ast::Value;

impl SymbolTable<'_> {
    /// Writes what `python -m symtable` prints for a file of this name, in a stable order.
    pub fn write(&self, filename: &str, mut out: impl Write) -> io::Result<()> {
        for (depth, scope) in self.scopes() {
            let indent = "    ".repeat(depth);
            let nested = if scope.is_nested() { "nested " } else { "" };
            let (from, name) = match scope.kind() {
                ScopeKind::Module => ("from file ", filename),
                _ => ("", scope.name()),
            };
            let (kind, name) = (scope.kind(), Value::from(name));
            writeln!(out, "{indent}symbol table for {nested}{kind} {from}{name}:")?;
            for symbol in scope.symbols() {
                let (binding, name) = (symbol.binding(), Value::from(symbol.name()));
                writeln!(out, "{indent}    {binding} symbol {name}: {}", symbol.flags())?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}
