//! The searches behind a world's queries: the tree finds bodies, and each is then tested.

use alloc::vec::Vec;

use super::body::{DEFAULT_FILTER, Id};
use super::found::FoundList;
use super::queries::{BodyHit, Neighbor};
use super::world_core::WorldCore;
use crate::broad::{DistanceProbe, ITEMS, PathProbe, SearchFilter};
use crate::composite::Parts;
use crate::kernel::Relation;
use crate::math::{Aabb, Real, sort_by};
use crate::query::Hit;
use crate::query::cast::AnyCast;
use crate::rounding::distance_limit;
use crate::shape::View;

/// Which bodies a search sees.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub layers: Option<u32>,
    pub filter: Option<&'a dyn Fn(Id) -> bool>,
}

impl Scope<'_> {
    fn for_tree(&self) -> SearchFilter {
        self.layers.map_or(SearchFilter::All, SearchFilter::On)
    }
}

/// Whether a body is taken, and its relation.
type Tested = (bool, Relation);

impl<T: Real> WorldCore<T> {
    #[inline]
    pub(super) fn admit(&self, scope: &Scope, index: u32) -> Option<&Parts<T>> {
        // A tree whose bodies all have the default layers keeps none.
        let is_on_layer = scope
            .layers
            .is_none_or(|layers| layers & DEFAULT_FILTER.layers != 0 || !self.bodies.items().filters.is_empty());
        (is_on_layer && scope.filter.is_none_or(|keeps| keeps(self.bodies.id(index))))
            .then(|| &self.bodies.placed[index as usize])
    }

    /// Fills `found` with the bodies near `area` that `test` takes, with the relation that it gives.
    #[inline]
    fn gather(&self, scope: &Scope, area: Aabb<T>, found: &mut FoundList, test: impl Fn(&Parts<T>) -> Tested + Copy) {
        self.tree().any_batch(ITEMS, &area, scope.for_tree(), &mut |indices| {
            for &index in indices {
                let (is_taken, relation) = self.admit(scope, index).map_or((false, Relation::Apart), test);
                found.offer(index, relation, is_taken);
            }
            false
        });
        found.sort();
    }

    #[inline(never)]
    pub fn query(&self, scope: &Scope, shape: &View<T>, found: &mut FoundList<'_>) {
        self.gather(scope, shape.bounds(), found, |parts| {
            let relation = parts.relate(shape, -T::ZERO);
            (relation != Relation::Apart, relation)
        });
    }

    #[inline(never)]
    pub fn within(&self, scope: &Scope, shape: &View<T>, distance: T, found: &mut FoundList<'_>) {
        self.gather(scope, shape.outer_bounds().grown(distance), found, |parts| {
            (parts.relate_dyn(shape, distance) != Relation::Apart, parts.relate_dyn(shape, -T::ZERO))
        });
    }

    #[inline(never)]
    pub fn nearest(&self, scope: &Scope, shape: &View<T>, count: usize) -> Vec<Neighbor<T>> {
        let area = shape.outer_bounds();
        let mut nearest: Vec<Neighbor<T>> = Vec::with_capacity(count.min(self.bodies.len));
        let mut limit = if count == 0 { -T::ONE } else { T::INFINITE };
        self.tree().search(ITEMS, &DistanceProbe(area), scope.for_tree(), limit, &mut |index, _| {
            let Some(parts) = self.admit(scope, index) else { return limit };
            let neighbor = Neighbor { id: self.bodies.id(index), distance: parts.distance(*shape, limit) };
            if let Some(farthest) = keep_nearest(&mut nearest, neighbor, count) {
                limit = T::from_f64(distance_limit::<T>(farthest.to_f64(), area.max_norm().to_f64()));
            }
            limit
        });
        if count > FEW_NEIGHBORS {
            keep_first(&mut nearest, count);
        }
        nearest
    }

    #[inline(never)]
    pub fn cast(&self, scope: &Scope, cast: &AnyCast<T>) -> Option<BodyHit<T>> {
        let (mut first, mut when): (Option<BodyHit<T>>, T) = (None, T::INFINITE);
        self.each_hit(scope, cast, &mut |hit, entry| {
            // A rounded time may be before the path enters the body's box. Counted so, whether it came first would
            // depend on whether the tree had yet ruled the box out.
            let time = hit.t.fast_max(entry);
            if first.is_none_or(|first| (time, hit.id) < (when, first.id)) {
                (first, when) = (Some(hit), time);
            }
            PathProbe::just_after(when)
        });
        first
    }

    #[inline(never)]
    pub fn cast_any(&self, scope: &Scope, cast: &AnyCast<T>) -> bool {
        let mut is_hit = false;
        self.each_hit(scope, cast, &mut |_, _| {
            is_hit = true;
            -T::ONE
        });
        is_hit
    }

    #[inline(never)]
    pub fn cast_all(&self, scope: &Scope, cast: &AnyCast<T>) -> Vec<BodyHit<T>> {
        let mut hits: Vec<BodyHit<T>> = Vec::new();
        self.each_hit(scope, cast, &mut |hit, _| {
            hits.push(hit);
            T::INFINITE
        });
        let key = |hit: &BodyHit<T>| (hit.t.to_f64().abs().to_bits(), hit.id.index);
        sort_by(&mut hits, |a, b| key(a).cmp(&key(b)));
        hits
    }

    /// Passes on the first hit on each body, and the time at which the path enters its box. `receive` answers with the
    /// last `t` still of interest.
    fn each_hit(&self, scope: &Scope, cast: &AnyCast<T>, receive: &mut dyn FnMut(BodyHit<T>, T) -> T) {
        let (start, motion, mut limit) = cast.path();
        self.tree().search(ITEMS, &PathProbe::new(start, motion), scope.for_tree(), limit, &mut |index, entry| {
            if let Some((part, hit)) = self.admit(scope, index).and_then(|parts| parts.first_hit(cast)) {
                let Hit { t, point, normal, edge, started_inside } = hit;
                let hit = BodyHit { id: self.bodies.id(index), part, t, point, normal, edge, started_inside };
                limit = receive(hit, entry).fast_min(limit);
            }
            limit
        });
    }
}

/// Up to this many neighbours are kept in order as they come.
const FEW_NEIGHBORS: usize = 16;

/// Distances are not negative, so their bits sort as they do.
fn rank<T: Real>(neighbor: &Neighbor<T>) -> (u64, u32) {
    (neighbor.distance.to_f64().to_bits(), neighbor.id.index)
}

/// Adds to a list that holds at least the `count` nearest so far, and may return the distance of the last of those.
#[inline]
fn keep_nearest<T: Real>(list: &mut Vec<Neighbor<T>>, mut new: Neighbor<T>, count: usize) -> Option<T> {
    if count > FEW_NEIGHBORS {
        // A long list is left unsorted, and cut back whenever it has doubled.
        list.push(new);
        if list.len() != count && list.len() / 2 < count {
            return None;
        }
        keep_first(list, count);
    } else {
        for old in list.iter_mut() {
            (*old, new) = core::hint::select_unpredictable(rank(&new) < rank(old), (new, *old), (*old, new));
        }
        if list.len() < count {
            list.push(new);
        }
    }
    list.get(count.checked_sub(1)?).map(|last| last.distance)
}

fn keep_first<T: Real>(list: &mut Vec<Neighbor<T>>, count: usize) {
    list.sort_unstable_by_key(rank);
    list.truncate(count);
}
