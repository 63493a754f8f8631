//! The shortest way out of the solids that a mover overlaps, which crosses no other.
//!
//! The moves that end in a piece are a convex set, its Minkowski difference with the mover. A piece that may not be
//! crossed also rules out its *shadow*: the moves behind it. The answer is the nearest point outside all those sets.
//!
//! Few pieces decide that, so they are added lazily, as cutting planes are: take the shortest move that those so far
//! allow, find a piece that rules it out, and add that piece's boundary and its crossings with the others.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::advance::entry;
use super::contacts::inside;
use super::obstacles::{BodySet, Obstacle};
use super::options::Response;
use super::state::Mover;
use crate::kernel::{ANY_NORMAL, Arc, ConvexView};
use crate::math::{Aabb, Float, Real, Vec2};
use crate::query::depenetration::BoundaryPiece;
use crate::rounding::point_tolerance;
use crate::shape::{Pose, TransformScratch};

/// The mover is stuck after this many tests of a piece or of two boundaries: some tens of milliseconds. Only a long
/// `max_way_out`, or thousands of edges within the mover's reach, can take that many.
const MAX_WORK: usize = 4_000_000;

/// A piece that the way must not end in.
struct Constraint<'a, T: Real> {
    obstacle: Obstacle<'a, T>,
    /// If it may not be crossed either, the position from which the way's end must be in sight.
    viewpoint: Option<Vec2>,
}

/// A search among the moves of up to one length.
struct Search<'a, T: Real> {
    start: Pose<T>,
    reach: f64,
    /// The first `active` have been added.
    constraints: Vec<Constraint<'a, T>>,
    active: usize,
    boundary: Vec<(Aabb, BoundaryPiece)>,
    /// Moves, each with the positions of the two parts of the boundary that it is on, which may be one.
    candidates: Vec<(Vec2, [usize; 2])>,
    /// The bits of their lengths, which sort as the lengths do, and their positions.
    queue: BinaryHeap<Reverse<(u64, usize)>>,
    work: usize,
}

impl<'a, T: Real> Mover<'a, T> {
    /// Returns whether there was one. The solids that it is inside are those of the hits from `first_hit` on.
    #[cold]
    pub fn take_way_out(&mut self, first_hit: usize, max_length: Option<f64>) -> bool {
        let (start, mut scratch, mut overlapped) = (self.pose, TransformScratch::default(), BodySet::default());
        self.hits[first_hit..].iter().for_each(|hit| _ = overlapped.insert(hit.id.index));
        // One-way bodies that bear the mover are as solid as any.
        let bearing = self.solids().map(|(_, contact)| &contact.obstacle).filter(|it| self.is_one_way(it.index));
        let bearing: Vec<Obstacle<T>> = bearing.copied().collect();
        let own = &self.shape(&mut scratch);
        // What is left of a push may have to be made along a slope.
        let pushes = self.pushers.iter().map(|pusher| (pusher.ahead - self.position()).length());
        let limit = pushes.fold(max_length.unwrap_or(own.diameter()), |most, push| most.max(1.5 * push)) + self.near();
        let (mut reach, mut work) = (limit.min(own.diameter() + self.near()), 0);
        loop {
            let constraints = self.constraints(own, reach, &overlapped, &bearing);
            let (boundary, candidates, queue) =
                (Vec::with_capacity(32), Vec::with_capacity(64), BinaryHeap::with_capacity(32));
            let mut search = Search { start, reach, constraints, active: 0, boundary, candidates, queue, work };
            if search.run(self, own) {
                return true;
            } else if reach >= limit || search.work > MAX_WORK {
                return false;
            }
            (reach, work) = (limit.min(2.0 * reach), search.work);
        }
    }

    fn constraints(
        &mut self,
        own: &ConvexView,
        reach: f64,
        overlapped: &BodySet,
        bearing: &[Obstacle<T>],
    ) -> Vec<Constraint<'a, T>> {
        let ahead = self.pushers.iter().map(|pusher| own.bounds.shifted(pusher.ahead - self.position()));
        let area = ahead.fold(own.bounds, Aabb::union).grown(reach + self.near());
        self.obstacles.cover(area, self.near());
        let is_solid = |it: &Obstacle<T>| !self.is_one_way(it.index) || bearing.iter().any(|other| other.is(it));
        let is_wanted = |it: &&Obstacle<T>| it.piece.bounds.meets(area) && self.filter.sees(it.index) && is_solid(it);
        let constraint = |&obstacle: &Obstacle<'a, T>| {
            let pusher = self.pushers.iter().find(|pusher| pusher.index == obstacle.index);
            let viewpoint = pusher.map(|pusher| pusher.ahead);
            Constraint {
                obstacle,
                viewpoint: viewpoint.or((!overlapped.has(obstacle.index)).then_some(self.position())),
            }
        };
        let mut constraints = Vec::with_capacity(self.obstacles.pieces.len());
        constraints.extend(self.obstacles.pieces.iter().filter(is_wanted).map(constraint));
        constraints
    }
}

