//! A tree that follows changing boxes: item by item when few change, by a refit when many do, and by sorting anew
//! when it has grown loose enough for that to pay.

use alloc::vec::Vec;

use super::{Link, NONE, Node, NodeFilters, Tree, sort_along_curve};
use crate::broad::{CollisionFilter, Items, Sorter};
use crate::math::{Aabb, Float, Real, set_bits, sort_by, with_simd};

/// Sorting anew costs about as much as this many searches for all pairs.
const REBUILD_COST: f64 = 1.5;
/// Inserting an item costs about as much as sorting this many anew.
const INSERT_COST: usize = 32;
/// What each refit is taken to lose in ways that the sizes of leaves do not show.
const WEAR: f64 = 0.01;

#[derive(Clone, Debug, Default)]
pub(crate) struct LiveTree<T> {
    pub tree: Tree<T>,
    sorter: Sorter,
    /// Where each item is, as `8 · node + lane`. Empty until the first change after a sort.
    slots: Vec<u32>,
    /// The slot that links to each node.
    parents: Vec<u32>,
    /// The half perimeter of each leaf when it was last well packed.
    snug: Vec<T>,
    leaves: Vec<u32>,
    keys: Vec<u64>,
    /// Items changed one by one since the last refit.
    patches: usize,
    /// The work wasted on looseness since the last sort, in searches for all pairs.
    waste: f64,
}

impl<T: Real> LiveTree<T> {
    /// Catches up with `items`, of which only `changed` differ, if that is known, and `arrivals` are new.
    pub fn sync(&mut self, items: Items<'_, T>, changed: Option<&[u32]>, arrivals: usize) {
        let changed = changed.filter(|_| self.patches <= items.boxes.len() / 2);
        let is_worn =
            self.waste > REBUILD_COST || arrivals > items.boxes.len() / INSERT_COST || self.tree.root.is_leaf();
        if self.tree.nodes.is_empty()
            || self.tree.filters.is_empty() != items.filters.is_empty()
            || (is_worn && changed.is_none())
        {
            return self.rebuild(items);
        }
        if self.slots.is_empty() {
            self.map_out(items.boxes.len());
        }
        self.slots.resize(items.boxes.len(), NONE);
        match changed {
            Some(changed) => {
                self.patches += changed.len();
                changed.iter().for_each(|&item| self.patch(items, item));
            }
            None => self.refit(items),
        }
    }

    fn rebuild(&mut self, items: Items<'_, T>) {
        let box_of = |item: u32| items.boxes[item as usize];
        self.keys.clear();
        self.keys.reserve(items.boxes.len());
        self.keys.extend((0..items.boxes.len() as u64).filter(|&item| !box_of(item as u32).is_empty()));
        sort_along_curve(&mut self.keys, &mut self.sorter, &box_of);
        self.tree.pack(self.keys.len(), |at| self.keys[at] as u32, box_of);

        self.slots.clear();
        if !items.filters.is_empty() {
            self.tree.filters.resize(self.tree.nodes.len(), NodeFilters::default());
            self.refresh_filters(self.tree.root, items);
        }
        (self.patches, self.waste) = (0, 0.0);
    }

    /// Notes where everything is in a tree that was just built. One that is only searched, or is built again at once,
    /// is spared this.
    fn map_out(&mut self, items: usize) {
        self.slots.resize(items, NONE);
        for (slot, &key) in self.keys.iter().enumerate() {
            self.slots[key as u32 as usize] = slot as u32;
        }
        let (nodes, leaves) = (self.tree.nodes.len(), self.keys.len().div_ceil(8).max(1));
        self.leaves.clear();
        self.leaves.extend(0..leaves as u32);
        self.parents.clear();
        self.parents.resize(nodes, NONE);
        self.snug.clear();
        self.snug.resize(nodes, T::ZERO);
        for (at, node) in self.tree.nodes.iter().enumerate().skip(leaves) {
            for lane in (0..8).filter(|&lane| node.children[lane] != NONE) {
                let child = Link(node.children[lane]).index();
                (self.parents[child], self.snug[child]) = ((8 * at + lane) as u32, node.get(lane).half_perimeter());
            }
        }
    }

    fn refresh_filters(&mut self, link: Link, items: Items<'_, T>) -> CollisionFilter {
        for lane in 0..8 {
            let filter = match self.tree.nodes[link.index()].children[lane] {
                NONE => CollisionFilter::default(),
                item if link.is_leaf() => items.filters[item as usize],
                child => self.refresh_filters(Link(child), items),
            };
            self.tree.filters[link.index()].set(lane, filter);
        }
        self.tree.filters[link.index()].union()
    }

