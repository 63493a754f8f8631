//! Finding the boxes that meet. Nothing here knows of shapes.
//!
//! A [`tree`] answers queries, and follows a few changes cheaply. When most boxes have moved, sorting them into
//! [`strips`] from nothing finds all pairs sooner.

mod candidates;
mod sample;
mod sort;
pub(crate) mod strips;
mod tree;

pub(crate) use candidates::{Candidates, MOST_AT_ONCE};
pub(crate) use sort::{Buckets, Sorter, sort_few};
pub(crate) use tree::{DistanceProbe, ITEMS, LEAVES, LeafPairs, LiveTree, PathProbe, Probe, SearchFilter, Tree};

use crate::math::Aabb;

/// The current state of the items. An absent item has the empty box.
#[derive(Clone, Copy)]
pub(crate) struct Items<'a, T> {
    pub boxes: &'a [Aabb<T>],
    /// One for each box, or none at all.
    pub filters: &'a [CollisionFilter],
}

/// The layers that something is on, and the layers that it looks for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct CollisionFilter {
    pub layers: u32,
    pub mask: u32,
}

impl CollisionFilter {
    fn union(self, other: Self) -> Self {
        Self { layers: self.layers | other.layers, mask: self.mask | other.mask }
    }

    pub fn pairs_with(self, other: Self) -> bool {
        (self.layers & other.mask != 0) & (self.mask & other.layers != 0)
    }
}
