//! Finding a [`EntryFeature`] in a few rounded steps, where the line is well away from every tie.
//!
//! The guess is the face, of either core, whose line is reached last, or else the bend at its end. It stands if the
//! cores then touch there, with room to spare: a corner within the face, and no other corner as low. Until that time
//! the face's line parts them, and after it they have met. So how the guess was made does not matter.
//!
//! **The margin.** Let `E` be the half perimeter of a box around both cores, plus the reach. A height or a place along
//! a face is a few operations on differences of at most `E`, so it is off by under `16u·E`. Dividing by the approach,
//! which is at least a hundredth of the speed, leaves the place of the hit off by under `4000u·E`, or `5e-13·E`. At a
//! bend, half the chord is at least a seventeenth of the reach, which gives less; the normal is then off by under
//! `5e-13·E / reach`. The margin is `1e-10·E`, or that over the reach for a normal. Underflow is far smaller, as `E`,
//! the speed and the face's length are all above 1e-40, and a bend stands only with a reach near the margin or above.

use core::hint::select_unpredictable;

use fearless_simd::Simd;

use super::entry::{EntryFeature, Line, RawHit, Time};
use super::input::{CastInput, CastOutcome};
use crate::math::select;
use crate::math::{Float, Vec2, Vector, cold_path};
use crate::query::relate::lanes::Points;
use crate::query::support::{Face, Ranking, SolidQuestion, SupportMap, SupportPoint, entered_face};

/// Ranks a face by the time at which another core, going in `direction`, comes within `radii` of its line.
#[derive(Clone, Copy)]
struct Arrival {
    direction: Vec2,
    radii: f64,
}

impl Ranking for Arrival {
    #[inline(always)]
    fn rank<F: Float<Element = f64>>(self, height: F, outward: Vector<F>) -> F {
        let gap =
            if self.radii == 0.0 { height } else { height - outward.dot(outward).sqrt() * height.splat(self.radii) };
        let approach = -outward.dot(self.direction.splat(height));
        select(height.constant(0.0).less_than(approach), gap / approach, height.constant(f64::NEG_INFINITY))
    }

    #[inline(always)]
    fn prefers(self, outward: Vec2, _: [f64; 2]) -> bool {
        outward.dot(self.direction) < 0.0
    }
}

/// What one look has found so far.
#[derive(Clone, Copy)]
struct Scene<'a> {
    way: &'a CastInput,
    direction: Vec2,
    radii: f64,
    length: f64,
    margin: f64,
    /// Whether the line goes by to one side.
    passes: bool,
}

/// The answer is `None` near a tie.
impl SolidQuestion for &CastInput {
    type Output = Option<CastOutcome>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn solids<S: Simd>(self, simd: S, mover: impl SupportMap, target: impl SupportMap) -> Option<CastOutcome> {
        let (direction, radii) = (self.course.direction, self.course.radii.sum());
        let margin = 1e-10 * (mover.bounds().union(target.bounds()).half_perimeter() + radii);
        if margin.fast_min(direction.max_norm()) < 1e-40 {
            return None;
        }
        let mut scene = Scene { way: self, direction, radii, length: self.length, margin, passes: false };
        let origin = mover.points().get(0);
        if !mover.has_faces() && !target.has_faces() {
            return scene.discs(origin, target.points().get(0));
        }
        let speed = if radii == 0.0 { direction.x.abs() + direction.y.abs() } else { direction.dot(direction).sqrt() };
        let width = if radii == 0.0 { margin } else { radii + margin } * speed;
        scene.passes = if target.has_faces() && mover.as_ring().is_none() {
            passes(simd, mover, target, direction, width)
        } else {
            passes(simd, target, mover, direction, width)
        };
        // For a plain ray and a few faces, waiting for the time costs less than a branch.
        if (mover.has_faces() || !target.has_faces() || target.as_ring().is_some() || radii != 0.0) && scene.passes {
            return Some(CastOutcome::Misses);
        }
        let face = match target.as_ring() {
            Some(ring) if !mover.has_faces() && radii == 0.0 => entered_face(simd, ring, origin, direction),
            _ => target.best_face(simd, mover, Arrival { direction, radii }),
        };
        let own = mover.best_face(simd, target, Arrival { direction: -direction, radii });
        // Of two faces that meet flat, the target's is taken. Those of two boxes always do.
        let is_own = (own.rank - face.rank) * direction.max_norm() > margin;
        if mover.has_faces() && !(mover.is_box() && target.is_box()) && (is_own || !target.has_faces()) {
            scene.face::<false, _>(simd, (own, mover), target)
        } else {
            scene.face::<true, _>(simd, (face, target), mover)
        }
    }
}

/// Whether, seen along `direction`, there is more than `width` over its length between two cores.
#[cfg_attr(not(debug_assertions), inline(always))]
fn passes<S: Simd>(simd: S, simpler: impl SupportMap, other: impl SupportMap, direction: Vec2, width: f64) -> bool {
    let origin = simpler.points().get(0);
    let [low, high] = if simpler.has_faces() { simpler.project(simd, origin, direction.right()) } else { [-0.0; 2] };
    other.is_beside(simd, origin, direction.right(), [low - width, high + width])
}

