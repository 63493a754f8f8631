use alloc::vec::Vec;
use core::cmp::Ordering;

use super::contact::{Contact, ContactQuery};
use super::contains::Contains;
use super::crossings::{Crossing, Crossings};
use super::distance::{Closest, ClosestPoints, Distance};
use super::mass::area_and_centroid;
use super::pieces::edge_at;
use super::relate::{Meets, Relate, Relation};
use crate::error::{Error, check_length};
use crate::math::{Real, Vector};
use crate::shape::form::ask;
use crate::shape::{Rect, Viewed};

/// The questions that every shape answers, about itself or about any other shape, in either order.
///
/// Yes/no and three-way answers are exact. Lengths, points and normals are rounded, and never contradict them.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a shape with `{T}` coordinates",
    note = "both shapes must be `f32`, or both `f64`; a constructor returns a `Result`, so it may need a `?`",
    note = "for bare coordinates, use `Point::new([x, y])?`"
)]
pub trait Geometry<T: Real>: Viewed<T> {
    /// Whether the two are apart, touching or overlapping. Never allocates.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn relate(&self, other: &impl Geometry<T>) -> Relation {
        ask(Relate::plainly(), self, other)
    }

    /// Whether the two have a common point: touching counts.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn intersects(&self, other: &impl Geometry<T>) -> bool {
        ask(Meets, self, other)
    }

    /// Whether no point of `other` lies outside this shape. A shape contains itself, and its own outline.
    #[inline]
    fn contains(&self, other: &impl Geometry<T>) -> bool {
        ask(Contains, self, other)
    }

    /// Compares the gap between the two with `clearance`, exactly. Shapes that are not apart have a gap of zero.
    ///
    /// ```
    /// use kasanari::prelude::*;
    ///
    /// let (via, track) = (Circle::new([0.0, 0.0], 2.0)?, Capsule::new([6.0, -9.0], [6.0, 9.0], 1.0)?);
    /// assert!(via.cmp_gap(&track, 3.0)?.is_eq());
    /// assert!(via.cmp_gap(&track, 3.0_f64.next_up())?.is_lt());
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    fn cmp_gap(&self, other: &impl Geometry<T>, clearance: T) -> Result<Ordering, Error> {
        let relation = ask(Relate(check_length("the clearance", clearance)?), self, other);
        let closest = if clearance == T::ZERO { Relation::Touching } else { Relation::Overlapping };
        Ok(Relation::Touching.cmp(&relation.min(closest)))
    }

    /// The length of the gap between the two: zero exactly when they are not apart.
    ///
    /// It is within 2 parts in 10^9 of the true length, however small that is, before it is rounded to `T`. It is
    /// also within 32 `f64` roundoffs of the extent of the two shapes together. Never allocates.
    #[inline]
    fn distance(&self, other: &impl Geometry<T>) -> T {
        ask(Distance, self, other)
    }

    /// A point of each shape, as near to each other as can be. If they are not apart, both are one common point.
    #[inline]
    fn closest_points(&self, other: &impl Geometry<T>) -> ClosestPoints<T> {
        let mut closest = ask(Closest, self, other);
        closest.edge_a = closest.edge_a.or_else(|| edge_at(self, closest.on_a));
        closest.edge_b = closest.edge_b.or_else(|| edge_at(other, closest.on_b));
        closest
    }

    /// How to part the two, and where they press on each other: `None` exactly when they are apart.
    ///
    /// It does not allocate for convex shapes.
    ///
    /// ```
    /// use kasanari::prelude::*;
    ///
    /// let (crate_, floor) = (Rect::new([1.0, -0.5], [3.0, 2.0])?, Rect::new([0.0, -4.0], [9.0, 0.0])?);
    /// let contact = crate_.contact(&floor).unwrap();
    /// assert_eq!((contact.normal, contact.depth), (Vector::new(0.0, 1.0), 0.5));
    /// assert_eq!(contact.points.len(), 2);
    /// assert_eq!(crate_.translated(contact.normal * contact.depth)?.relate(&floor), Relation::Touching);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    fn contact(&self, other: &impl Geometry<T>) -> Option<Contact<T>> {
        let mut contact = ask(ContactQuery(self), self, other)?;
        contact.edge_a = contact.edge_a.or_else(|| edge_at(self, contact.points[0].on_a));
        contact.edge_b = contact.edge_b.or_else(|| edge_at(other, contact.points[0].on_b));
        Some(contact)
    }

    /// Where the outlines of the two meet: single points in order of x and y, and then shared stretches.
    ///
    /// ```
    /// use kasanari::prelude::*;
    ///
    /// let ball = Circle::new([0.0, 0.0], 5.0)?;
    /// let secant = ball.crossings(&Segment::new([-9.0, 3.0], [9.0, 3.0])?);
    /// assert_eq!(secant, [Crossing::Point(Vector::new(-4.0, 3.0)), Crossing::Point(Vector::new(4.0, 3.0))]);
    /// assert_eq!(ball.crossings(&Segment::new([-9.0, 5.0], [9.0, 5.0])?).len(), 1);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    fn crossings(&self, other: &impl Geometry<T>) -> Vec<Crossing<T>> {
        ask(Crossings, self, other)
    }

    /// The smallest rect that contains the shape.
    #[inline]
    fn bounds(&self) -> Rect<T> {
        let view = self.view();
        Rect { aabb: view.core.bounds().grown_outward(view.radius) }
    }

    /// The area: zero for a point, a segment or a polyline.
    fn area(&self) -> T {
        T::from_f64(area_and_centroid(self.view().wide()).0)
    }

    /// The centre of the area, or for a shape without area, of the length.
    fn centroid(&self) -> Vector<T> {
        area_and_centroid(self.view().wide()).1.narrow()
    }
}

impl<T: Real, S: Viewed<T> + ?Sized> Geometry<T> for S {}
