use super::mapping::{Mapped, impl_shape};
use super::{ConvexCore, from_i32};
use crate::error::{Error, check_point};
use crate::math::{Real, Vector};

/// The straight stretch between two ends, which belong to it. With equal ends it is a point.
///
/// Two segments overlap only where they cross at a point that ends neither:
///
/// ```
/// use kasanari::prelude::*;
///
/// let bar = Segment::new([0.0, 0.0], [4.0, 0.0])?;
/// assert_eq!(bar.relate(&Segment::new([2.0, -1.0], [2.0, 1.0])?), Relation::Overlapping); // an X
/// assert_eq!(bar.relate(&Segment::new([2.0, 0.0], [2.0, 1.0])?), Relation::Touching); // a T
/// assert_eq!(bar.relate(&Segment::new([3.0, 0.0], [9.0, 0.0])?), Relation::Touching); // in line
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment<T> {
    pub(crate) ends: [Vector<T>; 2],
}

impl<T: Real> Segment<T> {
    /// The segment from `a` to `b`.
    #[inline]
    pub fn new(a: impl Into<[T; 2]>, b: impl Into<[T; 2]>) -> Result<Self, Error> {
        Ok(Self { ends: [check_point("a coordinate of end a", a)?, check_point("a coordinate of end b", b)?] })
    }

    /// The first end.
    pub fn a(&self) -> Vector<T> {
        self.ends[0]
    }

    /// The second end.
    pub fn b(&self) -> Vector<T> {
        self.ends[1]
    }
}

impl Segment<f64> {
    /// As [`new`](Self::new), from integers and without loss.
    pub fn from_i32(a: impl Into<[i32; 2]>, b: impl Into<[i32; 2]>) -> Result<Self, Error> {
        Self::new(from_i32(a), from_i32(b))
    }
}

impl_shape! {
    Segment;
    view: |segment| ConvexCore::Segment(segment.ends).without_radius();
    image: |map| Self { ends: [map.point(segment.a()), map.point(segment.b())] };
}
