//! One shape against many.

mod columns;
mod filter;

use alloc::vec::Vec;
use core::fmt;
use core::ops::ControlFlow::{self, Break, Continue};

pub use columns::BatchShape;
use columns::{Row, shape_in};
use filter::{BlockResult, filter};

use super::{Geometry, Relation};
use crate::math::{Real, set_bits};
use crate::shape::View;

/// Shapes are stored in blocks of this many, one for each bit of a result.
const BLOCK: usize = 64;
/// How many blocks share one SIMD dispatch.
const BLOCKS_AT_ONCE: usize = 8;

/// Many points, circles, segments, capsules or rects, laid out so that one shape is tested against them in SIMD lanes.
///
/// The answers are those of [`Geometry::relate`]. Every query reads every shape; for thousands of shapes and many
/// queries, a [`World`](crate::World) is quicker.
///
/// ```
/// use kasanari::prelude::*;
///
/// let circles = (0..100).map(|i| Circle::new([10.0 * i as f32, 0.0], 2.0));
/// let coins: Batch<Circle<f32>> = circles.collect::<Result<_, _>>()?;
/// let player = Rect::new([12.0, -5.0], [25.0, 5.0])?;
/// assert_eq!(coins.hits(&player), [(1, Relation::Touching), (2, Relation::Overlapping)]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Batch<S: BatchShape> {
    /// For each block, one row for each of the numbers that make a shape.
    rows: Vec<Row<S::Scalar>>,
    len: usize,
}

impl<T: Real, S: BatchShape<Scalar = T> + Geometry<T>> Batch<S> {
    /// An empty batch.
    pub fn new() -> Self {
        Self { rows: Vec::new(), len: 0 }
    }

    /// How many shapes it holds.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Adds a shape at the end.
    pub fn push(&mut self, shape: S) {
        if self.len.is_multiple_of(BLOCK) {
            self.rows.resize(self.rows.len() + S::COUNT, Row([T::ZERO; BLOCK]));
        }
        self.len += 1;
        self.replace(self.len - 1, shape);
    }

    /// The shape at `index`.
    pub fn get(&self, index: usize) -> Option<S> {
        (index < self.len).then(|| shape_in(&self.rows[index / BLOCK * S::COUNT..], index))
    }

    /// Puts `shape` at `index` and returns what was there, or does nothing if `index` is past the end.
    pub fn replace(&mut self, index: usize, shape: S) -> Option<S> {
        let old = self.get(index)?;
        for (row, number) in self.rows[index / BLOCK * S::COUNT..][..S::COUNT].iter_mut().zip(shape.numbers()) {
            row.0[index % BLOCK] = number;
        }
        Some(old)
    }

    /// Removes and returns the shape at `index`, and moves the last one there.
    pub fn swap_remove(&mut self, index: usize) -> Option<S> {
        let removed = self.replace(index, self.get(self.len.checked_sub(1)?)?)?;
        self.len -= 1;
        self.rows.truncate(self.len.div_ceil(BLOCK) * S::COUNT);
        Some(removed)
    }

    /// Removes every shape, and keeps the memory.
    pub fn clear(&mut self) {
        self.rows.clear();
        self.len = 0;
    }

    /// The shapes in order.
    pub fn iter(&self) -> impl Iterator<Item = S> {
        (0..self.len).filter_map(|index| self.get(index))
    }

    /// How many of the shapes touch or overlap `shape`.
    pub fn count(&self, shape: &impl Geometry<T>) -> usize {
        let mut count = 0;
        let _ = self.scan(shape.view(), |_, meeting, _| {
            count += meeting.count_ones() as usize;
            Continue(())
        });
        count
    }

    /// Whether any of the shapes touches or overlaps `shape`.
    pub fn any(&self, shape: &impl Geometry<T>) -> bool {
        self.scan(shape.view(), |_, meeting, _| if meeting == 0 { Continue(()) } else { Break(()) }).is_break()
    }

    /// Calls `visit` with the index and the relation of each shape that is not apart from `shape`, in order.
    pub fn for_each_hit(&self, shape: &impl Geometry<T>, mut visit: impl FnMut(usize, Relation)) {
        let _ = self.scan(shape.view(), |first, meeting, touching| {
            for lane in set_bits(meeting) {
                visit(first + lane, Relation::of_rank(2 - (touching >> lane & 1) as u8));
            }
            Continue(())
        });
    }

    /// What [`for_each_hit`](Self::for_each_hit) visits, as a new list.
    pub fn hits(&self, shape: &impl Geometry<T>) -> Vec<(usize, Relation)> {
        let mut hits = Vec::new();
        self.for_each_hit(shape, |index, relation| hits.push((index, relation)));
        hits
    }

    /// For each block, gives the first index, a bit for each that meets `query`, and one for each that touches.
    #[inline(always)]
    fn scan(&self, query: View<T>, mut receive: impl FnMut(usize, u64, u64) -> ControlFlow<()>) -> ControlFlow<()> {
        let mut results = [BlockResult::default(); BLOCKS_AT_ONCE];
        for (chunk, rows) in self.rows.chunks(BLOCKS_AT_ONCE * S::COUNT).enumerate() {
            if const { S::COUNT % 2 == 0 } && query.radius == T::ZERO {
                filter::<S, true>(rows, &query, &mut results);
            } else {
                filter::<S, false>(rows, &query, &mut results);
            }
            let blocks = rows.chunks_exact(S::COUNT).zip(&mut results);
            for (first, (rows, block)) in (BLOCKS_AT_ONCE * BLOCK * chunk..).step_by(BLOCK).zip(blocks) {
                let used = u64::MAX >> (BLOCK - (self.len - first).min(BLOCK));
                let open = !(block.apart | block.overlapping | block.touching) & used;
                if open != 0 {
                    block.settle::<T, S>(rows, open, &query);
                }
                receive(first, (block.overlapping | block.touching) & used, block.touching)?;
            }
        }
        Continue(())
    }
}

impl<T: Real, S: BatchShape<Scalar = T> + Geometry<T>> Default for Batch<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Real, S: BatchShape<Scalar = T> + Geometry<T>> Extend<S> for Batch<S> {
    fn extend<I: IntoIterator<Item = S>>(&mut self, shapes: I) {
        shapes.into_iter().for_each(|shape| self.push(shape));
    }
}

impl<T: Real, S: BatchShape<Scalar = T> + Geometry<T>> FromIterator<S> for Batch<S> {
    fn from_iter<I: IntoIterator<Item = S>>(shapes: I) -> Self {
        let mut batch = Self::new();
        batch.extend(shapes);
        batch
    }
}

impl<T: Real, S: BatchShape<Scalar = T> + Geometry<T> + fmt::Debug> fmt::Debug for Batch<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
