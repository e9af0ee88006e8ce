//! Where each name lives, and the instructions that read, bind and delete it.

use std::borrow::Cow;

use pegasp::ast::{ExprContext, TypeParam};
use pegasp::symtable::{Binding, Flags};

use super::Generator;
use super::unit::{Privacy, UnitKind};
use crate::instruction::{NONE, Place};
use crate::opcode::Op::{self, *};
use crate::pool::Id;

/// The cells that a class makes for the scopes inside it, in the order of their slots.
pub(super) const CLASS_CELLS: [&str; 3] =
    ["__class__", "__classdict__", "__conditional_annotations__"];

/// Marks the index of a free name, as against that of a cell, until the slots are laid out.
pub(super) const FREE: u32 = 1 << 31;

/// What one unit knows of a name. Each number is an index in one of its lists, or `NONE`.
#[derive(Clone, Copy)]
pub(super) struct Variable {
    unit: u32,
    name: u32,
    pub local: u32,
    cell: u32,
    free: u32,
    /// `None` until it is looked up.
    pub binding: Option<Binding>,
    /// Whether it is, for now, the variable of a comprehension in a class or a module.
    pub is_hidden: bool,
    pub was_hidden: bool,
    /// Whether the module imports it. This holds in all units.
    pub is_imported: bool,
}

const UNKNOWN: Variable = Variable {
    unit: 0,
    name: NONE,
    local: NONE,
    cell: NONE,
    free: NONE,
    binding: None,
    is_hidden: false,
    was_hidden: false,
    is_imported: false,
};

/// One table for all units, indexed by the name. A unit puts back what it changed when it ends.
#[derive(Default)]
pub(super) struct Names {
    variables: Vec<Variable>,
    log: Vec<(Id, Variable)>,
}

impl Names {
    pub fn get(&self, name: Id) -> &Variable {
        self.variables.get(name.index()).unwrap_or(&UNKNOWN)
    }

    pub fn changes(&self) -> usize {
        self.log.len()
    }

    pub fn undo(&mut self, first_change: usize) {
        for (name, before) in self.log.drain(first_change..) {
            self.variables[name.index()] = before;
        }
    }

    fn claim(&mut self, name: Id, unit: u32) {
        if self.variables.len() <= name.index() {
            self.variables.resize(2 * name.index() + 1, UNKNOWN);
        }
        let variable = &mut self.variables[name.index()];
        self.log.push((name, *variable));
        *variable = Variable { unit, is_imported: variable.is_imported, ..UNKNOWN };
    }
}

impl Privacy<'_> {
    /// In a class `A`, `__b` is `_A__b`.
    #[inline]
    pub fn mangle<'n>(&self, name: &'n str) -> Cow<'n, str> {
        let is_it = |parameter: &TypeParam| match parameter {
            TypeParam::TypeVar(it) => it.name == name,
            TypeParam::ParamSpec(it) => it.name == name,
            TypeParam::TypeVarTuple(it) => it.name == name,
            _ => false,
        };
        let is_private = name.starts_with("__")
            && !name.ends_with("__")
            && !self.class.is_empty()
            && !name.contains('.')
            && self.only.is_none_or(|parameters| parameters.iter().any(is_it));
        if is_private { format!("_{}{name}", self.class).into() } else { name.into() }
    }
}

/// A method that gives the index of a name in one of the unit's lists, and adds it if it is new.
macro_rules! index_in {
    ($method:ident, $field:ident, $list:ident, $mark:expr) => {
        #[inline]
        pub(super) fn $method(&mut self, name: Id) -> u32 {
            let next = self.unit.lists.$list.len() as u32;
            let variable = self.variable(name);
            if variable.$field != NONE {
                return variable.$field | $mark;
            }
            variable.$field = next;
            self.unit.lists.$list.push(name);
            next | $mark
        }
    };
}

impl<'a> Generator<'a> {
    /// Forgets the last file, and notes what this one imports.
    pub(super) fn start_names(&mut self) {
        self.work.names.undo(0);
        for symbol in self.top.symbols().filter(|it| it.flags().contains(Flags::IMPORTED)) {
            let name = self.pool.name(symbol.name());
            // As the module's own, which is the first unit.
            self.work.names.claim(name, 1);
            self.work.names.variables[name.index()].is_imported = true;
        }
    }

    pub(super) fn is_imported(&mut self, name: &str) -> bool {
        let name = self.pool.name(name);
        self.work.names.get(name).is_imported
    }

    #[inline(always)]
    pub(super) fn variable(&mut self, name: Id) -> &mut Variable {
        if self.work.names.get(name).unit != self.unit.serial {
            self.work.names.claim(name, self.unit.serial);
        }
        &mut self.work.names.variables[name.index()]
    }

