//! Convex cores as support maps: their extreme vertices, projections and faces, rounded. Manifolds and fast casts are
//! written once against this.

use fearless_simd::Simd;

use crate::exact::cross_sign;
use crate::math::simd::{baseline, with_simd};
use crate::math::{Aabb, F64x8, Float, Lanes, Mask, Select, Vec2, Vector, select};
use crate::shape::{ConvexCore, ConvexPolygon, VertexBlock};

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
pub(super) struct Face {
    /// What it was picked by. Minus infinity if the core has no face.
    pub score: f64,
    pub edge: [Vec2; 2],
    /// Of any length. A side of a collapsed box has one too.
    pub outward: Vec2,
    pub number: usize,
}

impl Face {
    const NONE: Self = Self { score: f64::NEG_INFINITY, edge: [Vec2::ZERO; 2], outward: Vec2::ZERO, number: 0 };

    #[inline(always)]
    pub fn new(edge: [Vec2; 2], number: usize, score: f64) -> Self {
        Self { score, edge, outward: (edge[1] - edge[0]).right(), number }
    }
}

impl Select<bool> for Face {
    #[inline(always)]
    fn select(condition: bool, a: Self, b: Self) -> Self {
        Self {
            score: select(condition, a.score, b.score),
            edge: select(condition, a.edge, b.edge),
            outward: select(condition, a.outward, b.outward),
            number: select(condition, a.number, b.number),
        }
    }
}

/// Scores a face by how far all of another core stays outside its line.
pub(super) trait FaceScore: Copy {
    /// `height` is that distance times the length of `outward`.
    fn score<F: Float<Element = f64>>(self, height: F, outward: Vector<F>) -> F;
    /// Of two opposite faces with these heights, whether the one with this direction scores higher.
    fn prefers(self, outward: Vec2, heights: [f64; 2]) -> bool;
}

/// The vertex of a core that lies farthest in some direction.
#[derive(Clone, Copy)]
pub(super) struct SupportPoint {
    pub vertex: Vec2,
    /// The vertices before and after it.
    pub neighbours: [Vec2; 2],
    /// The edges to those. The second is also the vertex's own number.
    pub edges: [usize; 2],
}

/// What each variant of [`ConvexCore`] holds. Heights are taken from an `origin` nearby, which keeps their digits.
pub(super) trait Support: Copy {
    const HAS_FACES: bool = true;

    fn core(&self) -> ConvexCore<'_, f64>;
    /// Some may come more than once.
    fn each_vertex(self, visit: impl FnMut(Vec2));
    fn support<S: Simd>(self, simd: S, origin: Vec2, direction: Vec2) -> SupportPoint;
    /// The least and the greatest height.
    fn project<S: Simd>(self, simd: S, origin: Vec2, direction: Vec2) -> [f64; 2];
    /// The face with the highest score.
    fn best_face<S: Simd>(self, simd: S, other: impl Support, score: impl FaceScore) -> Face;

    /// Whether its projection lies wholly to one side of this range.
    #[inline(always)]
    fn misses_range<S: Simd>(self, simd: S, origin: Vec2, direction: Vec2, [low, high]: [f64; 2]) -> bool {
        let own = self.project(simd, origin, direction);
        (own[0] - high).fast_max(low - own[1]) > 0.0
    }

    fn bounds(self) -> Aabb<f64>;
    fn any_vertex(self) -> Vec2;

    #[inline(always)]
    fn as_polygon(&self) -> Option<&ConvexPolygon> {
        None
    }
}

/// The least and the greatest height of a core above `origin`.
#[inline(always)]
pub(crate) fn project(core: ConvexCore<'_, f64>, origin: Vec2, direction: Vec2) -> [f64; 2] {
    #[inline(never)]
    fn of_polygon(polygon: &ConvexPolygon, origin: Vec2, direction: Vec2) -> [f64; 2] {
        with_simd!(simd => polygon.project(simd, origin, direction))
    }
    let simd = baseline();
    match core {
        ConvexCore::Point(point) => point.project(simd, origin, direction),
        ConvexCore::Segment(ends) => ends.project(simd, origin, direction),
        ConvexCore::Box(aabb) => aabb.project(simd, origin, direction),
        ConvexCore::Polygon(polygon) => of_polygon(polygon, origin, direction),
    }
}

