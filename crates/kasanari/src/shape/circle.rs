use super::mapping::{Mapped, impl_shape};
use super::{ConvexCore, from_i32};
use crate::error::{Error, check_length, check_point};
use crate::math::{Real, Vector};

/// A solid disc, with its rim. With radius zero it is a point.
///
/// Against a circle, a segment or a rect, the relation is the sign of one polynomial: no square root, no division,
/// and no branch on the answer.
///
/// ```
/// use kasanari::prelude::*;
///
/// let ball = Circle::new([0.0, 0.0], 5.0)?;
///
/// // Circles touch when their centres are the sum of the radii apart. One inside the other overlaps it.
/// assert_eq!(ball.relate(&Circle::new([6.0, 8.0], 5.0)?), Relation::Touching);
/// assert_eq!(ball.relate(&Circle::new([1.0, 0.0], 1.0)?), Relation::Overlapping);
///
/// // A segment touches as a tangent or with an end. It need not cross the rim to overlap.
/// assert_eq!(ball.relate(&Segment::new([-1.0, 7.0], [7.0, 1.0])?), Relation::Touching);
/// assert_eq!(ball.relate(&Segment::new([3.0, 4.0], [9.0, 9.0])?), Relation::Touching);
/// assert_eq!(ball.relate(&Segment::new([-1.0, 0.0], [1.0, 0.0])?), Relation::Overlapping);
///
/// // A rect touches with a side or a corner. Off a corner it is apart, though the boxes meet.
/// assert_eq!(ball.relate(&Rect::new([3.0, 4.0], [9.0, 9.0])?), Relation::Touching);
/// assert_eq!(ball.relate(&Rect::new([4.0, 4.0], [9.0, 9.0])?), Relation::Apart);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle<T> {
    pub(crate) center: Vector<T>,
    pub(crate) radius: T,
}

impl<T: Real> Circle<T> {
    /// The points within `radius` of `center`.
    pub fn new(center: impl Into<[T; 2]>, radius: T) -> Result<Self, Error> {
        let center = check_point("a coordinate of the center", center)?;
        Ok(Self { center, radius: check_length("the radius", radius)? })
    }

    /// The centre.
    pub fn center(&self) -> Vector<T> {
        self.center
    }

    /// The radius.
    pub fn radius(&self) -> T {
        self.radius
    }
}

impl Circle<f64> {
    /// As [`new`](Self::new), from integers and without loss.
    pub fn from_i32(center: impl Into<[i32; 2]>, radius: i32) -> Result<Self, Error> {
        Self::new(from_i32(center), radius.into())
    }
}

impl_shape! {
    Circle;
    view: |circle| ConvexCore::Point(circle.center).with_radius(circle.radius);
    image: |map| Self { center: map.point(circle.center), radius: map.length(circle.radius) };
}
