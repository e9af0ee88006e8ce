//! Strings, their prefixes and their quotes.

use pegasp_runtime::Span;

use super::{FindingKind, Kind, Step, Stop, Tokenizer, fail, search, stop};

/// How a string starts and ends.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Quotes {
    pub byte: u8,
    /// 1 or 3.
    pub count: usize,
}

/// The letters before a string, as a set.
#[derive(Clone, Copy, Default)]
pub(super) struct Prefix(u8);

impl Prefix {
    const LETTERS: &[u8; 5] = b"bfrtu";
    /// In the order in which CPython objects to them.
    const CONFLICTS: [&[u8; 2]; 7] = [b"ub", b"ur", b"uf", b"ut", b"bf", b"bt", b"ft"];

    #[inline(always)]
    fn bit(letter: u8) -> Option<u8> {
        Some(1 << Self::LETTERS.iter().position(|&known| known == letter | 0x20)?)
    }

    /// `None` for a name, which has another letter or one twice.
    #[inline(always)]
    fn read(word: &[u8]) -> Option<Prefix> {
        word.iter().try_fold(Prefix(0), |Prefix(set), &letter| {
            Self::bit(letter).filter(|bit| set & bit == 0).map(|bit| Prefix(set | bit))
        })
    }

    #[inline(always)]
    pub fn has(self, letter: u8) -> bool {
        Self::bit(letter).is_some_and(|bit| self.0 & bit != 0)
    }
}

impl Tokenizer<'_> {
    /// Whether all of `quotes` stand at an offset where the first does.
    #[inline(always)]
    pub(super) fn closes(&self, at: usize, quotes: Quotes) -> bool {
        quotes.count == 1 || (self.byte(at + 1) == quotes.byte && self.byte(at + 2) == quotes.byte)
    }

    /// Takes the string whose quote is here. Its prefix has been taken for a name.
    #[inline(never)]
    pub(super) fn string(&mut self) -> Step {
        let opening = self.lexer.at;
        let triple = Quotes { byte: self.byte(opening), count: 3 };
        let quotes =
            if self.closes(opening, triple) { triple } else { Quotes { count: 1, ..triple } };
        if self.byte(opening.wrapping_sub(1)).is_ascii_alphabetic() {
            let prefix = self.take_prefix()?;
            if prefix.has(b'f') || prefix.has(b't') {
                return self.interpolated_string(prefix, quotes, opening + quotes.count);
            }
        }
        let mut at = opening + quotes.count;
        loop {
            at = match quotes.count {
                1 => search::find(self.bytes, at, [quotes.byte, b'\\', b'\n', b'\r']),
                _ => search::find(self.bytes, at, [quotes.byte, b'\\']),
            };
            match self.byte(at) {
                byte if byte == quotes.byte && self.closes(at, quotes) => break,
                byte if byte == quotes.byte => at += 1,
                b'\\' => at = self.after_line_ending(at + 1),
                _ => return self.unterminated_string(quotes, opening, at),
            }
        }
        self.lexer.tokens.push(Kind::String, Span::new(self.lexer.at, at + quotes.count));
        self.lexer.at = at + quotes.count;
        Ok(())
    }

    fn take_prefix(&mut self) -> Step<Prefix> {
        let (opening, mut read) = (self.lexer.at, None);
        let start = self.take_back(Kind::Name, |word| {
            read = Prefix::read(word);
            read.is_some()
        });
        let (Some(start), Some(prefix)) = (start, read) else { return Ok(Prefix::default()) };
        if opening - start > 1
            && let Some(pair) =
                Prefix::CONFLICTS.iter().find(|it| it.iter().all(|&c| prefix.has(c)))
        {
            let [first, second] = pair.map(char::from);
            let message = format!("'{first}' and '{second}' prefixes are incompatible");
            return stop(
                FindingKind::InvalidPrefix,
                Stop::Over(Span::new(start, opening)),
                message,
            );
        }
        Ok(prefix)
    }

    /// The line on which the search for a closing quote ended at an offset.
    pub(super) fn detected_line(&mut self, offset: usize) -> usize {
        self.line_number(offset.min(self.bytes.len() - 1))
    }

    #[cold]
    fn unterminated_string(&mut self, quotes: Quotes, opening: usize, end: usize) -> Step {
        let start = self.lexer.at;
        if let Some(open) = self.open_string.filter(|open| open.quotes == quotes) {
            return self.unclosed_field(open, start);
        }
        let line = self.detected_line(end);
        let mut body = self.bytes[opening + 1..end.min(self.bytes.len())].iter();
        // Inside one pair of quotes, a quote that did not close them is an escaped one.
        let hint = match quotes.count == 1 && body.any(|&byte| byte == quotes.byte) {
            true => "; perhaps you escaped the end quote?",
            false => "",
        };
        let (kind, triple) = match quotes.count {
            3 => (FindingKind::UnterminatedTripleString, "triple-quoted "),
            _ => (FindingKind::UnterminatedString, ""),
        };
        fail(
            kind,
            start + 1,
            format!("unterminated {triple}string literal (detected at line {line}){hint}"),
        )
    }
}
