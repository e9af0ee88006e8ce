//! A parsed source, which owns its text and its nodes.

use std::fmt;
use std::sync::OnceLock;

use pegasp_nodes::Mod;
use pegasp_runtime::Spanned;
use self_cell::{MutBorrow, self_cell};

use crate::damage::Damage;
use crate::tokens::{self, Buffer, Token, TokenIter, TokenType};
use crate::{Arena, Finding, FindingKind, LineIndex, Location, Repair};

/// What the nodes borrow from.
pub(crate) struct Storage {
    pub text: String,
    pub arena: Arena,
}

pub(crate) struct Parsed<'a> {
    pub root: Mod<'a>,
    pub source: &'a str,
    pub warnings: Vec<Finding>,
    pub tokens: Option<Box<Buffer>>,
    pub top_level_await: bool,
    pub separate_statements: bool,
    pub repairs: Vec<Repair>,
}

struct Contents<'a> {
    parsed: Parsed<'a>,
    lines: OnceLock<LineIndex>,
    recovery: Option<Box<Recovery>>,
}

/// What is kept of the errors of a source that was not refused for them.
pub(crate) struct Recovery {
    pub first_error: Option<Finding>,
    /// The kinds and the offsets of the errors that called for repairs.
    mistakes: Vec<(FindingKind, u32)>,
    damage: OnceLock<Damage>,
}

// `MutBorrow` locks the arena away once the nodes are built, which makes the tree `Sync`.
self_cell!(
    struct Cell {
        owner: MutBorrow<Storage>,
        #[covariant]
        dependent: Contents,
    }
);

/// The result of a parse. It can be kept, returned, and shared between threads.
///
/// Dropping it frees all its nodes at once, without visiting them.
pub struct Tree(Cell);

const _: () = {
    const fn is_portable<T: Send + Sync + 'static>() {}
    is_portable::<Tree>();
};

impl Tree {
    #[inline]
    pub(crate) fn build<E>(
        storage: Storage,
        parse: impl for<'a> FnOnce(&'a Storage) -> Result<Parsed<'a>, E>,
    ) -> Result<Tree, E> {
        Cell::try_new(MutBorrow::new(storage), |storage| {
            Ok(Contents {
                parsed: parse(storage.borrow_mut())?,
                lines: OnceLock::new(),
                recovery: None,
            })
        })
        .map(Tree)
    }

    /// Notes that this is the result of a recovery, which has found these errors.
    pub(crate) fn recovered(mut self, errors: &[Finding]) -> Tree {
        let is_mistake = |error: &&Finding| {
            !matches!(error.kind, FindingKind::UnsupportedSyntax | FindingKind::UnknownFeature)
        };
        let mistakes =
            errors.iter().filter(is_mistake).map(|it| (it.kind, it.span.start)).collect();
        let (first_error, damage) = (errors.first().cloned(), OnceLock::new());
        let recovery = Some(Box::new(Recovery { first_error, mistakes, damage }));
        self.0.with_dependent_mut(|_, contents| contents.recovery = recovery);
        self
    }

    pub(crate) fn recovery(&self) -> Option<&Recovery> {
        self.0.borrow_dependent().recovery.as_deref()
    }

    /// What rests on a repair, if there was one.
    pub(crate) fn damage(&self) -> Option<&Damage> {
        let Recovery { mistakes, damage, .. } =
            self.recovery().filter(|it| !it.mistakes.is_empty())?;
        Some(
            damage.get_or_init(|| Damage::of(self.root(), self.source(), self.repairs(), mistakes)),
        )
    }

    fn parsed(&self) -> &Parsed<'_> {
        &self.0.borrow_dependent().parsed
    }

    pub(crate) fn has_top_level_await(&self) -> bool {
        self.parsed().top_level_await
    }

    pub(crate) fn has_separate_statements(&self) -> bool {
        self.parsed().separate_statements
    }

    /// The node that holds all the others.
    pub fn root(&self) -> Mod<'_> {
        self.parsed().root
    }

    /// The text that spans refer to: decoded and without a BOM, but with its own line endings.
    pub fn source(&self) -> &str {
        self.parsed().source
    }

    /// The text of a node or a span of this tree. A node that was built, moved or read from JSON
    /// has none.
    pub fn text(&self, place: impl Spanned) -> Option<&str> {
        place.span().text(self.source())
    }

    /// Where the lines of the source start.
    pub fn lines(&self) -> &LineIndex {
        self.0.borrow_dependent().lines.get_or_init(|| LineIndex::new(self.source()))
    }

    /// The lines and columns of a node or a span, as CPython counts them. They are all 0 for a
    /// node that was built by hand and has no place yet.
    pub fn location(&self, place: impl Spanned) -> Location {
        Location::of(place.span().position(self.lines())).unwrap_or_default()
    }

    /// The warnings that `ast.parse` gives, in its order. In an f-string that is not the text's.
    pub fn warnings(&self) -> &[Finding] {
        &self.parsed().warnings
    }

    /// What [`recover`](crate::recover) took to be missing and what it skipped, in order. Valid
    /// source has none.
    pub fn repairs(&self) -> &[Repair] {
        &self.parsed().repairs
    }

    /// What [`tokenize`](crate::tokenize) gives for the text of the source. That is lexed again, unless
    /// [`keep_tokens`](crate::Options::keep_tokens) was set.
    ///
    /// Those of a recovered tree go on after its errors. Skipped text is an `OP` on each of its lines.
    pub fn tokens(&self) -> TokenIter<'_> {
        match (self.parsed().tokens.as_deref(), self.repairs()) {
            (Some(kept), repairs @ [_, ..]) => tokens::of_repaired(self.source(), kept, repairs),
            (kept, _) => tokens::of_parsed(self.source(), kept),
        }
    }

    /// The comments among the [`tokens`](Tree::tokens).
    ///
    /// ```
    /// let options = pegasp::Options { keep_tokens: true, ..Default::default() };
    /// let tree = pegasp::parse_with("x = '#'  # noqa", &options)?;
    /// assert!(tree.comments().map(|comment| comment.string).eq(["# noqa"]));
    /// # Ok::<(), pegasp::SyntaxError>(())
    /// ```
    pub fn comments(&self) -> impl Iterator<Item = Token<'_>> {
        self.tokens().filter(|token| token.kind == TokenType::Comment)
    }
}

impl fmt::Debug for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.root().fmt(f)
    }
}