    /// Rereads every box. Items that have left their leaf far behind are taken out, and put in again with the new ones.
    fn refit(&mut self, items: Items<'_, T>) {
        let looseness = self.refit_leaves(items.boxes);
        self.tree.refit_above_leaves(self.tree.root);
        self.waste += looseness + WEAR;
        self.patches = 0;

        self.keys.clear();
        for (run, slots) in self.slots.chunks(64).enumerate() {
            if slots.iter().fold(false, |any, &slot| any | (slot == NONE)) {
                let homeless = |&item: &usize| self.slots[item] == NONE && !items.boxes[item].is_empty();
                self.keys.extend((64 * run..64 * run + slots.len()).filter(homeless).map(|item| item as u64));
            }
        }
        if self.keys.len() > items.boxes.len() / INSERT_COST {
            return self.rebuild(items);
        }
        if !items.filters.is_empty() {
            self.refresh_filters(self.tree.root, items);
        }
        for at in 0..self.keys.len() {
            self.insert(items, self.keys[at] as u32);
        }
    }

    /// Gives the leaves, and their lanes in their parents, their new boxes. Returns by what share they have grown in
    /// area.
    fn refit_leaves(&mut self, boxes: &[Aabb<T>]) -> f64 {
        const RUN: usize = 32;
        let Self { tree: Tree { nodes, .. }, slots, parents, snug, leaves, .. } = self;
        let (mut fetched, mut looseness) = ([[[T::ZERO; 4]; 8]; RUN], T::ZERO);
        with_simd!(simd => for run in leaves.chunks(RUN) {
            // A loop that does nothing else keeps many reads from memory under way at once.
            for (&at, fetched) in run.iter().zip(&mut fetched) {
                for (&item, sides) in nodes[at as usize].children.iter().zip(fetched) {
                    *sides = boxes.get(item as usize).copied().unwrap_or(Aabb::empty()).sides();
                }
            }
            for (&at, fetched) in run.iter().zip(&fetched) {
                let (at, parent) = (at as usize, parents[at as usize] as usize);
                let before = nodes[parent / 8].get(parent % 8);
                let leaf = &mut nodes[at];
                let mut after = leaf.set_boxes(simd, fetched);
                let nearby = before.grown(before.half_perimeter() * T::from_f64(0.25));
                let strays = leaf.used(simd) & !leaf.meeting(simd, nearby);
                if strays != 0 {
                    for lane in set_bits(strays) {
                        slots[leaf.children[lane & 7] as usize] = NONE;
                        leaf.set(lane, NONE, Aabb::empty());
                    }
                    after = leaf.bounds();
                }
                nodes[parent / 8].set_box(parent % 8, after);
                let tiny = T::from_f64(T::MIN_NORMAL);
                let growth = (after.half_perimeter() + tiny) / (snug[at] + tiny);
                let growth = growth.fast_max(T::ONE).fast_min(T::from_f64(3.0));
                looseness = looseness + (growth * growth - T::ONE);
            }
        });
        looseness.to_f64() / leaves.len() as f64
    }

    /// Updates one item: in its lane if its leaf stays snug, and else by moving it to a better leaf.
    fn patch(&mut self, items: Items<'_, T>, item: u32) {
        let (bounds, slot) = (items.boxes[item as usize], self.slots[item as usize]);
        if slot != NONE {
            let (at, lane) = (slot as usize / 8, slot as usize % 8);
            let leaf = &mut self.tree.nodes[at];
            let is_held = leaf.bounds().holds(bounds) && !bounds.is_empty() && items.filters.is_empty();
            leaf.set_box(lane, bounds);
            if is_held {
                return;
            }
            let fits = leaf.bounds().union(bounds).half_perimeter() <= self.snug[at] * T::from_f64(1.5);
            if !bounds.is_empty() && (fits || self.parents[at] == NONE) {
                return self.widen(slot, bounds, filter_of(items, item));
            }
            leaf.set(lane, NONE, Aabb::empty());
            self.slots[item as usize] = NONE;
            self.tighten(at);
        }
        if !bounds.is_empty() {
            self.insert(items, item);
        }
    }

    /// Makes `slot` and its ancestors hold `bounds` and `filter`.
    fn widen(&mut self, mut slot: u32, bounds: Aabb<T>, filter: CollisionFilter) {
        let mut is_item = true;
        while slot != NONE {
            let (at, lane) = (slot as usize / 8, slot as usize % 8);
            let old = self.tree.nodes[at].get(lane);
            let mut held = old.holds(bounds);
            self.tree.nodes[at].set_box(lane, old.union(bounds));
            if let Some(filters) = self.tree.filters.get_mut(at) {
                let wider = if is_item { filter } else { filters.get(lane).union(filter) };
                held &= wider == filters.get(lane);
                filters.set(lane, wider);
            }
            if held && !is_item {
                return;
            }
            (slot, is_item) = (self.parents[at], false);
        }
    }

    /// Shrinks the box that the parent of a node has for it.
    fn tighten(&mut self, at: usize) {
        let (bounds, slot) = (self.tree.nodes[at].bounds(), self.parents[at]);
        if slot != NONE {
            self.tree.nodes[slot as usize / 8].set_box(slot as usize % 8, bounds);
        }
    }

