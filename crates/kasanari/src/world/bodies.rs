//! The bodies of a world, as columns with one row for each index.

use alloc::vec::Vec;

use super::bit_set::BitSet;
use super::body::{Body, DEFAULT_FILTER, Id};
use crate::broad::{CollisionFilter, Items};
use crate::composite::Parts;
use crate::error::Error;
use crate::math::{Aabb, Real, Vector, cold_path};
use crate::shape::{Point, Pose, Shape, Viewed};

/// A pair of indices and three flags then fit in 64 bits.
pub const MOST_BODIES: usize = 1 << 29;

#[derive(Clone, Debug, Default)]
pub(crate) struct Bodies<T: Real> {
    /// Odd while the body lives.
    pub generations: Vec<u32>,
    /// What the placed shapes are made from: `None` until a body is first moved, as they are then its own. With it, the
    /// position. These two are only as long as the last body that was moved, or turned, needs.
    sources: Vec<(Option<Parts<T>>, Vector<T>)>,
    axes: Vec<Vector<T>>,
    pub placed: Vec<Parts<T>>,
    /// Empty for a body that is gone.
    pub boxes: Vec<Aabb<T>>,
    /// The [kind](kind_of) of each, only as far as the last that was ever anything but a circle.
    kinds: Vec<u8>,
    /// These two stay empty until some body differs from the default.
    filters: Vec<CollisionFilter>,
    groups: Vec<u32>,
    pub sensors: BitSet,
    /// Indices to use again, the last first.
    pub free: Vec<u32>,
    pub len: usize,
}

impl<T: Real> Bodies<T> {
    pub fn with_capacity(capacity: usize) -> Self {
        Self {
            generations: Vec::with_capacity(capacity),
            placed: Vec::with_capacity(capacity),
            boxes: Vec::with_capacity(capacity),
            ..Self::default()
        }
    }

    #[inline]
    pub fn index_of(&self, id: Id) -> Result<usize, Error> {
        match self.generations.get(id.index()) {
            Some(&generation) if (generation == id.generation) & (generation % 2 == 1) => Ok(id.index()),
            _ => Err(Error::StaleId { index: id.index(), generation: id.generation }),
        }
    }

    pub fn id(&self, index: u32) -> Id {
        Id::at(index, &self.generations)
    }

