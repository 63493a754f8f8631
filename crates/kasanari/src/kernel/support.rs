//! Convex cores as support maps: their extreme vertices, projections and faces, rounded. Manifolds and fast casts are
//! written once against this.

use fearless_simd::Simd;

use super::polygon::PolygonLanes;
use crate::math::{Aabb, Float, Select, Vec2, Vector, baseline, select, with_simd};
use crate::shape::{ConvexCore, ConvexPolygon};

/// A vertex or an edge of a convex polygon, by number. Other cores have no numbers, and theirs mean nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Feature(usize);

impl Feature {
    #[inline(always)]
    pub fn vertex(at: usize) -> Self {
        Self(2 * at)
    }

    #[inline(always)]
    pub fn edge(at: usize) -> Self {
        Self(2 * at + 1)
    }

    /// The edges that end and start at a vertex, or an edge twice.
    pub fn edges(self, polygon: &ConvexPolygon) -> [usize; 2] {
        let at = self.0 / 2;
        [if self.0 % 2 == 1 { at } else { polygon.before(at) }, at]
    }
}

impl Select<bool> for Feature {
    #[inline(always)]
    fn select(condition: bool, a: Self, b: Self) -> Self {
        Self(select(condition, a.0, b.0))
    }
}

/// An edge of a core, with its outside on the right.
#[derive(Clone, Copy)]
pub(crate) struct Face {
    /// What it was picked by. Minus infinity if the core has no face.
    pub score: f64,
    pub edge: [Vec2; 2],
    /// Of any length. A side of a collapsed box has one too.
    pub outward: Vec2,
    pub number: usize,
}

impl Face {
    pub const NONE: Self = Self { score: f64::NEG_INFINITY, edge: [Vec2::ZERO; 2], outward: Vec2::ZERO, number: 0 };

    #[inline(always)]
    pub fn new(edge: [Vec2; 2], number: usize, score: f64) -> Self {
        Self { score, edge, outward: (edge[1] - edge[0]).right(), number }
    }
}

impl Select<bool> for Face {
    #[inline(always)]
    fn select(condition: bool, a: Self, b: Self) -> Self {
        let (edge, outward) = (select(condition, a.edge, b.edge), select(condition, a.outward, b.outward));
        Self {
            score: select(condition, a.score, b.score),
            edge,
            outward,
            number: select(condition, a.number, b.number),
        }
    }
}

/// Scores a face by how far all of another core stays outside its line.
pub(crate) trait FaceScore: Copy {
    /// `height` is that distance times the length of `outward`.
    fn score<F: Float<Element = f64>>(self, height: F, outward: Vector<F>) -> F;
    /// Of two opposite faces with these heights, whether the one with this direction scores higher.
    fn prefers(self, outward: Vec2, heights: [f64; 2]) -> bool;

    /// Whether any of these faces is so far from the other core that the search can end, with a score of infinity.
    #[inline(always)]
    fn ends_search<F: Float<Element = f64>>(self, _height: F, _outward: Vector<F>) -> bool {
        false
    }
}

/// The vertex of a core that lies farthest in some direction.
#[derive(Clone, Copy)]
pub(crate) struct SupportPoint {
    pub vertex: Vec2,
    /// The vertices before and after it.
    pub neighbours: [Vec2; 2],
    /// The edges to those. The second is also the vertex's own number.
    pub edges: [usize; 2],
}

/// What each variant of [`ConvexCore`] holds. Heights are taken from an `origin` nearby, which keeps their digits.
pub(crate) trait Support: Copy {
    const HAS_FACES: bool = true;

    fn core(&self) -> ConvexCore<'_>;
    /// Some may come more than once.
    fn each_vertex(self, visit: impl FnMut(Vec2));
    fn support<S: Simd>(self, simd: S, origin: Vec2, direction: Vec2) -> SupportPoint;
    /// The least and the greatest height.
    fn project<S: Simd>(self, simd: S, origin: Vec2, direction: Vec2) -> [f64; 2];
    /// The face with the highest score.
    fn best_face<S: Simd, O: Support>(self, simd: S, other: O, score: impl FaceScore) -> Face;

    /// Whether its projection lies wholly to one side of this range.
    #[inline(always)]
    fn misses_range<S: Simd>(self, simd: S, origin: Vec2, direction: Vec2, [low, high]: [f64; 2]) -> bool {
        let own = self.project(simd, origin, direction);
        (own[0] - high).fast_max(low - own[1]) > 0.0
    }

    #[inline(always)]
    fn bounds(self) -> Aabb {
        self.core().bounds()
    }

    #[inline(always)]
    fn any_vertex(self) -> Vec2 {
        self.core().any_vertex()
    }

    #[inline(always)]
    fn as_polygon(&self) -> Option<PolygonLanes<'_>> {
        None
    }
}

/// The least and the greatest height of a core above `origin`.
#[inline(always)]
pub(crate) fn project(core: ConvexCore, origin: Vec2, direction: Vec2) -> [f64; 2] {
    #[inline(never)]
    fn of_polygon(polygon: &ConvexPolygon, origin: Vec2, direction: Vec2) -> [f64; 2] {
        with_simd!(simd => PolygonLanes::of(polygon).project(simd, origin, direction))
    }
    let simd = baseline();
    match core {
        ConvexCore::Point(point) => point.project(simd, origin, direction),
        ConvexCore::Segment(ends) => ends.project(simd, origin, direction),
        ConvexCore::Box(aabb) => aabb.project(simd, origin, direction),
        ConvexCore::Polygon(_, polygon) => of_polygon(polygon, origin, direction),
    }
}

