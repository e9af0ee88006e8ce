//! Opens scopes and records names for the visitor in `visit.rs`.

use std::fmt::Display;
use std::mem;

use rustc_hash::{FxHashMap, FxHashSet};

use super::store::{Block, Key, ScopeId, Store, SymbolId, TOP};
use super::{Flags, ScopeKind};
use crate::analysis::{Errors, Wanted};
use crate::ast::{self, ExprContext, Node, NodeId, Visitor, descend};
use crate::damage::Damage;
use crate::future::Future;
use crate::{FindingKind, Span, Stage, ValidTree, Version};

/// For each node, the scope that it stands in and the symbol that it names. A node that stands in
/// several scopes has `None`.
pub(super) type Places = FxHashMap<NodeId, Option<(ScopeId, Option<SymbolId>)>>;

/// How much a walk records.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    /// Enough to find every error, unless the walk [meets a declaration](Collector).
    Parameters,
    Symbols,
    /// The symbols, and the [`Places`] of all nodes.
    Places,
}

/// What holds from the start of a scope until something inside it says otherwise.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    /// The scope, if it allows no `yield`, `await` or `:=`, in the words of the error.
    pub restricted: Option<&'static str>,
    /// The comprehension that the scope is, in the words of an error.
    pub comprehension: Option<&'static str>,
    pub in_comprehension_target: bool,
    /// The only field that nested scopes inherit.
    pub in_comprehension_iterable: bool,
    pub in_conditional: bool,
    pub in_try: bool,
    /// The first asynchronous comprehension directly inside this one.
    pub awaited_comprehension: Option<Span>,
    /// In the annotation of a function's variable.
    pub unevaluated: bool,
}

pub(super) struct Collector<'a> {
    pub store: Store<'a>,
    pub scope: ScopeId,
    pub context: Context,
    pub future: Future<'a>,
    /// How many imports from `__future__` the walk has met.
    pub future_imports: usize,
    pub version: Version,
    top_level_await: bool,
    /// Whether the walk is that of `compile()`, which has made a constant of `__debug__` by then.
    pub is_compiling: bool,
    /// The name of the innermost class, without leading underscores.
    pub class: &'a str,
    /// In the header of a generic class, the only names to mangle: its type parameters.
    pub only_mangle: Option<FxHashSet<&'a str>>,
    /// Whether there was a `global`, a `nonlocal`, or a `:=` that acts as one.
    pub met_declaration: bool,
    pub places: Places,
    /// What the search for errors must not rely on.
    damage: Option<&'a Damage>,
    detail: Detail,
    pub errors: Errors,
}

