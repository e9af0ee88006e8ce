//! From a variable to every place that names it.

use std::fmt;
use std::iter::successors;

use rustc_hash::{FxHashMap, FxHashSet};

use super::store::{Key, ScopeId, SymbolId, TOP};
use super::{Binding, ScopeKind, Symbol, SymbolTable};
use crate::ast::{AnyNode, ExprContext, Node, NodeId, Spanned, preorder};
use crate::{Span, TreeIndex};

/// What a [`Use`] does with its variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// Takes its value.
    Read,
    /// Gives it one: as a target, a parameter, an import, a definition or a capture.
    Bind,
    /// Does both, as in `a += 1`.
    Update,
    /// `del a`
    Delete,
    /// `global a`, `nonlocal a`, or `a: int` with no value.
    Declare,
}

/// One place that names a variable.
#[derive(Clone, Copy, Debug)]
pub struct Use<'t> {
    /// One that has a [symbol](SymbolTable::symbol_of), or a `global` or `nonlocal` statement.
    pub node: AnyNode<'t>,
    /// The name in the scope where the node stands.
    pub symbol: Symbol<'t>,
    /// What is done with it.
    pub role: Role,
    /// Which of the node's names it is.
    index: usize,
}

impl<'t> Use<'t> {
    /// The symbols that it may stand for. Only a read in a class can have two.
    pub fn definitions(self) -> impl Iterator<Item = Symbol<'t>> {
        let reads = matches!(self.role, Role::Read | Role::Update);
        self.symbol.definitions().take(if reads { usize::MAX } else { 1 })
    }

    /// The span of the name alone: for `import a.b`, that of `a`.
    pub fn span(self, index: &TreeIndex<'_>) -> Option<Span> {
        let span = index.name(self.node, self.index)?.span;
        if self.node.as_alias().is_some() {
            Some(index.token_at(span.start)?.span)
        } else {
            Some(span)
        }
    }

    /// An offset that orders it among the others.
    fn rank(self) -> u32 {
        let span = Spanned::span(&self.node);
        match self.node {
            AnyNode::ExceptHandler(handler) => {
                handler.r#type.map_or(span.start, |it| it.span().end)
            }
            AnyNode::MatchAs(_) | AnyNode::MatchMapping(_) => span.end.saturating_sub(1),
            _ => span.start,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Variable<'t> {
    Defined(SymbolId),
    /// A builtin or an unknown name of the module, or a cell such as a class's `__class__`.
    Undefined(ScopeId, &'t str),
}

/// All the uses of all the variables of a tree. [`SymbolTable::uses`] finds them.
pub struct Uses<'t> {
    table: &'t SymbolTable<'t>,
    all: Vec<Use<'t>>,
    by_variable: FxHashMap<Variable<'t>, Vec<Use<'t>>>,
}

impl<'t> Uses<'t> {
    /// Every use, in the order of the source.
    pub fn all(&self) -> &[Use<'t>] {
        &self.all
    }

    /// The uses, in every scope, of the variable that a symbol stands for: that of its first
    /// [definition](Symbol::definitions), or else the builtin. They are in the order of the source.
    pub fn of(&self, symbol: Symbol<'t>) -> &[Use<'t>] {
        let is_known = std::ptr::eq(symbol.table, self.table);
        let uses = is_known.then(|| self.by_variable.get(&symbol.variables()[0]?)).flatten();
        uses.map_or(&[], Vec::as_slice)
    }

    /// The use whose name holds the byte at `offset`.
    pub fn at(&self, offset: u32, index: &TreeIndex<'_>) -> Option<Use<'t>> {
        let is_before = |it: &Use<'t>| it.span(index).is_some_and(|span| span.end <= offset);
        let found = *self.all.get(self.all.partition_point(is_before))?;
        (found.span(index)?.start <= offset).then_some(found)
    }
}

impl fmt::Debug for Uses<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.all.fmt(f)
    }
}

