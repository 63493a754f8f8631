//! Ties without integers.
//!
//! If all inputs are whole multiples of `g`, a polynomial of degree `d` is a whole multiple of `g^d`. Where a filter
//! cannot decide, the true value is within twice its bound of zero. If that is less than `g^d`, it is zero.

use fearless_simd::Simd;

use crate::math::simd::baseline;
use crate::math::{Float, Format, Lanes, Real, Vector};

/// The multiples of the last place of a float, the anchor: a power of two above `u · anchor`.
#[derive(Clone, Copy)]
pub struct Grid<F>(F);

impl<T: Real> Grid<T> {
    /// Coarse enough for `cross`, `point_gap` and `segment_gap` in `f64`, if no difference in the formula exceeds both
    /// parts of `span`. The extent is the largest of those and the reach.
    ///
    /// The largest bound is that of `segment_gap`: under `13u · 31·extent⁴`, or half of `(2^-10 · extent)⁴`.
    #[inline(always)]
    pub fn for_extent(span: Vector<T>, [r, s, t]: [T; 3]) -> Self {
        let extent = span.x.fast_max(span.y).fast_max(r.abs() + s.abs() + t.abs());
        Self(extent.fast_max(T::from_f64(1e-30)) * T::from_f64(1.0 / 1024.0 / T::ROUNDOFF))
    }

    #[inline(always)]
    pub fn splat<F: Float<Element = T>>(self, like: F) -> Grid<F> {
        Grid(like.splat(self.0))
    }

    /// Whether it has all of these, tried four at a time.
    #[inline(always)]
    pub fn holds<const P: usize, const N: usize>(self, points: [Vector<T>; P], numbers: [T; N]) -> bool {
        self.holds_in::<_, T::Four<_>, P, N>(baseline(), points, numbers)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn holds_in<S: Simd, L: Lanes<S, Element = T>, const P: usize, const N: usize>(
        self,
        simd: S,
        points: [Vector<T>; P],
        numbers: [T; N],
    ) -> bool {
        let value = |at: usize| match points.get(at / 2) {
            Some(point) => [point.x, point.y][at % 2],
            None => numbers.get(at - 2 * P).copied().unwrap_or(T::ZERO),
        };
        let grid = self.splat(L::broadcast(simd, T::ZERO));
        let mut has_all = grid.has(L::of(simd, value));
        for step in 1..(2 * P + N).div_ceil(4) {
            has_all = has_all & grid.has(L::of(simd, |lane| value(4 * step + lane)));
        }
        L::bits(has_all) == 0b1111
    }
}

impl<F: Float> Grid<F> {
    /// Coarse enough for a polynomial of degree two with this bound.
    #[inline(always)]
    pub fn for_square(bound: F) -> Self {
        Self(bound.sqrt() * bound.constant(1.5 / F::Element::ROUNDOFF))
    }

    /// Whether `value` is on the grid: adding the anchor rounds to it, and a value above the anchor is on it.
    #[inline(always)]
    pub fn has(self, value: F) -> F::Mask {
        ((value.abs() + self.0) - self.0 - value.abs()).abs().at_most(value.constant(0.0))
    }
}