/// How far `a` lies beyond `b` along a unit normal. A positive number shows a separating axis.
#[inline(always)]
pub(crate) fn separation(a: ConvexCore, b: ConvexCore, origin: Vec2, normal: Vec2) -> f64 {
    project(a, origin, normal)[0] - project(b, origin, normal)[1]
}

impl Support for Vec2 {
    const HAS_FACES: bool = false;

    #[inline(always)]
    fn core(&self) -> ConvexCore<'_> {
        ConvexCore::Point(*self)
    }

    #[inline(always)]
    fn each_vertex(self, mut visit: impl FnMut(Vec2)) {
        visit(self);
    }

    #[inline(always)]
    fn support<S: Simd>(self, _: S, _: Vec2, _: Vec2) -> SupportPoint {
        SupportPoint { vertex: self, neighbours: [self; 2], edges: [0; 2] }
    }

    #[inline(always)]
    fn project<S: Simd>(self, _: S, origin: Vec2, direction: Vec2) -> [f64; 2] {
        [(self - origin).dot(direction); 2]
    }

    #[inline(always)]
    fn best_face<S: Simd, O: Support>(self, _: S, _: O, _: impl FaceScore) -> Face {
        Face::NONE
    }
}

impl Support for [Vec2; 2] {
    #[inline(always)]
    fn core(&self) -> ConvexCore<'_> {
        ConvexCore::Segment(*self)
    }

    #[inline(always)]
    fn each_vertex(self, mut visit: impl FnMut(Vec2)) {
        visit(self[0]);
        visit(self[1]);
    }

    #[inline(always)]
    fn support<S: Simd>(self, _: S, origin: Vec2, direction: Vec2) -> SupportPoint {
        let [a, b] = self;
        let [vertex, other] = select((b - origin).dot(direction) <= (a - origin).dot(direction), [a, b], [b, a]);
        SupportPoint { vertex, neighbours: [other; 2], edges: [0; 2] }
    }

    #[inline(always)]
    fn project<S: Simd>(self, _: S, origin: Vec2, direction: Vec2) -> [f64; 2] {
        let (a, b) = ((self[0] - origin).dot(direction), (self[1] - origin).dot(direction));
        [a.fast_min(b), a.fast_max(b)]
    }

    #[inline(always)]
    fn best_face<S: Simd, O: Support>(self, simd: S, other: O, score: impl FaceScore) -> Face {
        let ([a, b], right) = (self, (self[1] - self[0]).right());
        let [low, high] = other.project(simd, a, right);
        let is_right = score.prefers(right, [low, -high]);
        let edge = select(is_right, [a, b], [b, a]);
        Face::new(edge, 0, score.score(select(is_right, low, -high), (edge[1] - edge[0]).right()))
    }
}

impl Support for Aabb {
    #[inline(always)]
    fn core(&self) -> ConvexCore<'_> {
        ConvexCore::Box(*self)
    }

    #[inline(always)]
    fn each_vertex(self, mut visit: impl FnMut(Vec2)) {
        for corner in self.corners() {
            visit(corner);
        }
    }

    #[inline(always)]
    fn support<S: Simd>(self, _: S, _: Vec2, direction: Vec2) -> SupportPoint {
        let (is_left, is_low) = (direction.x <= 0.0, direction.y <= 0.0);
        let [x, other_x] = select(is_left, [self.min.x, self.max.x], [self.max.x, self.min.x]);
        let [y, other_y] = select(is_low, [self.min.y, self.max.y], [self.max.y, self.min.y]);
        let (beside, above) = (Vec2::new(other_x, y), Vec2::new(x, other_y));
        let neighbours = select(is_left != is_low, [beside, above], [above, beside]);
        SupportPoint { vertex: Vec2::new(x, y), neighbours, edges: [0; 2] }
    }

    #[inline(always)]
    fn project<S: Simd>(self, _: S, origin: Vec2, direction: Vec2) -> [f64; 2] {
        let terms = |point: Vec2| Vec2::new((point.x - origin.x) * direction.x, (point.y - origin.y) * direction.y);
        let Aabb { min, max } = Aabb::between(terms(self.min), terms(self.max));
        [min.x + min.y, max.x + max.y]
    }

    #[inline(always)]
    fn best_face<S: Simd, O: Support>(self, _: S, other: O, score: impl FaceScore) -> Face {
        let (above, below, [a, b, c, d]) =
            (other.bounds().min - self.max, self.min - other.bounds().max, self.corners());
        let better = |axis: Vec2, heights: [f64; 2], edges: [[Vec2; 2]; 2]| {
            let is_first = score.prefers(axis, heights);
            let outward = select(is_first, axis, Vec2::ZERO - axis);
            let score = score.score(select(is_first, heights[0], heights[1]), outward);
            Face { score, edge: select(is_first, edges[0], edges[1]), outward, number: 0 }
        };
        let vertical = better(Vec2::new(1.0, 0.0), [above.x, below.x], [[b, c], [d, a]]);
        let horizontal = better(Vec2::new(0.0, 1.0), [above.y, below.y], [[c, d], [a, b]]);
        select(horizontal.score >= vertical.score, horizontal, vertical)
    }
}
