use super::form::{Form, Visitor};
use super::{ConvexPolygon, Corners, Outline, Quad};
use crate::math::{Aabb, Real, Vector};

/// What is left of a shape without its radius.
#[derive(Clone, Copy, Debug)]
pub enum Core<'a, T> {
    Point(Vector<T>),
    Edge([Vector<T>; 2]),
    Box(Aabb<T>),
    /// Convex, with few enough corners to try them all.
    ConvexPolygon(&'a ConvexPolygon),
    /// Concave, open or large: its edges are searched through a tree.
    Outline(&'a Outline),
}

/// A shape as the points within `radius` of a core. For a concrete type, the compiler knows which core.
#[derive(Clone, Copy, Debug)]
pub struct View<'a, T> {
    pub core: Core<'a, T>,
    pub radius: T,
}

/// A shape that queries can look at. It cannot be named outside the crate, which seals `Geometry`.
pub trait Viewed<T> {
    /// Whether the kind of core is any of them, so that a query holds the code for all.
    const IS_ANY: bool = false;
    fn view(&self) -> View<'_, T>;

    fn visit<V: Visitor<T>>(&self, visitor: V) -> V::Output;

    /// The edges that results are numbered by, for a polygon or a polyline.
    #[inline(always)]
    fn numbered_edges(&self) -> Option<&Outline> {
        None
    }

    /// The view with every corner that was given, for trying out where a move rounds them to.
    #[inline(always)]
    fn whole_view(&self) -> View<'_, f64>
    where
        T: Real,
    {
        self.numbered_edges().map_or(self.view().wide(), |outline| Core::Outline(outline).without_radius())
    }
}

impl<T, S: Viewed<T> + ?Sized> Viewed<T> for &S {
    const IS_ANY: bool = S::IS_ANY;
    #[inline(always)]
    fn view(&self) -> View<'_, T> {
        S::view(self)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit<V: Visitor<T>>(&self, visitor: V) -> V::Output {
        S::visit(self, visitor)
    }

    #[inline(always)]
    fn numbered_edges(&self) -> Option<&Outline> {
        S::numbered_edges(self)
    }
}

impl<T: Real> Viewed<T> for View<'_, T> {
    #[inline(always)]
    fn view(&self) -> View<'_, T> {
        *self
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit<V: Visitor<T>>(&self, visitor: V) -> V::Output {
        match self.core {
            Core::Point(at) => visitor.form(Form::point(at, self.radius)),
            Core::Edge(ends) => visitor.form(Form::edge(ends, self.radius)),
            Core::Box(aabb) => visitor.form(Form::aabb(aabb, self.radius)),
            Core::ConvexPolygon(ring) => visitor.form(Form::of_ring(ring, self.radius)),
            Core::Outline(_) => visitor.outline(*self),
        }
    }
}

impl<'a, T: Real> Core<'a, T> {
    /// With no radius: -0, which the compiler need not add.
    #[inline(always)]
    pub fn without_radius(self) -> View<'a, T> {
        View { core: self, radius: -T::ZERO }
    }

    #[inline(always)]
    pub fn wide(self) -> Core<'a, f64> {
        match self {
            Self::Point(at) => Core::Point(at.wide()),
            Self::Edge([a, b]) => Core::Edge([a.wide(), b.wide()]),
            Self::Box(bounds) => Core::Box(bounds.cast()),
            Self::ConvexPolygon(ring) => Core::ConvexPolygon(ring),
            Self::Outline(outline) => Core::Outline(outline),
        }
    }

    /// Exact.
    #[inline(always)]
    pub fn bounds(self) -> Aabb<T> {
        match self {
            Self::Point(at) => Aabb::at(at),
            Self::Edge([a, b]) => Aabb::between(a, b),
            Self::Box(bounds) => bounds,
            Self::ConvexPolygon(ring) => ring.bounds.cast(),
            Self::Outline(outline) => outline.bounds.cast(),
        }
    }

    #[inline(always)]
    pub fn has_area(self) -> bool {
        match self {
            Self::Point(_) | Self::Edge(_) => false,
            Self::Box(bounds) => bounds.overlaps(bounds),
            Self::ConvexPolygon(ring) => ring.len() > 2,
            Self::Outline(outline) => outline.is_closed,
        }
    }

    /// The same core in a form with corners, if it is convex: a large convex outline becomes its ring.
    #[inline(always)]
    pub fn convex(self) -> Option<Self> {
        match self {
            Self::Outline(outline) => outline.convex.as_ref().map(Self::ConvexPolygon),
            _ => Some(self),
        }
    }
}

impl<'a> Core<'a, f64> {
    /// The distinct corners of a convex core, kept in `room` unless it is a ring. An outline gives those of its box.
    #[inline(always)]
    pub fn corners<'b>(self, room: &'b mut Quad) -> Corners<'b>
    where
        'a: 'b,
    {
        match self {
            Self::Point(at) => room.segment(at, at),
            Self::Edge([a, b]) => room.segment(a, b),
            Self::ConvexPolygon(ring) => ring.corners(),
            Self::Box(_) | Self::Outline(_) => room.aabb(self.bounds()),
        }
    }

    #[inline(always)]
    pub fn any_point(self) -> Vector<f64> {
        match self {
            Self::Point(at) | Self::Edge([at, _]) | Self::Box(Aabb { min: at, .. }) => at,
            Self::ConvexPolygon(ring) => ring.corners().get(0),
            Self::Outline(outline) => outline.points[0],
        }
    }
}

impl<'a, T: Real> View<'a, T> {
    #[inline(always)]
    pub fn wide(self) -> View<'a, f64> {
        View { core: self.core.wide(), radius: self.radius.to_f64() }
    }

    /// Each side is rounded once, to nearest: see [`Aabb`].
    #[inline(always)]
    pub fn bounds(self) -> Aabb<T> {
        self.core.bounds().grown(self.radius)
    }

    #[inline(always)]
    pub fn has_area(self) -> bool {
        self.radius > T::ZERO || self.core.has_area()
    }
}
