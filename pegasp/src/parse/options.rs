//! What a parse can be asked for.

use pegasp_tokenizer::{Mode, Settings};

use crate::Version;

/// The options of [`parse_with`](crate::parse_with). The defaults are those of `ast.parse`.
///
/// Later releases may add fields, so end a literal with `..Options::default()`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// What the source is expected to be.
    pub mode: Mode,
    /// Whether `# type:` comments become part of the tree. One in the wrong place is then an error.
    pub type_comments: bool,
    /// A minor version of Python 3, with the effect of `ast.parse`'s `feature_version`: some of the
    /// syntax that came later is refused.
    pub feature_version: Option<u8>,
    /// Refuses all the syntax that this version of Python does not have. With
    /// [`check_with`](crate::check_with), also what only its compiler refuses.
    pub target_version: Option<Version>,
    /// Whether the tree's [check](crate::Tree::check) takes `await`, `async for` and `async with`
    /// outside functions, as `compile()` does with `ast.PyCF_ALLOW_TOP_LEVEL_AWAIT`.
    pub top_level_await: bool,
    /// Whether that check compiles each statement of a module by itself, as IPython does. An import
    /// from `__future__`, or a `global`, may then follow other statements.
    pub separate_statements: bool,
    /// Whether the tree keeps the tokens and the comments.
    pub keep_tokens: bool,
}

impl From<&Options> for Settings {
    fn from(&Options { mode, type_comments, .. }: &Options) -> Settings {
        Settings { mode, type_comments, ..Settings::default() }
    }
}
