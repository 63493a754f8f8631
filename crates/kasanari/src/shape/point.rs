use super::mapping::{Mapped, impl_shape};
use super::{ConvexCore, from_i32};
use crate::error::{Error, check_point};
use crate::math::{Real, Vector};

/// A single point. It touches an outline that it lies on, and overlaps an area that it is strictly inside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point<T> {
    pub(crate) at: Vector<T>,
}

impl<T: Real> Point<T> {
    /// The point at these coordinates.
    pub fn new(at: impl Into<[T; 2]>) -> Result<Self, Error> {
        Ok(Self { at: check_point("a coordinate of the point", at)? })
    }

    /// Where it is.
    pub fn at(&self) -> Vector<T> {
        self.at
    }
}

impl Point<f64> {
    /// As [`new`](Self::new), from integers and without loss.
    pub fn from_i32(at: impl Into<[i32; 2]>) -> Result<Self, Error> {
        Self::new(from_i32(at))
    }
}

impl_shape! {
    Point;
    view: |point| ConvexCore::Point(point.at).without_radius();
    image: |map| Self { at: map.point(point.at) };
}
