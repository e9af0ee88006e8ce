//! The code object that is being compiled: how it starts, and how it is finished.

use std::mem;

use pegasp::ast::{AnnAssign, TypeParam};
use pegasp::symtable::{Binding, Flags, Scope, ScopeKind};
use smallvec::SmallVec;

use super::Generator;
use super::names::{CLASS_CELLS, FREE};
use super::unwind::Frame;
use crate::flags::{self, slot};
use crate::flow::{Constants, Slots};
use crate::instruction::{Instruction, NONE, NOWHERE, Place};
use crate::opcode::Op::*;
use crate::opcode::resume;
use crate::pool::{CodeObject, Id, Signature};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum UnitKind {
    Module,
    Class,
    /// A `def` or a lambda.
    Function,
    Comprehension,
    /// Annotations, type parameters, and the bounds and defaults of those.
    Annotations,
}

/// What a unit collects. The memory goes on to a later one.
#[derive(Default)]
pub(super) struct Lists {
    pub code: Vec<Instruction>,
    /// The index of the instruction at each label.
    pub labels: Vec<u32>,
    /// The index of each instruction that has a label for its argument.
    pub references: Vec<u32>,
    pub constants: Vec<Id>,
    pub names: Vec<Id>,
    pub locals: Vec<Id>,
    pub cells: Vec<Id>,
    pub free: Vec<Id>,
    /// The free names of the code object that was last finished inside this one.
    pub closure: Vec<Id>,
}

/// How private names are mangled.
#[derive(Clone, Copy, Default)]
pub(super) struct Privacy<'a> {
    /// The name of the innermost class, without leading underscores.
    pub class: &'a str,
    /// In the header of a generic class, the only names that are private.
    pub only: Option<&'a [TypeParam<'a>]>,
}

pub(super) struct Unit<'a> {
    pub kind: UnitKind,
    pub scope: Scope<'a>,
    /// The scope itself, or that of the inlined comprehension that is being compiled.
    pub innermost: Scope<'a>,
    pub is_function_like: bool,
    pub serial: u32,
    /// The length of the log of names when the unit began.
    pub first_change: usize,
    pub name: Id,
    pub qualified_name: Id,
    pub first_line: i32,
    pub signature: Signature,
    pub parameters: usize,
    pub flags: u32,
    pub privacy: Privacy<'a>,
    pub lists: Lists,
    pub frames: Vec<Frame<'a>>,
    /// How many statements that may not run to their end are around the current one.
    pub conditional_depth: u32,
    /// The annotated variables, each with its number if it may not be reached.
    pub annotations: Vec<(&'a AnnAssign<'a>, Option<usize>)>,
    pub conditional_annotations: usize,
    /// What the methods of a class assign to on `self`.
    pub static_attributes: Vec<&'a str>,
}

impl<'a> Unit<'a> {
    pub fn new(
        kind: UnitKind,
        scope: Scope<'a>,
        name: Id,
        first_line: i32,
        mut lists: Lists,
    ) -> Self {
        let Lists { code, labels, references, constants, names, locals, cells, free, .. } =
            &mut lists;
        code.clear();
        [labels, references].into_iter().for_each(Vec::clear);
        [constants, names, locals, cells, free].into_iter().for_each(Vec::clear);
        Unit {
            kind,
            scope,
            innermost: scope,
            is_function_like: scope.kind().is_function_like(),
            serial: 0,
            first_change: 0,
            name,
            qualified_name: name,
            first_line,
            signature: Signature::default(),
            parameters: 0,
            flags: 0,
            privacy: Privacy::default(),
            lists,
            frames: Vec::new(),
            conditional_depth: 0,
            annotations: Vec::new(),
            conditional_annotations: 0,
            static_attributes: Vec::new(),
        }
    }

    /// Whether calling it only makes a generator or a coroutine.
    pub fn is_resumable(&self) -> bool {
        self.scope.is_generator() || self.scope.is_coroutine()
    }
}

/// Whether the code of a scope takes a name from the closure.
fn is_free(symbol: pegasp::symtable::Symbol) -> bool {
    symbol.binding() == Binding::Free || symbol.flags().contains(Flags::FREE_IN_CLASS)
}

impl<'a> Generator<'a> {
    /// Starts a code object inside the current one. [`Generator::prologue`] comes next.
    pub(super) fn enter(&mut self, kind: UnitKind, scope: Scope<'a>, name: &str, first_line: i32) {
        let id = self.pool.name(name);
        let mut unit =
            Unit::new(kind, scope, id, first_line, self.work.spare.pop().unwrap_or_default());
        (unit.qualified_name, unit.privacy) = (self.qualify(kind, name), self.unit.privacy);
        self.around.push(mem::replace(&mut self.unit, unit));
        self.begin();
    }

