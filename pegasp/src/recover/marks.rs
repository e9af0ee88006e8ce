//! Marks the repairs that have left no trace in the nodes.

use pegasp_runtime::{At, Builder, Spanned, TokenKind as _};
use pegasp_tokens::TokenKind as Kind;

use crate::ast::{Build, Expr, ExprContext, Mod, Stmt, Transformer, Visitor};
use crate::tokens::Buffer;
use crate::{Arena, Mode, Repair, Span, holes};

pub(super) fn at(arena: &Arena, span: Span) -> At<'_> {
    arena.at(span)
}

fn hole(arena: &Arena, span: Span) -> Expr<'_> {
    at(arena, span).Name("", ExprContext::Load)
}

/// The tree for a source that is skipped whole.
pub(super) fn alone(arena: &Arena, mode: Mode, span: Span) -> Mod<'_> {
    let (at, hole) = (at(arena, span), hole(arena, span));
    match mode {
        Mode::Exec | Mode::Single => at.Module(at.list(&[at.Expr(hole)]), &[]),
        Mode::Eval => at.Expression(hole),
        Mode::FuncType => at.FunctionType(&[], hole),
    }
}

/// Puts an empty hole after each statement that has a repair and no hole.
pub(super) fn mark<'a>(
    arena: &'a Arena,
    root: Mod<'a>,
    repairs: &[Repair],
    tokens: &Buffer,
) -> Mod<'a> {
    let Mod::Module(module) = root else { return mark_expression(arena, root, repairs) };
    let (kinds, spans) = (tokens.kinds(), tokens.spans());
    // A repair is part of the statement whose logical line it is on.
    let end_of_word = |Repair { span, .. }: &Repair| {
        let first = spans.partition_point(|it| it.end < span.end);
        let is_word = |index: &usize| !kinds[*index].is_layout();
        let next =
            (first..kinds.len()).find(|index| is_word(index) || kinds[*index] == Kind::Newline);
        next.and_then(|next| (0..=next).rfind(is_word)).map_or(span.start, |word| spans[word].end)
    };
    let places: Vec<_> = repairs.iter().map(end_of_word).collect();
    let mut marker = Marker { arena, places: &places };
    let mut body = Vec::with_capacity(module.body.len() + places.len());
    module.body.iter().for_each(|&statement| marker.splice_stmt(statement, &mut body));
    if let Some(last) = repairs.last().filter(|_| !marker.places.is_empty()) {
        let end = body.last().map_or(0, |it| it.span().end).max(last.span.start);
        let span = Span { start: end, end: last.span.end.max(end) };
        body.push(at(arena, span).Expr(hole(arena, span)));
    }
    let at = at(arena, Span::NONE);
    at.Module(at.list(&body), module.type_ignores)
}

fn mark_expression<'a>(arena: &'a Arena, root: Mod<'a>, repairs: &[Repair]) -> Mod<'a> {
    let with_hole = |expr: Expr<'a>| {
        let (at, end) = (at(arena, expr.span()), expr.span().end);
        at.Tuple(at.list(&[expr, hole(arena, Span { start: end, end })]), ExprContext::Load)
    };
    match root {
        _ if repairs.is_empty() || holes(root).next().is_some() => root,
        Mod::Expression(it) => arena.Expression(with_hole(it.body)),
        Mod::FunctionType(it) => arena.FunctionType(it.argtypes, with_hole(it.returns)),
        _ => root,
    }
}

struct Marker<'a, 'p> {
    arena: &'a Arena,
    /// For each repair that is still ahead, the end of a token of its statement.
    places: &'p [u32],
}

impl Marker<'_, '_> {
    /// Tells whether there were any.
    fn pass_up_to(&mut self, offset: u32) -> bool {
        let count = self.places.iter().take_while(|&&place| place <= offset).count();
        self.places = &self.places[count..];
        count > 0
    }

    fn is_before(&self, offset: u32) -> bool {
        self.places.first().is_some_and(|&place| place <= offset)
    }
}

impl<'a> Transformer<'a> for Marker<'a, '_> {
    fn arena(&self) -> &'a Arena {
        self.arena
    }

    fn transform_expr(&mut self, expr: Expr<'a>) -> Expr<'a> {
        expr
    }

    fn splice_stmt(&mut self, statement: Stmt<'a>, out: &mut Vec<Stmt<'a>>) {
        let span = statement.span();
        if !self.is_before(span.end) {
            return out.push(statement);
        }
        let is_in_header = self.pass_up_to(first_inner(statement).unwrap_or(span.end));
        let statement =
            if self.is_before(span.end) { self.transform_stmt(statement) } else { statement };
        out.push(statement);
        if (self.pass_up_to(span.end) || is_in_header) && holes(statement).next().is_none() {
            let end = Span { start: span.end, ..span };
            out.push(at(self.arena, end).Expr(hole(self.arena, end)));
        }
    }
}

/// Where the first statement within a statement starts.
fn first_inner(statement: Stmt) -> Option<u32> {
    struct First(Option<u32>);

    impl<'a> Visitor<'a> for First {
        fn visit_stmt(&mut self, statement: Stmt<'a>) {
            self.0 = self.0.or(Some(statement.span().start));
        }

        fn visit_expr(&mut self, _: Expr<'a>) {}
    }

    let mut first = First(None);
    statement.walk(&mut first);
    first.0
}
