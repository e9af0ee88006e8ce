//! Arithmetic on complex numbers. A real operand is not made complex first, and infinities are
//! recovered from NaNs, both as in Annex G of the C standard.

#[derive(Clone, Copy)]
pub(super) struct Complex {
    pub real: f64,
    pub imag: f64,
}

const ONE: Complex = new(1.0, 0.0);

const fn new(real: f64, imag: f64) -> Complex {
    Complex { real, imag }
}

impl Complex {
    fn is_zero(self) -> bool {
        self.real == 0.0 && self.imag == 0.0
    }

    fn is_infinite(self) -> bool {
        self.real.is_infinite() || self.imag.is_infinite()
    }

    fn is_finite(self) -> bool {
        self.real.is_finite() && self.imag.is_finite()
    }

    fn is_all_nan(self) -> bool {
        self.real.is_nan() && self.imag.is_nan()
    }

    fn map(self, each: impl Fn(f64) -> f64) -> Complex {
        new(each(self.real), each(self.imag))
    }

    /// Which way an infinite number points.
    fn direction(self) -> Complex {
        self.map(|part| f64::from(u8::from(part.is_infinite())).copysign(part))
    }

    fn without_nan(self) -> Complex {
        self.map(|part| if part.is_nan() { 0f64.copysign(part) } else { part })
    }
}

pub(super) fn binary(operator: &str, a: Complex, b: Complex) -> Option<Complex> {
    match operator {
        "+" => Some(new(a.real + b.real, a.imag + b.imag)),
        "-" => Some(new(a.real - b.real, a.imag - b.imag)),
        "*" => Some(product(a, b)),
        "/" => quotient(a, b),
        "**" => power(a, b).filter(|result| !result.is_infinite()),
        _ => None,
    }
}

pub(super) fn with_real(operator: &str, a: Complex, b: f64) -> Option<Complex> {
    match operator {
        "+" => Some(new(a.real + b, a.imag)),
        "-" => Some(new(a.real - b, a.imag)),
        "*" => Some(a.map(|part| part * b)),
        "/" => (b != 0.0).then(|| a.map(|part| part / b)),
        _ => binary(operator, a, new(b, 0.0)),
    }
}

pub(super) fn real_with(operator: &str, a: f64, b: Complex) -> Option<Complex> {
    match operator {
        "+" | "*" => with_real(operator, b, a),
        "-" => Some(new(a - b.real, -b.imag)),
        "/" => real_quotient(a, b),
        _ => binary(operator, new(a, 0.0), b),
    }
}

fn product(a: Complex, b: Complex) -> Complex {
    let plain = |a: Complex, b: Complex| {
        new(a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real)
    };
    let result = plain(a, b);
    let terms = [a.real * b.real, a.imag * b.imag, a.real * b.imag, a.imag * b.real];
    if !result.is_all_nan()
        || !(a.is_infinite() || b.is_infinite() || terms.iter().any(|it| it.is_infinite()))
    {
        return result;
    }
    let tamed = |it: Complex| if it.is_infinite() { it.direction() } else { it.without_nan() };
    plain(tamed(a), tamed(b)).map(|part| f64::INFINITY * part)
}

/// Smith's method, which scales by the larger part of the divisor.
fn quotient(a: Complex, b: Complex) -> Option<Complex> {
    let result = if b.is_zero() {
        return None;
    } else if b.real.abs() >= b.imag.abs() {
        let ratio = b.imag / b.real;
        let scale = b.real + b.imag * ratio;
        new((a.real + a.imag * ratio) / scale, (a.imag - a.real * ratio) / scale)
    } else if b.imag.abs() >= b.real.abs() {
        let ratio = b.real / b.imag;
        let scale = b.real * ratio + b.imag;
        new((a.real * ratio + a.imag) / scale, (a.imag * ratio - a.real) / scale)
    } else {
        new(f64::NAN, f64::NAN)
    };
    let scaled = |by: f64, a: Complex, b: Complex| {
        new(by * (a.real * b.real + a.imag * b.imag), by * (a.imag * b.real - a.real * b.imag))
    };
    Some(match result.is_all_nan() {
        true if a.is_infinite() && b.is_finite() => scaled(f64::INFINITY, a.direction(), b),
        true if b.is_infinite() && a.is_finite() => scaled(0.0, a, b.direction()),
        _ => result,
    })
}

fn real_quotient(a: f64, b: Complex) -> Option<Complex> {
    let result = if b.is_zero() {
        return None;
    } else if b.real.abs() >= b.imag.abs() {
        let ratio = b.imag / b.real;
        let scale = b.real + b.imag * ratio;
        new(a / scale, (-a * ratio) / scale)
    } else if b.imag.abs() >= b.real.abs() {
        let ratio = b.real / b.imag;
        let scale = b.real * ratio + b.imag;
        new((a * ratio) / scale, -a / scale)
    } else {
        new(f64::NAN, f64::NAN)
    };
    if result.is_all_nan() && a.is_finite() && b.is_infinite() {
        let toward = b.direction();
        return Some(new(0.0 * (a * toward.real), 0.0 * (-a * toward.imag)));
    }
    Some(result)
}

fn power(base: Complex, exponent: Complex) -> Option<Complex> {
    const MOST_MULTIPLIED: f64 = 100.0;
    let Complex { real, imag } = exponent;
    if imag == 0.0 && real.fract() == 0.0 && real.abs() <= MOST_MULTIPLIED {
        let (mut result, mut square, mut rest) = (ONE, base, real.abs() as u32);
        while rest > 0 {
            if rest & 1 == 1 {
                result = product(result, square);
            }
            (square, rest) = (product(square, square), rest >> 1);
        }
        return if real > 0.0 { Some(result) } else { quotient(ONE, result) };
    }
    if base.is_zero() {
        return (!(imag != 0.0 || real < 0.0)).then_some(new(0.0, 0.0));
    }
    let (radius, angle) = (base.real.hypot(base.imag), base.imag.atan2(base.real));
    let (mut length, mut phase) = (radius.powf(real), angle * real);
    if imag != 0.0 {
        length *= (-angle * imag).exp();
        phase += imag * radius.ln();
    }
    // The C library reports an infinite angle as an error, which Python raises.
    (!phase.is_infinite()).then(|| new(length * phase.cos(), length * phase.sin()))
}
