//! Branch-free filters for points, edges and boxes: for one pair, or for a pair in each SIMD lane.

use super::Relation;
use crate::exact::polynomials::{cross, point_gap, quick_segment_gap};
use crate::exact::{Estimate, Grid, Signs};
use crate::math::{Aabb, Float, Mask, Vector};

/// What a filter is sure of. Where it is sure of neither, the exact test must decide.
#[derive(Clone, Copy)]
pub struct FilterResult<M> {
    pub apart: M,
    pub overlapping: M,
}

impl FilterResult<bool> {
    /// The only branch is on whether there is one.
    #[inline(always)]
    pub fn relation(self) -> Option<Relation> {
        (self.apart != self.overlapping).then_some(Relation::of_rank(2 * u8::from(self.overlapping)))
    }
}

impl<M: Mask> FilterResult<M> {
    #[inline(always)]
    pub(crate) fn of_gap<F: Float<Mask = M>>(gap: Estimate<F>) -> Self {
        let signs = gap.signs();
        Self { apart: signs.positive, overlapping: signs.negative }
    }

    /// The verdict from two conditions that must both hold for an overlap.
    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self { apart: self.apart | other.apart, overlapping: self.overlapping & other.overlapping }
    }

    /// The verdict on a whole, from those on two of its parts.
    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        Self { apart: self.apart & other.apart, overlapping: self.overlapping | other.overlapping }
    }
}

/// A core that fits in lanes: a point, an edge or a box. `ZERO_RADIUS` says that the terms of `radii` are all zero.
///
/// The kinds are types, not variants, because every arm of a `match` is inlined before the dead ones are dropped. In
/// lanes, that takes the compiler minutes.
pub trait Simple<F: Float>: Copy {
    fn bounds(self) -> Aabb<F>;

    /// Whether it is its own bounds.
    #[inline(always)]
    fn is_axis_aligned(self) -> bool {
        true
    }
    fn with_point<const ZERO_RADIUS: bool>(self, point: Vector<F>, radii: [F; 3]) -> FilterResult<F::Mask>;
    fn with_edge<const ZERO_RADIUS: bool>(self, edge: [Vector<F>; 2], radii: [F; 3]) -> FilterResult<F::Mask>;
    fn with_box<const ZERO_RADIUS: bool>(self, aabb: Aabb<F>, radii: [F; 3]) -> FilterResult<F::Mask>;
}