    /// The qualified name of something that is defined in the current unit.
    pub(super) fn qualify(&mut self, kind: UnitKind, name: &str) -> Id {
        let parent = match self.around.last() {
            Some(outer) if self.unit.kind == UnitKind::Annotations => outer,
            _ => &self.unit,
        };
        let is_global = || {
            let symbol = parent.scope.lookup(&parent.privacy.mangle(name));
            symbol.is_some_and(|it| it.binding() == Binding::GlobalExplicit)
        };
        if parent.kind == UnitKind::Module
            || matches!(kind, UnitKind::Function | UnitKind::Class) && is_global()
        {
            return self.pool.name(name);
        }
        let joint = if parent.kind == UnitKind::Function { ".<locals>." } else { "." };
        let qualified = [self.pool.text(parent.qualified_name), joint, name].concat();
        self.pool.name(&qualified)
    }

    /// Gives slots to the parameters, the cells and the free names.
    pub(super) fn begin(&mut self) {
        self.unit_count += 1;
        (self.unit.serial, self.unit.first_change) = (self.unit_count, self.work.names.changes());
        let scope = self.unit.scope;
        // Postponed annotations are only text.
        let has_closure = !(scope.kind() == ScopeKind::Annotation && self.has_future_annotations());
        let (mut cells, mut free) = (SmallVec::<[&str; 8]>::new(), SmallVec::<[&str; 8]>::new());
        for symbol in scope.symbols() {
            if symbol.flags().contains(Flags::PARAMETER) {
                let name = self.pool.name(symbol.name());
                self.local_slot(name);
                self.variable(name).binding = Some(symbol.binding());
            }
            if symbol.binding() == Binding::Cell
                || symbol.flags().contains(Flags::COMPREHENSION_CELL)
            {
                cells.push(symbol.name());
            }
            if is_free(symbol) {
                free.push(symbol.name());
            }
        }
        self.unit.parameters = self.unit.lists.locals.len();
        if !has_closure {
            return;
        }
        cells.sort_unstable();
        free.sort_unstable();
        if self.unit.kind == UnitKind::Class {
            let is_needed =
                |name: &&str| scope.children().any(|it| it.lookup(name).is_some_and(is_free));
            cells.extend(CLASS_CELLS.into_iter().filter(is_needed));
        }
        if scope.has_conditional_annotations() {
            cells.push(CLASS_CELLS[2]);
        }
        for name in cells {
            let name = self.pool.name(name);
            self.cell_slot(name);
        }
        for name in free {
            let name = self.pool.name(name);
            self.free_slot(name);
        }
        // Their arguments are known when all the locals are.
        if !self.unit.lists.free.is_empty() {
            self.emit(NOWHERE, COPY_FREE_VARS, 0);
        }
        (0..self.unit.lists.cells.len()).for_each(|_| self.emit(NOWHERE, MAKE_CELL, NONE));
    }

    pub(super) fn prologue(&mut self) {
        self.return_generator();
        self.resume();
    }

    pub(super) fn return_generator(&mut self) {
        if self.unit.is_resumable() {
            let at = Place { column: -1, end_column: -1, ..Place::start_of(self.unit.first_line) };
            self.emit_all(at, &[(RETURN_GENERATOR, 0), (POP_TOP, 0)]);
        }
    }

    pub(super) fn resume(&mut self) {
        let at = Place::start_of(self.unit.first_line);
        let line = if self.unit.kind == UnitKind::Module { 0 } else { at.line };
        self.emit(Place { line, ..at }, RESUME, resume::AT_START);
    }

    /// Finishes the current code object, and goes back to the one around it.
    pub(super) fn leave(&mut self) -> Id {
        let code = self.finish();
        self.work.names.undo(self.unit.first_change);
        let outer = self.around.pop().expect("only the module has no unit around it");
        let mut inner = mem::replace(&mut self.unit, outer).lists;
        mem::swap(&mut self.unit.lists.closure, &mut inner.free);
        self.work.spare.push(inner);
        code
    }

