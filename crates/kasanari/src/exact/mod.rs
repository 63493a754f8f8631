//! Exact signs of polynomials, on which every yes/no answer rests.
//!
//! Each polynomial is written once, over [`Number`]. It runs first as an [`Estimate`], a float (or SIMD lanes) with
//! an error bound. Where that cannot decide, a coarse [`Grid`] may show a tie, and else it runs on [`integers`] that
//! are just wide enough. Nothing allocates.

mod estimate;
mod grid;
mod integers;
pub(crate) mod polynomials;
mod scaled;

use core::cmp::Ordering;
use core::ops::{Add, Mul, Sub};

pub(crate) use estimate::{Estimate, Signs};
pub(crate) use grid::Grid;
use polynomials::{cross, dot, line_gap, quick_point_gap};
pub(crate) use scaled::Scaled;

use crate::math::{Float, Real, Vec2, Vector, cold_path};

/// The arithmetic that a polynomial may use.
pub(crate) trait Number: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {
    /// How far `self` lies outside the range from 0 to `end`, up to sign. `end` is not negative.
    fn overshoot(self, end: Self) -> Self;
}

/// The sum of two radii and a clearance, kept as its terms because adding them would round.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RadiusSum<X>(pub [X; 3]);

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
    pub fn wide(self) -> RadiusSum<f64> {
        RadiusSum([self.0[0].to_f64(), self.0[1].to_f64(), self.0[2].to_f64()])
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

/// `Greater` if `point` is on the left of the line from `a` to `b` (with y up), `Equal` if on it.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn orient2d(a: Vec2, b: Vec2, point: Vec2) -> Ordering {
    cross_sign([a, b], [a, point])
}

/// The sign of the cross product of two directions, each given as from and to.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn cross_sign([a, b]: [Vec2; 2], [c, d]: [Vec2; 2]) -> Ordering {
    cross::estimate([a, b, c, d], []).sign().unwrap_or_else(|| cross_sign_near_tie(a, b, c, d))
}

/// [`turn`], for a cross product that the filter leaves open.
#[inline(never)]
pub(crate) fn cross_sign_near_tie(a: Vec2, b: Vec2, c: Vec2, d: Vec2) -> Ordering {
    // Shared corners and edges along an axis are most of the ties, and have all the digits that they like.
    let terms_vanish = ((a.x == b.x) | (c.y == d.y)) & ((a.y == b.y) | (c.x == d.x));
    if terms_vanish | ((a == c) & (b == d))
        || Grid::for_square(cross::estimate([a, b, c, d], []).bound()).holds([a, b, c, d], [])
    {
        return Ordering::Equal;
    }
    cross::exact([a, b, c, d], [])
}

/// The sign of the dot product of two directions, each given as from and to.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn dot_sign([a, b]: [Vec2; 2], [c, d]: [Vec2; 2]) -> Ordering {
    dot::sign([a, b, c, d], [])
}

/// Compares how far `point` is on the right of the line through `through` in `direction` with `radii`, which may
/// be negative. The direction is not zero.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn beyond_line(direction: [Vec2; 2], through: Vec2, point: Vec2, radii: RadiusSum<f64>) -> Ordering {
    let right = cross_sign(direction, [through, point]).reverse();
    signed_gap(
        right,
        radii.sum(),
        #[inline(always)]
        || {
            let points = [direction[0], direction[1], through, point];
            line_gap::estimate(points, radii.0).sign().unwrap_or_else(|| close_line_gap(points, radii))
        },
    )
}

/// Things rest on sides along an axis, and there only one coordinate counts.
#[inline(never)]
fn close_line_gap(points @ [a, b, through, point]: [Vec2; 4], radii: RadiusSum<f64>) -> Ordering {
    match (a.x == b.x, a.y == b.y) {
        (true, false) => gap_along_axis(through.x, point.x, radii),
        (false, true) => gap_along_axis(through.y, point.y, radii),
        _ => line_gap::exact(points, radii.0),
    }
}

/// Compares the distance between two numbers with `radii`.
#[inline(always)]
pub(crate) fn gap_along_axis(a: f64, b: f64, radii: RadiusSum<f64>) -> Ordering {
    // As a rule one radius is all of the reach, and the difference is exact: then adding it back gives each number.
    let (gap, [r, s, t]) = (a - b, radii.0);
    if (r == 0.0 || s == 0.0) && t == 0.0 && gap + b == a && a - gap == b {
        return (gap.abs() > (r + s).abs()).cmp(&(gap.abs() < (r + s).abs()));
    }
    plane_gap(Vec2::new(a, 0.0), Vec2::new(b, 0.0), r, s, t)
}

#[inline(never)]
fn plane_gap(p: Vec2, q: Vec2, r: f64, s: f64, t: f64) -> Ordering {
    quick_point_gap([p, q], [r, s, t])
}

/// The sign of `a − b`, from the sign of `a`, a number with the sign of `b`, and if need be that of `a² − b²`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn signed_gap(a: Ordering, b: f64, squares: impl FnOnce() -> Ordering) -> Ordering {
    if b == 0.0 {
        a
    } else if b > 0.0 {
        if a.is_gt() { squares() } else { Ordering::Less }
    } else if a.is_lt() {
        squares().reverse()
    } else {
        Ordering::Greater
    }
}

/// Whether two segments cross at a point that ends neither.
#[inline]
pub(crate) fn cross_properly([a, b]: [Vec2; 2], [c, d]: [Vec2; 2]) -> bool {
    let opposite = |first: Ordering, second: Ordering| first as i8 * (second as i8) < 0;
    opposite(orient2d(a, b, c), orient2d(a, b, d)) && opposite(orient2d(c, d, a), orient2d(c, d, b))
}

/// Where the line through `start` in direction `along` crosses the line through `other` in direction `across`.
///
/// Accurate however near to parallel they are, which they must not be.
#[inline]
pub(crate) fn crossing_point(start: Vec2, along: [Vec2; 2], other: Vec2, across: [Vec2; 2]) -> Vec2 {
    let [c, d] = across;
    let (ahead, whole, step) = ([start, other, c, d], [along[0], along[1], c, d], along[1] - along[0]);
    let point = start
        + match (cross::estimate(ahead, []).precise(), cross::estimate(whole, []).precise()) {
            (Some(ahead), Some(whole)) if ahead.abs().fast_min(whole.abs()) > 1e-100 => step * ahead / whole,
            _ => {
                cold_path();
                let (ahead, whole) = (cross::value(ahead, []), cross::value(whole, []));
                let part = |step: f64| (ahead * Scaled::new(step, 0) / whole).to_f64();
                Vector::new(part(step.x), part(step.y))
            }
        };
    // A coordinate that the other line holds fixed is known exactly.
    Vector::new(if c.x == d.x { other.x } else { point.x }, if c.y == d.y { other.y } else { point.y })
}

/// Converts the inputs of a polynomial. `array::map` is not sure to inline below a SIMD dispatch.
#[cfg_attr(not(debug_assertions), inline(always))]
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
    fn evaluate<X: Number>(points: [Vector<X>; P], numbers: [X; N]) -> X;
}
