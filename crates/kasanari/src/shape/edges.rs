//! Edges, one at a time and in packets of eight that are laid out for SIMD lanes.

use fearless_simd::Simd;
use smallvec::SmallVec;

use crate::math::{Aabb, F64x8, Float, Vec2, Vector};

/// In a simple polygon, an edge has length, and the inside on its left.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub ends: [Vec2; 2],
    /// In an outline, the position in `points` of the corner that it starts from, as they were given.
    pub number: u32,
}

impl Edge {
    #[inline]
    pub fn bounds(&self) -> Aabb {
        Aabb::between(self.ends[0], self.ends[1])
    }

    pub fn reversed(self) -> Self {
        Self { ends: [self.ends[1], self.ends[0]], ..self }
    }
}

/// Up to eight edges of an outline or a convex polygon. The lanes past them hold other parts of the same edges.
#[derive(Clone, Copy)]
pub(crate) struct EdgePacket<'a> {
    /// The x and the y of the starts, and of the ends.
    pub(super) columns: [&'a [f64; 8]; 4],
    /// An edge's number is its entry here, plus `first_number`.
    pub(super) numbers: &'a [u32; 8],
    pub(super) first_number: u32,
    pub len: usize,
}

impl EdgePacket<'_> {
    #[inline(always)]
    pub fn lanes<S: Simd>(self, simd: S) -> [Vector<F64x8<S>>; 2] {
        let [x, y, u, v] = self.columns;
        let Aabb { min: from, max: to } = Aabb::load(simd, [x, y, u, v]);
        [from, to]
    }

    #[inline]
    pub fn edge(self, lane: usize) -> Edge {
        let ([x, y, u, v], lane) = (self.columns, lane % 8);
        let ends = [Vector::new(x[lane], y[lane]), Vector::new(u[lane], v[lane])];
        Edge { ends, number: self.first_number + self.numbers[lane] }
    }

    /// Each [side](Aabb::sides) of the box of each lane.
    #[inline]
    pub fn boxes(self) -> [[f64; 8]; 4] {
        let [x, y, u, v] = self.columns;
        let side =
            |a: &[f64; 8], b: &[f64; 8], pick: fn(f64, f64) -> f64| core::array::from_fn(|lane| pick(a[lane], b[lane]));
        let (min, max) = (Float::fast_min, Float::fast_max);
        [side(x, u, min), side(y, v, min), side(x, u, max), side(y, v, max)]
    }

    /// One bit for each lane that holds an edge.
    pub fn used(self) -> u32 {
        (1 << self.len) - 1
    }
}

#[derive(Clone, Copy, Debug)]
struct Block {
    columns: [[f64; 8]; 4],
    numbers: [u32; 8],
}

/// A list of edges. The last is repeated to fill its packet.
#[derive(Clone, Debug, Default)]
pub(crate) struct EdgeList {
    blocks: SmallVec<[Block; 1]>,
    len: usize,
}

impl EdgeList {
    /// Becomes these edges, of which there is at least one, in the memory that it has.
    pub fn assign(&mut self, len: usize, edge: impl Fn(usize) -> Edge) {
        self.blocks.resize(len.div_ceil(8), Block { columns: [[0.0; 8]; 4], numbers: [0; 8] });
        for (at, Block { columns: [x, y, u, v], numbers }) in self.blocks.iter_mut().enumerate() {
            for lane in 0..8 {
                let Edge { ends: [from, to], number } = edge((8 * at + lane).min(len - 1));
                (x[lane], y[lane], u[lane], v[lane], numbers[lane]) = (from.x, from.y, to.x, to.y, number);
            }
        }
        self.len = len;
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn packet_count(&self) -> usize {
        self.len.div_ceil(8)
    }

    #[inline]
    pub fn packet(&self, at: usize) -> EdgePacket<'_> {
        let Block { columns: [x, y, u, v], numbers } = &self.blocks[at];
        EdgePacket { columns: [x, y, u, v], numbers, first_number: 0, len: (self.len - 8 * at).min(8) }
    }

    #[inline]
    pub fn get(&self, at: usize) -> Edge {
        self.packet(at / 8).edge(at)
    }

    pub fn iter(&self) -> impl Iterator<Item = Edge> {
        (0..self.len).map(|at| self.get(at))
    }
}
