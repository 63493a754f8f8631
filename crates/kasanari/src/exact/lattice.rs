//! Proving ties without integers.
//!
//! If all inputs are whole multiples of `g`, a polynomial of degree `d` is a whole multiple of `g^d`. Where a filter
//! cannot decide, the true value is within twice its bound of zero. If that is less than `g^d`, it is zero.

use crate::math::{Float, Format, TINY_LENGTH, Vec2};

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

impl Lattice<f64> {
    /// Coarse enough for `cross`, `point_gap` and `segment_gap`, if no difference of coordinates and no sum of radii
    /// exceeds `extent`.
    ///
    /// The largest bound is that of `segment_gap`: under `13u · 31·extent⁴`, or half of `(2^-10 · extent)⁴`.
    #[inline]
    pub fn for_extent(extent: f64) -> Self {
        Self(extent.fast_max(TINY_LENGTH) / 1024.0 / f64::ROUNDOFF)
    }

    #[inline(always)]
    pub fn splat<F: Float<Element = f64>>(self, like: F) -> Lattice<F> {
        Lattice(like.splat(self.0))
    }

    /// Whether it has all of these.
    #[inline]
    pub fn holds<const P: usize, const N: usize>(self, points: [Vec2; P], numbers: [f64; N]) -> bool {
        let has_points = points.iter().fold(true, |has_all, point| has_all & self.has(point.x) & self.has(point.y));
        numbers.iter().fold(has_points, |has_all, &number| has_all & self.has(number))
    }
}
