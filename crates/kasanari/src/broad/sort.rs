//! Sorting with no branch on the keys.

use alloc::vec::Vec;
use core::iter::once;

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use crate::math::with_simd;

/// This many keys, and as many spare, fit in the second cache.
const CACHED_KEYS: usize = 1 << 15;

/// More keys than this are first split where they lie, which saves memory.
const MOST_SPARE: usize = 1 << 19;

/// One pass of a radix sort, with the memory that it keeps between uses.
#[derive(Clone, Debug, Default)]
pub(crate) struct Buckets(Vec<u32>);

impl Buckets {
    /// Gives `put` each value with its place in the order of the low `bits` of `digit`. Equal digits keep their order.
    #[inline(always)]
    pub fn distribute<'a, V: 'a>(
        &mut self,
        runs: impl Iterator<Item = &'a [V]> + Clone,
        bits: u32,
        digit: impl Fn(&V) -> usize,
        mut put: impl FnMut(usize, &V),
    ) {
        let mask = (1 << bits) - 1;
        self.0.clear();
        self.0.resize(mask + 1, 0);
        let starts = &mut self.0[..mask + 1];
        // With the mask taken from the length, the compiler drops the bounds checks.
        let Some(mask) = starts.len().checked_sub(1) else { return };
        for run in runs.clone() {
            run.iter().for_each(|value| starts[digit(value) & mask] += 1);
        }
        starts.iter_mut().fold(0, |total, count| total + core::mem::replace(count, total));
        for run in runs {
            for value in run {
                let start = &mut starts[digit(value) & mask];
                *start += 1;
                put(*start as usize - 1, value);
            }
        }
    }

    #[inline(never)]
    fn of_keys(&mut self, from: &[u64], to: &mut [u64], shift: u32, bits: u32) {
        self.distribute(once(from), bits, |key| (key >> shift) as usize, |at, &key| to[at] = key);
    }

    /// Sorts by the low `bits` of the high half. Returns whether the result is in `spare`.
    fn sort<'a>(&mut self, mut keys: &'a mut [u64], mut spare: &'a mut [u64], bits: u32) -> bool {
        // More buckets would cost more than the keys do.
        let passes = bits.div_ceil((keys.len().max(1).ilog2() + 2).min(11));
        let width = bits.div_ceil(passes.max(1));
        for pass in 0..passes {
            self.of_keys(keys, spare, 32 + pass * width, width);
            (keys, spare) = (spare, keys);
        }
        passes % 2 == 1
    }
}

/// A radix sort of keys, with the memory that it keeps between uses.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sorter {
    spare: Vec<u64>,
    buckets: Buckets,
}

impl Sorter {
    /// Sorts by the low `bits` of the high half, above which all keys agree. The order of keys that agree in it is not
    /// promised.
    pub fn sort(&mut self, keys: &mut [u64], bits: u32) {
        if keys.len() < 12 {
            return keys.sort_unstable();
        }
        if keys.len() > MOST_SPARE {
            let Some(bits) = bits.checked_sub(1) else { return };
            let mut low = 0;
            for at in 0..keys.len() {
                keys.swap(low, at);
                low += usize::from(keys[low] >> (32 + bits) & 1 == 0);
            }
            let (low, high) = keys.split_at_mut(low);
            self.sort(low, bits);
            return self.sort(high, bits);
        }
        if self.spare.len() < keys.len() {
            self.spare.reserve_exact((keys.len() * 9 / 8).min(MOST_SPARE) - self.spare.len());
            self.spare.resize(self.spare.capacity(), 0);
        }
        let spare = &mut self.spare[..keys.len()];
        if keys.len() <= 2 * CACHED_KEYS {
            if self.buckets.sort(keys, spare, bits) {
                keys.copy_from_slice(spare);
            }
            return;
        }
        // Memory keeps up with a few streams of writes. They split the keys into parts that are sorted in the cache.
        let top = ((keys.len() / CACHED_KEYS).ilog2() + 1).min(bits).min(6);
        let (low, mut start) = (bits - top, 0);
        self.buckets.of_keys(keys, spare, 32 + low, top);
        for part in 0..1 << top {
            let end = start + spare[start..].partition_point(|key| key >> (32 + low) & ((1 << top) - 1) == part);
            if !self.buckets.sort(&mut spare[start..end], &mut keys[start..end], low) {
                keys[start..end].copy_from_slice(&spare[start..end]);
            }
            start = end;
        }
    }
}

/// Sorts the first `len` of some distinct keys, and overwrites the rest. Each goes to the place that counts those
/// below it.
pub(crate) fn sort_few(keys: &mut [u32; 32], len: usize) {
    with_simd!(simd => {
        let unsorted = *keys;
        let (low, high) = (u32x16::from_slice(simd, &unsorted[..16]), u32x16::from_slice(simd, &unsorted[16..]));
        for &key in &unsorted[..len] {
            let below = (low.simd_lt(key).to_bitmask() | high.simd_lt(key).to_bitmask() << 16) & ((1 << len) - 1);
            keys[below.count_ones() as usize % 32] = key;
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_sorts_agree_with_the_standard_one() {
        let (mut random, mut sorter) = (fastrand::Rng::with_seed(1), Sorter::default());
        for (len, bits) in
            [0, 1, 7, 8, 32, 300, 80_000, 600_000].into_iter().flat_map(|len| [0, 3, 12, 29].map(|b| (len, b)))
        {
            let mut keys: Vec<u64> = (0..len).map(|_| random.u64(..1 << bits) << 32).collect();
            let mut expected = keys.clone();
            expected.sort();
            sorter.sort(&mut keys, bits);
            assert_eq!(keys, expected);
        }
        for len in 0..=32 {
            let mut keys: [u32; 32] = core::array::from_fn(|at| random.u32(..) << 5 | at as u32);
            let mut expected = keys[..len].to_vec();
            expected.sort();
            sort_few(&mut keys, len);
            assert_eq!(keys[..len], expected);
        }
    }
}
