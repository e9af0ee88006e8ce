//! The `__future__` imports at the top of a file. The parser has checked their names.

use crate::ast::{ImportFrom, Mod};
use crate::evaluate::docstring;

#[derive(Clone, Copy, Default)]
pub(crate) struct Future {
    /// Whether annotations are kept as strings.
    pub annotations: bool,
    /// Where the last of the imports ends.
    pub end: u32,
}

impl Future {
    pub fn of(root: Mod<'_>) -> Future {
        let body = match root {
            Mod::Module(node) => node.body,
            Mod::Interactive(node) => node.body,
            _ => &[],
        };
        let statements = body.iter().skip(usize::from(docstring(body).is_some()));
        let imports = statements.map_while(|it| it.as_import_from().filter(|it| is_future_import(it)));
        imports.fold(Future::default(), |future, import| Future {
            annotations: future.annotations || import.names.iter().any(|it| it.name == "annotations"),
            end: import.span.end,
        })
    }
}

pub(crate) fn is_future_import(import: &ImportFrom<'_>) -> bool {
    import.module == Some("__future__") && import.level.unwrap_or(0) == 0
}
