//! Small convex shapes with their kind of core in their type.
//!
//! A [`View`] is an enum, which the compiler keeps in memory once it is passed on. A [`Form`] stays in registers, and
//! a `match` on its kind is settled while compiling. So the queries on convex pairs are written on forms, and
//! [`ask`] finds the two kinds: at no cost for concrete shapes, and by two jumps for a `Shape`.

use super::{ConvexPolygon, Core, Corners, Quad, View, Viewed};
use crate::exact::RadiusSum;
use crate::math::{Aabb, Real, Vector};

pub const POINT: u8 = 0;
pub const EDGE: u8 = 1;
pub const BOX: u8 = 2;
pub const RING: u8 = 3;

/// Whether both kinds are points or boxes, which have no slanting edge.
#[inline(always)]
pub const fn are_axis_aligned(a: u8, b: u8) -> bool {
    matches!((a, b), (POINT | BOX, POINT | BOX))
}

#[derive(Clone, Copy)]
pub struct Form<'a, T, const KIND: u8> {
    /// A point twice, the ends of an edge, or the least and greatest corners of a box.
    pub ends: [Vector<T>; 2],
    pub radius: T,
    ring: Option<&'a ConvexPolygon>,
}

impl<T: Real> Form<'_, T, POINT> {
    #[inline(always)]
    pub fn point(at: Vector<T>, radius: T) -> Self {
        Self { ends: [at, at], radius, ring: None }
    }
}

impl<T: Real> Form<'_, T, EDGE> {
    #[inline(always)]
    pub fn edge(ends: [Vector<T>; 2], radius: T) -> Self {
        Self { ends, radius, ring: None }
    }
}

impl<T: Real> Form<'_, T, BOX> {
    #[inline(always)]
    pub fn aabb(aabb: Aabb<T>, radius: T) -> Self {
        Self { ends: [aabb.min, aabb.max], radius, ring: None }
    }
}

impl<'a, T: Real> Form<'a, T, RING> {
    #[inline(always)]
    pub fn of_ring(ring: &'a ConvexPolygon, radius: T) -> Self {
        Self { ends: [Vector::ZERO; 2], radius, ring: Some(ring) }
    }
}

impl<'a, T: Real, const KIND: u8> Form<'a, T, KIND> {
    /// Of a point.
    #[inline(always)]
    pub fn at(self) -> Vector<T> {
        self.ends[0]
    }

    /// Of a ring.
    #[inline(always)]
    pub fn ring(self) -> &'a ConvexPolygon {
        self.ring.unwrap_or_else(|| unreachable!("only a ring is asked for its ring"))
    }

    /// Of the core, exactly.
    #[inline(always)]
    pub fn bounds(self) -> Aabb<T> {
        match KIND {
            EDGE => Aabb::between(self.ends[0], self.ends[1]),
            RING => self.ring().bounds.cast(),
            _ => Aabb { min: self.ends[0], max: self.ends[1] },
        }
    }

    #[inline(always)]
    pub fn wide(self) -> Form<'a, f64, KIND> {
        Form { ends: [self.ends[0].wide(), self.ends[1].wide()], radius: self.radius.to_f64(), ring: self.ring }
    }

    #[inline(always)]
    pub(crate) fn radii<const OTHER: u8>(self, other: Form<'_, T, OTHER>) -> RadiusSum<T> {
        RadiusSum::of(self.radius, other.radius)
    }

    #[inline(always)]
    pub fn has_area(self) -> bool {
        match KIND {
            POINT | EDGE => self.radius > T::ZERO,
            _ => self.view().has_area(),
        }
    }

    #[inline(always)]
    pub fn view(self) -> View<'a, T> {
        let core = match KIND {
            POINT => Core::Point(self.at()),
            EDGE => Core::Edge(self.ends),
            BOX => Core::Box(self.bounds()),
            _ => Core::ConvexPolygon(self.ring()),
        };
        View { core, radius: self.radius }
    }
}

impl<'a, const KIND: u8> Form<'a, f64, KIND> {
    /// The distinct corners, kept in `room` unless this is a ring.
    #[inline(always)]
    pub fn corners<'b>(self, room: &'b mut Quad) -> Corners<'b>
    where
        'a: 'b,
    {
        match KIND {
            RING => self.ring().corners(),
            BOX => room.aabb(self.bounds()),
            _ => room.segment(self.ends[0], self.ends[1]),
        }
    }
}

/// Work on one shape.
pub trait Visitor<T>: Sized {
    type Output;

    fn form<const KIND: u8>(self, form: Form<'_, T, KIND>) -> Self::Output;
    /// For a shape whose core is an outline.
    fn outline(self, view: View<'_, T>) -> Self::Output;
}

/// Work on two shapes.
pub trait Question<T>: Sized {
    type Output;

    fn forms<const A: u8, const B: u8>(self, a: Form<'_, T, A>, b: Form<'_, T, B>) -> Self::Output;
    /// For two shapes of which at least one has an outline for its core.
    fn outlines(self, a: View<'_, f64>, b: View<'_, f64>) -> Self::Output;
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn ask<T: Real, Q: Question<T>, A: Viewed<T> + ?Sized, B: Viewed<T> + ?Sized>(
    question: Q,
    a: &A,
    b: &B,
) -> Q::Output {
    #[inline]
    fn of_any<T: Real, Q: Question<T>>(
        question: Q,
        a: &(impl Viewed<T> + ?Sized),
        b: &(impl Viewed<T> + ?Sized),
    ) -> Q::Output {
        a.visit(First { question, b })
    }
    if const { A::IS_ANY || B::IS_ANY } { of_any(question, a, b) } else { a.visit(First { question, b }) }
}

struct First<'b, Q, B: ?Sized> {
    question: Q,
    b: &'b B,
}

impl<T: Real, Q: Question<T>, B: Viewed<T> + ?Sized> Visitor<T> for First<'_, Q, B> {
    type Output = Q::Output;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn form<const KIND: u8>(self, a: Form<'_, T, KIND>) -> Q::Output {
        self.b.visit(Second { question: self.question, a })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn outline(self, a: View<'_, T>) -> Q::Output {
        self.question.outlines(a.wide(), self.b.view().wide())
    }
}

/// A question whose first shape is known.
pub struct Second<'a, T, Q, const A: u8> {
    pub question: Q,
    pub a: Form<'a, T, A>,
}

impl<T: Real, Q: Question<T>, const A: u8> Visitor<T> for Second<'_, T, Q, A> {
    type Output = Q::Output;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn form<const KIND: u8>(self, b: Form<'_, T, KIND>) -> Q::Output {
        self.question.forms(self.a, b)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn outline(self, b: View<'_, T>) -> Q::Output {
        self.question.outlines(self.a.wide().view(), b.wide())
    }
}
