//! The steps of one move: out of what the mover starts in, along with what it rides, on its way, and onto the floor.

use alloc::vec::Vec;
use core::cell::RefCell;

use smallvec::SmallVec;

use super::state::{Blocks, Mover};
use super::{Slide, SlideHits, Surface};
use crate::error::{Error, check_point};
use crate::kernel::{ANY_NORMAL, Relation};
use crate::math::{Aabb, Real, Vec2, Vector, sort_by};
use crate::query::common_point::common_point;
use crate::query::depenetration::Depenetration;
use crate::query::relate::relate_dyn;
use crate::shape::{Pose, TransformScratch, View, Viewed};
use crate::world::BodyHit;

/// A mover is stuck if it is farther from the open than from this many sides and corners: those of some 500 tiles.
const MAX_BOUNDARY_PIECES: usize = 4000;

/// A shape of a body, with the body's index and the shape's position in it.
type Obstacle<'a> = (u32, usize, View<'a>);

impl<'a, T: Real> Mover<'a, T> {
    pub fn resolve_move(&mut self, motion: Vec2, riding: Option<Surface<T>>) -> Result<Slide<T>, Error> {
        let start = self.pose.position;
        self.go_to(start);
        self.survey(motion);
        let was_carried = riding.is_some_and(|floor| self.ride(floor));
        let stuck = !self.get_clear();
        let mut floor = None;
        if stuck {
            self.go_to(start);
        } else {
            floor = self.walk(motion, was_carried);
        }
        let position = check_point("the position", self.pose.position)?;
        let last = |is_wanted: &dyn Fn(Vec2) -> bool| {
            let blocked = self.hits.iter().filter(|hit| !hit.started_inside && !self.passed.contains(&hit.id.index));
            let hit = blocked.rev().find(|hit| is_wanted(hit.normal.wide()))?;
            Some(self.surface(hit.id.index, hit.normal.wide()))
        };
        let is_ledge = |normal: Vec2| floor.is_some_and(|floor: Surface<T>| floor.normal == normal.narrow());
        let is_wall = |normal: Vec2| !self.can_land_on(normal) && !self.can_land_on(-normal) && !is_ledge(normal);
        let (wall, ceiling) = (self.platformer.and_then(|_| last(&is_wall)), last(&|normal| self.can_land_on(-normal)));
        let hits = SlideHits(core::mem::take(&mut self.hits));
        Ok(Slide { moved: position - start, position, hits, stuck, floor, wall, ceiling })
    }

    /// Makes the motion, and returns the floor that the mover ends on.
    fn walk(&mut self, motion: Vec2, was_carried: bool) -> Option<Surface<T>> {
        let start = self.pose.position;
        self.travel(motion, true);
        let snapping =
            self.platformer.filter(|platformer| platformer.snap_distance > 0.0 && motion.dot(platformer.up) <= 0.0);
        let (index, hit) = self.floor_below(snapping.map_or(0.0, |platformer| platformer.snap_distance))?;
        if let Some(platformer) = snapping.filter(|platformer| hit.t * platformer.snap_distance > self.near()) {
            // Only a mover that was on the floor is pulled down to it.
            let end = self.pose.position;
            self.go_to(start);
            let was_on_floor = was_carried || self.floor_below(0.0).is_some();
            self.go_to(end);
            if !was_on_floor {
                return self.floor_below(0.0).map(|(index, hit)| self.surface(index, hit.normal));
            }
            self.spent = 1.0;
            self.go(-platformer.up * (platformer.snap_distance + self.near()), &mut Blocks::new());
        }
        Some(self.surface(index, hit.normal))
    }

