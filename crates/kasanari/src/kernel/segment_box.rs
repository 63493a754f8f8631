//! A segment and an axis-aligned box. The separating axes are x, y and the segment's normal. If one of them separates,
//! the distance is that from a corner to the segment, or from an end to the box.

use fearless_simd::Simd;

use super::point_segment::{self, side_filter};
use super::segment_segment::{RoundedFilter, four_points, straddle_filter};
use super::{FilterResult, Relation, boxes, sat};
use crate::exact::{RadiusSum, orient2d};
use crate::math::{Aabb, Float, Mask, Real, Vec2, Vector, baseline, select};
use crate::shape::ConvexCore;

/// Without a radius.
#[inline(always)]
pub(crate) fn cores_filter<F: Float>(segment: [Vector<F>; 2], aabb: Aabb<F>) -> FilterResult<F::Mask> {
    let [a, b, c, d] = aabb.corners();
    // The diagonals cross each other, so if neither crosses the line, all corners are on one side of it.
    let line = straddle_filter(segment, [a, c]).or(straddle_filter(segment, [b, d]));
    line.and(boxes::cores_filter(Aabb::between(segment[0], segment[1]), aabb))
}

/// With a radius.
#[inline(always)]
pub(crate) fn filter<F: Float>(segment: [Vector<F>; 2], aabb: Aabb<F>, radii: RadiusSum<F>) -> FilterResult<F::Mask> {
    let mut result = cores_filter(segment, aabb);
    for corner in aabb.corners() {
        result = result.or(point_segment::filter(corner, segment, radii));
    }
    result.or(boxes::point_filter(segment[0], aabb, radii)).or(boxes::point_filter(segment[1], aabb, radii))
}

/// The SIMD form of [`cores_filter`], with a corner in each lane. It counts a touch along an axis as an overlap.
#[inline(always)]
pub(super) fn cores_meet<T: Real, S: Simd>(simd: S, [a, b]: [Vector<T>; 2], aabb: Aabb<T>) -> FilterResult<bool> {
    let corners = four_points(simd, aabb.corners());
    let sides = side_filter(corners, [a.splat(corners.x), b.splat(corners.x)]);
    let (left, right, boxes_meet) = (sides.positive.bits(), sides.negative.bits(), Aabb::between(a, b).meets(aabb));
    FilterResult {
        apart: !boxes_meet | (left == 0b1111) | (right == 0b1111),
        overlapping: boxes_meet & (left != 0) & (right != 0),
    }
}

/// The SIMD form of [`filter`].
#[inline(always)]
fn rounded<T: Real, S: Simd>(simd: S, [a, b]: [Vector<T>; 2], aabb: Aabb<T>, radii: RadiusSum<T>) -> RoundedFilter {
    let (corners, ends) = (four_points(simd, aabb.corners()), four_points(simd, [a, b, a, b]));
    let (like, radii) = (corners.x, radii.splat(corners.x));
    let gaps = point_segment::filter(corners, [a.splat(like), b.splat(like)], radii);
    let gaps = gaps.or(boxes::point_filter(ends, aabb.splat(like), radii));
    RoundedFilter { cores: cores_meet(simd, [a, b], aabb), gaps: gaps.any_lane(0b1111) }
}

#[inline(always)]
pub(crate) fn relate<T: Real>(segment @ [a, b]: [Vector<T>; 2], aabb: Aabb<T>, radii: RadiusSum<T>) -> Relation {
    if radii.is_zero() {
        let relation = cores_filter(segment, aabb).relation();
        return relation.unwrap_or_else(|| exact_cores(a.wide(), b.wide(), aabb.min.wide(), aabb.max.wide()));
    }
    let relation = rounded(baseline(), segment, aabb, radii).relation();
    relation.unwrap_or_else(|| exact([a.wide(), b.wide()], aabb.cast(), radii.wide()))
}

/// Of the corners, only the farthest to each side of the segment count.
#[inline(never)]
fn exact_cores(a: Vec2, b: Vec2, min: Vec2, max: Vec2) -> Relation {
    let along_axes = boxes::relate_cores(Aabb::between(a, b), Aabb { min, max });
    if (a.x == b.x) | (a.y == b.y) {
        return along_axes;
    }
    let corner = |is_left: bool| {
        Vec2::new(select((a.y < b.y) == is_left, min.x, max.x), select((a.x < b.x) == is_left, max.y, min.y))
    };
    along_axes.min(Relation::of_gap(orient2d(a, b, corner(false)).max(orient2d(a, b, corner(true)).reverse())))
}

#[cold]
#[inline(never)]
fn exact(segment @ [a, b]: [Vec2; 2], aabb: Aabb, radii: RadiusSum) -> Relation {
    let relation = rounded(baseline(), segment, aabb, radii).on_lattice([a, b, aabb.min, aabb.max], radii);
    let by_signs = || sat::exact(ConvexCore::Segment(segment), ConvexCore::Box(aabb), radii);
    relation.filter(|_| a != b).unwrap_or_else(by_signs)
}
