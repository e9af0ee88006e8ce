//! What the text formats share: a buffer, colours, and how single values look.

use std::fmt::{self, Write as _};
use std::io;

use super::{ConstantValue, Field, Reflect, Style};

/// Gathers text, and passes it on in large pieces if it has a writer.
pub(super) struct Printer<'w> {
    /// The text, and then room for more. `push_str` is a call, where a constant piece takes only a
    /// store or two into a slice: that saves a fifth of a dump's time.
    buffer: Vec<u8>,
    len: usize,
    /// For what writes to a `String`.
    scratch: String,
    writer: Option<&'w mut dyn io::Write>,
    color: bool,
}

const PIECE: usize = 64 << 10;

impl<'w> Printer<'w> {
    /// Goes on after `text`.
    pub fn new(text: String, writer: Option<&'w mut dyn io::Write>, color: bool) -> Printer<'w> {
        let (len, buffer) = (text.len(), text.into_bytes());
        Printer { buffer, len, scratch: String::new(), writer, color }
    }

    /// What has not been passed on.
    pub fn into_text(mut self) -> String {
        self.buffer.truncate(self.len);
        String::from_utf8(self.buffer).expect("only whole strings are put")
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn put(&mut self, piece: &str) {
        let (start, end) = (self.len, self.len + piece.len());
        match self.buffer.get_mut(start..end) {
            Some(room) => room.copy_from_slice(piece.as_bytes()),
            None => self.grow_by(piece),
        }
        self.len = end;
    }

    #[cold]
    #[inline(never)]
    fn grow_by(&mut self, piece: &str) {
        self.buffer.truncate(self.len);
        self.buffer.extend_from_slice(piece.as_bytes());
        // A little at a time, so that it is still in the cache when it is filled.
        self.buffer.resize(self.buffer.capacity().min(self.buffer.len() + (8 << 10)), 0);
    }

    #[inline]
    pub fn pass_on_if_full(&mut self) -> io::Result<()> {
        if self.len < PIECE { Ok(()) } else { self.pass_on() }
    }

    #[inline]
    pub fn pass_on(&mut self) -> io::Result<()> {
        if let Some(writer) = &mut self.writer {
            writer.write_all(&self.buffer[..std::mem::take(&mut self.len)])?;
        }
        Ok(())
    }

    /// Puts what `write` writes.
    pub fn styled(&mut self, style: impl Into<Option<Style>>, write: impl FnOnce(&mut String)) {
        let mut text = std::mem::take(&mut self.scratch);
        text.clear();
        write(&mut text);
        match style.into() {
            Some(style) => self.word(style, &text),
            None => self.put(&text),
        }
        self.scratch = text;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn word(&mut self, style: Style, word: &str) {
        if self.color { self.colored_word(style, word) } else { self.put(word) }
    }

    #[inline(never)]
    fn colored_word(&mut self, style: Style, word: &str) {
        self.put(escape_code(style));
        self.put(word);
        self.put("\x1b[0m");
    }

    #[inline]
    pub fn int(&mut self, value: i32) {
        self.word(Style::Number, itoa::Buffer::new().format(value));
    }

    pub fn string<'a, N: Reflect<'a>>(&mut self, value: &'a str) {
        let is_plain = |it: u8| matches!(it, b' '..=b'~') & (it != b'\'') & (it != b'\\');
        if !self.color && value.bytes().all(is_plain) {
            self.put("'");
            self.put(value);
            self.put("'");
        } else {
            self.styled(Style::String, |text| _ = N::Constant::write_str(value, text));
        }
    }

    pub fn constant<'a>(&mut self, value: impl ConstantValue<'a>) {
        self.styled(value.style(), |text| _ = value.write(text));
    }

    /// Writes a value on one line, with only the name of a node.
    pub fn value<'a, N: Reflect<'a>>(&mut self, value: Field<'a, N>) {
        // Writing to a `String` cannot fail.
        match value {
            Field::None => self.word(Style::Keyword, N::Constant::ABSENT),
            Field::Bool(value) => self.word(Style::Keyword, N::Constant::BOOLS[usize::from(value)]),
            Field::Int(value) => self.int(value),
            Field::Float(value) => self.styled(Style::Number, |text| _ = write!(text, "{value:?}")),
            Field::Constant(value) => self.constant(value),
            Field::Str(value) => self.string::<N>(value),
            Field::Node(node) => self.word(Style::Node, node.kind().name),
            Field::List(items) => {
                self.put("[");
                for (at, item) in items.iter().enumerate() {
                    self.put(if at == 0 { "" } else { ", " });
                    self.value(item);
                }
                self.put("]");
            }
        }
    }
}

impl fmt::Write for Printer<'_> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        self.put(piece);
        Ok(())
    }
}

fn escape_code(style: Style) -> &'static str {
    match style {
        Style::Node => "\x1b[36m",
        Style::Field => "\x1b[34m",
        Style::Position => "\x1b[90m",
        Style::String => "\x1b[32m",
        Style::Number => "\x1b[33m",
        Style::Keyword => "\x1b[1;34m",
    }
}

/// Whether a value goes without saying: an empty list, or an implied constructor.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn is_empty<'a, N: Reflect<'a>>(value: Field<'a, N>) -> bool {
    match value {
        Field::List(items) => items.is_empty(),
        Field::Node(node) => node.kind().implied,
        _ => false,
    }
}
