//! The bodies of a world, as columns with one row for each index.

use alloc::vec::Vec;

use super::body::{Body, DEFAULT_TAG, Id};
use super::parts::Parts;
use crate::error::Error;
use crate::math::{Aabb, Real, Vector};
use crate::shape::{Point, Pose, Shape};
use crate::tree::{Items, Tag};

/// A pair of indices and three flags then fit in 64 bits.
pub const MOST_BODIES: usize = 1 << 29;

#[derive(Clone, Debug)]
pub struct Bodies<T: Real> {
    /// Odd while the body lives.
    pub generations: Vec<u32>,
    pub sources: Vec<Source<T>>,
    pub placed: Vec<Parts<T>>,
    /// Empty for a body that is gone.
    pub boxes: Vec<Aabb<T>>,
    /// These two stay empty until some body differs from the default.
    tags: Vec<Tag>,
    groups: Vec<u32>,
    /// Indices to use again, the last first.
    pub free: Vec<u32>,
    pub len: usize,
}

/// What a body's placed shapes are made from.
#[derive(Clone, Debug)]
pub struct Source<T: Real> {
    pub local: Parts<T>,
    pub pose: Pose<T>,
}

impl<T: Real> Bodies<T> {
    pub fn with_capacity(capacity: usize) -> Self {
        Self {
            generations: Vec::with_capacity(capacity),
            sources: Vec::with_capacity(capacity),
            placed: Vec::with_capacity(capacity),
            boxes: Vec::with_capacity(capacity),
            tags: Vec::new(),
            groups: Vec::new(),
            free: Vec::new(),
            len: 0,
        }
    }

    #[inline(always)]
    pub fn index_of(&self, id: Id) -> Result<usize, Error> {
        match self.generations.get(id.index()) {
            Some(&generation) if (generation == id.generation) & (generation % 2 == 1) => Ok(id.index()),
            _ => Err(Error::StaleId { index: id.index(), generation: id.generation }),
        }
    }

    #[inline(always)]
    pub fn id(&self, index: u32) -> Id {
        Id { index, generation: self.generations.get(index as usize).copied().unwrap_or(0) }
    }

    pub fn items(&self) -> Items<'_, T> {
        Items { boxes: &self.boxes, tags: &self.tags }
    }

    #[inline(always)]
    pub fn tag(&self, index: usize) -> Tag {
        self.tags.get(index).copied().unwrap_or(DEFAULT_TAG)
    }

    #[inline(always)]
    pub fn group(&self, index: usize) -> u32 {
        self.groups.get(index).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub fn share_group(&self, a: u32, b: u32) -> bool {
        !self.groups.is_empty() && (self.group(a as usize) != 0) & (self.group(a as usize) == self.group(b as usize))
    }

    #[inline(always)]
    pub fn set_tag(&mut self, index: usize, tag: Tag) {
        if tag != DEFAULT_TAG || !self.tags.is_empty() {
            self.tags.resize(self.boxes.len(), DEFAULT_TAG);
            self.tags[index] = tag;
        }
    }

    #[inline(always)]
    pub fn set_group(&mut self, index: usize, group: u32) {
        if group != 0 || !self.groups.is_empty() {
            self.groups.resize(self.boxes.len(), 0);
            self.groups[index] = group;
        }
    }

    /// Adds a row with no body in it.
    #[inline(always)]
    pub fn push_vacant(&mut self, generation: u32) -> usize {
        assert!(self.boxes.len() < MOST_BODIES, "a world has room for 2^29 bodies");
        self.generations.push(generation);
        self.sources.push(Source { local: nothing(), pose: Pose::IDENTITY });
        self.placed.push(nothing());
        self.boxes.push(Aabb::empty());
        let index = self.boxes.len() - 1;
        self.set_tag(index, DEFAULT_TAG);
        index
    }

    /// Puts a body in the row that `vacant` gives once all is checked, and hands back its data.
    #[inline(always)]
    pub fn add<D>(&mut self, body: Body<T, D>, vacant: impl FnOnce(&mut Self) -> usize) -> Result<(Id, D), Error> {
        let (local, pose) = (body.parts?, body.pose?);
        let placed = local.placed(&pose)?;
        let index = vacant(self);
        self.set_parts(index, Source { local, pose }, placed);
        self.set_tag(index, body.tag);
        self.set_group(index, body.group);
        self.generations[index] += 1;
        self.len += 1;
        Ok((self.id(index as u32), body.data))
    }

    #[inline(always)]
    pub fn set_parts(&mut self, index: usize, source: Source<T>, (placed, bounds): (Parts<T>, Aabb<T>)) {
        (self.sources[index], self.placed[index], self.boxes[index]) = (source, placed, bounds);
    }

    pub fn remove(&mut self, index: usize) {
        self.set_parts(index, Source { local: nothing(), pose: Pose::IDENTITY }, (nothing(), Aabb::empty()));
        // A row whose generations have run out is not used again.
        self.generations[index] = self.generations[index].wrapping_add(1);
        if self.generations[index] != 0 {
            self.free.push(index as u32);
        }
        self.len -= 1;
    }
}

#[inline(always)]
fn nothing<T: Real>() -> Parts<T> {
    Parts::One(Shape::Point(Point { at: Vector::ZERO }))
}
