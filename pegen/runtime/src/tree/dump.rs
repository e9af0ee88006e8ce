//! A tree as the calls that would build it: `BinOp(left=Name(id='a'), op=Add(), ...)`.

use std::{fmt, io};

use super::printer::{Printer, is_empty};
use super::{Field, Items, Node, NodeReader, Position, Reflect, Style, descend};
use crate::LineIndex;

/// What a dump shows, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DumpOptions {
    /// Name every field, and not only those that their place would leave in doubt. On by default.
    pub annotate_fields: bool,
    /// Show the lines and columns of nodes.
    pub include_attributes: bool,
    /// What each level is indented by. With `None`, the dump is one line.
    pub indent: Option<String>,
    /// Show empty lists and implied constructors.
    pub show_empty: bool,
    /// Colour it with the escape codes of a terminal.
    pub color: bool,
}

impl Default for DumpOptions {
    fn default() -> DumpOptions {
        DumpOptions {
            annotate_fields: true,
            include_attributes: false,
            indent: None,
            show_empty: false,
            color: false,
        }
    }
}

/// A tree as text, with no line ending after it.
///
/// `lines` are those of its source. They may be `None` if no parse made the tree or no positions
/// are shown.
pub fn dump<'a, 'l>(
    node: impl Node<'a>,
    options: &DumpOptions,
    lines: impl Into<Option<&'l LineIndex>>,
) -> String {
    dump_onto(String::new(), node, options, lines)
}

/// Appends a [`dump`] to `text`, which may have room for it already.
pub fn dump_onto<'a, 'l>(
    text: String,
    node: impl Node<'a>,
    options: &DumpOptions,
    lines: impl Into<Option<&'l LineIndex>>,
) -> String {
    let mut dumper = Dumper::new(text, None, options, lines.into());
    dumper.node(node.into_any(), 0).expect("only a writer can fail");
    dumper.out.into_text()
}

/// Writes what [`dump`] gives, in large pieces: the writer needs no buffer.
pub fn write_dump<'a, 'l>(
    mut writer: impl io::Write,
    node: impl Node<'a>,
    options: &DumpOptions,
    lines: impl Into<Option<&'l LineIndex>>,
) -> io::Result<()> {
    let mut dumper = Dumper::new(String::new(), Some(&mut writer), options, lines.into());
    dumper.node(node.into_any(), 0)?;
    dumper.out.pass_on()
}

/// The `Debug` form of nodes: a dump, which `{:#?}` indents.
#[doc(hidden)]
pub fn debug<'a>(node: impl Node<'a>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let indent = f.alternate().then(|| "    ".to_owned());
    f.write_str(&dump(node, &DumpOptions { indent, ..DumpOptions::default() }, None))
}

/// The most arguments that stay on the line of their node.
const SHORT: usize = 3;

struct Dumper<'d> {
    out: Printer<'d>,
    options: &'d DumpOptions,
    lines: Option<&'d LineIndex>,
    /// A comma, a line ending, and the indentation of the deepest level so far.
    line_break: String,
}

/// A node while its fields are written.
struct Call<'c, 'd> {
    dumper: &'c mut Dumper<'d>,
    /// How many more fields go without their names.
    placed: usize,
    first: bool,
    breaks: bool,
    level: usize,
}

impl<'a, N: Reflect<'a>> NodeReader<'a, N> for Call<'_, '_> {
    type Error = io::Error;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn kind(&mut self, name: &'static str) {
        self.dumper.out.word(Style::Node, name);
        self.dumper.out.put("(");
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn field(&mut self, name: &'static str, value: Field<'a, N>) -> io::Result<()> {
        let is_named = self.placed == 0;
        self.placed = self.placed.saturating_sub(1);
        if is_named && self.dumper.is_hidden(value) {
            return Ok(());
        }
        self.dumper.separate(std::mem::take(&mut self.first), self.breaks, self.level);
        if is_named {
            self.dumper.out.word(Style::Field, name);
            self.dumper.out.put("=");
        }
        self.dumper.value(value, self.level)
    }
}

