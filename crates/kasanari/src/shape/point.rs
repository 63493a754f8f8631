use super::mapping::{Map, Mapped, impl_moves};
use super::{ConvexCore, View, Viewed, from_i32};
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

impl<T: Real> Viewed<T> for Point<T> {
    #[inline]
    fn view(&self) -> View<'_, T> {
        ConvexCore::Point(self.at).without_radius()
    }
}

impl<T: Real> Mapped<T> for Point<T> {
    fn image(&self, map: &impl Map<T>) -> Self {
        Self { at: map.point(self.at) }
    }
}

impl_moves!(Point);
