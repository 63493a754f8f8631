//! How queries see a shape: as the points within a radius of a core.

use alloc::borrow::Cow;

use super::{ConvexPolygon, Outline, Shape};
use crate::exact::RadiusSum;
use crate::math::{Aabb, Real, Vec2, Vector};

/// What the kernels work on. A circle is a point with a radius, and a capsule a segment with one.
///
/// Any of them may have collapsed: a segment to a point, or a box or a polygon to a segment or a point.
///
/// The `repr`s and the order of the fields, here and in [`Core`], keep each reference apart from the floats and tags of
/// the other variants. Where they share bytes, the compiler keeps the enum in memory, and two circles take 8 times as
/// long.
#[derive(Clone, Copy, Debug)]
#[repr(usize, align(16))]
pub(crate) enum ConvexCore<'a, T = f64> {
    Point(Vector<T>),
    Segment([Vector<T>; 2]),
    Box(Aabb<T>),
    /// With its bounds.
    Polygon(Aabb<T>, &'a ConvexPolygon),
}

/// What is left of a shape without its radius.
#[derive(Clone, Copy, Debug)]
#[repr(usize)]
pub(crate) enum Core<'a, T = f64> {
    Convex(ConvexCore<'a, T>),
    /// A polygon, a polyline or a convex shape of many vertices. Only the last has a radius.
    Outline(&'a Outline),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct View<'a, T = f64> {
    pub core: Core<'a, T>,
    pub radius: T,
}

/// A shape that queries can look at.
pub(crate) trait Viewed<T: Real> {
    /// Whether this is a [`Shape`]. Queries on two of those are compiled once, in the library.
    const IS_SHAPE: bool = false;

    /// For a concrete type the compiler sees which core this is, and drops the other arms of a `match` on it.
    fn view(&self) -> View<'_, T>;

    #[inline(always)]
    fn as_shape(&self) -> Option<&Shape<T>> {
        None
    }
}

impl<T: Real, S: Viewed<T> + ?Sized> Viewed<T> for &S {
    const IS_SHAPE: bool = S::IS_SHAPE;

    #[inline(always)]
    fn as_shape(&self) -> Option<&Shape<T>> {
        S::as_shape(self)
    }

    #[inline(always)]
    fn view(&self) -> View<'_, T> {
        S::view(self)
    }
}

impl<'a, T: Real> ConvexCore<'a, T> {
    #[inline(always)]
    pub fn of_polygon(polygon: &'a ConvexPolygon) -> Self {
        Self::Polygon(polygon.bounds.cast(), polygon)
    }

    #[inline(always)]
    pub fn with_radius(self, radius: T) -> View<'a, T> {
        View { core: Core::Convex(self), radius }
    }

    /// The radius is -0, which the compiler need not add.
    #[inline(always)]
    pub fn without_radius(self) -> View<'a, T> {
        self.with_radius(-T::ZERO)
    }

    #[inline(always)]
    pub fn wide(self) -> ConvexCore<'a> {
        match self {
            Self::Point(at) => ConvexCore::Point(at.wide()),
            Self::Segment([a, b]) => ConvexCore::Segment([a.wide(), b.wide()]),
            Self::Box(aabb) => ConvexCore::Box(aabb.cast()),
            Self::Polygon(_, polygon) => ConvexCore::of_polygon(polygon),
        }
    }

    /// Exact.
    #[inline(always)]
    pub fn bounds(self) -> Aabb<T> {
        match self {
            Self::Point(at) => Aabb::at(at),
            Self::Segment([a, b]) => Aabb::between(a, b),
            Self::Box(aabb) | Self::Polygon(aabb, _) => aabb,
        }
    }

    pub fn has_area(self) -> bool {
        match self {
            Self::Point(_) | Self::Segment(_) => false,
            Self::Box(aabb) => aabb.overlaps(aabb),
            Self::Polygon(_, polygon) => polygon.len() > 2,
        }
    }

    /// Whether `test` holds for each vertex.
    #[inline(always)]
    pub fn all_vertices(self, test: impl Fn(Vector<T>) -> bool) -> bool {
        match self {
            Self::Point(at) => test(at),
            Self::Segment([a, b]) => test(a) & test(b),
            Self::Box(aabb) => aabb.corners().iter().fold(true, |all, &corner| all & test(corner)),
            Self::Polygon(_, polygon) => polygon.vertices().all(|vertex| test(vertex.narrow())),
        }
    }

    /// Whether the kernels for this pair take `other` first. They take the kinds in the order of their declaration.
    #[inline(always)]
    pub fn comes_after(self, other: Self) -> bool {
        let rank = |core: Self| match core {
            Self::Point(_) => 0,
            Self::Segment(_) => 1,
            Self::Box(_) => 2,
            Self::Polygon(..) => 3,
        };
        rank(self) > rank(other)
    }
}