impl<'d> Dumper<'d> {
    fn new(
        text: String,
        writer: Option<&'d mut dyn io::Write>,
        options: &'d DumpOptions,
        lines: Option<&'d LineIndex>,
    ) -> Dumper<'d> {
        let out = Printer::new(text, writer, options.color);
        Dumper { out, options, lines, line_break: ",\n".to_owned() }
    }

    fn node<'a, N: Reflect<'a>>(&mut self, node: N, level: usize) -> io::Result<()> {
        let position = self.position(node);
        let breaks = self.options.indent.is_some() && !self.is_short(node, position);
        let level = level + 1;
        let placed = self.placed_fields(node);
        let mut call = Call { dumper: self, placed, first: true, breaks, level };
        node.read_into(&mut call)?;
        let mut first = call.first;
        if position != Position::default() {
            for (name, number) in N::POSITION_NAMES.into_iter().zip(position.numbers()) {
                let Some(number) = number else { continue };
                self.separate(std::mem::take(&mut first), breaks, level);
                self.out.word(Style::Position, name);
                self.out.put("=");
                self.out.int(number);
            }
        }
        self.out.put(")");
        self.out.pass_on_if_full()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn value<'a, N: Reflect<'a>>(&mut self, value: Field<'a, N>, level: usize) -> io::Result<()> {
        match value {
            Field::Node(node) => self.child(node, level)?,
            Field::List(items) => self.list(items, level + 1)?,
            Field::Constant(value) => self.out.constant(value),
            Field::Str(value) => self.out.string::<N>(value),
            _ => self.out.value(value),
        }
        Ok(())
    }

    #[inline(never)]
    fn child<'a, N: Reflect<'a>>(&mut self, node: N, level: usize) -> io::Result<()> {
        self.out.pass_on_if_full()?;
        // The stack is looked at now and then. A child is at most two levels below its parent.
        if level % 8 > 1 { self.node(node, level) } else { descend(|| self.node(node, level)) }
    }

    fn list<'a, N: Reflect<'a>>(&mut self, items: Items<'a, N>, level: usize) -> io::Result<()> {
        self.out.put("[");
        for at in 0..items.len() {
            self.separate(at == 0, self.options.indent.is_some(), level);
            // A node is read where it lies: moving the whole field would stall on the stores.
            match items.at(at) {
                Field::Node(node) => self.child(node, level)?,
                _ => self.value(items.at(at), level)?,
            }
        }
        self.out.put("]");
        Ok(())
    }

    /// Writes what comes before an argument or an item.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn separate(&mut self, first: bool, breaks: bool, level: usize) {
        if breaks {
            self.break_line(first, level);
        } else if !first {
            self.out.put(", ");
        }
    }

    #[inline(never)]
    fn break_line(&mut self, first: bool, level: usize) {
        let indent = self.options.indent.as_deref().unwrap_or_default();
        let end = ",\n".len() + indent.len() * level;
        while self.line_break.len() < end {
            self.line_break += indent;
        }
        self.out.put(&self.line_break[usize::from(first)..end]);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn position<'a>(&self, node: impl Reflect<'a>) -> Position {
        let span = if self.options.include_attributes { node.span() } else { None };
        span.map(|span| span.position(self.lines)).unwrap_or_default()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_hidden<'a, N: Reflect<'a>>(&self, value: Field<'a, N>) -> bool {
        matches!(value, Field::None) || !self.options.show_empty && is_empty(value)
    }

    /// How many fields are shown without their names. They end before the first absent one, and
    /// an empty one is among them if a later one needs it to hold a place.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn placed_fields<'a>(&self, node: impl Reflect<'a>) -> usize {
        if self.options.annotate_fields { 0 } else { self.count_placed_fields(node) }
    }

    fn count_placed_fields<'a>(&self, node: impl Reflect<'a>) -> usize {
        let values = (0..node.kind().fields.len()).map(|at| node.field(at));
        let present = values.take_while(|value| !matches!(value, Field::None)).enumerate();
        present.filter(|&(_, value)| !self.is_hidden(value)).last().map_or(0, |(at, _)| at + 1)
    }

    fn shown_fields<'a, N: Reflect<'a>>(&self, node: N) -> impl Iterator<Item = Field<'a, N>> {
        let placed = self.placed_fields(node);
        let values = (0..node.kind().fields.len()).map(move |at| (at, node.field(at)));
        values.filter(move |&(at, value)| at < placed || !self.is_hidden(value)).map(|it| it.1)
    }

    /// Whether a node has few arguments, and none of them has parts of its own.
    fn is_short<'a, N: Reflect<'a>>(&self, node: N, position: Position) -> bool {
        let has_parts = |value| match value {
            Field::<N>::List(items) => !items.is_empty(),
            Field::Node(child) => {
                self.shown_fields(child).next().is_some()
                    || self.position(child) != Position::default()
            }
            _ => false,
        };
        let mut count = position.numbers().iter().flatten().count();
        count <= SHORT
            && self.shown_fields(node).all(|value| {
                count += 1;
                count <= SHORT && !has_parts(value)
            })
    }
}
