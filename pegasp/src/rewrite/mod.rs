//! Writes a changed tree back as the smallest edit of its source.
//!
//! [`rewrite()`] gives the text, [`rewrite_bytes`] a file's bytes and [`edits`] the edits.
//! [`expression`] and [`statements`] build nodes from text.

mod align;
mod attempts;
mod blocks;
mod changes;
mod comments;
mod error;
#[cfg(feature = "files")]
mod files;
mod inline;
mod layout;
mod lists;
mod nodes;
mod normal;
mod origins;
mod output;
mod parts;
mod rows;
mod statements;
mod strings;
mod template;
mod type_comments;
mod verify;
mod writer;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rewriting.md")]
struct Manual;

pub use error::RewriteError;
#[cfg(feature = "files")]
pub use files::{FileError, FileOptions, RewrittenFile, diff, replace_file, rewrite_files};
pub use template::{Filling, TemplateError, expression, statements};
pub use type_comments::has_type_comments;

use crate::ast::Mod;
use crate::source::Encoder;
use crate::{Source, Span, Tree};

/// One replacement in the source of a tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// The bytes of [`Tree::source`] that go. It is empty where text is only added.
    pub span: Span,
    /// What comes in their place.
    pub text: String,
}

/// The source of `tree`, changed just enough to parse to `root`. Comments and layout are kept.
///
/// ```
/// use pegasp::Arena;
/// use pegasp::ast::Make;
///
/// let (tree, arena) = (pegasp::parse("a = 0x1  # one\nb = 2\n")?, Arena::new());
/// let body = tree.root().as_module().unwrap().body;
/// let swapped = Make(&arena).module(&[body[1], body[0]]);
/// assert_eq!(pegasp::rewrite(&tree, swapped)?, "b = 2\na = 0x1  # one\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If no text parses to `root`.
pub fn rewrite(tree: &Tree, root: Mod<'_>) -> Result<String, RewriteError> {
    Ok(attempts::write(tree, root, &|_| true)?.text)
}

/// What [`rewrite`] does, as edits. They are in order and do not overlap.
///
/// # Errors
///
/// As for [`rewrite`].
pub fn edits(tree: &Tree, root: Mod<'_>) -> Result<Vec<Edit>, RewriteError> {
    Ok(attempts::write(tree, root, &|_| true)?.edits())
}

/// [`rewrite`] for the bytes of the `file` that `tree` was parsed from. The result has its
/// encoding and its BOM, and a string escapes any character that the encoding lacks.
///
/// # Errors
///
/// As for [`rewrite`], and if such a character is in a name.
pub fn rewrite_bytes(file: &[u8], tree: &Tree, root: Mod<'_>) -> Result<Vec<u8>, RewriteError> {
    let reads_as =
        |bytes: &[u8], text: &str| Source::from(bytes).decode().is_ok_and(|it| it == text);
    if !reads_as(file, tree.source()) {
        return Err(RewriteError::OtherSource);
    }
    let encoder = Encoder::of(file);
    let output = attempts::write(tree, root, &|character| encoder.has(character))?;
    let edits = || output.edits().into_iter().map(|edit| (edit.span, edit.text));
    let bytes = encoder.encode(&output.text, edits).map_err(RewriteError::Unencodable)?;
    if reads_as(&bytes, &output.text) { Ok(bytes) } else { Err(RewriteError::OtherEncoding) }
}
