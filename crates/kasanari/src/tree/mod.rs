//! A tree of boxes with eight children a node, so that one SIMD step tests them all.
//!
//! All leaves lie at one depth. [`Tree`] is built once and searched; [`LiveTree`] follows boxes that change.

mod live;
mod node;
mod order;
mod pairs;
mod search;

use alloc::vec::Vec;

pub(crate) use live::{Items, LiveTree};
pub(crate) use node::Tag;
use node::{Link, NONE, Node, Tags};
pub(crate) use order::radix_sort;
use order::sort_along_curve;
pub(crate) use pairs::LeafPairs;
pub(crate) use search::{Nearness, Path, Wanted};

use crate::math::{Aabb, Real};

#[derive(Clone, Debug, Default)]
pub(crate) struct Tree<T> {
    nodes: Vec<Node<T>>,
    /// One entry a node, or none at all if no item is tagged.
    tags: Vec<Tags>,
    /// Meaningless while there are no nodes.
    root: Link,
}

impl<T: Real> Tree<T> {
    /// Rebuilds the tree, giving each run of eight items one leaf. Items that follow each other should lie close.
    pub fn pack(&mut self, count: usize, item_at: impl Fn(usize) -> u32, box_of: impl Fn(u32) -> Aabb<T>) {
        self.nodes.clear();
        self.tags.clear();
        self.nodes.reserve_exact(count / 7 + count.max(1).ilog2() as usize / 3 + 1);
        for first in (0..count.max(1)).step_by(8) {
            self.nodes.push(Node::empty());
            let leaf = &mut self.nodes[first / 8];
            for lane in 0..(count - first).min(8) {
                let item = item_at(first + lane);
                leaf.set(lane, item, box_of(item));
            }
        }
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
    pub fn good_order(count: usize, box_of: impl Fn(u32) -> Aabb<T>) -> Vec<u64> {
        let mut order: Vec<u64> = (0..count as u64).collect();
        sort_along_curve(&mut order, &mut Vec::new(), &box_of);
        order
    }

    /// A tree of the items `0..count`, which may come in any order.
    pub fn sorted(count: usize, box_of: impl Fn(u32) -> Aabb<T>) -> Self {
        let (order, mut tree) = (Self::good_order(count, &box_of), Self::default());
        tree.pack(count, |at| order[at] as u32, box_of);
        tree
    }

    pub fn bounds(&self) -> Aabb<T> {
        self.nodes[self.root.index()].bounds()
    }

    /// Recomputes the boxes under `link` from those that `leaf_box` gives for the leaves.
    fn refit_below(&mut self, link: Link, leaf_box: &mut impl FnMut(usize, &mut Node<T>) -> Aabb<T>) -> Aabb<T> {
        let at = link.index();
        if link.is_leaf() {
            return leaf_box(at, &mut self.nodes[at]);
        }
        let mut bounds = Aabb::empty();
        for lane in 0..8 {
            let child = self.nodes[at].children[lane];
            if child != NONE {
                let child_box = self.refit_below(Link(child), leaf_box);
                self.nodes[at].set_box(lane, child_box);
                bounds = bounds.union(child_box);
            }
        }
        bounds
    }
}
