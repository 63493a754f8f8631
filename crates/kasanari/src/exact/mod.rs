//! Exact signs of polynomials, on which every yes/no answer rests.
//!
//! Each polynomial is written once, over [`Number`]. It runs first as an [`Estimate`], a float (or SIMD lanes) with
//! an error bound. Where that cannot decide, a coarse [`Lattice`] may prove a tie, and else it runs on [`integers`]
//! that are wide enough. Nothing allocates.

mod estimate;
mod integers;
mod lattice;
mod polynomials;
mod predicates;
mod scaled;
mod scanline;

use core::ops::{Add, Mul, Sub};

pub(crate) use estimate::{Estimate, Signs};
pub(crate) use lattice::Lattice;
pub(crate) use polynomials::*;
pub(crate) use predicates::*;
pub(crate) use scaled::Scaled;
pub(crate) use scanline::{Cut, Scanline};

use crate::math::{Float, Real, Vector};

/// The arithmetic that a polynomial may use.
pub(crate) trait Number: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {
    /// How far `self` lies outside the range from 0 to `end`, up to sign. `end` is not negative.
    fn overshoot(self, end: Self) -> Self;
}

/// The sum of two radii and a clearance, kept as its terms because adding them would round.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RadiusSum<X = f64>(pub [X; 3]);

impl<T: Real> RadiusSum<T> {
    /// Adding -0, unlike 0, changes no float, so the compiler drops the addition.
    #[inline(always)]
    pub fn of(a: T, b: T) -> Self {
        Self([a, b, -T::ZERO])
    }

    #[inline(always)]
    pub fn none() -> Self {
        Self::of(-T::ZERO, -T::ZERO)
    }

    /// Exact, as the terms are not negative, or are two.
    #[inline(always)]
    pub fn is_zero(self) -> bool {
        self.sum() == T::ZERO
    }

    #[inline(always)]
    pub fn wide(self) -> RadiusSum {
        RadiusSum([self.0[0].to_f64(), self.0[1].to_f64(), self.0[2].to_f64()])
    }

    /// The sum of the terms' magnitudes.
    #[inline(always)]
    pub fn size(self) -> T {
        self.0[0].abs() + self.0[1].abs() + self.0[2].abs()
    }

    /// No less than the true sum.
    #[inline(always)]
    pub fn upper_bound(self) -> f64 {
        self.wide().sum() * (1.0 + 4.0 * f64::EPSILON)
    }

    #[inline(always)]
    pub fn splat<F: Float<Element = T>>(self, like: F) -> RadiusSum<F> {
        RadiusSum([like.splat(self.0[0]), like.splat(self.0[1]), like.splat(self.0[2])])
    }
}

impl<X: Copy + Add<Output = X>> RadiusSum<X> {
    #[inline(always)]
    pub fn sum(self) -> X {
        self.0[0] + self.0[1] + self.0[2]
    }
}

/// Converts the inputs of a polynomial. `array::map` is not sure to inline below a SIMD dispatch.
#[inline(always)]
fn convert<A: Copy, B: Copy, const P: usize, const N: usize>(
    points: [Vector<A>; P],
    numbers: [A; N],
    convert: impl Fn(A) -> B,
) -> ([Vector<B>; P], [B; N]) {
    let first = convert(points[0].x);
    let (mut new_points, mut new_numbers) = ([Vector::new(first, first); P], [first; N]);
    for i in 0..P {
        new_points[i] = Vector::new(convert(points[i].x), convert(points[i].y));
    }
    for i in 0..N {
        new_numbers[i] = convert(numbers[i]);
    }
    (new_points, new_numbers)
}

/// A polynomial in `P` points and `N` numbers, all of whose terms have the same degree.
trait Polynomial<const P: usize, const N: usize> {
    /// Its degree is at most this: 6, or 12.
    const DEGREE_LIMIT: u32 = 6;

    fn evaluate<X: Number>(points: [Vector<X>; P], numbers: [X; N]) -> X;
}