    fn insert(&mut self, items: Items<'_, T>, item: u32) {
        let bounds = items.boxes[item as usize];
        let mut link = self.tree.root;
        while !link.is_leaf() {
            let node = &self.tree.nodes[link.index()];
            link = Link(node.children[best_lane(node, bounds)]);
        }
        self.add_child(link, item, bounds, filter_of(items, item));
        self.waste += 4.0 * REBUILD_COST / items.boxes.len() as f64;
    }

    /// Gives a node one more child, splitting it first if it is full.
    fn add_child(&mut self, mut link: Link, child: u32, bounds: Aabb<T>, filter: CollisionFilter) {
        let free_lane = |node: &Node<T>| node.children.iter().position(|&child| child == NONE);
        if free_lane(&self.tree.nodes[link.index()]).is_none() {
            let sibling = self.split(link);
            let growth = |link: Link| growth(self.tree.nodes[link.index()].bounds(), bounds);
            link = if growth(sibling) < growth(link) { sibling } else { link };
        }
        let lane = free_lane(&self.tree.nodes[link.index()]).unwrap_or_default();
        self.place(link, lane, child, bounds, filter);
        self.widen((8 * link.index() + lane) as u32, bounds, filter);
        self.snug[link.index()] = self.tree.nodes[link.index()].bounds().half_perimeter();
    }

    fn place(&mut self, link: Link, lane: usize, child: u32, bounds: Aabb<T>, filter: CollisionFilter) {
        self.tree.nodes[link.index()].set(lane, child, bounds);
        if let Some(filters) = self.tree.filters.get_mut(link.index()) {
            filters.set(lane, filter);
        }
        let slot = (8 * link.index() + lane) as u32;
        if link.is_leaf() {
            self.slots[child as usize] = slot;
        } else {
            self.parents[Link(child).index()] = slot;
        }
    }

    /// Moves the far half of a full node, along its longer side, to a new sibling, and returns that.
    fn split(&mut self, link: Link) -> Link {
        let (at, node) = (link.index(), self.tree.nodes[link.index()]);
        if self.parents[at] == NONE {
            self.tree.root = self.new_node(false);
            self.place(self.tree.root, 0, link.0, node.bounds(), self.filter_below(at));
        }
        let size = node.bounds().size();
        let sides = &node.sides[usize::from(size.y > size.x)];
        let mut lanes: [usize; 8] = core::array::from_fn(|lane| lane);
        sort_by(&mut lanes, |&a, &b| sides[a].to_f64().total_cmp(&sides[b].to_f64()));
        let sibling = self.new_node(link.is_leaf());
        for (new_lane, &lane) in lanes[4..].iter().enumerate() {
            let filter = self.tree.filters.get(at).map(|filters| filters.get(lane)).unwrap_or_default();
            self.place(sibling, new_lane, node.children[lane], node.get(lane), filter);
            self.tree.nodes[at].set(lane, NONE, Aabb::empty());
        }
        self.tighten(at);
        let bounds = self.tree.nodes[sibling.index()].bounds();
        self.snug[sibling.index()] = bounds.half_perimeter();
        let parent = Link::new(self.parents[at] as usize / 8, false);
        self.add_child(parent, sibling.0, bounds, self.filter_below(sibling.index()));
        sibling
    }

    fn filter_below(&self, at: usize) -> CollisionFilter {
        self.tree.filters.get(at).map(NodeFilters::union).unwrap_or_default()
    }

    fn new_node(&mut self, is_leaf: bool) -> Link {
        self.tree.nodes.push(Node::empty());
        self.leaves.extend(is_leaf.then_some(self.parents.len() as u32));
        self.parents.push(NONE);
        self.snug.push(T::ZERO);
        if !self.tree.filters.is_empty() {
            self.tree.filters.push(NodeFilters::default());
        }
        Link::new(self.tree.nodes.len() - 1, is_leaf)
    }
}

fn filter_of<T>(items: Items<'_, T>, item: u32) -> CollisionFilter {
    items.filters.get(item as usize).copied().unwrap_or_default()
}

/// What it costs `holder` to take in `bounds`: mostly its growth, and a little its size. Infinite if it is empty.
#[inline(always)]
fn growth<F: Float>(holder: Aabb<F>, bounds: Aabb<F>) -> F {
    holder.union(bounds).half_perimeter() - holder.half_perimeter() * bounds.min.x.constant(0.9)
}

fn best_lane<T: Real>(node: &Node<T>, bounds: Aabb<T>) -> usize {
    let costs: [T; 8] = core::array::from_fn(|lane| growth(node.get(lane), bounds));
    let least = costs.iter().fold(T::INFINITE, |least, &cost| cost.fast_min(least));
    let best = (0..8)
        .fold(0u32, |best, lane| best | u32::from((costs[lane] <= least) & (node.children[lane] != NONE)) << lane);
    if best == 0 {
        node.children.iter().position(|&child| child != NONE).unwrap_or_default()
    } else {
        best.trailing_zeros() as usize
    }
}
