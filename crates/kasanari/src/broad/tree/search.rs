//! Searches of one tree, and of one tree against another. All of them err towards visiting an item.

use fearless_simd::prelude::*;
use fearless_simd::{mask32x8, u32x8};

use super::probe::{DistanceProbe, Probe};
use super::{Link, Node, Tree};
use crate::broad::CollisionFilter;
use crate::math::{Aabb, Lanes, Mask as _, Real, set_bits, with_simd};

type Receiver<'a> = &'a mut dyn FnMut(&[u32]) -> bool;

/// What a search finds: items, or the leaves of a packed tree that has more than one, by their numbers.
pub(crate) const ITEMS: bool = false;
pub(crate) const LEAVES: bool = true;

/// A node is at least half full when it is made, and a tree is built anew before it has had more insertions than
/// it has items, so 2^29 items take at most 16 levels.
const MOST_LEVELS: usize = 16;
/// Opening the deepest node next adds at most seven links a level.
const DEEPEST: usize = 7 * MOST_LEVELS;
/// A visit goes by levels until it has written this many links.
const BY_LEVELS: usize = 32;

impl<T: Real> Tree<T> {
    /// One bit for each lane of a node that may hold what `filter` looks for.
    #[inline(always)]
    fn wanted<S: Simd>(&self, simd: S, node: usize, wanted: SearchFilter) -> u32 {
        match (wanted, self.filters.get(node)) {
            (SearchFilter::On(layers), Some(filters)) => filters.on(simd, layers),
            (SearchFilter::PairsWith(filter), Some(filters)) => filters.pairing(simd, filter),
            _ => 0xff,
        }
    }

    /// Whether the children of a node are what a search finds. A tree that was packed has a child in each first lane.
    fn is_last(finds_leaves: bool, link: Link, node: &Node<T>) -> bool {
        if finds_leaves { Link(node.children[0]) } else { link }.is_leaf()
    }

    /// Visits the items whose boxes meet `area`, in no set order, until `visit` returns true. Returns whether it did.
    pub fn any_item(&self, area: Aabb<T>, wanted: SearchFilter, mut visit: impl FnMut(u32) -> bool) -> bool {
        self.any_batch(ITEMS, &area, wanted, &mut |items| items.iter().any(|&item| visit(item)))
    }

    /// Going by levels, no branch depends on a box, and the nodes of a level are fetched from memory side by side.
    ///
    /// `receive` returns true to end the search. Returns whether it did.
    #[inline(never)]
    pub fn any_batch(&self, finds_leaves: bool, area: &Aabb<T>, wanted: SearchFilter, receive: Receiver) -> bool {
        with_simd!(simd => {
            let (mut links, mut items) = ([self.root.0; BY_LEVELS + DEEPEST], [0; 48]);
            let (area, mut head, mut tail, mut count) = (*area, 0, 1, 0);
            while head < tail {
                let link = if tail < BY_LEVELS {
                    head += 1;
                    Link(links[head - 1])
                } else {
                    tail -= 1;
                    Link(links[tail])
                };
                let node = &self.nodes[link.index()];
                let lanes = node.meeting(simd, area) & self.wanted(simd, link.index(), wanted);
                if !Self::is_last(finds_leaves, link, node) {
                    tail += node.list_children(simd, lanes, &mut links[tail..]);
                    continue;
                }
                count += node.list_items(simd, lanes, &mut items[count..]);
                if count + 8 > items.len() && receive(&items[..core::mem::take(&mut count)]) {
                    return true;
                }
            }
            receive(&items[..count])
        })
    }

