use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use super::convex::push_corners;
use super::mapping::{Mapped, impl_shape};
use super::{Core, Outline, Segment, View, from_i32};
use crate::error::Error;
use crate::math::{Real, Vector};

/// A path of straight edges. It has no inside, even if it ends where it began, and it may cross itself.
///
/// It overlaps another path wherever the two pass through each other, also at a corner or after a shared stretch:
///
/// ```
/// use kasanari::prelude::*;
///
/// let ground = Segment::new([-9.0, 0.0], [9.0, 0.0])?;
/// let through = Polyline::new([[0.0, 1.0], [1.0, 0.0], [2.0, 0.0], [3.0, -1.0]])?;
/// let back = Polyline::new([[0.0, 1.0], [1.0, 0.0], [2.0, 0.0], [3.0, 1.0]])?;
/// assert_eq!([through.relate(&ground), back.relate(&ground)], [Relation::Overlapping, Relation::Touching]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Polyline<T> {
    pub(super) outline: Box<Outline>,
    coordinates: PhantomData<T>,
}

impl<T: Real> Polyline<T> {
    /// The chain through these points. To close it, repeat the first at the end.
    pub fn new(points: impl IntoIterator<Item = impl Into<[T; 2]>>) -> Result<Self, Error> {
        let mut corners = Vec::new();
        push_corners(&mut corners, points)?;
        Ok(Self { outline: Box::new(Outline::open(corners)?), coordinates: PhantomData })
    }

    /// The points as they were given.
    pub fn points(&self) -> impl ExactSizeIterator<Item = Vector<T>> + Clone {
        self.outline.points.iter().map(|point| point.narrow())
    }

    /// The edge with this number, as results give it: the one from point `number` to the next.
    pub fn edge(&self, number: usize) -> Option<Segment<T>> {
        let ends = match (self.outline.points.get(number..)?, number) {
            (&[a, b, ..], _) => [a, b],
            (&[only], 0) => [only, only],
            _ => return None,
        };
        Some(Segment { ends: ends.map(|end| end.narrow()) })
    }
}

impl Polyline<f64> {
    /// As [`new`](Self::new), from integers and without loss.
    pub fn from_i32(points: impl IntoIterator<Item = impl Into<[i32; 2]>>) -> Result<Self, Error> {
        Self::new(points.into_iter().map(from_i32))
    }
}

impl_shape! {
    Polyline;
    view: |polyline| View { core: Core::Outline(&polyline.outline), radius: -T::ZERO };
    image: |map| Self { outline: Outline::image_of(&polyline.outline, map), coordinates: PhantomData };
}

impl<T: Real> fmt::Debug for Polyline<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let points: Vec<[T; 2]> = self.points().map(Into::into).collect();
        f.debug_struct("Polyline").field("points", &points).finish()
    }
}