impl<'a> ConvexCore<'a> {
    /// The same points as a polygon with distinct vertices. It does not allocate.
    #[inline(always)]
    pub fn polygon(self) -> Cow<'a, ConvexPolygon> {
        let (vertices, len) = match self {
            Self::Polygon(_, polygon) => return Cow::Borrowed(polygon),
            Self::Box(aabb) if self.has_area() => (aabb.corners(), 4),
            Self::Point(at) => ([at; 4], 1),
            Self::Segment([a, b]) | Self::Box(Aabb { min: a, max: b }) => ([a, b, a, a], 1 + usize::from(a != b)),
        };
        Cow::Owned(ConvexPolygon::of_quad(vertices, len, self.bounds()))
    }

    #[inline(always)]
    pub fn any_vertex(self) -> Vec2 {
        match self {
            Self::Point(at) | Self::Segment([at, _]) | Self::Box(Aabb { min: at, .. }) => at,
            Self::Polygon(_, polygon) => polygon.vertex(0),
        }
    }

    /// For a core without area, this is all of it.
    pub fn first_edge(self) -> [Vec2; 2] {
        match self {
            Self::Point(at) => [at, at],
            Self::Segment(ends) => ends,
            Self::Box(aabb) if self.has_area() => [aabb.min, Vec2::new(aabb.max.x, aabb.min.y)],
            Self::Box(aabb) => [aabb.min, aabb.max],
            Self::Polygon(_, polygon) => polygon.edge(0),
        }
    }
}

impl<'a, T: Real> Core<'a, T> {
    #[inline(always)]
    pub fn wide(self) -> Core<'a> {
        match self {
            Self::Convex(core) => Core::Convex(core.wide()),
            Self::Outline(outline) => Core::Outline(outline),
        }
    }

    /// Exact.
    #[inline(always)]
    pub fn bounds(self) -> Aabb<T> {
        match self {
            Self::Convex(core) => core.bounds(),
            Self::Outline(outline) => outline.bounds.cast(),
        }
    }

    pub fn has_area(self) -> bool {
        match self {
            Self::Convex(core) => core.has_area(),
            Self::Outline(outline) => outline.has_area(),
        }
    }

    /// The same points as a convex core of any size, if they are convex.
    #[inline(always)]
    pub fn convex(self) -> Option<ConvexCore<'a, T>> {
        match self {
            Self::Convex(core) => Some(core),
            Self::Outline(outline) => outline.convex.as_ref().map(ConvexCore::of_polygon),
        }
    }

    /// The form that is quickest to test: a convex outline of few vertices becomes a convex core.
    #[inline(always)]
    pub fn simplified(self) -> Self {
        match self {
            Self::Outline(Outline { convex: Some(polygon), .. }) if polygon.is_small() => {
                Self::Convex(ConvexCore::of_polygon(polygon))
            }
            Self::Convex(_) | Self::Outline(_) => self,
        }
    }
}

impl Core<'_> {
    pub fn any_point(self) -> Vec2 {
        match self {
            Self::Convex(core) => core.any_vertex(),
            Self::Outline(outline) => outline.points[0],
        }
    }
}

impl<'a, T: Real> View<'a, T> {
    #[inline(always)]
    pub fn wide(self) -> View<'a> {
        View { core: self.core.wide(), radius: self.radius.to_f64() }
    }

    #[inline(always)]
    pub fn simplified(self) -> Self {
        Self { core: self.core.simplified(), ..self }
    }

    /// Each side is rounded once, to nearest: see [`Aabb`].
    #[inline(always)]
    pub fn bounds(self) -> Aabb<T> {
        self.core.bounds().grown(self.radius)
    }

    /// The smallest box that holds all of the shape.
    #[inline]
    pub fn outer_bounds(self) -> Aabb<T> {
        self.core.bounds().grown_outward(self.radius)
    }

    pub fn has_area(self) -> bool {
        self.radius > T::ZERO || self.core.has_area()
    }

    #[inline(always)]
    pub fn radii(self, other: View<T>) -> RadiusSum<T> {
        RadiusSum::of(self.radius, other.radius)
    }
}
