use fearless_simd::prelude::*;
use fearless_simd::{mask32x8, u32x8, u32x16};

use crate::broad::CollisionFilter;
use crate::math::{Aabb, Float, Lanes, Mask as _, Real, Vector};

/// The child of an empty lane.
pub(super) const NONE: u32 = u32::MAX;

/// The index of a node, and whether it is a leaf.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Link(pub u32);

impl Link {
    const LEAF: u32 = 1 << 31;

    #[inline]
    pub fn new(index: usize, is_leaf: bool) -> Self {
        Self(index as u32 | if is_leaf { Self::LEAF } else { 0 })
    }

    pub fn index(self) -> usize {
        (self.0 & !Self::LEAF) as usize
    }

    pub fn is_leaf(self) -> bool {
        self.0 & Self::LEAF != 0
    }
}

/// Eight boxes, one a lane. An empty lane has the empty box, which meets nothing.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(super) struct Node<T> {
    /// Least x, least y, greatest x, greatest y.
    pub sides: [[T; 8]; 4],
    /// Items in a leaf, and links elsewhere.
    pub children: [u32; 8],
}

impl<T: Real> Node<T> {
    #[inline]
    pub fn empty() -> Self {
        let (low, high) = ([T::INFINITE; 8], [-T::INFINITE; 8]);
        Self { sides: [low, low, high, high], children: [NONE; 8] }
    }

    #[inline]
    pub fn get(&self, lane: usize) -> Aabb<T> {
        let [left, low, right, high] = &self.sides;
        let lane = lane & 7;
        Aabb { min: Vector::new(left[lane], low[lane]), max: Vector::new(right[lane], high[lane]) }
    }

    #[inline]
    pub fn set_box(&mut self, lane: usize, bounds: Aabb<T>) {
        let [left, low, right, high] = &mut self.sides;
        let lane = lane & 7;
        (left[lane], low[lane], right[lane], high[lane]) = (bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y);
    }

    #[inline]
    pub fn set(&mut self, lane: usize, child: u32, bounds: Aabb<T>) {
        self.children[lane & 7] = child;
        self.set_box(lane, bounds);
    }

    #[inline]
    pub fn bounds(&self) -> Aabb<T> {
        #[inline]
        fn reduce<T: Real>(side: &[T; 8], pick: impl Fn(T, T) -> T) -> T {
            let half: [T; 4] = core::array::from_fn(|lane| pick(side[lane], side[lane + 4]));
            pick(pick(half[0], half[2]), pick(half[1], half[3]))
        }
        let [left, low, right, high] = &self.sides;
        let (min, max) = (Float::fast_min, Float::fast_max);
        Aabb::of_sides([reduce(left, min), reduce(low, min), reduce(right, max), reduce(high, max)])
    }

    #[inline(always)]
    pub fn boxes<S: Simd>(&self, simd: S) -> Aabb<T::Eight<S>> {
        let [left, low, right, high] = &self.sides;
        Aabb::load(simd, [left, low, right, high])
    }

    /// Reads from each cache line of the node.
    #[inline]
    pub fn touch(&self) -> u32 {
        let is_low = |side: usize| u32::from(self.sides[side][0] < self.sides[side ^ 2][0]);
        self.children[0] ^ is_low(0) ^ if size_of::<T>() > 4 { is_low(1) } else { 0 }
    }

    /// The boxes, with that of lane `source(i)` in lane `i`.
    #[inline(always)]
    pub fn shuffled<S: Simd, L: Lanes<S, Element = T>>(&self, simd: S, source: impl Fn(usize) -> usize) -> Aabb<L> {
        let mut sides = [L::broadcast(simd, T::ZERO); 4];
        for (side, own) in sides.iter_mut().zip(&self.sides) {
            *side = L::from_fn(simd, |lane| own[source(lane)]);
        }
        Aabb::of_sides(sides)
    }

    /// Takes eight boxes, each as its four sides, and returns the box around them.
    #[inline(always)]
    pub fn set_boxes<S: Simd>(&mut self, simd: S, boxes: &[[T; 4]; 8]) -> Aabb<T> {
        let [left, low, right, high] = Aabb::<T::Eight<S>>::gathered(simd, boxes).sides();
        left.store(&mut self.sides[0]);
        low.store(&mut self.sides[1]);
        right.store(&mut self.sides[2]);
        high.store(&mut self.sides[3]);
        Aabb::of_sides([left.reduce_min(), low.reduce_min(), right.reduce_max(), high.reduce_max()])
    }

