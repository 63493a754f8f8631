//! Exact evaluation. Floats are whole multiples of one power of two, and dividing all inputs by it keeps the sign of
//! a homogeneous polynomial. So the sign comes from integers, on the stack.

use core::cmp::Ordering;
use core::ops::{Add, Mul, Sub};

use bnum::Int;
use bnum::cast::As;

use super::{Estimate, Lattice, Number, Polynomial, Scaled, convert};
use crate::math::{Float, Vec2, Vector};

/// The exact sign, for inputs below 2^100. Each tier is tried only if the one before cannot decide.
#[inline(always)]
pub(super) fn sign<Q: Polynomial<P, N>, const P: usize, const N: usize>(
    points: [Vec2; P],
    numbers: [f64; N],
) -> Ordering {
    // What was too close for `f32` is seldom too close for `f64`.
    let (estimated_points, estimated_numbers) = convert(points, numbers, Estimate::input);
    let estimate = Q::evaluate(estimated_points, estimated_numbers);
    if let Some(sign) = estimate.sign() {
        return sign;
    }
    let is_tie = match Growth::of::<Q, P, N>().degree {
        2 => Lattice::for_quadratic(estimate.bound()).holds(points, numbers),
        4 => Lattice::for_quartic(estimate.bound()).holds(points, numbers),
        _ => false,
    };
    if is_tie { Ordering::Equal } else { integer_sign::<Q, P, N>(points, numbers) }
}

/// In `i128` if the inputs lie on a lattice of up to 30 bits, as tiles and pixels do, and else in wide integers.
#[inline(never)]
fn integer_sign<Q: Polynomial<P, N>, const P: usize, const N: usize>(points: [Vec2; P], numbers: [f64; N]) -> Ordering {
    let bits = Growth::of::<Q, P, N>().input_bits(128).min(30);
    let largest = points.iter().fold(Vec2::ZERO, |most, p| most.max(Vector::new(p.x.abs(), p.y.abs())));
    let largest = numbers.iter().fold(largest.max_norm(), |most, n| most.fast_max(n.abs()));
    // Every input is below 2^bits units in the last place of `anchor`. Adding `anchor` rounds to that unit, and
    // leaves the number of units in the low bits.
    let exponent = (largest.to_bits() >> 52) + u64::from(53 - bits);
    let anchor = f64::from_bits(exponent << 52 | 1 << 51);
    let lost = |x: f64| ((x + anchor) - anchor - x).abs();
    let all_lost = points.iter().fold(Vec2::ZERO, |sum, p| sum + Vector::new(lost(p.x), lost(p.y)));
    if numbers.iter().fold(all_lost.x + all_lost.y, |sum, &n| sum + lost(n)) != 0.0 {
        return value::<Q, P, N>(points, numbers).sign();
    }
    let (points, numbers) = convert(points, numbers, |x| i128::from((x + anchor).to_bits() as i32));
    Q::evaluate(points, numbers).cmp(&0)
}

/// The value to the precision of `f64`, from the narrowest integers that hold every step.
#[inline(never)]
pub(super) fn value<Q: Polynomial<P, N>, const P: usize, const N: usize>(
    points: [Vec2; P],
    numbers: [f64; N],
) -> Scaled {
    let (points, numbers) = convert(points, numbers, Binary::of);
    let (mut low, mut high) = (4096, 0);
    for point in points {
        point.x.extend(&mut low, &mut high);
        point.y.extend(&mut low, &mut high);
    }
    numbers.iter().for_each(|number| number.extend(&mut low, &mut high));
    let (span, growth) = ((high - low).max(0) as u32, Growth::of::<Q, P, N>());
    let exponent = (low - 1075) * growth.degree as i32;
    if span <= growth.input_bits(256) {
        evaluate::<Q, P, N, 32>(&points, &numbers, low).scaled(exponent)
    } else if span <= growth.input_bits(768) {
        evaluate::<Q, P, N, 96>(&points, &numbers, low).scaled(exponent)
    } else if const { Q::DEGREE_LIMIT > 6 } {
        debug_assert!(span <= growth.input_bits(14_336));
        evaluate::<Q, P, N, 1792>(&points, &numbers, low).scaled(exponent)
    } else {
        // Degree 6 over the whole range, from 2^-1074 to 2^100.
        debug_assert!(span <= growth.input_bits(7168));
        evaluate::<Q, P, N, 896>(&points, &numbers, low).scaled(exponent)
    }
}

