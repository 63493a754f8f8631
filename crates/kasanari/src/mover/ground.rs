//! What an up direction adds: floors, slopes, snapping and one-way bodies.

use smallvec::SmallVec;

use super::contacts::{Contact, SAME_DIRECTION};
use super::options::Platformer;
use super::slide::{Course, Directions, Stage};
use super::state::Mover;
use crate::kernel::ConvexView;
use crate::math::{Float, Real, Vec2};
use crate::shape::TransformScratch;

/// Up a near wall that counts as a floor, keeping the level speed would fling the mover.
const LEAST_RISE_TO_HOLD: f64 = 0.1;

impl<T: Real> Directions<'_, '_, T> {
    /// [`slide`](Self::slide), for a mover whose floor may hold it and that cannot walk up what is too steep.
    pub fn walk(&self, platformer @ &Platformer { up, .. }: &Platformer, desired: Vec2, heading: Vec2) -> Course {
        let (level, rise) = (platformer.level(desired), desired.dot(up));
        let without_level = || match (up * rise).unit() {
            Some(vertical) if self.is_free(vertical) => Course::straight(up * rise, true),
            Some(vertical) => Course { is_barred: true, ..self.slide(up * rise, vertical) },
            None => Course::STOP,
        };
        let holds = |(at, contact): (usize, &Contact<T>)| {
            let is_steep = !platformer.is_floor(contact.best.normal) && rise <= 0.0;
            let may_hold = (platformer.holds_on_slopes || is_steep) && contact.forbids(self.own, heading);
            may_hold && self.mover.floor_of(self.own, at).is_some_and(|floor| floor.dot(up) > LEAST_RISE_TO_HOLD)
        };
        if self.mover.solids().any(holds) {
            let Some(ahead) = level.unit() else { return Course::STOP };
            return match self
                .nearest_edge(heading, |it| it.direction.dot(ahead) > 0.0 && platformer.is_floor(it.axis.normal))
            {
                Some(edge) => {
                    let motion =
                        edge.direction * (level.dot(ahead) / edge.direction.dot(ahead).max(LEAST_RISE_TO_HOLD));
                    Course { motion, edge: Some(edge), is_barred: false }
                }
                None if self.is_free(ahead) => Course::straight(level, true),
                None if rise > 0.0 => without_level(),
                None => Course::STOP,
            };
        }
        let course = self.slide(desired, heading);
        let is_too_steep = |normal: Vec2| normal.dot(up) > 0.0 && !platformer.is_floor(normal);
        let climbs =
            course.edge.is_some_and(|edge| is_too_steep(edge.axis.normal)) && course.motion.dot(up) > rise.max(0.0);
        if climbs { without_level() } else { course }
    }
}

impl<T: Real> Mover<'_, T> {
    /// The normal of a contact's floor, if it bears the mover and has one.
    #[inline]
    pub fn floor_of(&self, own: &ConvexView, at: usize) -> Option<Vec2> {
        let (platformer, contact) = (self.platformer.as_ref()?, &self.contacts[at]);
        if !contact.is_solid() || !contact.forbids(own, -platformer.up) {
            return None;
        }
        let flattest = self.facing_surface(own, at, -platformer.up);
        flattest.filter(|&normal| platformer.is_floor(normal)).or_else(|| self.ledge(platformer, contact))
    }

    /// The side of a corner, no higher than a step, that is a floor. The normal of a round mover is steep there.
    fn ledge(&self, platformer: &Platformer, contact: &Contact<T>) -> Option<Vec2> {
        let (point, near) = (contact.point, self.near());
        contact.is_low.then_some(())?;
        let is_covered = |side: Vec2| {
            let mut others = self.solids().filter(|(_, other)| self.is_on(point, other));
            others.any(|(_, other)| other.obstacle.piece.extent(point, side)[1] > near + other.obstacle.piece.radius)
        };
        contact.obstacle.sides_at_corner(point, near).find(|&side| platformer.is_floor(side) && !is_covered(side))
    }

    /// The contact and the normal of the floor that is most underfoot.
    pub fn floor(&self, own: &ConvexView) -> Option<(usize, Vec2)> {
        let up = self.platformer?.up;
        let floors = (0..self.contacts.len()).filter_map(|at| Some((at, self.floor_of(own, at)?)));
        let rank = |(at, normal): (usize, Vec2)| {
            let (center, piece) = (own.bounds.center(), &self.contacts[at].obstacle.piece);
            let ([left, right], [low, high]) = (own.extent(center, up.right()), piece.extent(center, up.right()));
            (low.fast_max(-high).fast_max(0.0), low.fast_max(left) - high.fast_min(right), -normal.dot(up))
        };
        floors.reduce(|best, other| if rank(other) < rank(best) { other } else { best })
    }

    /// Pulls a mover that has left the floor down to one, if that takes it no farther back than `start`.
    pub fn snap(&mut self, platformer @ &Platformer { up, .. }: &Platformer, start: Vec2, motion: Vec2) {
        // It also gives back the height that a slope has given it, so that it does not hop off a crest.
        let distance = platformer.snap_distance + (self.position() - start).dot(up).max(0.0);
        if distance <= self.near() {
            return;
        }
        self.spent = 1.0;
        self.try_out(|mover| {
            mover.travel(-up * (distance + mover.near()), Stage::Snap);
            let gain = (mover.position() - start).dot(platformer.level(motion).unit().unwrap_or_default());
            mover.floor(&mover.shape(&mut TransformScratch::default())).filter(|_| gain >= -mover.near())
        });
    }

    #[inline]
    pub fn is_one_way(&self, index: u32) -> bool {
        let layers = self.platformer.as_ref().map_or(0, |platformer| platformer.one_way_layers);
        layers != 0 && layers & self.world.bodies.filter(index as usize).layers != 0
    }

    /// A one-way piece holds a mover that rests on a floor of it, and not one that is on its way through.
    pub fn one_way_holds(&self, contact: &Contact<T>) -> bool {
        self.platformer.is_some_and(|platformer| {
            contact.best.gap >= -(1.25 * self.reach(&contact.obstacle.piece) + self.one_way_depth)
                && contact.ends.iter().any(|end| platformer.is_floor(end.normal))
                && contact.obstacle.outward().is_none_or(|outward| outward.dot(platformer.up) > 0.0)
                && !contact.is_buried
        })
    }

    /// Nor does its corner, where that is a seam with a piece that the mover is passing through.
    #[inline]
    pub fn release_one_way_seams(&mut self) {
        let Some(Platformer { up, .. }) = self.platformer.filter(|platformer| platformer.one_way_layers != 0) else {
            return;
        };
        let mut released: SmallVec<[usize; 4]> = SmallVec::new();
        for at in 0..self.contacts.len() {
            let (contact @ &Contact { point, .. }, near) = (&self.contacts[at], self.near());
            let goes_on = |other: &Contact<T>| {
                let piece = &other.obstacle.piece;
                other.response.is_none()
                    && (other.best.gap < -near || piece.extent(point, up)[1] > near)
                    && self.is_on(point, other)
            };
            let is_met = |side: Vec2| contact.ends.iter().all(|end| (end.normal - side).max_norm() <= SAME_DIRECTION);
            if self.is_one_way(contact.obstacle.index)
                && self.contacts.iter().any(goes_on)
                && contact.obstacle.sides_at_corner(point, near).map(is_met).reduce(|a, b| a || b) == Some(false)
            {
                released.push(at);
            }
        }
        released.into_iter().for_each(|at| self.contacts[at].response = None);
    }
}
