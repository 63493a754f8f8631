//! The faces and extreme corners of convex cores, rounded. Contacts and casts pick their directions from these.

use core::hint::select_unpredictable;

use fearless_simd::{Simd, f64x8};

use super::nearest::least_of_ring;
use super::relate::lanes::Points;
use crate::exact::cross_sign;
use crate::math::select;
use crate::math::simd::{baseline, with_simd};
use crate::math::{Aabb, Float, Lanes, Vec2, Vector, eight_bits};
use crate::shape::form::{EDGE, Form, POINT, RING};
use crate::shape::{ConvexPolygon, Corners, with_corners};

/// An edge of one core, with its outside on the right.
#[derive(Clone, Copy)]
pub struct Face {
    /// What it was picked by, the highest. Minus infinity if there is no face.
    pub rank: f64,
    pub edge: [Vec2; 2],
    /// Of any length. A side of a collapsed box has one too.
    pub outward: Vec2,
}

impl Face {
    const NONE: Self = Self { rank: f64::NEG_INFINITY, edge: [Vec2::ZERO; 2], outward: Vec2::ZERO };

    #[inline(always)]
    fn of(edge: [Vec2; 2], rank: f64) -> Self {
        Self { rank, edge, outward: (edge[1] - edge[0]).right() }
    }

    #[inline(always)]
    pub fn select_with(self, is_chosen: bool, other: Self) -> Self {
        Self {
            rank: select(is_chosen, self.rank, other.rank),
            edge: [select(is_chosen, self.edge[0], other.edge[0]), select(is_chosen, self.edge[1], other.edge[1])],
            outward: select(is_chosen, self.outward, other.outward),
        }
    }
}

/// Ranks a face by how far all of another core stays outside its line.
pub trait Ranking: Copy {
    /// `height` is that distance times the length of `outward`.
    fn rank<F: Float<Element = f64>>(self, height: F, outward: Vector<F>) -> F;

    /// Of two opposite faces with these heights, whether the one with this direction ranks higher.
    fn prefers(self, outward: Vec2, heights: [f64; 2]) -> bool;
}

/// By the square of that distance, with its sign.
#[derive(Clone, Copy)]
pub struct Separation;

impl Ranking for Separation {
    #[inline(always)]
    fn rank<F: Float<Element = f64>>(self, height: F, outward: Vector<F>) -> F {
        // Padding, and edges so short that their squares underflow, are no faces.
        let square = outward.dot(outward);
        select(
            square.constant(1e-280).less_than(square),
            height * (height.abs() / square),
            square.constant(f64::NEG_INFINITY),
        )
    }

    #[inline(always)]
    fn prefers(self, _: Vec2, heights: [f64; 2]) -> bool {
        heights[0] >= heights[1]
    }
}

/// The corner of a core that lies least far in some direction.
#[derive(Clone, Copy)]
pub struct SupportPoint {
    pub corner: Vec2,
    /// How far it is from the origin that was given.
    pub height: f64,
    /// The corners before and after it.
    pub neighbours: [Vec2; 2],
}

/// A point, an edge, a box or a ring.
pub trait SupportMap: Copy {
    fn points(self) -> impl Points;
    fn bounds(self) -> Aabb<f64>;
    fn best_face<S: Simd>(self, simd: S, other: impl SupportMap, ranking: impl Ranking) -> Face;
    fn support<S: Simd>(self, simd: S, origin: Vec2, direction: Vec2) -> SupportPoint;

    /// The least and the greatest heights above `origin`.
    fn project<S: Simd>(self, simd: S, origin: Vec2, direction: Vec2) -> [f64; 2];

    /// Whether all of its heights above `origin` are on one side of this range.
    #[inline(always)]
    fn is_beside<S: Simd>(self, simd: S, origin: Vec2, direction: Vec2, [low, high]: [f64; 2]) -> bool {
        let own = self.project(simd, origin, direction);
        (own[0] - high).fast_max(low - own[1]) > 0.0
    }

    /// Whether its type has any.
    #[inline(always)]
    fn has_faces(self) -> bool {
        true
    }

    #[inline(always)]
    fn is_box(self) -> bool {
        false
    }

