//! The fast cast: a guess at the entry feature, in a few rounded steps, and a check of that guess.
//!
//! The guess is the face, of either core, whose line is reached last, or else the arc at its end. It stands if the
//! cores then touch there, by more than [`cast_margin`]: a vertex within the face, and no other vertex as deep. Until
//! that time the face's line separates them, and after it they have met. So how the guess was made does not matter.

use fearless_simd::Simd;

use super::entry::{EntryFeature, LocalRay, Time};
use super::{CastInput, CastOutcome, RawHit};
use crate::kernel::Feature;
use crate::kernel::polygon::PolygonLanes;
use crate::kernel::support::{Face, FaceScore, Support, SupportPoint};
use crate::math::{Aabb, Float, Mask, TINY_LENGTH, Vec2, Vector, cold_path, select};
use crate::rounding::cast_margin;

/// The cast of `a` at `b`, or if `swaps` of `b` at `a`. Only `a` may be a point, unless both are. `None` near a tie.
#[inline(always)]
pub(super) fn cast<A, B>(simd: impl Simd, input: &CastInput, a: A, b: B, swaps: bool) -> Option<CastOutcome>
where
    A: Support,
    B: Support,
{
    let (direction, radii) = (if swaps { -input.direction } else { input.direction }, input.radii.sum());
    let margin = cast_margin(a.bounds(), b.bounds(), radii);
    if margin.fast_min(direction.max_norm()) < TINY_LENGTH {
        return None;
    }
    let (cast, origin) = (FastCast { input, is_reversed: swaps, direction, radii, margin }, a.any_vertex());
    if !B::HAS_FACES {
        return cast.discs(simd, origin, b.any_vertex());
    }
    // First the separating axis across the path: whether the two pass each other by.
    let speed = if radii == 0.0 { direction.x.abs() + direction.y.abs() } else { direction.dot(direction).sqrt() };
    let [low, high] = if A::HAS_FACES { a.project(simd, origin, direction.right()) } else { [-0.0; 2] };
    let width = (radii + margin) * speed;
    let passes = b.misses_range(simd, origin, direction.right(), [low - width, high + width]);
    // For a ray, no radius and a few faces, working out the time anyway costs less than a second branch.
    let is_ray = !A::HAS_FACES && radii == 0.0;
    if (!is_ray || b.as_polygon().is_some()) && passes {
        return Some(CastOutcome::Miss);
    }
    let face = match b.as_polygon() {
        Some(polygon) if is_ray => entered_face(simd, polygon, origin, direction),
        _ => b.best_face(simd, a, ArrivalTime { direction, radii }),
    };
    if A::HAS_FACES {
        let own = a.best_face(simd, b, ArrivalTime { direction: -direction, radii });
        if (own.score - face.score) * direction.max_norm() > margin {
            return FastCast { is_reversed: !swaps, direction: -direction, ..cast }.at_face(simd, b, a, own, false);
        }
    }
    cast.at_face(simd, a, b, face, passes)
}

/// Scores a face by the time at which another core, going in `direction`, comes within `radii` of its line.
#[derive(Clone, Copy)]
struct ArrivalTime {
    direction: Vec2,
    radii: f64,
}

impl FaceScore for ArrivalTime {
    #[inline(always)]
    fn score<F: Float<Element = f64>>(self, height: F, outward: Vector<F>) -> F {
        let mut gap = height;
        if self.radii != 0.0 {
            // It is not rare, but else the compiler takes the root in any case.
            cold_path();
            gap = height - outward.dot(outward).sqrt() * height.splat(self.radii);
        }
        let approach = -outward.dot(self.direction.splat(height));
        select(height.constant(0.0).less_than(approach), gap / approach, height.constant(f64::NEG_INFINITY))
    }

    #[inline(always)]
    fn prefers(self, outward: Vec2, _: [f64; 2]) -> bool {
        outward.dot(self.direction) < 0.0
    }
}

