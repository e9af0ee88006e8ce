//! `import` and `from`.

use pegasp::ast::{self, Value};

use super::Generator;
use super::unit::UnitKind;
use crate::instruction::{NOWHERE, Place};
use crate::opcode::Op::*;
use crate::opcode::named;
use crate::pool::Id;

/// The low bits of `IMPORT_NAME`. An import with neither is lazy if the interpreter is told so.
const LAZY: u32 = 1;
const EAGER: u32 = 2;

impl<'a> Generator<'a> {
    fn import_module(&mut self, at: Place, module: &str, is_lazy: Option<i32>, is_star: bool) {
        let timing = match is_lazy {
            Some(flag) if flag != 0 => LAZY,
            _ if is_star || self.unit.kind != UnitKind::Module || self.is_in_try() => EAGER,
            _ => 0,
        };
        let name = self.attribute_index(module);
        self.emit(at, IMPORT_NAME, name << 2 | timing);
    }

    pub(super) fn import(&mut self, node: &'a ast::Import<'a>) {
        let at = self.at(node);
        for alias in node.names {
            self.load_count(at, 0);
            self.load(at, Id::NONE);
            self.import_module(at, alias.name, node.is_lazy, false);
            let (package, path) = alias.name.split_once('.').unzip();
            let (Some(name), Some(path)) = (alias.asname, path) else {
                self.store_name(at, alias.asname.or(package).unwrap_or(alias.name));
                continue;
            };
            for (index, part) in path.split('.').enumerate() {
                if index > 0 {
                    self.emit_all(at, &[(SWAP, 2), (POP_TOP, 0)]);
                }
                let part = self.pool.name(part);
                let part = self.name_index(part);
                self.emit(at, IMPORT_FROM, part);
            }
            self.store_name(at, name);
            self.emit(at, POP_TOP, 0);
        }
    }

    pub(super) fn import_from(&mut self, node: &'a ast::ImportFrom<'a>) {
        let at = self.at(node);
        let is_star = node.names.first().is_some_and(|alias| alias.name == "*");
        self.load_value(at, Value::from(node.level.unwrap_or(0)));
        self.load_identifiers(at, node.names.iter().map(|alias| alias.name));
        self.import_module(at, node.module.unwrap_or(""), node.is_lazy, is_star);
        if is_star {
            self.emit_all(at, &[named!(INTRINSIC_1 "IMPORT_STAR")]);
            return self.emit(NOWHERE, POP_TOP, 0);
        }
        for alias in node.names {
            self.emit_with_name(at, IMPORT_FROM, alias.name);
            self.store_name(at, alias.asname.unwrap_or(alias.name));
        }
        self.emit(at, POP_TOP, 0);
    }
}