    /// Follows a floor that has moved, as far as other bodies allow. Returns whether it had.
    fn ride(&mut self, floor: Surface<T>) -> bool {
        let Ok(index) = self.bodies.index_of(floor.id) else { return false };
        let (before, now) = (floor.pose, self.bodies.pose(index));
        if before == now {
            return false;
        }
        let mut carry = now.position.wide() - before.position.wide();
        if now.axis != before.axis {
            let arm = self.at(self.pose.position, &mut TransformScratch::default()).bounds().center()
                - before.position.wide();
            let back = Pose { axis: Vector::new(before.axis.x, -before.axis.y), ..before };
            carry += now.turn(back.turn(arm)) - arm;
        }
        self.passed.push(floor.id.index);
        if self.get_clear() {
            self.travel(carry, false);
        }
        self.passed.retain(|&mut passed| passed != floor.id.index);
        self.hits.iter_mut().for_each(|hit| hit.t = T::ZERO);
        self.spent = 0.0;
        true
    }

    /// The shapes near `area` of the obstacles that are solid from every side, in order.
    fn solids(&self, area: Aabb, keep: impl Fn(View) -> bool) -> SmallVec<[Obstacle<'a>; 2]> {
        let mut solids: SmallVec<[Obstacle<'a>; 2]> = SmallVec::new();
        self.any_shape(area, |index, part, shape| {
            let shape = shape.view().wide().simplified();
            if !self.is_one_way(index) && keep(shape) {
                solids.push((index, part, shape));
            }
            false
        });
        sort_by(&mut solids, |a, b| (a.0, a.1).cmp(&(b.0, b.1)));
        solids
    }

    pub fn overlapped(&self, own: View) -> SmallVec<[Obstacle<'a>; 2]> {
        let overlaps = |other: View| relate_dyn(own, other) == Relation::Overlapping;
        self.solids(own.bounds(), overlaps)
    }

    fn hit_inside(&self, (index, part, _): Obstacle, point: Vec2) -> BodyHit<T> {
        let (id, point, normal) = (self.bodies.id(index), point.narrow(), ANY_NORMAL.narrow());
        BodyHit { id, part, t: T::ZERO, point, normal, edge: None, started_inside: true }
    }

    /// Leaves the obstacles that the mover is in. Returns whether it is then clear.
    fn get_clear(&mut self) -> bool {
        let (start, mut scratch) = (self.pose.position, TransformScratch::default());
        let own = self.at(start, &mut scratch);
        let mut inside: Vec<BodyHit<T>> = Vec::new();
        for obstacle in self.overlapped(own) {
            let hit = self.hit_inside(obstacle, common_point(own, obstacle.2));
            inside.extend(self.ask(hit).map(|_| hit));
        }
        if inside.is_empty() {
            // A one-way platform that carries the mover may have risen a rounding more than it did.
            if self.has_one_way_layers() {
                self.go_to(self.mended(start).unwrap_or(start));
            }
            return true;
        }
        let minimum_translation = self.minimum_translation(own);
        self.go_to(minimum_translation.unwrap_or(start));
        let normal = (self.pose.position.wide() - start.wide()).unit().unwrap_or(ANY_NORMAL).narrow();
        inside.into_iter().for_each(|hit| self.report(BodyHit { normal, ..hit }));
        minimum_translation.is_some()
    }

    /// The nearest clear position.
    #[cold]
    fn minimum_translation(&mut self, own: View) -> Option<Vector<T>> {
        let (start, rounding) = (self.pose.position.wide(), self.rounding);
        let (hits, passed) = (self.hits.clone(), self.passed.len());
        let mover = RefCell::new(&mut *self);
        let obstacles = |area: Aabb, visit: &mut dyn FnMut(View<'a>)| {
            let mut mover = mover.borrow_mut();
            for obstacle @ (_, _, shape) in mover.solids(area, |_| true) {
                let hit = mover.hit_inside(obstacle, shape.core.any_point());
                if mover.ask(hit).is_some() {
                    visit(shape);
                }
            }
        };
        let step = own.bounds().half_perimeter() / 16.0;
        let (obstacles, max_pieces) = (&obstacles, MAX_BOUNDARY_PIECES);
        let search = Depenetration { mover: own, obstacles, rounding, least: 0.0, step, max_pieces };
        let position = search.run(&mut |offset| {
            let (mover, position) = (mover.borrow(), (start + offset).narrow::<T>());
            mover.overlapped(mover.at(position, &mut TransformScratch::default())).is_empty().then_some(position)
        });
        self.hits = hits;
        self.passed.truncate(passed);
        position
    }
}
