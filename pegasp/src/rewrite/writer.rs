//! Writes nodes over their old text: copies what stays, and gives each child its brackets.

use memchr::memchr2;
use rustc_hash::FxHashSet;

use super::changes::{Afresh, Change, Comparer, What, is_integer};
use super::comments::Departures;
use super::layout::{Bytes, Layout, has_break, indentation, quote_of};
use super::nodes::{can_be_grouped, is_compound, is_row, is_same};
use super::origins::Origins;
use super::output::Output;
use crate::ast::{AnyNode, Constant, Node, NodeId, Reflect, Value, descend};
use crate::unparse::{Binding, binding};
use crate::{Arena, Span, Tree, UnparseError};

/// What is known of the place that is being written.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    /// A copied line that starts with the first gets the second in its place.
    pub shift: (&'a str, &'a str),
    /// Whether brackets are open, so that a line can be broken.
    pub is_enclosed: bool,
    /// The quote of the f-string whose field this is in.
    pub quote: Option<&'static str>,
    /// Whether all is printed, and no text of the source used.
    pub is_afresh: bool,
    /// Whether the statement is a string alone.
    pub is_docstring: bool,
    /// The new statement.
    pub statement: NodeId,
}

/// The old child whose place a new one takes.
#[derive(Clone, Copy)]
pub(super) struct Vacancy<'a> {
    pub node: AnyNode<'a>,
    pub parent: AnyNode<'a>,
}

pub(super) struct Writer<'a> {
    pub tree: &'a Tree,
    pub arena: &'a Arena,
    pub layout: &'a Layout<'a>,
    pub origins: &'a Origins<'a>,
    pub afresh: &'a Afresh,
    /// Whether the file's encoding has a character.
    pub can_encode: &'a dyn Fn(char) -> bool,
    pub out: Output<'a>,
    pub context: Context<'a>,
    /// The offsets of the comments and brackets that have been given to a node.
    pub taken: FxHashSet<usize>,
    pub departures: Departures,
    /// From which offset of the output on each statement was being changed.
    pub suspects: Vec<(usize, NodeId)>,
    /// The first error. Writing goes on after it, so that no method has a result to pass up.
    pub error: Option<UnparseError>,
}

impl<'a> Writer<'a> {
    pub fn root(&mut self, new: AnyNode<'a>) {
        let old = self.tree.root().into_any();
        let whole = 0..self.layout.source.len();
        if !self.patch(new, old, whole) {
            self.inline(new, None, None);
        }
        let ends_line = |text: &str| text.ends_with(['\n', '\r']);
        let end = self.out.text.len();
        if !self.layout.source.is_empty()
            && !ends_line(self.layout.source)
            && ends_line(&self.out.text)
        {
            let length = if self.out.text.ends_with("\r\n") { 2 } else { 1 };
            self.out.amend(&[(end - length..end, String::new())]);
        }
    }

    pub fn with<R>(&mut self, context: Context<'a>, write: impl FnOnce(&mut Self) -> R) -> R {
        let outer = std::mem::replace(&mut self.context, context);
        let result = write(self);
        self.context = outer;
        result
    }

    pub fn refuse(&mut self, node: AnyNode<'a>, reason: &'static str) {
        self.error.get_or_insert(UnparseError { node: node.kind_name(), reason });
    }

    pub fn suspect(&mut self) {
        self.suspects.push((self.out.text.len(), self.context.statement));
    }

    /// Copies the `bytes` of an old node with the changes inside it, unless its own text changes.
    pub fn patch(&mut self, new: AnyNode<'a>, old: AnyNode<'a>, bytes: Bytes) -> bool {
        let Some(changes) = self.changes(new, old) else { return false };
        self.apply(&changes, bytes);
        true
    }

