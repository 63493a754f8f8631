//! The exact tiers. Floats are whole multiples of one power of two, and dividing all inputs by it keeps the
//! sign of a polynomial whose terms have one degree. So the sign comes from integers, on the stack.

use core::cmp::Ordering;
use core::ops::{Add, Mul, Shl, Sub};

use bnum::BInt;
use bnum::cast::As;

use super::{Estimate, Number, Polynomial, Scaled, convert};
use crate::math::{Float, Vec2, Vector};

/// The exact sign, for inputs below 2^100.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn sign<Q: Polynomial<P, N>, const P: usize, const N: usize>(
    points: [Vec2; P],
    numbers: [f64; N],
) -> Ordering {
    small_sign::<Q, P, N>(points, numbers).unwrap_or_else(|| wide_sign::<Q, P, N>(points, numbers))
}

/// The sign, if the inputs lie on a grid that is coarse beside the largest of them, as tiles and pixels do.
#[cfg_attr(not(debug_assertions), inline(always))]
fn small_sign<Q: Polynomial<P, N>, const P: usize, const N: usize>(
    points: [Vec2; P],
    numbers: [f64; N],
) -> Option<Ordering> {
    let growth = Growth::of::<Q, P, N>();
    let fits_i64 = growth.degree <= 2;
    let bits = growth.input_bits(if fits_i64 { 64 } else { 128 }).min(30);

    let largest = points.iter().fold(Vec2::ZERO, |most, p| most.max(Vector::new(p.x.abs(), p.y.abs())));
    let largest = numbers.iter().fold(largest.x.fast_max(largest.y), |most, n| most.fast_max(n.abs()));
    // Every input is below 2^bits units in the last place of `anchor`. Adding `anchor` rounds to that unit, and
    // leaves the number of units in the low bits.
    let exponent = (largest.to_bits() >> 52) + u64::from(53 - bits);
    let anchor = f64::from_bits(exponent << 52 | 1 << 51);
    let lost = |x: f64| ((x + anchor) - anchor - x).abs();
    let all_lost = points.iter().fold(Vec2::ZERO, |sum, p| sum + Vector::new(lost(p.x), lost(p.y)));
    if numbers.iter().fold(all_lost.x + all_lost.y, |sum, &n| sum + lost(n)) != 0.0 {
        return None;
    }
    let units = |x: f64| (x + anchor).to_bits() as i32;
    Some(if fits_i64 {
        integer_sign::<Q, P, N, i64>(points, numbers, |x| units(x).into())
    } else {
        integer_sign::<Q, P, N, i128>(points, numbers, |x| units(x).into())
    })
}

#[inline(never)]
fn wide_sign<Q: Polynomial<P, N>, const P: usize, const N: usize>(points: [Vec2; P], numbers: [f64; N]) -> Ordering {
    // What was too close for `f32` is seldom too close for `f64`.
    let (estimated_points, estimated_numbers) = convert(points, numbers, Estimate::input);
    if let Some(sign) = Q::evaluate(estimated_points, estimated_numbers).sign() {
        return sign;
    }
    evaluate_wide::<Q, P, N, Ordering>(points, numbers)
}

/// Evaluates on the narrowest integers that hold every step.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn evaluate_wide<Q: Polynomial<P, N>, const P: usize, const N: usize, R: Reading>(
    points: [Vec2; P],
    numbers: [f64; N],
) -> R {
    let (points, numbers) = convert(points, numbers, Binary::of);
    let inputs = points.iter().flat_map(|p| [p.x, p.y]).chain(numbers).filter(|input| input.odd != 0);
    let (low, high) = inputs.fold((4096, 0), |(low, high), input| (low.min(input.low), high.max(input.high())));
    let (span, growth) = ((high - low).max(0) as u32, Growth::of::<Q, P, N>());
    let on = |width: u32| span <= growth.input_bits(width);
    if on(128) {
        evaluate_shifted::<Q, P, N, i128, R>(points, numbers, low)
    } else if on(256) {
        evaluate_shifted::<Q, P, N, BInt<4>, R>(points, numbers, low)
    } else if on(512) {
        evaluate_shifted::<Q, P, N, BInt<8>, R>(points, numbers, low)
    } else if on(1536) {
        evaluate_shifted::<Q, P, N, BInt<24>, R>(points, numbers, low)
    } else {
        // Degree 6 over the whole range, from 2^-1074 to 2^100.
        debug_assert!(on(7168));
        evaluate_shifted::<Q, P, N, BInt<112>, R>(points, numbers, low)
    }
}