    /// Writes the children in these lanes to the front of `room`, which holds eight, and returns how many they are.
    #[inline(always)]
    pub fn list_children<S: Simd>(&self, simd: S, lanes: u32, room: &mut [u32]) -> usize {
        list(u32x8::from_slice(simd, &self.children), lanes, room)
    }

    /// Likewise, with a link to a leaf given as its number.
    #[inline(always)]
    pub fn list_items<S: Simd>(&self, simd: S, lanes: u32, room: &mut [u32]) -> usize {
        list(u32x8::from_slice(simd, &self.children) & !Link::LEAF, lanes, room)
    }

    /// One bit for each lane that has a child.
    #[inline(always)]
    pub fn used<S: Simd>(&self, simd: S) -> u32 {
        u32x8::from_slice(simd, &self.children).simd_eq(NONE).to_bitmask() as u32 ^ 0xff
    }

    /// One bit for each lane that meets `area`.
    #[inline(always)]
    pub fn meeting<S: Simd>(&self, simd: S, area: Aabb<T>) -> u32 {
        let boxes = self.boxes(simd);
        boxes.meets(area.splat(boxes.min.x)).bits()
    }
}

/// For each lane of a node, the union of the filters below it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct NodeFilters {
    layers: [u32; 8],
    masks: [u32; 8],
}

impl NodeFilters {
    pub fn get(&self, lane: usize) -> CollisionFilter {
        CollisionFilter { layers: self.layers[lane & 7], mask: self.masks[lane & 7] }
    }

    pub fn set(&mut self, lane: usize, filter: CollisionFilter) {
        (self.layers[lane & 7], self.masks[lane & 7]) = (filter.layers, filter.mask);
    }

    #[inline]
    pub fn union(&self) -> CollisionFilter {
        (0..8).fold(CollisionFilter::default(), |union, lane| union.union(self.get(lane)))
    }

    /// One bit for each lane that is on any of these layers.
    #[inline(always)]
    pub fn on<S: Simd>(&self, simd: S, layers: u32) -> u32 {
        sharing(simd, &self.layers, layers)
    }

    /// One bit for each pair of an own lane and one of `columns` that look for each other.
    ///
    /// The bits go column by column through the first `step` own lanes, and then through the next.
    #[inline(always)]
    pub fn pairing_lanes<S: Simd>(&self, simd: S, columns: &Self, step: usize) -> u64 {
        let mut pairing = 0;
        for first in 0..4 {
            let row = |lane: usize| 2 * first + lane / (8 * step) + lane % step;
            let column = |lane: usize| lane / step % 8;
            let looks = sixteen(simd, &self.masks, row) & sixteen(simd, &columns.layers, column);
            let is_seen = sixteen(simd, &self.layers, row) & sixteen(simd, &columns.masks, column);
            pairing |= (looks.min(is_seen).simd_eq(0).to_bitmask() ^ 0xffff) << (16 * first);
        }
        pairing
    }

    /// One bit for each lane that looks for `filter` and that `filter` looks for.
    #[inline(always)]
    pub fn pairing<S: Simd>(&self, simd: S, filter: CollisionFilter) -> u32 {
        sharing(simd, &self.layers, filter.mask) & sharing(simd, &self.masks, filter.layers)
    }
}

#[inline(always)]
fn list<S: Simd>(values: u32x8<S>, lanes: u32, room: &mut [u32]) -> usize {
    values.compress(mask32x8::from_bitmask(values.simd, lanes.into())).store_slice(&mut room[..8]);
    lanes.count_ones() as usize
}

#[inline(always)]
fn sharing<S: Simd>(simd: S, lanes: &[u32; 8], bits: u32) -> u32 {
    (u32x8::from_slice(simd, lanes) & bits).simd_eq(0).to_bitmask() as u32 ^ 0xff
}

#[inline(always)]
fn sixteen<S: Simd>(simd: S, lanes: &[u32; 8], source: impl Fn(usize) -> usize) -> u32x16<S> {
    u32x16::from_fn(simd, |lane| lanes[source(lane)])
}
