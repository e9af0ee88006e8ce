//! The scopes of a program, and what each name in them means.
//!
//! ```
//! use pegasp::ast::walk;
//! use pegasp::symtable::{Binding, Flags};
//!
//! let tree = pegasp::parse("def outer(a):\n    return lambda: a + b\n")?;
//! let table = pegasp::symtable(&tree)?;
//!
//! let outer = table.top().children().last().unwrap();
//! let a = outer.lookup("a").unwrap();
//! assert_eq!((a.binding(), a.flags()), (Binding::Cell, Flags::PARAMETER));
//!
//! let names = walk(tree.root()).filter_map(|node| table.symbol_of(node));
//! let inner: Vec<_> = names.filter(|symbol| symbol.scope().name() == "<lambda>").collect();
//! assert_eq!(inner[0].binding(), Binding::Free);
//! assert_eq!(inner[1].binding(), Binding::GlobalImplicit);
//! # Ok::<(), pegasp::SyntaxError>(())
//! ```

mod collect;
mod definitions;
mod kinds;
mod owned;
mod print;
mod resolve;
mod scopes;
mod store;
mod uses;
mod visit;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::iter::from_fn;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use self::collect::{Collector, Detail, Places};
pub use self::kinds::{Binding, Flags, ScopeKind};
pub use self::owned::TreeWithTable;
use self::store::{Block, Entry, Key, ScopeId, Store, SymbolId, TOP};
pub use self::uses::{Role, Use, Uses};
use crate::analysis::{Errors, Wanted};
use crate::ast::{Node, NodeId};
use crate::{Span, SyntaxError, Tree, ValidTree, Version};

/// Builds the symbol table of a tree, as Python's `symtable.symtable` does.
///
/// The errors are those that CPython finds while it builds its own, such as a `nonlocal` without
/// a binding. [`check`](crate::check) finds the rest.
///
/// A tree from [`recover`](crate::recover) always has a table. Its holes are no symbols, and a
/// `global` or `nonlocal` that cannot hold has no effect.
pub fn symtable(tree: &Tree) -> Result<SymbolTable<'_>, SyntaxError> {
    ValidTree::from(tree).symtable()
}

impl<'a> ValidTree<'a> {
    /// Does what [`symtable`] does for a parsed tree.
    pub fn symtable(self) -> Result<SymbolTable<'a>, SyntaxError> {
        self.require_known_features()?;
        let length = self.parsed().map_or(0, |tree| tree.source().len());
        let Collector { mut store, mut errors, .. } =
            Collector::run(self, Detail::Symbols, None, Wanted::First, length);
        let first_copy = store.next_symbol();
        let is_strict = self.parsed().and_then(Tree::recovery).is_none();
        if !(is_strict && errors.is_full()) {
            resolve::resolve(&mut store, &mut errors);
        }
        if is_strict {
            errors.into_first().map_err(|error| self.error(error, self.warnings()))?;
        }
        let (places, opened, inner) = Default::default();
        Ok(SymbolTable { tree: self, store, first_copy, places, opened, inner })
    }
}

/// The nodes that yield, each with whether it has a `yield` without `from`.
pub(crate) type Generators = FxHashMap<NodeId, bool>;

/// Finds the errors of [`symtable`] without the cost of the table.
pub(crate) fn check(tree: ValidTree<'_>, version: Version, errors: &mut Errors) -> Generators {
    let collect = |detail| Collector::run(tree, detail, Some(version), errors.wanted, 0);
    let mut collector = collect(Detail::Parameters);
    if collector.met_declaration {
        collector = collect(Detail::Symbols);
        resolve::check(&mut collector.store, version, tree.damage(), &mut collector.errors);
    }
    errors.append(collector.errors);
    generators(&collector.store)
}

/// What [`check`] gives, and the table too. It is only of use if no error is added.
pub(crate) fn check_and_build<'a>(
    tree: ValidTree<'a>,
    errors: &mut Errors,
) -> (Generators, SymbolTable<'a>) {
    let length = tree.parsed().map_or(0, |tree| tree.source().len());
    let Collector { mut store, errors: mut found, .. } =
        Collector::run(tree, Detail::Symbols, Some(Version::LATEST), errors.wanted, length);
    let first_copy = store.next_symbol();
    if !found.is_full() {
        resolve::resolve(&mut store, &mut found);
    }
    errors.append(found);
    let (places, opened, inner) = Default::default();
    (generators(&store), SymbolTable { tree, store, first_copy, places, opened, inner })
}