#[inline(never)]
fn evaluate_shifted<Q: Polynomial<P, N>, const P: usize, const N: usize, I: Integer, R: Reading>(
    points: [Vector<Binary>; P],
    numbers: [Binary; N],
    low: i32,
) -> R {
    let (points, numbers) = convert(points, numbers, |input| I::from(input.odd) << (input.low - low).max(0) as u32);
    R::of(Q::evaluate(points, numbers), (low - 1075) * Growth::of::<Q, P, N>().degree as i32)
}

/// What is wanted of an exact value, `integer · 2^exponent`.
pub(super) trait Reading {
    fn of<I: Integer>(integer: I, exponent: i32) -> Self;
}

impl Reading for Ordering {
    #[inline(always)]
    fn of<I: Integer>(integer: I, _: i32) -> Self {
        integer.cmp(&I::from(0))
    }
}

impl Reading for Scaled {
    fn of<I: Integer>(integer: I, exponent: i32) -> Self {
        let (leading, dropped) = integer.leading_part();
        Self::new(leading, exponent + dropped as i32)
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn integer_sign<Q: Polynomial<P, N>, const P: usize, const N: usize, I: Integer>(
    points: [Vec2; P],
    numbers: [f64; N],
    units: impl Fn(f64) -> I,
) -> Ordering {
    let (points, numbers) = convert(points, numbers, units);
    Q::evaluate(points, numbers).cmp(&I::from(0))
}

/// A float as `odd · 2^(low − 1075)`.
#[derive(Clone, Copy)]
struct Binary {
    odd: i64,
    low: i32,
}

impl Binary {
    #[inline(always)]
    fn of(value: f64) -> Self {
        let (exponent, fraction) = ((value.abs().to_bits() >> 52) as i32, value.to_bits() as i64 & ((1 << 52) - 1));
        let mantissa = fraction | i64::from(exponent != 0) << 52;
        let zeros = mantissa.trailing_zeros() & 63;
        let odd = mantissa >> zeros;
        Self { odd: if value < 0.0 { -odd } else { odd }, low: exponent.max(1) + zeros as i32 }
    }

    /// The position just above the highest set bit.
    #[inline(always)]
    fn high(self) -> i32 {
        self.low + 64 - self.odd.unsigned_abs().leading_zeros() as i32
    }
}

pub(super) trait Integer:
    Copy + Ord + From<i64> + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Shl<u32, Output = Self>
{
    /// The highest bits as a float, and how many were left off.
    fn leading_part(self) -> (f64, u32);
}

impl Integer for i64 {
    fn leading_part(self) -> (f64, u32) {
        (self as f64, 0)
    }
}

impl Integer for i128 {
    fn leading_part(self) -> (f64, u32) {
        (self as f64, 0)
    }
}

impl<const WORDS: usize> Integer for BInt<WORDS> {
    fn leading_part(self) -> (f64, u32) {
        let dropped = self.unsigned_abs().bits().saturating_sub(62);
        ((self >> dropped).as_::<i64>() as f64, dropped)
    }
}

impl<I: Integer> Number for I {
    #[inline(always)]
    fn overshoot(self, end: Self) -> Self {
        self - self.max(Self::from(0)).min(end)
    }
}

/// With inputs of at most `2^b`, a value is at most `2^(degree·b + carry)`. The compiler works it out.
#[derive(Clone, Copy)]
struct Growth {
    degree: u32,
    carry: u32,
}

impl Growth {
    #[inline(always)]
    fn of<Q: Polynomial<P, N>, const P: usize, const N: usize>() -> Self {
        let input = Self { degree: 1, carry: 0 };
        Q::evaluate([Vector::new(input, input); P], [input; N])
    }

    /// The largest `b` for which every step fits a signed integer of this width.
    #[inline(always)]
    fn input_bits(self, width: u32) -> u32 {
        (width - 2 - self.carry) / self.degree
    }

    #[inline(always)]
    fn summed(self, other: Self) -> Self {
        debug_assert_eq!(self.degree, other.degree, "terms must have one degree");
        Self { degree: self.degree, carry: self.carry.max(other.carry) + 1 }
    }
}

impl Add for Growth {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.summed(other)
    }
}

impl Sub for Growth {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.summed(other)
    }
}

impl Mul for Growth {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self { degree: self.degree + other.degree, carry: self.carry + other.carry }
    }
}

impl Number for Growth {
    #[inline(always)]
    fn overshoot(self, end: Self) -> Self {
        self.summed(end)
    }
}
