//! Arithmetic on integers and floats.

use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use super::complex::{self, Complex};
use crate::pool::{Id, Object, Pool};

/// A product, a power or a shift is folded only if it is sure to fit in this many bits.
const MOST_BITS: u64 = 128;

pub(super) enum Number {
    Int(BigInt),
    Float(f64),
    Complex(Complex),
}

impl Number {
    pub fn of(pool: &Pool, id: Id) -> Option<Number> {
        Some(match pool.get(id) {
            Object::Bool(value) => Number::Int(u8::from(value).into()),
            Object::Int(value) => Number::Int(value.into()),
            Object::BigInt(run) => Number::Int(BigInt::from_signed_bytes_le(pool.bytes(run))),
            Object::Float(bits) => Number::Float(f64::from_bits(bits)),
            Object::Complex(real, imag) => {
                Number::Complex(Complex { real: f64::from_bits(real), imag: f64::from_bits(imag) })
            }
            _ => return None,
        })
    }

    pub fn store(self, pool: &mut Pool) -> Id {
        match self {
            Number::Int(value) => pool.big_int(&value),
            Number::Float(value) => pool.float(value),
            Number::Complex(value) => pool.complex(value.real, value.imag),
        }
    }

    pub fn negated(self) -> Number {
        match self {
            Number::Int(value) => Number::Int(-value),
            Number::Float(value) => Number::Float(-value),
            Number::Complex(it) => Number::Complex(Complex { real: -it.real, imag: -it.imag }),
        }
    }

    fn to_float(&self) -> Option<f64> {
        match self {
            Number::Int(value) => value.to_f64().filter(|it| it.is_finite()),
            Number::Float(value) => Some(*value),
            Number::Complex(_) => None,
        }
    }
}

pub(super) fn binary(operator: &str, left: Number, right: Number) -> Option<Number> {
    match (left, right) {
        (Number::Int(a), Number::Int(b)) => of_integers(operator, a, b),
        (Number::Complex(a), Number::Complex(b)) => {
            complex::binary(operator, a, b).map(Number::Complex)
        }
        (Number::Complex(a), b) => {
            complex::with_real(operator, a, b.to_float()?).map(Number::Complex)
        }
        (a, Number::Complex(b)) => {
            complex::real_with(operator, a.to_float()?, b).map(Number::Complex)
        }
        (a, b) => of_floats(operator, a.to_float()?, b.to_float()?),
    }
}

fn of_integers(operator: &str, a: BigInt, b: BigInt) -> Option<Number> {
    Some(Number::Int(match operator {
        "+" => a + b,
        "-" => a - b,
        "&" => a & b,
        "|" => a | b,
        "^" => a ^ b,
        "*" if a.is_zero() || b.is_zero() || a.bits() + b.bits() <= MOST_BITS => a * b,
        "/" | "//" | "%" if b.is_zero() => return None,
        "/" => return quotient(&a, &b).map(Number::Float),
        "//" => a.div_floor(&b),
        "%" => a.mod_floor(&b),
        "<<" | ">>" if b.is_negative() => return None,
        "<<" | ">>" if a.is_zero() || b.is_zero() => a,
        "<<" => &a << b.to_u64().filter(|&count| a.bits().saturating_add(count) <= MOST_BITS)?,
        ">>" => &a >> b.to_u64().map_or(a.bits(), |count| count.min(a.bits())),
        "**" if b.is_negative() => {
            return of_floats("**", Number::Int(a).to_float()?, Number::Int(b).to_float()?);
        }
        "**" if b.is_zero() => 1.into(),
        "**" if a.is_zero() => a,
        "**" => a.pow(b.to_u32().filter(|&power| a.bits() <= MOST_BITS / u64::from(power))?),
        _ => return None,
    }))
}

/// The float that is nearest to `a / b`, rounded once.
fn quotient(a: &BigInt, b: &BigInt) -> Option<f64> {
    const DIGITS: i64 = f64::MANTISSA_DIGITS as i64;
    const LEAST_EXPONENT: i64 = f64::MIN_EXP as i64 - DIGITS;
    let sign = if (a.sign() == Sign::Minus) == (b.sign() == Sign::Minus) { 1.0 } else { -1.0 };
    let (a, b) = (a.magnitude(), b.magnitude());
    // The quotient in units of two to this power has 53 or 54 bits, unless it is subnormal.
    let mut exponent = (a.bits() as i64 - b.bits() as i64 - DIGITS).max(LEAST_EXPONENT);
    loop {
        let (a, b) = (a << (-exponent).max(0), b << exponent.max(0));
        let (units, rest) = a.div_rem(&b);
        if units.bits() > DIGITS as u64 {
            exponent += 1;
            continue;
        }
        let rounds_up = (rest * 2u8 + u8::from(units.is_odd())) > b;
        let units = (units.to_u64()? + u64::from(rounds_up)) as f64;
        // In two steps, as the scale itself may be out of range.
        let scale = |power: i64| 2f64.powi(power.min(f64::MAX_EXP.into()) as i32);
        let result = units * scale(exponent / 2) * scale(exponent - exponent / 2);
        return result.is_finite().then_some(sign * result);
    }
}

fn of_floats(operator: &str, a: f64, b: f64) -> Option<Number> {
    Some(Number::Float(match operator {
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        "/" | "//" | "%" if b == 0.0 => return None,
        "/" => a / b,
        "//" => floor_division(a, b).0,
        "%" => floor_division(a, b).1,
        "**" => return power(a, b),
        _ => return None,
    }))
}

/// The quotient, and a remainder with the sign of the divisor.
fn floor_division(a: f64, b: f64) -> (f64, f64) {
    let truncated = a % b;
    let quotient = (a - truncated) / b;
    let (quotient, remainder) = match truncated {
        0.0 => (quotient, 0f64.copysign(b)),
        _ if (b < 0.0) != (truncated < 0.0) => (quotient - 1.0, truncated + b),
        _ => (quotient, truncated),
    };
    let whole = match quotient.floor() {
        _ if quotient == 0.0 => 0f64.copysign(a / b),
        floor if quotient - floor > 0.5 => floor + 1.0,
        floor => floor,
    };
    (whole, remainder)
}

fn power(a: f64, b: f64) -> Option<Number> {
    let are_finite = a.is_finite() && b.is_finite();
    Some(Number::Float(match () {
        _ if b == 0.0 => 1.0,
        _ if a.is_nan() => a,
        _ if b.is_nan() && a != 1.0 => b,
        _ if are_finite && a < 0.0 && b.fract() != 0.0 => {
            return complex::real_with("**", a, Complex { real: b, imag: 0.0 })
                .map(Number::Complex);
        }
        _ => Some(a.powf(b)).filter(|result| result.is_finite() || !are_finite)?,
    }))
}
