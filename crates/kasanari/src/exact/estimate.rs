//! The filter: float arithmetic that carries a bound on its own error.
//!
//! # Proof
//!
//! Let `u` be the roundoff and `n` the smallest normal float. Without overflow, a float sum is `(a + b)(1 + δ)`
//! and a float product is `ab(1 + δ) + η`, with `|δ| ≤ u` and `|η| ≤ un`. Write `g(k) = (1 + u)^k − 1`.
//!
//! Give each step, with true value `E`, computed `value` and count `k = roundings`, an ideal size `M`:
//!
//! | step                               | `M`                  | `k`               |
//! |------------------------------------|----------------------|-------------------|
//! | input                              | `abs(E)`             | 0                 |
//! | input within a `limit`             | `limit`              | 0                 |
//! | sum or difference of two inputs    | `abs(E)`             | 1                 |
//! | any other sum or difference        | `Ma + Mb`            | `max(ka, kb) + 1` |
//! | overshoot of `a` beyond `0..b`     | `Ma + Mb`            | `max(ka, kb) + 1` |
//! | product                            | `Ma·Mb + n`          | `ka + kb + 1`     |
//! | least of two from one formula      | `max(Ma, Mb)`        | theirs            |
//!
//! **Claim 1: `|E| ≤ M` and `|value − E| ≤ g(k)·M`.** By induction. A sum inherits an error of at most
//! `g(k − 1)·M`, so it is at most `(1 + g(k − 1))·M` before rounding, and rounding adds `u` times that. A product
//! is likewise off by `g(k)·Ma·Mb + un ≤ g(k)·M`. A least is off by no more than the worse operand. An overshoot
//! is `max(−a, a − end, 0)`, and the `M` and `k` of `a − end` cover all three.
//!
//! **Claim 2: `M ≤ (size + 2pn) / (1 − u)^j`.** Here `p` counts the products that are summed at the top of the
//! formula, and `j` the roundings in `size` with multiplicity: `ja + jb + 1` for a product, and one for each cover.
//! `size` follows the table in floats, so each step loses a factor of at most `1 − u`. A product also loses its `n`
//! and an `η`, together under `2n`. Before such a size is multiplied again, `UNDERFLOW_COVER`, which exceeds `2pn`, is
//! added to it, so that its `p` is 0.
//!
//! **The bound.** Here `k`, `p` and `j` are below 200, so `g(k) / (1 − u)^(j + 2) < (k + 1)·u` even in `f32`, and
//! the error is below `(k + 1)·u·size·(1 − u)² + n/2`. The bound is `(k + 1)·u·size + n`: computing it rounds
//! twice, and loses at most one more `η`. So a value beyond the bound has the true sign.
//!
//! **Overflow.** Rounding keeps order, so `size ≥ |value|` at each step. If a value overflows, so does its size, and
//! sizes are only added and multiplied: the bound ends infinite or NaN, and no comparison with it holds. An
//! overshoot or a least may drop a NaN value, but keeps the size, which the operands of a least share.

use core::cmp::Ordering;
use core::ops::{Add, Mul, Sub};

use super::Number;
use crate::math::{Float, Format, Real, Vector};

/// A float, or lanes of them, with what it takes to bound its error.
///
/// `roundings` and `has_product` depend on the formula alone, so they cost nothing at run time.
#[derive(Clone, Copy)]
pub(crate) struct Estimate<F> {
    pub value: F,
    size: F,
    roundings: u32,
    has_product: bool,
}

/// What is certain about a sign. Zero never is.
#[derive(Clone, Copy)]
pub(crate) struct Signs<M> {
    pub negative: M,
    pub positive: M,
}

impl<F: Float> Estimate<F> {
    #[inline(always)]
    pub fn input(value: F) -> Self {
        Self { value, size: value.abs(), roundings: 0, has_product: false }
    }

    #[inline(always)]
    pub fn point(point: Vector<F>) -> Vector<Self> {
        Vector::new(Self::input(point.x), Self::input(point.y))
    }

    /// A point whose coordinates are no larger than those of `limit`. One size for many points is computed once.
    #[inline(always)]
    pub fn within(point: Vector<F>, limit: Vector<F>) -> Vector<Self> {
        Vector::new(Self::input(point.x).resized(limit.x), Self::input(point.y).resized(limit.y))
    }

    /// With another size, which is no smaller than the ideal one but for a few roundings. The bound has room for them.
    #[inline(always)]
    pub fn resized(self, size: F) -> Self {
        Self { size, ..self }
    }

    #[inline(always)]
    pub fn cover(like: F) -> F {
        like.constant(F::Element::UNDERFLOW_COVER)
    }

    /// The lesser of two estimates that come from the same formula and have the same size.
    #[inline(always)]
    pub fn least(self, other: Self) -> Self {
        Self { value: self.value.fast_min(other.value), ..self }
    }

    #[inline(always)]
    pub fn bound(self) -> F {
        let (roundoff, min_normal) = (F::Element::ROUNDOFF, F::Element::MIN_NORMAL);
        self.size * self.size.constant(f64::from(self.roundings + 1) * roundoff) + self.size.constant(min_normal)
    }

    #[inline(always)]
    pub fn signs(self) -> Signs<F::Mask> {
        let bound = self.bound();
        Signs { negative: self.value.less_than(-bound), positive: bound.less_than(self.value) }
    }

    #[inline(always)]
    fn summed(self, other: Self, value: F) -> Self {
        let inherited = if self.roundings > other.roundings { self.roundings } else { other.roundings };
        let size = if inherited == 0 { value.abs() } else { self.size + other.size };
        Self { value, size, roundings: inherited + 1, has_product: self.has_product | other.has_product }
    }

    #[inline(always)]
    fn size_as_factor(self) -> F {
        if self.has_product { self.size + Self::cover(self.size) } else { self.size }
    }
}

impl<T: Real> Estimate<T> {
    /// The sign, if it is certain. The only branch is on that, and not on the sign.
    #[inline(always)]
    pub fn sign(self) -> Option<Ordering> {
        let sign = if self.value < T::ZERO { Ordering::Less } else { Ordering::Greater };
        if self.value.abs() > self.bound() { Some(sign) } else { None }
    }

    /// The value, if its first 40 bits are certain.
    #[inline(always)]
    pub fn precise(self) -> Option<T> {
        (self.value.abs() > self.bound() * T::from_f64((1u64 << 41) as f64)).then_some(self.value)
    }
}

impl<F: Float> Add for Estimate<F> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.summed(other, self.value + other.value)
    }
}

impl<F: Float> Sub for Estimate<F> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.summed(other, self.value - other.value)
    }
}

impl<F: Float> Mul for Estimate<F> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self {
            value: self.value * other.value,
            size: self.size_as_factor() * other.size_as_factor(),
            roundings: self.roundings + other.roundings + 1,
            has_product: true,
        }
    }
}

impl<F: Float> Number for Estimate<F> {
    #[inline(always)]
    fn overshoot(self, end: Self) -> Self {
        let past = self - end;
        let value = (-self.value).fast_max(past.value).fast_max(self.value.constant(0.0));
        Self { value, size: self.size + end.size, ..past }
    }
}
