//! All scopes in one list and all symbols in another, so that a scope costs no allocation.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::iter::{from_fn, successors};
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use hashbrown::hash_table::{self, HashTable};
use rustc_hash::FxHasher;

use super::{Binding, Flags, ScopeKind};
use crate::Span;
use crate::ast::NodeId;

macro_rules! id {
    ($id:ident, $list:ident, $item:ident) => {
        /// A place in a list of the store, from 1. Later items have greater ids.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(super) struct $id(NonZeroU32);

        impl $id {
            const fn at(index: usize) -> $id {
                $id(NonZeroU32::MIN.saturating_add(index as u32))
            }
        }

        impl<'a> Index<$id> for Store<'a> {
            type Output = $item<'a>;

            fn index(&self, id: $id) -> &$item<'a> {
                &self.$list[id.0.get() as usize - 1]
            }
        }

        impl<'a> IndexMut<$id> for Store<'a> {
            fn index_mut(&mut self, id: $id) -> &mut $item<'a> {
                &mut self.$list[id.0.get() as usize - 1]
            }
        }
    };
}

id!(ScopeId, blocks, Block);
id!(SymbolId, entries, Entry);

pub(super) const TOP: ScopeId = ScopeId::at(0);

/// A name that is hashed only once.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Key<'a> {
    hash: u64,
    pub text: Cow<'a, str>,
}

impl<'a> Key<'a> {
    #[inline]
    pub fn new(text: impl Into<Cow<'a, str>>) -> Key<'a> {
        let (text, mut hasher) = (text.into(), FxHasher::default());
        hasher.write(text.as_bytes());
        Key { hash: hasher.finish(), text }
    }

    /// `class` has no leading underscores, and is empty outside classes.
    #[inline]
    pub fn in_class(class: &str, name: &'a str) -> Key<'a> {
        let is_private = name.starts_with("__") && !name.ends_with("__") && !class.is_empty();
        if is_private { Key::new(format!("_{class}{name}")) } else { Key::new(name) }
    }

    #[inline]
    fn hash_in(&self, scope: ScopeId) -> u64 {
        self.hash ^ u64::from(scope.0.get()).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

impl Hash for Key<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.hash);
    }
}

/// A scope.
pub(super) struct Block<'a> {
    pub kind: ScopeKind,
    pub name: &'a str,
    pub span: Span,
    /// The node whose body it is.
    pub node: Option<NodeId>,
    /// The node by which [`Scope::inner`](super::Scope::inner) finds it.
    pub opener: Option<NodeId>,
    pub parent: Option<ScopeId>,
    /// Where the annotations of its variables go.
    pub annotations: Option<ScopeId>,
    /// Where the names go that it holds but never evaluates.
    pub unevaluated: Option<ScopeId>,
    pub nested: bool,
    pub comprehension: bool,
    pub generator: bool,
    /// Whether it has a `yield` without `from`.
    pub yields_itself: bool,
    pub coroutine: bool,
    /// Whether it reads the variables of the class around it, as no method can.
    pub sees_class: bool,
    pub inlined: bool,
    /// Whether it keeps track of which of its annotations have run.
    pub conditional_annotations: bool,
    /// Whether CPython's table leaves it out. It then has no effect on the scopes around it.
    pub unlisted: bool,
    pub first_child: Option<ScopeId>,
    pub first_unlisted_child: Option<ScopeId>,
    pub next_sibling: Option<ScopeId>,
    pub first_symbol: Option<SymbolId>,
    last_child: Option<ScopeId>,
    last_symbol: Option<SymbolId>,
}

/// A symbol.
pub(super) struct Entry<'a> {
    pub key: Key<'a>,
    pub scope: ScopeId,
    pub flags: Flags,
    pub binding: Binding,
    /// Whether the scope, or one inside it, takes the name from a scope further out.
    pub from_outside: bool,
    pub next: Option<SymbolId>,
}

pub(super) struct Store<'a> {
    blocks: Vec<Block<'a>>,
    entries: Vec<Entry<'a>>,
    index: HashTable<SymbolId>,
    /// Each `global` and `nonlocal`, for the position of an error.
    pub declarations: Vec<(SymbolId, Span)>,
}

