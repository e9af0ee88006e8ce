//! Gives each symbol its binding.
//!
//! On the way down, a scope learns which names the functions around it bind. On the way up, it
//! takes in its inlined comprehensions and learns which of its variables are cells.

use std::iter::successors;

use rustc_hash::{FxHashMap, FxHashSet};

use super::store::{Key, ScopeId, Store, SymbolId, TOP};
use super::{Binding, Flags, ScopeKind};
use crate::analysis::Errors;
use crate::ast::descend;
use crate::damage::Damage;
use crate::{FindingKind, Span, Stage, Version};

/// The cells that a class gives to the scopes inside it, each with the first version to have it.
const CLASS_CELLS: [(&str, Version); 3] = [
    ("__class__", Version::V3_9),
    ("__classdict__", Version::V3_12),
    ("__conditional_annotations__", Version::V3_14),
];

pub(super) fn resolve(store: &mut Store<'_>, errors: &mut Errors) {
    Resolver::new(store, errors, Version::LATEST, true).scope(TOP, None);
}

/// Only finds the errors. They all show on the way down, and the way up can be quadratic, as a
/// free variable has a symbol in every scope that it passes through.
pub(super) fn check(
    store: &mut Store<'_>,
    version: Version,
    damage: Option<&Damage>,
    errors: &mut Errors,
) {
    Resolver { damage, ..Resolver::new(store, errors, version, false) }.scope(TOP, None);
}

/// What the scopes around the current one make of a name.
#[derive(Clone, Copy, Default)]
struct Outer {
    bound: bool,
    type_parameter: bool,
}

struct Resolver<'s, 'a> {
    store: &'s mut Store<'a>,
    errors: &'s mut Errors,
    damage: Option<&'s Damage>,
    outer: FxHashMap<Key<'a>, Outer>,
    /// The earlier values of `outer`, to put back on leaving a scope.
    shadowed: Vec<(Key<'a>, Option<Outer>)>,
    version: Version,
    way_up: bool,
}

impl<'s, 'a> Resolver<'s, 'a> {
    fn new(
        store: &'s mut Store<'a>,
        errors: &'s mut Errors,
        version: Version,
        way_up: bool,
    ) -> Self {
        store.declarations.sort_by_key(|&(symbol, _)| symbol);
        Resolver {
            store,
            errors,
            damage: None,
            outer: FxHashMap::default(),
            shadowed: Vec::new(),
            version,
            way_up,
        }
    }

    /// `class` is the class whose variables the scope can read.
    fn scope(&mut self, scope: ScopeId, class: Option<ScopeId>) {
        let mut next = self.store[scope].first_symbol;
        while let Some(symbol) = next {
            if self.store[symbol].flags.contains(Flags::NONLOCAL) {
                self.check_nonlocal(symbol);
            }
            let binding = self.binding(symbol, class);
            let entry = &mut self.store[symbol];
            (entry.binding, entry.from_outside) = (binding, binding == Binding::Free);
            next = entry.next;
        }
        let block = &self.store[scope];
        if block.first_child.is_some() || block.first_unlisted_child.is_some() {
            descend(|| self.children(scope, class));
            if self.way_up {
                self.gather_free_variables(scope);
            }
        }
    }

    fn binding(&self, symbol: SymbolId, class: Option<ScopeId>) -> Binding {
        let entry = &self.store[symbol];
        if entry.flags.contains(Flags::NONLOCAL) {
            return Binding::Free;
        }
        if entry.flags.contains(Flags::GLOBAL) {
            return Binding::GlobalExplicit;
        }
        if entry.flags.intersects(Flags::BOUND) {
            return Binding::Local;
        }
        let in_class = class.map_or(Flags::empty(), |class| self.store.flags(class, &entry.key));
        if in_class.contains(Flags::GLOBAL) {
            Binding::GlobalExplicit
        } else if in_class.intersects(Flags::BOUND) && !in_class.contains(Flags::NONLOCAL) {
            Binding::GlobalImplicit
        } else if self.outer(&entry.key).bound {
            Binding::Free
        } else {
            Binding::GlobalImplicit
        }
    }

