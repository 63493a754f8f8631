//! A point and a segment: which side, whether within a radius, and how far.

use core::cmp::Ordering;

use super::{FilterResult, Relation};
use crate::exact::{Lattice, RadiusSum, Signs, cmp_axis_gap, cross, point_gap, quick_segment_gap, segment_gap};
use crate::math::{Aabb, Float, LEAST_SQUARE, Real, Vec2, Vector, cold_path};

/// The filter of [`orient2d`](crate::exact::orient2d): positive on the left of the segment.
#[inline(always)]
pub(crate) fn side_filter<F: Float>(point: Vector<F>, [a, b]: [Vector<F>; 2]) -> Signs<F::Mask> {
    cross::estimate([a, b, a, point], []).signs()
}

/// It leaves a segment of no length open.
#[inline(always)]
pub(crate) fn filter<F: Float>(point: Vector<F>, [a, b]: [Vector<F>; 2], radii: RadiusSum<F>) -> FilterResult<F::Mask> {
    FilterResult::of_gap(quick_segment_gap([a, b, point], radii.0))
}

#[inline(always)]
pub(crate) fn relate<T: Real>(point: Vector<T>, [a, b]: [Vector<T>; 2], radii: RadiusSum<T>) -> Relation {
    Relation::of_gap(quick_segment_gap([a, b, point], radii.0).sign().unwrap_or_else(
        #[inline(always)]
        || {
            cold_path();
            let ([r, s, t], length) = (radii.wide().0, (b - a).max_norm());
            let lattice = Lattice::for_extent(length.fast_max((point - a).max_norm()).fast_max(radii.size()));
            if length > T::ZERO && lattice.holds([a, b, point], radii.0) {
                // Each difference is within 2^10 steps of the lattice, so no step of the formula rounds in `f64`.
                let gap = segment_gap::estimate([a.wide(), b.wide(), point.wide()], [r, s, t]).value;
                return (gap > 0.0).cmp(&(gap < 0.0));
            }
            exact(point.wide(), a.wide(), b.wide(), r, s, t)
        },
    ))
}

#[inline(never)]
fn exact(point: Vec2, a: Vec2, b: Vec2, r: f64, s: f64, t: f64) -> Ordering {
    if (a.x != b.x) & (a.y != b.y) {
        return segment_gap::exact([a, b, point], [r, s, t]);
    }
    // An axis-aligned segment is its own box, so its nearest point is exact.
    match Aabb::between(a, b).clamp(point) {
        foot if foot.x == point.x => cmp_axis_gap(foot.y, point.y, RadiusSum([r, s, t])),
        foot if foot.y == point.y => cmp_axis_gap(foot.x, point.x, RadiusSum([r, s, t])),
        foot => point_gap::exact([foot, point], [r, s, t]),
    }
}

/// A segment, or lanes of them, ready to give rounded distances to many points with one division.
#[derive(Clone, Copy)]
pub(crate) struct SegmentDistance<F> {
    start: Vector<F>,
    edge: Vector<F>,
    inverse_square: F,
}

impl<F: Float> SegmentDistance<F> {
    #[inline(always)]
    pub fn new([start, end]: [Vector<F>; 2]) -> Self {
        let edge = end - start;
        let square = edge.dot(edge).fast_max(edge.x.constant(LEAST_SQUARE));
        Self { start, edge, inverse_square: square.constant(1.0) / square }
    }

    /// The square of the distance: the point is projected on the line, and that is clamped to the segment.
    #[inline(always)]
    pub fn square_to(self, point: Vector<F>) -> F {
        let offset = point - self.start;
        let share = (offset.dot(self.edge) * self.inverse_square).fast_max(offset.x.constant(0.0));
        let gap = offset - self.edge * share.fast_min(share.constant(1.0));
        gap.dot(gap)
    }
}

impl SegmentDistance<f64> {
    #[inline(always)]
    pub fn splat<F: Float<Element = f64>>(self, like: F) -> SegmentDistance<F> {
        let inverse_square = like.splat(self.inverse_square);
        SegmentDistance { start: self.start.splat(like), edge: self.edge.splat(like), inverse_square }
    }
}
