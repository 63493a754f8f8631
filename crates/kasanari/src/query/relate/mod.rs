//! Apart, touching or overlapping: of two cores that a reach may bridge.
//!
//! With a reach, the distance between the cores is compared with it. Without one, convex cores overlap when no
//! line has them on its two sides, touch when such a line meets both, and are otherwise apart.

pub(super) mod lanes;
pub(super) mod outline;
pub(super) mod place;
mod plain;
pub(crate) mod verdict;

use core::cmp::Ordering;
use core::fmt;

use verdict::Verdict;

use crate::exact::Reach;
use crate::exact::polynomials::{point_gap, segment_gap};
use crate::math::{Aabb, Real, Vec2, Vector};
use crate::shape::{Core, View};

/// How two shapes meet. The order is from farthest to closest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
pub enum Relation {
    /// No common point.
    Apart,
    /// Common points but no depth: tangent circles, neighbouring tiles, a point on an outline.
    Touching,
    /// A point of one is strictly inside the other's area, or two segments cross at a point that ends neither.
    Overlapping,
}

impl Relation {
    #[inline(always)]
    pub(crate) fn of_gap(sign: Ordering) -> Self {
        match sign {
            Ordering::Greater => Self::Apart,
            Ordering::Equal => Self::Touching,
            Ordering::Less => Self::Overlapping,
        }
    }

    /// From 0 for apart to 2 for overlapping.
    #[inline(always)]
    pub(crate) fn of_rank(rank: u8) -> Self {
        match rank {
            0 => Self::Apart,
            1 => Self::Touching,
            _ => Self::Overlapping,
        }
    }

    #[inline(always)]
    fn of_boxes<T: Real>(a: Aabb<T>, b: Aabb<T>) -> Self {
        Self::of_rank(u8::from(a.meets(b)) + u8::from(a.overlaps(b)))
    }
}

impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["apart", "touching", "overlapping"][*self as usize])
    }
}

#[inline(always)]
pub(crate) fn relate_views<T: Real>(a: View<'_, T>, b: View<'_, T>) -> Relation {
    relate(a.core, b.core, Reach::of(a.radius, b.radius))
}

/// For concrete shapes, the compiler keeps only one arm.
#[inline(always)]
pub(crate) fn relate<T: Real>(a: Core<'_, T>, b: Core<'_, T>, reach: Reach<T>) -> Relation {
    use Core::{Box, Edge, Outline, Point, Ring};
    match (a, b) {
        (Point(p), Point(q)) => Relation::of_gap(point_gap::sign([p, q], reach.0)),
        (Point(point), Edge(edge)) | (Edge(edge), Point(point)) => point_and_edge(point, edge, reach),
        (Point(p), Box(aabb)) | (Box(aabb), Point(p)) if reach.is_zero() => Relation::of_boxes(Aabb::at(p), aabb),
        (Point(p), Box(aabb)) | (Box(aabb), Point(p)) => Relation::of_gap(point_gap::sign([p, aabb.clamp(p)], reach.0)),
        (Box(a), Box(b)) if reach.is_zero() => Relation::of_boxes(a, b),
        (Box(a), Box(b)) => Relation::of_gap(point_gap::sign(a.nearest_points(b), reach.0)),
        (Edge(p), Edge(q)) if reach.is_zero() => settle(verdict::sharp_edges(p, q), a, b),
        (Edge(p), Edge(q)) => lanes::rounded_edges(p.map(Vector::wide), q.map(Vector::wide), reach.wide()),
        (Edge(edge), Box(aabb)) | (Box(aabb), Edge(edge)) if reach.is_zero() => {
            settle(verdict::sharp_edge_and_box(edge, aabb), a, b)
        }
        (Edge(edge), Box(aabb)) | (Box(aabb), Edge(edge)) => {
            lanes::rounded_edge_and_box(edge.map(Vector::wide), aabb.cast(), reach.wide())
        }
        (Outline(a), Outline(b)) => outline::relate_outlines(a, b, reach.wide()),
        (Outline(edges), other) | (other, Outline(edges)) => outline::relate_convex(edges, other.wide(), reach.wide()),
        (Ring(ring), Point(point)) | (Point(point), Ring(ring)) => {
            lanes::ring_and_point(ring, point.wide(), reach.wide())
        }
        (Ring(ring), Edge(edge)) | (Edge(edge), Ring(ring)) => {
            lanes::ring_and_edge(ring, edge.map(Vector::wide), reach.wide())
        }
        (Ring(ring), Box(aabb)) | (Box(aabb), Ring(ring)) => lanes::ring_and_box(ring, aabb.cast(), reach.wide()),
        (Ring(a), Ring(b)) => lanes::rings(a, b, reach.wide()),
    }
}

/// [`relate`] as a call, for use off the hottest paths.
#[inline(never)]
pub(crate) fn relate_any(a: Core<'_, f64>, b: Core<'_, f64>, reach: Reach<f64>) -> Relation {
    relate(a, b, reach)
}

#[inline(always)]
fn point_and_edge<T: Real>(point: Vector<T>, [a, b]: [Vector<T>; 2], reach: Reach<T>) -> Relation {
    #[cold]
    fn close_call(point: Vec2, a: Vec2, b: Vec2, reach: Reach<f64>) -> Ordering {
        if a == b { point_gap::sign([point, a], reach.0) } else { segment_gap::exact([a, b, point], reach.0) }
    }
    Relation::of_gap(match segment_gap::estimate([a, b, point], reach.0).sign() {
        Some(sign) => sign,
        None => close_call(point.wide(), a.wide(), b.wide(), reach.wide()),
    })
}

/// The filter's answer for two sharp cores, or the exact one if it has none.
#[inline(always)]
fn settle<T: Real>(verdict: Verdict<bool>, a: Core<'_, T>, b: Core<'_, T>) -> Relation {
    if verdict.apart == verdict.overlapping {
        return plain::relate(a.wide(), b.wide(), Reach::none());
    }
    Relation::of_rank(2 * u8::from(verdict.overlapping))
}
