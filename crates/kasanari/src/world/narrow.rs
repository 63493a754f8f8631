//! The shape tests on the pairs of bodies whose boxes meet, a batch at a time.
//!
//! Circles go through SIMD lanes. The other pairs are sorted by their kinds, so that each test takes the same
//! branches as the one before.

use alloc::vec::Vec;

use fearless_simd::Simd;

use super::bodies::{Bodies, MOST_BODIES};
use super::pair_list::Entry;
use crate::broad::{Buckets, Candidates, MOST_AT_ONCE};
use crate::exact::point_gap;
use crate::kernel::{FilterResult, Relation};
use crate::math::{Aabb, Float, Lanes, Mask as _, Real, set_bits, with_simd};
use crate::rounding::circle_from_box_error;

/// The other pairs wait until they are this many, so that there are long runs of each kind.
const MOST_WAITING: usize = 768;

const INDEX: u64 = MOST_BODIES as u64 - 1;

/// Room for the tests.
#[derive(Debug, Default)]
pub struct NarrowPhase {
    /// Two kinds and then the two bodies, in 6, 29 and 29 bits.
    waiting: Vec<u64>,
    by_kind: Vec<[u32; 2]>,
    buckets: Buckets,
}

pub fn relate<T: Real>(bodies: &Bodies<T>, [a, b]: [u32; 2]) -> Relation {
    if bodies.share_group(a, b) {
        Relation::Apart
    } else {
        bodies.placed[a as usize].relate_parts(&bodies.placed[b as usize])
    }
}

impl NarrowPhase {
    /// Adds the pairs that meet to `found`, now or by [`finish`](Self::finish).
    pub fn test<T: Real>(&mut self, bodies: &Bodies<T>, candidates: &Candidates<T>, found: &mut Vec<u64>) {
        with_simd!(simd => self.test_circles::<_, T::Wide<_>>(simd, bodies, candidates, found));
        if self.waiting.len() > MOST_WAITING {
            self.finish(bodies, found);
        }
    }

    #[inline(always)]
    fn test_circles<S: Simd, L: Lanes<S>>(
        &mut self,
        simd: S,
        bodies: &Bodies<L::Element>,
        candidates: &Candidates<L::Element>,
        found: &mut Vec<u64>,
    ) {
        // Each pair is written, and overwritten by the next unless it is kept: no branch to miss.
        let (start, mut kept) = (found.len(), 0);
        found.resize(start + candidates.len, 0);
        let entries = &mut found[start..];
        for (step, pairs) in candidates.items[..candidates.len].chunks(L::WIDTH).enumerate() {
            let [first, second] = &candidates.boxes;
            let at = step * L::WIDTH % MOST_AT_ONCE;
            let result =
                circles_by_their_boxes(Aabb::<L>::gathered(simd, &first[at..]), Aabb::gathered(simd, &second[at..]));
            let (used, mut circles) = ((1 << pairs.len()) - 1, u32::MAX);
            if !bodies.are_lone_circles() {
                for (lane, &[a, b]) in pairs.iter().enumerate() {
                    circles ^= u32::from((bodies.kind(a) | bodies.kind(b) != 0) | bodies.share_group(a, b)) << lane;
                }
            }
            let mut overlapping = result.overlapping.bits() & circles;
            for lane in set_bits(!(overlapping | result.apart.bits() & circles) & used) {
                let [a, b] = pairs[lane].map(|body| u64::from(bodies.kind(body)) << 32 | u64::from(body));
                let (a, b) = (a.min(b), a.max(b));
                self.waiting.push((a >> 32) << 61 | (b >> 32) << 58 | (a & INDEX) << 29 | b & INDEX);
            }
            for &pair in pairs {
                entries[kept] = Entry::new(pair, Relation::Overlapping).0;
                kept += (overlapping & 1) as usize;
                overlapping >>= 1;
            }
        }
        found.truncate(start + kept);
    }

    /// Tests the pairs that are still waiting.
    pub fn finish<T: Real>(&mut self, bodies: &Bodies<T>, found: &mut Vec<u64>) {
        if self.waiting.is_empty() {
            return;
        }
        self.by_kind.resize(self.waiting.len(), [0; 2]);
        let put = |at: usize, pair: &u64| self.by_kind[at] = [(pair >> 29 & INDEX) as u32, (pair & INDEX) as u32];
        self.buckets.distribute(core::iter::once(&self.waiting[..]), 6, |pair| (pair >> 58) as usize, put);
        self.waiting.clear();
        let mut len = found.len();
        found.resize(len + self.by_kind.len(), 0);
        for run in self.by_kind.chunks(32) {
            bodies.prefetch(run.as_flattened());
            for &pair in run {
                let relation = relate(bodies, pair);
                found[len] = Entry::new(pair, relation).0;
                len += usize::from(relation != Relation::Apart);
            }
        }
        found.truncate(len);
    }
}

/// The filter on two circles from their rounded boxes, which are at hand while the circles are far off in memory. What
/// holds for circles that are larger and smaller by the error of that holds for the true ones.
#[inline(always)]
fn circles_by_their_boxes<T: Real, F: Float<Element = T>>(a: Aabb<F>, b: Aabb<F>) -> FilterResult<F::Mask> {
    let error = circle_from_box_error(a.union(b).max_norm());
    let (own, other) = (a.size().x * error.constant(0.5), b.size().x * error.constant(0.5));
    let centers = [a.center(), b.center()];
    FilterResult {
        apart: point_gap::estimate(centers, [own, other, error]).signs().positive,
        overlapping: point_gap::estimate(centers, [own, other, -error]).signs().negative & error.less_than(own + other),
    }
}
