//! From a tree to instructions, one code object at a time.
//!
//! Needs: a tree that has passed the checker. Each code object goes through the flow graph and the
//! assembler as soon as it is complete, and is a constant of the one around it from then on.

// A dialect adds nodes, which the last arm of each `match` refuses by name.
#![allow(unreachable_patterns)]

mod annotation_text;
mod annotations;
mod calls;
mod comprehensions;
mod definitions;
mod displays;
mod exceptions;
mod expressions;
mod imports;
mod names;
mod patterns;
mod statements;
mod strings;
mod unit;
mod unwind;

use pegasp::ast::{AnyNode, Mod, Node, Spanned, Value};
use pegasp::compiler_support::imports_feature;
use pegasp::symtable::{Scope, SymbolTable};
use pegasp::{Arena, LineIndex, Location, Span, ValidTree};

use self::names::Names;
use self::unit::{Lists, Unit, UnitKind};
use crate::assemble::Assembler;
use crate::flow::Graph;
use crate::instruction::{Instruction, NONE, NOWHERE, Place};
use crate::opcode::Op::{self, *};
use crate::pool::{Id, Pool};
use crate::{Error, MOST_REPEATS, Options, flags};

/// Memory that is kept from one file to the next.
#[derive(Default)]
pub(crate) struct Workspace {
    graph: Graph,
    assembler: Assembler,
    names: Names,
    spare: Vec<Lists>,
}

#[derive(Clone, Copy, PartialEq)]
struct Label(u32);

struct Generator<'a> {
    pool: &'a mut Pool,
    work: &'a mut Workspace,
    arena: &'a Arena,
    tree: ValidTree<'a>,
    lines: Option<&'a LineIndex>,
    /// The line that was last looked up: its number, its start, and the start of the next.
    line: (i32, u32, u32),
    top: Scope<'a>,
    level: u8,
    /// The constant that stands for `__debug__` here.
    debug: Option<bool>,
    future_flags: u32,
    is_interactive: bool,
    unit: Unit<'a>,
    around: Vec<Unit<'a>>,
    unit_count: u32,
    /// How many bodies of `finally` are being compiled a further time.
    repeating: u32,
    repeats: u32,
    error: Option<Error>,
}

/// Gives the code object of the whole tree.
pub(crate) fn generate<'a>(
    tree: ValidTree<'a>,
    table: &'a SymbolTable<'a>,
    options: &Options,
    arena: &'a Arena,
    pool: &'a mut Pool,
    work: &'a mut Workspace,
) -> Result<Id, Error> {
    let (root, top) = (tree.root(), table.top());
    let mut future_flags = options.future_flags & flags::FUTURE;
    for (feature, flag) in
        [("annotations", flags::FUTURE_ANNOTATIONS), ("barry_as_FLUFL", flags::FUTURE_BARRY)]
    {
        future_flags |= if imports_feature(root, feature) { flag } else { 0 };
    }
    let name = pool.name("<module>");
    let mut generator = Generator {
        unit: Unit::new(UnitKind::Module, top, name, 1, work.spare.pop().unwrap_or_default()),
        pool,
        work,
        arena,
        tree,
        lines: tree.lines(),
        line: (0, 0, 0),
        top,
        level: options.optimize,
        debug: Some(options.optimize == 0),
        future_flags,
        is_interactive: matches!(root, Mod::Interactive(_)),
        around: Vec::new(),
        unit_count: 0,
        repeating: 0,
        repeats: 0,
        error: None,
    };
    let code = generator.module(root);
    generator.work.spare.push(generator.unit.lists);
    generator.error.map_or(Ok(code), Err)
}

impl<'a> Generator<'a> {
    fn module(&mut self, root: Mod<'a>) -> Id {
        self.start_names();
        self.begin();
        self.prologue();
        let body = match root {
            Mod::Module(node) => self.without_docstring(node.body),
            Mod::Interactive(node) => node.body,
            Mod::Expression(node) => {
                self.expression(node.body);
                self.emit(NOWHERE, RETURN_VALUE, 0);
                return self.finish();
            }
            other => {
                self.refuse(other);
                &[]
            }
        };
        let at = body.first().map_or(Place::start_of(1), |first| self.at(*first));
        self.namespace_body(at, body);
        self.return_none();
        self.finish()
    }

    fn has_future_annotations(&self) -> bool {
        self.future_flags & flags::FUTURE_ANNOTATIONS != 0
    }

