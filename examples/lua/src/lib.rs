//! Lua 5.4: a grammar, and a visitor for the rules of scope.
//!
//! ```
//! let arena = lua::Arena::new();
//! let block = lua::parse(&arena, "return #list")?;
//! assert_eq!(
//!     format!("{:?}", block.statements),
//!     "[Return(values=[Unary(op=Length(), operand=Name(name='list'))])]",
//! );
//! # Ok::<(), pegasp_runtime::Error>(())
//! ```

mod scopes;

pub use pegasp_runtime::Recovered;
use pegasp_runtime::{Builder, Error};

mod grammar {
    use super::append;

    include!(concat!(env!("OUT_DIR"), "/lua.rs"));
}

use grammar::ast::Block;
pub use grammar::{Arena, ast, recover};

/// Parses a file and checks its scopes, as `luac -p` does.
pub fn parse<'a>(arena: &'a Arena, source: &'a str) -> Result<&'a Block<'a>, Error> {
    let block = grammar::parse(arena, source)?;
    check_scopes(block, source).map(|()| block)
}

/// Checks `goto`, `break`, `<const>`, `<close>` and `...`.
pub fn check_scopes<'a>(block: &'a Block<'a>, source: &str) -> Result<(), Error> {
    scopes::check(block).map_err(|error| error.locate(source))
}

fn append<'a, T: Copy>(p: impl Builder<'a>, leading: &[T], last: Option<T>) -> &'a [T] {
    match last {
        Some(last) => p.list(&[leading, &[last]].concat()),
        None => p.list(leading),
    }
}
