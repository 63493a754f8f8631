use alloc::vec::Vec;
use core::fmt;

use crate::broad::CollisionFilter;
use crate::composite::Parts;
use crate::error::Error;
use crate::math::Real;
use crate::shape::{Pose, Shape};

/// Names a body in a [`World`](crate::World). Once the body is removed, its id names nothing, even if another body
/// takes its place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Id {
    pub(crate) index: u32,
    pub(super) generation: u32,
}

impl Id {
    /// That of the body at `index`, given each index's generation.
    pub(super) fn at(index: u32, generations: &[u32]) -> Self {
        Self { index, generation: generations.get(index as usize).copied().unwrap_or(0) }
    }

    /// A small number that no other living body of the world has, fit for indexing your own arrays.
    ///
    /// They count up from 0, and those of removed bodies are used again.
    pub fn index(self) -> usize {
        self.index as usize
    }

    pub(super) fn partner_in(self, [a, b]: [Self; 2]) -> Option<Self> {
        if self == a { Some(b) } else { (self == b).then_some(a) }
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Id({}v{})", self.index, self.generation)
    }
}

/// On the first layer, and looking for all.
pub(super) const DEFAULT_FILTER: CollisionFilter = CollisionFilter { layers: 1, mask: u32::MAX };

/// A body to [`add`](crate::World::add) to a world, which checks its numbers.
///
/// Two bodies pair, and block each other's moves, when each one's mask has a layer of the other, and they are not
/// in one group.
///
/// ```
/// use kasanari::prelude::*;
///
/// const WALLS: u32 = 1;
/// const SHOTS: u32 = 2;
///
/// let mut world = World::new();
/// let ball = Circle::new([0.0, 0.0], 0.5)?;
/// let shot = world.add(Body::new(ball).at([3.0, 4.0]).layers(SHOTS).mask(WALLS).data("shot"))?;
/// assert_eq!(world.data(shot), Some(&"shot"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Body<T: Real, D = ()> {
    pub(super) parts: Result<Parts<T>, Error>,
    pub(super) pose: Result<Pose<T>, Error>,
    pub(super) filter: CollisionFilter,
    pub(super) group: u32,
    pub(super) is_sensor: bool,
    pub(super) data: D,
}

impl<T: Real> Body<T> {
    /// A body of one shape, which is given about the body's own origin.
    pub fn new(shape: impl Into<Shape<T>>) -> Self {
        Self::of(Ok(Parts::One(shape.into())))
    }

    /// A body of several shapes. Its relation to anything is the closest that any of them has.
    pub fn compound(shapes: impl IntoIterator<Item = impl Into<Shape<T>>>) -> Self {
        Self::of(Parts::new(shapes.into_iter().map(Into::into).collect::<Vec<Shape<T>>>()))
    }

    fn of(parts: Result<Parts<T>, Error>) -> Self {
        Self { parts, pose: Ok(Pose::IDENTITY), filter: DEFAULT_FILTER, group: 0, is_sensor: false, data: () }
    }
}

impl<T: Real, D> Body<T, D> {
    /// Puts its origin at `position`.
    pub fn at(self, position: impl Into<[T; 2]>) -> Self {
        Self { pose: self.pose.and_then(|pose| Ok(Pose { axis: pose.axis, ..Pose::at(position)? })), ..self }
    }

    /// Turns it by `angle` radians about its origin.
    pub fn turned(self, angle: T) -> Self {
        Self { pose: self.pose.and_then(|pose| Pose::new(pose.position, angle)), ..self }
    }

    /// The layers that it is on, one a bit. The default is 1.
    pub fn layers(self, layers: u32) -> Self {
        Self { filter: CollisionFilter { layers, ..self.filter }, ..self }
    }

    /// The layers that it meets. The default is all of them.
    pub fn mask(self, mask: u32) -> Self {
        Self { filter: CollisionFilter { mask, ..self.filter }, ..self }
    }

    /// Bodies of one group ignore each other. The default is 0, which is no group.
    pub fn group(self, group: u32) -> Self {
        Self { group, ..self }
    }

    /// Makes it a sensor, such as a coin or a ladder. It pairs, makes events and is found by queries as any body is,
    /// but movers cross it, and report that among their [hits](crate::Slide::hits).
    pub fn sensor(self) -> Self {
        Self { is_sensor: true, ..self }
    }

    /// Your own data for it.
    pub fn data<E>(self, data: E) -> Body<T, E> {
        self.with_data(data).0
    }

    /// It also returns the data that it had.
    pub(super) fn with_data<E>(self, data: E) -> (Body<T, E>, D) {
        let Self { parts, pose, filter, group, is_sensor, data: old } = self;
        (Body { parts, pose, filter, group, is_sensor, data }, old)
    }
}
