//! From a symbol to the variables that it stands for.

use std::iter::successors;

use super::resolve::is_class_cell;
use super::store::{ScopeId, TOP};
use super::{Binding, Flags, ScopeKind, Symbol};

impl<'t> Symbol<'t> {
    /// The symbols of the scopes that bind it, in the order in which Python tries them.
    ///
    /// Most names have one. A builtin, an unknown name and `__class__` have none. A variable of a
    /// class may have no value yet, so one of the module follows it if there is one.
    pub fn definitions(self) -> impl Iterator<Item = Symbol<'t>> {
        let (store, entry) = (&self.table.store, self.entry());
        let outwards = successors(Some(entry.scope), |&scope| store[scope].parent);
        let class = outwards.clone().find(|&scope| !store[scope].sees_class);
        let class = class.filter(|&scope| store[scope].kind == ScopeKind::Class);
        let in_class = class.and_then(|scope| self.variable_of(scope));
        let further = match entry.binding {
            Binding::Local | Binding::Cell if class != Some(entry.scope) => {
                return [Some(self), None].into_iter().flatten();
            }
            Binding::Free => {
                let hides = |scope: ScopeId| {
                    store[scope].kind == ScopeKind::Class && is_class_cell(&entry.key)
                };
                let around = outwards.skip(1).take_while(|&scope| !hides(scope));
                let mut functions = around.filter(|&scope| store[scope].kind.is_function_like());
                functions.find_map(|scope| self.variable_of(scope))
            }
            _ => self.variable_of(TOP),
        };
        [in_class, further].into_iter().flatten()
    }

    /// The variable of this name that a scope itself binds.
    fn variable_of(self, scope: ScopeId) -> Option<Symbol<'t>> {
        let table = self.table;
        let id = table.store.find(scope, &self.entry().key).filter(|&id| id < table.first_copy)?;
        let entry = &table.store[id];
        let is_bound = match entry.binding {
            Binding::Local | Binding::Cell => true,
            // A function may give it its value.
            _ => scope == TOP && entry.flags.contains(Flags::GLOBAL),
        };
        is_bound.then_some(Symbol { table, id })
    }
}
