//! Two segments. They cross if each has the ends of the other on its two sides. If they do not, the distance between
//! them is that from one of the four ends to the other segment.

use fearless_simd::Simd;

use super::point_segment::{self, side_filter};
use super::{FilterResult, Relation, sat};
use crate::exact::{Intersection, Lattice, RadiusSum, crossing_point, intersect_segments};
use crate::math::{Aabb, Float, Format, Lanes, Mask, Real, Vec2, Vector, baseline};
use crate::shape::ConvexCore;

/// Whether two points are on one side of a segment's line, which is apart, or on both.
#[inline(always)]
pub(super) fn straddle_filter<F: Float>(line: [Vector<F>; 2], [p, q]: [Vector<F>; 2]) -> FilterResult<F::Mask> {
    let (p, q) = (side_filter(p, line), side_filter(q, line));
    FilterResult {
        apart: (p.positive & q.positive) | (p.negative & q.negative),
        overlapping: (p.positive & q.negative) | (p.negative & q.positive),
    }
}

/// Without a radius.
#[inline(always)]
pub(crate) fn cores_filter<F: Float>(p: [Vector<F>; 2], q: [Vector<F>; 2]) -> FilterResult<F::Mask> {
    straddle_filter(p, q).and(straddle_filter(q, p))
}

/// With a radius.
#[inline(always)]
pub(crate) fn filter<F: Float>(p: [Vector<F>; 2], q: [Vector<F>; 2], radii: RadiusSum<F>) -> FilterResult<F::Mask> {
    let mut result = cores_filter(p, q);
    for end in 0..2 {
        result = result.or(point_segment::filter(q[end], p, radii)).or(point_segment::filter(p[end], q, radii));
    }
    result
}

/// Four points, one a lane. Every SIMD level has four lanes, so these forms need no dispatch.
pub(super) type FourPoints<T, S> = Vector<<T as Format>::Four<S>>;

#[inline(always)]
pub(super) fn four_points<T: Real, S: Simd>(simd: S, [a, b, c, d]: [Vector<T>; 4]) -> FourPoints<T, S> {
    Vector::new(Lanes::load(simd, &[a.x, b.x, c.x, d.x]), Lanes::load(simd, &[a.y, b.y, c.y, d.y]))
}

/// The SIMD form: in each lane, one of the ends of `p` and `q`, and the other segment.
pub(super) struct EndLanes<T: Real, S: Simd> {
    pub ends: FourPoints<T, S>,
    pub segments: [FourPoints<T, S>; 2],
}

impl<T: Real, S: Simd> EndLanes<T, S> {
    #[inline(always)]
    pub fn new(simd: S, [a, b]: [Vector<T>; 2], [c, d]: [Vector<T>; 2]) -> Self {
        let segments = [four_points(simd, [c, c, a, a]), four_points(simd, [d, d, b, b])];
        Self { ends: four_points(simd, [a, b, c, d]), segments }
    }

    /// As [`cores_filter`].
    #[inline(always)]
    pub fn cores(&self) -> FilterResult<bool> {
        let sides = side_filter(self.ends, self.segments);
        let (left, right) = (sides.positive.bits(), sides.negative.bits());
        FilterResult {
            apart: ((left & left >> 1) | (right & right >> 1)) & 0b101 != 0,
            overlapping: ((left & right >> 1) | (right & left >> 1)) & 0b101 == 0b101,
        }
    }

    #[inline(always)]
    fn rounded(&self, radii: RadiusSum<T>) -> RoundedFilter {
        let gaps = point_segment::filter(self.ends, self.segments, radii.splat(self.ends.x));
        RoundedFilter { cores: self.cores(), gaps: gaps.any_lane(0b1111) }
    }
}

/// What a filter knows of whether two cores meet, and of the gaps from the vertices of each to the other.
#[derive(Clone, Copy)]
pub(super) struct RoundedFilter {
    pub cores: FilterResult<bool>,
    pub gaps: FilterResult<bool>,
}

impl RoundedFilter {
    #[inline(always)]
    pub fn relation(self) -> Option<Relation> {
        self.cores.or(self.gaps).relation()
    }

    /// For a filter in `f64`, on cores that these points define. On a coarse lattice, every sign that it left open is
    /// zero, and cores that meet without crossing would have shown a gap below zero.
    pub fn on_lattice(self, points: [Vec2; 4], radii: RadiusSum) -> Option<Relation> {
        let tie = if self.gaps.apart { Relation::Apart } else { Relation::Touching };
        let lattice = Lattice::for_extent(Aabb::around(points).size().max_norm().fast_max(radii.size()));
        self.relation().or_else(|| lattice.holds(points, radii.0).then_some(tie))
    }
}

#[inline(always)]
pub(crate) fn relate<T: Real>(p @ [a, b]: [Vector<T>; 2], q @ [c, d]: [Vector<T>; 2], radii: RadiusSum<T>) -> Relation {
    if radii.is_zero() {
        return cores_filter(p, q).relation().unwrap_or_else(|| exact_cores(a.wide(), b.wide(), c.wide(), d.wide()));
    }
    let relation = EndLanes::new(baseline(), p, q).rounded(radii).relation();
    relation.unwrap_or_else(|| exact([a.wide(), b.wide()], [c.wide(), d.wide()], radii.wide()))
}

#[inline(never)]
fn exact_cores(a: Vec2, b: Vec2, c: Vec2, d: Vec2) -> Relation {
    match intersect_segments([a, b], [c, d]) {
        Some(Intersection::Proper) => Relation::Overlapping,
        Some(Intersection::Improper(_)) => Relation::Touching,
        None => Relation::Apart,
    }
}

#[cold]
#[inline(never)]
fn exact(p @ [a, b]: [Vec2; 2], q @ [c, d]: [Vec2; 2], radii: RadiusSum) -> Relation {
    let relation = EndLanes::new(baseline(), p, q).rounded(radii).on_lattice([a, b, c, d], radii);
    let by_signs = || sat::exact(ConvexCore::Segment(p), ConvexCore::Segment(q), radii);
    relation.filter(|_| a != b && c != d).unwrap_or_else(by_signs)
}

/// A point where two segments meet in this way. It is exact, unless they cross properly.
pub(crate) fn common_point(p: [Vec2; 2], q: [Vec2; 2], intersection: Intersection) -> Vec2 {
    let (own, other) = (Aabb::between(p[0], p[1]), Aabb::between(q[0], q[1]));
    let Intersection::Improper([on_q, on_p]) = intersection else {
        return other.clamp(own.clamp(crossing_point(p[0], p, q[0], q)));
    };
    let ends = [(p[0], on_q[0], other), (p[1], on_q[1], other), (q[0], on_p[0], own)];
    ends.into_iter()
        .find(|&(end, is_in_line, bounds)| is_in_line && bounds.meets(Aabb::at(end)))
        .map_or(q[1], |end| end.0)
}
