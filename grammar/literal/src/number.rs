//! From a NUMBER token to its value, and back.

use std::borrow::Cow;

use pegasp_runtime::Arena;

use crate::{BigInt, Value};

/// CPython's default for `sys.get_int_max_str_digits()`. Converting more takes quadratic time.
pub(crate) const MAX_DECIMAL_DIGITS: usize = 4300;

/// No decimal number of this many digits overflows an `i64`.
const SAFE_DECIMAL_DIGITS: usize = 18;

/// The value of a NUMBER token.
///
/// # Errors
///
/// CPython's message, if a decimal integer has more than 4,300 digits.
#[inline]
pub fn number<'a>(token: &str, arena: &'a Arena) -> Result<Value<'a>, String> {
    if token.len() > SAFE_DECIMAL_DIGITS {
        return any_number(token, arena);
    }
    let mut value = 0;
    for byte in token.bytes() {
        if !byte.is_ascii_digit() {
            return any_number(token, arena);
        }
        value = value * 10 + i64::from(byte - b'0');
    }
    Ok(Value::Int(value))
}

#[inline(never)]
fn any_number<'a>(token: &str, arena: &'a Arena) -> Result<Value<'a>, String> {
    let has_underscore = token.as_bytes().iter().fold(false, |found, &byte| found | (byte == b'_'));
    let text = if has_underscore { Cow::Owned(token.replace('_', "")) } else { token.into() };
    let value = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => integer(&text[2..], 16, arena),
        [b'0', b'o' | b'O', ..] => integer(&text[2..], 8, arena),
        [b'0', b'b' | b'B', ..] => integer(&text[2..], 2, arena),
        [digits @ .., b'j' | b'J'] => {
            text[..digits.len()].parse().ok().map(|imag| Value::Complex { real: 0.0, imag })
        }
        digits if digits.iter().all(u8::is_ascii_digit) => {
            if digits.len() > MAX_DECIMAL_DIGITS && digits.iter().any(|&digit| digit != b'0') {
                return Err(too_many_digits(digits.len()));
            }
            integer(&text, 10, arena)
        }
        _ => text.parse().ok().map(Value::Float),
    };
    value.ok_or_else(|| format!("invalid number literal '{token}'"))
}

/// Takes linear time where the radix is a power of two, and only those have no limit.
fn integer<'a>(digits: &str, radix: u32, arena: &'a Arena) -> Option<Value<'a>> {
    if let Ok(small) = i64::from_str_radix(digits, radix) {
        return Some(Value::Int(small));
    }
    Some(Value::integer(&num_bigint::BigInt::parse_bytes(digits.as_bytes(), radix)?, arena))
}

/// An integer as text that Python reads: decimal, or hexadecimal if that would have too many digits.
pub fn integer_literal(number: &BigInt) -> String {
    // A digit holds less than four bits.
    let decimal = (number.bits() < 4 * MAX_DECIMAL_DIGITS as u64).then(|| number.to_string());
    let decimal = decimal.filter(|text| text.trim_start_matches('-').len() <= MAX_DECIMAL_DIGITS);
    decimal.unwrap_or_else(|| format!("{number:#x}"))
}

fn too_many_digits(count: usize) -> String {
    format!(
        "Exceeds the limit ({MAX_DECIMAL_DIGITS} digits) for integer string conversion: value has \
         {count} digits; use sys.set_int_max_str_digits() to increase the limit - Consider \
         hexadecimal for huge integer literals to avoid decimal conversion limits."
    )
}
