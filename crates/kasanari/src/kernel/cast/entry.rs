//! The part of a Minkowski difference by which a line enters it: when that is, exactly, and the rounded time and
//! normal.

use core::cmp::Ordering;

use super::{CastInput, CastOutcome, RawHit};
use crate::exact::{
    cmp_by_squares, cmp_line_gap, dot_sign, end_cross, end_dot, end_line_gap, end_point_gap, point_gap,
};
use crate::math::{Float, Vec2};
use crate::rounding::{LEAST_CAST_SINE, LEAST_CHORD_SHARE, LEAST_RADIUS_SHARE};

/// An edge or an arc of the Minkowski difference, given by the vertices that it comes from, as their difference would
/// round.
#[derive(Clone, Copy)]
pub(super) struct EntryFeature {
    pub mover: Vec2,
    pub target: Vec2,
    /// The direction of the edge that starts at that pair of vertices, or `None` for the arc around them.
    pub edge: Option<[Vec2; 2]>,
}

impl EntryFeature {
    /// The sign of the time at which the line enters.
    pub fn time_sign(&self, input: &CastInput) -> Ordering {
        match self.edge {
            Some(edge) => cmp_line_gap(edge, self.target, self.mover, input.radii),
            None if dot_sign([Vec2::ZERO, input.direction], [self.mover, self.target]).is_lt() => Ordering::Less,
            None => point_gap::exact([self.mover, self.target], input.radii.0),
        }
    }

    /// Compares that time with `time`, by where the mover is then.
    pub fn cmp_time(&self, input: &CastInput, time: f64) -> Ordering {
        let (q, p, d, [r, s, t]) = (self.target, self.mover, input.direction, input.radii.0);
        match self.edge {
            Some([a, b]) => {
                let right = end_cross::exact([a, b, q, p, d], [time, 1.0]).reverse();
                cmp_by_squares(right, input.radii.sum(), || end_line_gap::exact([a, b, q, p, d], [time, 1.0, r, s, t]))
            }
            None if end_dot::exact([q, p, d], [time, 1.0]).is_gt() => Ordering::Less,
            None => end_point_gap::exact([q, p, d], [time, 1.0, r, s, t]),
        }
    }

    /// Decides exactly whether the entry is between the start and the end.
    #[inline(never)]
    pub fn timing(&self, input: &CastInput) -> Timing {
        let is_too_late = || self.cmp_time(input, input.max_t) as i8 >= i8::from(input.counts_end);
        match self.time_sign(input) {
            Ordering::Less => Timing::Before,
            Ordering::Equal => Timing::AtStart,
            Ordering::Greater if input.max_t < f64::INFINITY && is_too_late() => Timing::After,
            Ordering::Greater => Timing::Within,
        }
    }
}

pub(super) enum Timing {
    Before,
    AtStart,
    Within,
    After,
}

impl Timing {
    /// The rounded hit is made to agree with it.
    #[inline(always)]
    pub fn outcome(self, max_t: f64, hit: impl FnOnce() -> RawHit) -> CastOutcome {
        let latest = match self {
            Self::Before => return CastOutcome::Behind,
            Self::After => return CastOutcome::Miss,
            Self::AtStart => 0.0,
            Self::Within => max_t,
        };
        let hit = hit();
        CastOutcome::Hit(RawHit { t: hit.t.fast_max(0.0).fast_min(latest), ..hit })
    }
}

/// A time as a quotient, so that comparing it need not wait for a division. Both parts are times one positive length.
#[derive(Clone, Copy)]
pub(super) struct Time {
    pub distance: f64,
    /// Positive where a line enters.
    pub speed: f64,
}

impl Time {
    pub fn get(self) -> f64 {
        self.distance / self.speed
    }
}

/// A cast as seen from the mover's vertex of an entry feature, in numbers whose products do not underflow.
#[derive(Clone, Copy)]
pub(super) struct LocalRay {
    pub direction: Vec2,
    /// To the target's vertex.
    pub offset: Vec2,
    pub radius: f64,
}

impl LocalRay {
    /// The time and the normal at an edge with this direction: `t = (e × offset − R|e|) / (e × direction)`.
    #[inline(always)]
    pub fn at_edge(self, edge: Vec2) -> (Time, Vec2) {
        let (length, height) = (edge.dot(edge).sqrt(), edge.cross(self.offset));
        // Without a radius, the time need not wait for the root.
        let distance = if self.radius == 0.0 { height } else { height - self.radius * length };
        (Time { distance, speed: edge.cross(self.direction) }, Vec2::new(edge.y / length + 0.0, -edge.x / length + 0.0))
    }

    /// Whether an edge is met at a wide enough angle for [`at_edge`](Self::at_edge) to be accurate.
    #[inline(always)]
    pub fn is_steep(self, edge: Vec2, Time { speed, .. }: Time) -> bool {
        speed * speed.abs() >= LEAST_CAST_SINE * LEAST_CAST_SINE * edge.dot(edge) * self.direction.dot(self.direction)
    }

    /// The time and the normal at the arc, unless the ray misses it, glances off it, or is far longer than its radius.
    #[inline(always)]
    pub fn at_arc(self) -> Option<(Time, Vec2)> {
        let Self { direction, offset, radius } = self;
        // By Pythagoras: the centre's distance from the line, and half the chord, both times the speed.
        let (aside, square) = (direction.cross(offset), direction.dot(direction));
        let half_square = radius * radius * square - aside * aside;
        if (half_square < LEAST_CHORD_SHARE * LEAST_CHORD_SHARE * aside * aside)
            | (radius <= LEAST_RADIUS_SHARE * offset.max_norm())
        {
            return None;
        }
        let (time, outward) = self.along_chord(aside, half_square.sqrt());
        Some((time, outward / (square * radius) + Vec2::ZERO))
    }

    /// From those two lengths: the time, and the direction from the centre to the hit.
    #[inline(always)]
    pub fn along_chord(self, aside: f64, half: f64) -> (Time, Vec2) {
        let direction = self.direction;
        let time = Time { distance: direction.dot(self.offset) - half, speed: direction.dot(direction) };
        (time, direction.right() * aside - direction * half)
    }
}
