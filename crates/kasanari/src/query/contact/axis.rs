//! The faces and extreme corners of convex cores, from which the direction of least overlap is picked.

use core::hint::select_unpredictable;

use fearless_simd::{Simd, f64x8};

use crate::exact::turn;
use crate::math::{Aabb, Float, Lanes, Vec2};
use crate::query::nearest::least_of_ring;
use crate::query::relate::lanes::Points;
use crate::shape::Corners;

/// An edge of one core, and how far the other stays outside its line.
#[derive(Clone, Copy)]
pub struct Face {
    pub separation: f64,
    pub edge: [Vec2; 2],
    pub outward: Vec2,
}

impl Face {
    #[inline(always)]
    fn of(edge: [Vec2; 2], separation: f64) -> Self {
        match (edge[1] - edge[0]).right().unit() {
            Some(outward) => Self { separation, edge, outward },
            None => Self { separation: f64::NEG_INFINITY, edge, outward: Vec2::ZERO },
        }
    }
}

/// An edge, a box or a ring.
pub trait Solid: Copy {
    fn points(self) -> impl Points;
    fn bounds<S: Simd>(self, simd: S) -> Aabb<f64>;

    /// The face that `other` is farthest outside of.
    fn best_face<S: Simd>(self, simd: S, other: impl Solid) -> Face;

    /// The corner that lies least far in `direction`, how far that is from `origin`, and the ways to its neighbours.
    fn lowest<S: Simd>(self, simd: S, origin: Vec2, direction: Vec2) -> (Vec2, f64, [Vec2; 2]);

    fn as_ring(&self) -> Option<Corners<'_>> {
        None
    }
}

