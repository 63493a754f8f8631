//! The bodies of a world, as columns with one row for each index.

use alloc::vec::Vec;

use super::bit_set::BitSet;
use super::body::{Body, DEFAULT_TAG, Id};
use super::parts::Parts;
use crate::error::Error;
use crate::math::{Aabb, Real, Vector};
use crate::shape::{Point, Pose, Shape, Viewed};
use crate::tree::{Items, Tag};

/// A pair of indices and three flags then fit in 64 bits.
pub const MOST_BODIES: usize = 1 << 29;

#[derive(Clone, Debug)]
pub struct Bodies<T: Real> {
    /// Odd while the body lives.
    pub generations: Vec<u32>,
    /// Only as long as the last body that was moved needs.
    sources: Vec<Source<T>>,
    pub placed: Vec<Parts<T>>,
    /// Empty for a body that is gone.
    pub boxes: Vec<Aabb<T>>,
    /// The bodies that are anything but one circle.
    pub not_circles: BitSet,
    /// These two stay empty until some body differs from the default.
    tags: Vec<Tag>,
    groups: Vec<u32>,
    /// Indices to use again, the last first.
    pub free: Vec<u32>,
    pub len: usize,
}

/// What a body's placed shapes are made from.
#[derive(Clone, Debug)]
struct Source<T: Real> {
    /// `None` until the body is first moved: its placed shapes are then its own.
    local: Option<Parts<T>>,
    pose: Pose<T>,
}

impl<T: Real> Source<T> {
    const UNMOVED: Self = Self { local: None, pose: Pose::IDENTITY };
}

impl<T: Real> Bodies<T> {
    pub fn with_capacity(capacity: usize) -> Self {
        Self {
            generations: Vec::with_capacity(capacity),
            sources: Vec::new(),
            placed: Vec::with_capacity(capacity),
            boxes: Vec::with_capacity(capacity),
            not_circles: BitSet::default(),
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
    pub fn has_groups(&self) -> bool {
        !self.groups.is_empty()
    }

    #[inline(always)]
    pub fn share_group(&self, a: u32, b: u32) -> bool {
        self.has_groups() && (self.group(a as usize) != 0) & (self.group(a as usize) == self.group(b as usize))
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

    #[inline(always)]
    pub fn pose(&self, index: usize) -> Pose<T> {
        self.sources.get(index).map_or(Pose::IDENTITY, |source| source.pose)
    }

    #[inline(always)]
    pub fn local(&self, index: usize) -> &Parts<T> {
        self.sources.get(index).and_then(|source| source.local.as_ref()).unwrap_or(&self.placed[index])
    }

    /// Gives a body the pose that `change` makes of its own. Returns whether that is another.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn place(&mut self, index: usize, change: impl Fn(Pose<T>) -> Pose<T>) -> Result<bool, Error> {
        let Some(Source { local: Some(local), pose }) = self.sources.get_mut(index) else {
            return self.place_first_time(index, change(Pose::IDENTITY));
        };
        let new = change(*pose);
        if new == *pose {
            return Ok(false);
        }
        local.place(&new, &mut self.placed[index], &mut self.boxes[index])?;
        *pose = new;
        Ok(true)
    }

    #[inline(never)]
    fn place_first_time(&mut self, index: usize, pose: Pose<T>) -> Result<bool, Error> {
        if pose == Pose::IDENTITY {
            return Ok(false);
        }
        let local = self.placed[index].clone();
        local.place(&pose, &mut self.placed[index], &mut self.boxes[index])?;
        self.set_source(index, Source { local: Some(local), pose });
        Ok(true)
    }

    #[inline(always)]
    fn set_source(&mut self, index: usize, source: Source<T>) {
        match self.sources.get_mut(index) {
            Some(row) => *row = source,
            None if source.local.is_none() => {}
            None => {
                self.sources.reserve(self.placed.capacity() - self.sources.len());
                self.sources.resize(index, Source::UNMOVED);
                self.sources.push(source);
            }
        }
    }

    /// Gives a row these shapes at this pose. It may be the first row past the end.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn set_parts(&mut self, index: usize, parts: Parts<T>, pose: Pose<T>) -> Result<(), Error> {
        if pose == Pose::IDENTITY {
            self.set_row(index, parts.bounds(), parts);
            self.set_source(index, Source::UNMOVED);
        } else {
            let (mut placed, mut bounds) = (parts.clone(), Aabb::empty());
            parts.place(&pose, &mut placed, &mut bounds)?;
            self.set_row(index, bounds, placed);
            self.set_source(index, Source { local: Some(parts), pose });
        }
        Ok(())
    }

    #[inline(always)]
    fn set_row(&mut self, index: usize, bounds: Aabb<T>, placed: Parts<T>) {
        self.not_circles.set(index as u32, placed.kind() != 0 && !bounds.is_empty());
        if index < self.placed.len() {
            (self.placed[index], self.boxes[index]) = (placed, bounds);
        } else {
            assert!(index < MOST_BODIES, "a world has room for 2^29 bodies");
            self.placed.push(placed);
            self.boxes.push(bounds);
            self.generations.push(0);
        }
    }

    /// Puts a body in a vacant row, or in a new one, and hands back its data.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add<D>(&mut self, body: Body<T, D>) -> Result<(Id, D), Error> {
        let index = self.next_index();
        self.set_parts(index, body.parts?, body.pose?)?;
        Ok((self.occupy(index, body.tag, body.group), body.data))
    }

    /// [`add`](Self::add) for one shape as it stands, which cannot fail. A vacant row is unmoved already.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn insert(&mut self, shape: Shape<T>) -> Id {
        let index = self.next_index();
        self.set_row(index, shape.view().bounds(), Parts::One(shape));
        self.occupy(index, DEFAULT_TAG, 0)
    }

    #[inline(always)]
    fn next_index(&self) -> usize {
        self.free.last().map_or(self.placed.len(), |&index| index as usize)
    }

    #[inline(always)]
    fn occupy(&mut self, index: usize, tag: Tag, group: u32) -> Id {
        self.free.pop();
        self.set_tag(index, tag);
        self.set_group(index, group);
        self.generations[index] += 1;
        self.len += 1;
        self.id(index as u32)
    }

    /// Empties a row, which may be the first past the end.
    pub fn vacate(&mut self, index: usize) {
        self.set_row(index, Aabb::empty(), Parts::One(Shape::Point(Point { at: Vector::ZERO })));
        self.set_source(index, Source::UNMOVED);
        self.set_tag(index, DEFAULT_TAG);
    }

    pub fn remove(&mut self, index: usize) {
        self.vacate(index);
        // A row whose generations have run out is not used again.
        self.generations[index] = self.generations[index].wrapping_add(1);
        if self.generations[index] != 0 {
            self.free.push(index as u32);
        }
        self.len -= 1;
    }
}
