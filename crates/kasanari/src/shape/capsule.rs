use super::mapping::{Mapped, impl_shape};
use super::{ConvexCore, Segment, from_i32};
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
    #[inline]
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

impl_shape! {
    Capsule;
    view: |capsule| ConvexCore::Segment(capsule.spine.ends).with_radius(capsule.radius);
    image: |map| Self { spine: capsule.spine.image(map), radius: map.length(capsule.radius) };
}
