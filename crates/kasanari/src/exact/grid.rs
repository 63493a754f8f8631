//! Ties without integers.
//!
//! If all inputs are whole multiples of `g`, a polynomial of degree `d` is a whole multiple of `g^d`. Where a filter
//! cannot decide, the true value is within twice its bound of zero. If that is less than `g^d`, it is zero.

use crate::math::{Float, Real, Vec2, Vector};

/// The multiples of the last place of a float, the anchor: a power of two above `u · anchor`.
#[derive(Clone, Copy)]
pub struct Grid<F>(F);

impl<T: Real> Grid<T> {
    /// Coarse enough for a polynomial of degree two with this bound.
    #[inline(always)]
    pub fn for_square(bound: T) -> Self {
        Self(bound.root() * T::from_f64(1.5 / T::ROUNDOFF))
    }
}

impl Grid<f64> {
    /// Coarse enough for `cross`, `point_gap` and `segment_gap` in `f64`, if no difference in the formula exceeds both
    /// parts of `span`. The extent is the largest of those and the reach.
    ///
    /// The largest bound is that of `segment_gap`: under `13u · 31·extent⁴`, or half of `(2^-10 · extent)⁴`.
    #[inline(always)]
    pub fn for_extent(span: Vec2, [r, s, t]: [f64; 3]) -> Self {
        let extent = span.x.greater(span.y).greater(r.abs() + s.abs() + t.abs());
        Self(extent.greater(1e-30) * (1u64 << 43) as f64)
    }

    #[inline(always)]
    pub fn spread<F: Float<Element = f64>>(self, like: F) -> Grid<F> {
        Grid(like.filled(self.0))
    }
}

impl<F: Float> Grid<F> {
    /// Zero only if `value` is on the grid: adding the anchor rounds to it, and a value above the anchor is on it.
    #[inline(always)]
    pub fn stray(self, value: F) -> F {
        ((value.magnitude() + self.0) - self.0 - value.magnitude()).magnitude()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn holds<const P: usize, const N: usize>(self, points: [Vector<F>; P], numbers: [F; N]) -> F::Mask {
        let zero = self.0.constant(0.0);
        let mut strays = Vector::new(zero, zero);
        for point in points {
            strays = strays + Vector::new(self.stray(point.x), self.stray(point.y));
        }
        for number in numbers {
            strays.x = strays.x + self.stray(number);
        }
        (strays.x + strays.y).at_most(zero)
    }
}
