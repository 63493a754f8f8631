use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use smallvec::SmallVec;

use super::convex::push_corners;
use super::mapping::{Mapped, impl_shape};
use super::{Core, Outline, Segment, View, from_i32};
use crate::error::Error;
use crate::math::{Real, Vec2, Vector};

/// A solid area within an outline, concave or not, less its holes. The outline and the holes may touch themselves and
/// each other, at points and along edges.
///
/// Building one checks it exactly and puts its edges in a tree. One that is convex takes the convex path by itself.
///
/// Moving or turning rounds the corners, and keeps their numbers. Where that makes edges meet or cross, the polygon is
/// what [`even_odd`](Self::even_odd) makes of those corners.
///
/// ```
/// use kasanari::prelude::*;
///
/// let square = |low: f64, high: f64| [[low, low], [high, low], [high, high], [low, high]];
/// let frame = Polygon::with_holes(square(0.0, 9.0), [square(3.0, 6.0)])?;
/// assert_eq!(frame.relate(&Rect::new([3.0, 3.0], [6.0, 6.0])?), Relation::Touching); // It fits the hole.
///
/// let bow_tie = Polygon::new([[0.0, 0.0], [2.0, 2.0], [2.0, 0.0], [0.0, 2.0]]);
/// assert_eq!(bow_tie, Err(Error::SelfCrossing { edges: [0, 2], at: [1.0, 1.0] }));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Polygon<T> {
    pub(super) outline: Box<Outline>,
    coordinates: PhantomData<T>,
}

impl<T: Real> Polygon<T> {
    /// The polygon with these corners, in either winding. The first may be repeated at the end.
    pub fn new(points: impl IntoIterator<Item = impl Into<[T; 2]>>) -> Result<Self, Error> {
        Self::with_holes(points, [[[T::ZERO; 2]; 0]; 0])
    }

    /// The polygon with this outline and these holes.
    ///
    /// # Errors
    /// If it has no area, a ring crosses itself or another, or a hole is outside the outline or in another hole. That
    /// is, the winding number of each ring, and of the outline less the holes, must be only ever 0 or 1.
    pub fn with_holes(
        points: impl IntoIterator<Item = impl Into<[T; 2]>>,
        holes: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<[T; 2]>>>,
    ) -> Result<Self, Error> {
        Self::linked(points, holes, true)
    }

    /// The points that these rings wind around an odd number of times, and all their edges. They may cross in any way.
    /// The first counts as the outline, and the others as holes.
    ///
    /// ```
    /// let bow_tie = kasanari::Polygon::even_odd([[[0.0, 0.0], [2.0, 2.0], [2.0, 0.0], [0.0, 2.0]]])?;
    /// assert_eq!(kasanari::Geometry::area(&bow_tie), 2.0);
    /// # Ok::<(), kasanari::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no ring, a ring has no corners, or a coordinate is not finite or is past the limit.
    pub fn even_odd(
        rings: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<[T; 2]>>>,
    ) -> Result<Self, Error> {
        let mut rings = rings.into_iter();
        Self::linked(rings.next().ok_or(Error::NoArea { hole: None })?, rings, false)
    }

    fn linked(
        points: impl IntoIterator<Item = impl Into<[T; 2]>>,
        holes: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<[T; 2]>>>,
        must_be_valid: bool,
    ) -> Result<Self, Error> {
        let (mut corners, mut hole_starts) = (Vec::new(), SmallVec::new());
        push_ring(&mut corners, points, None)?;
        for (number, hole) in holes.into_iter().enumerate() {
            hole_starts.push(corners.len());
            push_ring(&mut corners, hole, Some(number))?;
        }
        Ok(Self { outline: Outline::closed(corners, hole_starts, must_be_valid)?, coordinates: PhantomData })
    }

    /// The corners of the outline as they were given, less a repeat of the first at the end.
    pub fn points(&self) -> impl ExactSizeIterator<Item = Vector<T>> + Clone {
        self.ring(0)
    }

    /// The corners of each hole, likewise.
    pub fn holes(&self) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = Vector<T>> + Clone> {
        (1..self.outline.ring_count()).map(|ring| self.ring(ring))
    }

    /// The edge with this number, as results give it. Edge `i` runs from corner `i` of [`points`](Self::points) to
    /// the next, and the edges of the holes follow on.
    pub fn edge(&self, number: usize) -> Option<Segment<T>> {
        let start = *self.outline.points.get(number)?;
        let ring = self.outline.ring_range(self.outline.ring_of(number));
        let next = if number + 1 == ring.end { ring.start } else { number + 1 };
        Some(Segment { ends: [start.narrow(), self.outline.points[next].narrow()] })
    }

    /// Whether it is convex, exactly.
    pub fn is_convex(&self) -> bool {
        self.outline.convex.is_some()
    }

    fn ring(&self, ring: usize) -> impl ExactSizeIterator<Item = Vector<T>> + Clone {
        self.outline.points[self.outline.ring_range(ring)].iter().map(|point| point.narrow())
    }
}

/// Without a repeat of its first corner at the end.
fn push_ring<T: Real>(
    corners: &mut Vec<Vec2>,
    ring: impl IntoIterator<Item = impl Into<[T; 2]>>,
    hole: Option<usize>,
) -> Result<(), Error> {
    let start = corners.len();
    push_corners(corners, ring)?;
    match corners[start..] {
        [] => return Err(Error::NoArea { hole }),
        [first, .., last] if first == last => _ = corners.pop(),
        _ => {}
    }
    Ok(())
}

impl Polygon<f64> {
    /// As [`new`](Self::new), from integers and without loss.
    pub fn from_i32(points: impl IntoIterator<Item = impl Into<[i32; 2]>>) -> Result<Self, Error> {
        Self::new(points.into_iter().map(from_i32))
    }
}

impl_shape! {
    Polygon;
    view: |polygon| View { core: Core::Outline(&polygon.outline), radius: -T::ZERO };
    image: |map| Self { outline: Outline::image_of(&polygon.outline, map), coordinates: PhantomData };
}

impl<T: Real> fmt::Debug for Polygon<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ring = |ring: usize| self.ring(ring).map(Into::into).collect::<Vec<[T; 2]>>();
        let holes: Vec<Vec<[T; 2]>> = (1..self.outline.ring_count()).map(ring).collect();
        f.debug_struct("Polygon").field("points", &ring(0)).field("holes", &holes).finish()
    }
}