impl<'a, T: Real> Search<'a, T> {
    /// Leaves the mover at the end of the way, if it finds one.
    fn run(&mut self, mover: &mut Mover<'a, T>, own: &ConvexView) -> bool {
        self.offer(Vec2::ZERO, [usize::MAX; 2], 0.0);
        while let Some(Reverse((length, at))) = self.queue.pop().filter(|_| self.work <= MAX_WORK) {
            let ((offset, parts), shortest) = (self.candidates[at], f64::from_bits(length) - mover.near());
            let mut scratch = TransformScratch::default();
            let moved = &mover.shape_at(&self.pose_after(offset), &mut scratch);
            match self.first_violated(mover, moved, offset) {
                Some(at) if at < self.active => {}
                Some(at) => self.activate(mover, own, at, shortest),
                None => {
                    let Some(regions) = self.refusal(mover, offset, parts) else { return true };
                    // Inside a polygon no edge rules it out, but any of them may bound the way.
                    for at in self.active..self.constraints.len() {
                        let Obstacle { index, part, .. } = self.constraints[at].obstacle;
                        if regions.contains(&(index, part)) && self.work <= MAX_WORK {
                            self.activate(mover, own, at, shortest);
                        }
                    }
                }
            }
        }
        false
    }

    fn pose_after(&self, offset: Vec2) -> Pose<T> {
        Pose { position: (self.start.position.wide() + offset).narrow(), ..self.start }
    }

    /// Tests a move exactly, and makes it. If it is refused, gives the body and the part of each polygon that it ends in.
    fn refusal(&mut self, mover: &mut Mover<'a, T>, offset: Vec2, parts: [usize; 2]) -> Option<Vec<(u32, u32)>> {
        let [first, second] = parts.map(|at| self.boundary.get(at));
        let away = first.zip(second).map_or(Vec2::ZERO, |(first, second)| first.1.away_from_both(second.1, offset));
        self.work += 16 * self.constraints.len();
        if [0.0, mover.rounding]
            .into_iter()
            .any(|nudge| mover.land_in_the_open(self.pose_after(offset + away * nudge).position))
        {
            return None;
        }
        let regions =
            mover.contacts.iter().filter(|it| it.is_buried).map(|it| (it.obstacle.index, it.obstacle.part)).collect();
        mover.return_to(self.start.position);
        Some(regions)
    }

    /// The position of a solid piece that rules a move out, by more than rounding. Any other that does is dropped.
    fn first_violated(&mut self, mover: &mut Mover<'a, T>, moved: &ConvexView, offset: Vec2) -> Option<usize> {
        loop {
            let rules_out = |&at: &usize| self.rules_out(mover, &self.constraints[at], moved, offset);
            let found = (0..self.active).find(rules_out).or_else(|| {
                // The piece whose box it is deepest in is likely to rule out most.
                let depth = |at: usize| {
                    let bounds = self.constraints[at].obstacle.piece.bounds;
                    let depths = (bounds.max - moved.bounds.min).min(moved.bounds.max - bounds.min);
                    (depths.x * depths.y.fast_max(0.0), at)
                };
                let rest = self.active..self.constraints.len();
                let deepest = rest.clone().map(depth).reduce(|a, b| if b.0 > a.0 { b } else { a });
                deepest.map(|(_, at)| at).into_iter().chain(rest).find(rules_out)
            });
            self.work += found.filter(|&at| at < self.active).unwrap_or(self.constraints.len());
            let Some(at) = found.filter(|&at| at >= self.active) else { return found };
            let obstacle = &self.constraints[at].obstacle;
            let hit = inside(mover.hit(obstacle, obstacle.piece.bounds.clamp(moved.bounds.center()), ANY_NORMAL, 0.0));
            if !matches!(mover.response_to(&hit), Response::Ignore | Response::Cross) {
                return found;
            }
            self.constraints.remove(at);
        }
    }

