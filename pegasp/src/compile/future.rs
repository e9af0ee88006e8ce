//! The `__future__` imports at the top of a file.

use crate::Version;
use crate::ast::{ImportFrom, Mod};
use crate::evaluate::docstring;

#[derive(Clone, Copy)]
pub(crate) struct Future {
    /// Whether annotations are kept as strings.
    pub annotations: bool,
    /// Where the last of the imports ends.
    pub end: u32,
    version: Version,
}

impl Future {
    pub fn of(root: Mod<'_>, version: Version) -> Future {
        let body = match root {
            Mod::Module(node) => node.body,
            Mod::Interactive(node) => node.body,
            _ => &[],
        };
        let mut future = Future { annotations: false, end: 0, version };
        for statement in body.iter().skip(usize::from(docstring(body).is_some())) {
            let Some(import) = statement.as_import_from().filter(|it| future.is_import(it)) else {
                break;
            };
            future.annotations |= import.names.iter().any(|it| it.name == "annotations");
            future.end = import.span.end;
        }
        future
    }

    /// Whether an import is from `__future__`. Older versions overlook leading dots.
    pub fn is_import(self, import: &ImportFrom<'_>) -> bool {
        import.module == Some("__future__")
            && (import.level.unwrap_or(0) == 0 || self.version < Version::V3_13)
    }
}
