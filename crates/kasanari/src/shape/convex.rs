use alloc::boxed::Box;
use core::fmt;

use super::convexity::VertexList;
use super::mapping::{Map, Mapped, impl_shape};
use super::{Capsule, ConvexCore, ConvexPolygon, Core, Outline, Pose, Rect, View, Viewed, from_i32};
use crate::error::{Error, check_length, check_point};
use crate::math::{Real, Vec2, Vector};

/// A solid convex polygon with any number of corners, which a radius may grow and round.
///
/// Building one allocates; queries on it do not. When it is moved or turned, it becomes the hull of its rounded
/// corners, so a very thin one may collapse to a segment.
///
/// ```
/// use kasanari::prelude::*;
///
/// let wedge = Convex::new([[0.0, 0.0], [4.0, 0.0], [0.0, 3.0]])?;
/// let spot = Point::new([4.0, 3.0])?;
/// assert_eq!(wedge.relate(&spot), Relation::Apart);
/// assert_eq!(wedge.with_radius(3.0)?.relate(&spot), Relation::Overlapping);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Convex<T> {
    // Boxed, so that a `Shape` stays small.
    hull: Box<Hull<T>>,
}

#[derive(Clone, Default)]
// What a test reads first shares a cache line. At 256 bytes, all those lines would compete for a quarter of the cache.
#[repr(C)]
struct Hull<T> {
    /// The same corners with a tree, if they are many.
    large: Option<Box<Outline>>,
    radius: T,
    polygon: ConvexPolygon,
}

impl<T: Real> Hull<T> {
    #[inline]
    fn core(&self) -> Core<'_, T> {
        self.large.as_deref().map_or(Core::Convex(ConvexCore::of_polygon(&self.polygon)), Core::Outline)
    }
}

impl<T: Real> Convex<T> {
    /// The most corners that [`regular`](Self::regular) makes.
    const MOST_REGULAR_CORNERS: usize = 1 << 24;

    /// The convex polygon with these corners, in order and in either winding.
    ///
    /// Corners that repeat, or lie exactly on a side, are dropped. No other is, however shallow.
    pub fn new(points: impl IntoIterator<Item = impl Into<[T; 2]>>) -> Result<Self, Error> {
        let mut corners = VertexList::new();
        push_corners(&mut corners, points)?;
        let mut convex = Self { hull: Box::default() };
        convex.hull.polygon.assign_outline(&corners).map_err(|corner| {
            corner.map_or(Error::NoArea { hole: None }, |corner| Error::NotConvex { at: corner.into() })
        })?;
        convex.index();
        Ok(convex)
    }

    /// The smallest convex polygon that holds these points, which may come in any order.
    pub fn hull(points: impl IntoIterator<Item = impl Into<[T; 2]>>) -> Result<Self, Error> {
        let mut corners = VertexList::new();
        push_corners(&mut corners, points)?;
        let convex = (corners.len() > 2).then(|| Self::of_hull(&mut corners));
        convex.filter(|convex| convex.hull.polygon.len() > 2).ok_or(Error::NoArea { hole: None })
    }

    /// Of at least one point. It may have collapsed.
    pub(super) fn of_hull(corners: &mut VertexList) -> Self {
        let mut convex = Self { hull: Box::default() };
        convex.hull.polygon.assign_hull(corners);
        convex.index();
        convex
    }

    /// A box of this width and height, turned by `angle` radians about its `center`.
    pub fn rotated_box(center: impl Into<[T; 2]>, size: impl Into<[T; 2]>, angle: T) -> Result<Self, Error> {
        Rect::from_center_size([T::ZERO; 2], size)?.transformed(Pose::new(center, angle)?)
    }

    /// A regular polygon whose corners are `circumradius` from `center`, the first along the x axis.
    pub fn regular(center: impl Into<[T; 2]>, circumradius: T, corners: usize) -> Result<Self, Error> {
        if !(3..=Self::MOST_REGULAR_CORNERS).contains(&corners) {
            let (name, expected) = ("the number of corners", "from 3 to 16,777,216");
            return Err(Error::OutOfRange { name, value: corners as f64, expected });
        }
        let center = check_point("a coordinate of the center", center)?.wide();
        let spoke = Vec2::new(check_length("the circumradius", circumradius)?.to_f64(), 0.0);
        let corner = |at: usize| Pose::new(center, core::f64::consts::TAU * at as f64 / corners as f64);
        let points: Result<VertexList, Error> = (0..corners).map(|at| Ok(corner(at)?.place(spoke))).collect();
        Self::hull(points?.into_iter().map(Vec2::narrow::<T>))
    }

