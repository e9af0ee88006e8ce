//! Numbers, and what may follow them.

use pegasp_runtime::Span;

use super::{FindingKind, Kind, Step, Stop, Tokenizer, fail, stop};

fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

#[cold]
fn invalid<T>(offset: usize, message: impl Into<String>) -> Step<T> {
    fail(FindingKind::InvalidNumber, offset, message)
}

impl Tokenizer<'_> {
    /// Takes the number whose first digit is here.
    #[inline]
    pub(super) fn number(&mut self) -> Step {
        let first = self.lexer.at;
        let has_dot = self.byte(first.wrapping_sub(1)) == b'.';
        let end = if has_dot && self.take_back(Kind::Dot, |_| true).is_some() {
            self.exponent(self.decimal_digits(first)?)?
        } else {
            match (self.byte(first), self.byte(first + 1) | 0x20) {
                (b'0', b'x') => self.with_radix(first + 2, 16, "hexadecimal")?,
                (b'0', b'o') => self.with_radix(first + 2, 8, "octal")?,
                (b'0', b'b') => self.with_radix(first + 2, 2, "binary")?,
                _ => self.decimal(first)?,
            }
        };
        self.lexer.take(Kind::Number, end);
        Ok(())
    }

    /// The offset after the digit at `at` and the digits, single underscores between, after it.
    #[inline(always)]
    fn decimal_digits(&self, mut at: usize) -> Step<usize> {
        loop {
            at += 1;
            match self.byte(at) {
                b'0'..=b'9' => {}
                b'_' if self.byte(at + 1).is_ascii_digit() => {}
                b'_' => return invalid(at + 1, "invalid decimal literal"),
                _ => return Ok(at),
            }
        }
    }

    #[inline(always)]
    fn decimal(&mut self, first: usize) -> Step<usize> {
        let mut at = self.decimal_digits(first)?;
        if self.byte(at) == b'.' {
            at += 1;
            if self.byte(at).is_ascii_digit() {
                at = self.decimal_digits(at)?;
            }
        } else if at > first + 1 && self.byte(first) == b'0' && !self.settings.lax {
            let zeros = self.bytes[first..at].iter().position(|byte| !matches!(byte, b'0' | b'_'));
            if let Some(zeros) = zeros.filter(|_| !matches!(self.byte(at) | 0x20, b'e' | b'j')) {
                let message = "leading zeros in decimal integer literals are not permitted; \
                               use an 0o prefix for octal integers";
                let place = Stop::Over(Span::new(first, first + zeros));
                return stop(FindingKind::InvalidNumber, place, message);
            }
        }
        self.exponent(at)
    }

    /// The end of a number, from where its exponent would start.
    #[inline(always)]
    fn exponent(&mut self, mut at: usize) -> Step<usize> {
        if !is_in_name(self.byte(at)) {
            return Ok(at);
        }
        if self.byte(at) | 0x20 == b'e' {
            let has_sign = matches!(self.byte(at + 1), b'+' | b'-');
            let digit = at + 1 + usize::from(has_sign);
            if self.byte(digit).is_ascii_digit() {
                at = self.decimal_digits(digit)?;
            } else if has_sign {
                return invalid(digit, "invalid decimal literal");
            }
        }
        match self.byte(at) | 0x20 {
            b'j' => self.end_number(at + 1, "imaginary"),
            _ => self.end_number(at, "decimal"),
        }
    }

    fn with_radix(&mut self, mut at: usize, radix: u32, name: &str) -> Step<usize> {
        let is_digit = |byte: u8| char::from(byte).is_digit(radix);
        loop {
            at += usize::from(self.byte(at) == b'_');
            let run = self.bytes[at..].iter().take_while(|&&byte| is_digit(byte)).count();
            at += run;
            match self.byte(at) {
                digit @ b'0'..=b'9' => {
                    let digit = char::from(digit);
                    return invalid(at + 1, format!("invalid digit '{digit}' in {name} literal"));
                }
                _ if run == 0 => return invalid(at, format!("invalid {name} literal")),
                b'_' => {}
                _ => return self.end_number(at, name),
            }
        }
    }

    /// A name must not touch a number. Some keywords may, with a warning.
    fn end_number(&mut self, end: usize, name: &str) -> Step<usize> {
        if !is_in_name(self.byte(end)) || self.settings.lax {
            return Ok(end);
        }
        let rest = &self.bytes[end..];
        let length =
            rest.iter().take(5).take_while(|&&it| is_in_name(it) || !it.is_ascii()).count();
        let message = format!("invalid {name} literal");
        match &rest[..length] {
            b"and" | b"else" | b"for" | b"not" | b"or" | [b'i', b'f' | b'n' | b's', ..] => {
                self.warn(FindingKind::InvalidNumber, Span::new(self.lexer.at, end), message);
                Ok(end)
            }
            _ => invalid(end, message),
        }
    }
}
