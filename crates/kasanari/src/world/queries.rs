//! Questions about one shape, ray or sweep and the bodies of a world.

use alloc::vec::Vec;
use core::ops::ControlFlow::Continue;

use super::World;
use super::body::{DEFAULT_FILTER, Id};
use super::found::{Found, FoundList};
use super::parts::Parts;
use crate::broad::tree::{DistanceProbe, ITEMS, PathProbe, SearchFilter};
use crate::error::{Error, check_length};
use crate::math::{Aabb, Real, Vector};
use crate::query::{Cast, Geometry, Hit, Relation};
use crate::shape::Point;

/// A body, and how far it is from the shape asked about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Neighbor<T> {
    /// The body.
    pub id: Id,
    /// As [`Geometry::distance`] gives it.
    pub distance: T,
}

impl<T: Real> Neighbor<T> {
    /// Distances are not negative, so their bits sort as they do.
    #[inline(always)]
    fn rank(&self) -> (u64, u32) {
        (self.distance.to_f64().to_bits(), self.id.index)
    }
}

/// Adds to a list that holds at least the `count` nearest so far, and may return the distance of the last of those.
#[inline(always)]
fn keep_nearest<T: Real>(list: &mut Vec<Neighbor<T>>, mut new: Neighbor<T>, count: usize) -> Option<T> {
    if count > 16 {
        // A long list is left unsorted, and cut back whenever it has doubled.
        list.push(new);
        if list.len() != count && list.len() / 2 < count {
            return None;
        }
        list.select_nth_unstable_by_key(count - 1, Neighbor::rank);
        list.truncate(count);
    } else {
        for old in list.iter_mut() {
            (*old, new) = core::hint::select_unpredictable(new.rank() < old.rank(), (new, *old), (*old, new));
        }
        list.extend((list.len() < count).then_some(new));
    }
    list.get(count.checked_sub(1)?).map(|last| last.distance)
}

/// A [`Hit`] on a body.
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
    world: &'w World<T, D>,
    layers: Option<u32>,
    filter: F,
}

impl<'w, T: Real, D, F: Fn(Id, &D) -> bool> Selection<'w, T, D, F> {
    /// Only the bodies that are on one of these layers. The tree skips the others wholesale.
    #[inline]
    pub fn layers(self, layers: u32) -> Self {
        Self { layers: Some(layers), ..self }
    }

