//! Questions about one shape, ray or sweep and the bodies of a world.

use alloc::vec::Vec;

use super::World;
use super::body::Id;
use super::found::{Found, FoundList};
use super::search::Scope;
use crate::error::{Error, check_length};
use crate::math::{Real, Vector};
use crate::query::{Cast, Geometry};
use crate::shape::Point;

/// A body, and how far it is from the shape asked about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Neighbor<T> {
    /// The body.
    pub id: Id,
    /// As [`Geometry::distance`] gives it.
    pub distance: T,
}

/// A [`Hit`](crate::Hit) on a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyHit<T> {
    /// The body.
    pub id: Id,
    /// Which of its shapes, counted from 0.
    pub part: usize,
    /// How far along: the multiple of a ray's direction, or the share of a motion.
    pub t: T,
    /// The point of the body that is met.
    pub point: Vector<T>,
    /// The unit normal out of the body there.
    pub normal: Vector<T>,
    /// The edge that is met, if the shape is a polygon or a polyline.
    pub edge: Option<usize>,
    /// Whether the cast overlapped the body at its start.
    pub started_inside: bool,
}

/// Some of a world's bodies, to be queried as the whole world is. [`World::select`] makes one.
///
/// ```
/// use kasanari::prelude::*;
///
/// let mut world = World::new();
/// let guard = world.add(Body::new(Circle::new([0.0, 0.0], 1.0)?).data("guard"))?;
/// world.add(Body::new(Rect::new([3.0, -1.0], [4.0, 1.0])?).data("glass"))?;
/// let wall = world.add(Body::new(Rect::new([6.0, -1.0], [7.0, 1.0])?).data("wall"))?;
///
/// let opaque = world.select().except(guard).filter(|_, &kind| kind != "glass");
/// assert_eq!(opaque.cast(&Ray::new([0.0, 0.0], [1.0, 0.0])?).unwrap().id, wall);
/// # Ok::<(), Error>(())
/// ```
#[must_use]
pub struct Selection<'w, T: Real, D, F> {
    pub(super) world: &'w World<T, D>,
    layers: Option<u32>,
    filter: F,
    /// If not, `filter` accepts every body, and need not be called.
    is_filtered: bool,
}

impl<'w, T: Real, D, F: Fn(Id, &D) -> bool> Selection<'w, T, D, F> {
    /// Only the bodies that are on one of these layers. The tree skips the others wholesale.
    pub fn layers(self, layers: u32) -> Self {
        Self { layers: Some(layers), ..self }
    }