    #[inline]
    fn rules_out(&self, mover: &Mover<T>, constraint: &Constraint<T>, moved: &ConvexView, offset: Vec2) -> bool {
        let (piece, tolerance) = (&constraint.obstacle.piece, mover.reach(&constraint.obstacle.piece) / 4.0);
        let crosses = |from: Vec2| {
            let (mut scratch, way) = (TransformScratch::default(), self.start.position.wide() - from + offset);
            moved.bounds.swept(-way).meets(piece.bounds) && {
                let own = mover.shape_at(&Pose { position: from.narrow(), ..self.start }, &mut scratch);
                let hit = way.unit().and_then(|heading| entry(&own, piece, way, heading, mover.rounding));
                hit.is_some_and(|hit| (hit.t - 1.0) * way.dot(hit.normal) > 2.0 * tolerance)
            }
        };
        moved.is_deeper_in(piece, tolerance) || constraint.viewpoint.is_some_and(crosses)
    }

    /// Adds the boundary of a constraint. No move under `shortest` is left.
    fn activate(&mut self, mover: &Mover<T>, own: &ConvexView, at: usize, shortest: f64) {
        self.constraints.swap(self.active, at);
        let Constraint { obstacle: Obstacle { piece, .. }, viewpoint } = self.constraints[self.active];
        self.active += 1;
        let tolerance = point_tolerance(own.bounds.union(piece.bounds).half_perimeter());
        let mut parts = BoundaryPiece::of_convex([own.core, piece.core], own.radius + piece.radius, tolerance);
        if let Some(position) = viewpoint {
            // The shadow is bounded by the lines of sight that only graze the piece.
            let (mut scratch, from) = (TransformScratch::default(), position - self.start.position.wide());
            let viewer = mover.shape_at(&Pose { position: position.narrow(), ..self.start }, &mut scratch);
            let mut sides = [None; 2];
            for heading in parts.iter().flat_map(|&part| sight_lines(part, from)).flatten() {
                let is_left = (viewer.core.bounds().center() - piece.core.bounds().center()).dot(heading.right()) < 0.0;
                let (side, overlap) = (&mut sides[usize::from(is_left)], viewer.overlap_across(&piece, heading));
                if overlap <= mover.reach(&piece) && side.is_none_or(|(least, _)| overlap < least) {
                    *side = Some((overlap, heading));
                }
            }
            for (side, sign) in sides.into_iter().zip([1.0, -1.0]) {
                let ends = |heading: Vec2| [from, from + heading * (from.length() + self.reach)];
                parts.extend(side.map(|(_, heading)| BoundaryPiece::edge(heading.right() * sign, ends(heading))));
            }
        }
        let known = self.boundary.len();
        parts.into_iter().for_each(|part| self.add(part, known, shortest, tolerance));
    }

    /// Offers the nearest point of a part, and its crossings with the first `known`.
    fn add(&mut self, part: BoundaryPiece, known: usize, shortest: f64, tolerance: f64) {
        let (nearest, bounds) = (part.nearest(), part.bounds().grown(2.0 * tolerance));
        if nearest.length() > self.reach {
            return;
        }
        let own = self.boundary.len();
        self.offer(nearest, [own; 2], shortest);
        for at in 0..known {
            let (other_bounds, other) = self.boundary[at];
            for point in other_bounds.meets(bounds).then(|| part.crossings(other, tolerance)).into_iter().flatten() {
                self.offer(point, [own, at], shortest);
            }
        }
        self.work += known;
        self.boundary.push((bounds, part));
    }

    fn offer(&mut self, offset: Vec2, parts: [usize; 2], shortest: f64) {
        let length = offset.length();
        if (shortest..=self.reach).contains(&length) {
            self.queue.push(Reverse((length.to_bits(), self.candidates.len())));
            self.candidates.push((offset, parts));
        }
    }
}

/// The unit directions from a point to the ends of an edge, or along the tangents of an arc's circle.
fn sight_lines(part: BoundaryPiece, from: Vec2) -> [Option<Vec2>; 2] {
    match part {
        BoundaryPiece::Edge { normal, level, span } => {
            span.map(|end| (normal * level - normal.right() * end - from).unit())
        }
        BoundaryPiece::Arc(Arc { center, radius, .. }) => [1.0, -1.0].map(|side| {
            let (toward, distance) = (center - from).unit_and_length()?;
            let sine = (radius / distance).min(1.0);
            Some(toward * libm::sqrt(1.0 - sine * sine) + toward.right() * (side * sine))
        }),
    }
}