/// With no radius, a ray needs no times to pick its face: it enters by the edge that runs from its left to its right.
#[inline(always)]
fn entered_face<S: Simd>(simd: S, polygon: PolygonLanes, origin: Vec2, direction: Vec2) -> Face {
    let (mut at, mut first) = (0, 0);
    for block in polygon.blocks() {
        let [from, to] = block.edges(simd);
        let (origin, right, zero) = (origin.splat(from.x), direction.right().splat(from.x), from.x.constant(0.0));
        let enters = ((from - origin).dot(right).less_than(zero) & zero.at_most((to - origin).dot(right))).bits();
        (at, first) = (select(enters != 0, first + enters.trailing_zeros() as usize % 8, at), first + 8);
    }
    Face::new(polygon.edge(at), at, 0.0)
}

/// A cast in the frame of one of the two cores, the *reference*. The other, the *incident* core, moves.
#[derive(Clone, Copy)]
struct FastCast<'a> {
    input: &'a CastInput,
    /// Whether the reference is the mover.
    is_reversed: bool,
    direction: Vec2,
    radii: f64,
    margin: f64,
}

impl FastCast<'_> {
    /// One branch, on the distance from the path to the centre, settles every kind of miss.
    #[inline(always)]
    fn discs<S: Simd>(self, simd: S, incident: Vec2, reference: Vec2) -> Option<CastOutcome> {
        let (direction, offset, width) = (self.direction, reference - incident, self.radii + self.margin);
        let (square, along) = (direction.dot(direction), direction.dot(offset));
        let gap =
            Vec2::new(direction.cross(offset), (along - self.input.max_t * square).fast_max((-along).fast_max(0.0)));
        if gap.dot(gap) > width * width * square {
            return Some(CastOutcome::Miss);
        }
        self.at_arc(simd, (incident, incident), (reference, reference), 0)
    }

    /// Checks the guess of a face. `passes` says that the cast is known to miss.
    #[inline(always)]
    fn at_face<S: Simd, A, B>(self, simd: S, incident: A, reference: B, face: Face, passes: bool) -> Option<CastOutcome>
    where
        A: Support,
        B: Support,
    {
        let (Self { direction, radii, margin, .. }, [from, to]) = (self, face.edge);
        let deepest = incident.support(simd, from, -face.outward);
        let (vertex, edge) = (deepest.vertex, to - from);
        let ray = LocalRay { direction, offset: from - vertex, radius: radii };
        let (time, normal) = ray.at_edge(edge);
        let is_steep = ray.is_steep(edge, time) & (edge.max_norm() > TINY_LENGTH);
        // One branch for both kinds of miss is mispredicted less often than two.
        if passes | (is_steep & self.is_too_late(time)) {
            return Some(CastOutcome::Miss);
        }
        if !is_steep {
            return None;
        }
        // To spare a division, heights over the face are times its length, and positions along it also times the speed.
        let height_margin = margin * (edge.x.abs() + edge.y.abs());
        let position = (vertex - from).dot(edge) * time.speed + direction.dot(edge) * time.distance;
        // What meets the face's line is that vertex, or an edge from it if both are axis-aligned and so exactly
        // parallel.
        let (mut positions, mut ends, mut feature, mut is_deepest) =
            ([position; 2], [vertex; 2], Feature::vertex(deepest.edges[1]), true);
        for side in 0..if A::HAS_FACES { 2 } else { 0 } {
            let (neighbour, step) = (deepest.neighbours[side], deepest.neighbours[side] - vertex);
            let is_parallel = ((step.x == 0.0) & (edge.x == 0.0)) | ((step.y == 0.0) & (edge.y == 0.0));
            is_deepest &= is_parallel | (step.cross(edge) > height_margin);
            let reached = position + select(is_parallel, step.dot(edge), 0.0) * time.speed;
            ends[0] = select(reached < positions[0], neighbour, ends[0]);
            ends[1] = select(reached > positions[1], neighbour, ends[1]);
            positions = [positions[0].fast_min(reached), positions[1].fast_max(reached)];
            feature = select(is_parallel, Feature::edge(deepest.edges[side]), feature);
        }
        let (short, past) = (-positions[1], positions[0] - edge.dot(edge) * time.speed);
        if is_deepest & (short.fast_max(past) < -height_margin * time.speed) {
            let moved = if radii == 0.0 { direction * time.get() } else { direction * time.get() - normal * radii };
            let on_face = Aabb::between(from, to).clamp(vertex + moved);
            let own = if A::HAS_FACES { Aabb::between(ends[0], ends[1]).clamp(on_face - moved) } else { vertex };
            let entry = EntryFeature { mover: vertex, target: from, edge: Some(face.edge) };
            return Some(self.outcome(entry, time, normal, [(own, feature), (on_face, Feature::edge(face.number))]));
        }
        if (radii == 0.0) | (short.fast_max(past) < height_margin * time.speed) {
            return None;
        }
        let [own, other] = select(short > past, [ends[1], from], [ends[0], to]);
        let number = reference.as_polygon().map_or(0, |it| select(short > past, face.number, it.after(face.number)));
        self.at_arc(simd, (incident, own), (reference, other), number)
    }

    /// Checks the guess of the arc around a vertex of each core. `number` is that of the reference's.
    #[inline(always)]
    fn at_arc<S: Simd, A: Support, B: Support>(
        self,
        simd: S,
        (incident, own): (A, Vec2),
        (reference, other): (B, Vec2),
        number: usize,
    ) -> Option<CastOutcome> {
        let ray = LocalRay { direction: self.direction, offset: other - own, radius: self.radii };
        let ((time, normal), entry) = (ray.at_arc()?, EntryFeature { mover: own, target: other, edge: None });
        let own = (own, self.extreme_vertex::<A>(incident.support(simd, own, -normal), own, -normal)?);
        let known = reference.as_polygon().map(|polygon| polygon.around(number));
        let support = if let Some(known) = known { known } else { reference.support(simd, other, normal) };
        let other = (other, self.extreme_vertex::<B>(support, other, normal)?);
        Some(if self.is_too_late(time) { CastOutcome::Miss } else { self.outcome(entry, time, normal, [own, other]) })
    }

    /// Its number, if `vertex` alone is the farthest in this unit direction, and in all that rounding could have made
    /// it.
    #[inline(always)]
    fn extreme_vertex<C: Support>(self, support: SupportPoint, vertex: Vec2, direction: Vec2) -> Option<Feature> {
        let recedes = |step: Vec2| {
            let step = step.scaled_up();
            -step.dot(direction) * self.radii >= self.margin * step.max_norm()
        };
        let [before, after] = support.neighbours;
        (!C::HAS_FACES || (support.vertex == vertex) & recedes(before - vertex) & recedes(after - vertex))
            .then_some(Feature::vertex(support.edges[1]))
    }

    /// Whether a time is past the end by more than the margin.
    #[inline(always)]
    fn is_too_late(self, Time { distance, speed }: Time) -> bool {
        (distance - self.input.max_t * speed) * self.direction.max_norm() > self.margin * speed
    }

    /// For a guess that stands, and is not too late. `sides` are the incident core's and the reference's.
    #[inline(always)]
    fn outcome(self, entry: EntryFeature, time: Time, normal: Vec2, sides: [(Vec2, Feature); 2]) -> CastOutcome {
        let point = select(self.is_reversed, sides[0].0, sides[1].0);
        let feature = select(self.is_reversed, sides[0].1, sides[1].1);
        // The guess stands, so the two vertices are the support points along the normal.
        let separation = (entry.mover - entry.target).dot(normal);
        let normal = select(self.is_reversed, Vec2::ZERO - normal, normal);
        let (hit, Time { distance, speed }) = (RawHit { t: time.get(), normal, point, feature, separation }, time);
        let to_either_end = distance.abs().fast_min(self.input.max_t * speed - distance);
        if to_either_end * self.direction.max_norm() <= self.margin * speed {
            // The feature is certain, but the time is too near the start or the end to call.
            cold_path();
            { entry }.timing(&CastInput { direction: self.direction, ..*self.input }).outcome(self.input.max_t, || hit)
        } else if distance < 0.0 {
            CastOutcome::Behind
        } else {
            CastOutcome::Hit(hit)
        }
    }
}
