//! The exact cast: finds the entry feature whatever the ties.
//!
//! The side of a Minkowski difference that faces the line is the facing edges of both cores, merged by slope, with an
//! arc at each joint. One walk along it, from left to right, finds the part that the line goes through. Each step is an
//! exact sign.

use core::cmp::Ordering;

use super::entry::{EntryFeature, LocalRay, Timing};
use super::{CastInput, CastOutcome, RawHit};
use crate::exact::{Scaled, cmp_by_squares, cross, cross_sign, dot_sign, line_gap, offset_side, point_gap};
use crate::kernel::Feature;
use crate::kernel::support::separation;
use crate::math::{Aabb, Float, Vec2, unit_scale};
use crate::rounding::LEAST_TRAVEL_SHARE;
use crate::shape::{ConvexCore, ConvexPolygon};

#[cold]
#[inline(never)]
pub(super) fn cast(input: &CastInput, &[mover, target]: &[ConvexCore; 2]) -> CastOutcome {
    let Some(entry) = walk(input, mover, target) else { return CastOutcome::Miss };
    let timing = entry.feature.timing(input);
    let needs_time = matches!(timing, Timing::Within);
    timing.outcome(input.max_t, || {
        let hit = entry.hit(input, needs_time);
        RawHit { separation: separation(mover, target, entry.feature.target, hit.normal), ..hit }
    })
}

/// Where a ray leaves a core, between its start and its end: where its reverse, drawn on behind the origin, enters.
pub(crate) fn exit(input: &CastInput, origin: Vec2, target: ConvexCore) -> Option<RawHit> {
    let back = CastInput { direction: -input.direction, ..*input };
    let entry = walk(&back, ConvexCore::Point(origin), target)?;
    let start = entry.feature.time_sign(&back);
    if start.is_gt() || (input.max_t < f64::INFINITY && entry.feature.cmp_time(&back, -input.max_t).is_lt()) {
        return None;
    }
    let hit = entry.hit(&back, start.is_ne());
    Some(RawHit { t: if start.is_eq() { 0.0 } else { (-hit.t).fast_max(0.0).fast_min(input.max_t) }, ..hit })
}

/// The edges of a convex polygon that face against a direction, from left to right.
struct FacingChain<'a> {
    polygon: &'a ConvexPolygon,
    at: usize,
    edges_left: usize,
}

impl<'a> FacingChain<'a> {
    fn new(polygon: &'a ConvexPolygon, direction: Vec2) -> Self {
        // If no edge faces, this is a point or a segment along the direction, and the chain is its nearer end.
        let [a, b] = polygon.edge(0);
        let mut chain =
            Self { polygon, at: usize::from(a != b && a.precedes(b) != Vec2::ZERO.precedes(direction)), edges_left: 0 };
        let mut last_faced = false;
        for at in 0..if a == b { 0 } else { polygon.len() } {
            let faces = cross_sign([Vec2::ZERO, direction], polygon.edge(at)).is_lt();
            // The chain may wrap round past the last edge, so its start is the last one that follows no facing edge.
            chain.at = if faces && !last_faced { at } else { chain.at };
            (chain.edges_left, last_faced) = (chain.edges_left + usize::from(faces), faces);
        }
        chain
    }

    fn vertex(&self) -> Vec2 {
        self.polygon.vertex(self.at)
    }

    fn edge(&self) -> Option<[Vec2; 2]> {
        (self.edges_left > 0).then(|| self.polygon.edge(self.at))
    }

    fn advance(&mut self) {
        (self.at, self.edges_left) = (self.polygon.after(self.at), self.edges_left - 1);
    }
}

/// An entry feature, with what it takes to find the point on the target.
struct Entry {
    feature: EntryFeature,
    on_target: Feature,
    edge_is_targets: bool,
    /// The mover's and the target's vertex, if there is no radius and the line goes exactly through their difference.
    through: Option<[Vec2; 2]>,
}

