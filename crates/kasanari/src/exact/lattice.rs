//! Proving ties without integers.
//!
//! If all inputs are whole multiples of `g`, a polynomial of degree `d` is a whole multiple of `g^d`. Where a filter
//! cannot decide, the true value is within twice its bound of zero. If that is less than `g^d`, it is zero.

use crate::math::{Float, Format, Lanes, Mask, Real, TINY_LENGTH, Vector, baseline};

/// The multiples of the last place of a float, the anchor. That place is a power of two above `u · anchor`.
#[derive(Clone, Copy)]
pub(crate) struct Lattice<F>(F);

impl<F: Float> Lattice<F> {
    /// Coarse enough for a polynomial of degree two with this error bound: `1.5² > 2`.
    #[inline(always)]
    pub fn for_quadratic(bound: F) -> Self {
        Self(bound.sqrt() * bound.constant(1.5 / F::Element::ROUNDOFF))
    }

    /// Likewise for degree four: `1.25⁴ > 2`.
    #[inline(always)]
    pub fn for_quartic(bound: F) -> Self {
        Self(bound.sqrt().sqrt() * bound.constant(1.25 / F::Element::ROUNDOFF))
    }

    /// Whether `value` is on the lattice: adding the anchor rounds to it, and a value above the anchor is on it.
    #[inline(always)]
    pub fn has(self, value: F) -> F::Mask {
        ((value.abs() + self.0) - self.0 - value.abs()).abs().at_most(value.constant(0.0))
    }
}

impl<T: Real> Lattice<T> {
    /// Coarse enough for `cross`, `point_gap` and `segment_gap` in `f64`, if no difference of coordinates and no sum of
    /// radii exceeds `extent`.
    ///
    /// The largest bound is that of `segment_gap`: under `13u · 31·extent⁴`, or half of `(2^-10 · extent)⁴`.
    #[inline(always)]
    pub fn for_extent(extent: T) -> Self {
        Self(extent.fast_max(T::from_f64(TINY_LENGTH)) * T::from_f64(1.0 / 1024.0 / T::ROUNDOFF))
    }

    #[inline(always)]
    pub fn splat<F: Float<Element = T>>(self, like: F) -> Lattice<F> {
        Lattice(like.splat(self.0))
    }

    /// Whether it has all of these.
    #[inline(always)]
    pub fn holds<const P: usize, const N: usize>(self, points: [Vector<T>; P], numbers: [T; N]) -> bool {
        let value = |at: usize| match points.get(at / 2) {
            Some(point) => [point.x, point.y][at % 2],
            None => numbers.get(at - 2 * P).copied().unwrap_or(T::ZERO),
        };
        let four = |step: usize| T::Four::from_fn(baseline(), |lane| value(4 * step + lane));
        let lattice = self.splat(four(0));
        let steps = 1..(2 * P + N).div_ceil(4);
        steps.fold(lattice.has(four(0)), |has_all, step| has_all & lattice.has(four(step))).bits() == 0b1111
    }
}
