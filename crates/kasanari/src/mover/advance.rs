//! One straight part of a move: a sweep to the first solid, and a landing in the numbers of the shapes' type.
//!
//! The sweep passes what only rounding puts in the way. Every landing is then tested exactly, so no skin is needed.

use smallvec::SmallVec;

use super::contacts::{Contact, Support};
use super::obstacles::Obstacle;
use super::options::{Platformer, Response};
use super::state::Mover;
use crate::exact::RadiusSum;
use crate::kernel::{Axis, CastInput, CastOutcome, ConvexView, RawHit, cast};
use crate::math::{Aabb, Real, Vec2, Vector, sort_by};
use crate::rounding::back_off;
use crate::shape::TransformScratch;

/// Where a shape that moves by `motion` enters a piece, unless it cuts into it by no more than rounding.
#[inline(always)]
pub fn entry(own: &ConvexView, piece: &ConvexView, motion: Vec2, heading: Vec2, rounding: f64) -> Option<RawHit> {
    if !own.bounds.swept(motion).overlaps(piece.bounds)
        || own.overlap_across(piece, heading) <= rounding + piece.side_error()
    {
        return None;
    }
    let radii = RadiusSum::of(own.radius, piece.radius);
    cast_dyn(&CastInput { direction: motion, max_t: 1.0, radii, counts_grazes: false, counts_end: false }, own, piece)
}

#[inline(never)]
fn cast_dyn(input: &CastInput, own: &ConvexView, piece: &ConvexView) -> Option<RawHit> {
    match cast::cast(input, &own.core, &piece.core) {
        CastOutcome::Hit(hit) => Some(hit),
        CastOutcome::Miss | CastOutcome::Behind => None,
    }
}

impl<'a, T: Real> Mover<'a, T> {
    /// Moves by `motion`, whose unit `heading` no contact forbids, as far as the first solid. Returns the share made.
    pub fn advance(&mut self, own: &ConvexView, motion: Vec2, heading: Vec2, along: Option<Support>) -> f64 {
        let (start, checkpoint) = (self.pose.position, self.checkpoint());
        let block = self.sweep(own, motion, heading);
        let share = block.map_or(1.0, |(t, _)| t);
        let goal = self.aimed(start.wide() + motion * share, [along, block.and_then(|(_, support)| support)]);
        if self.land(goal) {
            return share;
        }
        self.roll_back(checkpoint);
        self.stop_short(own, start, motion * share, heading) * share
    }

    /// What it passed by rounding leaves no room after all. Goes as far as there is room, and returns that share.
    #[cold]
    fn stop_short(&mut self, own: &ConvexView, start: Vector<T>, motion: Vec2, heading: Vec2) -> f64 {
        let step = (self.rounding / motion.max_norm()).max(f64::EPSILON);
        let mut accept = |back: f64| {
            self.land((start.wide() + motion * (1.0 - back)).narrow()).then_some((self.pose.position, 1.0 - back))
        };
        let found = back_off(step, 1.0, step, &mut accept);
        self.return_to(start);
        let Some((end, share)) = found.filter(|(end, _)| (*end - start).max_norm().to_f64() > self.near()) else {
            return 0.0;
        };
        self.sweep(own, motion * share, heading);
        self.return_to(end);
        share
    }