/// How far `a` lies beyond `b` along a unit normal. A positive number shows a separating axis.
#[inline(always)]
pub(crate) fn separation(a: ConvexCore<'_, f64>, b: ConvexCore<'_, f64>, origin: Vec2, normal: Vec2) -> f64 {
    project(a, origin, normal)[0] - project(b, origin, normal)[1]
}

impl Support for Vec2 {
    const HAS_FACES: bool = false;

    #[inline(always)]
    fn core(&self) -> ConvexCore<'_, f64> {
        ConvexCore::Point(*self)
    }

    #[inline(always)]
    fn bounds(self) -> Aabb<f64> {
        Aabb::at(self)
    }

    #[inline(always)]
    fn any_vertex(self) -> Vec2 {
        self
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
    fn best_face<S: Simd>(self, _: S, _: impl Support, _: impl FaceScore) -> Face {
        Face::NONE
    }
}

impl Support for [Vec2; 2] {
    #[inline(always)]
    fn core(&self) -> ConvexCore<'_, f64> {
        ConvexCore::Segment(*self)
    }

    #[inline(always)]
    fn bounds(self) -> Aabb<f64> {
        Aabb::between(self[0], self[1])
    }

    #[inline(always)]
    fn any_vertex(self) -> Vec2 {
        self[0]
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
    fn best_face<S: Simd>(self, simd: S, other: impl Support, score: impl FaceScore) -> Face {
        let ([a, b], right) = (self, (self[1] - self[0]).right());
        let [low, high] = other.project(simd, a, right);
        let is_right = score.prefers(right, [low, -high]);
        let edge = select(is_right, [a, b], [b, a]);
        Face::new(edge, 0, score.score(select(is_right, low, -high), (edge[1] - edge[0]).right()))
    }
}