#[inline(never)]
fn evaluate<Q: Polynomial<P, N>, const P: usize, const N: usize, const BYTES: usize>(
    points: &[Vector<Binary>; P],
    numbers: &[Binary; N],
    low: i32,
) -> Wide<BYTES> {
    let (points, numbers) = convert(*points, *numbers, |input| Wide::of(input, low));
    Q::evaluate(points, numbers)
}

/// A float as `odd · 2^(low − 1075)`.
#[derive(Clone, Copy)]
struct Binary {
    odd: i64,
    low: i32,
}

impl Binary {
    #[inline(never)]
    fn of(value: f64) -> Self {
        let (exponent, fraction) = ((value.abs().to_bits() >> 52) as i32, value.to_bits() as i64 & ((1 << 52) - 1));
        let mantissa = fraction | i64::from(exponent != 0) << 52;
        let zeros = mantissa.trailing_zeros() & 63;
        let odd = mantissa >> zeros;
        Self { odd: if value < 0.0 { -odd } else { odd }, low: exponent.max(1) + zeros as i32 }
    }

    /// Widens the range of bit positions `low..high` to hold its set bits.
    #[inline(never)]
    fn extend(self, low: &mut i32, high: &mut i32) {
        if self.odd != 0 {
            *low = self.low.min(*low);
            *high = (self.low + 64 - self.odd.unsigned_abs().leading_zeros() as i32).max(*high);
        }
    }
}

/// An integer of this many bytes. Its operations are calls, so each polynomial compiles to little code.
#[derive(Clone, Copy)]
struct Wide<const BYTES: usize>(Int<BYTES>);

impl<const BYTES: usize> Wide<BYTES> {
    /// In units of `2^(low − 1075)`.
    #[inline(never)]
    fn of(input: Binary, low: i32) -> Self {
        Self(input.odd.as_::<Int<BYTES>>() << (input.low - low).max(0) as u32)
    }

    /// `self · 2^exponent`.
    #[inline(never)]
    fn scaled(self, exponent: i32) -> Scaled {
        let dropped = self.0.unsigned_abs().bit_width().saturating_sub(62);
        Scaled::new((self.0 >> dropped).as_::<i64>() as f64, exponent + dropped as i32)
    }
}

impl<const BYTES: usize> Number for Wide<BYTES> {
    #[inline(never)]
    fn overshoot(self, end: Self) -> Self {
        self - Self(self.0.max(0.as_()).min(end.0))
    }
}

impl Number for i128 {
    fn overshoot(self, end: Self) -> Self {
        self - self.max(0).min(end)
    }
}

/// With inputs of at most `2^b`, a value is at most `2^(degree·b + carry)`. The compiler works it out.
#[derive(Clone, Copy)]
struct Growth {
    degree: u32,
    carry: u32,
}

impl Growth {
    fn of<Q: Polynomial<P, N>, const P: usize, const N: usize>() -> Self {
        let input = Self { degree: 1, carry: 0 };
        Q::evaluate([Vector::new(input, input); P], [input; N])
    }

    /// The largest `b` for which every step fits a signed integer of this width.
    fn input_bits(self, width: u32) -> u32 {
        (width - 2 - self.carry) / self.degree
    }
}

impl Number for Growth {
    /// As for a sum or a difference.
    fn overshoot(self, other: Self) -> Self {
        debug_assert_eq!(self.degree, other.degree, "terms must have one degree");
        Self { degree: self.degree, carry: self.carry.max(other.carry) + 1 }
    }
}

macro_rules! operators {
    ($($trait:ident $name:ident: $growth:expr;)*) => {$(
        impl<const BYTES: usize> $trait for Wide<BYTES> {
            type Output = Self;
            #[inline(never)]
            fn $name(self, other: Self) -> Self { Self(self.0.$name(other.0)) }
        }

        impl $trait for Growth {
            type Output = Self;
            #[inline]
            fn $name(self, other: Self) -> Self { $growth(self, other) }
        }
    )*};
}

operators! {
    Add add: Self::overshoot;
    Sub sub: Self::overshoot;
    Mul mul: |a: Self, b: Self| Self { degree: a.degree + b.degree, carry: a.carry + b.carry };
}
