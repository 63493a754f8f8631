//! The exact predicates on points and lines. A direction is given as two points, since their difference would round.

use core::cmp::Ordering;

use super::polynomials::{cross, dot, line_gap, point_gap};
use super::{Lattice, RadiusSum, Scaled};
use crate::math::{Aabb, Float, TINY_LENGTH, Vec2, Vector};

/// `Greater` if `point` is on the left of the line from `a` to `b` (with y up), `Equal` if on it.
#[inline]
pub(crate) fn orient2d(a: Vec2, b: Vec2, point: Vec2) -> Ordering {
    cross_sign([a, b], [a, point])
}

/// The sign of the cross product of two directions.
#[inline]
pub(crate) fn cross_sign([a, b]: [Vec2; 2], [c, d]: [Vec2; 2]) -> Ordering {
    #[inline(never)]
    fn near_tie(a: Vec2, b: Vec2, c: Vec2, d: Vec2) -> Ordering {
        // Most ties are shared vertices and axis-aligned edges. Those need not lie on any coarse lattice.
        let terms_vanish = ((a.x == b.x) | (c.y == d.y)) & ((a.y == b.y) | (c.x == d.x));
        if terms_vanish | ((a == c) & (b == d)) { Ordering::Equal } else { cross::sign([a, b, c, d], []) }
    }
    cross::estimate([a, b, c, d], []).sign().unwrap_or_else(|| near_tie(a, b, c, d))
}

/// Sorts directed lines, which all head one way in [`Vec2::order`], by direction and then from right to left.
pub(crate) fn cmp_lines(a: [Vec2; 2], b: [Vec2; 2]) -> Ordering {
    cross_sign(b, a).then_with(|| orient2d(b[0], b[1], a[0]))
}

/// The sign of the dot product of two directions.
pub(crate) fn dot_sign([a, b]: [Vec2; 2], [c, d]: [Vec2; 2]) -> Ordering {
    dot::exact([a, b, c, d], [])
}

/// Compares how far `point` is on the right of the line through `through` in `direction` with `radii`, which may
/// be negative. The direction is not zero.
pub(crate) fn cmp_line_gap(direction @ [a, b]: [Vec2; 2], through: Vec2, point: Vec2, radii: RadiusSum) -> Ordering {
    cmp_by_squares(cross_sign(direction, [through, point]).reverse(), radii.sum(), || match (a.x == b.x, a.y == b.y) {
        (true, false) => cmp_axis_gap(through.x, point.x, radii),
        (false, true) => cmp_axis_gap(through.y, point.y, radii),
        _ => line_gap::exact([a, b, through, point], radii.0),
    })
}

/// Compares the distance between two numbers with the magnitude of `radii`.
pub(crate) fn cmp_axis_gap(a: f64, b: f64, radii: RadiusSum) -> Ordering {
    // As a rule there is one radius, and the difference is exact: then adding it back gives each number.
    let (gap, [r, s, t]) = (a - b, radii.0);
    if (r == 0.0 || s == 0.0) && t == 0.0 && gap + b == a && a - gap == b {
        return (gap.abs() > (r + s).abs()).cmp(&(gap.abs() < (r + s).abs()));
    }
    point_gap::exact([Vec2::new(a, 0.0), Vec2::new(b, 0.0)], radii.0)
}

/// The sign of `a − b`, from the sign of `a`, a number with the sign of `b`, and if need be that of `a² − b²`.
pub(crate) fn cmp_by_squares(a: Ordering, b: f64, squares: impl FnOnce() -> Ordering) -> Ordering {
    match b.partial_cmp(&0.0).unwrap_or(Ordering::Equal) {
        Ordering::Equal => a,
        b if a != b => b.reverse(),
        Ordering::Greater => squares(),
        Ordering::Less => squares().reverse(),
    }
}

/// How two segments meet.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Intersection {
    /// They cross at a point that ends neither.
    Proper,
    /// An end of one lies on the other. For each, whether its start and its end lie on the other's line.
    Improper([[bool; 2]; 2]),
}

impl Intersection {
    pub fn swapped(self) -> Self {
        match self {
            Self::Proper => self,
            Self::Improper([first, second]) => Self::Improper([second, first]),
        }
    }
}

/// Two segments meet if neither has the other wholly on one side, and, should they be collinear, their boxes meet.
pub(crate) fn intersect_segments([a, b]: [Vec2; 2], [c, d]: [Vec2; 2]) -> Option<Intersection> {
    let lattice = Lattice::for_extent(Aabb::between(a, b).union(Aabb::between(c, d)).size().max_norm());
    let [a_side, b_side, c_side, d_side] = if lattice.holds([a, b, c, d], []) {
        // On a coarse lattice no step rounds.
        let sign = |value: f64| i8::from(value > 0.0) - i8::from(value < 0.0);
        let side = |from: Vec2, to: Vec2, point: Vec2| sign((to - from).cross(point - from));
        [side(c, d, a), side(c, d, b), side(a, b, c), side(a, b, d)]
    } else {
        [orient2d(c, d, a) as i8, orient2d(c, d, b) as i8, orient2d(a, b, c) as i8, orient2d(a, b, d) as i8]
    };
    match (a_side * b_side).max(c_side * d_side) {
        -1 => Some(Intersection::Proper),
        0 if Aabb::between(a, b).meets(Aabb::between(c, d)) => {
            Some(Intersection::Improper([[a_side == 0, b_side == 0], [c_side == 0, d_side == 0]]))
        }
        _ => None,
    }
}

/// Where the line through `start` in direction `along` crosses the line through `other` in direction `across`.
///
/// It is rounded, but accurate however near to parallel they are, which they must not be.
pub(crate) fn crossing_point(start: Vec2, along: [Vec2; 2], other: Vec2, across: [Vec2; 2]) -> Vec2 {
    let [c, d] = across;
    let (ahead, whole, step) = ([start, other, c, d], [along[0], along[1], c, d], along[1] - along[0]);
    let point = match (cross::estimate(ahead, []).precise(), cross::estimate(whole, []).precise()) {
        (Some(ahead), Some(whole)) if ahead.abs().fast_min(whole.abs()) > TINY_LENGTH * TINY_LENGTH => {
            start + step * ahead / whole
        }
        _ => {
            let (ahead, whole) = (cross::value(ahead, []), cross::value(whole, []));
            let part = |step: f64| (ahead * Scaled::new(step, 0) / whole).to_f64();
            start + Vector::new(part(step.x), part(step.y))
        }
    };
    // A coordinate that the other line holds fixed is known exactly.
    Vector::new(if c.x == d.x { other.x } else { point.x }, if c.y == d.y { other.y } else { point.y })
}
