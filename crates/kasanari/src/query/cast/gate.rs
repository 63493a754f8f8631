//! Where a line enters the set of moves that bring one convex core within reach of another.
//!
//! That set is the cores' Minkowski difference, grown by the reach. Its front is the front edges of both, merged by
//! slope, with a bend at each corner. One walk along it, from left to right, finds the part that the line goes through.
//! Each step is an exact sign, on corners that are kept as the pair `(mover, target)`.

use core::cmp::Ordering;
use core::hint::select_unpredictable;

use crate::exact::polynomials::{
    cross, end_cross, end_dot, end_line_gap, end_point_gap, line_gap, offset_side, point_gap,
};
use crate::exact::{Reach, Scaled, agreement, beyond_line, signed_gap, turn};
use crate::math::simd::with_simd;
use crate::math::{Aabb, Float, Vec2, set_bits, unit_scale};
use crate::query::relate::lanes::eight_bits;
use crate::shape::form::{EDGE, Form, POINT, RING};
use crate::shape::{Corners, Ring, with_corners};

/// A line of travel through the origin.
#[derive(Clone, Copy)]
pub struct Course {
    /// Not zero.
    pub direction: Vec2,
    pub reach: Reach<f64>,
    /// Whether touching is a hit.
    pub counts_grazes: bool,
}

/// The part of the front that the line goes through.
#[derive(Clone, Copy)]
pub struct Gate {
    mover: Vec2,
    target: Vec2,
    /// The edge that starts at this corner, unless the gate is the bend around it.
    edge: Option<[Vec2; 2]>,
    edge_is_targets: bool,
    /// The corner that the line goes through exactly, if there is no reach.
    through: Option<[Vec2; 2]>,
}

/// The rounded result of a cast.
#[derive(Clone, Copy, Debug)]
pub struct Impact {
    pub t: f64,
    /// Out of the target.
    pub normal: Vec2,
    /// On the target's core.
    pub point: Vec2,
}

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

/// The edge by which a line enters a ring, if any: the one from its left to its right. `None` near a corner.
fn entry_edge(ring: &Ring, origin: Vec2, direction: Vec2) -> Option<Option<u32>> {
    if ring.len() > 8 {
        return None;
    }
    let (left, right) = with_simd!(simd => {
        let corners = ring.one_block().lanes(simd, 0);
        let [zero, direction, origin] = [Vec2::ZERO.spread(corners.x), direction.spread(corners.x), origin.spread(corners.x)];
        let signs = cross::estimate([zero, direction, origin, corners], []).signs();
        (eight_bits(simd, signs.positive), eight_bits(simd, signs.negative))
    });
    let entry = left & (right >> 1 | right << 7);
    (left | right == 0xff).then_some((entry != 0).then_some(entry.trailing_zeros()))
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
        if (A, B) == (POINT, RING)
            && self.reach.is_zero()
            && let Some(entry) = entry_edge(target.ring(), mover.at(), self.direction)
        {
            let edge = target.ring().corners().edge(entry? as usize);
            return Some(Gate {
                mover: mover.at(),
                target: edge[0],
                edge: Some(edge),
                edge_is_targets: true,
                through: None,
            });
        }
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
    pub fn is_in(self, gap: Ordering) -> bool {
        gap.is_lt() | (gap.is_eq() & self.counts_grazes)
    }
}

