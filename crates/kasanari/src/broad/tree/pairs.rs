//! All pairs of items whose boxes meet.
//!
//! The descent goes level by level over flat lists of node pairs. Each pair is 64 box tests into one bit mask, and
//! no branch depends on a test's result.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use fearless_simd::Simd;
use smallvec::SmallVec;

use super::{Link, Node, Tree};
use crate::broad::candidates::{Candidates, MASKS, Mask, SlotPair, SlotPairs, offsets};
use crate::math::{Aabb, Mask as _, Real, set_bits, with_simd};

/// A tree of up to this many nodes is taken to be in the cache.
const CACHED_NODES: usize = 3000;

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

        while pairs.first().is_some_and(|pair| !Link(pair[0]).is_leaf()) {
            next.clear();
            self.open_pairs(pairs, true, &mut |batch| {
                next.extend(batch.iter().map(|pair| pair.get().map(|slot| self.slot(slot).0)))
            });
            core::mem::swap(pairs, next);
        }
    }

    /// The child and the box in a slot, which is `8 · node + lane`.
    fn slot(&self, slot: u32) -> (u32, [T; 4]) {
        let (node, lane) = (&self.nodes[slot as usize / 8], slot as usize % 8);
        (node.children[lane], node.get(lane).sides())
    }

    /// Hands on, in batches, the items that meet within these pairs of leaves.
    pub fn item_pairs(&self, leaf_pairs: &[[u32; 2]], receive: &mut dyn FnMut(&Candidates<T>)) {
        let mut candidates = Candidates::new();
        self.open_pairs(leaf_pairs, false, &mut |pairs| {
            candidates.fetch(pairs, |slot| self.slot(slot), |items| (true, items));
            receive(&candidates);
        });
    }

    /// For a tree from [`pack_packets`](Self::pack_packets): whether `test` holds for all items whose boxes meet and
    /// that do not follow each other, the lower one first. It is also false if that takes more than `steps` to find
    /// out.
    pub fn all_distant_pairs(&self, mut steps: usize, mut test: impl FnMut(usize, usize) -> bool) -> bool {
        let mut pending: SmallVec<[[Link; 2]; 64]> = SmallVec::new();
        pending.push([self.root; 2]);
        while let Some([a, b]) = pending.pop() {
            let (rows, columns) = (&self.nodes[a.index()], &self.nodes[b.index()]);
            let mut meeting = with_simd!(simd => meeting_lanes(simd, rows, columns));
            meeting &= match (a == b, a.is_leaf()) {
                (true, true) => const { lanes_ahead::<T>(2) },
                (true, false) => const { lanes_ahead::<T>(0) },
                (false, true) if a.index() + 1 == b.index() => const { lanes_ahead::<T>(-6) },
                _ => u64::MAX,
            };
            let Some(left) = steps.checked_sub(meeting.count_ones() as usize) else { return false };
            steps = left;
            for [row, column] in set_bits(meeting).map(lane_pair::<T>) {
                let [first, second] = [rows.children[row % 8], columns.children[column % 8]];
                if !a.is_leaf() {
                    pending.push([Link(first), Link(second)]);
                } else if !test(first as usize, second as usize) {
                    return false;
                }
            }
        }
        true
    }

    /// Replaces each pair of nodes by the pairs of their slots that meet.
    fn open_pairs(&self, pairs: &[[u32; 2]], with_selves: bool, receive: &mut dyn FnMut(&[SlotPair])) {
        let (nodes, filters) = (&self.nodes[..], &self.filters[..]);
        // Of a node against itself, each pair once.
        let triangle = if with_selves { const { lanes_ahead::<T>(0) } } else { const { lanes_ahead::<T>(1) } };
        let offsets = offsets!(|bit| SlotPair::new(lane_pair::<T>(bit)[0], lane_pair::<T>(bit)[1]));
        let (mut slots, mut masks) = (SlotPairs::new(), [Mask::default(); MASKS]);
        with_simd!(simd => for chunk in pairs.chunks(MASKS) {
            if nodes.len() > CACHED_NODES {
                // A loop that does nothing else fetches the nodes from memory side by side.
                let touch = |bits: u32, &link: &u32| bits ^ nodes[Link(link).index()].touch();
                core::hint::black_box(chunk.as_flattened().iter().fold(0, touch));
            }
            let mut count = 0;
            for &[a, b] in chunk {
                let (rows, columns) = (&nodes[Link(a).index()], &nodes[Link(b).index()]);
                let mut meeting = meeting_lanes(simd, rows, columns) & select_unpredictable(a == b, triangle, u64::MAX);
                if !filters.is_empty() {
                    let (rows, columns) = (&filters[Link(a).index()], &filters[Link(b).index()]);
                    meeting &= rows.pairing_lanes(simd, columns, rows_a_step::<T>());
                }
                masks[count % MASKS] = (meeting, SlotPair::new(8 * Link(a).index(), 8 * Link(b).index()));
                count += usize::from(meeting != 0);
            }
            slots.unpack(&mut masks, count, offsets, receive);
        });
        slots.flush(receive);
    }
}

/// How many lanes of one node a SIMD step tests against all of another's.
const fn rows_a_step<T: Real>() -> usize {
    size_of::<f64>() / size_of::<T>()
}

/// The lane of each node that a bit of [`meeting_lanes`] stands for.
const fn lane_pair<T: Real>(bit: usize) -> [usize; 2] {
    let rows = rows_a_step::<T>();
    [bit / (8 * rows) * rows + bit % rows, bit / rows % 8]
}

/// The bits of the pairs of lanes whose column is at least `least` past their row.
const fn lanes_ahead<T: Real>(least: isize) -> u64 {
    let (mut bits, mut bit) = (0, 0);
    while bit < 64 {
        let [row, column] = lane_pair::<T>(bit);
        bits |= ((column as isize - row as isize >= least) as u64) << bit;
        bit += 1;
    }
    bits
}

/// One bit for each of the 64 pairs of lanes, set if their boxes meet.
#[inline(always)]
fn meeting_lanes<T: Real, S: Simd>(simd: S, rows: &Node<T>, columns: &Node<T>) -> u64 {
    let step = rows_a_step::<T>();
    let (columns, mut meeting): (Aabb<T::Wide<S>>, u64) = (columns.shuffled(simd, |lane| lane / step), 0);
    for first in 0..8 / step {
        let rows = rows.shuffled(simd, |lane| first * step + lane % step);
        meeting |= u64::from(columns.meets(rows).bits()) << (8 * step * first);
    }
    meeting
}
