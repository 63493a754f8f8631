//! Each small geometric question, once. Kernels take [convex cores](ConvexCore), or eight edges at a time, and know
//! nothing of trees.
//!
//! A yes/no question has up to three forms, side by side in its file:
//!
//! - a **filter**, written over [`Float`](crate::math::Float), so that it tests one pair, or one pair in each lane;
//! - a **SIMD form**, which spreads the steps of a single pair over lanes;
//! - an **exact form**, for what those leave open.
//!
//! [`distance`], [`manifold`] and [`cast`] construct rounded results. Their error bounds are in [`crate::rounding`].

mod arc;
pub(crate) mod boxes;
pub(crate) mod cast;
pub(crate) mod distance;
mod magnify;
pub(crate) mod manifold;
mod normal_cone;
pub(crate) mod packets;
pub(crate) mod point_segment;
mod polygon;
mod relation;
pub(crate) mod sat;
pub(crate) mod segment_box;
pub(crate) mod segment_segment;
mod support;

pub(crate) use arc::{Arc, circles_meet, line_meets_circle};
pub(crate) use boxes::clears_along_axis;
pub(crate) use cast::{CastInput, CastOutcome, RawHit};
pub(crate) use distance::Gap;
pub(crate) use manifold::{ANY_NORMAL, Manifold};
pub(crate) use normal_cone::{Axis, ConvexView, NormalCone};
pub(crate) use packets::MovingBox;
pub(crate) use polygon::PolygonLanes;
pub(crate) use relation::FilterResult;
pub(crate) use support::{Feature, Support, project, separation};
pub use {manifold::ContactPoint, relation::Relation};

use crate::exact::RadiusSum;
use crate::math::Real;
use crate::shape::ConvexCore::{self, Box, Point, Polygon, Segment};

/// The relation of two convex cores, each with its share of `radii`.
///
/// With a radius, the distance between the cores is compared with it. Without one, they overlap when no line separates
/// them, and touch when only lines that meet both do. The tests of points and boxes inline, and the rest are calls.
#[inline(always)]
pub(crate) fn relate<T: Real>(a: ConvexCore<T>, b: ConvexCore<T>, radii: RadiusSum<T>) -> Relation {
    match (a, b) {
        (Point(p), Point(q)) => boxes::relate_points(p, q, radii),
        (Point(point), Segment(segment)) | (Segment(segment), Point(point)) => {
            point_segment::relate(point, segment, radii)
        }
        (Point(point), Box(aabb)) | (Box(aabb), Point(point)) => boxes::relate_point(point, aabb, radii),
        (Segment(p), Segment(q)) => segment_segment::relate(p, q, radii),
        (Segment(segment), Box(aabb)) | (Box(aabb), Segment(segment)) => segment_box::relate(segment, aabb, radii),
        (Box(p), Box(q)) => boxes::relate(p, q, radii),
        (other, Polygon(_, polygon)) | (Polygon(_, polygon), other) => sat::relate(polygon, other.wide(), radii.wide()),
    }
}

/// [`relate`] as a call.
#[inline(never)]
pub(crate) fn relate_dyn(a: &ConvexCore, b: &ConvexCore, radii: &RadiusSum) -> Relation {
    relate(*a, *b, *radii)
}
