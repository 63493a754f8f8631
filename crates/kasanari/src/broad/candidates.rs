//! From the bit masks of SIMD box tests to batches of pairs, with no branch on any test's result.

use crate::math::Real;

pub(crate) const MOST_AT_ONCE: usize = 128;
/// How many masks are unpacked together.
pub(super) const MASKS: usize = 64;

/// The results of up to 64 box tests, and the pair of slots that they count from.
pub(super) type Mask = (u64, SlotPair);

/// Two places where the caller keeps boxes, in one number, so that one addition moves both.
#[derive(Clone, Copy, Default)]
pub(super) struct SlotPair(u64);

impl SlotPair {
    pub const fn new(first: usize, second: usize) -> Self {
        Self(first as u64 | (second as u64) << 32)
    }

    pub fn get(self) -> [u32; 2] {
        [self.0 as u32, (self.0 >> 32) as u32]
    }
}

/// The pair that each bit of a mask stands for, from a formula in that bit.
macro_rules! offsets {
    (|$bit:ident| $pair:expr) => {
        &const {
            let (mut pairs, mut $bit) = ([SlotPair::new(0, 0); 64], 0);
            while $bit < 64 {
                (pairs[$bit], $bit) = ($pair, $bit + 1);
            }
            pairs
        }
    };
}
pub(super) use offsets;

pub(super) type Receiver<'a> = &'a mut dyn FnMut(&[SlotPair]);

/// A batch of them.
pub(super) struct SlotPairs {
    pairs: [SlotPair; MOST_AT_ONCE],
    len: usize,
}

impl SlotPairs {
    pub fn new() -> Self {
        Self { pairs: [SlotPair::default(); MOST_AT_ONCE], len: 0 }
    }

    /// Adds a pair for each bit of the first `count` masks, none of which is zero. `offsets` says which.
    #[inline(always)]
    pub fn unpack(&mut self, masks: &mut [Mask; MASKS], mut count: usize, offsets: &[SlotPair; 64], receive: Receiver) {
        // Each round takes one bit from every mask, and drops the masks that are spent.
        while count > 0 {
            if self.len + count > MOST_AT_ONCE {
                self.flush(receive);
            }
            let mut left = 0;
            for (at, pair) in self.pairs[self.len..][..count.min(MASKS)].iter_mut().enumerate() {
                let (bits, firsts) = masks[at];
                *pair = SlotPair(firsts.0 + offsets[bits.trailing_zeros() as usize % 64].0);
                let rest = bits & bits.wrapping_sub(1);
                masks[left % MASKS] = (rest, firsts);
                left += usize::from(rest != 0);
            }
            (self.len, count) = (self.len + count, left);
        }
    }

    #[inline(always)]
    pub fn push(&mut self, pair: SlotPair, receive: Receiver) {
        if self.len == MOST_AT_ONCE {
            self.flush(receive);
        }
        self.pairs[self.len] = pair;
        self.len += 1;
    }

    pub fn flush(&mut self, receive: Receiver) {
        receive(&self.pairs[..core::mem::take(&mut self.len)]);
    }
}

/// Pairs of items whose boxes meet.
pub(crate) struct Candidates<T> {
    pub items: [[u32; 2]; MOST_AT_ONCE],
    /// The [sides](crate::math::Aabb::sides) of the first boxes, and of the second ones.
    pub boxes: [[[T; 4]; MOST_AT_ONCE]; 2],
    pub len: usize,
}

impl<T: Real> Candidates<T> {
    pub(super) fn new() -> Self {
        Self { items: [[0; 2]; MOST_AT_ONCE], boxes: [[[T::ZERO; 4]; MOST_AT_ONCE]; 2], len: 0 }
    }

    /// Becomes the pairs in these slots that `keep` takes, with the items that it gives for them.
    #[inline]
    pub(super) fn fetch(
        &mut self,
        pairs: &[SlotPair],
        slot: impl Fn(u32) -> (u32, [T; 4]),
        keep: impl Fn([u32; 2]) -> (bool, [u32; 2]),
    ) {
        let mut len = 0;
        for [first, second] in pairs.iter().map(|pair| pair.get()) {
            let ((a, p), (b, q), at) = (slot(first), slot(second), len % MOST_AT_ONCE);
            let (is_kept, items) = keep([a, b]);
            (self.items[at], self.boxes[0][at], self.boxes[1][at]) = (items, p, q);
            len += usize::from(is_kept);
        }
        self.len = len;
    }
}
