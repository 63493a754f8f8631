//! Finding a [`Gate`] in a few rounded steps, where the line is well away from every tie.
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
//! the speed and the face's length are all above 1e-40.

use fearless_simd::Simd;

use super::gate::{Course, Gate, Impact, Line};
use crate::math::{Float, Vec2, Vector};
use crate::query::relate::lanes::Points;
use crate::query::solid::{Face, Lowest, Ranking, Solid, SolidQuestion};

pub enum Sighting {
    /// The line passes to one side, or comes too late.
    Misses,
    /// The line went in before the start.
    Behind,
    /// After the start and before the end.
    Enters(Impact),
    /// It is the gate, and the time is too near the start or the end to tell.
    Near(Gate),
    Unsure,
}

/// A look along a course, up to a time.
#[derive(Clone, Copy)]
pub struct Look {
    pub course: Course,
    pub length: f64,
}

/// Ranks a face by the time at which another core, going in `direction`, comes within `reach` of its line.
#[derive(Clone, Copy)]
struct Arrival {
    direction: Vec2,
    reach: f64,
}

impl Ranking for Arrival {
    #[inline(always)]
    fn rank<F: Float<Element = f64>>(self, height: F, outward: Vector<F>) -> F {
        let gap =
            if self.reach == 0.0 { height } else { height - outward.dot(outward).root() * height.filled(self.reach) };
        let approach = -outward.dot(self.direction.spread(height));
        (gap / approach).or_else(height.constant(0.0).below(approach), height.constant(f64::NEG_INFINITY))
    }

    #[inline(always)]
    fn prefers(self, outward: Vec2, _: [f64; 2]) -> bool {
        outward.dot(self.direction) < 0.0
    }
}

/// What one look has found so far.
#[derive(Clone, Copy)]
struct Scene {
    direction: Vec2,
    reach: f64,
    length: f64,
    margin: f64,
}

impl SolidQuestion for Look {
    type Output = Sighting;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn solids<S: Simd>(self, simd: S, mover: impl Solid, target: impl Solid) -> Sighting {
        let (direction, reach) = (self.course.direction, self.course.reach.sum());
        let margin = 1e-10 * (mover.bounds().union(target.bounds()).half_perimeter() + reach);
        if margin.lesser(direction.max_norm()) < 1e-40 {
            return Sighting::Unsure;
        }
        let origin = mover.points().get(0);
        let (own, other) =
            (mover.extent(simd, origin, direction.right()), target.extent(simd, origin, direction.right()));
        let aside = (own[0] - other[1]).greater(other[0] - own[1]).greater(0.0);
        if aside * aside > (reach + margin) * (reach + margin) * direction.dot(direction) {
            return Sighting::Misses;
        }
        let scene = Scene { direction, reach, length: self.length, margin };
        if !mover.has_faces() && !target.has_faces() {
            return scene.bend(origin, target.points().get(0), |_| true);
        }
        let face = target.best_face(simd, mover, Arrival { direction, reach });
        let own = mover.best_face(simd, target, Arrival { direction: -direction, reach });
        // Of two faces that meet flat, the target's is taken. Those of two boxes always do.
        let is_own = (own.rank - face.rank) * direction.max_norm() > margin;
        if mover.has_faces() && !(mover.is_box() && target.is_box()) && (is_own || !target.has_faces()) {
            scene.face::<false, _>(simd, (own, mover), target)
        } else {
            scene.face::<true, _>(simd, (face, target), mover)
        }
    }
}

impl Scene {
    /// For a face of `owner`, which is the target or the mover.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn face<const IS_TARGETS: bool, S: Simd>(
        self,
        simd: S,
        (face, owner): (Face, impl Solid),
        other: impl Solid,
    ) -> Sighting {
        let Self { direction, reach, margin, .. } = self;
        let ([from, to], Lowest { corner, neighbours, .. }) =
            (face.edge, other.lowest(simd, face.edge[0], face.outward));
        let (edge, [mover, target]) =
            if IS_TARGETS { ([from, to], [corner, from]) } else { ([to, from], [from, corner]) };
        let line = Line { direction, offset: target - mover, reach };
        let (along, (t, normal)) = (to - from, line.at_edge(edge[1] - edge[0]));
        // Places along the face, and heights over it, are times its length.
        let (room, approach) = (margin * (along.x.abs() + along.y.abs()), direction.cross(edge[0] - edge[1]));
        if (approach <= 0.0)
            | (approach * approach < 1e-4 * along.dot(along) * direction.dot(direction))
            | (along.max_norm() < 1e-40)
        {
            return Sighting::Unsure;
        }
        if self.is_late(t) {
            return Sighting::Misses;
        }
        let place = (corner - from).dot(along) + direction.dot(along) * if IS_TARGETS { t } else { -t };
        let (mut places, mut ends, mut is_lowest) = ([place; 2], [corner; 2], true);
        for neighbour in neighbours.into_iter().filter(|_| other.has_faces()) {
            let way = neighbour - corner;
            // Along one axis, two sides are parallel exactly. The corner at either end is then as low.
            let is_flat = ((way.x == 0.0) & (along.x == 0.0)) | ((way.y == 0.0) & (along.y == 0.0));
            is_lowest &= is_flat | (way.cross(along) > room);
            let reached = place + way.dot(along).or_else(is_flat, 0.0);
            ends = [neighbour.or_else(reached < places[0], ends[0]), neighbour.or_else(reached > places[1], ends[1])];
            places = [places[0].lesser(reached), places[1].greater(reached)];
        }
        let (short, past) = (-places[1], places[0] - along.dot(along));
        if is_lowest & (short.greater(past) < -room) & (IS_TARGETS | (places[0] == places[1])) {
            let gate = Gate { mover, target, edge: Some(edge), edge_is_targets: IS_TARGETS, through: None };
            return self.timed(gate, Impact { t, normal, point: gate.point_on(edge, direction * t - normal * reach) });
        }
        if (reach == 0.0) | (short.greater(past) < room) {
            return Sighting::Unsure;
        }
        let (end, corner) = (from.or_else(short > past, to), ends[1].or_else(short > past, ends[0]));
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
    fn is_tip<S: Simd>(self, simd: S, solid: impl Solid, corner: Vec2, direction: Vec2) -> bool {
        let lowest = solid.lowest(simd, corner, direction);
        let rises = |way: Vec2| way.dot(direction) * self.reach >= self.margin * way.max_norm();
        !solid.has_faces()
            || (lowest.corner.bits() == corner.bits())
                & rises(lowest.neighbours[0] - corner)
                & rises(lowest.neighbours[1] - corner)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bend(self, mover: Vec2, target: Vec2, fits: impl FnOnce(Vec2) -> bool) -> Sighting {
        match (Line { direction: self.direction, offset: target - mover, reach: self.reach }).at_bend() {
            Some((t, normal)) if fits(normal) => {
                let gate = Gate { mover, target, edge: None, edge_is_targets: false, through: None };
                if self.is_late(t) { Sighting::Misses } else { self.timed(gate, Impact { t, normal, point: target }) }
            }
            _ => Sighting::Unsure,
        }
    }

    #[inline(always)]
    fn is_late(self, t: f64) -> bool {
        (t - self.length) * self.direction.max_norm() > self.margin
    }

    #[inline(always)]
    fn timed(self, gate: Gate, impact: Impact) -> Sighting {
        if impact.t.abs().lesser(self.length - impact.t) * self.direction.max_norm() <= self.margin {
            Sighting::Near(gate)
        } else if impact.t < 0.0 {
            Sighting::Behind
        } else {
            Sighting::Enters(impact)
        }
    }
}