impl Solid for [Vec2; 2] {
    #[inline(always)]
    fn bounds<S: Simd>(self, _: S) -> Aabb<f64> {
        Aabb::between(self[0], self[1])
    }
    #[inline(always)]
    fn points(self) -> impl Points {
        self
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn best_face<S: Simd>(self, simd: S, other: impl Solid) -> Face {
        let ([a, b], Face { outward, separation, .. }) = (self, Face::of(self, 0.0));
        let (right, left) = (other.lowest(simd, a, outward).1, other.lowest(simd, a, -outward).1);
        let is_right = right >= left;
        let edge = [a.or_else(is_right, b), b.or_else(is_right, a)];
        Face {
            separation: separation + right.greater(left),
            edge,
            outward: outward.or_else(is_right, Vec2::ZERO - outward),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn lowest<S: Simd>(self, _: S, origin: Vec2, direction: Vec2) -> (Vec2, f64, [Vec2; 2]) {
        let ([a, b], [low_a, low_b]) = (self, [(self[0] - origin).dot(direction), (self[1] - origin).dot(direction)]);
        let (corner, other) = (a.or_else(low_a <= low_b, b), b.or_else(low_a <= low_b, a));
        (corner, low_a.lesser(low_b), [other - corner; 2])
    }
}

impl Solid for Aabb<f64> {
    #[inline(always)]
    fn bounds<S: Simd>(self, _: S) -> Aabb<f64> {
        self
    }
    #[inline(always)]
    fn points(self) -> impl Points {
        self.corners()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn best_face<S: Simd>(self, simd: S, other: impl Solid) -> Face {
        let [a, b, c, d] = self.corners();
        let (above, below) = (other.bounds(simd).min - self.max, self.min - other.bounds(simd).max);
        let gap = above.max(below);
        let is_level = gap.y >= gap.x;
        let is_above = select_unpredictable(is_level, above.y > below.y, above.x > below.x);
        let edge = [
            c.or_else(is_above, a).or_else(is_level, b.or_else(is_above, d)),
            d.or_else(is_above, b).or_else(is_level, c.or_else(is_above, a)),
        ];
        let sign = select_unpredictable(is_above, 1.0, -1.0);
        Face {
            separation: gap.x.greater(gap.y),
            edge,
            outward: Vec2::new(0.0, sign).or_else(is_level, Vec2::new(sign, 0.0)),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn lowest<S: Simd>(self, _: S, origin: Vec2, direction: Vec2) -> (Vec2, f64, [Vec2; 2]) {
        let pick = |is_low_x: bool, is_low_y: bool| {
            Vec2::new(self.min.or_else(is_low_x, self.max).x, self.min.or_else(is_low_y, self.max).y)
        };
        let (corner, opposite) =
            (pick(direction.x >= 0.0, direction.y >= 0.0), pick(direction.x < 0.0, direction.y < 0.0));
        let (level, upright) = (Vec2::new(opposite.x - corner.x, 0.0), Vec2::new(0.0, opposite.y - corner.y));
        let is_level_first = (direction.x < 0.0) != (direction.y < 0.0);
        (
            corner,
            (corner - origin).dot(direction),
            [level.or_else(is_level_first, upright), upright.or_else(is_level_first, level)],
        )
    }
}

impl Solid for Corners<'_> {
    #[inline(always)]
    fn bounds<S: Simd>(self, simd: S) -> Aabb<f64> {
        let mut lanes = Aabb::at(self.lanes(simd, 0));
        for first in self.blocks() {
            lanes = lanes.union(Aabb::at(self.lanes(simd, first)));
        }
        Aabb {
            min: Vec2::new(lanes.min.x.least(), lanes.min.y.least()),
            max: Vec2::new(lanes.max.x.most(), lanes.max.y.most()),
        }
    }
    #[inline(always)]
    fn points(self) -> impl Points {
        self
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn best_face<S: Simd>(self, simd: S, other: impl Solid) -> Face {
        if let Some(other) = other.as_ring().filter(|other| self.len().min(other.len()) > 16) {
            return walked_face(self, other);
        }
        let (depth, at) = least_of_ring(
            self,
            #[inline(always)]
            |first| {
                let from = self.lanes(simd, first);
                let edge = self.lanes(simd, first + 1) - from;
                let square: f64x8<S> = edge.dot(edge);
                let per_length = square.constant(1.0) / square.greater(square.constant(1e-280)).root();
                let mut outside = square.constant(f64::INFINITY);
                other.points().each(
                    #[inline(always)]
                    |point| outside = (point.spread(square) - from).cross(edge).lesser(outside),
                );
                // Padding, and edges so short that their squares underflow, get a depth that is never the least.
                let penalty = (square.constant(1e-280) - square).greater(square.constant(0.0)) * square.constant(1e308);
                penalty * square.constant(1e200) - outside * per_length
            },
        );
        Face::of(self.edge(at.min(self.len() - 1)), -depth)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn lowest<S: Simd>(self, simd: S, origin: Vec2, direction: Vec2) -> (Vec2, f64, [Vec2; 2]) {
        let (height, at) = least_of_ring(
            self,
            #[inline(always)]
            |first| {
                let corners = self.lanes(simd, first);
                (corners - origin.spread(corners.x)).dot(direction.spread(corners.x))
            },
        );
        let at = at.min(self.len() - 1);
        let corner = self.get(at);
        (corner, height, [self.get(self.before(at)) - corner, self.get(at + 1) - corner])
    }

    #[inline(always)]
    fn as_ring(&self) -> Option<Corners<'_>> {
        Some(*self)
    }
}

/// In linear time: as the edges of one ring turn, the deepest corner of the other only moves on.
#[inline(never)]
fn walked_face(ring: Corners<'_>, other: Corners<'_>) -> Face {
    let rises = |edge: [Vec2; 2], at: usize| turn(edge, other.edge(at)).is_gt();
    let is_top = |&at: &usize| rises(ring.edge(0), other.before(at)) && !rises(ring.edge(0), at);
    let (mut deepest, mut best) =
        ((0..other.len()).find(is_top).unwrap_or(0), Face::of(ring.edge(0), f64::NEG_INFINITY));
    for edge in ring.edges() {
        while rises(edge, deepest) || turn(edge, other.edge(other.before(deepest))).is_lt() {
            deepest = other.after(deepest);
        }
        let face = Face::of(edge, 0.0);
        let separation = (other.get(deepest) - edge[0]).dot(face.outward);
        if separation > best.separation {
            best = Face { separation, ..face };
        }
    }
    best
}
