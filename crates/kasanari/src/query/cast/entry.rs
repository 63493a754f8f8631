//! Where a line enters the set of moves that bring one convex core within reach of another.
//!
//! That set is the cores' Minkowski difference, grown by the reach.

use core::cmp::Ordering;

use crate::exact::polynomials::{cross, end_cross, end_dot, end_line_gap, end_point_gap, line_gap, point_gap};
use crate::exact::{RadiusSum, Scaled, beyond_line, dot_sign, signed_gap};
use crate::math::select;
use crate::math::{Aabb, Float, Vec2, unit_scale};

/// A line of travel through the origin.
#[derive(Clone, Copy)]
pub struct CastLine {
    /// Not zero.
    pub direction: Vec2,
    pub radii: RadiusSum<f64>,
    /// Whether touching is a hit.
    pub counts_grazes: bool,
}

/// The part of the front that the line goes through.
#[derive(Clone, Copy)]
pub struct EntryFeature {
    pub mover: Vec2,
    pub target: Vec2,
    /// The edge that starts at this corner, unless the gate is the bend around it.
    pub edge: Option<[Vec2; 2]>,
    pub edge_is_targets: bool,
    /// The corner that the line goes through exactly, if there is no reach.
    pub through: Option<[Vec2; 2]>,
}

/// The rounded result of a cast.
#[derive(Clone, Copy, Debug)]
pub struct RawHit {
    pub t: f64,
    /// Out of the target.
    pub normal: Vec2,
    /// On the target's core.
    pub point: Vec2,
}

impl EntryFeature {
    /// The sign of the time at which the line passes the gate.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn time_sign(&self, course: CastLine) -> Ordering {
        match self.edge {
            Some(edge) => beyond_line(edge, self.target, self.mover, course.radii),
            None => {
                let ahead = dot_sign([Vec2::ZERO, course.direction], [self.mover, self.target]);
                if ahead.is_lt() { ahead } else { point_gap::sign([self.mover, self.target], course.radii.0) }
            }
        }
    }

    /// Compares that time with `time`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn cmp_time(&self, course: CastLine, time: f64) -> Ordering {
        let (q, p, d, [r, s, t]) = (self.target, self.mover, course.direction, course.radii.0);
        match self.edge {
            Some([a, b]) => {
                let right = end_cross::sign([a, b, q, p, d], [time, 1.0]).reverse();
                signed_gap(right, course.radii.sum(), || end_line_gap::sign([a, b, q, p, d], [time, 1.0, r, s, t]))
            }
            None if end_dot::sign([q, p, d], [time, 1.0]).is_gt() => Ordering::Less,
            None => end_point_gap::sign([q, p, d], [time, 1.0, r, s, t]),
        }
    }

    /// The time, normal and point, rounded.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn impact(&self, course: CastLine) -> RawHit {
        // Tiny numbers are lifted, so that their products do not underflow.
        let (offset, radii) = (self.target - self.mover, course.radii.sum());
        let (time_lift, lift) = (unit_scale(course.direction.max_norm()), unit_scale(offset.max_norm() + radii));
        let line = Line { direction: course.direction * time_lift, offset: offset * lift, radii: radii * lift };
        let time = |t: f64, lift: f64| if time_lift == lift { t } else { rescaled(t, time_lift, lift) };
        let Line { direction, radii, .. } = line;
        let square = direction.dot(direction);
        let Some([from, to]) = self.edge else {
            let (t, normal) = line.at_bend().unwrap_or_else(|| {
                let [r, s, _] = course.radii.0;
                let chord = precise_chord(self.mover, self.target, course.direction, r, s, [lift, time_lift]);
                // Its two parts are found separately, so they need not make up the reach to the last bits.
                let (t, way) = line.along_chord(chord);
                (t, way.unit().or((-direction).unit()).unwrap_or_default())
            });
            return RawHit { t: time(t.get(), lift), normal, point: self.target };
        };
        let (t, normal) = line.at_edge((to - from) * unit_scale((to - from).max_norm()));

        if let Some([mover, target]) = self.through {
            let lift = unit_scale((target - mover).max_norm());
            return RawHit { t: time(((target - mover) * lift).dot(direction) / square, lift), normal, point: target };
        }
        let (mut t, mut lift, mut radii) = (t.get(), lift, radii);
        if line.glances(normal) {
            // Nearly parallel, the plain quotient is mostly rounding, and the hit may be anywhere along the edge.
            lift = lift.fast_min(unit_scale((to - from).max_norm()));
            radii = course.radii.sum() * lift;
            let start = ((self.target - self.mover) * lift + normal * radii).dot(direction) / square;
            let end = start + ((to - from) * lift).dot(direction) / square;
            t = (self.precise_time([from, to], course) * Scaled::new(lift, 0) / Scaled::new(time_lift, 0)).to_f64();
            t = t.fast_max(start.fast_min(end)).fast_min(start.fast_max(end));
        }
        let way = direction * t - normal * radii;
        let point = self.point_on([from, to], if lift == 1.0 { way } else { way * (1.0 / lift) });
        RawHit { t: time(t, lift), normal, point }
    }

    /// From exact values of the polynomials, for a line that glances off an edge.
    #[cold]
    fn precise_time(&self, [from, to]: [Vec2; 2], course: CastLine) -> Scaled {
        let (points, radii) = ([from, to, self.mover, self.target], course.radii.sum());
        let (mut way, length) = (cross::value(points, []), point_gap::value([from, to], [0.0; 3]).sqrt());
        if radii != 0.0 {
            // With the corner at a height h, h − R is (h² − R²) / (h + R).
            way = match (way / length).to_f64() {
                height if height > 0.0 => {
                    line_gap::value(points, course.radii.0) / (length * Scaled::new(height + radii, 0))
                }
                height => length * Scaled::new(height - radii, 0),
            };
        }
        way / cross::value([from, to, Vec2::ZERO, course.direction], [])
    }

    /// The point of the target, given the way from the mover's corner to the gate's edge.
    #[inline(always)]
    pub fn point_on(&self, [from, to]: [Vec2; 2], way: Vec2) -> Vec2 {
        select(self.edge_is_targets, Aabb::between(from, to).clamp(self.mover + way), self.target)
    }
}

