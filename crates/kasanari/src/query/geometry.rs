use alloc::vec::Vec;
use core::cmp::Ordering;

use super::contact::{Contact, contact, contact_of_shapes};
use super::contains::contains;
use super::crossings::{Crossing, crossings};
use super::distance::{ClosestPoints, closest_points, closest_points_of_shapes, distance, distance_of_shapes};
use super::mass::area_and_centroid;
use super::relate::relate;
use crate::error::{Error, check_length};
use crate::kernel::Relation;
use crate::math::{Aabb, Real, Vector};
use crate::shape::{OUTER_LIMIT, Rect, Shape, Viewed};

/// Runs a query in the caller's code, which then keeps only the kernel for its two types. For two `Shape`s that would
/// be every kernel, so they go to a copy in the library.
macro_rules! dispatch {
    ($query:ident or $of_shapes:ident, $a:ident: $first:ty, $b:ident: $second:ty) => {
        if const { <$first>::IS_SHAPE && <$second>::IS_SHAPE } {
            let (Some(a), Some(b)) = ($a.as_shape(), $b.as_shape()) else { unreachable!() };
            $of_shapes(a, b)
        } else {
            $query($a.view(), $b.view())
        }
    };
}

/// The questions that every shape answers, about itself or about any other shape, in either order.
///
/// Yes/no and three-way answers are exact. Lengths, points and normals are rounded, and never contradict them.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a shape with `{T}` coordinates",
    note = "both shapes must be `f32`, or both `f64`; a constructor returns a `Result`, so it may need a `?`",
    note = "for bare coordinates, use `Point::new([x, y])?`"
)]
#[expect(private_bounds, reason = "that seals it")]
pub trait Geometry<T: Real>: Viewed<T> {
    /// Whether the two are apart, touching or overlapping. Never allocates.
    #[inline(always)]
    fn relate(&self, other: &impl Geometry<T>) -> Relation {
        relate_shapes(self, other, -T::ZERO, Relation::Overlapping)
    }

    /// Whether the two have a common point: touching counts.
    #[inline(always)]
    fn intersects(&self, other: &impl Geometry<T>) -> bool {
        relate_shapes(self, other, -T::ZERO, Relation::Touching) != Relation::Apart
    }

    /// Whether no point of `other` lies outside this shape. A shape contains itself, and its own outline.
    #[inline]
    fn contains(&self, other: &impl Geometry<T>) -> bool {
        let other = other.view();
        contains(self.view(), other)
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
        let relation = relate_shapes(self, other, check_length("the clearance", clearance)?, Relation::Overlapping);
        let closest = if clearance == T::ZERO { Relation::Touching } else { Relation::Overlapping };
        Ok(Relation::Touching.cmp(&relation.min(closest)))
    }

    /// The length of the gap between the two: zero exactly when they are not apart.
    ///
    /// It is within 2 parts in 10^9 of the true length, however small that is, before it is rounded to `T`. It is
    /// also within 32 `f64` roundoffs of the extent of the two shapes together. Never allocates.
    #[inline]
    fn distance<S: Geometry<T>>(&self, other: &S) -> T {
        dispatch!(distance or distance_of_shapes, self: Self, other: S)
    }

    /// A point of each shape, as near to each other as can be. If they are not apart, both are one common point.
    #[inline]
    fn closest_points<S: Geometry<T>>(&self, other: &S) -> ClosestPoints<T> {
        dispatch!(closest_points or closest_points_of_shapes, self: Self, other: S)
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
    fn contact<S: Geometry<T>>(&self, other: &S) -> Option<Contact<T>> {
        dispatch!(contact or contact_of_shapes, self: Self, other: S)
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
        crossings(self.view(), other.view())
    }

    /// The smallest rect that contains the shape.
    ///
    /// That of a shape with a radius may reach past the limit of 1e18. It answers queries, and saves and loads, all the
    /// same. It ends at 4e18, which only repeated use of this and [`Rect::circumscribed_circle`] can reach.
    #[inline]
    fn bounds(&self) -> Rect<T> {
        let (bounds, limit) = (self.view().outer_bounds(), Aabb::at(Vector::ZERO).grown(T::from_f64(OUTER_LIMIT)));
        Rect { aabb: Aabb { min: limit.clamp(bounds.min), max: limit.clamp(bounds.max) } }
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

/// This inlines for a `Shape` too. The tests of circles and rects take no longer than matching on the kind twice.
#[inline(always)]
fn relate_shapes<T: Real, A: Viewed<T> + ?Sized>(a: &A, b: &impl Viewed<T>, margin: T, enough: Relation) -> Relation {
    if const { A::IS_SHAPE } {
        match a.as_shape() {
            Some(Shape::Circle(circle)) => return relate(circle.view(), b.view(), margin, enough),
            Some(Shape::Rect(rect)) => return relate(rect.view(), b.view(), margin, enough),
            _ => {}
        }
    }
    // In this order, the match that makes the first view leads straight to the match on it.
    let b = b.view();
    relate(a.view(), b, margin, enough)
}
