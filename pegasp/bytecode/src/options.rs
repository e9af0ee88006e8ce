//! What a compilation can be asked for.

use pegasp::Mode;
use pegasp::ast::Text;

/// The arguments of Python's `compile()`.
///
/// Later releases may add fields, so end a literal with `..Options::default()`.
#[derive(Clone, Copy, Debug)]
pub struct Options<'o> {
    /// What tracebacks call the source. The default is `<unknown>`.
    pub filename: Text<'o>,
    /// What the source is expected to be. A tree says so itself.
    pub mode: Mode,
    /// 1 removes assertions and makes `__debug__` false. 2 also removes docstrings.
    pub optimize: u8,
    /// Whether `await` may stand outside functions. A tree says so itself.
    pub top_level_await: bool,
    /// The features of `__future__` that hold with no import, as [`flags`](crate::flags).
    pub future_flags: u32,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Options {
            filename: "<unknown>".into(),
            mode: Mode::default(),
            optimize: 0,
            top_level_await: false,
            future_flags: 0,
        }
    }
}
