//! Lua 5.4: a grammar with a lexer of its own, and a visitor for the rules of scope.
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

mod lexer;
mod scopes;

use pegasp_runtime::{Builder, Error, Input};

include!(concat!(env!("OUT_DIR"), "/lua.rs"));

/// Parses a file as `luac -p` does. Spans count from after any byte order mark.
pub fn parse<'a>(arena: &'a Arena, source: &'a str) -> Result<&'a Block<'a>, Error> {
    let source = source.strip_prefix('\u{feff}').unwrap_or(source);
    let (tokens, flaw) = lexer::lex(source);
    let block = match (parse_chunk(Input { source, tokens: &tokens, arena, state: &() }), flaw) {
        (Ok(parsed), _) => parsed.value,
        // The lexer's error counts only if no syntax error comes before it.
        (Err(failure), Some(flaw)) if tokens.at(failure.stuck).kind == TokenKind::Errortoken => {
            return Err(flaw.locate(source));
        }
        (Err(failure), _) => return Err(failure.explain(source, &tokens)),
    };
    scopes::check(block).map_err(|error| error.locate(source))?;
    Ok(block)
}

fn append<'a, T: Copy>(p: impl Builder<'a>, leading: &[T], last: Option<T>) -> &'a [T] {
    match last {
        Some(last) => p.list(&[leading, &[last]].concat()),
        None => p.list(leading),
    }
}
