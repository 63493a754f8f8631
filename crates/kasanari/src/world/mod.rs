//! Many bodies: their ids and edits, and the questions that concern them all.

mod bit_set;
mod bodies;
mod body;
mod events;
mod finder;
mod fit;
mod found;
mod history;
mod index;
mod narrow;
mod pair_list;
mod pairs;
#[cfg(feature = "rayon")]
mod parallel;
mod queries;
#[cfg(feature = "serde")]
mod save;
mod search;
mod world_core;

use alloc::vec::Vec;
use core::fmt;

pub(crate) use bit_set::BitSet;
pub(crate) use bodies::Bodies;
pub use body::{Body, Id};
pub use events::{Event, EventKind};
pub use found::Found;
pub use pairs::Pair;
pub use queries::{BodyHit, Neighbor, Selection};
pub(crate) use world_core::WorldCore;

use crate::composite::Parts;
use crate::error::Error;
use crate::math::{Real, Vector};
use crate::shape::{Pose, Shape};

/// Bodies that come, move and go, each with your own data `D`. It needs no tuning.
///
/// Every query sees every earlier edit. Results come in an order that depends on ids alone, so a clone or a restored
/// save gives the same ones. A world has room for 2^29 bodies.
///
/// ```
/// use kasanari::prelude::*;
///
/// let mut world = World::<f32>::new();
/// let wall = world.insert(Rect::new([0.0, 0.0], [16.0, 16.0])?);
/// let ball = world.insert(Circle::new([0.0, 0.0], 4.0)?);
/// world.set_position(ball, [20.0, 8.0])?;
///
/// assert!(world.pairs().eq([Pair { a: wall, b: ball, relation: Relation::Touching }]));
/// assert_eq!(world.cast(&Ray::new([40.0, 8.0], [-1.0, 0.0])?).unwrap().id, ball);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct World<T: Real, D = ()> {
    pub(crate) core: WorldCore<T>,
    /// By index.
    data: Vec<Option<D>>,
}

impl<T: Real, D> World<T, D> {
    /// An empty world.
    pub fn new() -> Self {
        Self::with_capacity(0)
    }

    /// An empty world with room for this many bodies.
    pub fn with_capacity(bodies: usize) -> Self {
        Self { core: WorldCore::with_capacity(bodies), data: Vec::with_capacity(bodies) }
    }

