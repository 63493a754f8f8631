//! The support mapping of a convex polygon, with eight vertices a SIMD step.

use core::ops::Deref;

use fearless_simd::Simd;

use super::support::{Face, FaceScore, Support, SupportPoint};
use crate::exact::cross_sign;
use crate::math::{F64x8, Float, Lanes, Mask, Select, Vec2, select};
use crate::shape::{ConvexCore, ConvexPolygon, VertexBlock};

/// A polygon within a SIMD kernel.
#[derive(Clone, Copy)]
pub(crate) struct PolygonLanes<'a> {
    pub polygon: &'a ConvexPolygon,
    /// Always a constant. Where it is true, the compiler drops the loops over blocks.
    pub has_one_block: bool,
}

/// As `with_simd!`, with each polygon as [`PolygonLanes`]. Most have one block, so that case is compiled by itself.
macro_rules! with_polygons {
    ($simd:ident, $($polygon:ident),+ => $work:expr) => {{
        let of_any = move || with_simd!(move $simd => {
            $(let $polygon = PolygonLanes::of($polygon);)+
            $work
        });
        if $($polygon.len() > 8)||+ { of_any() } else {
            with_simd!(move $simd => {
                $(let $polygon = PolygonLanes { polygon: $polygon, has_one_block: true };)+
                $work
            }, else of_any())
        }
    }};
}
pub(super) use with_polygons;

/// The least value in any lane of any block of a polygon, and the first vertex or edge that has it. Padding counts as
/// the last edge, which ends at the vertex that it repeats.
macro_rules! argmin {
    ($polygon:expr, |$block:ident| $values:expr) => {{
        let (mut least, mut at, mut first) = (f64::INFINITY, 0, 0);
        for $block in $polygon.blocks() {
            let (value, lane) = $values.argmin();
            at = if first == 0 { lane } else { select(value < least, first + lane, at) };
            (least, first) = (if first == 0 { value } else { least.fast_min(value) }, first + 8);
        }
        (least, at.min($polygon.len() - 1))
    }};
}
pub(super) use argmin;

impl<'a> PolygonLanes<'a> {
    #[inline(always)]
    pub fn of(polygon: &'a ConvexPolygon) -> Self {
        Self { polygon, has_one_block: false }
    }

    #[inline(always)]
    pub fn blocks(self) -> impl Iterator<Item = &'a VertexBlock> {
        (0..if self.has_one_block { 1 } else { self.block_count() }).map(|at| self.polygon.block(8 * at))
    }

    #[inline(always)]
    pub fn edge(self, at: usize) -> [Vec2; 2] {
        self.polygon.edge(if self.has_one_block { at % 8 } else { at })
    }

    #[inline(always)]
    pub fn around(self, at: usize) -> SupportPoint {
        let ([vertex, next], before) = (self.edge(at), self.before(at));
        SupportPoint { vertex, neighbours: [self.edge(before)[0], next], edges: [before, at] }
    }
}

impl Deref for PolygonLanes<'_> {
    type Target = ConvexPolygon;

    #[inline(always)]
    fn deref(&self) -> &ConvexPolygon {
        self.polygon
    }
}

impl Select<bool> for PolygonLanes<'_> {
    #[inline(always)]
    fn select(condition: bool, a: Self, b: Self) -> Self {
        Self { polygon: select(condition, a.polygon, b.polygon), has_one_block: a.has_one_block & b.has_one_block }
    }
}

impl Support for PolygonLanes<'_> {
    #[inline(always)]
    fn core(&self) -> ConvexCore<'_> {
        ConvexCore::of_polygon(self.polygon)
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
        self.around(argmin!(self, |block| heights(simd, block, origin, -direction)).1)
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
    fn best_face<S: Simd, O: Support>(self, simd: S, other: O, score: impl FaceScore) -> Face {
        if let Some(other) = other.as_polygon().filter(|other| !self.has_one_block && self.len().min(other.len()) > 16)
        {
            return best_face_by_calipers(self.polygon, other.polygon, score);
        }
        let (least, at) = argmin!(self, |block| {
            let [from, to] = block.edges(simd);
            let outward = (to - from).right();
            // Two running minima halve the wait for the last.
            let mut heights = [from.x.constant(f64::INFINITY); 2];
            other.each_vertex(
                #[inline(always)]
                |vertex| heights = [heights[1], (vertex.splat(from.x) - from).dot(outward).fast_min(heights[0])],
            );
            let height = heights[0].fast_min(heights[1]);
            // Between two polygons, the caller's one branch on both scores is mispredicted less often than two here.
            if !O::HAS_FACES && score.ends_search(height, outward) {
                return Face { score: f64::INFINITY, ..Face::NONE };
            }
            -score.score(height, outward)
        });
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
    fn as_polygon(&self) -> Option<PolygonLanes<'_>> {
        Some(*self)
    }
}

#[inline(always)]
fn heights<S: Simd>(simd: S, block: &VertexBlock, origin: Vec2, direction: Vec2) -> F64x8<S> {
    let vertices = block.vertices(simd);
    (vertices - origin.splat(vertices.x)).dot(direction.splat(vertices.x))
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