    /// Without this body.
    pub fn except(self, id: Id) -> Selection<'w, T, D, impl Fn(Id, &D) -> bool> {
        self.filter(move |other, _| other != id)
    }

    /// Only the bodies that `keep` accepts. It is asked before their shapes are tested, in no set order.
    pub fn filter(self, keep: impl Fn(Id, &D) -> bool) -> Selection<'w, T, D, impl Fn(Id, &D) -> bool> {
        let Self { world, layers, filter, .. } = self;
        let filter = move |id: Id, data: &D| filter(id, data) && keep(id, data);
        Selection { world, layers, filter, is_filtered: true }
    }

    /// As [`World::query`].
    #[inline]
    pub fn query<S: Geometry<T>>(&self, shape: &S) -> impl ExactSizeIterator<Item = Found> + use<'w, T, D, F, S> {
        let mut found = FoundList::new(&self.world.core.bodies.generations);
        self.search(|scope| self.world.core.query(scope, &shape.view(), &mut found));
        found
    }

    /// As [`World::query_point`].
    #[inline]
    pub fn query_point<P: Into<[T; 2]>>(
        &self,
        point: P,
    ) -> Result<impl ExactSizeIterator<Item = Found> + use<'w, T, D, F, P>, Error> {
        Ok(self.query(&Point::new(point)?))
    }

    /// As [`World::within`].
    pub fn within<S: Geometry<T>>(
        &self,
        shape: &S,
        distance: T,
    ) -> Result<impl ExactSizeIterator<Item = Found> + use<'w, T, D, F, S>, Error> {
        let (distance, mut found) =
            (check_length("the distance", distance)?, FoundList::new(&self.world.core.bodies.generations));
        self.search(|scope| self.world.core.within(scope, &shape.view(), distance, &mut found));
        Ok(found)
    }

    /// As [`World::nearest`].
    pub fn nearest(&self, shape: &impl Geometry<T>, count: usize) -> Vec<Neighbor<T>> {
        self.search(|scope| self.world.core.nearest(scope, &shape.view(), count))
    }

    /// As [`World::cast`].
    pub fn cast(&self, cast: &impl Cast<T>) -> Option<BodyHit<T>> {
        self.search(|scope| self.world.core.cast(scope, &cast.to_any()))
    }

    /// As [`World::cast_any`].
    pub fn cast_any(&self, cast: &impl Cast<T>) -> bool {
        self.search(|scope| self.world.core.cast_any(scope, &cast.to_any()))
    }

    /// As [`World::cast_all`].
    pub fn cast_all(&self, cast: &impl Cast<T>) -> Vec<BodyHit<T>> {
        self.search(|scope| self.world.core.cast_all(scope, &cast.to_any()))
    }

    pub(super) fn search<R>(&self, search: impl FnOnce(&Scope) -> R) -> R {
        let keeps = |id: Id| self.world.data[id.index()].as_ref().is_none_or(|data| (self.filter)(id, data));
        search(&Scope { layers: self.layers, filter: self.is_filtered.then_some(&keeps) })
    }
}

impl<T: Real, D> World<T, D> {
    /// All the bodies, to be narrowed down by layer, id or closure and then queried.
    pub fn select(&self) -> Selection<'_, T, D, impl Fn(Id, &D) -> bool + Copy + use<T, D>> {
        Selection { world: self, layers: None, filter: |_: Id, _: &D| true, is_filtered: false }
    }

    /// The bodies that touch or overlap `shape`, in order of their ids. It allocates only past 32 of them.
    #[inline]
    pub fn query<'w, S: Geometry<T>>(&'w self, shape: &S) -> impl ExactSizeIterator<Item = Found> + use<'w, T, D, S> {
        self.select().query(shape)
    }

    /// The bodies that `point` is on or in, likewise.
    #[inline]
    pub fn query_point(&self, point: impl Into<[T; 2]>) -> Result<impl ExactSizeIterator<Item = Found>, Error> {
        self.select().query_point(point)
    }

    /// The bodies whose gap to `shape` is at most `distance`, exactly, in order of their ids.
    pub fn within<'w, S: Geometry<T>>(
        &'w self,
        shape: &S,
        distance: T,
    ) -> Result<impl ExactSizeIterator<Item = Found> + use<'w, T, D, S>, Error> {
        self.select().within(shape, distance)
    }

    /// The `count` bodies nearest to `shape`, nearest first. Ties go by id.
    pub fn nearest(&self, shape: &impl Geometry<T>, count: usize) -> Vec<Neighbor<T>> {
        self.select().nearest(shape, count)
    }

    /// The first hit of a [`Ray`](crate::Ray) or a [`Sweep`](crate::Sweep). Ties go to the lowest id. Of hits
    /// that only rounding tells apart, either may count as the first.
    pub fn cast(&self, cast: &impl Cast<T>) -> Option<BodyHit<T>> {
        self.select().cast(cast)
    }

    /// Whether it hits anything: quicker than finding the first hit.
    pub fn cast_any(&self, cast: &impl Cast<T>) -> bool {
        self.select().cast_any(cast)
    }

    /// Its first hit on each body, in order of `t` and then of id.
    pub fn cast_all(&self, cast: &impl Cast<T>) -> Vec<BodyHit<T>> {
        self.select().cast_all(cast)
    }
}