    /// This one or the other, with no branch.
    #[inline(always)]
    fn select_with(self, is_chosen: bool, other: Self) -> Self {
        select_unpredictable(is_chosen, self, other)
    }

    fn as_ring(&self) -> Option<Corners<'_>> {
        None
    }
}

impl SupportMap for Vec2 {
    #[inline(always)]
    fn points(self) -> impl Points {
        [self]
    }

    #[inline(always)]
    fn bounds(self) -> Aabb<f64> {
        Aabb::at(self)
    }

    #[inline(always)]
    fn best_face<S: Simd>(self, _: S, _: impl SupportMap, _: impl Ranking) -> Face {
        Face::NONE
    }

    #[inline(always)]
    fn has_faces(self) -> bool {
        false
    }

    #[inline(always)]
    fn support<S: Simd>(self, _: S, origin: Vec2, direction: Vec2) -> SupportPoint {
        SupportPoint { corner: self, height: (self - origin).dot(direction), neighbours: [self; 2] }
    }

    #[inline(always)]
    fn project<S: Simd>(self, _: S, origin: Vec2, direction: Vec2) -> [f64; 2] {
        [(self - origin).dot(direction); 2]
    }
}

impl SupportMap for [Vec2; 2] {
    #[inline(always)]
    fn points(self) -> impl Points {
        self
    }

