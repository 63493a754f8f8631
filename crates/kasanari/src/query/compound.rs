//! The queries on the shapes of a body. One shape goes straight to its query, and several go through the composite
//! interface.

use super::cast::{AnyCast, Hit};
use super::distance::distance;
use super::relate::{relate, relate_cores};
use crate::composite::{Composite, Compound, MovingBox, Part, Parts};
use crate::exact::RadiusSum;
use crate::kernel::Relation;
use crate::math::Real;
use crate::query::contact::{Contact, contact_of_shapes};
use crate::shape::{ConvexCore, Shape, View, Viewed};

impl<T: Real> Parts<T> {
    /// The closest relation of any shape to `other`, which is grown by `margin`.
    #[inline(always)]
    pub fn relate(&self, other: &View<T>, margin: T) -> Relation {
        match self {
            Self::One(shape) => relate(shape.view(), *other, margin, Relation::Overlapping),
            Self::Many(compound) => compound.relate(&other.wide(), margin.to_f64()),
        }
    }

    /// That, as a call.
    #[inline(never)]
    pub fn relate_dyn(&self, other: &View<T>, margin: T) -> Relation {
        self.relate(other, margin)
    }

    /// The closest relation of any two shapes of two bodies.
    #[inline(never)]
    pub fn relate_parts(&self, other: &Self) -> Relation {
        match (self, other) {
            (Self::One(a), Self::One(b)) => relate(a.view(), b.view(), -T::ZERO, Relation::Overlapping),
            (parts, Self::One(shape)) | (Self::One(shape), parts) => parts.relate_dyn(&shape.view(), -T::ZERO),
            (Self::Many(a), Self::Many(b)) => {
                let relate = |[a, b]: [Part<T>; 2]| relate_part(a, &b.shape.view().wide(), 0.0);
                a.relate_pairs(b, &RadiusSum::none(), Relation::Overlapping, &relate)
            }
        }
    }

    /// The least distance of any shape to `other`, if that is within `limit`; and else something more than `limit`.
    pub fn distance(&self, other: View<T>, limit: T) -> T {
        match self {
            Self::One(shape) => distance_to(&other, shape),
            Self::Many(compound) => compound.distance(other, limit),
        }
    }

    /// The first hit on any shape, and the number of that shape.
    pub fn first_hit(&self, cast: &AnyCast<T>) -> Option<(usize, Hit<T>)> {
        match self {
            Self::One(shape) => Some((0, cast.first_hit(shape)?)),
            Self::Many(compound) => compound.first_hit(cast),
        }
    }

    /// The deepest contact of any two shapes of two bodies. Of equal ones, that of the lowest numbers.
    #[inline(never)]
    pub fn deepest_contact(&self, other: &Self) -> Option<Contact<T>> {
        if let (Self::One(a), Self::One(b)) = (self, other) {
            return contact_of_shapes(a, b);
        }
        let mut deepest: Option<(Contact<T>, [u32; 2])> = None;
        self.any_in_box(other.wide_bounds(), |a| {
            other.any_in_box(a.shape.view().wide().bounds(), |b| {
                let numbers = [a.number, b.number];
                let beats = |new: &Contact<T>| deepest.is_none_or(|(old, its)| (old.depth, numbers) < (new.depth, its));
                deepest =
                    contact_of_shapes(a.shape, b.shape).filter(beats).map(|contact| (contact, numbers)).or(deepest);
                false
            })
        });
        deepest.map(|(contact, _)| contact)
    }
}

impl<T: Real> Compound<T> {
    #[inline(never)]
    fn relate(&self, other: &View, margin: f64) -> Relation {
        let (area, radii) = (ConvexCore::Box(other.core.bounds()), RadiusSum::of(other.radius, margin));
        Composite::relate(self, &area, &radii, Relation::Overlapping, |part| relate_part(part, other, margin))
    }

    #[inline(never)]
    fn distance(&self, other: View<T>, limit: T) -> T {
        let nearest =
            self.nearest(other.outer_bounds().cast(), limit.to_f64(), |part| distance_to(&other, part.shape).to_f64());
        nearest.map_or(T::INFINITE, |(distance, _)| T::from_f64(distance))
    }

    #[inline(never)]
    fn first_hit(&self, cast: &AnyCast<T>) -> Option<(usize, Hit<T>)> {
        let (start, direction, max_t) = cast.path();
        let path = MovingBox::new(start.cast(), 0.0, direction);
        let (part, hit) = Composite::first_hit(self, &path, max_t.to_f64(), |part| {
            // A start inside comes before a touch at the start.
            cast.first_hit(part.shape).map(|hit| (if hit.started_inside { -1.0 } else { hit.t.to_f64() }, hit))
        })?;
        Some((part.number as usize, hit))
    }
}

fn relate_part<T: Real>(part: Part<T>, other: &View, margin: f64) -> Relation {
    let own = part.shape.view().wide();
    relate_cores(&own.core, &other.core, &RadiusSum([own.radius, other.radius, margin]), Relation::Overlapping)
}

#[inline(never)]
fn distance_to<T: Real>(view: &View<T>, shape: &Shape<T>) -> T {
    distance(*view, shape.view())
}
