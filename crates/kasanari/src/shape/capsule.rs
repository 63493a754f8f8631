use super::mapping::{Map, Mapped, impl_moves};
use super::{ConvexCore, Segment, View, Viewed, from_i32};
use crate::error::{Error, check_length};
use crate::math::{Real, Vector};

/// The points within a radius of a segment. With equal ends it is a circle, and with radius zero a segment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule<T> {
    pub(crate) spine: Segment<T>,
    pub(crate) radius: T,
}

impl<T: Real> Capsule<T> {
    /// The points within `radius` of the segment from `a` to `b`.
    pub fn new(a: impl Into<[T; 2]>, b: impl Into<[T; 2]>, radius: T) -> Result<Self, Error> {
        Ok(Self { spine: Segment::new(a, b)?, radius: check_length("the radius", radius)? })
    }

    /// The centre of the first cap.
    pub fn a(&self) -> Vector<T> {
        self.spine.a()
    }

    /// The centre of the second cap.
    pub fn b(&self) -> Vector<T> {
        self.spine.b()
    }

    /// The radius.
    pub fn radius(&self) -> T {
        self.radius
    }
}

impl Capsule<f64> {
    /// As [`new`](Self::new), from integers and without loss.
    pub fn from_i32(a: impl Into<[i32; 2]>, b: impl Into<[i32; 2]>, radius: i32) -> Result<Self, Error> {
        Self::new(from_i32(a), from_i32(b), radius.into())
    }
}

impl<T: Real> Viewed<T> for Capsule<T> {
    #[inline]
    fn view(&self) -> View<'_, T> {
        ConvexCore::Segment(self.spine.ends).with_radius(self.radius)
    }
}

impl<T: Real> Mapped<T> for Capsule<T> {
    fn image(&self, map: &impl Map<T>) -> Self {
        Self { spine: self.spine.image(map), radius: map.length(self.radius) }
    }
}

impl_moves!(Capsule);