/// A time as a quotient, so that comparing it need not wait for a division.
#[derive(Clone, Copy)]
pub struct Time {
    pub way: f64,
    /// Positive for a gate.
    pub pace: f64,
}

impl Time {
    #[inline(always)]
    pub fn get(self) -> f64 {
        self.way / self.pace
    }
}

/// A course, seen from the mover's corner of a gate, in numbers whose products do not underflow.
#[derive(Clone, Copy)]
pub struct Line {
    pub direction: Vec2,
    /// To the target's corner.
    pub offset: Vec2,
    pub radii: f64,
}

impl Line {
    /// The time and the normal at an edge with this direction.
    #[inline(always)]
    pub fn at_edge(self, edge: Vec2) -> (Time, Vec2) {
        let (length, height) = (edge.dot(edge).sqrt(), edge.cross(self.offset));
        // Without a reach, the time need not wait for the root.
        let way = if self.radii == 0.0 { height } else { height - self.radii * length };
        (Time { way, pace: edge.cross(self.direction) }, Vec2::new(edge.y / length + 0.0, -edge.x / length + 0.0))
    }

    /// Whether it is within a hundredth of a radian of running along a surface with this unit normal.
    #[inline(always)]
    pub fn glances(self, normal: Vec2) -> bool {
        self.direction.dot(normal) * self.direction.dot(normal) < 1e-4 * self.direction.dot(self.direction)
    }

    /// The time and the normal at the bend, unless the line misses it, glances off it, or is far longer than it is.
    #[inline(always)]
    pub fn at_bend(self) -> Option<(Time, Vec2)> {
        let Self { direction, offset, radii } = self;
        let (aside, square) = (direction.cross(offset), direction.dot(direction));
        let half_square = radii * radii * square - aside * aside;
        if (half_square * 256.0 < aside * aside) | (radii <= 1e-6 * offset.max_norm()) {
            return None;
        }
        let (t, way) = self.along_chord([aside, half_square.sqrt()]);
        Some((t, way / (square * radii) + Vec2::ZERO))
    }

    /// The time, and the way from the corner to the line then, given both parts of the chord times the speed.
    #[inline(always)]
    fn along_chord(self, [aside, half]: [f64; 2]) -> (Time, Vec2) {
        let direction = self.direction;
        (
            Time { way: direction.dot(self.offset) - half, pace: direction.dot(direction) },
            direction.right() * aside - direction * half,
        )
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