impl Scene<'_> {
    /// One branch, on the distance from the path to the centre, settles every kind of miss.
    #[inline(always)]
    fn discs(self, mover: Vec2, target: Vec2) -> Option<CastOutcome> {
        let (direction, offset, width) = (self.direction, target - mover, self.radii + self.margin);
        let (square, along) = (direction.dot(direction), direction.dot(offset));
        let gap = Vec2::new(direction.cross(offset), (along - self.length * square).fast_max((-along).fast_max(0.0)));
        if gap.dot(gap) > width * width * square {
            Some(CastOutcome::Misses)
        } else {
            self.bend(mover, target, |_| true)
        }
    }
    /// For a face of `owner`, which is the target or the mover.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn face<const IS_TARGETS: bool, S: Simd>(
        self,
        simd: S,
        (face, owner): (Face, impl SupportMap),
        other: impl SupportMap,
    ) -> Option<CastOutcome> {
        let Self { direction, radii, margin, .. } = self;
        let ([from, to], SupportPoint { corner, neighbours, .. }) =
            (face.edge, other.support(simd, face.edge[0], face.outward));
        let (edge, [mover, target]) =
            if IS_TARGETS { ([from, to], [corner, from]) } else { ([to, from], [from, corner]) };
        let line = Line { direction, offset: target - mover, radii };
        let (along, (time, normal)) = (to - from, line.at_edge(edge[1] - edge[0]));
        let is_steep = (time.pace * time.pace.abs() >= 1e-4 * along.dot(along) * direction.dot(direction))
            & (along.max_norm() > 1e-40);
        // One branch for both kinds of miss is mispredicted less often than two.
        if select_unpredictable(self.passes, 1.0, select(is_steep, self.lateness(time), 0.0)) > 0.0 {
            return Some(CastOutcome::Misses);
        }
        if !is_steep {
            return None;
        }
        // Heights over the face are times its length. Places along it are times that and the pace.
        let (room, pace) = (margin * (along.x.abs() + along.y.abs()), time.pace);
        let place =
            (corner - from).dot(along) * pace + direction.dot(along) * if IS_TARGETS { time.way } else { -time.way };
        let (mut places, mut ends, mut is_lowest) = ([place; 2], [corner; 2], true);
        for neighbour in neighbours.into_iter().filter(|_| other.has_faces()) {
            let way = neighbour - corner;
            // Along one axis, two sides are parallel exactly. The corner at either end is then as low.
            let is_flat = ((way.x == 0.0) & (along.x == 0.0)) | ((way.y == 0.0) & (along.y == 0.0));
            is_lowest &= is_flat | (way.cross(along) > room);
            let reached = place + select(is_flat, way.dot(along), 0.0) * pace;
            ends = [select(reached < places[0], neighbour, ends[0]), select(reached > places[1], neighbour, ends[1])];
            places = [places[0].fast_min(reached), places[1].fast_max(reached)];
        }
        let (short, past, room) = (-places[1], places[0] - along.dot(along) * pace, room * pace);
        if is_lowest & (short.fast_max(past) < -room) & (IS_TARGETS | (places[0] == places[1])) {
            let gate = EntryFeature { mover, target, edge: Some(edge), edge_is_targets: IS_TARGETS, through: None };
            let way = if radii == 0.0 { direction * time.get() } else { direction * time.get() - normal * radii };
            return self.timed(gate, time, normal, gate.point_on(edge, way));
        }
        if (radii == 0.0) | (short.fast_max(past) < room) {
            return None;
        }
        let (end, corner) = (select(short > past, from, to), select(short > past, ends[1], ends[0]));
        let [mover, target] = if IS_TARGETS { [corner, end] } else { [end, corner] };
        self.bend(
            mover,
            target,
            #[inline(always)]
            |normal| {
                let outward = if IS_TARGETS { normal } else { -normal };
                self.is_tip(simd, owner, end, -outward) & self.is_tip(simd, other, corner, outward)
            },
        )
    }

    /// Whether `corner` is the one lowest, in this unit direction and in all that rounding could have made it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_tip<S: Simd>(self, simd: S, solid: impl SupportMap, corner: Vec2, direction: Vec2) -> bool {
        let lowest = solid.support(simd, corner, direction);
        let rises = |way: Vec2| way.dot(direction) * self.radii >= self.margin * way.max_norm();
        !solid.has_faces()
            || (lowest.corner.bits() == corner.bits())
                & rises(lowest.neighbours[0] - corner)
                & rises(lowest.neighbours[1] - corner)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bend(self, mover: Vec2, target: Vec2, fits: impl FnOnce(Vec2) -> bool) -> Option<CastOutcome> {
        match (Line { direction: self.direction, offset: target - mover, radii: self.radii }).at_bend() {
            Some((time, normal)) if fits(normal) => {
                let gate = EntryFeature { mover, target, edge: None, edge_is_targets: false, through: None };
                if self.lateness(time) > 0.0 {
                    Some(CastOutcome::Misses)
                } else {
                    self.timed(gate, time, normal, target)
                }
            }
            _ => None,
        }
    }

    /// Positive if the time is past the end by more than the margin.
    #[inline(always)]
    fn lateness(self, Time { way, pace }: Time) -> f64 {
        (way - self.length * pace) * self.direction.max_norm() - self.margin * pace
    }

    #[inline(always)]
    fn timed(
        self,
        gate: EntryFeature,
        time @ Time { way, pace }: Time,
        normal: Vec2,
        point: Vec2,
    ) -> Option<CastOutcome> {
        Some(if way.abs().fast_min(self.length * pace - way) * self.direction.max_norm() <= self.margin * pace {
            cold_path();
            { *self.way }.through(gate)
        } else if way < 0.0 {
            CastOutcome::Behind
        } else {
            CastOutcome::Enters(RawHit { t: time.get(), normal, point })
        })
    }
}
