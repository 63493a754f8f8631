//! The stages of one move, and its result.

use super::contacts::inside;
use super::options::{Platformer, SlideOptions, Surface};
use super::slide::Stage;
use super::state::{Mover, Respond, checked_shape};
use super::{Slide, SlideHits};
use crate::error::{Error, check_length, check_point};
use crate::math::{Real, Vec2};
use crate::shape::TransformScratch;
use crate::world::{BodyHit, Id, WorldCore};

impl<T: Real> WorldCore<T> {
    #[inline(never)]
    pub fn test_slide(
        &self,
        id: Id,
        motion: [T; 2],
        options: &SlideOptions<T>,
        respond: Respond<T>,
    ) -> Result<Slide<T>, Error> {
        let motion = check_point("a coordinate of the motion", motion)?.wide();
        let (index, platformer) = (self.bodies.index_of(id)?, Platformer::new(options)?);
        let max_way_out = options.max_way_out.map(|length| check_length("max_way_out", length)).transpose()?;
        let local = checked_shape(&self.bodies, index, motion)?;
        let mut mover = Mover::new(self, (id.index, local), platformer, respond);
        let start = mover.pose.position;

        let was_carried = mover.follow_solids(options);
        let (mut stuck, mut floor) = (false, None);
        if mover.look_around(motion) {
            mover.pose.position = (mover.position() + motion).narrow();
        } else {
            let is_held = !mover.get_clear(max_way_out.map(T::to_f64));
            let was_inside = !mover.inside.is_empty();
            floor = mover.walk(motion, was_carried);
            // Its own motion may have taken it out.
            stuck = is_held && (!was_inside || mover.solids().any(|(_, contact)| contact.overlaps));
        }

        let position = check_point("the position", mover.pose.position)?;
        let [wall, ceiling] = platformer.map_or([None; 2], |platformer| mover.wall_and_ceiling(&platformer));
        let (hits, is_cut_short) = (SlideHits(core::mem::take(&mut mover.hits)), mover.is_cut_short);
        Ok(Slide { moved: position - start, position, hits, stuck, is_cut_short, floor, wall, ceiling })
    }
}