    #[cold]
    fn refuse(&mut self, node: impl Node<'a, Any = AnyNode<'a>>) {
        self.error.get_or_insert(Error::Unsupported(node.kind_name()));
    }

    /// Counts work that the size of the source does not bound. Tells whether to go on.
    fn count_repeats(&mut self, count: usize) -> bool {
        self.repeats = self.repeats.saturating_add(count as u32);
        if self.repeats > MOST_REPEATS {
            self.error.get_or_insert(Error::TooLarge);
        }
        self.error.is_none()
    }

    #[inline(always)]
    fn at(&mut self, node: impl Spanned) -> Place {
        let span = node.span();
        let (line, start, end) = self.line;
        if span.start >= start && span.end < end && span.start <= span.end {
            let (column, end_column) = ((span.start - start) as i32, (span.end - start) as i32);
            return Place { line, end_line: line, column, end_column };
        }
        self.at_other_line(span)
    }

    fn at_other_line(&mut self, span: Span) -> Place {
        let Some(lines) = self.lines.filter(|_| span.is_in_source()) else {
            let Location { lineno, col_offset, end_lineno, end_col_offset } =
                self.tree.location(span);
            return Place {
                line: lineno,
                end_line: end_lineno,
                column: col_offset,
                end_column: end_col_offset,
            };
        };
        let start_of =
            |line: i32| lines.line_start(line as usize).map_or(1 << 31, |start| start as u32);
        // Most nodes are on the line of the last one, or just below it.
        let line_of = |offset: u32, near: i32| {
            match start_of(near.max(1)) <= offset {
                true => (near.max(1)..near + 4).find(|&line| offset < start_of(line + 1)),
                false => None,
            }
            .unwrap_or_else(|| lines.line_and_column(offset).0 as i32)
        };
        let line = line_of(span.start, self.line.0);
        self.line = (line, start_of(line), start_of(line + 1));
        let is_one_line = (self.line.1..self.line.2).contains(&span.end);
        let end_line = if is_one_line { line } else { line_of(span.end, line) };
        let (column, end_column) = (span.start - self.line.1, span.end - start_of(end_line));
        Place { line, end_line, column: column as i32, end_column: end_column as i32 }
    }

    #[inline(always)]
    fn emit(&mut self, at: Place, op: Op, arg: u32) {
        self.unit.lists.code.push(Instruction::new(op, arg, at));
    }

    #[inline]
    fn emit_all(&mut self, at: Place, instructions: &[(Op, u32)]) {
        self.unit
            .lists
            .code
            .extend(instructions.iter().map(|&(op, arg)| Instruction::new(op, arg, at)));
    }

    #[inline]
    fn label(&mut self) -> Label {
        self.unit.lists.labels.push(NONE);
        Label(self.unit.lists.labels.len() as u32 - 1)
    }

    fn labels<const N: usize>(&mut self) -> [Label; N] {
        std::array::from_fn(|_| self.label())
    }

    /// Puts a label at the next instruction.
    #[inline]
    fn mark(&mut self, label: Label) {
        self.unit.lists.labels[label.0 as usize] = self.unit.lists.code.len() as u32;
    }

    #[inline]
    fn jump(&mut self, at: Place, op: Op, target: Label) {
        self.unit.lists.references.push(self.unit.lists.code.len() as u32);
        self.emit(at, op, target.0);
    }

    #[inline]
    fn load(&mut self, at: Place, constant: Id) {
        self.unit.lists.constants.push(constant);
        self.emit(at, LOAD_CONST, constant.0);
    }

    #[inline]
    fn load_value(&mut self, at: Place, value: Value) {
        let constant = self.pool.value(value);
        self.load(at, constant);
    }

    fn load_count(&mut self, at: Place, count: usize) {
        self.load_value(at, Value::Int(count as i64));
    }

    fn load_identifier(&mut self, at: Place, name: Id) {
        let constant = self.pool.name_as_constant(name);
        self.load(at, constant);
    }

    /// Loads a tuple of names.
    fn load_identifiers<'n>(&mut self, at: Place, names: impl Iterator<Item = &'n str>) {
        let constant = |name| {
            let name = self.pool.name(name);
            self.pool.name_as_constant(name)
        };
        let items: smallvec::SmallVec<[Id; 8]> = names.map(constant).collect();
        let tuple = self.pool.tuple(&items);
        self.load(at, tuple);
    }

    fn return_none(&mut self) {
        self.load(NOWHERE, Id::NONE);
        self.emit(NOWHERE, RETURN_VALUE, 0);
    }
}
