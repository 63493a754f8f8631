//! The corners of any convex core, laid out for SIMD lanes.

use core::hint::select_unpredictable;

use fearless_simd::{Simd, f64x8};

use super::EdgePacket;
use crate::math::{Aabb, Lanes, Vec2, Vector};

/// The corners of a convex core. Each column repeats its first value up to a multiple of eight, and once more.
#[derive(Clone, Copy)]
pub struct Corners<'a> {
    pub(super) xs: &'a [f64],
    pub(super) ys: &'a [f64],
    pub(super) len: usize,
}

/// Room on the stack for the corners of a point, an edge or a box.
#[derive(Default)]
pub struct Quad {
    xs: [f64; 9],
    ys: [f64; 9],
}

impl Quad {
    #[inline(always)]
    pub fn segment(&mut self, a: Vec2, b: Vec2) -> Corners<'_> {
        self.hold([a, b, a, a], if a == b { 1 } else { 2 })
    }

    #[inline(always)]
    pub fn aabb(&mut self, bounds: Aabb<f64>) -> Corners<'_> {
        if bounds.overlaps(bounds) { self.hold(bounds.corners(), 4) } else { self.segment(bounds.min, bounds.max) }
    }

    #[inline(always)]
    fn hold(&mut self, [a, b, c, d]: [Vec2; 4], len: usize) -> Corners<'_> {
        self.xs = [a.x, b.x, c.x, d.x, a.x, a.x, a.x, a.x, a.x];
        self.ys = [a.y, b.y, c.y, d.y, a.y, a.y, a.y, a.y, a.y];
        Corners { xs: &self.xs, ys: &self.ys, len }
    }
}

impl<'a> Corners<'a> {
    /// The [distinct edges](Self::distinct_edges), without numbers.
    #[inline(always)]
    pub fn runs(self) -> impl Iterator<Item = EdgePacket<'a>> + Clone {
        let count = if self.len == 2 { 1 } else { self.len };
        (0..count).step_by(8).filter_map(move |first| {
            let eight = |column: &'a [f64], skip: usize| column.get(first + skip..)?.first_chunk::<8>();
            let columns = [eight(self.xs, 0)?, eight(self.ys, 0)?, eight(self.xs, 1)?, eight(self.ys, 1)?];
            Some(EdgePacket { columns, numbers: &[0; 8], len: (count - first).min(8) })
        })
    }
    #[inline(always)]
    pub fn len(self) -> usize {
        self.len
    }

    /// These or the others, with no branch.
    #[inline(always)]
    pub fn select_with(self, is_chosen: bool, other: Self) -> Self {
        let (xs, ys) =
            (select_unpredictable(is_chosen, self.xs, other.xs), select_unpredictable(is_chosen, self.ys, other.ys));
        Self { xs, ys, len: select_unpredictable(is_chosen, self.len, other.len) }
    }

    /// `at` may be `len`, which is the first corner again.
    #[inline(always)]
    pub fn get(self, at: usize) -> Vec2 {
        Vector::new(self.xs[at], self.ys[at])
    }

    #[inline(always)]
    pub fn edge(self, at: usize) -> [Vec2; 2] {
        [self.get(at), self.get(at + 1)]
    }

    #[inline(always)]
    pub fn after(self, at: usize) -> usize {
        select_unpredictable(at + 1 == self.len, 0, at + 1)
    }

    #[inline(always)]
    pub fn before(self, at: usize) -> usize {
        select_unpredictable(at == 0, self.len, at) - 1
    }

    #[inline(always)]
    pub fn iter(self) -> impl ExactSizeIterator<Item = Vec2> + DoubleEndedIterator + Clone {
        self.xs[..self.len].iter().zip(&self.ys[..self.len]).map(|(&x, &y)| Vector::new(x, y))
    }

    /// A segment has two edges, there and back, and a point has one of no length.
    #[inline(always)]
    pub fn edges(self) -> impl Iterator<Item = [Vec2; 2]> + Clone {
        (0..self.len).map(move |at| self.edge(at))
    }

    /// As [`edges`](Self::edges), with a segment once.
    #[inline(always)]
    pub fn distinct_edges(self) -> impl Iterator<Item = [Vec2; 2]> + Clone {
        self.edges().take(if self.len == 2 { 1 } else { self.len })
    }

    /// Visits the corners, and the padding that fills their last block of eight.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn each_padded(self, mut visit: impl FnMut(Vec2)) {
        for (xs, ys) in self.xs.as_chunks::<8>().0.iter().zip(self.ys.as_chunks::<8>().0) {
            for lane in 0..8 {
                visit(Vector::new(xs[lane], ys[lane]));
            }
        }
    }

    /// The first corner of each block of eight.
    #[inline(always)]
    pub fn blocks(self) -> impl Iterator<Item = usize> {
        (0..self.xs.len() / 8).map(|block| 8 * block)
    }

    /// The eight corners from `first` on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn lanes<S: Simd>(self, simd: S, first: usize) -> Vector<f64x8<S>> {
        Vector::new(Lanes::load(simd, &self.xs[first..]), Lanes::load(simd, &self.ys[first..]))
    }

    /// One bit for each lane of a block that is not padding.
    #[inline(always)]
    pub fn used_lanes(self, first: usize) -> u32 {
        (1 << (self.len - first).min(8)) - 1
    }
}