impl Support for Aabb<f64> {
    #[inline(always)]
    fn core(&self) -> ConvexCore<'_, f64> {
        ConvexCore::Box(*self)
    }

    #[inline(always)]
    fn bounds(self) -> Self {
        self
    }

    #[inline(always)]
    fn any_vertex(self) -> Vec2 {
        self.min
    }

    #[inline(always)]
    fn each_vertex(self, mut visit: impl FnMut(Vec2)) {
        let corners = self.corners();
        [corners[0], corners[1]].each_vertex(&mut visit);
        [corners[2], corners[3]].each_vertex(&mut visit);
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
    fn best_face<S: Simd>(self, _: S, other: impl Support, score: impl FaceScore) -> Face {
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

impl Support for &ConvexPolygon {
    #[inline(always)]
    fn core(&self) -> ConvexCore<'_, f64> {
        ConvexCore::Polygon(self)
    }

    #[inline(always)]
    fn bounds(self) -> Aabb<f64> {
        self.bounds
    }

    #[inline(always)]
    fn any_vertex(self) -> Vec2 {
        self.vertex(0)
    }

    /// Whole blocks, padding and all, so that no branch depends on the number of vertices.
    #[inline(always)]
    fn each_vertex(self, mut visit: impl FnMut(Vec2)) {
        for block in self.blocks() {
            for lane in 0..8 {
                visit(block.vertex(lane));
            }
        }
    }

    #[inline(always)]
    fn support<S: Simd>(self, simd: S, origin: Vec2, direction: Vec2) -> SupportPoint {
        let (_, at) = argmin(
            self,
            #[inline(always)]
            |block| heights(simd, block, origin, -direction),
        );
        let ([vertex, next], before) = (self.edge(at), self.before(at));
        SupportPoint { vertex, neighbours: [self.vertex(before), next], edges: [before, at] }
    }

    #[inline(always)]
    fn project<S: Simd>(self, simd: S, origin: Vec2, direction: Vec2) -> [f64; 2] {
        let (mut low, mut high) = (F64x8::broadcast(simd, f64::INFINITY), F64x8::broadcast(simd, f64::NEG_INFINITY));
        for block in self.blocks() {
            let heights = heights(simd, block, origin, direction);
            (low, high) = (low.fast_min(heights), high.fast_max(heights));
        }
        [low.reduce_min(), high.reduce_max()]
    }

    #[inline(always)]
    fn best_face<S: Simd>(self, simd: S, other: impl Support, score: impl FaceScore) -> Face {
        if let Some(other) = other.as_polygon().filter(|other| self.len().min(other.len()) > 16) {
            return best_face_by_calipers(self, other, score);
        }
        let (least, at) = argmin(
            self,
            #[inline(always)]
            |block| {
                let [from, to] = block.edges(simd);
                let outward = (to - from).right();
                // Two running minima halve the wait for the last.
                let mut heights = [from.x.constant(f64::INFINITY); 2];
                other.each_vertex(
                    #[inline(always)]
                    |vertex| heights = [heights[1], (vertex.splat(from.x) - from).dot(outward).fast_min(heights[0])],
                );
                -score.score(heights[0].fast_min(heights[1]), outward)
            },
        );
        Face::new(self.edge(at), at, -least)
    }

    /// Comparing the lanes is quicker than reducing them.
    #[inline(always)]
    fn misses_range<S: Simd>(self, simd: S, origin: Vec2, direction: Vec2, [low, high]: [f64; 2]) -> bool {
        let (mut below, mut above) = (0xff, 0xff);
        for block in self.blocks() {
            let heights = heights(simd, block, origin, direction);
            below &= heights.less_than(heights.splat(low)).bits();
            above &= heights.splat(high).less_than(heights).bits();
        }
        below.max(above) == 0xff
    }

    #[inline(always)]
    fn as_polygon(&self) -> Option<&ConvexPolygon> {
        Some(self)
    }
}

#[inline(always)]
fn heights<S: Simd>(simd: S, block: &VertexBlock, origin: Vec2, direction: Vec2) -> F64x8<S> {
    let vertices = block.vertices(simd);
    (vertices - origin.splat(vertices.x)).dot(direction.splat(vertices.x))
}

/// The least value over all blocks, and the first vertex or edge that has it. Padding counts as the last edge, which
/// ends at the vertex that it repeats.
#[inline(always)]
pub(super) fn argmin<S: Simd>(
    polygon: &ConvexPolygon,
    mut values: impl FnMut(&VertexBlock) -> F64x8<S>,
) -> (f64, usize) {
    let (mut least, mut at, mut first) = (f64::INFINITY, 0, 0);
    for block in polygon.blocks() {
        let (value, lane) = values(block).argmin();
        (least, at) =
            if first == 0 { (value, lane) } else { (least.fast_min(value), select(value < least, first + lane, at)) };
        first += 8;
    }
    (least, at.min(polygon.len() - 1))
}

/// Rotating calipers, in linear time: as the edges of one polygon turn, the deepest vertex of the other only moves on.
#[inline(never)]
fn best_face_by_calipers(polygon: &ConvexPolygon, other: &ConvexPolygon, score: impl FaceScore) -> Face {
    let turn = |edge: [Vec2; 2], at: usize| cross_sign(edge, other.edge(at));
    let is_deepest = |&at: &usize| turn(polygon.edge(0), other.before(at)).is_gt() && turn(polygon.edge(0), at).is_le();
    let (mut deepest, mut best) = ((0..other.len()).find(is_deepest).unwrap_or(0), Face::NONE);
    for (number, edge) in polygon.edges().enumerate() {
        while turn(edge, deepest).is_gt() || turn(edge, other.before(deepest)).is_lt() {
            deepest = other.after(deepest);
        }
        let outward = (edge[1] - edge[0]).right();
        let score = score.score((other.vertex(deepest) - edge[0]).dot(outward), outward);
        if score > best.score {
            best = Face { score, edge, outward, number };
        }
    }
    best
}
