//! Searches of one tree, and of one tree against another. All of them err towards visiting an item.

use core::ops::ControlFlow;

use fearless_simd::Simd;
use smallvec::SmallVec;

use super::pairs::{lane_pair, meeting_lanes};
use super::{Link, Node, Tag, Tree};
use crate::math::simd::with_simd;
use crate::math::{Aabb, Float, Lanes, Real, Vec2, Vector, set_bits};

/// Ranks boxes for a search that takes the best first.
pub(crate) trait Probe<T: Real> {
    /// No more than the rank of anything in each box, and which boxes may hold something within `limit`.
    fn ranks<F: Float<Element = T>>(&self, boxes: Aabb<F>, limit: T) -> (F, F::Mask);
    /// The highest rank that is within `limit`.
    fn cutoff(limit: T) -> T;
}

/// Ranks by squared distance from a box. Limits are distances.
pub(crate) struct Nearness<T>(pub Aabb<T>);

impl<T: Real> Probe<T> for Nearness<T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn ranks<F: Float<Element = T>>(&self, boxes: Aabb<F>, limit: T) -> (F, F::Mask) {
        let like = boxes.min.x;
        let from = self.0.spread(like);
        let gap = (boxes.min - from.max).max(from.min - boxes.max).max(Vector::ZERO.spread(like));
        let square = gap.dot(gap);
        // The second test still prunes where squares underflow, and leaves out empty lanes.
        let within = gap.x.greater(gap.y).at_most(like.filled(limit.lesser(T::HUGE)));
        (square, square.at_most(like.filled(Self::cutoff(limit))) & within)
    }

    /// Covers the four roundings in a rank, those here, and underflow.
    #[inline(always)]
    fn cutoff(limit: T) -> T {
        limit * limit * T::from_f64(1.0 + 16.0 * T::ROUNDOFF) + T::from_f64(T::MIN_NORMAL)
    }
}

/// Ranks by the time at which a moving box first meets each box. Limits are times.
pub(crate) struct Path<T> {
    /// The sides of the moving box that lead, and those that trail.
    front: Vector<T>,
    back: Vector<T>,
    /// One over the motion: a little small for entering, and a little large for leaving.
    ///
    /// A box may be rounded inward by `u(|start| + t·|motion|)`. The room around the start covers the first term.
    /// With the second, a time takes at most five of the eight roundoffs allowed here.
    entering: Vector<T>,
    leaving: Vector<T>,
    backwards: [bool; 2],
}

impl<T: Real> Path<T> {
    /// A limit a little later than a rounded time, so that no tie with it is lost.
    #[inline(always)]
    pub fn just_after(time: T) -> T {
        time * T::from_f64(1.0 + 16.0 * T::ROUNDOFF) + T::from_f64(T::MIN_NORMAL)
    }

    /// `start` must be strictly larger than what moves. Along an axis with no motion, a box that just touches it
    /// gives zero times infinity, and so either answer.
    #[inline(always)]
    pub fn new(start: Aabb<T>, motion: Vec2) -> Self {
        let axis = |low: T, high: T, speed: f64| {
            let (pace, backwards) = (1.0 / speed.abs(), speed < 0.0);
            let entering = T::from_f64(pace * (1.0 - 8.0 * T::ROUNDOFF)).lesser(T::HUGE);
            let leaving = T::from_f64(pace * (1.0 + 8.0 * T::ROUNDOFF));
            core::hint::select_unpredictable(
                backwards,
                [low, high, -entering, -leaving],
                [high, low, entering, leaving],
            )
        };
        let (x, y) = (axis(start.min.x, start.max.x, motion.x), axis(start.min.y, start.max.y, motion.y));
        let [front, back, entering, leaving] = core::array::from_fn(|i| Vector::new(x[i], y[i]));
        Self { front, back, entering, leaving, backwards: [motion.x < 0.0, motion.y < 0.0] }
    }
}

impl<T: Real> Probe<T> for Path<T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn ranks<F: Float<Element = T>>(&self, boxes: Aabb<F>, limit: T) -> (F, F::Mask) {
        let (like, Aabb { min, max }) = (boxes.min.x, boxes);
        let (near_x, far_x) = if self.backwards[0] { (max.x, min.x) } else { (min.x, max.x) };
        let (near_y, far_y) = if self.backwards[1] { (max.y, min.y) } else { (min.y, max.y) };
        let near = Vector::new(near_x, near_y) - self.front.spread(like);
        let far = Vector::new(far_x, far_y) - self.back.spread(like);
        let (entering, leaving) = (self.entering.spread(like), self.leaving.spread(like));
        let enter = (near.x * entering.x).greater(near.y * entering.y).greater(like.constant(0.0));
        let leave = (far.x * leaving.x).lesser(far.y * leaving.y).lesser(like.filled(limit));
        (enter, enter.at_most(leave))
    }

    #[inline(always)]
    fn cutoff(limit: T) -> T {
        limit
    }
}

