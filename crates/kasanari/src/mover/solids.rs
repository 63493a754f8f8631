//! Solids that have moved since the mover last did: they carry it, and push it.
//!
//! Seen from such a solid, it is the mover that has moved. So a push is a slide against that solid alone, from where
//! the mover would be had it moved along, to where it is.

use smallvec::SmallVec;

use super::contacts::SAME_DIRECTION;
use super::options::{SlideOptions, Surface};
use super::slide::Stage;
use super::state::{Mover, Pusher};
use crate::exact::RadiusSum;
use crate::kernel::{ConvexView, Relation};
use crate::math::{Real, Vec2, sort_by};
use crate::query::relate::relate_cores;
use crate::rounding::pose_error;
use crate::shape::{Core, Pose, TransformScratch, Viewed};

/// How a body has moved.
#[derive(Clone, Copy)]
struct Displacement {
    index: u32,
    /// Its origin, before and now.
    from: Vec2,
    to: Vec2,
    /// The cosine and the sine of the angle that it has turned by.
    turn: Vec2,
}

const NO_TURN: Vec2 = Vec2::new(1.0, 0.0);

impl Displacement {
    fn turned(&self, vector: Vec2) -> Vec2 {
        self.turn * vector.x - self.turn.right() * vector.y
    }

    /// How far its point that was at `point` has moved.
    fn at(&self, point: Vec2) -> Vec2 {
        (self.to - self.from) + (self.turned(point - self.from) - (point - self.from))
    }
}

