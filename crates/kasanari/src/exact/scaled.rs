use core::cmp::Ordering;
use core::ops::{Div, Mul};

/// A float with an exponent of its own, for values of polynomials that `f64` would round to zero.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scaled {
    fraction: f64,
    exponent: i32,
}

impl Scaled {
    /// `value · 2^exponent`.
    pub fn new(value: f64, exponent: i32) -> Self {
        // Products and quotients of two such fractions stay in range as they are.
        if value.abs() > 1e-100 && value.abs() < 1e100 {
            return Self { fraction: value, exponent };
        }
        let (fraction, own) = libm::frexp(value);
        Self { fraction, exponent: exponent + own }
    }

    pub fn sign(self) -> Ordering {
        (self.fraction > 0.0).cmp(&(self.fraction < 0.0))
    }

    /// The root of the value, or zero if that is negative.
    pub fn sqrt(self) -> Self {
        let odd = self.exponent & 1;
        Self::new(libm::sqrt(self.fraction.max(0.0) * f64::from(1 + odd)), (self.exponent - odd) / 2)
    }

    /// The nearest finite float.
    pub fn to_f64(self) -> f64 {
        (if self.exponent == 0 { self.fraction } else { libm::scalbn(self.fraction, self.exponent) })
            .clamp(f64::MIN, f64::MAX)
    }
}

impl Mul for Scaled {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::new(self.fraction * other.fraction, self.exponent + other.exponent)
    }
}

impl Div for Scaled {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        Self::new(self.fraction / other.fraction, self.exponent - other.exponent)
    }
}
