//! The direction in which two convex cores are farthest apart, or overlap least.

use fearless_simd::{Simd, f64x8};

use crate::exact::turn;
use crate::math::simd::with_simd;
use crate::math::{Float, Lanes, Vec2};
use crate::query::nearest::lane_of;
use crate::query::relate::lanes::Points;
use crate::shape::Corners;

/// An edge of one core, and how far the other stays outside its line.
#[derive(Clone, Copy)]
pub struct Face {
    pub separation: f64,
    pub edge: usize,
}

impl Face {
    const NONE: Self = Self { separation: f64::NEG_INFINITY, edge: 0 };
}

/// The best face of each against the other.
#[inline(always)]
pub fn best_faces(p: Corners<'_>, q: Corners<'_>) -> [Face; 2] {
    if p.len().min(q.len()) > 16 {
        return [walked_face(p, q), walked_face(q, p)];
    }
    with_simd!(simd => [face_against(simd, p, q), face_against(simd, q, p)])
}

#[inline(always)]
fn face_against<S: Simd>(simd: S, ring: Corners<'_>, other: Corners<'_>) -> Face {
    match other.len() {
        _ if ring.len() == 1 => Face::NONE,
        1 | 2 => face_in_lanes(simd, ring, &other.edge(0)),
        _ => face_in_lanes(simd, ring, other),
    }
}

#[inline(always)]
fn face_in_lanes<S: Simd>(simd: S, ring: Corners<'_>, points: impl Points) -> Face {
    let mut best = Face::NONE;
    for first in ring.blocks() {
        let from = ring.lanes(simd, first);
        let edge = ring.lanes(simd, first + 1) - from;
        let square: f64x8<S> = edge.dot(edge);
        let per_length = square.constant(1.0) / square.greater(square.constant(1e-280)).root();
        let mut outside = square.constant(f64::INFINITY);
        points.each(
            #[inline(always)]
            |point| outside = outside.lesser((point.spread(square) - from).cross(edge)),
        );
        // Padding, and edges so short that their squares underflow, get a depth that is never the least.
        let penalty = (square.constant(1e-280) - square).greater(square.constant(0.0)) * square.constant(1e308);
        let depths = penalty * square.constant(1e200) - outside * per_length;
        let least = depths.least();
        if -least > best.separation {
            best = Face { separation: -least, edge: first + lane_of(depths, least) };
        }
    }
    Face { edge: best.edge.min(ring.len() - 1), ..best }
}

/// In linear time: as the edges of one ring turn, the deepest corner of the other only moves on.
fn walked_face(ring: Corners<'_>, other: Corners<'_>) -> Face {
    let rises = |edge: [Vec2; 2], at: usize| turn(edge, other.edge(at)).is_gt();
    let is_top = |&at: &usize| rises(ring.edge(0), other.before(at)) && !rises(ring.edge(0), at);
    let (mut deepest, mut best) = ((0..other.len()).find(is_top).unwrap_or(0), Face::NONE);
    for (at, edge) in ring.edges().enumerate() {
        while rises(edge, deepest) || turn(edge, other.edge(other.before(deepest))).is_lt() {
            deepest = other.after(deepest);
        }
        let outward = (edge[1] - edge[0]).right().unit().unwrap_or_default();
        let separation = (other.get(deepest) - edge[0]).dot(outward);
        if separation > best.separation {
            best = Face { separation, edge: at };
        }
    }
    best
}

/// The corner that lies least far in `direction` from `origin`, and how far.
#[inline(always)]
pub fn lowest_corner(ring: Corners<'_>, origin: Vec2, direction: Vec2) -> (usize, f64) {
    let mut best = (0, f64::INFINITY);
    if ring.len() <= 2 {
        let [first, second] = [(ring.get(0) - origin).dot(direction), (ring.get(1) - origin).dot(direction)];
        return (usize::from(second < first), first.lesser(second));
    }
    with_simd!(simd => for first in ring.blocks() {
        let corners = ring.lanes(simd, first);
        let heights = (corners - origin.spread(corners.x)).dot(direction.spread(corners.x));
        let least = heights.least();
        if least < best.1 {
            best = (first + lane_of(heights, least), least);
        }
    });
    best
}
