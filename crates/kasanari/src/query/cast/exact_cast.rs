//! Finding a [`EntryFeature`] exactly, whatever the ties.
//!
//! The front of a Minkowski difference is the front edges of both cores, merged by slope, with a bend at each corner.
//! One walk along it, from left to right, finds the part that the line goes through. Each step is an exact sign, on
//! corners that are kept as the pair `(mover, target)`.

use core::cmp::Ordering;
use core::hint::select_unpredictable;

use super::entry::{CastLine, EntryFeature};
use crate::exact::polynomials::{cross, line_gap, offset_side};
use crate::exact::{cross_sign, dot_sign, signed_gap};
use crate::math::select;
use crate::math::{Aabb, Vec2, eight_bits, set_bits};

use crate::shape::form::{EDGE, Form, POINT, RING};
use crate::shape::{ConvexPolygon, Corners, with_corners};

/// The edges of a convex core that face against a direction, from left to right.
trait FacingChain: Copy {
    fn corner(&self) -> Vec2;
    fn next_corner(&self) -> Option<Vec2>;
    fn advance(&mut self);
}

impl FacingChain for Vec2 {
    #[inline(always)]
    fn corner(&self) -> Vec2 {
        *self
    }

    #[inline(always)]
    fn next_corner(&self) -> Option<Vec2> {
        None
    }

    #[inline(always)]
    fn advance(&mut self) {}
}

#[derive(Clone, Copy)]
struct ShortChain {
    corners: [Vec2; 3],
    edges_left: u8,
}

impl ShortChain {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn of_edge([a, b]: [Vec2; 2], direction: Vec2) -> Self {
        let slope = cross_sign([Vec2::ZERO, direction], [a, b]);
        let starts_at_a = if slope.is_eq() { a.precedes(b) == Vec2::ZERO.precedes(direction) } else { slope.is_lt() };
        Self { corners: [select(starts_at_a, a, b), select(starts_at_a, b, a), b], edges_left: u8::from(slope.is_ne()) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn of_box(Aabb { min, max }: Aabb<f64>, direction: Vec2) -> Self {
        let (left, down) = (direction.x < 0.0, direction.y < 0.0);
        let near = Vec2::new(select(left, max, min).x, select(down, max, min).y);
        let far = Vec2::new(select(left, min, max).x, select(down, min, max).y);
        let (has_upright, has_level) = ((direction.x != 0.0) & (min.y < max.y), (direction.y != 0.0) & (min.x < max.x));
        let (upright, level) = (Vec2::new(near.x, far.y), Vec2::new(far.x, near.y));
        let (first, last) = (select(left == down, upright, level), select(left == down, level, upright));
        let has_first = select_unpredictable(left == down, has_upright, has_level);
        let corners = if has_first { [first, near, last] } else { [near, last, last] };
        Self { corners, edges_left: u8::from(has_upright) + u8::from(has_level) }
    }
}

impl FacingChain for ShortChain {
    #[inline(always)]
    fn corner(&self) -> Vec2 {
        self.corners[0]
    }

    #[inline(always)]
    fn next_corner(&self) -> Option<Vec2> {
        (self.edges_left > 0).then_some(self.corners[1])
    }

    #[inline(always)]
    fn advance(&mut self) {
        (self.corners, self.edges_left) = ([self.corners[1], self.corners[2], self.corners[2]], self.edges_left - 1);
    }
}

#[derive(Clone, Copy)]
struct PolygonChain<'a> {
    corners: Corners<'a>,
    at: usize,
    edges_left: usize,
}

impl<'a> PolygonChain<'a> {
    #[inline(always)]
    fn new(ring: &'a ConvexPolygon, direction: Vec2) -> Self {
        let (at, edges_left) = facing_edges(ring, direction);
        Self { corners: ring.corners(), at, edges_left }
    }
}

/// The first of the edges that face against a direction, and how many there are.
fn facing_edges(ring: &ConvexPolygon, direction: Vec2) -> (usize, usize) {
    if ring.len() < 3 {
        let front = ShortChain::of_edge(ring.corners().edge(0), direction);
        return (usize::from(front.corners[0] != ring.corners().get(0)), front.edges_left.into());
    }
    with_corners!(simd, corners = ring => {
        let (mut first, mut count, mut carry) = (0, 0, 1);
        for start in corners.blocks() {
            let (from, to) = (corners.lanes(simd, start), corners.lanes(simd, start + 1));
            let signs = cross::estimate([Vec2::ZERO.splat(from.x), direction.splat(from.x), from, to], []).signs();
            let mut facing = eight_bits(simd, signs.negative);
            for lane in set_bits(!(facing | eight_bits(simd, signs.positive)) & corners.used_lanes(start)) {
                facing |= u32::from(cross_sign([Vec2::ZERO, direction], corners.edge(start + lane)).is_lt()) << lane;
            }
            // They begin after one that does not face, or else at the first edge.
            let begins = facing & !(facing << 1 | carry);
            first = select_unpredictable(begins != 0, start + begins.trailing_zeros() as usize, first);
            (count, carry) = (count + facing.count_ones() as usize, facing >> 7);
        }
        (first, count)
    })
}

impl FacingChain for PolygonChain<'_> {
    #[inline(always)]
    fn corner(&self) -> Vec2 {
        self.corners.get(self.at)
    }

