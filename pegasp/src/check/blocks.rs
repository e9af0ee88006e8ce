//! Loops, `with` and `try`: how deep they may nest, and what may jump out of them.

use std::mem;

use super::checker::Checker;
use crate::analysis::Place;
use crate::analysis::shape::VisitAll;
use crate::ast::{self, Expr, Spanned, Stmt, Visitor, descend};
use crate::{FindingKind, Span, Version};

/// A construct that code is made for when a jump leaves it.
#[derive(Clone, Copy)]
pub(super) enum Block<'a> {
    Loop,
    With,
    /// What a `finally` guards.
    Finally(Finally<'a>),
    /// The handlers of an `except*`.
    GroupHandlers,
    Other,
}

/// One place of a `finally`. In a tree that was built, its statements may stand in others too.
#[derive(Clone, Copy)]
pub(super) struct Finally<'a> {
    body: &'a [Stmt<'a>],
    /// Its index in [`Checker::finally_heights`].
    id: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Jump {
    Return,
    InLoop,
}

/// A `try`, with `except` or with `except*`.
pub(super) struct Try<'a> {
    pub span: Span,
    pub is_star: bool,
    pub body: &'a [Stmt<'a>],
    pub handlers: &'a [&'a ast::ExceptHandler<'a>],
    pub orelse: &'a [Stmt<'a>],
    pub finalbody: &'a [Stmt<'a>],
}

impl<'a> Checker<'a> {
    fn max_depth(&self) -> usize {
        if self.version < Version::V3_12 { 20 } else { 21 }
    }

    fn depth(&self) -> usize {
        self.blocks.len() - self.unit.outer_blocks
    }

    pub(super) fn push(&mut self, block: Block<'a>, span: Span) {
        let depth = self.depth();
        self.unit.is_too_deep &= depth > 0 || self.quiet;
        if depth >= self.max_depth() && !mem::replace(&mut self.unit.is_too_deep, true) {
            self.fail(FindingKind::TooDeep, span, "too many statically nested blocks");
        }
        // One `with` can open any number, and each jump would have to pass them all.
        if depth <= self.max_depth() || !matches!(block, Block::With) {
            self.blocks.push(block);
        }
        self.unit.deepest = self.unit.deepest.max(self.depth());
    }

    /// Closes the blocks that `visit` opens.
    pub(super) fn closing(&mut self, visit: impl FnOnce(&mut Self)) {
        let open = self.blocks.len();
        descend(|| visit(self));
        self.blocks.truncate(open);
    }

    pub(super) fn inside(&mut self, block: Block<'a>, span: Span, visit: impl FnOnce(&mut Self)) {
        self.closing(|this| {
            this.push(block, span);
            visit(this);
        });
    }

    /// `head` is the part of the first line that runs inside the loop.
    pub(super) fn repeat(&mut self, span: Span, head: &[Expr<'a>], parts: [&'a [Stmt<'a>]; 2]) {
        let [body, orelse] = parts;
        self.inside(Block::Loop, span, |this| {
            this.exprs(head);
            this.stmts(body);
        });
        descend(|| self.stmts(orelse));
    }

    pub(super) fn with(&mut self, items: &[&'a ast::Withitem<'a>], body: &'a [Stmt<'a>]) {
        self.closing(|this| {
            for item in items {
                this.visit_expr(item.context_expr);
                this.push(Block::With, item.context_expr.span());
                this.optional(item.optional_vars);
            }
            this.stmts(body);
        });
    }

    pub(super) fn attempt(&mut self, node: &Try<'a>) {
        let finally = (!node.finalbody.is_empty()).then(|| {
            self.finally_heights.push(None);
            Finally { body: node.finalbody, id: self.finally_heights.len() - 1 }
        });
        self.closing(|this| {
            if let Some(finally) = finally {
                this.push(Block::Finally(finally), node.span);
            }
            if node.handlers.is_empty() { this.stmts(node.body) } else { this.handle(node) }
        });
        // Once for the normal way out, and once for an exception.
        if let Some(finally) = finally {
            self.finally(finally);
            self.inside(Block::Other, node.span, |this| this.finally(finally));
        }
    }

    fn handle(&mut self, node: &Try<'a>) {
        self.inside(Block::Other, node.span, |this| this.stmts(node.body));
        let (before, after, block) = match node.is_star {
            true => (&[][..], node.orelse, Block::GroupHandlers),
            false => (node.orelse, &[][..], Block::Other),
        };
        self.stmts(before);
        self.inside(block, node.span, |this| {
            for (index, handler) in node.handlers.iter().enumerate() {
                if handler.r#type.is_none() && index + 1 < node.handlers.len() {
                    this.fail(
                        FindingKind::MisplacedBareExcept,
                        handler.span,
                        "default 'except:' must be last",
                    );
                }
                this.optional(handler.r#type);
                this.inside(Block::Other, handler.span, |this| this.stmts(handler.body));
            }
        });
        self.stmts(after);
    }

    /// CPython compiles a `finally` for every way out of its `try`, which is exponential in their
    /// nesting. A later copy can only fail by being nested deeper, so it is walked only then.
    fn finally(&mut self, Finally { body, id }: Finally<'a>) {
        let (known, depth) = (self.finally_heights[id], self.depth());
        if let Some(height) = known
            && (depth + height <= self.max_depth() || self.unit.is_too_deep)
        {
            self.unit.deepest = self.unit.deepest.max(depth + height);
            return;
        }
        let deepest = mem::replace(&mut self.unit.deepest, depth);
        let quiet = self.quiet;
        self.quiet |= known.is_some();
        descend(|| self.stmts(body));
        self.quiet = quiet;
        let has_failed = self.unit.deepest > self.max_depth();
        self.finally_heights[id] = Some(if has_failed { 0 } else { self.unit.deepest - depth });
        self.unit.deepest = self.unit.deepest.max(deepest);
    }

    /// Leaves blocks, the innermost first, and tells whether the jump ends at a loop.
    ///
    /// A jump that carries a value keeps it in a block of its own while a `finally` runs.
    pub(super) fn leave(&mut self, jump: Jump, span: Span, carries_value: bool) -> bool {
        let mut located = true;
        for index in (self.unit.outer_blocks..self.blocks.len()).rev() {
            match self.blocks[index] {
                _ if self.errors.is_full() => break,
                Block::Loop if jump == Jump::InLoop => return true,
                Block::With => located = false,
                Block::Finally(finally) => {
                    let (inner, deepest) = (self.blocks.split_off(index), self.unit.deepest);
                    self.blocks.extend(carries_value.then_some(Block::Other));
                    self.finally(finally);
                    self.blocks.splice(index.., inner);
                    (self.unit.deepest, located) = (deepest, false);
                }
                Block::GroupHandlers => {
                    let message =
                        "'break', 'continue' and 'return' cannot appear in an except* block";
                    let place = Place { span, is_known: located };
                    self.fail(FindingKind::MisplacedJump, place, message);
                }
                Block::Loop | Block::Other => {}
            }
        }
        false
    }
}
