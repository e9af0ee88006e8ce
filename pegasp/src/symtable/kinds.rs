//! The sorts of scopes and symbols. Each displays as `python -m symtable` prints it.

use std::fmt;

/// What opens a scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ScopeKind {
    /// The top level.
    Module,
    /// A `def`, a lambda or a comprehension.
    Function,
    /// The body of a class.
    Class,
    /// The annotations of a function's signature, or of a scope's variables.
    Annotation,
    /// The value of a `type` statement.
    TypeAlias,
    /// The brackets of a generic function, class or type alias.
    TypeParameters,
    /// The bound, the constraints or the default of a type parameter.
    TypeVariable,
}

impl ScopeKind {
    /// Whether the scopes inside it see its variables.
    pub fn is_function_like(self) -> bool {
        !matches!(self, ScopeKind::Module | ScopeKind::Class)
    }
}

impl fmt::Display for ScopeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            ScopeKind::Module => "module",
            ScopeKind::Function => "function",
            ScopeKind::Class => "class",
            ScopeKind::Annotation => "annotation",
            ScopeKind::TypeAlias => "type alias",
            ScopeKind::TypeParameters => "type parameters",
            ScopeKind::TypeVariable => "type variable",
        })
    }
}

/// Where the value of a symbol lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binding {
    /// In this scope.
    Local,
    /// In this scope, and scopes inside it use it.
    Cell,
    /// In a function around this scope.
    Free,
    /// In the module, by a `global` statement.
    GlobalExplicit,
    /// In the module or the builtins, as no function around this scope binds it. An annotation or
    /// a generic in a class tries the class first.
    GlobalImplicit,
}

impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Binding::Local => "local",
            Binding::Cell => "cell",
            Binding::Free => "free",
            Binding::GlobalExplicit => "global_explicit",
            Binding::GlobalImplicit => "global_implicit",
        })
    }
}

bitflags::bitflags! {
    /// What a scope does with a name. The bits are CPython's.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Flags: u16 {
        /// It is declared `global`.
        const GLOBAL = 1;
        /// It is assigned to, defined or deleted.
        const ASSIGNED = 1 << 1;
        /// It is a parameter.
        const PARAMETER = 1 << 2;
        /// It is declared `nonlocal`.
        const NONLOCAL = 1 << 3;
        /// It is read.
        const USED = 1 << 4;
        /// A class has it, and a method takes the same name from outside the class.
        const FREE_IN_CLASS = 1 << 6;
        /// It is imported.
        const IMPORTED = 1 << 7;
        /// It is annotated.
        const ANNOTATED = 1 << 8;
        /// It is the target of a `for` in a comprehension.
        const COMPREHENSION_TARGET = 1 << 9;
        /// It is a type parameter.
        const TYPE_PARAMETER = 1 << 10;
        /// It is a cell of an inlined comprehension.
        const COMPREHENSION_CELL = 1 << 11;
    }
}

impl Flags {
    /// The ways to give a name a value. Test for any of them with `intersects`.
    pub const BOUND: Flags = Flags::ASSIGNED.union(Flags::PARAMETER).union(Flags::IMPORTED);
}

impl fmt::Display for Flags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NAMES: [(Flags, &str); 12] = [
            (Flags::USED, "use"),
            (Flags::GLOBAL, "def_global"),
            (Flags::NONLOCAL, "def_nonlocal"),
            (Flags::ASSIGNED, "def_local"),
            (Flags::PARAMETER, "def_param"),
            (Flags::TYPE_PARAMETER, "def_type_param"),
            (Flags::FREE_IN_CLASS, "def_free_class"),
            (Flags::IMPORTED, "def_import"),
            (Flags::BOUND, "def_bound"),
            (Flags::ANNOTATED, "def_annot"),
            (Flags::COMPREHENSION_TARGET, "def_comp_iter"),
            (Flags::COMPREHENSION_CELL, "def_comp_cell"),
        ];
        let mut separator = "";
        for (_, name) in NAMES.iter().filter(|(flags, _)| self.contains(*flags)) {
            write!(f, "{separator}{name}")?;
            separator = ", ";
        }
        Ok(())
    }
}
