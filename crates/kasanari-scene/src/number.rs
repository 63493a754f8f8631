//! Arithmetic that keeps decimals exact, for coordinates that a file gives indirectly, such as x + width.

use std::ops::{Add, Div, Mul, Neg, Sub};

use crate::decimal::{Scale, Scales, is_long};

/// A short decimal or, once it has outgrown that, a float.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    pub value: f64,
    /// Whether `value` stands for the decimal nearest to it.
    pub is_decimal: bool,
}

impl Number {
    pub const ZERO: Self = Self::decimal(0.0);

    pub const fn decimal(value: f64) -> Self {
        Self { value, is_decimal: true }
    }

    pub const fn float(value: f64) -> Self {
        Self { value, is_decimal: false }
    }

    pub fn parse(text: &str) -> Option<Self> {
        Some(Self { value: text.parse().ok()?, is_decimal: !is_long(text) })
    }

    pub fn half(self) -> Self {
        self * Self::decimal(0.5)
    }

    pub fn abs(self) -> Self {
        Self { value: self.value.abs(), ..self }
    }

    pub fn scales(self) -> Scales {
        if self.is_decimal { Scales::of([self.value]) } else { Scales::NONE }
    }

    fn exact_product(self, other: Self) -> Option<Self> {
        if self == Self::ZERO || other == Self::ZERO {
            return Some(Self::ZERO);
        }
        let (a, b) = (self.scales().coarsest()?, other.scales().coarsest()?);
        let product = a.up(self.value) * b.up(other.value);
        Some(Self::decimal(a.of_product(b, product)?.down(product)))
    }
}

impl Add for Number {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        match self.scales().and(other.scales()).coarsest() {
            Some(scale) => Self::decimal(scale.down(scale.up(self.value) + scale.up(other.value))),
            None => Self::float(self.value + other.value),
        }
    }
}

impl Neg for Number {
    type Output = Self;

    fn neg(self) -> Self {
        Self { value: -self.value, ..self }
    }
}

impl Sub for Number {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Number {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        self.exact_product(other).unwrap_or(Self::float(self.value * other.value))
    }
}

impl Div for Number {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        let quotient = self.value / other.value;
        // One digit short of the most, so that the quotient's own rounding is rounded away.
        let guess = Scale::finest_for(10.0 * quotient.abs()).map(|scale| Self::decimal(scale.snap(quotient)));
        guess.filter(|guess| guess.exact_product(other) == Some(self)).unwrap_or(Self::float(quotient))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_are_decimals_where_they_can_be() {
        let d = Number::decimal;
        assert_eq!(d(0.1) + d(0.2), d(0.3));
        assert_eq!(d(0.3) - d(0.1), d(0.2));
        assert_eq!(d(0.1) * d(3.0), d(0.3));
        assert_eq!(d(0.3) / d(0.1), d(3.0));
        assert_eq!(d(0.600000000000001) + d(0.5), d(1.100000000000001));
        assert_eq!(d(1.0) / d(3.0), Number::float(1.0 / 3.0));
        assert_eq!(Number::parse("0.10000000000000001").unwrap() + d(0.2), Number::float(0.1 + 0.2));
    }
}