impl Gate {
    /// The sign of the time at which the line passes the gate.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn time_sign(&self, course: Course) -> Ordering {
        match self.edge {
            Some(edge) => beyond_line(edge, self.target, self.mover, course.reach),
            None => {
                let ahead = agreement([Vec2::ZERO, course.direction], [self.mover, self.target]);
                if ahead.is_lt() { ahead } else { point_gap::sign([self.mover, self.target], course.reach.0) }
            }
        }
    }

    /// Compares that time with `time`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn cmp_time(&self, course: Course, time: f64) -> Ordering {
        let (q, p, d, [r, s, t]) = (self.target, self.mover, course.direction, course.reach.0);
        match self.edge {
            Some([a, b]) => {
                let right = end_cross::sign([a, b, q, p, d], [time, 1.0]).reverse();
                signed_gap(right, course.reach.sum(), || end_line_gap::sign([a, b, q, p, d], [time, 1.0, r, s, t]))
            }
            None if end_dot::sign([q, p, d], [time, 1.0]).is_gt() => Ordering::Less,
            None => end_point_gap::sign([q, p, d], [time, 1.0, r, s, t]),
        }
    }

    /// The time, normal and point, rounded.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn impact(&self, course: Course) -> Impact {
        // Tiny numbers are lifted, so that their products do not underflow.
        let (offset, reach) = (self.target - self.mover, course.reach.sum());
        let (time_lift, lift) = (unit_scale(course.direction.max_norm()), unit_scale(offset.max_norm() + reach));
        let (direction, offset, reach) = (course.direction * time_lift, offset * lift, reach * lift);
        let is_lifted = time_lift != lift;
        let time = |t: f64| if is_lifted { rescaled(t, time_lift, lift) } else { t };
        let square = direction.dot(direction);
        let Some([from, to]) = self.edge else {
            // Both parts of the chord are times the speed.
            let aside = direction.cross(offset);
            let mut chord = [aside, (reach * reach * square - aside * aside).greater(0.0).root()];
            let is_delicate = (chord[1] * 16.0 < aside.abs()) | (reach <= 1e-6 * offset.max_norm());
            if is_delicate {
                chord = precise_chord(
                    self.mover,
                    self.target,
                    course.direction,
                    course.reach.0[0],
                    course.reach.0[1],
                    [lift, time_lift],
                );
            }
            let (way, length) = (direction.right() * chord[0] - direction * chord[1], square * reach);
            // The two parts of a precise chord are found separately, so they need not make up the reach to the last bits.
            let normal = match length > 1e-200 && !is_delicate {
                true => Vec2::new(way.x / length + 0.0, way.y / length + 0.0),
                false => way.unit().or((-direction).unit()).unwrap_or_default(),
            };
            return Impact { t: time((direction.dot(offset) - chord[1]) / square), normal, point: self.target };
        };
        let edge = (to - from) * unit_scale((to - from).max_norm());
        let length = edge.dot(edge).root();
        let normal = Vec2::new(edge.y / length + 0.0, -edge.x / length + 0.0);
        if let Some([mover, target]) = self.through {
            let lift = unit_scale((target - mover).max_norm());
            let t = ((target - mover) * lift).dot(direction) / square;
            return Impact {
                t: if lift == time_lift { t } else { rescaled(t, time_lift, lift) },
                normal,
                point: target,
            };
        }
        let mut t = (offset.cross(edge) + reach * length) / direction.cross(edge);
        if direction.dot(normal) * direction.dot(normal) < 1e-4 * square {
            // Nearly parallel, the quotient is mostly rounding; but the line does go through the edge.
            let start = (offset + normal * reach).dot(direction) / square;
            let end = start + ((to - from) * lift).dot(direction).lesser(f64::MAX) / square;
            t = t.greater(start.lesser(end)).lesser(start.greater(end));
        }
        let way = direction * t - normal * reach;
        let on_edge = Aabb::between(from, to).clamp(self.mover + if lift == 1.0 { way } else { way * (1.0 / lift) });
        Impact { t: time(t), normal, point: on_edge.or_else(self.edge_is_targets, self.target) }
    }
}

/// How far a corner is to the left of a line, and half of the line's chord through the bend around it, both times the
/// speed and the lifts.
///
/// This is for a glancing line or a tiny reach, where rounded products would leave the normal few digits.
#[cold]
fn precise_chord(mover: Vec2, target: Vec2, direction: Vec2, r: f64, s: f64, lifts: [f64; 2]) -> [f64; 2] {
    if r + s == 0.0 {
        return [0.0; 2];
    }
    let points = [Vec2::ZERO, direction, mover, target];
    let half = (line_gap::value(points, [r, s, 0.0]) * Scaled::new(-1.0, 0)).sqrt();
    [cross::value(points, []), half].map(|part| (part * Scaled::new(lifts[0], 0) * Scaled::new(lifts[1], 0)).to_f64())
}

/// `value · up / down`, with no overflow on the way.
#[cold]
fn rescaled(value: f64, up: f64, down: f64) -> f64 {
    (Scaled::new(value, 0) * Scaled::new(up, 0) / Scaled::new(down, 0)).to_f64()
}
