//! All pairs of items whose boxes meet.
//!
//! The descent goes level by level over flat lists of node pairs. Each pair is 64 box tests into one bit mask, and
//! no branch depends on a test's result.

use alloc::vec::Vec;

use fearless_simd::Simd;

use super::{Link, NONE, Tree};
use crate::math::Real;
use crate::math::simd::with_simd;

/// How many node pairs are opened at once: few enough that their nodes stay in the first cache.
const CHUNK: usize = 64;
/// How many pairs are handed on at once, at most.
const BATCH: usize = 512;

/// The pairs of leaves that meet, each leaf with itself included.
#[derive(Clone, Debug, Default)]
pub(crate) struct LeafPairs {
    pub pairs: Vec<[u32; 2]>,
    next: Vec<[u32; 2]>,
}

impl<T: Real> Tree<T> {
    pub fn find_leaf_pairs(&self, found: &mut LeafPairs) {
        let LeafPairs { pairs, next } = found;
        pairs.clear();
        pairs.push([self.root.0; 2]);
        let mut levels = 0;
        while pairs.first().is_some_and(|pair| !Link(pair[0]).is_leaf()) {
            next.clear();
            self.open_pairs(pairs, true, &mut |batch| next.extend_from_slice(batch));
            core::mem::swap(pairs, next);
            levels += 1;
        }
        debug_assert!(levels < 32 && pairs.iter().all(|pair| pair[0] != NONE));
    }

    /// Hands on, in batches, the pairs of items that meet within these pairs of leaves.
    pub fn item_pairs(&self, leaf_pairs: &[[u32; 2]], receive: &mut dyn FnMut(&[[u32; 2]])) {
        self.open_pairs(leaf_pairs, false, receive);
    }

    /// Replaces each pair of nodes by the pairs of their children that meet.
    fn open_pairs(&self, pairs: &[[u32; 2]], with_selves: bool, receive: &mut dyn FnMut(&[[u32; 2]])) {
        // Of a node against itself, each pair once: row `i` keeps the lanes above `i`, and perhaps `i`.
        let triangle: u64 = if with_selves { 0x80c0_e0f0_f8fc_feff } else { 0x0080_c0e0_f0f8_fcfe };
        let mut batch = [[0; 2]; BATCH];
        let mut filled = 0;
        with_simd!(simd => for chunk in pairs.chunks(CHUNK) {
            let mut open = [(0u64, [0u32; 2]); CHUNK];
            let mut count = 0;
            for &[a, b] in chunk {
                let nodes = [Link(a).index(), Link(b).index()];
                let meeting = self.meeting_lanes(simd, nodes) & if a == b { triangle } else { u64::MAX };
                open[count % CHUNK] = (meeting, [nodes[0] as u32, nodes[1] as u32]);
                count += usize::from(meeting != 0);
            }
            // Each round takes one bit from every mask, and drops the masks that are spent.
            while count > 0 {
                if filled + count > BATCH {
                    receive(&batch[..filled]);
                    filled = 0;
                }
                let mut left = 0;
                for at in 0..count {
                    let (meeting, [a, b]) = open[at % CHUNK];
                    let bit = meeting.trailing_zeros() as usize & 63;
                    let children = [self.nodes[a as usize].children[bit / 8], self.nodes[b as usize].children[bit % 8]];
                    batch[(filled + at) % BATCH] = children;
                    let rest = meeting & meeting.wrapping_sub(1);
                    open[left % CHUNK] = (rest, [a, b]);
                    left += usize::from(rest != 0);
                }
                (filled, count) = (filled + count, left);
            }
        });
        receive(&batch[..filled]);
    }

    /// Bit `8i + j` says that lane `i` of the first node meets lane `j` of the second, and that their tags pair.
    #[inline(always)]
    fn meeting_lanes<S: Simd>(&self, simd: S, [a, b]: [usize; 2]) -> u64 {
        let (rows, columns) = (&self.nodes[a], &self.nodes[b]);
        let mut meeting = 0;
        for row in 0..8 {
            meeting |= u64::from(columns.meeting(simd, rows.get(row))) << (8 * row);
        }
        if let (Some(rows), Some(columns)) = (self.tags.get(a), self.tags.get(b)) {
            let mut pairing = 0;
            for row in 0..8 {
                pairing |= u64::from(columns.pairing(simd, rows.get(row))) << (8 * row);
            }
            meeting &= pairing;
        }
        meeting
    }
}
