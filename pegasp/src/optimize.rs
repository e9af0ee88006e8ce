//! What `ast.parse` does to a tree with `optimize=1` or `2`.

use crate::ast::{
    AnnAssign, Arg, AsyncFunctionDef, BinOp, Build, Builder, ClassDef, Expr, ExprContext, ExprStmt,
    FunctionDef, MatchMapping, MatchValue, Mod, Module, Name, Pattern, Spanned, Stmt, Transformer,
};
use crate::constant::as_f_string;
use crate::constant::number::fold_number;
use crate::docstring::docstring;
use crate::future::Future;
use crate::{Arena, LineIndex, Point, Position, ToSpan, Version};

/// The tree that Python's `ast.parse` gives with `optimize=level`. New nodes are stored in `arena`,
/// and `lines` are those of the source, or `None` if no parse made the tree.
///
/// | Level | Effect |
/// |---|---|
/// | 0 | None. |
/// | 1 | `__debug__` is `False`, `'%s' % (x,)` is an f-string, and numbers in patterns are folded. |
/// | 2 or more | Docstrings are removed too. |
///
/// ```
/// let tree = pegasp::parse("'Greets.'\nif __debug__: print('hello, %s' % (name,))")?;
/// let arena = pegasp::Arena::new();
/// let root = pegasp::optimize(&arena, tree.root(), 2, tree.lines());
/// assert_eq!(pegasp::unparse(root)?, "if False:\n    print(f'hello, {name!s}')");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn optimize<'a, 'l>(
    arena: &'a Arena,
    root: Mod<'a>,
    level: u8,
    lines: impl Into<Option<&'l LineIndex>>,
) -> Mod<'a> {
    // Python leaves a signature alone at every level.
    if level == 0 || matches!(root, Mod::FunctionType(_)) {
        return root;
    }
    let keeps_annotations = Future::of(root, Version::LATEST).annotations;
    let (lines, keeps_docstrings) = (lines.into(), level == 1);
    Optimizer { arena, lines, keeps_docstrings, keeps_annotations, folds: true }.transform_mod(root)
}

/// The tree that a plain `ast.parse` gives under `python -OO`: of all that [`optimize`] does, only
/// the docstrings are removed.
///
/// ```
/// let (tree, arena) = (pegasp::parse("'Greets.'\n__debug__")?, pegasp::Arena::new());
/// let root = pegasp::remove_docstrings(&arena, tree.root(), tree.lines());
/// assert_eq!(pegasp::unparse(root)?, "__debug__");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn remove_docstrings<'a, 'l>(
    arena: &'a Arena,
    root: Mod<'a>,
    lines: impl Into<Option<&'l LineIndex>>,
) -> Mod<'a> {
    let lines = lines.into();
    Optimizer { arena, lines, keeps_docstrings: false, keeps_annotations: true, folds: false }
        .transform_mod(root)
}

/// One body as `python -OO` leaves it. The statements in it stay the same nodes.
pub fn without_docstring<'a>(
    arena: &'a Arena,
    body: &'a [Stmt<'a>],
    lines: Option<&LineIndex>,
) -> &'a [Stmt<'a>] {
    Optimizer { arena, lines, keeps_docstrings: false, keeps_annotations: true, folds: false }
        .documented(body)
}

struct Optimizer<'a, 'l> {
    arena: &'a Arena,
    lines: Option<&'l LineIndex>,
    keeps_docstrings: bool,
    /// Postponed annotations become strings, which must show what was written.
    keeps_annotations: bool,
    /// Whether expressions and patterns change.
    folds: bool,
}

/// Transforms a `def` or an `async def`.
macro_rules! function {
    ($optimizer:ident, $variant:ident, $node:ident) => {{
        let kept = $node.returns.filter(|_| $optimizer.keeps_annotations);
        let node = $node.fold($optimizer);
        let (body, returns) = ($optimizer.documented(node.body), kept.or(node.returns));
        Stmt::$variant($optimizer.arena.alloc($variant { body, returns, ..*node }))
    }};
}