/// The entry of the whole line, at any time, past or future.
fn walk(input: &CastInput, mover: ConvexCore, target: ConvexCore) -> Option<Entry> {
    let (line, radii, polygons) = ([Vec2::ZERO, input.direction], input.radii, [mover.polygon(), target.polygon()]);
    let (mut mover, mut target) =
        (FacingChain::new(&polygons[0], -input.direction), FacingChain::new(&polygons[1], input.direction));
    let counts = |gap: Ordering| gap.is_lt() || (gap.is_eq() && input.counts_grazes);
    let arc = |[mover, target]: [Vec2; 2], at: usize| {
        let feature = EntryFeature { mover, target, edge: None };
        let entry = Entry { feature, on_target: Feature::vertex(at), edge_is_targets: false, through: None };
        counts(line_gap::exact([Vec2::ZERO, input.direction, mover, target], radii.0)).then_some(entry)
    };
    let mut joint = [mover.vertex(), target.vertex()];
    if mover.edges_left + target.edges_left == 0 {
        return arc(joint, target.at);
    }
    // Which side of the line the joint is on. It is to the left until the line has been passed.
    let mut side = cross_sign(line, joint);
    if radii.is_zero() && !counts(side.reverse()) {
        return None;
    }
    loop {
        let at = target.at;
        // The mover's edges are reversed in the difference.
        let (edge, edge_is_targets) = match (mover.edge(), target.edge()) {
            (None, None) => return if radii.is_zero() { None } else { arc(joint, at) },
            (Some([a, b]), Some(edge)) if cross_sign(edge, [b, a]).is_ge() => (edge, true),
            (None, Some(edge)) => (edge, true),
            (Some([a, b]), _) => ([b, a], false),
        };
        (if edge_is_targets { &mut target } else { &mut mover }).advance();
        let next = [mover.vertex(), target.vertex()];
        let next_side = cross_sign(line, next);
        let feature = EntryFeature { mover: joint[0], target: joint[1], edge: Some(edge) };
        let on_target = if edge_is_targets { Feature::edge(at) } else { Feature::vertex(at) };
        let entry = Entry { feature, on_target, edge_is_targets, through: None };
        if !radii.is_zero() {
            // Pushing an edge out by the radius also shifts it to the right or left of the line.
            let shift = f64::from(dot_sign(line, edge) as i8);
            let pushed = |side: Ordering, [p, q]: [Vec2; 2]| {
                cmp_by_squares(side, shift, || offset_side::exact([edge[0], edge[1], p, q, input.direction], radii.0))
            };
            if pushed(next_side, next).is_le() {
                // A line that only grazes does so at an arc, as it crosses every facing edge.
                return if pushed(side, joint).is_lt() { arc(joint, at) } else { Some(entry) };
            }
        } else if next_side.is_le() {
            let grazes = next_side.is_eq() && mover.edges_left + target.edges_left == 0;
            let through = if side.is_eq() { Some(joint) } else { next_side.is_eq().then_some(next) };
            return (input.counts_grazes || !grazes).then_some(Entry { through, ..entry });
        }
        (joint, side) = (next, next_side);
    }
}

