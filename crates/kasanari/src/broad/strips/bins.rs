use alloc::vec::Vec;

use fearless_simd::Simd;

use super::layout::{MOST_STRIPS, Scale};
use super::{Layout, Unsuited};
use crate::math::{Aabb, Float, Lanes, Mask as _, Real, set_bits, with_simd};

/// Marks an item that began in an earlier strip. Two such items have met there.
pub(super) const CONTINUED: u32 = 1 << 31;

/// How many boxes have their strips worked out together.
const RUN: usize = 64;
const NO_BLOCK: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Record<T> {
    pub sides: [T; 4],
    pub item: u32,
}

/// The boxes in each strip. A strip is a chain of blocks, so that it need not be counted before it is filled.
#[derive(Debug, Default)]
pub(crate) struct Bins<T> {
    records: Vec<Record<T>>,
    /// For each strip, where in `records` its next one goes.
    ends: Vec<u32>,
    /// For each block, the one before it in its strip.
    earlier: Vec<u32>,
    /// The records in a block: a power of two.
    block: usize,
}

impl<T: Real> Bins<T> {
    /// Holds these boxes, whose items count up from `first`.
    pub fn fill(&mut self, layout: &Layout, boxes: &[Aabb<T>], first: usize) -> Result<(), Unsuited> {
        self.block = (boxes.len() / layout.strips / 4).next_power_of_two().clamp(32, 128);
        // Most boxes are in one strip. If they are in over three on average, the layout is of no use.
        for eighths in [9, 12, 24] {
            let room = boxes.len() * eighths / 8 + (layout.strips + 1) * self.block;
            if room > self.records.len() {
                // A world that grows a little in each frame must not pay for a copy in each.
                let room = room.max(self.records.len() * 33 / 32);
                self.records.reserve_exact(room - self.records.len());
                self.records.resize(room, Record::default());
            }
            self.earlier.clear();
            self.earlier.reserve(self.records.len() / self.block);
            self.earlier.resize(layout.strips, NO_BLOCK);
            self.ends.clear();
            self.ends.extend((0..layout.strips).map(|strip| (strip * self.block) as u32));
            if with_simd!(simd => self.try_to_fill(simd, layout.across(), boxes, first)).is_some() {
                return Ok(());
            }
        }
        Err(Unsuited)
    }

    /// `None` if the room runs out.
    #[inline(always)]
    fn try_to_fill<S: Simd>(&mut self, simd: S, scale: Scale<T>, boxes: &[Aabb<T>], first: usize) -> Option<()> {
        let (records, ends, block) = (&mut self.records[..], &mut self.ends[..], self.block);
        let (earlier, width) = (&mut self.earlier, T::Wide::<S>::WIDTH);
        let strip_of = |cell: T| cell.low_bits() as usize % MOST_STRIPS;
        let (mut sides, mut lows, mut highs) = ([[T::ZERO; 4]; RUN], [T::ZERO; RUN], [T::ZERO; RUN]);
        for (run, first) in boxes.chunks(RUN).zip((first as u32..).step_by(RUN)) {
            for (sides, bounds) in sides.iter_mut().zip(run) {
                *sides = bounds.sides();
            }
            let (mut present, mut tall) = (0, 0);
            for at in (0..RUN / width).map(|step| step * width) {
                let Aabb { min, max } = Aabb::<T::Wide<S>>::gathered(simd, &sides[at..]);
                let (low, high) = (scale.splat(min.y).cell(min.y), scale.splat(max.y).cell(max.y));
                low.store(&mut lows[at..][..width]);
                high.store(&mut highs[at..][..width]);
                present |= u64::from(min.y.at_most(max.y).bits()) << at;
                tall |= u64::from(low.less_than(high).bits()) << at;
            }
            present &= u64::MAX >> (RUN - run.len());
            macro_rules! push {
                ($strip:expr, $at:expr, $flag:expr) => {
                    let end = &mut ends[$strip];
                    records[*end as usize] = Record { sides: sides[$at % RUN], item: (first + $at as u32) | $flag };
                    *end += 1;
                    if *end as usize & (block - 1) == 0 {
                        *end = add_block(records, earlier, block, *end)?;
                    }
                };
            }
            for at in set_bits(present) {
                push!(strip_of(lows[at % RUN]), at, 0);
            }
            for at in set_bits(tall & present) {
                for strip in strip_of(lows[at % RUN])..strip_of(highs[at % RUN]) {
                    push!(strip + 1, at, CONTINUED);
                }
            }
        }
        Some(())
    }

    /// The records of a strip, block by block.
    pub(super) fn blocks(&self, strip: usize) -> impl Iterator<Item = &[Record<T>]> + Clone {
        let (end, shift) = (self.ends[strip] as usize, self.block.ilog2());
        let earlier =
            |&block: &usize| Some(self.earlier[block]).filter(|&block| block != NO_BLOCK).map(|at| at as usize);
        // Blocks are handed out in order, so only the last of a strip is cut short by its end.
        core::iter::successors(Some(end >> shift), earlier)
            .map(move |block| &self.records[block << shift..end.min((block + 1) << shift)])
    }
}

/// Follows the block that is full up to `end` with a new one, if there is room, and returns its start.
#[cold]
fn add_block<T>(records: &[Record<T>], earlier: &mut Vec<u32>, block: usize, end: u32) -> Option<u32> {
    let start = earlier.len() * block;
    prefetched(records.get(start..start + block)?);
    earlier.push((end - 1) >> block.ilog2());
    Some(start as u32)
}

/// Reads from each cache line, as memory serves reads side by side, and scattered writes one by one. Returns the
/// length.
pub(super) fn prefetched<T>(records: &[Record<T>]) -> usize {
    let step = 64 / size_of::<Record<T>>();
    core::hint::black_box(records.iter().step_by(step).fold(0, |bits, record| bits ^ record.item));
    records.len()
}
