//! What the text formats share: a buffer, colours, and how single values look.

use std::fmt::Write as _;
use std::io;

use super::{ConstantValue, Field, Reflect, Style};

/// Gathers text, and passes it on in large pieces if it has a writer.
pub(super) struct Printer<'w> {
    pub text: String,
    writer: Option<&'w mut dyn io::Write>,
    color: bool,
}

const PIECE: usize = 64 << 10;

impl<'w> Printer<'w> {
    pub fn new(writer: Option<&'w mut dyn io::Write>, color: bool) -> Printer<'w> {
        Printer { text: String::new(), writer, color }
    }

    /// `push_str`, but always inlined: a constant then takes a store or two, and not a call.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn put(&mut self, piece: &str) {
        let len = self.text.len();
        if self.text.capacity() - len < piece.len() {
            self.grow(piece.len());
        }
        // SAFETY: there is room for the piece, which cannot overlap text that is borrowed mutably.
        // A whole `str` is appended, so the text stays UTF-8.
        unsafe {
            let bytes = self.text.as_mut_vec();
            bytes.as_mut_ptr().add(len).copy_from_nonoverlapping(piece.as_ptr(), piece.len());
            bytes.set_len(len + piece.len());
        }
    }

    #[cold]
    fn grow(&mut self, more: usize) {
        self.text.reserve(more);
    }

    #[inline]
    pub fn pass_on_if_full(&mut self) -> io::Result<()> {
        if self.text.len() < PIECE { Ok(()) } else { self.pass_on() }
    }

    pub fn pass_on(&mut self) -> io::Result<()> {
        if let Some(writer) = &mut self.writer {
            writer.write_all(self.text.as_bytes())?;
            self.text.clear();
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn styled(&mut self, style: impl Into<Option<Style>>, write: impl FnOnce(&mut String)) {
        let style = style.into().filter(|_| self.color);
        if let Some(style) = style {
            self.text += escape_code(style);
        }
        write(&mut self.text);
        if style.is_some() {
            self.text += "\x1b[0m";
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn word(&mut self, style: Style, word: &str) {
        if self.color { self.colored_word(style, word) } else { self.put(word) }
    }

    #[inline(never)]
    fn colored_word(&mut self, style: Style, word: &str) {
        self.styled(style, |text| *text += word);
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
            Field::None => self.word(Style::Keyword, "None"),
            Field::Bool(value) => self.word(Style::Keyword, if value { "True" } else { "False" }),
            Field::Int(value) => self.int(value),
            Field::Float(value) => self.styled(Style::Number, |text| _ = write!(text, "{value:?}")),
            Field::Constant(value) => self.constant(value),
            Field::Str(value) => self.string::<N>(value),
            Field::Node(node) => self.word(Style::Node, node.kind().name),
            Field::List(items) => {
                self.text.push('[');
                for (at, item) in items.iter().enumerate() {
                    self.text += if at == 0 { "" } else { ", " };
                    self.value(item);
                }
                self.text.push(']');
            }
        }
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
