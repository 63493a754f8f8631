//! A world as it is saved: its bodies, and what it takes to go on giving the same ids and events. Not its tree.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error as _, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::bodies::MOST_BODIES;
use super::events::EventLog;
use super::history::{History, SlideTimes, Step, Trail};
use super::{Body, Id, Pair, World, WorldCore};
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
    /// What version 2 adds. A world that has none of it is saved as version 1.
    #[serde(default = "Option::default", skip_serializing_if = "Option::is_none")]
    moving: Option<Moving<T>>,
}

/// Reads a [`Save`]. A format that does not name its fields cannot tell that one is left out, so the version must.
struct SaveVisitor<T, D>(PhantomData<(T, D)>);

impl<'de, T: Real + Deserialize<'de>, D: Deserialize<'de>> Visitor<'de> for SaveVisitor<T, D> {
    type Value = Save<'static, T, D>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a saved world")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Self::Value, A::Error> {
        Save::deserialize(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        let missing = A::Error::missing_field;
        let version @ Version(number) = fields.next_element()?.ok_or_else(|| missing("version"))?;
        let slots = fields.next_element()?.ok_or_else(|| missing("slots"))?;
        let free = fields.next_element()?.ok_or_else(|| missing("free"))?;
        let reported = fields.next_element()?.ok_or_else(|| missing("reported"))?;
        let moving = if number == 1 { None } else { fields.next_element()?.flatten() };
        Ok(Save { version, slots, free, reported, moving })
    }
}

/// The sensors, and the [`History`].
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Moving<T: Real> {
    sensors: Vec<u32>,
    now: u64,
    trails: Vec<SavedTrail<T>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedTrail<T: Real> {
    index: u32,
    slides: Option<SlideTimes>,
    steps: Vec<Step<T>>,
}

impl<T: Real> Moving<T> {
    fn of(WorldCore { bodies, history, .. }: &WorldCore<T>) -> Option<Self> {
        let indices = 0..bodies.generations.len() as u32;
        let trail = |index: u32| {
            let Trail { slides, steps } = history.trail(index as usize)?;
            (slides.is_some() || !steps.is_empty()).then(|| SavedTrail {
                index,
                slides: *slides,
                steps: steps.to_vec(),
            })
        };
        let sensors: Vec<u32> = indices.clone().filter(|&index| bodies.sensors.has(index)).collect();
        let is_needed = history.has_movers() || !sensors.is_empty();
        is_needed.then(|| Self { sensors, now: history.now, trails: indices.filter_map(trail).collect() })
    }

    fn restore(self, WorldCore { bodies, history, .. }: &mut WorldCore<T>) -> Option<()> {
        let mut named = self.trails.iter().map(|trail| &trail.index).chain(&self.sensors);
        named.all(|&index| bodies.index_of(bodies.id(index)).is_ok()).then_some(())?;
        self.sensors.iter().for_each(|&index| _ = bodies.sensors.set(index, true));
        let trail = |SavedTrail { index, slides, steps }| (index as usize, Trail { slides, steps: steps.into() });
        *history = History::restored(self.now, self.trails.into_iter().map(trail))?;
        Some(())
    }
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

#[derive(Clone, Copy, Serialize)]
#[serde(transparent)]
struct Version(u32);

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        match u32::deserialize(from)? {
            known @ (1 | 2) => Ok(Self(known)),
            other => {
                Err(D::Error::custom(format_args!("the save has format version {other}; this release reads 1 and 2")))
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
        let moving = Moving::of(&self.core);
        let version = Version(if moving.is_some() { 2 } else { 1 });
        Save { version, slots: slots.collect(), free: bodies.free[..].into(), reported, moving }.serialize(to)
    }
}

impl<'de, T: Real + Deserialize<'de>, D: Deserialize<'de>> Deserialize<'de> for World<T, D> {
    fn deserialize<E: Deserializer<'de>>(from: E) -> Result<Self, E::Error> {
        let fields = &["version", "slots", "free", "reported", "moving"];
        let save: Save<T, D> = from.deserialize_struct("World", fields, SaveVisitor(PhantomData))?;
        let damaged = |cause: fmt::Arguments<'_>| E::Error::custom(format_args!("the save is damaged: {cause}"));
        if save.moving.is_some() != (save.version.0 == 2) {
            return Err(damaged(format_args!("`moving` does not fit format version {}", save.version.0)));
        }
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
            let body = Body { parts, pose: Ok(pose), filter, group, is_sensor: false, data: () };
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
        if save.moving.is_some_and(|moving| moving.restore(&mut world.core).is_none()) {
            return Err(damaged(format_args!("its sensors or trails name no body, or their times are out of order")));
        }
        Ok(world)
    }
}
