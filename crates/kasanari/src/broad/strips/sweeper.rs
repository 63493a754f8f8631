use alloc::vec::Vec;
use core::cell::Cell;
use core::ops::Range;

use fearless_simd::Simd;

use super::bins::{Bins, CONTINUED, Record, prefetched};
use super::layout::Scale;
use super::{Layout, Unsuited};
use crate::broad::candidates::{MASKS, Mask, Receiver, SlotPair, SlotPairs, offsets};
use crate::broad::{Buckets, Candidates, CollisionFilter};
use crate::math::{Aabb, Float, Lanes, Mask as _, Real, set_bits, with_simd};

/// A block of boxes is tested against itself shifted by one place, by two, and so on: this many shifts to a mask.
const SHIFTS: usize = 4;
/// The boxes that reach farther than this many places go on one by one.
const FARTHEST_SHIFT: usize = 3 * SHIFTS;
/// Empty boxes after the last, so that no load needs a check of its own.
const PADDING: usize = 48;
/// How many tests of one box against a mask's worth of others, or pairs of layers that ignore each other, a strip may
/// take for each box in it and for each pair that it finds.
const PATIENCE: isize = 3;

/// Finds the pairs in one strip after another.
#[derive(Debug, Default)]
pub(crate) struct Sweeper<T> {
    buckets: Buckets,
    /// In order of the cells of their left sides.
    boxes: Vec<[T; 4]>,
    items: Vec<u32>,
    /// The same boxes, as a column for each side.
    columns: Vec<T>,
}

impl<T: Real> Sweeper<T> {
    /// Hands on, in batches, the pairs that begin in these strips and whose filters look for each other.
    pub fn sweep(
        &mut self,
        (layout, strips): (&Layout, Range<usize>),
        bins: &[Bins<T>],
        filters: &[CollisionFilter],
        receive: &mut dyn FnMut(&Candidates<T>),
    ) -> Result<(), Unsuited> {
        let (mut slots, mut candidates) = (SlotPairs::new(), Candidates::new());
        for strip in strips {
            let blocks = bins.iter().flat_map(|bins| bins.blocks(strip));
            let len: usize = blocks.clone().map(prefetched).sum();
            if len < 2 {
                continue;
            }
            let (scale, patience) = (self.sort(layout, blocks, len), Cell::new(PATIENCE * len as isize + 256));
            let (boxes, items) = (&self.boxes[..len], &self.items[..len]);
            let slot = |at: u32| (items[at as usize], boxes[at as usize]);
            let is_new = |[a, b]: [u32; 2]| (a & b & CONTINUED == 0, [a & !CONTINUED, b & !CONTINUED]);
            let mut hand_on = |pairs: &[SlotPair]| {
                if filters.is_empty() {
                    candidates.fetch(pairs, slot, is_new);
                } else {
                    candidates.fetch(pairs, slot, |pair| {
                        let (is_new, [a, b]) = is_new(pair);
                        (is_new & filters[a as usize].pairs_with(filters[b as usize]), [a, b])
                    });
                }
                patience.set(patience.get() + (PATIENCE + 1) * candidates.len as isize - pairs.len() as isize);
                receive(&candidates);
            };
            let strip = Strip { columns: &self.columns, len, scale, patience: &patience };
            with_simd!(simd => strip.sweep(simd, &mut slots, &mut hand_on))?;
        }
        Ok(())
    }

    /// Fills `boxes`, `items` and `columns`, and returns the cells that they are sorted by.
    #[inline(never)]
    fn sort<'a>(
        &mut self,
        layout: &Layout,
        blocks: impl Iterator<Item = &'a [Record<T>]> + Clone,
        len: usize,
    ) -> Scale<T> {
        let Self { buckets, boxes, items, columns } = self;
        let padded = len.next_multiple_of(16) + PADDING;
        if items.len() < padded {
            items.resize(padded, 0);
            boxes.resize(padded, [T::ZERO; 4]);
            columns.resize(4 * padded, T::ZERO);
        }
        let (scale, bits) = layout.along::<T>(len);
        let (sorted_boxes, sorted_items) = (&mut boxes[..len], &mut items[..len]);
        let put = |at: usize, record: &Record<T>| (sorted_boxes[at], sorted_items[at]) = (record.sides, record.item);
        let cell = |record: &Record<T>| scale.cell(record.sides[0]).low_bits() as usize;
        buckets.distribute(blocks, bits, cell, put);
        boxes[len..padded].fill(Aabb::empty().sides());
        with_simd!(simd => transpose::<_, T::Wide<_>>(simd, &boxes[..padded], columns));
        scale
    }
}

