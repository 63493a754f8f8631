//! Finding a [`Gate`] exactly, whatever the ties.
//!
//! The front of a Minkowski difference is the front edges of both cores, merged by slope, with a bend at each corner.
//! One walk along it, from left to right, finds the part that the line goes through. Each step is an exact sign, on
//! corners that are kept as the pair `(mover, target)`.

use core::cmp::Ordering;
use core::hint::select_unpredictable;

use super::gate::{Course, Gate};
use crate::exact::polynomials::{cross, line_gap, offset_side};
use crate::exact::{agreement, signed_gap, turn};
use crate::math::{Aabb, Vec2, eight_bits, set_bits};

use crate::shape::form::{EDGE, Form, POINT, RING};
use crate::shape::{Corners, Ring, with_corners};

/// The edges of a convex core that face against a direction, from left to right.
trait Front: Copy {
    fn corner(&self) -> Vec2;
    fn next_corner(&self) -> Option<Vec2>;
    fn advance(&mut self);
}

impl Front for Vec2 {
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
struct ShortFront {
    corners: [Vec2; 3],
    edges_left: u8,
}

impl ShortFront {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn of_edge([a, b]: [Vec2; 2], direction: Vec2) -> Self {
        let slope = turn([Vec2::ZERO, direction], [a, b]);
        let starts_at_a = if slope.is_eq() { a.precedes(b) == Vec2::ZERO.precedes(direction) } else { slope.is_lt() };
        Self { corners: [a.or_else(starts_at_a, b), b.or_else(starts_at_a, a), b], edges_left: u8::from(slope.is_ne()) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn of_box(Aabb { min, max }: Aabb<f64>, direction: Vec2) -> Self {
        let (left, down) = (direction.x < 0.0, direction.y < 0.0);
        let near = Vec2::new(max.or_else(left, min).x, max.or_else(down, min).y);
        let far = Vec2::new(min.or_else(left, max).x, min.or_else(down, max).y);
        let (has_upright, has_level) = ((direction.x != 0.0) & (min.y < max.y), (direction.y != 0.0) & (min.x < max.x));
        let (upright, level) = (Vec2::new(near.x, far.y), Vec2::new(far.x, near.y));
        let (first, last) = (upright.or_else(left == down, level), level.or_else(left == down, upright));
        let has_first = select_unpredictable(left == down, has_upright, has_level);
        let corners = if has_first { [first, near, last] } else { [near, last, last] };
        Self { corners, edges_left: u8::from(has_upright) + u8::from(has_level) }
    }
}

impl Front for ShortFront {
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
struct RingFront<'a> {
    corners: Corners<'a>,
    at: usize,
    edges_left: usize,
}

impl<'a> RingFront<'a> {
    #[inline(always)]
    fn new(ring: &'a Ring, direction: Vec2) -> Self {
        let (at, edges_left) = facing_edges(ring, direction);
        Self { corners: ring.corners(), at, edges_left }
    }
}

/// The first of the edges that face against a direction, and how many there are.
fn facing_edges(ring: &Ring, direction: Vec2) -> (usize, usize) {
    if ring.len() < 3 {
        let front = ShortFront::of_edge(ring.corners().edge(0), direction);
        return (usize::from(front.corners[0] != ring.corners().get(0)), front.edges_left.into());
    }
    with_corners!(simd, corners = ring => {
        let (mut first, mut count, mut carry) = (0, 0, 1);
        for start in corners.blocks() {
            let (from, to) = (corners.lanes(simd, start), corners.lanes(simd, start + 1));
            let signs = cross::estimate([Vec2::ZERO.spread(from.x), direction.spread(from.x), from, to], []).signs();
            let mut facing = eight_bits(simd, signs.negative);
            for lane in set_bits(!(facing | eight_bits(simd, signs.positive)) & corners.used_lanes(start)) {
                facing |= u32::from(turn([Vec2::ZERO, direction], corners.edge(start + lane)).is_lt()) << lane;
            }
            // They begin after one that does not face, or else at the first edge.
            let begins = facing & !(facing << 1 | carry);
            first = select_unpredictable(begins != 0, start + begins.trailing_zeros() as usize, first);
            (count, carry) = (count + facing.count_ones() as usize, facing >> 7);
        }
        (first, count)
    })
}

impl Front for RingFront<'_> {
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
            let $front = RingFront::new($form.ring(), $direction);
            $work
        } else {
            let $front = if $kind == EDGE {
                ShortFront::of_edge($form.ends, $direction)
            } else {
                ShortFront::of_box($form.bounds(), $direction)
            };
            $work
        }
    };
}

impl Course {
    /// The gate for two convex cores, if the line meets them at any time, past or future.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn gate<const A: u8, const B: u8>(self, mover: Form<'_, f64, A>, target: Form<'_, f64, B>) -> Option<Gate> {
        with_front!(mover: A, -self.direction, own => with_front!(target: B, self.direction, other => self.walk(own, other)))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn walk(self, mut mover: impl Front, mut target: impl Front) -> Option<Gate> {
        let (line, is_sharp) = ([Vec2::ZERO, self.direction], self.reach.is_zero());
        let mut corner = [mover.corner(), target.corner()];
        let bend = |[mover, target]: [Vec2; 2]| {
            let gap = line_gap::sign([Vec2::ZERO, self.direction, mover, target], self.reach.0);
            let gate = Gate { mover, target, edge: None, edge_is_targets: false, through: None };
            self.is_in(gap).then_some(gate)
        };
        if mover.next_corner().is_none() && target.next_corner().is_none() {
            return bend(corner);
        }
        let mut side = turn(line, corner);
        if is_sharp && !self.is_in(side.reverse()) {
            return None;
        }
        loop {
            let [a, b] = corner;
            let edge_is_targets = match (mover.next_corner(), target.next_corner()) {
                (None, None) => return if is_sharp { None } else { bend(corner) },
                (Some(next_a), Some(next_b)) => turn([b, next_b], [next_a, a]).is_ge(),
                (None, Some(_)) => true,
                (Some(_), None) => false,
            };
            if edge_is_targets {
                target.advance()
            } else {
                mover.advance()
            }
            let next = [mover.corner(), target.corner()];
            let (edge, next_side) = (if edge_is_targets { [b, next[1]] } else { [next[0], a] }, turn(line, next));
            let mut gate = Gate { mover: a, target: b, edge: Some(edge), edge_is_targets, through: None };
            if !is_sharp {
                // Pushing an edge out by the reach also shifts it to the right or left of the line.
                let shift = f64::from(agreement(line, edge) as i8);
                let pushed = |side: Ordering, [p, q]: [Vec2; 2]| {
                    signed_gap(side, shift, || {
                        offset_side::sign([edge[0], edge[1], p, q, self.direction], self.reach.0)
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