    pub fn changes(&self, new: AnyNode<'a>, old: AnyNode<'a>) -> Option<Vec<Change<'a>>> {
        Comparer::new(self.tree, Some((self.origins, self.afresh)), self.context.statement)
            .within(new, old)
    }

    pub fn apply(&mut self, changes: &[Change<'a>], bytes: Bytes) {
        let layout = self.layout;
        let first = if changes.is_empty() { 0 } else { layout.token_at(bytes.start) };
        let mut at = bytes.start;
        for change in changes {
            let mut context =
                Context { statement: change.statement, is_docstring: false, ..self.context };
            if let Some(token) = layout.tokens.get(layout.token_at(change.at as usize)) {
                context.is_enclosed |= token.depth > layout.tokens[first].depth;
                let opener = token.string.map(|it| it as usize).filter(|&it| it >= first);
                context.quote = opener.map(|it| quote_of(layout.word(it))).or(context.quote);
            }
            at = self.with(context, |w| descend(|| w.change(change.what, at)));
        }
        self.copy_lines(at..bytes.end);
    }

    /// Copies from `at` up to a change, makes it, and gives the offset after what it replaces.
    fn change(&mut self, what: What<'a>, at: usize) -> usize {
        let layout = self.layout;
        let (first, last) = match what {
            What::Block { new, old, owner } => return self.changed_block(new, old, owner, at),
            What::Node { new, old } if is_compound(old) => {
                return self.changed_compound(new, old, at);
            }
            What::Node { old, .. } => layout.bounds(old),
            What::Child { old, parent, .. } => layout.grouped_bounds(old, parent),
            What::Rename(span, _) => {
                (layout.token_at(span.start as usize), layout.token_before(span.end as usize))
            }
        };
        let bytes = layout.start(first)..layout.end(last);
        self.copy_gap(at..bytes.start);
        self.suspect();
        self.out.end_token();
        let start = self.out.text.len();
        match what {
            What::Rename(_, name) => self.out.push(name),
            What::Node { new, old } => self.rebuild(new, Some(old)),
            What::Child { new, old, parent, asked } => {
                self.child(new, asked, parent, Some(Vacancy { node: old, parent }));
            }
            What::Block { .. } => {}
        }
        self.keep_braces_apart(start);
        self.out.succeed(&bytes, start);
        self.out.end_token();
        bytes.end
    }

    /// In an f-string, two braces in a row would be an escape.
    pub fn keep_braces_apart(&mut self, start: usize) {
        let (before, after) = self.out.text.split_at(start);
        if self.context.quote.is_some() && before.ends_with('{') && after.starts_with('{') {
            self.out.insert_blank(start);
        }
    }

    /// Writes a node that has no blocks, over `old` if there is one.
    pub fn node(&mut self, new: AnyNode<'a>, old: Option<AnyNode<'a>>) {
        self.out.end_token();
        let is_patched = old.is_some_and(|old| {
            let (first, last) = self.layout.bounds(old);
            self.patch(new, old, self.layout.start(first)..self.layout.end(last))
        });
        if !is_patched {
            descend(|| self.rebuild(new, old));
        }
        self.out.end_token();
    }

    /// Writes a node whose own text is new, in the layout of `old` if there is one.
    fn rebuild(&mut self, new: AnyNode<'a>, old: Option<AnyNode<'a>>) {
        let is_literal =
            matches!(new, AnyNode::Constant(_) | AnyNode::JoinedStr(_) | AnyNode::TemplateStr(_));
        if is_literal || self.afresh.has(new) {
            self.departures.reprinted.extend(old.and_then(Reflect::span).map(Span::range));
        }
        match new {
            AnyNode::Constant(node) => self.constant(node, old),
            AnyNode::JoinedStr(node) => self.interpolated('f', node.values, old),
            AnyNode::TemplateStr(node) => self.interpolated('t', node.values, old),
            AnyNode::FormattedValue(_) | AnyNode::Interpolation(_) => {
                self.refuse(new, "it is not inside an f-string or t-string");
            }
            _ if is_row(new) && self.afresh.has(new) => {
                self.with(Context { is_afresh: true, ..self.context }, |w| {
                    w.inline(new, None, None)
                });
            }
            _ => self.inline(new, old.map(|old| (old, self.layout.bounds(old))), None),
        }
    }

    /// The node of the source whose text a new one can use.
    pub fn origin(&self, new: AnyNode<'a>) -> Option<AnyNode<'a>> {
        // What a dialect adds has no other text.
        let is_printed = self.context.is_afresh && crate::unparse::is_printable(new);
        let old = self.origins.of(new).filter(|_| !is_printed)?;
        // Before Python 3.12, a field could hold neither its string's quote nor a line break.
        let Some(quote) = self.context.quote else { return Some(old) };
        let (first, last) = self.layout.bounds(old);
        let text = &self.layout.source[self.layout.start(first)..self.layout.end(last)];
        let was_in_field = self.layout.tokens[first].string.is_some();
        (was_in_field || !text.contains(quote) && !has_break(text)).then_some(old)
    }

    /// Writes a child of `parent` in a place that takes only what binds as tightly as `asked`.
    pub fn child(
        &mut self,
        new: AnyNode<'a>,
        asked: Binding,
        parent: AnyNode<'a>,
        vacancy: Option<Vacancy<'a>>,
    ) {
        let layout = self.layout;
        let remade = || vacancy.map(|it| it.node).filter(|&old| self.origins.is_remake(new, old));
        let old = self.origin(new).or_else(remade);
        let stay = vacancy.filter(|it| old.is_some_and(|old| is_same(old, it.node)));
        let old = old.filter(|&old| stay.is_some() || self.can_move(old));
        if old.is_none() {
            // It lives on though its text cannot, as in the field of an f-string.
            let own = self.origins.of(new).and_then(Reflect::span);
            self.departures.reprinted.extend(own.map(Span::range));
        }
        let mut context = self.context;
        // Of another constant, only the pieces of a string are copied.
        let is_printed = |it: &Constant| !matches!(it.value, Value::Str(_) | Value::Bytes(_));
        let copied = old.filter(|_| !new.as_constant().is_some_and(is_printed));
        let bounds = copied.map(|old| layout.bounds(old));
        if let Some((first, last)) = bounds.filter(|_| stay.is_none())
            && layout.next_line(layout.start(first)) < layout.end(last)
        {
            let line = self.out.text.rfind(['\n', '\r']).map_or(0, |at| at + 1);
            let indent = self.arena.alloc_str(indentation(&self.out.text[line..]));
            context.shift = (layout.indentation(layout.start(first)), indent);
        }
        if let Some(Vacancy { node, .. }) = vacancy.filter(|_| stay.is_none()) {
            let (first, last) = layout.bounds(node);
            self.departures.replaced.push(layout.start(first)..layout.end(last));
        }
        if !can_be_grouped(new) {
            return self.with(context, |w| w.node(new, old));
        }

        let own = self.binding(new, old);
        let was_allowed = stay.is_some_and(|it| self.is_allowed_as_before(own, parent, it));
        let is_sole_tuple = is_sole_context(new, parent);
        let is_needed = own < asked && !was_allowed
            || is_integer(new) && matches!(parent, AnyNode::Attribute(_))
            || is_sole_tuple
            || !context.is_enclosed && bounds.is_some_and(|bounds| layout.needs_brackets(bounds));
        let is_kept = is_needed || stay.is_some();
        let moved = old.filter(|_| stay.is_none());
        let left =
            moved.and_then(|node| Some(Vacancy { node, parent: self.origins.parent(node)? }));
        let (brackets, outer) = match vacancy.and_then(|it| self.brackets(it, is_kept)) {
            Some(brackets) => (Some(brackets), self.context),
            None => (left.and_then(|it| self.brackets(it, false)), context),
        };
        let added = usize::from(is_needed && brackets.is_none())
            + usize::from(is_sole_tuple && own == Binding::Tuple);
        context.is_enclosed |= is_needed || brackets.is_some();
        if let Some((open, _)) = brackets.clone() {
            self.with(outer, |w| w.copy_gap(open));
        }
        self.out.push(&"(("[..added]);
        self.with(context, |w| w.node(new, old));
        self.out.push(&"))"[..added]);
        if let Some((_, close)) = brackets {
            self.with(outer, |w| w.copy_gap(close));
        }
    }

    /// Whether the text of an old node would mean the same here.
    fn can_move(&self, old: AnyNode<'a>) -> bool {
        let bounds = self.layout.bounds(old);
        match old {
            // `a[*b]` has a tuple with no comma.
            AnyNode::Tuple(tuple) if tuple.elts.len() == 1 => {
                self.layout.word(bounds.1) == "," || self.layout.has_own_brackets(old)
            }
            _ => {
                can_be_grouped(old)
                    || self.context.is_enclosed
                    || !self.layout.needs_brackets(bounds)
            }
        }
    }

    /// How tightly a node binds when it is written over `old`, whose brackets a sequence keeps.
    fn binding(&self, new: AnyNode<'a>, old: Option<AnyNode<'a>>) -> Binding {
        let is_sequence = match new {
            AnyNode::Tuple(node) => !node.elts.is_empty(),
            AnyNode::MatchSequence(node) => !node.patterns.is_empty(),
            _ => false,
        };
        match old {
            Some(old) if is_sequence && self.layout.has_own_brackets(old) => Binding::Atom,
            Some(_) if is_sequence => Binding::Tuple,
            _ => binding(new),
        }
    }

    /// An outline asks for brackets round a tuple, a `yield` or a `:=` in many a place that does
    /// not need them. One that has stood there without can go on doing so.
    fn is_allowed_as_before(&self, own: Binding, parent: AnyNode<'a>, place: Vacancy<'a>) -> bool {
        let is_loose = match parent {
            AnyNode::ExceptHandler(handler) => handler.name.is_none(),
            AnyNode::Starred(_) => true,
            _ => own < Binding::Conditional,
        };
        is_loose
            && parent.kind_name() == place.parent.kind_name()
            && own == self.binding(place.node, Some(place.node))
    }

    /// The text before and after an old node that groups it. Unless it `is_kept`, that is only
    /// used if it has lines of its own, and only once.
    fn brackets(&mut self, place: Vacancy<'a>, is_kept: bool) -> Option<(Bytes, Bytes)> {
        let layout = self.layout;
        let (inner, outer) =
            (layout.bounds(place.node), layout.grouped_bounds(place.node, place.parent));
        let open = layout.start(outer.0)..layout.start(inner.0);
        let close = layout.end(inner.1)..layout.end(outer.1);
        let has_lines = layout.is_broken(&open) || layout.is_broken(&close);
        let is_free = has_lines && self.context.quote.is_none() && self.taken.insert(open.start);
        (inner != outer && (is_kept || is_free)).then_some((open, close))
    }

    pub fn end_line(&mut self) {
        if !self.out.is_at_line_start() {
            self.out.push(self.layout.newline);
        }
    }

    /// What the indentation of an old line becomes here.
    pub fn shifted(&self, indent: &'a str) -> &'a str {
        let (from, to) = self.context.shift;
        match indent.strip_prefix(from).filter(|_| from != to) {
            Some(rest) => self.arena.alloc_str(&[to, rest].concat()),
            None => indent,
        }
    }

    /// Copies text that a token follows, and indents that too if it starts a line.
    pub fn copy_gap(&mut self, bytes: Bytes) {
        self.copy_lines(bytes.clone());
        let (from, to) = self.context.shift;
        if from.is_empty() && !to.is_empty() && self.is_margin(bytes.end) {
            self.out.push(to);
        }
    }

    /// Copies text, with the lines that start in it indented for their new place.
    pub fn copy_lines(&mut self, bytes: Bytes) {
        let (from, to) = self.context.shift;
        if from == to {
            return self.out.copy(bytes);
        }
        let source = self.layout.source;
        let mut at = bytes.start;
        while at < bytes.end {
            if source[at..bytes.end].starts_with(from) && self.is_margin(at) {
                self.out.push(to);
                at += from.len();
            }
            let rest = &source.as_bytes()[at..bytes.end];
            let end = memchr2(b'\n', b'\r', rest).map_or(bytes.end, |length| at + length + 1);
            self.out.copy(at..end);
            at = end;
        }
    }

    /// Whether a line that can be indented starts both here and at an offset of the source.
    fn is_margin(&self, offset: usize) -> bool {
        let (before, after) = self.layout.source.split_at(offset);
        self.out.is_at_line_start()
            && (before.is_empty() || before.ends_with(['\n', '\r']))
            && !after.starts_with(['\n', '\r'])
            && !self.layout.is_in_string(offset)
    }
}

/// `with (a, b):` would have two items.
fn is_sole_context<'a>(node: AnyNode<'a>, parent: AnyNode<'a>) -> bool {
    let items = match parent {
        AnyNode::With(with) => with.items,
        AnyNode::AsyncWith(with) => with.items,
        _ => return false,
    };
    matches!(node, AnyNode::Tuple(tuple) if !tuple.elts.is_empty())
        && matches!(items, [item] if item.optional_vars.is_none())
}
