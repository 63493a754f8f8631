//! All of a world that does not depend on the user's data type, and its edits.
//!
//! [`World`](super::World) is a thin shell over this, so that the work is compiled once, in the library.

use super::bodies::Bodies;
use super::body::{Body, Id};
use super::events::EventLog;
use super::finder::Finder;
use super::history::History;
use super::index::{Edits, Index};
use super::pair_list::PairList;
use crate::broad::{CollisionFilter, Tree};
use crate::composite::Parts;
use crate::error::{Error, check_point};
use crate::math::{Real, Vector, cold_path};
use crate::shape::{Pose, Shape};

#[derive(Clone, Default)]
pub(crate) struct WorldCore<T: Real> {
    pub bodies: Bodies<T>,
    pub history: History<T>,
    pub(super) index: Index<T>,
    /// The pairs as last found, and the edits since.
    pub(super) pairs: PairList,
    pub(super) edits: Edits,
    pub(super) event_log: EventLog,
    pub(super) finder: Finder<T>,
}

impl<T: Real> WorldCore<T> {
    #[inline(never)]
    pub fn with_capacity(bodies: usize) -> Self {
        Self { bodies: Bodies::with_capacity(bodies), edits: Edits::everything(), ..Self::default() }
    }

    pub fn tree(&self) -> &Tree<T> {
        self.index.get(self.bodies.items())
    }

    #[cfg_attr(debug_assertions, inline(never))]
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn insert(&mut self, shape: Shape<T>) -> Id {
        let id = self.bodies.insert(shape);
        self.note_arrival(id)
    }

    #[cfg_attr(debug_assertions, inline(never))]
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn add(&mut self, body: Body<T>) -> Result<Id, Error> {
        let id = self.bodies.add(body)?;
        Ok(self.note_arrival(id))
    }

    #[inline(never)]
    pub fn remove(&mut self, id: Id) -> Result<(), Error> {
        self.edit(id, |bodies, index| {
            bodies.remove(index);
            Ok(())
        })?;
        self.history.forget(id.index());
        Ok(())
    }

    #[cfg_attr(debug_assertions, inline(never))]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn set_position(&mut self, id: Id, position: [T; 2]) -> Result<(), Error> {
        let (index, position) = (self.bodies.index_of(id)?, Vector::from(position));
        if !self.history.has_movers() && self.bodies.shift_circle(index, position) {
            self.note(index);
            return Ok(());
        }
        cold_path();
        self.shift(index, position)
    }

    #[inline(never)]
    fn shift(&mut self, index: usize, position: Vector<T>) -> Result<(), Error> {
        self.place(index, check_point("the position", position)?, None)
    }

    #[cfg_attr(debug_assertions, inline(never))]
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn move_by(&mut self, id: Id, offset: [T; 2]) -> Result<(), Error> {
        let position = self.bodies.pose(self.bodies.index_of(id)?).position;
        self.set_position(id, (position + check_point("the offset", offset)?).into())
    }

    #[inline(never)]
    pub fn set_angle(&mut self, id: Id, angle: T) -> Result<(), Error> {
        let position = self.bodies.pose(self.bodies.index_of(id)?).position;
        self.set_pose(id, &Pose::new(position, angle)?)
    }

    #[inline(never)]
    pub fn set_pose(&mut self, id: Id, pose: &Pose<T>) -> Result<(), Error> {
        self.place(self.bodies.index_of(id)?, pose.position, Some(pose.axis))
    }

    #[inline(never)]
    pub fn set_parts(&mut self, id: Id, parts: Parts<T>) -> Result<(), Error> {
        self.edit(id, |bodies, index| bodies.set_parts(index, parts, bodies.pose(index)))
    }

    /// Changes those of the layers, the mask and the group that are given.
    #[inline(never)]
    pub fn set_filter(&mut self, id: Id, [layers, mask, group]: [Option<u32>; 3]) -> Result<(), Error> {
        self.edit(id, |bodies, index| {
            let old = bodies.filter(index);
            let (layers, mask) = (layers.unwrap_or(old.layers), mask.unwrap_or(old.mask));
            bodies.set_filter(index, CollisionFilter { layers, mask });
            bodies.set_group(index, group.unwrap_or(bodies.group(index)));
            Ok(())
        })
    }

    #[inline(never)]
    pub fn set_sensor(&mut self, id: Id, is_sensor: bool) -> Result<(), Error> {
        self.bodies.sensors.set(self.bodies.index_of(id)? as u32, is_sensor);
        Ok(())
    }

    /// Puts a mover where its slide ends.
    #[inline(never)]
    pub fn finish_slide(&mut self, id: Id, position: Vector<T>, is_stuck: bool) -> Result<(), Error> {
        self.set_position(id, position.into())?;
        self.history.note_slide(id.index(), is_stuck);
        Ok(())
    }

    #[cfg_attr(debug_assertions, inline(never))]
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn pose(&self, id: Id) -> Option<Pose<T>> {
        Some(self.bodies.pose(self.bodies.index_of(id).ok()?))
    }

    #[inline(always)]
    fn place(&mut self, index: usize, position: Vector<T>, axis: Option<Vector<T>>) -> Result<(), Error> {
        let before = self.history.has_movers().then(|| self.bodies.pose(index));
        let is_shifted = before.is_some() && axis.is_none() && self.bodies.shift_circle(index, position);
        if is_shifted || self.bodies.place(index, position, axis)? {
            before.into_iter().for_each(|before| self.history.note_step(index, Some(before)));
            self.note(index);
        }
        Ok(())
    }

    fn edit(&mut self, id: Id, change: impl FnOnce(&mut Bodies<T>, usize) -> Result<(), Error>) -> Result<(), Error> {
        let index = self.bodies.index_of(id)?;
        change(&mut self.bodies, index)?;
        self.note(index);
        Ok(())
    }

    #[inline]
    fn note(&mut self, index: usize) {
        self.index.note(index, &self.bodies);
        self.edits.note(index, self.bodies.boxes.len());
    }

    fn note_arrival(&mut self, id: Id) -> Id {
        self.note(id.index());
        self.index.note_arrival();
        if self.history.has_movers() {
            self.history.note_step(id.index(), None);
        }
        id
    }
}