impl<F: Float> Simple<F> for Vector<F> {
    #[inline(always)]
    fn bounds(self) -> Aabb<F> {
        Aabb::at(self)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn with_point<const ZERO_RADIUS: bool>(self, point: Self, radii: [F; 3]) -> FilterResult<F::Mask> {
        FilterResult::of_gap(point_gap::estimate([self, point], radii))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn with_edge<const ZERO_RADIUS: bool>(self, edge: [Self; 2], radii: [F; 3]) -> FilterResult<F::Mask> {
        near_edge(edge, self, radii)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn with_box<const ZERO_RADIUS: bool>(self, aabb: Aabb<F>, radii: [F; 3]) -> FilterResult<F::Mask> {
        aabb.with_point::<ZERO_RADIUS>(self, radii)
    }
}

impl<F: Float> Simple<F> for [Vector<F>; 2] {
    #[inline(always)]
    fn bounds(self) -> Aabb<F> {
        Aabb::between(self[0], self[1])
    }

    #[inline(always)]
    fn is_axis_aligned(self) -> bool {
        false
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn with_point<const ZERO_RADIUS: bool>(self, point: Vector<F>, radii: [F; 3]) -> FilterResult<F::Mask> {
        near_edge(self, point, radii)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn with_edge<const ZERO_RADIUS: bool>(self, other: Self, radii: [F; 3]) -> FilterResult<F::Mask> {
        let mut verdict = sharp_edges(self, other);
        if !ZERO_RADIUS {
            for end in 0..2 {
                verdict = verdict.or(near_edge(self, other[end], radii)).or(near_edge(other, self[end], radii));
            }
        }
        verdict
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn with_box<const ZERO_RADIUS: bool>(self, aabb: Aabb<F>, radii: [F; 3]) -> FilterResult<F::Mask> {
        let mut verdict = sharp_edge_and_box(self, aabb);
        if !ZERO_RADIUS {
            for corner in aabb.corners() {
                verdict = verdict.or(near_edge(self, corner, radii));
            }
            for end in self {
                verdict = verdict.or(near_box(aabb, end, radii));
            }
        }
        verdict
    }
}

impl<F: Float> Simple<F> for Aabb<F> {
    #[inline(always)]
    fn bounds(self) -> Self {
        self
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn with_point<const ZERO_RADIUS: bool>(self, point: Vector<F>, radii: [F; 3]) -> FilterResult<F::Mask> {
        if ZERO_RADIUS { self.with_box::<ZERO_RADIUS>(Aabb::at(point), radii) } else { near_box(self, point, radii) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn with_edge<const ZERO_RADIUS: bool>(self, edge: [Vector<F>; 2], radii: [F; 3]) -> FilterResult<F::Mask> {
        edge.with_box::<ZERO_RADIUS>(self, radii)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn with_box<const ZERO_RADIUS: bool>(self, other: Self, radii: [F; 3]) -> FilterResult<F::Mask> {
        if ZERO_RADIUS {
            FilterResult { apart: !self.meets(other), overlapping: self.overlaps(other) }
        } else {
            FilterResult::of_gap(point_gap::estimate(self.nearest_points(other), radii))
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn near_edge<F: Float>([a, b]: [Vector<F>; 2], point: Vector<F>, radii: [F; 3]) -> FilterResult<F::Mask> {
    FilterResult::of_gap(quick_segment_gap([a, b, point], radii))
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn near_box<F: Float>(aabb: Aabb<F>, point: Vector<F>, radii: [F; 3]) -> FilterResult<F::Mask> {
    FilterResult::of_gap(point_gap::estimate([point, aabb.clamp(point)], radii))
}

/// Where the filter leaves two points or boxes open, whether a grid shows that they touch.
///
/// With no reach, a gap of zero may also be an overlap; only the `ZERO_RADIUS` filter has ruled that out.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn axis_aligned_ties<F: Float, const ZERO_RADIUS: bool>(a: Aabb<F>, b: Aabb<F>, [r, s]: [F; 2]) -> F::Mask {
    let points @ [p, q] = a.nearest_points(b);
    let (same_x, same_y) = (p.x.at_most(q.x) & q.x.at_most(p.x), p.y.at_most(q.y) & q.y.at_most(p.y));
    if ZERO_RADIUS {
        return same_x & same_y;
    }
    let grid = Grid::for_square(point_gap::estimate(points, [r, s, r.constant(-0.0)]).bound());
    // Equal coordinates drop out, on the grid or off it.
    let has_points = (same_x | grid.has(p.x) & grid.has(q.x)) & (same_y | grid.has(p.y) & grid.has(q.y));
    has_points & grid.has(r) & grid.has(s) & r.constant(0.0).less_than(r + s)
}

/// Positive on the left of the edge.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn sides<F: Float>([a, b]: [Vector<F>; 2], point: Vector<F>) -> Signs<F::Mask> {
    cross::estimate([a, b, a, point], []).signs()
}

/// Whether two points are on one side of an edge's line, or on both.
#[inline(always)]
fn across<F: Float>(edge: [Vector<F>; 2], p: Vector<F>, q: Vector<F>) -> FilterResult<F::Mask> {
    let (p, q) = (sides(edge, p), sides(edge, q));
    FilterResult {
        apart: (p.positive & q.positive) | (p.negative & q.negative),
        overlapping: (p.positive & q.negative) | (p.negative & q.positive),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn sharp_edges<F: Float>(p: [Vector<F>; 2], q: [Vector<F>; 2]) -> FilterResult<F::Mask> {
    across(p, q[0], q[1]).and(across(q, p[0], p[1]))
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn sharp_edge_and_box<F: Float>(edge: [Vector<F>; 2], aabb: Aabb<F>) -> FilterResult<F::Mask> {
    let ([a, b, c, d], bounds) = (aabb.corners(), Aabb::between(edge[0], edge[1]));
    // The diagonals cross each other, so if neither crosses the line, all corners are on one side of it.
    let line = across(edge, a, c).or(across(edge, b, d));
    FilterResult { apart: line.apart | !bounds.meets(aabb), overlapping: line.overlapping & bounds.overlaps(aabb) }
}