    index_in!(name_index, name, names, 0);
    index_in!(local_slot, local, locals, 0);
    index_in!(cell_slot, cell, cells, 0);
    index_in!(free_slot, free, free, FREE);

    #[inline]
    pub(super) fn mangled(&mut self, name: &str) -> Id {
        if name.starts_with("__") {
            self.pool.name(&self.unit.privacy.mangle(name))
        } else {
            self.pool.name(name)
        }
    }

    /// The index among the code object's names of an attribute or a module.
    #[inline]
    pub(super) fn attribute_index(&mut self, name: &str) -> u32 {
        let name = self.mangled(name);
        self.name_index(name)
    }

    pub(super) fn emit_with_name(&mut self, at: Place, op: Op, name: &str) {
        let index = self.attribute_index(name);
        self.emit(at, op, index);
    }

    #[inline]
    pub(super) fn binding(&mut self, name: Id) -> Binding {
        if let Some(binding) = self.variable(name).binding {
            return binding;
        }
        let symbol = self.unit.scope.lookup(self.pool.text(name));
        *self
            .variable(name)
            .binding
            .insert(symbol.map_or(Binding::GlobalImplicit, |it| it.binding()))
    }

    /// The slot of one of the cells that a class makes.
    pub(super) fn class_cell(&mut self, name: &str) -> Option<u32> {
        let name = self.pool.name(name);
        Some(self.variable(name).cell).filter(|&cell| cell != NONE)
    }

    pub(super) fn load_name(&mut self, at: Place, name: &str) {
        self.access(at, name, ExprContext::Load);
    }

    pub(super) fn store_name(&mut self, at: Place, name: &str) {
        self.access(at, name, ExprContext::Store);
    }

    pub(super) fn access(&mut self, at: Place, name: &str, context: ExprContext) {
        let name = self.mangled(name);
        let binding = self.binding(name);
        let is_load = context == ExprContext::Load;
        let pick = |load, store, delete| match context {
            ExprContext::Store => store,
            ExprContext::Del => delete,
            _ => load,
        };
        let is_function_like = self.unit.is_function_like;
        let in_class = self.unit.kind == UnitKind::Class;
        let (op, arg) = match binding {
            Binding::Local if is_function_like || self.variable(name).is_hidden => {
                (pick(LOAD_FAST, STORE_FAST, DELETE_FAST), self.local_slot(name))
            }
            Binding::Cell | Binding::Free => {
                let slot = if binding == Binding::Cell {
                    self.cell_slot(name)
                } else {
                    self.free_slot(name)
                };
                if is_load && in_class && !self.is_in_inlined_comprehension() {
                    self.emit(at, LOAD_LOCALS, 0);
                    (LOAD_FROM_DICT_OR_DEREF, slot)
                } else if is_load && self.unit.scope.sees_class() {
                    self.load_free(at, "__classdict__");
                    (LOAD_FROM_DICT_OR_DEREF, slot)
                } else {
                    (pick(LOAD_DEREF, STORE_DEREF, DELETE_DEREF), slot)
                }
            }
            Binding::GlobalImplicit if is_load && self.unit.scope.sees_class() => {
                self.load_free(at, "__classdict__");
                (LOAD_FROM_DICT_OR_GLOBALS, self.name_index(name))
            }
            _ if is_function_like
                || binding == Binding::GlobalExplicit
                || is_load && in_class && self.is_in_inlined_comprehension() =>
            {
                (
                    pick(LOAD_GLOBAL, STORE_GLOBAL, DELETE_GLOBAL),
                    self.name_index(name) << u32::from(is_load),
                )
            }
            _ => (pick(LOAD_NAME, STORE_NAME, DELETE_NAME), self.name_index(name)),
        };
        self.emit(at, op, arg);
    }

    pub(super) fn load_free(&mut self, at: Place, name: &str) {
        let name = self.pool.name(name);
        let slot = self.free_slot(name);
        self.emit(at, LOAD_DEREF, slot);
    }

    fn is_in_inlined_comprehension(&self) -> bool {
        self.unit.innermost != self.unit.scope
    }

    /// The slot of the cell that a scope inside this one is given for a name.
    pub(super) fn closure_slot(&mut self, name: Id) -> u32 {
        let is_own =
            self.unit.kind == UnitKind::Class && CLASS_CELLS.contains(&self.pool.text(name));
        if is_own || self.binding(name) == Binding::Cell {
            self.cell_slot(name)
        } else {
            self.free_slot(name)
        }
    }
}