    /// How many bodies it has.
    pub fn len(&self) -> usize {
        self.core.bodies.len
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether the body is in this world.
    pub fn contains(&self, id: Id) -> bool {
        self.core.bodies.index_of(id).is_ok()
    }

    /// The ids of all bodies, in order.
    pub fn ids(&self) -> impl Iterator<Item = Id> {
        (0..self.data.len() as u32).map(|index| self.core.bodies.id(index)).filter(|&id| self.contains(id))
    }

    /// Adds a body of one shape, with its origin at the world's and with default data.
    pub fn insert(&mut self, shape: impl Into<Shape<T>>) -> Id
    where
        D: Default,
    {
        let id = self.core.insert(shape.into());
        self.store(id, D::default())
    }

    /// Adds a body with a position, layers, data or several shapes.
    pub fn add(&mut self, body: Body<T, D>) -> Result<Id, Error> {
        let (body, data) = body.with_data(());
        let id = self.core.add(body)?;
        Ok(self.store(id, data))
    }

    fn store(&mut self, id: Id, data: D) -> Id {
        match self.data.get_mut(id.index()) {
            Some(row) => *row = Some(data),
            None => self.data.push(Some(data)),
        }
        id
    }

    /// Removes a body, which ends its pairs, and returns its data.
    pub fn remove(&mut self, id: Id) -> Result<D, Error> {
        self.core.remove(id)?;
        self.data[id.index()].take().ok_or(Error::StaleId { index: id.index(), generation: id.generation })
    }

    /// Puts a body's origin at `position`, whatever is in the way. To set the position that it has costs nothing later.
    #[inline(always)]
    pub fn set_position(&mut self, id: Id, position: impl Into<[T; 2]>) -> Result<(), Error> {
        self.core.set_position(id, position.into())
    }

    /// Moves a body's origin by `offset`, whatever is in the way. [`move_and_slide`](Self::move_and_slide) collides.
    pub fn move_by(&mut self, id: Id, offset: impl Into<[T; 2]>) -> Result<(), Error> {
        self.core.move_by(id, offset.into())
    }

    /// Turns a body to `angle` radians about its origin.
    pub fn set_angle(&mut self, id: Id, angle: T) -> Result<(), Error> {
        self.core.set_angle(id, angle)
    }

    /// Moves and turns a body. Its shapes are placed from their originals, so roundings do not add up.
    pub fn set_pose(&mut self, id: Id, pose: Pose<T>) -> Result<(), Error> {
        self.core.set_pose(id, &pose)
    }

    /// Gives a body another shape, about its own origin.
    pub fn set_shape(&mut self, id: Id, shape: impl Into<Shape<T>>) -> Result<(), Error> {
        self.core.set_parts(id, Parts::One(shape.into()))
    }

    /// Gives a body one or more other shapes, about its own origin.
    pub fn set_shapes(&mut self, id: Id, shapes: impl IntoIterator<Item = impl Into<Shape<T>>>) -> Result<(), Error> {
        self.core.set_parts(id, Parts::new(shapes.into_iter().map(Into::into).collect())?)
    }

    /// Sets the layers that a body is on: see [`Body`].
    pub fn set_layers(&mut self, id: Id, layers: u32) -> Result<(), Error> {
        self.core.set_filter(id, [Some(layers), None, None])
    }

    /// Sets the layers that a body meets.
    pub fn set_mask(&mut self, id: Id, mask: u32) -> Result<(), Error> {
        self.core.set_filter(id, [None, Some(mask), None])
    }

    /// Sets a body's group; 0 is none.
    pub fn set_group(&mut self, id: Id, group: u32) -> Result<(), Error> {
        self.core.set_filter(id, [None, None, Some(group)])
    }

    /// Makes a body a [sensor](Body::sensor), or a solid again.
    pub fn set_sensor(&mut self, id: Id, is_sensor: bool) -> Result<(), Error> {
        self.core.set_sensor(id, is_sensor)
    }

    /// Where a body's origin is.
    pub fn position(&self, id: Id) -> Option<Vector<T>> {
        self.pose(id).map(|pose| pose.position)
    }

    /// A body's position and turn.
    pub fn pose(&self, id: Id) -> Option<Pose<T>> {
        self.core.pose(id)
    }

    /// A body's shape where it now stands; of several, the first.
    pub fn shape(&self, id: Id) -> Option<&Shape<T>> {
        self.shapes(id)?.first()
    }

    /// A body's shapes where they now stand.
    pub fn shapes(&self, id: Id) -> Option<&[Shape<T>]> {
        Some(self.core.bodies.placed[self.row(id)?].shapes())
    }

    /// A body's shapes as they were given, about its own origin.
    pub fn local_shapes(&self, id: Id) -> Option<&[Shape<T>]> {
        Some(self.core.bodies.local(self.row(id)?).shapes())
    }

    /// The layers that a body is on.
    pub fn layers(&self, id: Id) -> Option<u32> {
        Some(self.core.bodies.filter(self.row(id)?).layers)
    }

    /// The layers that a body meets.
    pub fn mask(&self, id: Id) -> Option<u32> {
        Some(self.core.bodies.filter(self.row(id)?).mask)
    }

    /// A body's group.
    pub fn group(&self, id: Id) -> Option<u32> {
        Some(self.core.bodies.group(self.row(id)?))
    }

    /// Whether a body is a [sensor](Body::sensor).
    pub fn is_sensor(&self, id: Id) -> Option<bool> {
        Some(self.core.bodies.sensors.has(self.row(id)? as u32))
    }

    /// A body's data.
    pub fn data(&self, id: Id) -> Option<&D> {
        self.data[self.row(id)?].as_ref()
    }

    /// A body's data, to change.
    pub fn data_mut(&mut self, id: Id) -> Option<&mut D> {
        let index = self.row(id)?;
        self.data[index].as_mut()
    }

    fn row(&self, id: Id) -> Option<usize> {
        self.core.bodies.index_of(id).ok()
    }
}

impl<T: Real, D> Default for World<T, D> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Real, D: fmt::Debug> fmt::Debug for World<T, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.ids().map(|id| (id, (self.shapes(id).unwrap_or_default(), self.data(id))))).finish()
    }
}
