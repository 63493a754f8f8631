use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use smallvec::SmallVec;

use super::convex::push_corners;
use super::mapping::{Map, Mapped, impl_moves, within_limit};
use super::{Core, Outline, Segment, View, Viewed, from_i32};
use crate::error::Error;
use crate::math::{Real, Vec2, Vector};

/// A solid area within any simple outline, concave or not, less its holes.
///
/// Building one checks it exactly and puts its edges in a tree. One that is convex takes the convex path by itself.
///
/// Moving or turning rounds the corners. If the polygon has a part thinner than that rounding, the result may cross
/// itself or lose its area, and is then refused like any other such outline.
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
    outline: Box<Outline>,
    coordinates: PhantomData<T>,
}

impl<T: Real> Polygon<T> {
    /// The polygon with these corners, in either winding. The first may be repeated at the end.
    pub fn new(points: impl IntoIterator<Item = impl Into<[T; 2]>>) -> Result<Self, Error> {
        Self::with_holes(points, [[[T::ZERO; 2]; 0]; 0])
    }

    /// The polygon with this outline and these holes. A hole may touch the outline or another hole at points.
    pub fn with_holes(
        points: impl IntoIterator<Item = impl Into<[T; 2]>>,
        holes: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<[T; 2]>>>,
    ) -> Result<Self, Error> {
        let (mut corners, mut hole_starts) = (Vec::new(), SmallVec::new());
        push_ring(&mut corners, points)?;
        for hole in holes {
            hole_starts.push(corners.len());
            push_ring(&mut corners, hole)?;
        }
        Outline::closed(corners, hole_starts).map(Self::of)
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

    fn of(outline: Outline) -> Self {
        Self { outline: Box::new(outline), coordinates: PhantomData }
    }

    /// Whether rounding is sure to leave the image valid.
    pub(super) fn survives(&self, map: &impl Map<T>) -> bool {
        let scale = map.length(T::ONE).to_f64();
        let size = self.outline.bounds.max_norm() * scale + map.point(Vector::ZERO).max_norm().to_f64();
        // In roundoffs of `size`, the feature size is off by under 17 and each of two corners moves by under 7.
        self.outline.min_feature_size() * scale > 32.0 * (T::ROUNDOFF * size + T::MIN_SUBNORMAL)
    }

    pub(super) fn assign_image(&mut self, source: &Self, map: &impl Map<T>) {
        self.outline.assign_image(&source.outline, map.mirrors(), &|point| map.wide_point(point));
    }
}

/// Without a repeat of its first corner at the end.
fn push_ring<T: Real>(corners: &mut Vec<Vec2>, ring: impl IntoIterator<Item = impl Into<[T; 2]>>) -> Result<(), Error> {
    let start = corners.len();
    push_corners(corners, ring)?;
    if matches!(corners[start..], [first, .., last] if first == last) {
        corners.pop();
    }
    Ok(())
}

impl Polygon<f64> {
    /// As [`new`](Self::new), from integers and without loss.
    pub fn from_i32(points: impl IntoIterator<Item = impl Into<[i32; 2]>>) -> Result<Self, Error> {
        Self::new(points.into_iter().map(from_i32))
    }
}

impl<T: Real> Viewed<T> for Polygon<T> {
    #[inline]
    fn view(&self) -> View<'_, T> {
        View { core: Core::Outline(&self.outline), radius: -T::ZERO }
    }
}

impl<T: Real> Mapped<T> for Polygon<T> {
    fn image(&self, map: &impl Map<T>) -> Self {
        let mut image = Self::of(Outline::default());
        image.assign_image(self, map);
        image
    }

    fn mapped(&self, map: &impl Map<T>) -> Result<Self, Error> {
        if self.survives(map) {
            return within_limit(self.image(map));
        }
        within_limit(Self::of(self.outline.validated_image(&|point| map.wide_point(point))?))
    }
}

impl_moves!(Polygon);

impl<T: Real> fmt::Debug for Polygon<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ring = |ring: usize| self.ring(ring).map(Into::into).collect::<Vec<[T; 2]>>();
        let holes: Vec<Vec<[T; 2]>> = (1..self.outline.ring_count()).map(ring).collect();
        f.debug_struct("Polygon").field("points", &ring(0)).field("holes", &holes).finish()
    }
}