    #[inline(always)]
    fn bounds(self) -> Aabb<f64> {
        Aabb::between(self[0], self[1])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn best_face<S: Simd>(self, simd: S, other: impl SupportMap, ranking: impl Ranking) -> Face {
        let ([a, b], right) = (self, (self[1] - self[0]).right());
        let [low, high] = other.project(simd, a, right);
        let is_right = ranking.prefers(right, [low, -high]);
        let edge = [select(is_right, a, b), select(is_right, b, a)];
        Face::of(edge, ranking.rank(select(is_right, low, -high), (edge[1] - edge[0]).right()))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn support<S: Simd>(self, _: S, origin: Vec2, direction: Vec2) -> SupportPoint {
        let ([a, b], [low_a, low_b]) = (self, [(self[0] - origin).dot(direction), (self[1] - origin).dot(direction)]);
        let (corner, other) = (select(low_a <= low_b, a, b), select(low_a <= low_b, b, a));
        SupportPoint { corner, height: low_a.fast_min(low_b), neighbours: [other; 2] }
    }

    #[inline(always)]
    fn project<S: Simd>(self, _: S, origin: Vec2, direction: Vec2) -> [f64; 2] {
        let (a, b) = ((self[0] - origin).dot(direction), (self[1] - origin).dot(direction));
        [a.fast_min(b), a.fast_max(b)]
    }

    #[inline(always)]
    fn select_with(self, is_chosen: bool, other: Self) -> Self {
        [select(is_chosen, self[0], other[0]), select(is_chosen, self[1], other[1])]
    }
}

impl SupportMap for Aabb<f64> {
    #[inline(always)]
    fn points(self) -> impl Points {
        self.corners()
    }

    #[inline(always)]
    fn bounds(self) -> Aabb<f64> {
        self
    }

    #[inline(always)]
    fn is_box(self) -> bool {
        true
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn best_face<S: Simd>(self, _: S, other: impl SupportMap, ranking: impl Ranking) -> Face {
        let (above, below) = (other.bounds().min - self.max, self.min - other.bounds().max);
        let is_right = ranking.prefers(Vec2::new(1.0, 0.0), [above.x, below.x]);
        let is_top = ranking.prefers(Vec2::new(0.0, 1.0), [above.y, below.y]);
        let (sideways, upwards) =
            (Vec2::new(select(is_right, 1.0, -1.0), 0.0), Vec2::new(0.0, select(is_top, 1.0, -1.0)));
        let [a, b, c, d] = self.corners();
        let upright = Face {
            rank: ranking.rank(select(is_right, above.x, below.x), sideways),
            edge: [select(is_right, b, d), select(is_right, c, a)],
            outward: sideways,
        };
        let level = Face {
            rank: ranking.rank(select(is_top, above.y, below.y), upwards),
            edge: [select(is_top, c, a), select(is_top, d, b)],
            outward: upwards,
        };
        level.select_with(level.rank >= upright.rank, upright)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn support<S: Simd>(self, _: S, origin: Vec2, direction: Vec2) -> SupportPoint {
        let (is_left, is_low) = (direction.x >= 0.0, direction.y >= 0.0);
        let corner = Vec2::new(select(is_left, self.min.x, self.max.x), select(is_low, self.min.y, self.max.y));
        let level = Vec2::new(select(is_left, self.max.x, self.min.x), corner.y);
        let upright = Vec2::new(corner.x, select(is_low, self.max.y, self.min.y));
        let neighbours = [select(is_left != is_low, level, upright), select(is_left != is_low, upright, level)];
        SupportPoint { corner, height: (corner - origin).dot(direction), neighbours }
    }

    #[inline(always)]
    fn project<S: Simd>(self, _: S, origin: Vec2, direction: Vec2) -> [f64; 2] {
        let along = |point: Vec2| Vec2::new((point.x - origin.x) * direction.x, (point.y - origin.y) * direction.y);
        let Aabb { min, max } = Aabb::between(along(self.min), along(self.max));
        [min.x + min.y, max.x + max.y]
    }
}

/// A ring, with its corners as `with_corners!` gives them.
impl SupportMap for (&ConvexPolygon, Corners<'_>) {
    #[inline(always)]
    fn points(self) -> impl Points {
        self.1
    }

    #[inline(always)]
    fn bounds(self) -> Aabb<f64> {
        self.0.bounds
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn best_face<S: Simd>(self, simd: S, other: impl SupportMap, ranking: impl Ranking) -> Face {
        let ring = self.1;
        if let Some(other) = other.as_ring().filter(|other| ring.len().min(other.len()) > 16) {
            return walked_face(ring, other, ranking);
        }
        let (rank, at) = ranked_edge(simd, ring, other, ranking);
        Face::of(ring.edge(at), rank)
    }

    #[inline(always)]
    fn select_with(self, is_chosen: bool, other: Self) -> Self {
        let ring = select_unpredictable(is_chosen, self.0, other.0);
        (ring, self.1.select_with(is_chosen, other.1))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn support<S: Simd>(self, simd: S, origin: Vec2, direction: Vec2) -> SupportPoint {
        let ring = self.1;
        let (height, at) = least_of_ring(
            ring,
            #[inline(always)]
            |first| heights(simd, ring, first, origin, direction),
        );
        let at = at.min(ring.len() - 1);
        SupportPoint { corner: ring.get(at), height, neighbours: [ring.get(ring.before(at)), ring.get(at + 1)] }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn project<S: Simd>(self, simd: S, origin: Vec2, direction: Vec2) -> [f64; 2] {
        let [mut low, mut high] = [heights(simd, self.1, 0, origin, direction); 2];
        for first in self.1.blocks().skip(1) {
            let heights = heights(simd, self.1, first, origin, direction);
            (low, high) = (low.fast_min(heights), high.fast_max(heights));
        }
        [low.least(), high.most()]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_beside<S: Simd>(self, simd: S, origin: Vec2, direction: Vec2, [low, high]: [f64; 2]) -> bool {
        let (mut below, mut above) = (0xff, 0xff);
        for first in self.1.blocks() {
            let heights = heights(simd, self.1, first, origin, direction);
            below &= eight_bits(simd, heights.less_than(heights.splat(low)));
            above &= eight_bits(simd, heights.splat(high).less_than(heights));
        }
        below.max(above) == 0xff
    }

    #[inline(always)]
    fn as_ring(&self) -> Option<Corners<'_>> {
        Some(self.1)
    }
}

/// The highest rank of any edge of a ring, and which edge has it.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn ranked_edge<S: Simd>(simd: S, ring: Corners<'_>, other: impl SupportMap, ranking: impl Ranking) -> (f64, usize) {
    let (least, at) = least_of_ring(
        ring,
        #[inline(always)]
        |first| {
            let from: Vector<f64x8<S>> = ring.lanes(simd, first);
            let outward = (ring.lanes(simd, first + 1) - from).right();
            // Two running minima halve the wait for the last.
            let mut heights = [from.x.constant(f64::INFINITY); 2];
            other.points().each(
                #[inline(always)]
                |point| heights = [heights[1], (point.splat(from.x) - from).dot(outward).fast_min(heights[0])],
            );
            -ranking.rank(heights[0].fast_min(heights[1]), outward)
        },
    );
    (-least, at.min(ring.len() - 1))
}

/// The edge by which a line seems to enter a ring: the one from its left to its right.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn entered_face<S: Simd>(simd: S, ring: Corners<'_>, origin: Vec2, direction: Vec2) -> Face {
    let mut at = 0;
    for first in ring.blocks() {
        let (from, to) = (
            heights(simd, ring, first, origin, direction.right()),
            heights(simd, ring, first + 1, origin, direction.right()),
        );
        let enters = eight_bits(simd, from.less_than(from.constant(0.0)) & from.constant(0.0).at_most(to));
        at = select_unpredictable(enters != 0, first + enters.trailing_zeros() as usize % 8, at);
    }
    Face::of(ring.edge(at), 0.0)
}

#[inline(always)]
fn heights<S: Simd>(simd: S, ring: Corners<'_>, first: usize, origin: Vec2, direction: Vec2) -> f64x8<S> {
    let corners = ring.lanes(simd, first);
    (corners - origin.splat(corners.x)).dot(direction.splat(corners.x))
}

/// In linear time: as the edges of one ring turn, the deepest corner of the other only moves on.
#[inline(never)]
fn walked_face(ring: Corners<'_>, other: Corners<'_>, ranking: impl Ranking) -> Face {
    let rises = |edge: [Vec2; 2], at: usize| cross_sign(edge, other.edge(at)).is_gt();
    let is_top = |&at: &usize| rises(ring.edge(0), other.before(at)) && !rises(ring.edge(0), at);
    let (mut deepest, mut best) = ((0..other.len()).find(is_top).unwrap_or(0), Face::NONE);
    for edge in ring.edges() {
        while rises(edge, deepest) || cross_sign(edge, other.edge(other.before(deepest))).is_lt() {
            deepest = other.after(deepest);
        }
        let outward = (edge[1] - edge[0]).right();
        let rank = ranking.rank((other.get(deepest) - edge[0]).dot(outward), outward);
        if rank > best.rank {
            best = Face { rank, edge, outward };
        }
    }
    best
}

/// Work on two solids.
pub trait SolidQuestion: Copy {
    type Output;

    fn solids<S: Simd>(self, simd: S, a: impl SupportMap, b: impl SupportMap) -> Self::Output;

    /// For two of one type, which can change places with no branch.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn twins<S: Simd, X: SupportMap>(self, simd: S, a: X, b: X) -> Self::Output {
        self.solids(simd, a, b)
    }
}

/// Binds the solid of a form that is no ring.
macro_rules! with_simple {
    ($form:ident: $kind:ident => $work:expr) => {
        if const { $kind == POINT } {
            let $form = $form.at();
            $work
        } else if const { $kind == EDGE } {
            let $form = $form.ends;
            $work
        } else {
            let $form = $form.bounds();
            $work
        }
    };
}

/// Asks it at the best SIMD level, where also a choice between two single floats takes no branch; or if a point meets
/// no ring, inline.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn ask_solids<Q: SolidQuestion, const A: u8, const B: u8>(
    question: Q,
    a: &Form<'_, f64, A>,
    b: &Form<'_, f64, B>,
) -> Q::Output {
    if const { A == RING && B == RING } {
        let (a, b) = (a.ring(), b.ring());
        with_corners!(simd, p = a, q = b => question.twins(simd, (a, p), (b, q)))
    } else if const { A == RING } {
        let a = a.ring();
        with_corners!(simd, p = a => with_simple!(b: B => question.solids(simd, (a, p), b)))
    } else if const { B == RING } {
        let b = b.ring();
        with_corners!(simd, q = b => with_simple!(a: A => question.solids(simd, a, (b, q))))
    } else if const { A == POINT || B == POINT } {
        with_simple!(a: A => with_simple!(b: B => question.solids(baseline(), a, b)))
    } else if const { A == EDGE && B == EDGE } {
        with_simd!(simd => question.twins(simd, a.ends, b.ends))
    } else {
        with_simd!(simd => with_simple!(a: A => with_simple!(b: B => question.solids(simd, a, b))))
    }
}