impl<'a> Store<'a> {
    pub fn with_capacity(symbols: usize) -> Store<'a> {
        Store {
            blocks: Vec::with_capacity(symbols / 4),
            entries: Vec::with_capacity(symbols),
            index: HashTable::with_capacity(symbols),
            declarations: Vec::new(),
        }
    }

    /// Adds a scope, which its parent does not list before [`Store::list`].
    pub fn add_scope(
        &mut self,
        parent: Option<ScopeId>,
        kind: ScopeKind,
        name: &'a str,
        span: Span,
    ) -> ScopeId {
        let nested = parent.is_some_and(|id| self[id].nested || self[id].kind.is_function_like());
        self.blocks.push(Block {
            kind,
            name,
            span,
            node: None,
            opener: None,
            parent,
            annotations: None,
            unevaluated: None,
            nested,
            comprehension: false,
            generator: false,
            yields_itself: false,
            coroutine: false,
            sees_class: false,
            inlined: false,
            conditional_annotations: false,
            unlisted: false,
            first_child: None,
            first_unlisted_child: None,
            next_sibling: None,
            first_symbol: None,
            last_child: None,
            last_symbol: None,
        });
        ScopeId::at(self.blocks.len() - 1)
    }

    pub fn list(&mut self, parent: ScopeId, child: ScopeId) {
        match self[parent].last_child.replace(child) {
            Some(last) => self[last].next_sibling = Some(child),
            None => self[parent].first_child = Some(child),
        }
    }

    pub fn leave_unlisted(&mut self, parent: ScopeId, child: ScopeId) {
        self[child].next_sibling = self[parent].first_unlisted_child.replace(child);
        self[child].unlisted = true;
    }

    pub fn blocks(&self) -> impl Iterator<Item = (ScopeId, &Block<'a>)> {
        self.blocks.iter().enumerate().map(|(index, block)| (ScopeId::at(index), block))
    }

    /// The children of a scope, with each inlined one replaced by its own.
    pub fn listed_children(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        let (mut next, mut resume) = (self[scope].first_child, Vec::new());
        from_fn(move || {
            loop {
                let id = next.or_else(|| resume.pop())?;
                next = self[id].next_sibling;
                if !self[id].inlined {
                    return Some(id);
                }
                resume.extend(next);
                next = self[id].first_child;
            }
        })
    }

    pub fn symbols(&self, scope: ScopeId) -> impl Iterator<Item = SymbolId> {
        successors(self[scope].first_symbol, |&id| self[id].next)
    }

    /// The id that the next new symbol gets.
    pub fn next_symbol(&self) -> SymbolId {
        SymbolId::at(self.entries.len())
    }

    #[inline]
    pub fn find(&self, scope: ScopeId, key: &Key<'_>) -> Option<SymbolId> {
        let is_it = |&id: &SymbolId| self[id].scope == scope && self[id].key == *key;
        self.index.find(key.hash_in(scope), is_it).copied()
    }

    pub fn flags(&self, scope: ScopeId, key: &Key<'_>) -> Flags {
        self.find(scope, key).map_or(Flags::empty(), |id| self[id].flags)
    }

    /// The symbol of a name in a scope. A new one has no flags.
    #[inline]
    pub fn find_or_add(&mut self, scope: ScopeId, key: Key<'a>) -> SymbolId {
        let new = self.next_symbol();
        let entry = |id: &SymbolId| &self.entries[id.0.get() as usize - 1];
        match self.index.entry(
            key.hash_in(scope),
            |id| entry(id).scope == scope && entry(id).key == key,
            |id| entry(id).key.hash_in(entry(id).scope),
        ) {
            hash_table::Entry::Occupied(found) => return *found.get(),
            hash_table::Entry::Vacant(room) => room.insert(new),
        };
        let (flags, binding) = (Flags::empty(), Binding::GlobalImplicit);
        self.entries.push(Entry { key, scope, flags, binding, from_outside: false, next: None });
        match self[scope].last_symbol.replace(new) {
            Some(last) => self[last].next = Some(new),
            None => self[scope].first_symbol = Some(new),
        }
        new
    }
}