impl<T: Real> Mover<'_, T> {
    /// Returns whether it was carried.
    #[inline]
    pub fn follow_solids(&mut self, options: &SlideOptions<T>) -> bool {
        let history = &self.world.history;
        let has_steps =
            history.slides(self.index as usize).is_some_and(|times| history.has_steps_since(times.last_free));
        let ridden = options.riding.filter(|surface| self.displacement_of(surface).is_some());
        (has_steps || ridden.is_some()) && self.follow(ridden, options)
    }

    fn displacement(&self, index: u32, before: Pose<T>) -> Displacement {
        let now = self.world.bodies.pose(index as usize);
        let (old, new) = (before.axis.wide(), now.axis.wide());
        let turn = Vec2::new(old.dot(new), old.cross(new)).unit().unwrap_or(NO_TURN);
        Displacement { index, from: before.position.wide(), to: now.position.wide(), turn }
    }

    #[inline]
    fn displacement_of(&self, surface: &Surface<T>) -> Option<Displacement> {
        let index = self.world.bodies.index_of(surface.id).ok()?;
        (self.world.bodies.pose(index) != surface.pose).then(|| self.displacement(index as u32, surface.pose))
    }

    fn displacement_since(&self, index: u32, time: u64) -> Option<Displacement> {
        Some(self.displacement(index, self.world.history.pose_at(index as usize, time)?))
    }

    fn follow(&mut self, ridden: Option<Surface<T>>, options: &SlideOptions<T>) -> bool {
        let mut scratch = TransformScratch::default();
        let (own, times) = (&self.shape(&mut scratch), self.world.history.slides(self.index as usize));
        let (start, center, diameter) = (self.position(), own.bounds.center(), own.diameter());
        let ride = ridden.and_then(|surface| self.ride(own, &surface)).or_else(|| {
            let index = self.world.bodies.index_of(options.carrier?).ok()? as u32;
            self.displacement_since(index, times?.last).map(|moved| (moved, moved.at(center)))
        });
        // A ride passes the solids that have moved, and leaves it to them to push back. In a crush they cannot.
        let ride = ride.filter(|_| times.is_none_or(|times| times.last_free == times.last));
        let carry = ride.map_or(Vec2::ZERO, |(_, carry)| carry);

        let mut moved: SmallVec<[Displacement; 8]> = SmallVec::new();
        // What has moved where a teleported mover now stands has not moved into it.
        let is_teleported = |time: u64| {
            self.displacement_since(self.index, time).is_some_and(|it| (it.to - it.from).length() > diameter)
        };
        if let Some(times) = times.filter(|times| !is_teleported(times.last)) {
            self.obstacles.each_body(own.bounds.swept(carry).grown(diameter + self.near()), |index| {
                let displacement = self.displacement_since(index, times.last_free);
                moved.extend(displacement.filter(|it| self.may_push(own, it, times.last, diameter)));
            });
        }
        let unlisted = ride.map(|ride| ride.0).filter(|ridden| moved.iter().all(|it| it.index != ridden.index));
        moved.extend(unlisted);
        sort_by(&mut moved, |a, b| a.index.cmp(&b.index));
        if carry != Vec2::ZERO {
            self.carry(carry, moved.iter().map(|it| it.index));
        }
        moved.retain(|it| self.may_meet(it.index));
        // A crush is judged from where the mover last was free.
        let since_free =
            times.filter(|it| it.last_free != it.last).and_then(|it| self.displacement_since(self.index, it.last_free));
        let back = since_free.map_or(Vec2::ZERO, |it| it.from - it.to);
        self.be_pushed(&mut moved, (start + back, center + back), diameter);
        self.filter.choose(false, core::iter::empty());
        ride.is_some()
    }

    fn may_meet(&self, index: u32) -> bool {
        let bodies = &self.world.bodies;
        let pairs = bodies.filter(index as usize).pairs_with(bodies.filter(self.index as usize));
        pairs && bodies.can_meet(index, self.index) && !bodies.sensors.has(index)
    }

    /// The surface's displacement and the mover's, if it still rested on that.
    fn ride(&self, own: &ConvexView, surface: &Surface<T>) -> Option<(Displacement, Vec2)> {
        let (moved, mut scratch) = (self.displacement_of(surface)?, TransformScratch::default());
        let position = (self.position() + moved.at(self.position())).narrow();
        let along = self.shape_at(&Pose { position, axis: moved.turned(self.pose.axis.wide()).narrow() }, &mut scratch);
        let error =
            pose_error::<T>(self.world.bodies.boxes[moved.index as usize].max_norm().to_f64() + moved.from.max_norm());
        self.is_within(&along, moved.index, 4.0 * self.near() + 2.0 * error, Relation::Touching).then_some(())?;
        // The mover does not turn with it. So its centre keeps its place along the surface, and only its height changes.
        let (center, normal) = (own.bounds.center(), surface.normal.wide());
        let (turned, height) = (moved.turned(normal), |normal: Vec2| -own.extent(center, normal)[0]);
        Some((moved, moved.at(center) + turned * (height(turned) - height(normal))))
    }

    /// Whether a shape that is grown by `margin` has at least this relation to a body.
    fn is_within(&self, own: &ConvexView, index: u32, margin: f64, relation: Relation) -> bool {
        self.world.bodies.placed[index as usize].any_in_box(own.bounds.grown(margin), |part| {
            let shape = part.shape.view().wide();
            relate_cores(&Core::Convex(own.core), &shape.core, &RadiusSum([own.radius, shape.radius, margin]), relation)
                >= relation
        })
    }

    /// A body that has jumped far may have been teleported, and one that slides may have gone round the mover. Those
    /// push only if they have come to overlap it.
    fn may_push(&self, own: &ConvexView, moved: &Displacement, last: u64, diameter: f64) -> bool {
        let (shift, overlaps) = (moved.at(own.bounds.center()), |own: &ConvexView| {
            self.is_within(own, moved.index, 0.0, Relation::Overlapping)
        });
        if self.world.history.slides(moved.index as usize).is_none() {
            let jump = self.displacement_since(moved.index, last).map(|it| it.at(own.bounds.center()).length());
            return jump.is_none_or(|jump| jump <= diameter) || overlaps(own);
        }
        // In a heap of movers, most were deep in each other before.
        let farther = shift + shift.unit().unwrap_or_default() * self.near();
        let was_inside = || {
            let (mut scratch, position) = (TransformScratch::default(), (self.position() + farther).narrow());
            overlaps(&self.shape_at(&Pose { position, ..self.pose }, &mut scratch))
        };
        overlaps(own) && !was_inside()
    }

    /// Slides by `motion`, past these bodies.
    fn carry(&mut self, motion: Vec2, past: impl Iterator<Item = u32>) {
        self.filter.choose(false, past);
        self.stand(0.0);
        self.travel(motion, Stage::Carry);
    }

    /// Finds its contacts, after any small move that makes it clear. It is then `inside` what it still overlaps.
    fn stand(&mut self, depth: f64) {
        let position = self.pose.position;
        self.inside.truncate(0);
        if !self.land_within(position, depth) {
            self.return_to(position);
            self.stay_inside();
        }
    }

    /// `start` is where the mover's origin and its centre were before any ride.
    fn be_pushed(&mut self, mut moved: &mut [Displacement], (start, center): (Vec2, Vec2), diameter: f64) {
        let (here, mut pushes) = (self.pose.position, SmallVec::<[Vec2; 4]>::new());
        let mut pushing: SmallVec<[u32; 4]> = SmallVec::new();
        while let Some(&first) = moved.first() {
            // Bodies that have moved alike are taken together, so that their seams do not show.
            let (shift, near) = (first.at(center), self.near());
            let is_alike = |it: &Displacement| {
                (it.at(center) - shift).max_norm() <= near && (it.turn - first.turn).max_norm() * diameter <= near
            };
            sort_by(moved, |a, b| is_alike(b).cmp(&is_alike(a)));
            let group;
            (group, moved) = moved.split_at_mut(moved.partition_point(is_alike).max(1));

            let Some(ahead) = self.pushed_by(group, start + shift, (first.turn - NO_TURN).length() * diameter) else {
                continue;
            };
            let length = |part: f64| if part.abs() <= self.rounding { 0.0 } else { part };
            let push = Vec2::new(length(ahead.x - here.wide().x), length(ahead.y - here.wide().y));
            let normal = push.unit().filter(|_| push.max_norm() > near);
            for &Displacement { index, .. } in &*group {
                // A one-way body that cannot lift the mover passes through it.
                let is_solid = !self.is_one_way(index);
                self.pushers.extend(is_solid.then_some(Pusher { index, ahead, normal }));
                pushing.extend((push != Vec2::ZERO).then_some(index));
            }
            pushes.extend((push != Vec2::ZERO).then_some(push));
        }
        if !pushes.is_empty() {
            self.carry(combined(&pushes), pushing.into_iter());
        }
        self.inside.truncate(0);
    }

    /// Where bodies that have moved alike would leave the mover, if they meet it. Seen from them, it was at `before`.
    /// As it does not turn with them, it may be up to `depth` inside them there.
    fn pushed_by(&mut self, group: &[Displacement], before: Vec2, depth: f64) -> Option<Vec2> {
        let (here, mut scratch) = (self.pose.position, TransformScratch::default());
        let way = self.shape(&mut scratch).bounds.swept(before - here.wide()).grown(self.near());
        group.iter().any(|it| self.world.bodies.boxes[it.index as usize].cast().meets(way)).then_some(())?;
        let (hits, magnitude) = (self.hits.len(), self.world.bodies.boxes[group[0].index as usize].max_norm().to_f64());
        self.one_way_depth = if depth > 0.0 { depth + 2.0 * pose_error::<T>(magnitude) } else { 0.0 };
        self.filter.choose(true, group.iter().map(|it| it.index));
        self.set_position(before.narrow());
        self.stand(self.one_way_depth);
        self.one_way_depth = 0.0;
        self.travel(here.wide() - self.position(), Stage::Carry);
        let (ahead, has_met) = (self.position(), self.hits.len() > hits || self.solids().next().is_some());
        self.set_position(here);
        (has_met || (ahead - here.wide()).max_norm() > self.near()).then_some(ahead)
    }
}

/// About the shortest move that gives way to all these pushes, by Cimmino's method of averaged projections. Where they
/// oppose each other it goes against none. A way out makes up what is left.
fn combined(pushes: &[Vec2]) -> Vec2 {
    if let &[only] = pushes {
        return only;
    }
    let pushes = pushes.iter().filter_map(|push| push.unit_and_length());
    let count = pushes.clone().count();
    let compromise = (0..16 * count.min(8)).fold(Vec2::ZERO, |made, _| {
        let unmet = pushes.clone().map(|(normal, length)| normal * (length - normal.dot(made)).max(0.0));
        made + unmet.fold(Vec2::ZERO, |sum, part| sum + part) / count as f64
    });
    let along = pushes.clone().map(|(normal, _)| normal.right() * compromise.dot(normal.right()));
    let is_against_none =
        |way: &Vec2| pushes.clone().all(|(normal, _)| normal.dot(*way) >= -SAME_DIRECTION * way.max_norm());
    let ways = [compromise].into_iter().chain(along).filter(is_against_none);
    ways.fold(Vec2::ZERO, |best, way| if way.length() > best.length() { way } else { best })
}
