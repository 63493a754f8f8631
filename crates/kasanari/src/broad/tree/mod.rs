//! A tree of boxes with eight children a node, so that one SIMD step tests them all.
//!
//! All leaves lie at one depth. [`Tree`] is built once and searched; [`LiveTree`] follows boxes that change.

mod live;
mod node;
mod order;
mod pairs;
mod probe;
mod search;

use alloc::vec::Vec;

pub(crate) use live::LiveTree;
use node::{Link, NONE, Node, NodeFilters};
use order::sort_along_curve;
pub(crate) use pairs::LeafPairs;
pub(crate) use probe::{DistanceProbe, PathProbe, Probe};
pub(crate) use search::{ITEMS, LEAVES, SearchFilter};

use super::Sorter;
use crate::math::{Aabb, Real};

#[derive(Clone, Debug, Default)]
pub(crate) struct Tree<T> {
    nodes: Vec<Node<T>>,
    /// One entry a node, or none at all if the items have no filters.
    filters: Vec<NodeFilters>,
    /// Meaningless while there are no nodes.
    root: Link,
}

impl<T: Real> Tree<T> {
    /// Rebuilds the tree, giving each run of eight items one leaf. Items that follow each other should lie close.
    pub fn pack(&mut self, count: usize, item_at: impl Fn(usize) -> u32, box_of: impl Fn(u32) -> Aabb<T>) {
        self.clear_for(count);
        for first in (0..count.max(1)).step_by(8) {
            self.nodes.push(Node::empty());
            let leaf = &mut self.nodes[first / 8];
            for lane in 0..(count - first).min(8) {
                let item = item_at(first + lane);
                leaf.set(lane, item, box_of(item));
            }
        }
        self.pack_above_leaves();
    }

    /// Likewise for the items `0..count`, with the sides of the boxes of each run given in lanes.
    pub fn pack_packets(&mut self, count: usize, sides_of: impl Fn(usize) -> [[T; 8]; 4]) {
        self.clear_for(count);
        let leaf =
            |run: usize| Node { sides: sides_of(run), children: core::array::from_fn(|lane| (8 * run + lane) as u32) };
        self.nodes.extend((0..count.div_ceil(8)).map(leaf));
        for lane in count..count.next_multiple_of(8) {
            self.nodes[count / 8].set(lane, NONE, Aabb::empty());
        }
        self.pack_above_leaves();
    }

    fn clear_for(&mut self, count: usize) {
        self.nodes.clear();
        self.filters.clear();
        self.nodes.reserve_exact(count / 7 + count.max(1).ilog2() as usize / 3 + 1);
    }

    fn pack_above_leaves(&mut self) {
        let (leaves, mut level) = (self.nodes.len(), 0..self.nodes.len());
        while level.len() > 1 {
            for first in level.clone().step_by(8) {
                let mut parent = Node::empty();
                for child in first..level.end.min(first + 8) {
                    parent.set(child - first, Link::new(child, child < leaves).0, self.nodes[child].bounds());
                }
                self.nodes.push(parent);
            }
            level = level.end..self.nodes.len();
        }
        self.root = Link::new(level.start, leaves == 1);
    }

    /// The items `0..count` in an order that suits [`pack`](Self::pack), each in the low half of its entry.
    pub fn good_order(count: usize, box_of: &dyn Fn(u32) -> Aabb<T>) -> Vec<u64> {
        let mut order: Vec<u64> = (0..count as u64).collect();
        sort_along_curve(&mut order, &mut Sorter::default(), &box_of);
        order
    }

    /// A tree of the items `0..count`, which may come in any order.
    pub fn sorted(count: usize, box_of: &dyn Fn(u32) -> Aabb<T>) -> Self {
        let (order, mut tree) = (Self::good_order(count, box_of), Self::default());
        tree.pack(count, |at| order[at] as u32, box_of);
        tree
    }

    pub fn bounds(&self) -> Aabb<T> {
        self.nodes[self.root.index()].bounds()
    }

    /// Recomputes the boxes that the nodes under `link` have for other nodes than leaves, and returns that of `link`.
    fn refit_above_leaves(&mut self, link: Link) -> Aabb<T> {
        let children = self.nodes[link.index()].children;
        for (lane, child) in
            children.into_iter().enumerate().filter(|&(_, child)| !link.is_leaf() && !Link(child).is_leaf())
        {
            let bounds = self.refit_above_leaves(Link(child));
            self.nodes[link.index()].set_box(lane, bounds);
        }
        self.nodes[link.index()].bounds()
    }
}