impl<'a> Transformer<'a> for Optimizer<'a, '_> {
    fn arena(&self) -> &'a Arena {
        self.arena
    }

    fn transform_module(&mut self, node: &'a Module<'a>) -> Mod<'a> {
        let node = node.fold(self);
        Mod::Module(self.arena.alloc(Module { body: self.documented(node.body), ..*node }))
    }

    fn transform_class_def(&mut self, node: &'a ClassDef<'a>) -> Stmt<'a> {
        let node = node.fold(self);
        Stmt::ClassDef(self.arena.alloc(ClassDef { body: self.documented(node.body), ..*node }))
    }

    fn transform_function_def(&mut self, node: &'a FunctionDef<'a>) -> Stmt<'a> {
        function!(self, FunctionDef, node)
    }

    fn transform_async_function_def(&mut self, node: &'a AsyncFunctionDef<'a>) -> Stmt<'a> {
        function!(self, AsyncFunctionDef, node)
    }

    fn transform_arg(&mut self, node: &'a Arg<'a>) -> &'a Arg<'a> {
        if self.keeps_annotations { node } else { node.fold(self) }
    }

    fn transform_ann_assign(&mut self, node: &'a AnnAssign<'a>) -> Stmt<'a> {
        let folded = node.fold(self);
        Stmt::AnnAssign(match self.keeps_annotations {
            true => self.arena.alloc(AnnAssign { annotation: node.annotation, ..*folded }),
            false => folded,
        })
    }

    fn transform_name(&mut self, node: &'a Name<'a>) -> Expr<'a> {
        match (node.id, node.ctx) {
            ("__debug__", ExprContext::Load) if self.folds => {
                self.arena.at(node.span).Constant(false.into(), None)
            }
            _ => Expr::Name(node),
        }
    }

    fn transform_bin_op(&mut self, node: &'a BinOp<'a>) -> Expr<'a> {
        let node = node.fold(self);
        self.folds.then(|| as_f_string(self.arena, node)).flatten().unwrap_or(Expr::BinOp(node))
    }

    fn transform_match_value(&mut self, node: &'a MatchValue<'a>) -> Pattern<'a> {
        if !self.folds {
            return Pattern::MatchValue(node);
        }
        Pattern::MatchValue(
            self.arena.alloc(MatchValue { value: fold_number(self.arena, node.value), ..*node }),
        )
    }

    fn transform_match_mapping(&mut self, node: &'a MatchMapping<'a>) -> Pattern<'a> {
        if !self.folds {
            return Pattern::MatchMapping(node);
        }
        let keys = self
            .arena
            .alloc_slice_fill_iter(node.keys.iter().map(|&key| fold_number(self.arena, key)));
        Pattern::MatchMapping(self.arena.alloc(MatchMapping { keys, ..*node.fold(self) }))
    }
}

impl<'a> Optimizer<'a, '_> {
    /// A body as it is left once its docstring is removed.
    fn documented(&self, body: &'a [Stmt<'a>]) -> &'a [Stmt<'a>] {
        if self.keeps_docstrings || docstring(body).is_none() {
            return body;
        }
        match body[1..] {
            [] => self.arena.alloc([self.pass(body[0])]),
            // A string that comes first now must not be taken for a docstring.
            [Stmt::Expr(next), ..] if docstring(&body[1..]).is_some() => {
                let value = self.arena.at(next.span).JoinedStr(self.arena.alloc([next.value]));
                let rest = self.arena.alloc_slice_copy(&body[1..]);
                rest[0] = Stmt::Expr(self.arena.alloc(ExprStmt { value, ..*next }));
                rest
            }
            _ => &body[1..],
        }
    }

    /// A `pass` that starts where `replaced` does.
    fn pass(&self, replaced: Stmt<'a>) -> Stmt<'a> {
        let span = replaced.span().position(self.lines).start.map_or(replaced.span(), |start| {
            let end = Point { column: start.column.saturating_add("pass".len() as i32), ..start };
            Position { start: Some(start), end: Some(end) }.to_span(self.arena)
        });
        self.arena.at(span).Pass()
    }
}