#[inline(always)]
fn transpose<S: Simd, L: Lanes<S>>(simd: S, boxes: &[[L::Element; 4]], columns: &mut [L::Element]) {
    let length = columns.len() / 4;
    for (block, boxes) in boxes.chunks_exact(L::WIDTH).enumerate() {
        for (column, side) in Aabb::<L>::gathered(simd, boxes).sides().into_iter().enumerate() {
            side.store(&mut columns[column * length + block * L::WIDTH..][..L::WIDTH]);
        }
    }
}

/// The sorted boxes of one strip.
struct Strip<'a, T> {
    columns: &'a [T],
    len: usize,
    scale: Scale<T>,
    patience: &'a Cell<isize>,
}

/// A stretch of each column.
struct Window<'a, T>([&'a [T]; 4]);

impl<T: Real> Window<'_, T> {
    #[inline(always)]
    fn boxes<S: Simd>(&self, simd: S, at: usize) -> Aabb<T::Wide<S>> {
        let [left, low, right, high] = self.0;
        Aabb::load(simd, [&left[at..], &low[at..], &right[at..], &high[at..]])
    }
}

impl<T: Real> Strip<'_, T> {
    #[inline(always)]
    fn window(&self, first: usize, len: usize) -> Window<'_, T> {
        let (length, columns) = (self.columns.len() / 4, &self.columns[first..]);
        let column = |side: usize| &columns[side * length..][..len];
        Window([column(0), column(1), column(2), column(3)])
    }

    /// Each box is tested against those after it, until one starts in a cell that it does not reach.
    #[inline(always)]
    fn sweep<S: Simd>(&self, simd: S, slots: &mut SlotPairs, receive: Receiver) -> Result<(), Unsuited> {
        let diagonal = offsets!(|bit| SlotPair::new(
            bit % T::Wide::<S>::WIDTH,
            bit % T::Wide::<S>::WIDTH + bit / T::Wide::<S>::WIDTH
        ));
        let (mut masks, mut count) = ([Mask::default(); MASKS], 0);
        let scale = self.scale.splat(T::Wide::<S>::broadcast(simd, T::ZERO));
        for first in (0..self.len).step_by(T::Wide::<S>::WIDTH) {
            let window = self.window(first, T::Wide::<S>::WIDTH + FARTHEST_SHIFT + 1);
            let own: Aabb<T::Wide<S>> = window.boxes(simd, 0);
            let (reach, mut going) = (scale.cell(own.max.x), 0);
            for round in 0..FARTHEST_SHIFT / SHIFTS {
                let (start, mut bits) = (1 + round * SHIFTS, 0);
                for shift in 0..SHIFTS {
                    bits |=
                        u64::from(own.meets(window.boxes(simd, start + shift)).bits()) << (shift * T::Wide::<S>::WIDTH);
                }
                masks[count % MASKS] = (bits, SlotPair::new(first, first + start));
                count += usize::from(bits != 0);
                going = scale.cell(window.boxes(simd, start + SHIFTS).min.x).at_most(reach).bits();
                if going == 0 {
                    break;
                }
            }
            if count + FARTHEST_SHIFT / SHIFTS > MASKS {
                slots.unpack(&mut masks, core::mem::take(&mut count), diagonal, receive);
            }
            if going != 0 {
                self.go_on(simd, first, going, slots, receive);
                (self.patience.get() >= 0).then_some(()).ok_or(Unsuited)?;
            }
        }
        slots.unpack(&mut masks, count, diagonal, receive);
        slots.flush(receive);
        Ok(())
    }

    /// Tests the boxes of a block that are still `going` against those beyond the farthest shift.
    #[inline(always)]
    fn go_on<S: Simd>(&self, simd: S, first: usize, going: u32, slots: &mut SlotPairs, receive: Receiver) {
        const STRIDE: usize = 32;
        for own in set_bits(going).map(|lane| first + lane) {
            let [left, low, right, high] = self.window(own, 1).0;
            let bounds =
                Aabb::of_sides([left[0], low[0], right[0], high[0]]).splat(T::Wide::<S>::broadcast(simd, T::ZERO));
            for start in (own + FARTHEST_SHIFT + 1..self.len).step_by(STRIDE) {
                let (window, mut bits) = (self.window(start, STRIDE + 1), 0);
                for step in 0..STRIDE / T::Wide::<S>::WIDTH {
                    bits |= bounds.meets(window.boxes(simd, step * T::Wide::<S>::WIDTH)).bits()
                        << (step * T::Wide::<S>::WIDTH);
                }
                for other in set_bits(bits) {
                    slots.push(SlotPair::new(own, start + other), receive);
                }
                self.patience.set(self.patience.get() - 1);
                if self.scale.cell(window.0[0][STRIDE]) > self.scale.cell(right[0]) {
                    break;
                }
            }
        }
    }
}