impl SymbolTable<'_> {
    /// Finds the uses of every variable, in one walk of the tree. Keep the result.
    pub fn uses(&self) -> Uses<'_> {
        let all = every_use(self);
        let (mut by_variable, mut resolved) =
            (FxHashMap::<_, Vec<_>>::default(), FxHashMap::default());
        for &found in &all {
            let [first, second] =
                *resolved.entry(found.symbol.id).or_insert_with(|| found.symbol.variables());
            let second = second.filter(|_| matches!(found.role, Role::Read | Role::Update));
            let copies = first.into_iter().flat_map(|variable| self.copies(variable));
            for variable in first.into_iter().chain(second).chain(copies) {
                by_variable.entry(variable).or_default().push(found);
            }
        }
        Uses { table: self, all, by_variable }
    }

    /// The symbols by which the scopes around an inlined comprehension list its variable.
    fn copies<'t>(&'t self, variable: Variable<'t>) -> impl Iterator<Item = Variable<'t>> {
        let original = if let Variable::Defined(id) = variable { Some(id) } else { None };
        let copy = move |&id: &SymbolId| {
            let (entry, block) = (&self.store[id], &self.store[self.store[id].scope]);
            let copy = self.store.find(block.parent.filter(|_| block.inlined)?, &entry.key)?;
            (copy >= self.first_copy).then_some(copy)
        };
        successors(original, copy).skip(1).map(Variable::Defined)
    }
}

impl<'t> Symbol<'t> {
    /// What a read of it tries, in order. There is always a first.
    fn variables(self) -> [Option<Variable<'t>>; 2] {
        let mut defined = self.definitions().map(|symbol| Variable::Defined(symbol.id));
        let first = defined.next().unwrap_or_else(|| {
            let around = successors(self.scope().parent(), |scope| scope.parent());
            let mut classes = around.filter(|scope| scope.kind() == ScopeKind::Class);
            let class = (self.binding() == Binding::Free).then(|| classes.next()).flatten();
            Variable::Undefined(class.map_or(TOP, |class| class.id), self.name())
        });
        [Some(first), defined.next()]
    }
}

fn every_use<'t>(table: &'t SymbolTable<'t>) -> Vec<Use<'t>> {
    let mut all = Vec::new();
    // The targets whose role only their statement tells.
    let (mut updated, mut declared) = (FxHashSet::<NodeId>::default(), FxHashSet::default());
    for node in preorder(table.tree.root()) {
        let mut names: &[&str] = &[];
        match node {
            AnyNode::AugAssign(it) => _ = updated.insert(it.target.node_id()),
            AnyNode::AnnAssign(it) if it.value.is_none() => {
                _ = declared.insert(it.target.node_id())
            }
            AnyNode::Global(it) => names = it.names,
            AnyNode::Nonlocal(it) => names = it.names,
            _ => {}
        }
        for (index, name) in names.iter().enumerate() {
            let symbol = declared_symbol(table, node, name);
            all.extend(symbol.map(|symbol| Use { node, symbol, role: Role::Declare, index }));
        }
        let Some(symbol) = table.symbol_of(node) else { continue };
        let role = match node.as_name().map(|name| name.ctx) {
            Some(ExprContext::Load) => Role::Read,
            Some(ExprContext::Del) => Role::Delete,
            _ if updated.contains(&node.node_id()) => Role::Update,
            _ if declared.contains(&node.node_id()) => Role::Declare,
            _ => Role::Bind,
        };
        let index = usize::from(node.as_alias().is_some_and(|alias| alias.asname.is_some()));
        all.push(Use { node, symbol, role, index });
    }
    all.sort_by_key(|found| found.rank());
    all
}

fn declared_symbol<'t>(
    table: &'t SymbolTable<'t>,
    statement: AnyNode<'t>,
    name: &'t str,
) -> Option<Symbol<'t>> {
    let scope = table.scope_of(statement)?;
    let class = successors(Some(scope), |it| it.parent()).find(|it| it.kind() == ScopeKind::Class);
    let key = Key::in_class(class.map_or("", |it| it.name().trim_start_matches('_')), name);
    Some(Symbol { table, id: table.store.find(scope.id, &key)? })
}
