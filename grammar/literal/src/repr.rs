//! Python's `repr` of a value.

use std::fmt::{self, Write};

use crate::{Text, Value, is_printable};

impl Value<'_> {
    /// Writes Python's `repr`. It is what `Display` writes, without the cost of a `Formatter`.
    pub fn write_repr(self, out: &mut impl Write) -> fmt::Result {
        match self {
            Value::None => out.write_str("None"),
            Value::Bool(true) => out.write_str("True"),
            Value::Bool(false) => out.write_str("False"),
            Value::Ellipsis => out.write_str("Ellipsis"),
            Value::Int(value) => write!(out, "{value}"),
            Value::BigInt(value) => write!(out, "{value}"),
            Value::Float(value) => write_float(out, value, ".0"),
            Value::Complex { real, imag } => write_complex(out, real, imag),
            Value::Str(text) => write_text(out, text),
            Value::Bytes(bytes) => write_bytes(out, bytes),
            Value::Tuple(items @ [_]) => write_items(out, "(", items, ",)"),
            Value::Tuple(items) => write_items(out, "(", items, ")"),
            Value::FrozenSet([]) => out.write_str("frozenset()"),
            Value::FrozenSet(items) => write_items(out, "frozenset({", items, "})"),
        }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_repr(f)
    }
}

fn write_items(out: &mut impl Write, open: &str, items: &[Value], close: &str) -> fmt::Result {
    out.write_str(open)?;
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            out.write_str(", ")?;
        }
        item.write_repr(out)?;
    }
    out.write_str(close)
}

fn write_complex(out: &mut impl Write, real: f64, imag: f64) -> fmt::Result {
    if real == 0.0 && real.is_sign_positive() {
        write_float(out, imag, "")?;
        return out.write_char('j');
    }
    out.write_char('(')?;
    write_float(out, real, "")?;
    if imag.is_nan() || imag.is_sign_positive() {
        out.write_char('+')?;
    }
    write_float(out, imag, "")?;
    out.write_str("j)")
}

/// Writes the shortest text that reads back as `value`, with `after_whole` if that has no point.
fn write_float(out: &mut impl Write, value: f64, after_whole: &str) -> fmt::Result {
    if value.is_nan() {
        return out.write_str("nan");
    }
    if value.is_sign_negative() {
        out.write_char('-')?;
    }
    if value.is_infinite() {
        return out.write_str("inf");
    }
    // The standard library breaks ties between shortest forms otherwise than CPython.
    let mut buffer = zmij::Buffer::new();
    let shortest = buffer.format_finite(value.abs());
    let plain = value == 0.0 || (1e-4..1e16).contains(&value.abs());
    let (mantissa, exponent) = shortest.split_once('e').unwrap_or((shortest, "0"));
    if plain && mantissa.len() == shortest.len() {
        return match shortest.strip_suffix(".0") {
            Some(whole) => write!(out, "{whole}{after_whole}"),
            None => out.write_str(shortest),
        };
    }

    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let padded = [whole, fraction].concat();
    let digits = padded.trim_start_matches('0');
    let point = whole.len() as i32 - (padded.len() - digits.len()) as i32;
    let exponent = exponent.parse::<i32>().map_err(|_| fmt::Error)? + point - 1;
    match digits.trim_end_matches('0').split_at(1) {
        (first, "") => write!(out, "{first}e{exponent:+03}"),
        (first, rest) => write!(out, "{first}.{rest}e{exponent:+03}"),
    }
}

/// Double quotes are chosen only where they spare every escape of a quote.
fn quote_for(contains: impl Fn(u8) -> bool) -> u8 {
    if contains(b'\'') && !contains(b'"') { b'"' } else { b'\'' }
}

fn write_text(out: &mut impl Write, text: Text) -> fmt::Result {
    let Some(text) = text.as_str() else {
        let quote = quote_for(|quote| text.code_points().any(|code| code == u32::from(quote)));
        return write_quoted(out, quote, text.code_points(), |c| is_literal(c, quote));
    };
    let quote = quote_for(|quote| text.as_bytes().contains(&quote));
    out.write_char(quote.into())?;
    let mut rest = text;
    loop {
        let (plain, special) = rest.split_at(plain_length(rest.as_bytes(), quote));
        out.write_str(plain)?;
        let mut chars = special.chars();
        match chars.next() {
            Some(c) if is_literal(c, quote) => out.write_char(c)?,
            Some(c) => write_escape(out, c.into())?,
            None => break,
        }
        rest = chars.as_str();
    }
    out.write_char(quote.into())
}

/// How many bytes at the start are ASCII and stand for themselves.
#[inline]
fn plain_length(bytes: &[u8], quote: u8) -> usize {
    let is_plain = |byte: u8| matches!(byte, b' '..=b'~') & (byte != b'\\') & (byte != quote);
    // With no early exit, a chunk is tested in a few vector instructions.
    let all_plain = |chunk: &&[u8; 16]| chunk.iter().fold(true, |all, &byte| all & is_plain(byte));
    let skipped = bytes.as_chunks().0.iter().take_while(all_plain).count() * 16;
    skipped + bytes[skipped..].iter().take_while(|&&byte| is_plain(byte)).count()
}

fn write_bytes(out: &mut impl Write, bytes: &[u8]) -> fmt::Result {
    let quote = quote_for(|quote| bytes.contains(&quote));
    let codes = bytes.iter().map(|&byte| byte.into());
    out.write_char('b')?;
    write_quoted(out, quote, codes, |c| c.is_ascii() && is_literal(c, quote))
}

fn write_quoted(
    out: &mut impl Write,
    quote: u8,
    codes: impl Iterator<Item = u32>,
    is_literal: impl Fn(char) -> bool,
) -> fmt::Result {
    out.write_char(quote.into())?;
    for code in codes {
        match char::from_u32(code) {
            Some(c) if is_literal(c) => out.write_char(c)?,
            _ => write_escape(out, code)?,
        }
    }
    out.write_char(quote.into())
}

/// Whether `c` stands for itself between quotes.
#[inline]
fn is_literal(c: char, quote: u8) -> bool {
    is_printable(c) && c != '\\' && c != char::from(quote)
}

fn write_escape(out: &mut impl Write, code: u32) -> fmt::Result {
    match char::from_u32(code) {
        Some('\t') => out.write_str(r"\t"),
        Some('\n') => out.write_str(r"\n"),
        Some('\r') => out.write_str(r"\r"),
        Some('\\') => out.write_str(r"\\"),
        Some('\'') => out.write_str(r"\'"),
        _ if code <= 0xff => write!(out, r"\x{code:02x}"),
        _ if code <= 0xffff => write!(out, r"\u{code:04x}"),
        _ => write!(out, r"\U{code:08x}"),
    }
}
