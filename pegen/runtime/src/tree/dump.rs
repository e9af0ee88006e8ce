//! A tree as the calls that would build it: `BinOp(left=Name(id='a'), op=Add(), ...)`.

use std::{fmt, io};

use super::printer::{Printer, is_empty};
use super::{Field, Items, Node, Position, Reflect, Style, descend};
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
    let mut dumper = Dumper::new(None, options, lines.into());
    dumper.node(node.into_any(), 0).expect("only a writer can fail");
    dumper.out.text
}

/// Writes what [`dump`] gives, in large pieces: the writer needs no buffer.
pub fn write_dump<'a, 'l>(
    mut writer: impl io::Write,
    node: impl Node<'a>,
    options: &DumpOptions,
    lines: impl Into<Option<&'l LineIndex>>,
) -> io::Result<()> {
    let mut dumper = Dumper::new(Some(&mut writer), options, lines.into());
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

impl<'d> Dumper<'d> {
    fn new(
        writer: Option<&'d mut dyn io::Write>,
        options: &'d DumpOptions,
        lines: Option<&'d LineIndex>,
    ) -> Dumper<'d> {
        let out = Printer::new(writer, options.color);
        Dumper { out, options, lines, line_break: ",\n".to_owned() }
    }

    fn node<'a, N: Reflect<'a>>(&mut self, node: N, level: usize) -> io::Result<()> {
        let kind = node.kind();
        self.out.word(Style::Node, kind.name);
        self.out.text.push('(');
        let position = self.position(node);
        let breaks = self.options.indent.is_some() && !self.is_short(node, position);
        let level = level + 1;
        let mut first = true;
        let placed = self.placed_fields(node);
        for (at, info) in kind.fields.iter().enumerate() {
            let value = node.field(at);
            if at >= placed && self.is_hidden(value) {
                continue;
            }
            self.separate(std::mem::take(&mut first), breaks, level)?;
            if at >= placed {
                self.out.word(Style::Field, info.name);
                self.out.text.push('=');
            }
            self.value(value, level)?;
        }
        if position != Position::default() {
            for (name, number) in Position::NAMES.into_iter().zip(position.numbers()) {
                let Some(number) = number else { continue };
                self.separate(std::mem::take(&mut first), breaks, level)?;
                self.out.word(Style::Position, name);
                self.out.text.push('=');
                self.out.int(number);
            }
        }
        self.out.text.push(')');
        Ok(())
    }

    #[inline(always)]
    fn value<'a, N: Reflect<'a>>(&mut self, value: Field<'a, N>, level: usize) -> io::Result<()> {
        match value {
            // The stack is looked at now and then. A child is at most two levels below its parent.
            Field::Node(node) if level % 8 > 1 => self.node(node, level)?,
            Field::Node(node) => descend(|| self.node(node, level))?,
            Field::List(items) => self.list(items, level + 1)?,
            _ => self.out.value(value),
        }
        Ok(())
    }

    fn list<'a, N: Reflect<'a>>(&mut self, items: Items<'a, N>, level: usize) -> io::Result<()> {
        self.out.text.push('[');
        for (at, item) in items.iter().enumerate() {
            self.separate(at == 0, true, level)?;
            self.value(item, level)?;
        }
        self.out.text.push(']');
        Ok(())
    }

    /// Writes what comes before an argument or an item.
    #[inline(always)]
    fn separate(&mut self, first: bool, breaks: bool, level: usize) -> io::Result<()> {
        match &self.options.indent {
            Some(indent) if breaks => {
                let end = ",\n".len() + indent.len() * level;
                while self.line_break.len() < end {
                    self.line_break += indent;
                }
                self.out.text += &self.line_break[usize::from(first)..end];
            }
            _ if first => {}
            _ => self.out.text += ", ",
        }
        self.out.pass_on_if_full()
    }

    #[inline(always)]
    fn position<'a>(&self, node: impl Reflect<'a>) -> Position {
        let span = node.span().filter(|_| self.options.include_attributes);
        span.map(|span| span.position(self.lines)).unwrap_or_default()
    }

    #[inline]
    fn is_hidden<'a, N: Reflect<'a>>(&self, value: Field<'a, N>) -> bool {
        matches!(value, Field::None) || !self.options.show_empty && is_empty(value)
    }

    /// How many fields are shown without their names. They end before the first absent one, and
    /// an empty one is among them if a later one needs it to hold a place.
    #[inline]
    fn placed_fields<'a>(&self, node: impl Reflect<'a>) -> usize {
        if self.options.annotate_fields {
            return 0;
        }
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
