//! A world as it is saved: its bodies, and what it takes to go on giving the same ids and events. Not its tree.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::bodies::MOST_BODIES;
use super::events::EventLog;
use super::{Body, Id, Pair, World};
use crate::broad::CollisionFilter;
use crate::composite::Parts;
use crate::math::Real;
use crate::query::Relation;
use crate::shape::{Pose, Shape};

#[derive(Serialize, Deserialize)]
#[serde(rename = "World", deny_unknown_fields)]
struct Save<'a, T: Real, D> {
    /// First, so that a newer save is named as such before anything else in it is refused.
    version: Version,
    /// One for each index.
    slots: Vec<Slot<'a, T, D>>,
    free: Cow<'a, [u32]>,
    /// The pairs that events have told of.
    reported: Vec<(Id, Id, Relation)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Slot<'a, T: Real, D> {
    generation: u32,
    body: Option<SavedBody<'a, T, D>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Body", deny_unknown_fields)]
struct SavedBody<'a, T: Real, D> {
    shapes: Cow<'a, [Shape<T>]>,
    pose: Pose<T>,
    layers: u32,
    mask: u32,
    group: u32,
    data: D,
}

#[derive(Serialize)]
#[serde(transparent)]
struct Version(u32);

const VERSION: u32 = 1;

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        match u32::deserialize(from)? {
            VERSION => Ok(Self(VERSION)),
            other => {
                Err(D::Error::custom(format_args!("the save has format version {other}; this release reads {VERSION}")))
            }
        }
    }
}

impl<T: Real + Serialize, D: Serialize> Serialize for World<T, D> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let bodies = &self.core.bodies;
        let slots = self.data.iter().enumerate().map(|(index, data)| {
            let (pose, CollisionFilter { layers, mask }, group) =
                (bodies.pose(index), bodies.filter(index), bodies.group(index));
            let shapes = bodies.local(index).shapes().into();
            let body = data.as_ref().map(|data| SavedBody { shapes, pose, layers, mask, group, data });
            Slot { generation: bodies.generations[index], body }
        });
        let reported = self.core.reported_pairs().into_iter().map(|pair| (pair.a, pair.b, pair.relation)).collect();
        Save { version: Version(VERSION), slots: slots.collect(), free: bodies.free[..].into(), reported }.serialize(to)
    }
}

impl<'de, T: Real + Deserialize<'de>, D: Deserialize<'de>> Deserialize<'de> for World<T, D> {
    fn deserialize<E: Deserializer<'de>>(from: E) -> Result<Self, E::Error> {
        let save = Save::<T, D>::deserialize(from)?;
        let damaged = |cause: core::fmt::Arguments<'_>| E::Error::custom(format_args!("the save is damaged: {cause}"));
        if save.slots.len() > MOST_BODIES {
            return Err(damaged(format_args!("it has more than 2^29 slots")));
        }
        let (mut world, mut vacant) = (Self::with_capacity(save.slots.len()), Vec::new());
        for (index, Slot { generation, body }) in save.slots.into_iter().enumerate() {
            if body.is_some() != (generation % 2 == 1) {
                return Err(damaged(format_args!("the generation of slot {index} does not fit what is in it")));
            }

            let Some(SavedBody { shapes, pose, layers, mask, group, data }) = body else {
                world.core.bodies.vacate(index);
                world.core.bodies.generations[index] = generation;
                vacant.extend((generation != 0).then_some(index as u32));
                world.data.push(None);
                continue;
            };
            let (parts, filter) = (Parts::new(shapes.into_owned()), CollisionFilter { layers, mask });
            let body = Body { parts, pose: Ok(pose), filter, group, data: () };
            world.core.add(body).map_err(|error| damaged(format_args!("in slot {index}, {error}")))?;
            world.data.push(Some(data));
            world.core.bodies.generations[index] = generation;
        }
        let mut free = save.free.to_vec();
        free.sort_unstable();
        if free != vacant {
            return Err(damaged(format_args!("its list of free slots is not that of the empty ones")));
        }
        world.core.bodies.free = save.free.into_owned();

        let pairs: Vec<Pair> = save.reported.into_iter().map(|(a, b, relation)| Pair { a, b, relation }).collect();
        let has_lived = |id: Id| {
            world.core.bodies.generations.get(id.index()).is_some_and(|&now| id.generation <= now.wrapping_sub(1) | 1)
        };
        let event_log = EventLog::restored(&pairs, world.data.len())
            .filter(|_| pairs.iter().all(|pair| has_lived(pair.a) && has_lived(pair.b)));
        world.core.event_log = event_log.ok_or_else(|| {
            damaged(format_args!("its reported pairs are out of order, or name bodies that never were"))
        })?;
        Ok(world)
    }
}