    /// The points within `radius` of this polygon's corners, sides and inside. It replaces any earlier radius.
    pub fn with_radius(mut self, radius: T) -> Result<Self, Error> {
        self.hull.radius = check_length("the radius", radius)?;
        Ok(self)
    }

    /// The corners, in the order that turns the x axis towards the y axis.
    pub fn points(&self) -> impl ExactSizeIterator<Item = Vector<T>> + Clone {
        self.hull.polygon.vertices().map(Vec2::narrow)
    }

    /// The corner radius.
    pub fn radius(&self) -> T {
        self.hull.radius
    }

    /// Reads from each cache line that a test of a small one needs, as a prefetch.
    pub(crate) fn touch(&self) -> u64 {
        let (Hull { radius, polygon, .. }, block) = (&*self.hull, self.hull.polygon.block(0));
        let values = [radius.to_f64(), block.vertex(0).x, block.vertex(0).y, block.vertex(8).y];
        values.iter().fold(polygon.len() as u64, |bits, value| bits ^ value.to_bits())
    }

    #[inline]
    fn index(&mut self) {
        let Hull { polygon, large, .. } = &mut *self.hull;
        if polygon.is_small() { *large = None } else { large.get_or_insert_default().assign_polygon(polygon) }
    }

    pub(super) fn image_of(source: View<T>, map: &impl Map<T>) -> Self {
        let mut image = Self { hull: Box::default() };
        image.assign_image(source, map);
        image
    }

    /// Becomes the image of a convex shape, in the memory that it has.
    #[inline]
    pub(super) fn assign_image(&mut self, source: View<T>, map: &impl Map<T>) {
        let core = source.core.wide();
        map.polygon(core.convex().unwrap_or(ConvexCore::Box(core.bounds())), &mut self.hull.polygon);
        self.hull.radius = map.length(source.radius) + T::ZERO;
        self.index();
    }
}

impl Convex<f64> {
    /// As [`new`](Self::new), from integers and without loss.
    pub fn from_i32(points: impl IntoIterator<Item = impl Into<[i32; 2]>>) -> Result<Self, Error> {
        Self::new(points.into_iter().map(from_i32))
    }
}

/// Adds the corners to a list, if they are all in range.
pub(super) fn push_corners<T: Real>(
    list: &mut (impl Extend<Vec2> + core::ops::Deref<Target = [Vec2]>),
    points: impl IntoIterator<Item = impl Into<[T; 2]>>,
) -> Result<(), Error> {
    let start = list.len();
    list.extend(points.into_iter().map(|point| Vector::from(point.into()).wide()));
    list[start..].iter().try_for_each(|corner| check_point("a coordinate of a corner", corner.narrow::<T>()).map(drop))
}

impl<T: Real> From<Rect<T>> for Convex<T> {
    fn from(rect: Rect<T>) -> Self {
        Self::image_of(rect.view(), &Pose::IDENTITY)
    }
}

impl<T: Real> From<Capsule<T>> for Convex<T> {
    fn from(capsule: Capsule<T>) -> Self {
        Self::image_of(capsule.view(), &Pose::IDENTITY)
    }
}

impl_shape! {
    Convex;
    view: |convex| View { core: convex.hull.core(), radius: convex.hull.radius };
    image: |map| Self::image_of(convex.view(), map);
}

/// The same corners, from whichever one they start, and the same radius.
impl<T: Real> PartialEq for Convex<T> {
    fn eq(&self, other: &Self) -> bool {
        let start = other.points().position(|point| Some(point) == self.points().next()).unwrap_or(0);
        self.radius() == other.radius()
            && self.points().eq(other.points().skip(start).chain(other.points().take(start)))
    }
}

impl<T: Real> fmt::Debug for Convex<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let points: alloc::vec::Vec<[T; 2]> = self.points().map(Into::into).collect();
        f.debug_struct("Convex").field("points", &points).field("radius", &self.radius()).finish()
    }
}