impl Entry {
    /// The time, the normal and the point, rounded but accurate at any angle and magnitude.
    fn hit(&self, input: &CastInput, needs_time: bool) -> RawHit {
        let EntryFeature { mover, target, edge } = self.feature;
        let hit =
            |t: f64, normal: Vec2, point: Vec2| RawHit { t, normal, point, feature: self.on_target, separation: 0.0 };
        // Tiny directions and lengths are scaled up, each by itself, so that their products do not underflow.
        let (offset, radii) = (target - mover, input.radii.sum());
        let (time_scale, mut scale) = (unit_scale(input.direction.max_norm()), unit_scale(offset.max_norm() + radii));
        let ray @ LocalRay { direction, .. } =
            LocalRay { direction: input.direction * time_scale, offset: offset * scale, radius: radii * scale };
        let unscaled =
            |t: f64, scale: f64| if time_scale == scale { t } else { rescaled(Scaled::new(t, 0), time_scale, scale) };
        let Some([from, to]) = edge else {
            let (time, normal) = ray.at_arc().unwrap_or_else(|| {
                let scaled = |part: Scaled| rescaled(part * Scaled::new(scale, 0), time_scale, 1.0);
                let [aside, half] = if radii == 0.0 { [0.0; 2] } else { self.precise_chord(input).map(scaled) };
                let (time, outward) = ray.along_chord(aside, half);
                (time, outward.unit().or((-direction).unit()).unwrap_or_default())
            });
            return hit(unscaled(time.get(), scale), normal, target);
        };
        let (edge_scale, square) = (unit_scale((to - from).max_norm()), direction.dot(direction));
        let (time, normal) = ray.at_edge((to - from) * edge_scale);
        if let Some([mover, target]) = self.through {
            let scale = unit_scale((target - mover).max_norm());
            return hit(unscaled(((target - mover) * scale).dot(direction) / square, scale), normal, target);
        }
        let mut t = time.get();
        if !ray.is_steep((to - from) * edge_scale, time) {
            // Nearly parallel, the plain quotient is mostly rounding, and the hit may be anywhere along the edge.
            scale = scale.fast_min(edge_scale);
            let start = (offset * scale + normal * (radii * scale)).dot(direction) / square;
            let end = start + ((to - from) * scale).dot(direction) / square;
            t = rescaled(self.precise_time([from, to], input), scale, time_scale)
                .fast_max(start.fast_min(end))
                .fast_min(start.fast_max(end));
            // Its last digits must not carry the point past the end of the way.
            let longest = rescaled(Scaled::new(input.max_t.fast_min(f64::MAX), 0), scale, time_scale);
            t = t.fast_min(longest).fast_max(-longest);
        } else if needs_time && t.abs() * direction.max_norm() < LEAST_TRAVEL_SHARE * ray.offset.max_norm() {
            t = rescaled(self.precise_time([from, to], input), scale, time_scale);
        }
        let moved = (direction * t - normal * (radii * scale)) * (1.0 / scale);
        let point = if self.edge_is_targets { Aabb::between(from, to).clamp(mover + moved) } else { target };
        hit(unscaled(t, scale), normal, point)
    }

    /// From exact values of the polynomials, for a line that glances off an edge, or starts very near it.
    #[cold]
    fn precise_time(&self, [from, to]: [Vec2; 2], input: &CastInput) -> Scaled {
        let (points, radii) = ([from, to, self.feature.mover, self.feature.target], input.radii.sum());
        let (mut distance, length) = (cross::value(points, []), point_gap::value([from, to], [0.0; 3]).sqrt());
        if radii != 0.0 {
            // With the vertex at a height h, h − R is (h² − R²) / (h + R).
            distance = match (distance / length).to_f64() {
                height if height > 0.0 => {
                    line_gap::value(points, input.radii.0) / (length * Scaled::new(height + radii, 0))
                }
                height => length * Scaled::new(height - radii, 0),
            };
        }
        distance / cross::value([from, to, Vec2::ZERO, input.direction], [])
    }

    /// Likewise the lengths for [`LocalRay::along_chord`], for a glancing line or a tiny radius.
    #[cold]
    fn precise_chord(&self, input: &CastInput) -> [Scaled; 2] {
        let points = [Vec2::ZERO, input.direction, self.feature.mover, self.feature.target];
        [cross::value(points, []), (line_gap::value(points, input.radii.0) * Scaled::new(-1.0, 0)).sqrt()]
    }
}

/// `value · up / down`, with no overflow on the way.
#[cold]
fn rescaled(value: Scaled, up: f64, down: f64) -> f64 {
    (value * Scaled::new(up, 0) / Scaled::new(down, 0)).to_f64()
}