    /// A `nonlocal` that cannot hold is dropped, so that no other error follows from it.
    fn check_nonlocal(&mut self, symbol: SymbolId) {
        let entry = &self.store[symbol];
        let (name, outer) = (&entry.key.text, self.outer(&entry.key));
        let message = if entry.flags.contains(Flags::GLOBAL) {
            format!("name '{name}' is nonlocal and global")
        } else if entry.scope == TOP {
            "nonlocal declaration not allowed at module level".to_owned()
        } else if (!outer.bound || outer.type_parameter) && self.may_have_lost_names(entry.scope) {
            return;
        } else if !outer.bound {
            format!("no binding for nonlocal '{name}' found")
        } else if outer.type_parameter {
            format!("nonlocal binding not allowed for type parameter '{name}'")
        } else {
            return;
        };
        let declarations = &self.store.declarations;
        let own = &declarations[declarations.partition_point(|&(id, _)| id < symbol)..];
        // Each of several is wrong by itself, unless they contradict each other.
        let count = if entry.flags.contains(Flags::GLOBAL) { 1 } else { own.len() };
        for &(_, span) in own.iter().take_while(|&&(id, _)| id == symbol).take(count) {
            self.errors.offer(FindingKind::InvalidDeclaration, Stage::SymbolTable, span, &message);
        }
        self.store[symbol].flags.remove(Flags::NONLOCAL);
    }

    /// Whether a repair may have taken a variable from the functions around a scope, or a function.
    fn may_have_lost_names(&self, scope: ScopeId) -> bool {
        let Some(damage) = self.damage else { return false };
        let (store, start) = (&*self.store, self.store[scope].span.start);
        let around = successors(store[scope].parent, |&scope| store[scope].parent);
        let outermost = around.filter(|&scope| store[scope].kind == ScopeKind::Function).last();
        damage.touches(outermost.map_or(Span { start, end: start + 1 }, |scope| store[scope].span))
    }

    fn outer(&self, key: &Key<'a>) -> Outer {
        self.outer.get(key).copied().unwrap_or_default()
    }

    fn shadow(&mut self, key: Key<'a>, outer: Outer) {
        let before = self.outer.insert(key.clone(), outer);
        self.shadowed.push((key, before));
    }

    fn children(&mut self, scope: ScopeId, class: Option<ScopeId>) {
        let shadowed = self.shadowed.len();
        self.show_to_children(scope);
        let class = if self.store[scope].kind == ScopeKind::Class { Some(scope) } else { class };
        let mut next = self.store[scope].first_unlisted_child.filter(|_| self.way_up);
        while let Some(child) = next {
            self.scope(child, class.filter(|_| self.store[child].sees_class));
            next = self.store[child].next_sibling;
        }
        let mut next = self.store[scope].first_child;
        while let Some(child) = next {
            self.scope(child, class.filter(|_| self.store[child].sees_class));
            let block = &self.store[child];
            next = block.next_sibling;
            let inlined = block.comprehension && !block.generator && !self.store[scope].sees_class;
            if inlined && self.way_up {
                self.inline(child, scope);
            }
        }
        for (key, before) in self.shadowed.drain(shadowed..).rev() {
            match before {
                Some(outer) => self.outer.insert(key, outer),
                None => self.outer.remove(&key),
            };
        }
    }