    /// Visits the items within `limit`, roughly best first, each with its rank cut to 17 bits or more. Each visit
    /// returns the new limit; a negative one ends the search.
    #[inline(never)]
    pub fn search<P: Probe<T>>(
        &self,
        finds_leaves: bool,
        probe: &P,
        wanted: SearchFilter,
        mut limit: T,
        visit: &mut dyn FnMut(u32, T) -> T,
    ) {
        with_simd!(simd => {
            // A key is a rank, rounded down, with its lane in the low bits: so one reduction finds the best lane.
            let (lanes, spent) = (u32x8::from_fn(simd, |lane| lane as u32), u32x8::splat(simd, u32::MAX));
            let last_key = |limit: T| P::cutoff(limit).abs().high_bits() | 7;
            // The nodes above that have lanes left to try, and the keys of those.
            let (mut links, mut keys_above, mut depth) = ([self.root; MOST_LEVELS], [spent; MOST_LEVELS], 0);
            let (mut link, mut last) = (self.root, last_key(limit));
            'down: loop {
                let (ranks, within) = probe.ranks(self.nodes[link.index()].boxes(simd), limit);
                let open = within.bits() & self.wanted(simd, link.index(), wanted);
                let all_keys = T::high_bits_of::<_>(ranks) & 0x7fff_fff8 | lanes;
                let mut keys = mask32x8::from_bitmask(simd, open.into()).select(all_keys, spent);
                loop {
                    while !keys.simd_le(last).any_true() {
                        let Some(above) = usize::checked_sub(depth, 1) else { return };
                        (link, keys, depth) = (links[above % MOST_LEVELS], keys_above[above % MOST_LEVELS], above);
                    }
                    let best = keys.reduce_min();
                    let child = self.nodes[link.index()].children[best as usize % 8];
                    keys = keys.simd_eq(best).select(spent, keys);
                    if !(if finds_leaves { Link(child) } else { link }).is_leaf() {
                        (links[depth], keys_above[depth]) = (link, keys);
                        depth += usize::from(keys.simd_le(last).any_true());
                        link = Link(child);
                        continue 'down;
                    }
                    limit = visit(Link(child).index() as u32, T::from_high_bits(best & !7));
                    if limit < T::ZERO {
                        return;
                    }
                    last = last_key(limit);
                }
            }
        })
    }

    /// As [`search`](Self::search), for the pairs of an item of each tree whose boxes are within `limit`.
    pub fn search_pairs(&self, finds_leaves: bool, other: &Self, limit: T, visit: &mut dyn FnMut(u32, u32) -> T) {
        PairSearch { trees: [self, other], finds_leaves, limit, visit }.descend([self.root, other.root]);
    }
}

struct PairSearch<'a, T> {
    trees: [&'a Tree<T>; 2],
    finds_leaves: bool,
    limit: T,
    visit: &'a mut dyn FnMut(u32, u32) -> T,
}

impl<T: Real> PairSearch<'_, T> {
    /// Opens the larger of two nodes, and takes its children nearest first.
    fn descend(&mut self, links: [Link; 2]) {
        let nodes = [&self.trees[0].nodes[links[0].index()], &self.trees[1].nodes[links[1].index()]];
        if links[0].is_leaf() && links[1].is_leaf() {
            if self.finds_leaves {
                self.limit = (self.visit)(links[0].index() as u32, links[1].index() as u32);
                return;
            }
            for row in set_bits(nodes[0].within(nodes[1].bounds(), self.limit).1) {
                for column in set_bits(nodes[1].within(nodes[0].get(row), self.limit).1) {
                    if self.limit >= T::ZERO {
                        self.limit = (self.visit)(nodes[0].children[row % 8], nodes[1].children[column % 8]);
                    }
                }
            }
            return;
        }
        let bounds = [nodes[0].bounds(), nodes[1].bounds()];
        let first_is_larger = bounds[0].half_perimeter() > bounds[1].half_perimeter();
        let open = usize::from(!links[1].is_leaf() && (links[0].is_leaf() || !first_is_larger));
        let (ranks, mut left) = nodes[open].within(bounds[1 - open], self.limit);
        while let Some(lane) = set_bits(left).reduce(|a, b| if ranks[b % 8] < ranks[a % 8] { b } else { a })
            && self.limit >= T::ZERO
            && ranks[lane] <= DistanceProbe::cutoff(self.limit)
        {
            let child = Link(nodes[open].children[lane]);
            self.descend(if open == 0 { [child, links[1]] } else { [links[0], child] });
            left ^= 1 << lane;
        }
    }
}

impl<T: Real> Node<T> {
    /// The squared distance of each lane from `area`, and a bit for those within `limit`.
    fn within(&self, area: Aabb<T>, limit: T) -> ([T; 8], u32) {
        with_simd!(simd => {
            let ((lanes, within), mut ranks) = (DistanceProbe(area).ranks(self.boxes(simd), limit), [T::ZERO; 8]);
            lanes.store(&mut ranks);
            (ranks, within.bits())
        })
    }
}

/// Which items a search is after, by their layers. It sees every item of a tree that has no filters.
#[derive(Clone, Copy, Debug)]
pub(crate) enum SearchFilter {
    All,
    On(u32),
    PairsWith(CollisionFilter),
}
