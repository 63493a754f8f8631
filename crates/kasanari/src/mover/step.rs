//! Walking up a step: rise, go on, and come down. That is tried in full, and is kept or undone by where it ends.

use super::advance::entry;
use super::contacts::Contact;
use super::options::{Platformer, Response, SLOPE_SLACK};
use super::slide::Course;
use super::state::Mover;
use crate::kernel::{ConvexView, RawHit};
use crate::math::{Real, Vec2};
use crate::shape::{ConvexCore, TransformScratch};

impl<T: Real> Mover<'_, T> {
    /// Whether a contact faces upward, and is no more than a step above its foot.
    #[inline]
    pub fn is_low(&mut self, own: &ConvexView, contact: &Contact<T>) -> bool {
        let Some(platformer) = self.platformer.filter(|it| contact.best.normal.dot(it.up) > SLOPE_SLACK) else {
            return false;
        };
        let excess = -own.extent(contact.point, platformer.up)[0] - platformer.step_height - 4.0 * self.near();
        excess <= 0.0 || platformer.step_height > 0.0 && excess <= self.foot(own, &platformer, contact)
    }

    /// How far above the mover's lowest point the floor is, just before a contact. A round mover meets a step from
    /// farther down a slope or a stair.
    #[inline(never)]
    fn foot(
        &mut self,
        own: &ConvexView,
        platformer @ &Platformer { up, .. }: &Platformer,
        contact: &Contact<T>,
    ) -> f64 {
        let from = contact.point + platformer.level(contact.best.normal).unit().unwrap_or_default() * self.near();
        let (probe, height) = (ConvexView::new(ConvexCore::Point(from), 0.0), -own.extent(from, up)[0]);
        let mut first: Option<RawHit> = None;
        for at in 0..if height > self.near() { self.obstacles.pieces.len() } else { 0 } {
            let obstacle = self.obstacles.pieces[at];
            if self.filter.sees(obstacle.index)
                && let Some(hit) = entry(&probe, &obstacle.piece, -up * height, -up, -self.rounding)
                && first.is_none_or(|first| hit.t < first.t)
            {
                let response = self.response_to(&self.hit(&obstacle, hit.point, hit.normal, self.spent));
                first = if matches!(response, Response::Ignore | Response::Cross) { first } else { Some(hit) };
            }
        }
        first.filter(|hit| platformer.is_floor(hit.normal)).map_or(0.0, |hit| height * (1.0 - hit.t))
    }

    /// Where a wall or a ledge bars a mover on the floor, tries a step. Returns the share of `desired` that this used.
    #[inline]
    pub fn step_up(&mut self, own: &ConvexView, desired: Vec2, course: &Course) -> Option<f64> {
        let platformer = self.platformer.filter(|it| it.step_height > 0.0 && desired.dot(it.up) <= 0.0)?;
        let level = platformer.level(desired);
        if course.motion.dot(level) > 0.0 { None } else { self.try_step(own, &platformer, level) }
    }

    fn try_step(&mut self, own: &ConvexView, platformer: &Platformer, level: Vec2) -> Option<f64> {
        let (ahead, mut foot, mut may_shorten) = (level.unit()?, None::<f64>, true);
        for at in 0..self.contacts.len() {
            let contact = self.contacts[at];
            if contact.response == Some(Response::Slide)
                && contact.forbids(own, ahead)
                && self.facing_surface(own, at, ahead).is_some_and(|normal| !platformer.is_floor(normal))
            {
                foot = Some(self.foot(own, platformer, &contact).max(foot.unwrap_or(0.0)));
                may_shorten &= contact.is_low || contact.best.normal.dot(platformer.up) <= SLOPE_SLACK;
            }
        }
        let foot = own.extent(Vec2::ZERO, platformer.up)[0] + foot?;
        if self.floor(own).is_none() {
            return self.come_down(platformer.up);
        }
        // A few roundings more leave room to get onto a ramp that starts at the step's edge.
        let reach = self.obstacles.pieces.iter().fold(self.near(), |most, it| most.max(self.reach(&it.piece)));
        let rise = platformer.step_height + 4.0 * reach;
        // A long stride may come down on the next step, or far up a ramp. A shorter one then takes this step alone.
        let mut part = 1.0;
        loop {
            let mut overshoot = None;
            let share = self.try_out(|mover| mover.stride(platformer.up, level * part, [foot, rise], &mut overshoot));
            match overshoot.filter(|_| may_shorten) {
                Some(made) => part *= made / 2.0,
                None => return share.map(|share| share * part),
            }
        }
    }

    /// A mover that has just shot over a crest returns to the floor, and takes the step from there.
    fn come_down(&mut self, up: Vec2) -> Option<f64> {
        let height = Some((self.position() - self.on_floor_at?).dot(up)).filter(|&height| height > self.near())?;
        self.try_out(|mover| {
            mover.go_straight(-up * height);
            mover.floor(&mover.shape(&mut TransformScratch::default())).map(|_| 0.0)
        })
    }

    /// Returns the share of `level` made. If it comes down more than `rise` above `foot`, that is the `overshoot`.
    fn stride(&mut self, up: Vec2, level: Vec2, [foot, rise]: [f64; 2], overshoot: &mut Option<f64>) -> Option<f64> {
        let start = self.position();
        let height = rise * self.go_straight(up * rise);
        let share = self.go_straight(level);
        ((self.position() - start).dot(level.unit()?) > self.near()).then_some(())?;
        let is_down = self.go_straight(-up * (height + self.near())) == 1.0;
        let mut scratch = TransformScratch::default();
        let own = &self.shape(&mut scratch);
        let is_low = |contact: &Contact<T>| contact.point.dot(up) - foot <= rise + self.near();
        let floor = self.solids().filter(|(_, it)| is_low(it)).find_map(|(at, _)| Some((at, self.floor_of(own, at)?)));
        let Some((at, normal)) = floor else {
            *overshoot = self.solids().any(|(_, it)| !is_low(it) && it.forbids(own, -up)).then_some(share);
            // It may have cleared a low fence.
            return (is_down && !self.is_forbidden(own, -up)).then_some(share);
        };
        self.report_contact(at, normal);
        Some(share)
    }

    /// Returns the share made.
    fn go_straight(&mut self, motion: Vec2) -> f64 {
        let mut scratch = TransformScratch::default();
        let own = &self.shape(&mut scratch);
        let heading = motion.unit().filter(|&heading| !self.is_forbidden(own, heading));
        heading.map_or(0.0, |heading| self.advance(own, motion, heading, None))
    }
}
