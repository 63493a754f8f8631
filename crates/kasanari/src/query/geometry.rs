use core::cmp::Ordering;

use super::contains::contains;
use super::mass::area_and_centroid;
use super::relate::{Relation, relate, relate_views};
use crate::error::{Error, check_length};
use crate::exact::Reach;
use crate::math::{Real, Vector};
use crate::shape::{Rect, Viewed};

/// The questions that every shape answers, about itself or about any other shape, in either order.
///
/// Yes/no and three-way answers are exact. Lengths, points and normals are rounded, and never contradict them.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a shape with `{T}` coordinates",
    note = "both shapes must be `f32`, or both `f64`; a constructor returns a `Result`, so it may need a `?`"
)]
pub trait Geometry<T: Real>: Viewed<T> {
    /// Whether the two are apart, touching or overlapping. Never allocates.
    #[inline]
    fn relate(&self, other: &impl Geometry<T>) -> Relation {
        relate_views(self.view(), other.view())
    }

    /// Whether the two have a common point: touching counts.
    #[inline]
    fn intersects(&self, other: &impl Geometry<T>) -> bool {
        self.relate(other) != Relation::Apart
    }

    /// Whether no point of `other` lies outside this shape. A shape contains itself, and its own outline.
    #[inline]
    fn contains(&self, other: &impl Geometry<T>) -> bool {
        contains(self.view(), other.view())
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
        let (a, b, clearance) = (self.view(), other.view(), check_length("the clearance", clearance)?);
        let relation = relate(a.core, b.core, Reach([a.radius, b.radius, clearance]));
        let closest = if clearance == T::ZERO { Relation::Touching } else { Relation::Overlapping };
        Ok(Relation::Touching.cmp(&relation.min(closest)))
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