    /// Finds the first solid on the way, and when it is met. It passes the other bodies that come before.
    fn sweep(&mut self, own: &ConvexView, motion: Vec2, heading: Vec2) -> Option<(f64, Option<Support>)> {
        for at in 0..self.contacts.len() {
            if let contact @ &Contact { response: Some(response), .. } = &self.contacts[at]
                && !contact.is_solid()
                && contact.forbids(own, heading)
            {
                self.pass(self.hit_of(contact), response);
            }
        }
        // A long way is searched in parts that grow, so the work depends on how far the mover gets.
        let (travel, size) = (motion.max_norm(), own.bounds.half_perimeter());
        let (mut done, mut limit) = (-1.0, (2.0 * size / travel).clamp(f64::EPSILON, 1.0));
        let mut found: SmallVec<[(RawHit, Obstacle<T>); 4]> = SmallVec::new();
        loop {
            let Self { obstacles, filter, contacts, rounding, .. } = self;
            let mut offer = |obstacle: &Obstacle<'a, T>| {
                if own.bounds.swept(motion).overlaps(obstacle.piece.bounds)
                    && filter.sees(obstacle.index)
                    && !contacts.iter().any(|contact| contact.obstacle.is(obstacle))
                    && let Some(hit) = entry(own, &obstacle.piece, motion, heading, *rounding)
                    && (done < hit.t && hit.t <= limit)
                {
                    found.push((hit, *obstacle));
                }
            };
            if travel <= 2.0 * size {
                obstacles.cover(own.bounds.swept(motion).grown(8.0 * *rounding), travel);
                obstacles.pieces.iter().for_each(offer);
            } else {
                obstacles.each_along(own.bounds.grown(*rounding), motion, limit, &mut offer);
            }
            let block = if found.is_empty() { None } else { self.first_solid(&mut found) };
            if block.is_some() || limit == 1.0 {
                return block;
            }
            found.clear();
            (done, limit) = (limit, (4.0 * limit).min(1.0));
        }
    }

    fn first_solid(&mut self, found: &mut [(RawHit, Obstacle<T>)]) -> Option<(f64, Option<Support>)> {
        sort_by(found, |(p, a), (q, b)| p.t.total_cmp(&q.t).then_with(|| a.key().cmp(&b.key())));
        for moment in found.chunk_by(|a, b| a.0.t == b.0.t) {
            // A body that is reached just as a solid is, is not yet entered.
            let checkpoint = self.checkpoint();
            for &(RawHit { t, normal, point, .. }, ref obstacle) in moment {
                if self.filter.sees(obstacle.index) {
                    let share = self.spent + (1.0 - self.spent) * t;
                    let hit = self.hit(obstacle, point + normal * obstacle.piece.radius, normal, share);
                    let response @ (Response::Ignore | Response::Cross) = self.response_to(&hit) else {
                        self.roll_back(checkpoint);
                        // A one-way body may yet let it through, and should then leave no trace.
                        let axis = Axis { normal, gap: 0.0 };
                        let is_aimed_at = !(self.is_one_way(obstacle.index) && axis.is_slanted());
                        return Some((t, is_aimed_at.then_some((axis, obstacle.piece.bounds))));
                    };
                    self.pass(hit, response);
                }
            }
        }
        None
    }

    /// The position near `goal` that just touches these, as far as the numbers of `T` allow.
    #[inline]
    pub fn aimed(&self, mut goal: Vec2, supports: [Option<Support>; 2]) -> Vector<T> {
        // Sides along an axis come last, as they leave no choice.
        for is_slanted in [true, false] {
            for support in &supports {
                match *support {
                    Some((axis, _)) if axis.is_slanted() != is_slanted => {}
                    Some(slope) if is_slanted => goal = self.beside_slope(goal, slope, supports),
                    Some(support) => goal = self.beside_axis(goal, support),
                    None => {}
                }
            }
        }
        goal.narrow()
    }

    fn beside_slope(&self, goal: Vec2, slope: Support, supports: [Option<Support>; 2]) -> Vec2 {
        let (Axis { normal, gap }, bounds) = slope;
        // Straight up or down, the level part of a walk stays exact. Along a floor that ends at a wall, its height does.
        let up = self.platformer.map_or(Vec2::ZERO, |platformer| platformer.up);
        let top = |bounds: Aabb| bounds.min.dot(up).max(bounds.max.dot(up));
        let ends_at_wall = |&(axis, floor): &Support| {
            let is_wall = |it: Platformer| !it.is_floor(normal) && top(bounds) - top(floor) > it.step_height;
            axis.normal == up && self.platformer.is_some_and(is_wall)
        };
        let way = if supports.iter().flatten().any(ends_at_wall) { up.right() } else { up };
        let out = if way.dot(normal).abs() > 0.3 { way / way.dot(normal) } else { normal };
        // A place with few digits may touch exactly. Any other is rounded, and needs room for that.
        let (touching, anchor) = (goal - out * gap, self.rounding * (64.0 / f64::EPSILON));
        let round = Vec2::new(touching.x + anchor - anchor, touching.y + anchor - anchor);
        if (round - touching).max_norm() <= self.rounding / 4.0 {
            round
        } else {
            touching + out * (self.rounding / 2.0)
        }
    }

    /// The coordinate follows from the side itself, and not from a time.
    #[inline]
    fn beside_axis(&self, mut goal: Vec2, (Axis { normal, gap }, bounds): Support) -> Vec2 {
        let own = self.local_bounds;
        let touching = if normal.x + normal.y > 0.0 { bounds.max - own.min } else { bounds.min - own.max };
        let (coordinate, touching) =
            if normal.x == 0.0 { (&mut goal.y, touching.y) } else { (&mut goal.x, touching.x) };
        // Where no float touches, a gap of a rounding is as good as it gets.
        if gap <= 0.0 || gap > self.rounding || T::from_f64(touching).to_f64() == touching {
            *coordinate = touching;
        }
        goal
    }

    /// Goes to a clear position within rounding of this one. If there is none, the mover must be put somewhere else.
    #[inline]
    pub fn land(&mut self, position: Vector<T>) -> bool {
        self.land_within(position, 0.0)
    }

    /// Likewise, for a mover that may be on the inner side of a polygon's edges.
    pub fn land_in_the_open(&mut self, position: Vector<T>) -> bool {
        self.land(position) && !self.is_buried(&self.shape(&mut TransformScratch::default()))
    }

    /// Likewise, and out of overlaps that are `depth` deeper.
    pub fn land_within(&mut self, mut position: Vector<T>, depth: f64) -> bool {
        for round in 0..8 {
            self.set_position(position);
            let Some(support @ (Axis { normal, gap }, _)) = self.sense() else {
                return self.obstacles.regions.is_empty() || !self.is_lost_in_region();
            };
            let errors = self.contacts.iter().fold(0.0, |most: f64, it| most.max(it.obstacle.piece.side_error()));
            if -gap > depth + 4.0 * (self.near() + errors) {
                return false;
            }
            // First it aims to touch. If that is rounded to the wrong side, it leaves ever more room.
            let extra = (self.rounding + errors) / 4.0 * f64::from(round);
            position = (self.aimed(position.wide(), [Some(support), None]).wide() + normal * extra).narrow();
        }
        false
    }

    /// Rounding can take a mover that is no thicker than it right through a polygon's edge.
    fn is_lost_in_region(&mut self) -> bool {
        let mut scratch = TransformScratch::default();
        let own = self.shape(&mut scratch);
        own.thickness() <= 16.0 * self.near() && self.is_buried(&own)
    }

    /// Whether it is wholly within a solid polygon that it was not `inside`.
    fn is_buried(&mut self, own: &ConvexView) -> bool {
        let known = self.contacts.len();
        self.add_burials(own);
        self.contacts[known..].iter().any(|it| it.is_solid() && !self.inside.has(it.obstacle.index))
    }

    /// Goes back to where it has been.
    pub fn return_to(&mut self, position: Vector<T>) {
        self.set_position(position);
        self.sense();
    }

    /// What `attempt` returns. If that is `None`, all that it did is undone.
    pub fn try_out<R>(&mut self, attempt: impl FnOnce(&mut Self) -> Option<R>) -> Option<R> {
        let (position, checkpoint) = (self.pose.position, self.checkpoint());
        attempt(self).or_else(|| {
            self.roll_back(checkpoint);
            self.return_to(position);
            None
        })
    }
}