    pub fn items(&self) -> Items<'_, T> {
        Items { boxes: &self.boxes, filters: &self.filters }
    }

    pub fn filter(&self, index: usize) -> CollisionFilter {
        self.filters.get(index).copied().unwrap_or(DEFAULT_FILTER)
    }

    pub fn group(&self, index: usize) -> u32 {
        self.groups.get(index).copied().unwrap_or(0)
    }

    pub fn kind(&self, index: u32) -> u8 {
        self.kinds.get(index as usize).copied().unwrap_or(0)
    }

    /// Whether it is known that all are circles, and in no group.
    pub fn are_lone_circles(&self) -> bool {
        self.kinds.is_empty() && self.groups.is_empty()
    }

    pub fn share_group(&self, a: u32, b: u32) -> bool {
        !self.groups.is_empty() && (self.group(a as usize) != 0) & (self.group(a as usize) == self.group(b as usize))
    }

    /// Whether two bodies whose layers and masks match are a pair.
    pub fn can_meet(&self, a: u32, b: u32) -> bool {
        a != b && !self.share_group(a, b)
    }

    pub fn set_filter(&mut self, index: usize, filter: CollisionFilter) {
        if filter != DEFAULT_FILTER || !self.filters.is_empty() {
            self.filters.resize(self.boxes.len(), DEFAULT_FILTER);
            self.filters[index] = filter;
        }
    }

    pub fn set_group(&mut self, index: usize, group: u32) {
        if group != 0 || !self.groups.is_empty() {
            self.groups.resize(self.boxes.len(), 0);
            self.groups[index] = group;
        }
    }

    pub fn pose(&self, index: usize) -> Pose<T> {
        let position = self.sources.get(index).map_or(Vector::ZERO, |source| source.1);
        Pose { position, axis: self.axes.get(index).copied().unwrap_or(Pose::IDENTITY.axis) }
    }

    pub fn local(&self, index: usize) -> &Parts<T> {
        self.sources.get(index).and_then(|source| source.0.as_ref()).unwrap_or(&self.placed[index])
    }

    /// Starts to fetch the shapes of these bodies, if there are too many for a cache. A loop that does nothing else
    /// keeps many reads from memory under way at once.
    pub fn prefetch(&self, indices: &[u32]) {
        if self.placed.len() > 4096 {
            core::hint::black_box(indices.iter().fold(0, |bits, &index| match &self.placed[index as usize] {
                Parts::One(Shape::Convex(convex)) => bits ^ convex.touch(),
                _ => bits,
            }));
        }
    }

    /// [`place`](Self::place) in few steps, for the commonest move of all: that of a circle that is not turned,
    /// to another position, well within the limit. Returns whether it was such a move; if not, nothing has changed.
    #[inline(always)]
    pub fn shift_circle(&mut self, index: usize, position: Vector<T>) -> bool {
        let Some((Some(Parts::One(Shape::Circle(local))), old)) = self.sources.get_mut(index) else { return false };
        let Some(Parts::One(Shape::Circle(placed))) = self.placed.get_mut(index) else { return false };
        let center = local.center + position;
        let is_small = |point: Vector<T>| point.dot(point) < T::LIMIT * T::LIMIT * T::from_f64(0.5);
        let is_turned = self.axes.get(index).is_some_and(|&axis| {
            cold_path();
            axis != Pose::IDENTITY.axis
        });
        if position.bits() == old.bits() || !(is_small(position) & is_small(center)) || is_turned {
            return false;
        }
        (*old, placed.center) = (position, center);
        self.boxes[index] = placed.view().bounds();
        true
    }

    /// Gives a body a position, and perhaps a turn. Returns whether its pose is then another.
    #[inline(always)]
    pub fn place(&mut self, index: usize, position: Vector<T>, axis: Option<Vector<T>>) -> Result<bool, Error> {
        let old_axis = self.pose(index).axis;
        let pose = Pose { position, axis: axis.unwrap_or(old_axis) };
        let Some((Some(local), old_position)) = self.sources.get_mut(index) else {
            return self.place_first_time(index, pose.position, pose.axis);
        };
        let turns = axis.is_some_and(|axis| axis != old_axis);
        if position == *old_position && !turns {
            return Ok(false);
        }
        local.place(&pose, &mut self.placed[index], &mut self.boxes[index])?;
        *old_position = position;
        if turns {
            set_sparse(&mut self.axes, index, pose.axis, Pose::IDENTITY.axis, self.placed.capacity());
        }
        Ok(true)
    }

    #[inline(never)]
    fn place_first_time(&mut self, index: usize, position: Vector<T>, axis: Vector<T>) -> Result<bool, Error> {
        let pose = Pose { position, axis };
        if pose == Pose::IDENTITY {
            return Ok(false);
        }
        let local = self.placed[index].clone();
        local.place(&pose, &mut self.placed[index], &mut self.boxes[index])?;
        self.set_source(index, Some((local, pose)));
        Ok(true)
    }

    #[inline(always)]
    fn set_source(&mut self, index: usize, source: Option<(Parts<T>, Pose<T>)>) {
        let (pose, rows) = (source.as_ref().map_or(Pose::IDENTITY, |source| source.1), self.placed.capacity());
        if source.is_some() && index >= self.sources.len() {
            lengthen(&mut self.sources, index, (None, Vector::ZERO), rows);
        }
        if let Some(row) = self.sources.get_mut(index) {
            *row = (source.map(|source| source.0), pose.position);
        }
        set_sparse(&mut self.axes, index, pose.axis, Pose::IDENTITY.axis, rows);
    }

    /// Gives a row these shapes at this pose. It may be the first row past the end.
    #[inline(always)]
    pub fn set_parts(&mut self, index: usize, parts: Parts<T>, pose: Pose<T>) -> Result<(), Error> {
        if pose == Pose::IDENTITY {
            self.set_row(index, parts.bounds(), parts);
            self.set_source(index, None);
        } else {
            let (mut placed, mut bounds) = (parts.clone(), Aabb::empty());
            parts.place(&pose, &mut placed, &mut bounds)?;
            self.set_row(index, bounds, placed);
            self.set_source(index, Some((parts, pose)));
        }
        Ok(())
    }

    #[inline(always)]
    fn set_row(&mut self, index: usize, bounds: Aabb<T>, placed: Parts<T>) {
        let kind = if bounds.is_empty() { 0 } else { kind_of(&placed) };
        set_sparse(&mut self.kinds, index, kind, 0, self.placed.capacity());
        if index < self.placed.len() {
            (self.placed[index], self.boxes[index]) = (placed, bounds);
        } else {
            assert!(index < MOST_BODIES, "a world has room for 2^29 bodies");
            self.placed.push(placed);
            self.boxes.push(bounds);
            self.generations.push(0);
        }
    }

    /// Puts a body in a vacant row, or in a new one.
    #[inline(always)]
    pub fn add(&mut self, body: Body<T>) -> Result<Id, Error> {
        let index = self.next_index();
        self.set_parts(index, body.parts?, body.pose?)?;
        self.sensors.set(index as u32, body.is_sensor);
        Ok(self.occupy(index, body.filter, body.group))
    }

    /// [`add`](Self::add) for one shape as it stands, which cannot fail. A vacant row is unmoved already.
    #[inline(always)]
    pub fn insert(&mut self, shape: Shape<T>) -> Id {
        let index = self.next_index();
        self.set_row(index, shape.view().bounds(), Parts::One(shape));
        self.occupy(index, DEFAULT_FILTER, 0)
    }

    fn next_index(&self) -> usize {
        self.free.last().map_or(self.placed.len(), |&index| index as usize)
    }

    fn occupy(&mut self, index: usize, filter: CollisionFilter, group: u32) -> Id {
        self.free.pop();
        self.set_filter(index, filter);
        self.set_group(index, group);
        self.generations[index] += 1;
        self.len += 1;
        self.id(index as u32)
    }

    /// Empties a row, which may be the first past the end.
    pub fn vacate(&mut self, index: usize) {
        self.set_row(index, Aabb::empty(), Parts::One(Shape::Point(Point { at: Vector::ZERO })));
        self.set_source(index, None);
        self.set_filter(index, DEFAULT_FILTER);
        self.sensors.set(index as u32, false);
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

/// A number below 8, the same for bodies that take the same path through a test. A circle is 0.
fn kind_of<T: Real>(parts: &Parts<T>) -> u8 {
    match parts {
        Parts::One(Shape::Circle(_)) => 0,
        Parts::One(Shape::Point(_)) => 1,
        Parts::One(Shape::Segment(_)) => 2,
        Parts::One(Shape::Rect(_)) => 3,
        Parts::One(Shape::Capsule(_)) => 4,
        Parts::One(Shape::Convex(_)) => 5,
        Parts::One(Shape::Polygon(_) | Shape::Polyline(_)) => 6,
        Parts::Many(_) => 7,
    }
}

/// Sets a row of a column whose missing rows stand for `usual`.
fn set_sparse<V: Copy + PartialEq>(column: &mut Vec<V>, index: usize, value: V, usual: V, capacity: usize) {
    if index >= column.len() && value != usual {
        lengthen(column, index, usual, capacity);
    }
    if let Some(row) = column.get_mut(index) {
        *row = value;
    }
}

/// Makes a column reach `index`, and some way beyond if there is room, so that few rows pay for this.
#[cold]
fn lengthen<V: Clone>(column: &mut Vec<V>, index: usize, usual: V, capacity: usize) {
    let capacity = capacity.max(index + 1);
    column.reserve(capacity - column.len());
    column.resize(capacity.min(index + 64), usual);
}