impl<'a> Collector<'a> {
    /// `compiler` is the version whose `compile()` to follow, or `None` to follow `symtable`.
    pub fn run(
        tree: ValidTree<'a>,
        detail: Detail,
        compiler: Option<Version>,
        wanted: Wanted,
        source_length: usize,
    ) -> Collector<'a> {
        const BYTES_PER_SYMBOL: usize = 64;
        let root = tree.root();
        let mut store = Store::with_capacity(source_length / BYTES_PER_SYMBOL);
        let scope = store.add_scope(None, ScopeKind::Module, "top", Span::new(0, 0));
        store[scope].node = Some(root.node_id());
        let version = compiler.unwrap_or(Version::LATEST);
        let mut collector = Collector {
            store,
            scope,
            context: Context::default(),
            future: Future::of(root, version).or_postponing(tree.postpones_annotations),
            future_imports: 0,
            version,
            top_level_await: tree.has_top_level_await(),
            is_compiling: compiler.is_some(),
            class: "",
            only_mangle: None,
            met_declaration: false,
            places: Places::default(),
            damage: compiler.and(tree.damage()),
            detail,
            errors: Errors::new(wanted),
        };
        collector.place(root, None);
        collector.visit_mod(root);
        collector
    }

    pub fn fail(&mut self, kind: FindingKind, span: Span, message: impl Display) {
        self.errors.offer(kind, Stage::SymbolTable, span, message);
    }

    /// Whether the current scope is a module that may await.
    pub fn awaits_at_top(&self) -> bool {
        self.top_level_await && self.scope == TOP
    }

    #[inline]
    pub fn is_doubtful(&self, span: Span) -> bool {
        self.damage.is_some_and(|damage| damage.is_doubtful(span))
    }

    pub fn block(&mut self) -> &mut Block<'a> {
        &mut self.store[self.scope]
    }

    #[inline]
    pub fn place(&mut self, node: impl Node<'a>, symbol: Option<SymbolId>) {
        if self.detail == Detail::Places {
            self.record_place(node.node_id(), symbol);
        }
    }

    fn record_place(&mut self, node: NodeId, symbol: Option<SymbolId>) {
        let place = self.places.entry(node).or_insert(Some((self.scope, None)));
        *place = place.filter(|&(scope, _)| scope == self.scope).map(|(scope, _)| (scope, symbol));
    }

    /// Adds a scope inside the current one.
    pub fn open(&mut self, kind: ScopeKind, name: &'a str, span: Span) -> ScopeId {
        let scope = self.store.add_scope(Some(self.scope), kind, name, span);
        if kind == ScopeKind::Annotation && self.future.annotations {
            self.store.leave_unlisted(self.scope, scope);
        } else {
            self.store.list(self.scope, scope);
        }
        if matches!(kind, ScopeKind::Annotation | ScopeKind::TypeAlias | ScopeKind::TypeVariable) {
            self.imply(scope, ".format", Flags::PARAMETER | Flags::USED);
        }
        scope
    }

    /// Adds the scope of a node's body.
    pub fn open_body(
        &mut self,
        node: impl Node<'a>,
        kind: ScopeKind,
        name: &'a str,
        span: Span,
    ) -> ScopeId {
        let scope = self.open_for(node, kind, name, span);
        self.store[scope].node = Some(node.node_id());
        scope
    }

    /// Adds a scope that can be found again by a node.
    pub fn open_for(
        &mut self,
        node: impl Node<'a>,
        kind: ScopeKind,
        name: &'a str,
        span: Span,
    ) -> ScopeId {
        let scope = self.open(kind, name, span);
        self.store[scope].opener = Some(node.node_id());
        scope
    }

    /// Lets a new scope read the variables of the class, if the current scope can.
    pub fn share_class(&mut self, scope: ScopeId) {
        if self.block().kind == ScopeKind::Class || self.block().sees_class {
            self.store[scope].sees_class = true;
            self.imply(scope, "__classdict__", Flags::USED);
        }
    }

    pub fn inside(&mut self, scope: ScopeId, context: Context, visit: impl FnOnce(&mut Self)) {
        let around = mem::replace(&mut self.scope, scope);
        let in_comprehension_iterable = self.context.in_comprehension_iterable;
        self.with(Context { in_comprehension_iterable, ..context }, visit);
        self.scope = around;
    }

    #[inline]
    pub fn with(&mut self, context: Context, visit: impl FnOnce(&mut Self)) {
        let around = mem::replace(&mut self.context, context);
        descend(|| visit(self));
        self.context = around;
    }

    /// The name under which a scope lists `name`: in a class `A`, `__b` is `_A__b`.
    #[inline]
    pub fn key(&self, name: &'a str) -> Key<'a> {
        let is_mangled = self.only_mangle.as_ref().is_none_or(|names| names.contains(name));
        Key::in_class(if is_mangled { self.class } else { "" }, name)
    }

    /// Records a name that the compiler adds of its own accord.
    #[inline]
    pub fn imply(&mut self, scope: ScopeId, name: &'static str, flags: Flags) {
        if self.detail != Detail::Parameters {
            let symbol = self.store.find_or_add(scope, Key::new(name));
            self.store[symbol].flags |= flags;
        }
    }

    /// Records that a node gives a value to a name in the current scope.
    pub fn bind(&mut self, node: impl Node<'a>, name: &'a str, flags: Flags, span: Span) {
        self.forbid_debug(name, ExprContext::Store, span);
        let symbol = self.mention(name, flags, span);
        self.place(node, symbol);
    }

    #[inline]
    pub fn forbid_debug(&mut self, name: &str, context: ExprContext, span: Span) {
        match context {
            ExprContext::Store if name == "__debug__" => {
                self.fail(FindingKind::ReservedName, span, "cannot assign to __debug__");
            }
            ExprContext::Del if name == "__debug__" => {
                self.fail(FindingKind::ReservedName, span, "cannot delete __debug__")
            }
            _ => {}
        }
    }

    /// Adds flags to a name in the current scope. A hole is no name.
    #[inline]
    pub fn mention(&mut self, name: &'a str, flags: Flags, span: Span) -> Option<SymbolId> {
        let wanted = self.detail != Detail::Parameters && !self.is_doubtful(span)
            || flags.intersects(Flags::PARAMETER | Flags::TYPE_PARAMETER);
        (wanted && !name.is_empty()).then(|| self.record(name, flags, span))
    }

    /// Gives a symbol to a name that is never evaluated, in a scope that the table does not list.
    pub fn mention_unevaluated(&mut self, node: &'a ast::Name<'a>, flags: Flags) {
        if self.is_compiling || node.id.is_empty() {
            return;
        }
        let scope = self.block().unevaluated.unwrap_or_else(|| {
            let (parent, kind) = (self.scope, ScopeKind::Annotation);
            let scope = self.store.add_scope(Some(parent), kind, "__annotate__", node.span);
            self.store.leave_unlisted(parent, scope);
            self.share_class(scope);
            *self.block().unevaluated.insert(scope)
        });
        let symbol = self.store.find_or_add(scope, self.key(node.id));
        self.store[symbol].flags |= flags;
        self.place(node, Some(symbol));
    }

    fn record(&mut self, name: &'a str, mut flags: Flags, span: Span) -> SymbolId {
        let symbol = self.store.find_or_add(self.scope, self.key(name));
        let before = self.store[symbol].flags;
        if (before & flags).contains(Flags::PARAMETER) {
            self.fail(
                FindingKind::DuplicateParameter,
                span,
                format_args!("duplicate parameter '{name}' in function definition"),
            );
        }
        if (before & flags).contains(Flags::TYPE_PARAMETER) {
            self.fail(
                FindingKind::DuplicateParameter,
                span,
                format_args!("duplicate type parameter '{name}'"),
            );
        }
        if self.context.in_comprehension_target {
            if (before | flags).intersects(Flags::GLOBAL | Flags::NONLOCAL) {
                let what = "comprehension inner loop cannot rebind assignment expression target";
                self.fail(FindingKind::MisplacedWalrus, span, format_args!("{what} '{name}'"));
            }
            flags |= Flags::COMPREHENSION_TARGET;
        }
        self.store[symbol].flags |= flags;
        symbol
    }

    /// Makes a name of the current scope `GLOBAL` or `NONLOCAL`.
    fn redirect(&mut self, name: &'a str, flag: Flags, span: Span) {
        let symbol = self.record(name, flag, span);
        self.store.declarations.push((symbol, span));
        if flag == Flags::GLOBAL {
            let in_module = self.store.find_or_add(TOP, self.key(name));
            self.store[in_module].flags |= flag;
        }
    }

    /// A `global` or `nonlocal` statement. A name that it cannot declare stays as it was.
    pub fn declare(&mut self, names: &[&'a str], flag: Flags, span: Span) {
        if self.is_doubtful(span) {
            return;
        }
        self.met_declaration = true;
        let word = if flag == Flags::GLOBAL { "global" } else { "nonlocal" };
        for &name in names.iter().filter(|name| !name.is_empty()) {
            let before = self.store.flags(self.scope, &self.key(name));
            if before.contains(Flags::PARAMETER) {
                self.fail(
                    FindingKind::InvalidDeclaration,
                    span,
                    format_args!("name '{name}' is parameter and {word}"),
                );
            } else if before.contains(Flags::USED) {
                self.fail(
                    FindingKind::InvalidDeclaration,
                    span,
                    format_args!("name '{name}' is used prior to {word} declaration"),
                );
            } else if before.contains(Flags::ANNOTATED) {
                self.fail(
                    FindingKind::InvalidDeclaration,
                    span,
                    format_args!("annotated name '{name}' can't be {word}"),
                );
            } else if before.contains(Flags::ASSIGNED) {
                let what = "is assigned to before";
                self.fail(
                    FindingKind::InvalidDeclaration,
                    span,
                    format_args!("name '{name}' {what} {word} declaration"),
                );
            } else {
                self.redirect(name, flag, span);
            }
        }
    }

    /// Binds the target of a `:=` in the scope around the current comprehensions.
    pub fn bind_outside_comprehension(&mut self, name: &'a str, span: Span) {
        self.met_declaration = true;
        let key = if self.version < Version::V3_11 { Key::new(name) } else { self.key(name) };
        let mut scope = self.scope;
        while let Block { comprehension: true, parent: Some(parent), .. }
        | Block { kind: ScopeKind::Annotation, parent: Some(parent), .. } = self.store[scope]
        {
            // Older versions also count a name that a target only reads, as in `for a[b] in c`.
            let mut target = Flags::COMPREHENSION_TARGET;
            target.set(Flags::ASSIGNED, self.version >= Version::V3_12);
            if self.store.flags(scope, &key).contains(target) {
                let what = "assignment expression cannot rebind comprehension iteration variable";
                return self.fail(
                    FindingKind::MisplacedWalrus,
                    span,
                    format_args!("{what} '{name}'"),
                );
            }
            scope = parent;
        }
        let place = match self.store[scope].kind {
            ScopeKind::Module => return self.redirect(name, Flags::GLOBAL, span),
            ScopeKind::Function | ScopeKind::Annotation => {
                let is_global = self.store.flags(scope, &key).contains(Flags::GLOBAL);
                let symbol = self.store.find_or_add(scope, self.key(name));
                self.store[symbol].flags |= Flags::ASSIGNED;
                let flag = if is_global { Flags::GLOBAL } else { Flags::NONLOCAL };
                return self.redirect(name, flag, span);
            }
            ScopeKind::Class => "in a class body",
            ScopeKind::TypeParameters => "within the definition of a generic",
            ScopeKind::TypeAlias => "in a type alias",
            ScopeKind::TypeVariable => "in a TypeVar bound",
        };
        let what = "assignment expression within a comprehension";
        self.fail(
            FindingKind::MisplacedWalrus,
            span,
            format_args!("{what} cannot be used {place}"),
        );
    }
}