impl<T: Real> Mover<'_, T> {
    /// Gathers what a short move is likely to meet. Returns whether there is nothing at all in its way.
    #[inline(always)]
    fn look_around(&mut self, motion: Vec2) -> bool {
        let bounds = self.local_bounds.shifted(self.position());
        if motion.max_norm() > 2.0 * bounds.half_perimeter() {
            return false;
        }
        let mut area = bounds.swept(motion).grown(4.0 * self.near());
        if let Some(platformer) = self.platformer {
            // Slopes and snapping take it up or down.
            let height = platformer.level(motion).max_norm() + platformer.snap_distance.min(bounds.half_perimeter());
            area = area.swept(platformer.up * height).union(area.shifted(platformer.up * -height));
        }
        self.obstacles.cover(area, 0.0);
        self.obstacles.pieces.is_empty() && self.obstacles.regions.is_empty() && self.pushers.is_empty()
    }

    /// Leaves the solids that it overlaps, or that it is on the wrong side of. Returns whether it could.
    fn get_clear(&mut self, max_way_out: Option<f64>) -> bool {
        self.sense();
        let is_held_back = self.pushers.iter().any(|it| (it.ahead - self.position()).max_norm() > 2.0 * self.near());
        if !self.obstacles.regions.is_empty() {
            self.add_burials(&self.shape(&mut TransformScratch::default()));
        }
        !is_held_back && self.contacts.iter().all(|contact| !contact.overlaps)
            || self.leave_overlaps(max_way_out, is_held_back)
    }

    #[inline(never)]
    fn leave_overlaps(&mut self, max_way_out: Option<f64>, is_held_back: bool) -> bool {
        self.pass_overlapped();
        let (start, first_hit) = (self.pose.position, self.hits.len());
        for at in 0..self.contacts.len() {
            let contact = &self.contacts[at];
            if contact.overlaps && contact.is_solid() && !self.is_one_way(contact.obstacle.index) {
                let is_named = |hit: &BodyHit<T>| {
                    (hit.id.index, hit.part) == (contact.obstacle.index, contact.obstacle.part as usize)
                };
                if !self.hits[first_hit..].last().is_some_and(is_named) {
                    self.hits.push(inside(self.hit_of(contact)));
                }
            }
        }
        let is_shallow =
            self.solids().all(|(_, it)| !it.is_buried && it.best.gap >= -4.0 * self.reach(&it.obstacle.piece));
        let is_mended =
            is_shallow && !is_held_back && self.try_out(|mover| mover.land_in_the_open(start).then_some(())).is_some();
        if !is_mended {
            // What it cannot get on top of, it passes through.
            for at in 0..self.contacts.len() {
                let index = self.contacts[at].obstacle.index;
                if self.contacts[at].overlaps && self.is_one_way(index) {
                    self.filter.passed.insert(index);
                    self.contacts[at].response = None;
                }
            }
            if !self.take_way_out(first_hit, max_way_out) {
                self.stay_inside();
                return false;
            }
        }
        if let Some(normal) = (self.position() - start.wide()).unit() {
            self.hits[first_hit..].iter_mut().for_each(|hit| hit.normal = normal.narrow());
        }
        self.pass_overlapped();
        true
    }

    /// Passes the bodies that it overlaps and that do not block.
    fn pass_overlapped(&mut self) {
        for at in 0..self.contacts.len() {
            let contact = &self.contacts[at];
            if let Some(response) = contact.response.filter(|_| contact.overlaps && !contact.is_solid()) {
                self.pass(inside(self.hit_of(contact)), response);
            }
        }
    }

    /// Notes that it is inside the solids that it overlaps.
    pub fn stay_inside(&mut self) {
        self.add_burials(&self.shape(&mut TransformScratch::default()));
        for contact in self.contacts.iter().filter(|contact| contact.overlaps && contact.is_solid()) {
            self.inside.insert(contact.obstacle.index);
        }
        self.hold_back();
    }

    /// Makes the motion, and returns the floor that the mover ends on.
    fn walk(&mut self, motion: Vec2, was_carried: bool) -> Option<Surface<T>> {
        let (start, up) = (self.position(), self.platformer.map_or(Vec2::ZERO, |platformer| platformer.up));
        let floor =
            |mover: &Self| mover.platformer.and_then(|_| mover.floor(&mover.shape(&mut TransformScratch::default())));
        let is_rising = motion.dot(up) > 0.0;
        self.on_floor_at = (!is_rising && (was_carried || floor(self).is_some())).then_some(start);
        self.travel(motion, Stage::Walk);
        let (at, normal) = floor(self).or_else(|| {
            self.snap(&self.platformer?, self.on_floor_at?, motion);
            floor(self)
        })?;
        (!is_rising || motion.dot(normal) <= 0.0).then(|| self.surface(self.contacts[at].obstacle.index, normal))
    }

    fn wall_and_ceiling(&self, platformer: &Platformer) -> [Option<Surface<T>>; 2] {
        let mut last = [None; 2];
        for hit in self.hits.iter().filter(|hit| !hit.started_inside && !self.filter.passed.has(hit.id.index)) {
            let normal = hit.normal.wide();
            if !platformer.is_floor(normal) {
                last[usize::from(platformer.is_floor(-normal))] = Some(self.surface(hit.id.index, normal));
            }
        }
        last
    }

    fn surface(&self, index: u32, normal: Vec2) -> Surface<T> {
        let bodies = &self.world.bodies;
        Surface { id: bodies.id(index), normal: (normal + Vec2::ZERO).narrow(), pose: bodies.pose(index as usize) }
    }
}
