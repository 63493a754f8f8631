//! Whether a body would be clear of its obstacles in another place, or with another shape.

use super::search::Scope;
use super::{Id, Selection, World, WorldCore};
use crate::broad::SearchFilter;
use crate::error::Error;
use crate::kernel::Relation;
use crate::math::Real;
use crate::shape::{Pose, Shape, Viewed};

impl<T: Real, D> World<T, D> {
    /// Whether a body, with its origin at `position`, would overlap no solid that it [pairs with](crate::Body).
    ///
    /// Touching does not count, so a body fits where it stands on a floor. Sensors do not count either. To leave out
    /// more, such as one-way platforms, ask a [`Selection`].
    ///
    /// ```
    /// use kasanari::prelude::*;
    ///
    /// let mut world = World::<f32>::new();
    /// world.insert(Rect::new([-99.0, -16.0], [99.0, 0.0])?);
    /// world.insert(Rect::new([-99.0, 16.0], [0.0, 32.0])?);
    /// let crouching = world.add(Body::new(Rect::new([-6.0, 0.0], [6.0, 12.0])?).at([3.0, 0.0]))?;
    ///
    /// let standing = Rect::new([-6.0, 0.0], [6.0, 20.0])?;
    /// assert!(!world.fits_as(crouching, standing, [3.0, 0.0])?);
    /// assert!(world.fits_as(crouching, standing, [6.0, 0.0])?);
    /// assert!(!world.fits_at(crouching, [3.0, -1.0])?);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the id is stale, or the body would be past the limit.
    pub fn fits_at(&self, id: Id, position: impl Into<[T; 2]>) -> Result<bool, Error> {
        self.select().fits_at(id, position)
    }

    /// As [`fits_at`](Self::fits_at), for the body with another shape, which is given about its own origin.
    pub fn fits_as(&self, id: Id, shape: impl Into<Shape<T>>, position: impl Into<[T; 2]>) -> Result<bool, Error> {
        self.select().fits_as(id, shape, position)
    }
}

impl<T: Real, D, F: Fn(Id, &D) -> bool> Selection<'_, T, D, F> {
    /// As [`World::fits_at`].
    pub fn fits_at(&self, id: Id, position: impl Into<[T; 2]>) -> Result<bool, Error> {
        self.search(|scope| self.world.core.fits(scope, id, None, position.into()))
    }

    /// As [`World::fits_as`].
    pub fn fits_as(&self, id: Id, shape: impl Into<Shape<T>>, position: impl Into<[T; 2]>) -> Result<bool, Error> {
        self.search(|scope| self.world.core.fits(scope, id, Some(&[shape.into()]), position.into()))
    }
}

impl<T: Real> WorldCore<T> {
    #[inline(never)]
    pub fn fits(&self, scope: &Scope, id: Id, shapes: Option<&[Shape<T>]>, position: [T; 2]) -> Result<bool, Error> {
        let (bodies, own) = (&self.bodies, self.bodies.index_of(id)?);
        let pose = Pose { axis: bodies.pose(own).axis, ..Pose::at(position)? };
        shapes.unwrap_or(bodies.local(own).shapes()).iter().try_fold(true, |fits, shape| {
            let placed = shape.transformed(pose)?;
            let overlaps = |index: u32| {
                let is_on_layer = scope.layers.is_none_or(|layers| layers & bodies.filter(index as usize).layers != 0);
                let is_solid = is_on_layer && bodies.can_meet(index, id.index) && !bodies.sensors.has(index);
                let parts = self.admit(scope, index).filter(|_| is_solid);
                parts.is_some_and(|parts| parts.relate_dyn(&placed.view(), -T::ZERO) == Relation::Overlapping)
            };
            let wanted = SearchFilter::PairsWith(bodies.filter(own));
            Ok(fits && !self.tree().any_item(placed.view().bounds(), wanted, overlaps))
        })
    }
}