fn generators(store: &Store) -> Generators {
    let generators = store.blocks().filter(|(_, block)| block.generator);
    generators.filter_map(|(_, block)| Some((block.node?, block.yields_itself))).collect()
}

/// All the scopes of a tree. [`symtable`] makes one.
///
/// A tree that was built may hold one node in several scopes. The table counts each of them, but
/// has no answer to a question about that node.
pub struct SymbolTable<'a> {
    tree: ValidTree<'a>,
    store: Store<'a>,
    /// The symbols from this one on are those that a scope has taken over from one inside it.
    first_copy: SymbolId,
    places: OnceLock<Places>,
    opened: OnceLock<FxHashMap<NodeId, Option<ScopeId>>>,
    inner: OnceLock<FxHashMap<(ScopeId, NodeId, ScopeKind), ScopeId>>,
}

impl<'a> SymbolTable<'a> {
    /// The scope of the module.
    pub fn top(&self) -> Scope<'_> {
        self.scope(TOP)
    }

    /// Every scope with its depth, each before its children, as [`Scope::children`] lists them.
    pub fn scopes(&self) -> impl Iterator<Item = (usize, Scope<'_>)> {
        let mut stack = vec![(0, self.top())];
        from_fn(move || {
            let (depth, scope) = stack.pop()?;
            let first_child = stack.len();
            stack.extend(scope.children().map(|child| (depth + 1, child)));
            stack[first_child..].reverse();
            Some((depth, scope))
        })
    }

    /// The scope of the body of a module, function, class, lambda, comprehension or type alias.
    pub fn scope_opened_by(&self, node: impl Node<'a>) -> Option<Scope<'_>> {
        let opened = self.opened.get_or_init(|| {
            let mut opened = FxHashMap::default();
            for (node, id) in self.store.blocks().filter_map(|(id, it)| Some((it.node?, id))) {
                opened.entry(node).and_modify(|scope| *scope = None).or_insert(Some(id));
            }
            opened
        });
        opened.get(&node.node_id())?.map(|id| self.scope(id))
    }

    /// The scope in which a node stands: for a `def`, the one around it.
    ///
    /// A postponed annotation stands in the scope of what it annotates. Operators and contexts have
    /// none. The first call walks the tree.
    pub fn scope_of(&self, node: impl Node<'a>) -> Option<Scope<'_>> {
        let (id, _) = (*self.places().get(&node.node_id())?)?;
        if self.store[id].unlisted { self.scope(id).parent() } else { Some(self.scope(id)) }
    }

    /// The symbol that a node reads or binds, under its mangled name if it is private.
    ///
    /// The node is a name, a parameter, a type parameter, an alias in an import, a `def`, a
    /// `class`, a handler or a pattern. The first call walks the tree.
    ///
    /// Every name has a symbol. That of a name which Python never evaluates, as in a postponed
    /// annotation, is in an annotation scope that [`Scope::children`] does not list.
    pub fn symbol_of(&self, node: impl Node<'a>) -> Option<Symbol<'_>> {
        let (_, symbol) = (*self.places().get(&node.node_id())?)?;
        symbol.map(|id| Symbol { table: self, id })
    }

    /// The first of the [definitions](Symbol::definitions) of the [symbol](SymbolTable::symbol_of) of a node.
    pub fn definition_of(&self, node: impl Node<'a>) -> Option<Symbol<'_>> {
        self.symbol_of(node)?.definitions().next()
    }

    fn scope(&self, id: ScopeId) -> Scope<'_> {
        Scope { table: self, id }
    }

    fn places(&self) -> &Places {
        self.places.get_or_init(|| {
            Collector::run(self.tree, Detail::Places, None, Wanted::First, 0).places
        })
    }
}

impl fmt::Debug for SymbolTable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.scopes().map(|(_, scope)| scope)).finish()
    }
}

/// A part of a program that has names of its own.
#[derive(Clone, Copy)]
pub struct Scope<'t> {
    table: &'t SymbolTable<'t>,
    id: ScopeId,
}

impl<'t> Scope<'t> {
    fn block(self) -> &'t Block<'t> {
        &self.table.store[self.id]
    }

    /// What opens it.
    pub fn kind(self) -> ScopeKind {
        self.block().kind
    }

