//! The `__future__` imports at the top of a file.

use crate::ast::{Alias, ImportFrom, Mod, Stmt};
use crate::docstring::docstring;
use crate::{Span, Version};

pub(crate) const FEATURES: [&str; 10] = [
    "absolute_import",
    "annotations",
    "barry_as_FLUFL",
    "division",
    "generator_stop",
    "generators",
    "nested_scopes",
    "print_function",
    "unicode_literals",
    "with_statement",
];

#[derive(Clone, Copy)]
pub(crate) struct Future<'a> {
    /// Whether annotations are kept as strings.
    pub annotations: bool,
    /// The imports that only a docstring stands before.
    pub imports: &'a [Stmt<'a>],
    version: Version,
}

impl<'a> Future<'a> {
    #[inline]
    pub fn of(root: Mod<'a>, version: Version) -> Future<'a> {
        let body = match root {
            Mod::Module(node) => node.body,
            Mod::Interactive(node) => node.body,
            _ => &[],
        };
        let body = &body[usize::from(docstring(body).is_some())..];
        let mut future = Future { annotations: false, imports: &[], version };
        let imports = body.iter().map_while(|statement| statement.as_import_from());
        future.imports = &body[..imports.take_while(|import| future.is_import(import)).count()];
        future.annotations = future.features().any(|alias| alias.name == "annotations");
        future
    }

    /// The same, with annotations postponed if the caller of the compiler says so.
    pub fn or_postponing(self, postpones: bool) -> Future<'a> {
        Future { annotations: self.annotations || postpones, ..self }
    }

    /// Whether an import is from `__future__`. Older versions overlook leading dots.
    pub fn is_import(self, import: &ImportFrom<'_>) -> bool {
        import.module == Some("__future__")
            && (import.level.unwrap_or(0) == 0 || self.version < Version::V3_13)
    }

    fn features(self) -> impl Iterator<Item = &'a Alias<'a>> {
        let imports = self.imports.iter().filter_map(|statement| statement.as_import_from());
        imports.flat_map(|import| import.names).copied()
    }
}

/// Whether a tree starts by importing a feature from `__future__`.
pub fn imports_feature(root: Mod, feature: &str) -> bool {
    Future::of(root, Version::LATEST).features().any(|alias| alias.name == feature)
}

/// The features that Python does not have, each with its message.
#[inline]
pub(crate) fn unknown_features(root: Mod) -> impl Iterator<Item = (Span, String)> {
    let features = Future::of(root, Version::LATEST).features();
    features.filter(|alias| !alias.name.is_empty() && !FEATURES.contains(&alias.name)).map(
        |alias| {
            let name = &alias.name[..alias.name.floor_char_boundary(100)];
            let message = match name {
                "braces" => "not a chance".to_owned(),
                _ => format!("future feature {name} is not defined"),
            };
            (alias.span, message)
        },
    )
}
