//! Finding the pairs of bodies that meet: all of them, or those of a few bodies.

use alloc::vec::Vec;
use core::ops::Range;

use super::bit_set::BitSet;
use super::bodies::Bodies;
use super::index::Index;
use super::narrow::{NarrowPhase, relate};
use super::pair_list::{Entry, sort_entries};
use crate::broad::strips::{Bins, Layout, Sweeper, Unsuited};
use crate::broad::{LeafPairs, SearchFilter, Sorter, Tree};
use crate::math::Real;
use crate::query::Relation;

/// Fills an empty list with the entries of all pairs, in order.
pub type FindAll<T> = fn(&mut Finder<T>, &Bodies<T>, &mut Index<T>, &mut Vec<u64>);

/// Memory that is kept so that a steady frame allocates nothing. No result depends on it.
#[derive(Default)]
pub struct Finder<T> {
    searcher: Searcher<T>,
    /// One for each thread that fills them.
    pub bins: Vec<Bins<T>>,
    pub strips_rest: Rest,
    pub leaf_pairs: LeafPairs,
    pub edited: BitSet,
    found: Vec<u64>,
    /// Each thread's searcher, and what it has found.
    #[cfg(feature = "rayon")]
    pub shares: Vec<(Searcher<T>, Vec<u64>)>,
}

impl<T: Real> Clone for Finder<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T: Real> Finder<T> {
    pub fn find_all(&mut self, bodies: &Bodies<T>, index: &mut Index<T>, found: &mut Vec<u64>) {
        let in_strips = self.strips_rest.try_unless_resting(|| {
            let layout = Layout::of(&bodies.boxes)?;
            self.bins.resize_with(1, Bins::default);
            self.bins[0].fill(&layout, &bodies.boxes, 0)?;
            self.searcher.in_strips(bodies, (&layout, 0..layout.strips), &self.bins, found)
        });
        if !in_strips {
            let tree = index.get_for_pairs(bodies.items());
            tree.find_leaf_pairs(&mut self.leaf_pairs);
            self.searcher.in_leaves(bodies, tree, &self.leaf_pairs.pairs, found);
        }
    }

    /// The pairs of these bodies, in order. They are taken out of `self.edited`.
    pub fn find_edited(&mut self, bodies: &Bodies<T>, tree: &Tree<T>, edited: &[u32]) -> &[u64] {
        let Self { edited: waiting, found, searcher, .. } = self;
        found.clear();
        for &own in edited {
            if !waiting.set(own, false) {
                continue;
            }
            let wanted = SearchFilter::PairsWith(bodies.filter(own as usize));
            tree.any_item(bodies.boxes[own as usize], wanted, |other| {
                // Of two edited bodies, the later one finds the pair.
                if other != own && !waiting.has(other) {
                    let relation = relate(bodies, [own, other]);
                    found.push(Entry::new([own, other], relation).0);
                    found.truncate(found.len() - usize::from(relation == Relation::Apart));
                }
                false
            });
        }
        sort_entries(found, &mut searcher.sorter, bodies.boxes.len());
        found
    }
}

/// How many more searches go straight to the tree, because strips did not suit the bodies.
#[derive(Default)]
pub struct Rest(u32);

impl Rest {
    /// Returns whether `search` ran, and found all.
    pub fn try_unless_resting(&mut self, search: impl FnOnce() -> Result<(), Unsuited>) -> bool {
        let is_done = self.0 == 0 && search().is_ok();
        if !is_done {
            self.0 = self.0.checked_sub(1).unwrap_or(15);
        }
        is_done
    }
}

/// One thread's search. Each method replaces `found` by its entries, in order.
#[derive(Default)]
pub struct Searcher<T> {
    sweeper: Sweeper<T>,
    narrow: NarrowPhase,
    sorter: Sorter,
}

impl<T: Real> Searcher<T> {
    pub fn in_strips(
        &mut self,
        bodies: &Bodies<T>,
        strips: (&Layout, Range<usize>),
        bins: &[Bins<T>],
        found: &mut Vec<u64>,
    ) -> Result<(), Unsuited> {
        found.clear();
        let outcome = self
            .sweeper
            .sweep(strips, bins, bodies.items().filters, &mut |batch| self.narrow.test(bodies, batch, found));
        self.finish(bodies, found);
        outcome
    }

    pub fn in_leaves(&mut self, bodies: &Bodies<T>, tree: &Tree<T>, leaf_pairs: &[[u32; 2]], found: &mut Vec<u64>) {
        found.clear();
        tree.item_pairs(leaf_pairs, &mut |batch| self.narrow.test(bodies, batch, found));
        self.finish(bodies, found);
    }

    fn finish(&mut self, bodies: &Bodies<T>, found: &mut Vec<u64>) {
        self.narrow.finish(bodies, found);
        sort_entries(found, &mut self.sorter, bodies.boxes.len());
    }
}