    /// Without this body.
    #[inline]
    pub fn except(self, id: Id) -> Selection<'w, T, D, impl Fn(Id, &D) -> bool> {
        self.filter(move |other, _| other != id)
    }

    /// Only the bodies that `keep` accepts. It is asked before their shapes are tested, in no set order.
    #[inline]
    pub fn filter(self, keep: impl Fn(Id, &D) -> bool) -> Selection<'w, T, D, impl Fn(Id, &D) -> bool> {
        let Self { world, layers, filter } = self;
        Selection { world, layers, filter: move |id: Id, data: &D| filter(id, data) && keep(id, data) }
    }

    /// As [`World::query`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn query<S: Geometry<T>>(&self, shape: &S) -> impl ExactSizeIterator<Item = Found> + use<'w, T, D, F, S> {
        let view = shape.view();
        self.gather(
            view.bounds(),
            #[inline(always)]
            |parts| {
                let relation = parts.relate(shape);
                (relation != Relation::Apart, relation)
            },
        )
    }

    /// As [`World::query_point`].
    #[cfg_attr(not(debug_assertions), inline(always))]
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
        let distance = check_length("the distance", distance)?;
        Ok(self.gather(
            shape.bounds().aabb.grown(distance),
            #[inline(always)]
            |parts| (parts.is_within(shape, distance), parts.relate(shape)),
        ))
    }

    /// As [`World::nearest`].
    pub fn nearest(&self, shape: &impl Geometry<T>, count: usize) -> Vec<Neighbor<T>> {
        let (area, bodies) = (shape.bounds().aabb, &self.world.bodies);
        let mut nearest: Vec<Neighbor<T>> = Vec::with_capacity(count.min(bodies.len));
        let mut limit = if count == 0 { -T::ONE } else { T::INFINITE };
        self.world.tree().search::<ITEMS>(&DistanceProbe(area), self.wanted(), limit, &mut |index, _| {
            let Some(parts) = self.admit(index) else { return limit };
            let neighbor = Neighbor { id: bodies.id(index), distance: parts.distance(shape, limit) };
            if let Some(farthest) = keep_nearest(&mut nearest, neighbor, count) {
                // A body's box and its distance are both rounded.
                let rounding = 4.0 * T::ROUNDOFF * area.max_norm().to_f64() + T::MIN_NORMAL;
                limit = T::from_f64(farthest.to_f64() * 1.000_001 + rounding);
            }
            limit
        });
        nearest.sort_unstable_by_key(Neighbor::rank);
        nearest.truncate(count);
        nearest
    }

    /// As [`World::cast`].
    #[inline]
    pub fn cast(&self, cast: &impl Cast<T>) -> Option<BodyHit<T>> {
        let (mut first, mut when): (Option<BodyHit<T>>, T) = (None, T::INFINITE);
        self.each_hit(cast, |hit, entry| {
            // A rounded time may be before the way enters the body's box. Counted so, whether it came first would
            // depend on whether the tree had yet ruled the box out.
            let time = hit.t.fast_max(entry);
            if first.is_none_or(|first| (time, hit.id) < (when, first.id)) {
                (first, when) = (Some(hit), time);
            }
            Some(PathProbe::just_after(when))
        });
        first
    }

    /// As [`World::cast_any`].
    pub fn cast_any(&self, cast: &impl Cast<T>) -> bool {
        let mut is_hit = false;
        self.each_hit(cast, |_, _| {
            is_hit = true;
            Some(-T::ONE)
        });
        is_hit
    }

    /// As [`World::cast_all`].
    pub fn cast_all(&self, cast: &impl Cast<T>) -> Vec<BodyHit<T>> {
        let mut hits: Vec<BodyHit<T>> = Vec::new();
        self.each_hit(cast, |hit, _| {
            hits.push(hit);
            None
        });
        hits.sort_unstable_by(|a, b| a.t.to_f64().total_cmp(&b.t.to_f64()).then(a.id.cmp(&b.id)));
        hits
    }

    /// Passes on the first hit on each body, and the time at which the way enters its box.
    /// `receive` may answer with the last `t` still of interest.
    #[inline(always)]
    fn each_hit(&self, cast: &impl Cast<T>, mut receive: impl FnMut(BodyHit<T>, T) -> Option<T>) {
        let (start, motion, mut limit) = cast.path();
        self.world.tree().search::<ITEMS>(&PathProbe::new(start, motion), self.wanted(), limit, &mut |index, entry| {
            if let Some((part, hit)) = self.admit(index).and_then(|parts| parts.first_hit(cast)) {
                let Hit { t, point, normal, edge, started_inside } = hit;
                let hit = BodyHit { id: self.world.bodies.id(index), part, t, point, normal, edge, started_inside };
                limit = receive(hit, entry).map_or(limit, |sooner| sooner.fast_min(limit));
            }
            limit
        });
    }

    /// The bodies near `area` that `judge` takes, with the relation that it gives.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn gather(&self, area: Aabb<T>, judge: impl Fn(&Parts<T>) -> (bool, Relation)) -> FoundList<'w, T> {
        let mut found = FoundList::new(&self.world.bodies);
        let _ = self.world.tree().visit::<()>(
            area,
            self.wanted(),
            #[inline(always)]
            |index| {
                let (is_taken, relation) = self.admit(index).map_or((false, Relation::Apart), &judge);
                found.offer(index, relation, is_taken);
                Continue(())
            },
        );
        found.sort();
        found
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn wanted(&self) -> SearchFilter {
        self.layers.map_or(SearchFilter::All, SearchFilter::On)
    }

    #[inline(always)]
    fn admit(&self, index: u32) -> Option<&'w Parts<T>> {
        let World { bodies, data, .. } = self.world;
        // A tree whose bodies all have the default layers keeps none.
        let is_on_layer =
            self.layers.is_none_or(|layers| layers & DEFAULT_FILTER.layers != 0 || !bodies.items().filters.is_empty());
        let is_kept = data[index as usize].as_ref().is_none_or(|data| (self.filter)(bodies.id(index), data));
        (is_on_layer && is_kept).then(|| &bodies.placed[index as usize])
    }
}

impl<T: Real, D> World<T, D> {
    /// All the bodies, to be narrowed down by layer, id or closure and then queried.
    #[inline]
    pub fn select(&self) -> Selection<'_, T, D, impl Fn(Id, &D) -> bool + Copy + use<T, D>> {
        Selection { world: self, layers: None, filter: |_: Id, _: &D| true }
    }

    /// The bodies that touch or overlap `shape`, in order of their ids. It allocates only past 32 of them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn query<'w, S: Geometry<T>>(&'w self, shape: &S) -> impl ExactSizeIterator<Item = Found> + use<'w, T, D, S> {
        self.select().query(shape)
    }

    /// The bodies that `point` is on or in, likewise.
    #[cfg_attr(not(debug_assertions), inline(always))]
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
    #[inline]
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