    fn show_to_children(&mut self, scope: ScopeId) {
        let kind = self.store[scope].kind;
        let mut next = self.store[scope].first_symbol.filter(|_| kind != ScopeKind::Module);
        while let Some(symbol) = next {
            let entry = &self.store[symbol];
            next = entry.next;
            let type_parameter = entry.flags.contains(Flags::TYPE_PARAMETER);
            let outer = match (entry.binding, kind) {
                // A class binds nothing for its methods, yet it hides that a name is generic.
                (Binding::Local, ScopeKind::Class) if self.outer(&entry.key).type_parameter => {
                    Outer { type_parameter, ..self.outer(&entry.key) }
                }
                (_, ScopeKind::Class) => continue,
                (Binding::Local, _) => Outer { bound: true, type_parameter },
                _ if entry.flags.contains(Flags::GLOBAL) => Outer::default(),
                _ => continue,
            };
            self.shadow(entry.key.clone(), outer);
        }
        if kind == ScopeKind::Class {
            let version = self.version;
            for (name, _) in CLASS_CELLS.into_iter().filter(|&(_, since)| since <= version) {
                let key = Key::new(name);
                let outer = Outer { bound: true, ..self.outer(&key) };
                self.shadow(key, outer);
            }
        }
    }

    /// Copies the symbols of a comprehension into the scope whose frame it shares.
    fn inline(&mut self, comprehension: ScopeId, scope: ScopeId) {
        let store = &mut *self.store;
        store[comprehension].inlined = true;
        let in_class = store[scope].kind == ScopeKind::Class;
        let free_in_children: FxHashSet<Key<'a>> = store
            .listed_children(comprehension)
            .flat_map(|child| store.symbols(child))
            .filter(|&symbol| store[symbol].binding == Binding::Free)
            .map(|symbol| store[symbol].key.clone())
            .collect();
        let mut next = store[comprehension].first_symbol;
        while let Some(inner) = next {
            let entry = &mut store[inner];
            next = entry.next;
            if entry.flags.contains(Flags::PARAMETER) {
                continue;
            }
            if in_class && entry.binding == Binding::Free && is_class_cell(&entry.key) {
                (entry.binding, entry.from_outside) = (Binding::GlobalImplicit, false);
            }
            let (key, flags, binding) = (entry.key.clone(), entry.flags, entry.binding);
            let new = store.next_symbol();
            let own = store.find_or_add(scope, key);
            if own == new {
                (store[own].flags, store[own].binding) = (flags, binding);
            } else if store[own].flags.intersects(Flags::BOUND)
                && !in_class
                && !free_in_children.contains(&store[own].key)
            {
                store[inner].from_outside = false;
            }
            if binding == Binding::Cell || flags.contains(Flags::COMPREHENSION_CELL) {
                store[own].flags |= Flags::COMPREHENSION_CELL;
            }
        }
    }

    /// Makes cells of the variables that children use, and passes on the names that it lacks.
    fn gather_free_variables(&mut self, scope: ScopeId) {
        let store = &mut *self.store;
        let kind = store[scope].kind;
        let is_class = kind == ScopeKind::Class;
        let first_new = store.next_symbol();
        let mut cells = Vec::new();
        let mut next_child = store[scope].first_child;
        while let Some(child) = next_child {
            next_child = store[child].next_sibling;
            let mut next = store[child].first_symbol;
            while let Some(inner) = next {
                let entry = &store[inner];
                next = entry.next;
                if !entry.from_outside || is_class && is_class_cell(&entry.key) {
                    continue;
                }
                let own = store.find_or_add(scope, entry.key.clone());
                if own >= first_new {
                    store[own].binding = Binding::Free;
                } else if kind.is_function_like() && store[own].binding == Binding::Local {
                    cells.push(own);
                    continue;
                } else if is_class || store[scope].sees_class {
                    store[own].flags |= Flags::FREE_IN_CLASS;
                }
                store[own].from_outside = true;
            }
        }
        if kind.is_function_like() {
            cells.extend(store.symbols(scope).filter(|&symbol| {
                let entry = &store[symbol];
                entry.binding == Binding::Local && entry.flags.contains(Flags::COMPREHENSION_CELL)
            }));
        }
        for cell in cells {
            store[cell].binding = Binding::Cell;
        }
    }
}

pub(super) fn is_class_cell(key: &Key<'_>) -> bool {
    CLASS_CELLS.iter().any(|&(name, _)| name == key.text)
}