    #[inline(always)]
    fn next_corner(&self) -> Option<Vec2> {
        (self.edges_left > 0).then(|| self.corners.get(self.at + 1))
    }

    #[inline(always)]
    fn advance(&mut self) {
        (self.at, self.edges_left) = (self.corners.after(self.at), self.edges_left - 1);
    }
}

/// Binds the front of a form, with a type of its own for each kind.
macro_rules! with_front {
    ($form:ident: $kind:ident, $direction:expr, $front:ident => $work:expr) => {
        if const { $kind == POINT } {
            let $front = $form.at();
            $work
        } else if const { $kind == RING } {
            let $front = PolygonChain::new($form.ring(), $direction);
            $work
        } else {
            let $front = if $kind == EDGE {
                ShortChain::of_edge($form.ends, $direction)
            } else {
                ShortChain::of_box($form.bounds(), $direction)
            };
            $work
        }
    };
}

impl CastLine {
    /// The gate for two convex cores, if the line meets them at any time, past or future.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn gate<const A: u8, const B: u8>(
        self,
        mover: Form<'_, f64, A>,
        target: Form<'_, f64, B>,
    ) -> Option<EntryFeature> {
        with_front!(mover: A, -self.direction, own => with_front!(target: B, self.direction, other => self.walk(own, other)))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn walk(self, mut mover: impl FacingChain, mut target: impl FacingChain) -> Option<EntryFeature> {
        let (line, is_sharp) = ([Vec2::ZERO, self.direction], self.radii.is_zero());
        let mut corner = [mover.corner(), target.corner()];
        let bend = |[mover, target]: [Vec2; 2]| {
            let gap = line_gap::sign([Vec2::ZERO, self.direction, mover, target], self.radii.0);
            let gate = EntryFeature { mover, target, edge: None, edge_is_targets: false, through: None };
            self.is_in(gap).then_some(gate)
        };
        if mover.next_corner().is_none() && target.next_corner().is_none() {
            return bend(corner);
        }
        let mut side = cross_sign(line, corner);
        if is_sharp && !self.is_in(side.reverse()) {
            return None;
        }
        loop {
            let [a, b] = corner;
            let edge_is_targets = match (mover.next_corner(), target.next_corner()) {
                (None, None) => return if is_sharp { None } else { bend(corner) },
                (Some(next_a), Some(next_b)) => cross_sign([b, next_b], [next_a, a]).is_ge(),
                (None, Some(_)) => true,
                (Some(_), None) => false,
            };
            if edge_is_targets {
                target.advance()
            } else {
                mover.advance()
            }
            let next = [mover.corner(), target.corner()];
            let (edge, next_side) = (if edge_is_targets { [b, next[1]] } else { [next[0], a] }, cross_sign(line, next));
            let mut gate = EntryFeature { mover: a, target: b, edge: Some(edge), edge_is_targets, through: None };
            if !is_sharp {
                // Pushing an edge out by the reach also shifts it to the right or left of the line.
                let shift = f64::from(dot_sign(line, edge) as i8);
                let pushed = |side: Ordering, [p, q]: [Vec2; 2]| {
                    signed_gap(side, shift, || {
                        offset_side::sign([edge[0], edge[1], p, q, self.direction], self.radii.0)
                    })
                };
                if pushed(next_side, next).is_le() {
                    // A line that only grazes the front does so at a bend, as it crosses every edge there.
                    return if pushed(side, corner).is_lt() { bend(corner) } else { Some(gate) };
                }
            } else if next_side.is_le() {
                let is_last = mover.next_corner().is_none() && target.next_corner().is_none();
                gate.through = if side.is_eq() { Some(corner) } else { next_side.is_eq().then_some(next) };
                return (self.counts_grazes || !is_last || next_side.is_lt()).then_some(gate);
            }
            (corner, side) = (next, next_side);
        }
    }

    /// Whether a gap of this sign counts.
    #[inline(always)]
    fn is_in(self, gap: Ordering) -> bool {
        gap.is_lt() | (gap.is_eq() & self.counts_grazes)
    }
}