/// What is still to be searched, with the best on top.
struct Pending<T, X>(SmallVec<[(T, X); 64]>);

impl<T: Real, X: Copy> Pending<T, X> {
    /// Adds `entry` in order of rank among the entries from `base` up.
    #[inline(always)]
    fn insert(&mut self, base: usize, rank: T, entry: X) {
        self.0.push((rank, entry));
        let stack = &mut self.0[base..];
        let mut at = stack.len() - 1;
        while at > 0 && stack[at - 1].0 < rank {
            stack[at] = stack[at - 1];
            at -= 1;
        }
        stack[at] = (rank, entry);
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn rank_lanes<T: Real, S: Simd>(simd: S, node: &Node<T>, probe: &impl Probe<T>, limit: T) -> ([T; 8], u32) {
    let (lanes, within) = probe.ranks(node.boxes(simd), limit);
    (stored(simd, lanes), bits_of::<T, S>(simd, within))
}

#[inline(always)]
fn bits_of<T: Real, S: Simd>(_: S, mask: <T::Eight<S> as Float>::Mask) -> u32 {
    T::Eight::<S>::bits(mask)
}

#[inline(always)]
fn bits_at_most<T: Real, S: Simd>(_: S, ranks: T::Eight<S>, limit: T) -> u32 {
    T::Eight::<S>::bits(ranks.at_most(ranks.filled(limit)))
}

#[inline(always)]
fn least_of<T: Real, S: Simd>(_: S, ranks: T::Eight<S>, lanes: u32) -> T {
    ranks.kept(lanes, T::INFINITE).least()
}

#[inline(always)]
fn stored<T: Real, S: Simd>(_: S, lanes: T::Eight<S>) -> [T; 8] {
    let mut values = [T::ZERO; 8];
    lanes.store(&mut values);
    values
}

/// The nodes that a visit has yet to open, and the items that it has just found.
struct Front {
    links: [u32; Self::ROOM],
    head: usize,
    tail: usize,
    items: [u32; Self::ITEMS],
}

impl Front {
    /// With this many links written, the deepest is opened next, which adds at most seven a level.
    const BY_LEVELS: usize = 32;
    /// A node is at least half full when it is made, so 2^29 items take at most 15 levels.
    const DEEPEST: usize = 7 * 15 + 7;
    const ROOM: usize = Self::BY_LEVELS + Self::DEEPEST;
    const ITEMS: usize = 48;
}

impl<T: Real> Tree<T> {
    /// One bit for each lane of a node that may hold what `tag` looks for.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn wanted<S: Simd>(&self, simd: S, node: usize, wanted: Wanted) -> u32 {
        match (wanted, self.tags.get(node)) {
            (Wanted::On(layers), Some(tags)) => tags.on(simd, layers),
            (Wanted::PairsWith(tag), Some(tags)) => tags.pairing(simd, tag),
            _ => 0xff,
        }
    }

    /// Visits the items whose boxes meet `area`, in no set order.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn visit<B>(
        &self,
        area: Aabb<T>,
        wanted: Wanted,
        mut visit: impl FnMut(u32) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut front = Front { links: [0; Front::ROOM], head: 0, tail: 1, items: [0; Front::ITEMS] };
        front.links[0] = self.root.0;
        while front.head < front.tail {
            let count = self.advance(&area, wanted, &mut front);
            for &item in &front.items[..count] {
                visit(item)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Opens nodes until there are none or the items fill up, and returns how many items it found.
    ///
    /// Going by levels, no branch depends on a box, and the nodes of a level are fetched from memory side by side.
    fn advance(&self, area: &Aabb<T>, wanted: Wanted, front: &mut Front) -> usize {
        with_simd!(simd => {
            let (area, mut head, mut tail, mut count) = (*area, front.head, front.tail, 0);
            while head < tail && count + 8 <= Front::ITEMS {
                let link = if tail < Front::BY_LEVELS {
                    head += 1;
                    Link(front.links[head - 1])
                } else {
                    tail -= 1;
                    Link(front.links[tail])
                };
                let node = &self.nodes[link.index()];
                let lanes = node.meeting(simd, area) & self.wanted(simd, link.index(), wanted);
                if link.is_leaf() {
                    count += node.list_children(simd, lanes, &mut front.items[count..]);
                } else {
                    tail += node.list_children(simd, lanes, &mut front.links[tail..]);
                }
            }
            (front.head, front.tail) = (head, tail);
            count
        })
    }

    /// Whether an odd number of boxes lie wholly to the right of `point` and span its y, with their low sides and not
    /// their high ones. The items whose boxes hold the point are visited.
    #[inline]
    pub fn has_odd_count_on_right(&self, point: Vector<T>, mut visit: impl FnMut(u32)) -> bool {
        with_simd!(simd => {
            let (mut links, mut count, mut on_right) = ([0; Front::DEEPEST], 1, 0);
            links[0] = self.root.0;
            while count > 0 {
                count -= 1;
                let (link, node) = (Link(links[count]), &self.nodes[Link(links[count]).index()]);
                let boxes = node.boxes(simd);
                let at = point.spread(boxes.min.x);
                let on_ray = bits_of::<T, _>(simd, boxes.min.y.at_most(at.y) & at.y.at_most(boxes.max.y) & at.x.at_most(boxes.max.x));
                if link.is_leaf() {
                    let beyond = bits_of::<T, _>(simd, at.x.below(boxes.min.x));
                    on_right ^= on_ray & beyond & bits_of::<T, _>(simd, at.y.below(boxes.max.y));
                    for lane in set_bits(on_ray & !beyond) {
                        visit(node.children[lane & 7]);
                    }
                } else {
                    count += node.list_children(simd, on_ray, &mut links[count..]);
                }
            }
            on_right.count_ones() % 2 == 1
        })
    }

    /// Visits the items within `limit`, roughly best first. Each visit returns the new limit; a negative one ends
    /// the search.
    #[inline]
    pub fn search<Q: Probe<T>>(&self, probe: &Q, wanted: Wanted, mut limit: T, visit: &mut dyn FnMut(u32) -> T) {
        with_simd!(simd => {
                    // The node on each level above, with its ranks and the lanes that are still to be tried.
                    let mut above: SmallVec<[(Link, [T; 8], u32); 12]> = SmallVec::new();
                    let mut link = self.root;
                    'down: loop {
                        let (mut ranks, within) = probe.ranks(self.nodes[link.index()].boxes(simd), limit);
                        let mut open = bits_of::<T, _>(simd, within) & self.wanted(simd, link.index(), wanted);
        loop {
                            while open == 0 {
                                let Some((parent, its_ranks, left)) = above.pop() else { return };
                                (link, ranks) = (parent, Lanes::load(simd, &its_ranks));
                                open = left & bits_at_most(simd, ranks, Q::cutoff(limit));
                            }
                            let best = open & bits_at_most(simd, ranks, least_of::<T, _>(simd, ranks, open));
                            // A rank may be NaN where either answer will do.
                            let lane = (best | open << 8).trailing_zeros() % 8;
                            let child = self.nodes[link.index()].children[lane as usize];
                            open &= !(1 << lane);
                            if !link.is_leaf() {
                                above.push((link, stored(simd, ranks), open));
                                link = Link(child);
                                continue 'down;
                            }
                            limit = visit(child);
                            if limit < T::ZERO {
                                return;
                            }
                            open &= bits_at_most(simd, ranks, Q::cutoff(limit));
                        }
                    }
                })
    }

    /// As [`search`](Self::search), for the pairs of an item of each tree whose boxes are within `limit`.
    #[inline]
    pub fn search_pairs(&self, other: &Self, mut limit: T, mut visit: impl FnMut(u32, u32) -> T) {
        with_simd!(simd => {
            let mut pending = Pending(SmallVec::new());
            pending.0.push((T::ZERO, [self.root, other.root]));
            while let Some((rank, links)) = pending.0.pop() {
                if rank > Nearness::cutoff(limit) {
                    continue;
                }
                let nodes = [&self.nodes[links[0].index()], &other.nodes[links[1].index()]];
                if limit == T::ZERO && links[0].is_leaf() && links[1].is_leaf() {
                    let mut meeting = meeting_lanes(simd, nodes[0], nodes[1]);
                    while meeting != 0 {
                        let [row, column] = lane_pair::<T, _>(simd, meeting.trailing_zeros() as usize % 64);
                        meeting &= meeting - 1;
                        limit = visit(nodes[0].children[row], nodes[1].children[column]);
                        if limit < T::ZERO {
                            return;
                        }
                    }
                    continue;
                }
                let bounds = [nodes[0].bounds(), nodes[1].bounds()];
                let first_is_larger = bounds[0].half_perimeter() > bounds[1].half_perimeter();
                let open = usize::from(!links[1].is_leaf() && (links[0].is_leaf() || !first_is_larger));
                let (ranks, within) = rank_lanes(simd, nodes[open], &Nearness(bounds[1 - open]), limit);
                let base = pending.0.len();
                for lane in set_bits(within) {
                    let child = nodes[open].children[lane & 7];
                    if !links[open].is_leaf() {
                        let mut deeper = links;
                        deeper[open] = Link(child);
                        pending.insert(base, ranks[lane & 7], deeper);
                        continue;
                    }
                    for other_lane in set_bits(rank_lanes(simd, nodes[1], &Nearness(nodes[0].get(lane)), limit).1) {
                        limit = visit(child, nodes[1].children[other_lane & 7]);
                        if limit < T::ZERO {
                            return;
                        }
                    }
                }
            }
        })
    }
}

/// Which tagged items a search is after. It sees every item of a tree without tags.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Wanted {
    All,
    On(u32),
    PairsWith(Tag),
}