    /// Puts the cells and the free names behind the locals. Gives the name and the kind of each slot.
    fn lay_out_slots(&mut self) -> (SmallVec<[Id; 32]>, SmallVec<[u8; 32]>) {
        let Signature { positional, positional_only, keyword_only } = self.unit.signature;
        let has = |flag: u32| u32::from(self.unit.flags & flag != 0);
        let parameters = [
            (positional_only, slot::POSITIONAL),
            (positional - positional_only, slot::POSITIONAL | slot::KEYWORD),
            (keyword_only, slot::KEYWORD),
            (has(flags::VARARGS), slot::POSITIONAL | slot::VARIADIC),
            (has(flags::VARKEYWORDS), slot::KEYWORD | slot::VARIADIC),
        ];
        let mut parameters =
            parameters.into_iter().flat_map(|(count, kind)| (0..count).map(move |_| kind));
        let (lists, known) = (&mut self.unit.lists, &self.work.names);
        let mut names = SmallVec::from_slice(&lists.locals);
        let mut kinds: SmallVec<[u8; 32]> = SmallVec::new();
        for &name in &lists.locals {
            let hidden = if known.get(name).was_hidden { slot::HIDDEN } else { 0 };
            kinds.push(slot::LOCAL | hidden | parameters.next().unwrap_or(0));
        }
        if lists.cells.is_empty() && lists.free.is_empty() {
            return (names, kinds);
        }
        let mut cells = SmallVec::<[u32; 8]>::new();
        for &name in &lists.cells {
            let at = (known.get(name).local as usize).min(names.len());
            if at == names.len() {
                names.push(name);
                kinds.push(0);
            }
            kinds[at] |= slot::CELL;
            cells.push(at as u32);
        }
        let first_free = names.len() as u32;
        names.extend_from_slice(&lists.free);
        kinds.resize(names.len(), slot::FREE);
        let mut in_order = cells.clone();
        in_order.sort_unstable();
        let mut in_order = in_order.into_iter();
        for instruction in &mut lists.code {
            instruction.arg = match instruction.pair() {
                (COPY_FREE_VARS, _) => lists.free.len() as u32,
                (MAKE_CELL, NONE) => in_order.next().unwrap_or(0),
                (
                    MAKE_CELL
                    | LOAD_CLOSURE
                    | LOAD_DEREF
                    | STORE_DEREF
                    | DELETE_DEREF
                    | LOAD_FROM_DICT_OR_DEREF,
                    arg,
                ) => {
                    if arg & FREE == 0 {
                        cells[arg as usize]
                    } else {
                        first_free + (arg - FREE)
                    }
                }
                (_, arg) => arg,
            };
        }
        (names, kinds)
    }

    fn scope_flags(&self) -> u32 {
        let scope = self.unit.scope;
        let when = |holds: bool, flag: u32| if holds { flag } else { 0 };
        let is_method = scope.kind() == ScopeKind::Function
            && scope.parent().is_some_and(|parent| parent.kind() == ScopeKind::Class);
        let resumable = match (scope.is_generator(), scope.is_coroutine()) {
            (true, true) => flags::ASYNC_GENERATOR,
            (true, false) => flags::GENERATOR,
            (false, true) => flags::COROUTINE,
            (false, false) => 0,
        };
        let own = flags::OPTIMIZED | flags::NEWLOCALS | when(scope.is_nested(), flags::NESTED);
        when(self.unit.is_function_like, own) | when(is_method, flags::METHOD) | resumable
    }

    pub(super) fn finish(&mut self) -> Id {
        if self.error.is_some() {
            return Id::NONE;
        }
        let (mut slot_names, kinds) = self.lay_out_slots();
        let flags = self.unit.flags | self.scope_flags() | self.future_flags;
        let (unit, pool) = (&mut self.unit, &mut *self.pool);
        let (graph, assembler, lists) =
            (&mut self.work.graph, &mut self.work.assembler, &mut unit.lists);
        graph.load(&mut lists.code, &lists.labels, &lists.references);
        let slots =
            Slots { parameters: unit.parameters, locals: lists.locals.len(), all: kinds.len() };
        let stack_size = graph.optimize(Constants { pool, list: &mut lists.constants }, slots);
        assembler.run(graph, unit.first_line);
        let slot_names = if unit.scope.kind() == ScopeKind::Annotation {
            // Its parameter gets a name that it could not have while annotations might use it.
            slot_names[0] = pool.name("format");
            pool.unshared_tuple(&slot_names)
        } else {
            pool.tuple(&slot_names)
        };
        let code = CodeObject {
            signature: unit.signature,
            stack_size: stack_size.max(1),
            flags,
            first_line: unit.first_line,
            bytecode: pool.store(&assembler.bytecode),
            slot_kinds: pool.store(&kinds),
            constants: pool.tuple(&lists.constants),
            names: pool.tuple(&lists.names),
            slot_names,
            name: unit.name,
            qualified_name: unit.qualified_name,
            line_table: pool.byte_string(&assembler.line_table),
            exception_table: pool.byte_string(&assembler.exception_table),
        };
        pool.add_code(code)
    }
}