    /// The name of what it defines, or one such as `top`, `<lambda>` or `__annotate__`.
    pub fn name(self) -> &'t str {
        self.block().name
    }

    /// The source of the node that opens it. That of the module is empty.
    pub fn span(self) -> Span {
        self.block().span
    }

    /// Its first line, or 0 for the module.
    pub fn lineno(self) -> i32 {
        if self.id == TOP { 0 } else { self.table.tree.location(self.span()).lineno }
    }

    /// Whether it is inside a scope that is neither a module nor a class.
    pub fn is_nested(self) -> bool {
        self.block().nested
    }

    /// Whether it is a comprehension that runs in the frame of its parent.
    ///
    /// The parent then has its symbols and its children too, and does not list it as a child.
    pub fn is_inlined(self) -> bool {
        self.block().inlined
    }

    /// Whether it has a `yield` or is a generator expression.
    pub fn is_generator(self) -> bool {
        self.block().generator
    }

    /// Whether it is an `async def`, an asynchronous comprehension, or a module that awaits.
    pub fn is_coroutine(self) -> bool {
        self.block().coroutine
    }

    /// Whether it reads the variables of the class around it, as an annotation does.
    pub fn sees_class(self) -> bool {
        self.block().sees_class
    }

    /// Whether it notes at run time which of the annotations of its variables were reached.
    pub fn has_conditional_annotations(self) -> bool {
        self.block().conditional_annotations
    }

    /// The scope of the annotations of its variables, if it has any.
    pub fn annotations(self) -> Option<Scope<'t>> {
        self.block().annotations.map(|id| self.table.scope(id))
    }

    /// The scope of this kind that a node opens directly inside this one, listed or not.
    ///
    /// The node of a signature's annotations is its `arguments`, that of type parameters is the
    /// first of them, and that of a bound or a default is its expression.
    pub fn inner<'a>(self, node: impl Node<'a>, kind: ScopeKind) -> Option<Scope<'t>> {
        let inner = self.table.inner.get_or_init(|| {
            let blocks = self.table.store.blocks();
            blocks.filter_map(|(id, it)| Some(((it.parent?, it.opener?, it.kind), id))).collect()
        });
        inner.get(&(self.id, node.node_id(), kind)).map(|&id| self.table.scope(id))
    }

    /// The scope around it, which may be [inlined](Scope::is_inlined).
    pub fn parent(self) -> Option<Scope<'t>> {
        self.block().parent.map(|id| self.table.scope(id))
    }

    /// The scopes directly inside it, in CPython's order.
    pub fn children(self) -> impl Iterator<Item = Scope<'t>> {
        self.table.store.listed_children(self.id).map(move |id| self.table.scope(id))
    }

    /// Its symbols: its own in the order of first mention, then those that come from within.
    pub fn symbols(self) -> impl Iterator<Item = Symbol<'t>> {
        self.table.store.symbols(self.id).map(move |id| Symbol { table: self.table, id })
    }

    /// The symbol of this name. A private name is listed as it is mangled: `_Class__name`.
    pub fn lookup(self, name: &str) -> Option<Symbol<'t>> {
        let id = self.table.store.find(self.id, &Key::new(name))?;
        Some(Symbol { table: self.table, id })
    }
}

impl PartialEq for Scope<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.block(), other.block())
    }
}

impl Eq for Scope<'_> {}

impl Hash for Scope<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.id.hash(hasher);
    }
}

impl fmt::Debug for Scope<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} ", self.kind(), self.name())?;
        f.debug_list().entries(self.symbols()).finish()
    }
}

/// A name in one scope.
#[derive(Clone, Copy)]
pub struct Symbol<'t> {
    table: &'t SymbolTable<'t>,
    id: SymbolId,
}

impl<'t> Symbol<'t> {
    fn entry(self) -> &'t Entry<'t> {
        &self.table.store[self.id]
    }

    /// The name, mangled if it is private.
    pub fn name(self) -> &'t str {
        &self.entry().key.text
    }

    /// The scope that lists it.
    pub fn scope(self) -> Scope<'t> {
        self.table.scope(self.entry().scope)
    }

    /// Where its value lives.
    pub fn binding(self) -> Binding {
        self.entry().binding
    }

    /// What the scope does with it.
    pub fn flags(self) -> Flags {
        self.entry().flags
    }
}

impl PartialEq for Symbol<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.entry(), other.entry())
    }
}

impl Eq for Symbol<'_> {}

impl Hash for Symbol<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.id.hash(hasher);
    }
}

impl fmt::Debug for Symbol<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} ({})", self.binding(), self.name(), self.flags())
    }
}
