//! The vertices of a convex polygon, laid out for SIMD lanes.

use alloc::vec::Vec;

use fearless_simd::Simd;

use super::EdgePacket;
use crate::math::{Aabb, F64x8, Lanes, Vec2, Vector, cold_path, select};

/// Distinct vertices that all turn left, with y up. One or two are a polygon that has collapsed.
///
/// Edge `i` runs from vertex `i` to the next. The default has none, and is only something to assign to.
#[derive(Clone, Debug, Default)]
#[repr(C)] // What a test reads first shares a cache line.
pub(crate) struct ConvexPolygon {
    len: u32,
    /// How far along each axis every vertex may move with the polygon still convex; zero if that is not known.
    pub(super) convexity_margin: f32,
    pub bounds: Aabb,
    /// Most polygons have only this block, and so need no allocation.
    first: VertexBlock,
    rest: Vec<VertexBlock>,
}

/// Eight vertices and the one after them, and so eight edges. Past the last vertex, the first is repeated.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct VertexBlock {
    xs: [f64; 9],
    ys: [f64; 9],
    /// One bit for each lane that is not such padding.
    pub used: u32,
}

impl VertexBlock {
    #[inline]
    pub fn vertex(&self, lane: usize) -> Vec2 {
        Vector::new(self.xs[lane], self.ys[lane])
    }

    #[inline(always)]
    pub fn vertices<S: Simd>(&self, simd: S) -> Vector<F64x8<S>> {
        Vector::new(Lanes::load(simd, &self.xs), Lanes::load(simd, &self.ys))
    }

    #[inline(always)]
    pub fn edges<S: Simd>(&self, simd: S) -> [Vector<F64x8<S>>; 2] {
        [self.vertices(simd), Vector::new(Lanes::load(simd, &self.xs[1..]), Lanes::load(simd, &self.ys[1..]))]
    }
}

impl ConvexPolygon {
    /// Up to this many vertices, trying them all in lanes beats a tree.
    pub const SMALL: usize = 32;

    /// Of the first `len` of these vertices. The rest repeat the first.
    #[inline]
    pub(super) fn of_quad([a, b, c, d]: [Vec2; 4], len: usize, bounds: Aabb) -> Self {
        let column = |a: f64, b: f64, c: f64, d: f64| [a, b, c, d, a, a, a, a, a];
        let (xs, ys) = (column(a.x, b.x, c.x, d.x), column(a.y, b.y, c.y, d.y));
        Self { len: len as u32, bounds, first: VertexBlock { xs, ys, used: (1 << len) - 1 }, ..Self::default() }
    }

    /// Takes these vertices unchecked, in the memory that it has.
    #[inline]
    pub(super) fn assign(&mut self, len: usize, vertex: impl Fn(usize) -> Vec2) {
        let first = vertex(0);
        let (mut bounds, mut next) = (Aabb::at(first), first);
        for (at, block) in self.blocks_for(len).enumerate() {
            let left = len - 8 * at;
            *block = VertexBlock { xs: [first.x; 9], ys: [first.y; 9], used: (1 << left.min(8)) - 1 };
            (block.xs[0], block.ys[0]) = (next.x, next.y);
            for lane in 1..left.min(9) {
                next = vertex(8 * at + lane);
                (block.xs[lane], block.ys[lane], bounds) = (next.x, next.y, bounds.union(Aabb::at(next)));
            }
        }
        (self.bounds, self.len, self.convexity_margin) = (bounds, len as u32, 0.0);
    }

    /// Takes the images of the vertices of `source` unchecked, likewise.
    #[inline]
    pub(super) fn assign_images(&mut self, source: &Self, map: impl Fn(Vec2) -> Vec2) {
        let mut bounds = [Aabb::empty(); 2];
        // Whole blocks, padding and all, make a loop that the compiler turns into SIMD.
        for (at, block) in self.blocks_for(source.len()).enumerate() {
            let from = source.block(8 * at);
            for lane in 0..9 {
                let point = map(from.vertex(lane));
                (block.xs[lane], block.ys[lane]) = (point.x, point.y);
                bounds[lane % 2] = bounds[lane % 2].union(Aabb::at(point));
            }
            block.used = from.used;
        }
        (self.bounds, self.len, self.convexity_margin) = (bounds[0].union(bounds[1]), source.len, 0.0);
    }

    #[inline]
    fn blocks_for(&mut self, len: usize) -> impl Iterator<Item = &mut VertexBlock> {
        if self.rest.len() != (len - 1) / 8 {
            cold_path();
            self.rest.resize((len - 1) / 8, VertexBlock::default());
        }
        core::iter::once(&mut self.first).chain(&mut self.rest)
    }

    pub fn len(&self) -> usize {
        self.len as usize
    }

    #[inline]
    pub fn is_small(&self) -> bool {
        self.len() <= Self::SMALL
    }

    #[inline]
    pub fn block_count(&self) -> usize {
        1 + self.rest.len()
    }

    /// The block that holds this vertex.
    pub fn block(&self, at: usize) -> &VertexBlock {
        if at < 8 { &self.first } else { &self.rest[at / 8 - 1] }
    }

    #[inline]
    pub fn vertex(&self, at: usize) -> Vec2 {
        self.block(at).vertex(at % 8)
    }

    #[inline(always)]
    pub fn edge(&self, at: usize) -> [Vec2; 2] {
        let block = self.block(at);
        [block.vertex(at % 8), block.vertex(at % 8 + 1)]
    }

    #[inline]
    pub fn after(&self, at: usize) -> usize {
        select(at + 1 == self.len(), 0, at + 1)
    }

    #[inline]
    pub fn before(&self, at: usize) -> usize {
        select(at == 0, self.len(), at) - 1
    }

    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vec2> + DoubleEndedIterator + Clone {
        (0..self.len()).map(|at| self.vertex(at))
    }

    /// A segment has two edges, there and back, and a point has one of no length.
    pub fn edges(&self) -> impl Iterator<Item = [Vec2; 2]> + Clone {
        (0..self.len()).map(|at| self.edge(at))
    }

    /// As [`edges`](Self::edges), with a segment once.
    pub fn distinct_edges(&self) -> impl Iterator<Item = [Vec2; 2]> + Clone {
        (0..if self.len() == 2 { 1 } else { self.len() }).map(|at| self.edge(at))
    }

    /// The distinct edges, a block at a time.
    pub fn packets(&self) -> impl Iterator<Item = EdgePacket<'_>> {
        (0..self.block_count()).map(|at| self.packet(at))
    }

    fn packet(&self, at: usize) -> EdgePacket<'_> {
        let VertexBlock { xs: xs @ [_, next_xs @ ..], ys: ys @ [_, next_ys @ ..], used } = self.block(8 * at);
        let ([xs @ .., _], [ys @ .., _]) = (xs, ys);
        let len = if self.len() == 2 { 1 } else { used.trailing_ones() as usize };
        let (columns, numbers) = ([xs, ys, next_xs, next_ys], &[0, 1, 2, 3, 4, 5, 6, 7]);
        EdgePacket { columns, numbers, first_number: 8 * at as u32, len }
    }
}
