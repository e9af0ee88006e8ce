//! The new text, and which parts of it are copies of the source.

use super::Edit;
use super::align::longest_rise;
use super::layout::Bytes;
use crate::Span;

#[derive(Clone, Copy)]
pub(super) struct Copied {
    /// Its offset in the source.
    pub from: usize,
    /// Its offset in the new text.
    pub to: usize,
    pub length: usize,
}

#[derive(Default)]
pub(super) struct Output<'a> {
    pub source: &'a str,
    pub text: String,
    pub copies: Vec<Copied>,
    /// Bytes of the source that are gone, each with the offset of what has taken its place.
    pub successors: Vec<(usize, usize)>,
    /// Whether what comes next starts a token.
    is_between_tokens: bool,
}

impl<'a> Output<'a> {
    pub fn new(source: &'a str) -> Output<'a> {
        let text = String::with_capacity(source.len() + source.len() / 8);
        Output { source, text, ..Output::default() }
    }

    /// The same, with a loan of the source that lasts longer.
    pub fn of(self, source: &str) -> Output<'_> {
        Output { source, text: self.text, copies: self.copies, ..Output::default() }
    }

    pub fn push(&mut self, text: &str) {
        self.separate_from(text);
        self.text.push_str(text);
    }

    pub fn copy(&mut self, bytes: Bytes) {
        if bytes.is_empty() {
            return;
        }
        let text = &self.source[bytes.clone()];
        let end = self.text.len();
        match self.copies.last_mut() {
            Some(last)
                if (last.from + last.length, last.to + last.length) == (bytes.start, end) =>
            {
                last.length += text.len();
                self.is_between_tokens = false;
            }
            _ => {
                self.separate_from(text);
                let to = self.text.len();
                self.copies.push(Copied { from: bytes.start, to, length: text.len() });
            }
        }
        self.text.push_str(text);
    }

    /// Has a blank put here if what follows would run into what is before.
    pub fn end_token(&mut self) {
        self.is_between_tokens = true;
    }

    fn separate_from(&mut self, text: &str) {
        let Some(next) = text.bytes().next() else { return };
        let is_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii();
        if std::mem::take(&mut self.is_between_tokens)
            && self.text.bytes().next_back().is_some_and(is_word)
            && (is_word(next) || matches!(next, b'"' | b'\''))
        {
            self.text.push(' ');
        }
    }

    /// Puts a blank at an offset near the end.
    pub fn insert_blank(&mut self, at: usize) {
        self.text.insert(at, ' ');
        let first = self.copies.partition_point(|copy| copy.to < at);
        self.copies[first..].iter_mut().for_each(|copy| copy.to += 1);
        if let Some(copy) = self.copies[..first].last_mut().filter(|it| it.to + it.length > at) {
            let length = std::mem::replace(&mut copy.length, at - copy.to) - copy.length;
            let rest = Copied { from: copy.from + copy.length, to: at + 1, length };
            self.copies.insert(first, rest);
        }
    }

    /// Notes that the text from `start` on has taken the place of these bytes.
    pub fn succeed(&mut self, bytes: &Bytes, start: usize) {
        if !bytes.is_empty() && start < self.text.len() {
            self.successors.extend([(bytes.start, start), (bytes.end - 1, self.text.len() - 1)]);
        }
    }

    pub fn is_at_line_start(&self) -> bool {
        matches!(self.text.bytes().next_back(), None | Some(b'\n' | b'\r'))
    }

    /// Replaces parts of the new text, which are given in order.
    pub fn amend(&mut self, amendments: &[(Bytes, String)]) {
        if amendments.is_empty() {
            return;
        }
        let old = std::mem::replace(self, Output::new(self.source));
        self.successors = old.successors;
        let mut copies = old.copies.iter().peekable();
        let mut at = 0;
        let last = (old.text.len()..old.text.len(), String::new());
        for (bytes, text) in amendments.iter().chain([&last]) {
            while at < bytes.start {
                while copies.next_if(|copy| copy.to + copy.length <= at).is_some() {}
                let copy = copies.peek();
                let end = copy.map(|it| if it.to > at { it.to } else { it.to + it.length });
                let end = end.map_or(bytes.start, |end| end.min(bytes.start));
                match copy.filter(|copy| copy.to <= at) {
                    Some(copy) => self.copy(copy.from + at - copy.to..copy.from + end - copy.to),
                    None => self.push(&old.text[at..end]),
                }
                at = end;
            }
            self.push(text);
            at = at.max(bytes.end);
        }
    }

    /// What makes the source into the new text.
    pub fn edits(&self) -> Vec<Edit> {
        let kept = longest_rise(&self.copies, |copy| copy.from..copy.from + copy.length);
        let end = Copied { from: self.source.len(), to: self.text.len(), length: 0 };
        let (mut edits, mut from, mut to) = (Vec::new(), 0, 0);
        for copy in kept.into_iter().chain([end]) {
            let text = &self.text[to..copy.to];
            if self.source[from..copy.from] != *text {
                edits.push(Edit { span: Span::new(from, copy.from), text: text.to_owned() });
            }
            (from, to) = (copy.from + copy.length, copy.to + copy.length);
        }
        edits
    }
}
