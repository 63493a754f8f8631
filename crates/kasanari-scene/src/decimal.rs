//! Decimals as whole numbers.
//!
//! Numbers are stored as the nearest `f64`. No two decimals of 15 digits share one, so the decimal can be had back:
//! multiply by a power of ten and round. The library's exact answer for those whole numbers is the answer for the
//! decimals.

use std::{cmp, sync::LazyLock};

/// The most significant digits that a number may have and still count as written.
const DIGITS: usize = 15;

/// Whole numbers stay below this, which leaves room for the sum of two of 15 digits. Reading a decimal errs by at
/// most 2^-53 of it, 0.23 here, and the product by a power of ten by 0.125 more, so rounding finds the right one.
const WHOLE_LIMIT: f64 = 2e15;

/// Powers of ten above this one are themselves rounded.
const LAST_EXACT_POWER: u16 = 22;

static POWERS: LazyLock<[f64; 301]> = LazyLock::new(|| std::array::from_fn(|n| times_power_of_ten(1.0, n as i32)));

fn times_power_of_ten(whole: f64, exponent: i32) -> f64 {
    format!("{whole}e{exponent}").parse().expect("a printed number parses")
}

/// Rounds a value below 2^51. `f64::round` is a library call on baseline x86-64.
fn round(value: f64) -> f64 {
    const SHIFT: f64 = (3u64 << 51) as f64;
    (value + SHIFT) - SHIFT
}

/// A power of ten, as its number of decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scale(u16);

impl Scale {
    /// Leaves numbers as they are stored, whole or not.
    pub const ONE: Self = Self(0);

    /// The largest scale that a number of this size can take.
    pub fn finest_for(magnitude: f64) -> Option<Self> {
        let decimals = POWERS.partition_point(|power| magnitude * power < WHOLE_LIMIT).checked_sub(1)? as u16;
        // A rounded power adds a third error, for which there is only room below half the limit.
        let tight = decimals > LAST_EXACT_POWER && magnitude * Self(decimals).factor() >= WHOLE_LIMIT / 2.0;
        Some(Self(decimals - u16::from(tight)))
    }

    pub fn factor(self) -> f64 {
        POWERS[usize::from(self.0)]
    }

    /// The scale of a product of two whole numbers, if that product is small enough to be exact.
    pub fn of_product(self, other: Self, product: f64) -> Option<Self> {
        let decimals = self.0 + other.0;
        (usize::from(decimals) < POWERS.len() && product.abs() < WHOLE_LIMIT).then_some(Self(decimals))
    }

    /// A stored number at this scale.
    pub fn up(self, value: f64) -> f64 {
        if self == Self::ONE { value } else { round(value * self.factor()) }
    }

    /// The `f64` nearest to the decimal that a whole number at this scale stands for.
    pub fn down(self, whole: f64) -> f64 {
        if self.0 <= LAST_EXACT_POWER { whole / self.factor() } else { times_power_of_ten(whole, -i32::from(self.0)) }
    }

    /// The value rounded to this scale's decimals.
    pub fn snap(self, value: f64) -> f64 {
        self.down(round(value * self.factor()))
    }
}

/// The scales at which some numbers are all whole, and small enough to be exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scales {
    coarsest: Scale,
    finest: Scale,
}

impl Scales {
    /// For numbers that are read as floats.
    pub const NONE: Self = Self { coarsest: Scale(u16::MAX), finest: Scale::ONE };

    pub fn of(numbers: impl IntoIterator<Item = f64> + Clone) -> Self {
        // In this order NaN is the greatest, and so leaves no scale.
        let magnitude =
            numbers.clone().into_iter().fold(0.0, |most, number| cmp::max_by(most, number.abs(), f64::total_cmp));
        let Some(finest) = Scale::finest_for(magnitude) else { return Self::NONE };
        let mut coarsest =
            if magnitude == 0.0 { Scale::ONE } else { Scale(finest.0.saturating_sub(DIGITS as u16 + 1)) };
        for number in numbers {
            while coarsest.snap(number) != number {
                if coarsest == finest {
                    return Self::NONE;
                }
                coarsest.0 += 1;
            }
        }
        Self { coarsest, finest }
    }

    /// The scales that serve both sets of numbers.
    pub fn and(self, other: Self) -> Self {
        Self { coarsest: self.coarsest.max(other.coarsest), finest: self.finest.min(other.finest) }
    }

    /// The scale that gives the smallest whole numbers, if there is any.
    pub fn coarsest(self) -> Option<Scale> {
        (self.coarsest <= self.finest).then_some(self.coarsest)
    }
}

/// Whether a number is written with too many digits to count as written. Its `f64` cannot tell: that of
/// 0.10000000000000001 is that of 0.1.
pub fn is_long(number: &str) -> bool {
    number.len() > DIGITS && {
        let mantissa = number.split(['e', 'E']).next().unwrap_or(number);
        mantissa.trim_matches(['+', '-', '0', '.']).bytes().filter(u8::is_ascii_digit).count() > DIGITS
    }
}

/// The values of the long numbers in a piece of JSON or WKT, sorted.
pub fn long_numbers(text: &str) -> Vec<f64> {
    let words = text.as_bytes().split(|byte| !matches!(byte, b'0'..=b'9' | b'.' | b'+' | b'-' | b'e' | b'E'));
    let words = words.filter(|word| word.len() > DIGITS).filter_map(|word| str::from_utf8(word).ok());
    let mut values: Vec<f64> = words.filter(|word| is_long(word)).filter_map(|word| word.parse().ok()).collect();
    values.sort_by(f64::total_cmp);
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_short_decimal_comes_back_at_each_of_its_scales() {
        let mut state = 1u64;
        for round in 0..40_000u32 {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            let whole = (state >> 8) % 10u64.pow(1 + round % 15) + 1;
            let decimals = if round % 7 == 0 { round % 280 } else { round % 23 };
            let value: f64 = format!("-{whole}e-{decimals}").parse().unwrap();
            let scales = Scales::of([value]);
            assert!(scales.coarsest().unwrap().0 <= decimals as u16, "{value}");
            for scale in decimals as u16..=scales.finest.0 {
                let expected = whole * 10u64.pow(u32::from(scale) - decimals);
                assert_eq!(Scale(scale).up(value), -(expected as f64), "{value} at {scale}");
            }
        }
    }

    #[test]
    fn numbers_too_far_apart_in_size_share_no_scale() {
        assert_eq!(Scales::of([0.25, 100.0, 0.0]).coarsest(), Some(Scale(2)));
        assert_eq!(Scales::of([1e-30, 0.0]).coarsest(), Some(Scale(30)));
        assert_eq!(Scales::of([1e-30]).and(Scales::of([1.0])).coarsest(), None);
        for value in [0.1 + 0.2, 1e17, 5e-324, f64::NAN, f64::INFINITY] {
            assert_eq!(Scales::of([value]).coarsest(), None, "{value}");
        }
    }

    #[test]
    fn zeros_at_either_end_do_not_make_a_number_long() {
        assert!(!is_long("0.100000000000000000000") && !is_long("-0.00000123456789012345"));
        assert!(!is_long("1.23456789012345e-10") && is_long("1.234567890123456"));
        assert_eq!(long_numbers("[0.3, 0.10000000000000001]"), [0.1]);
    }
}
