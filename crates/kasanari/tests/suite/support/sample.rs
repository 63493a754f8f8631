//! One shape in the hands of both the library and the oracle.

use std::fmt;

use kasanari::prelude::*;

use super::float::{Float, wide};
use super::spec::{Spec, Xy};
use crate::oracle::{Figure, Verdict, is_valid};

#[derive(Clone)]
pub struct Sample<T: Float> {
    pub spec: Spec,
    pub shape: Shape<T>,
    pub figure: Figure,
}

impl<T: Float> Sample<T> {
    /// `spec` must be exact in `T`, and valid or a polygon.
    pub fn new(spec: &Spec) -> Self {
        let shape = build_any(spec).unwrap_or_else(|error| panic!("refused with \"{error}\": {spec:?}"));
        Self { spec: spec.clone(), shape, figure: Figure::new(spec) }
    }

    /// Reads back a shape that the library made.
    pub fn of(shape: Shape<T>) -> Self {
        let spec = describe(&shape);
        Self { figure: Figure::new(&spec), spec, shape }
    }
}

/// Prints as in a scene file, so that a failure can be pasted into one.
impl<T: Float> fmt::Display for Sample<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "\n{}", serde_json::to_string(&self.spec).unwrap())
    }
}

impl From<Verdict> for Relation {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Apart => Self::Apart,
            Verdict::Touching => Self::Touching,
            Verdict::Overlapping => Self::Overlapping,
        }
    }
}

pub fn build<T: Float>(spec: &Spec) -> Result<Shape<T>, Error> {
    let list = |points: &Vec<Xy>| points.iter().copied().map(T::xy).collect::<Vec<_>>();
    let radius = T::from_f64(spec.radius());
    Ok(match spec {
        Spec::Point { at } => Point::new(T::xy(*at))?.into(),
        Spec::Segment { a, b } => Segment::new(T::xy(*a), T::xy(*b))?.into(),
        Spec::Circle { center, .. } => Circle::new(T::xy(*center), radius)?.into(),
        Spec::Rect { min, max } => Rect::new(T::xy(*min), T::xy(*max))?.into(),
        Spec::Capsule { a, b, .. } => Capsule::new(T::xy(*a), T::xy(*b), radius)?.into(),
        Spec::Convex { points, .. } => Convex::new(list(points))?.with_radius(radius)?.into(),
        Spec::Polygon { points, holes } => Polygon::with_holes(list(points), holes.iter().map(list))?.into(),
        Spec::Polyline { points } => Polyline::new(list(points))?.into(),
    })
}

/// As [`build`], and the oracle must agree with a refusal.
pub fn build_checked<T: Float>(spec: &Spec) -> Result<Shape<T>, Error> {
    build(spec).inspect_err(|error| assert!(!is_valid(spec), "refused with \"{error}\": {spec:?}"))
}

/// As [`build`], but a polygon may cross itself, as rounding can make it do.
pub fn build_even_odd<T: Float>(spec: &Spec) -> Result<Shape<T>, Error> {
    let Spec::Polygon { points, holes } = spec else { return build(spec) };
    Polygon::even_odd([points].into_iter().chain(holes).map(|ring| ring.iter().copied().map(T::xy))).map(Shape::from)
}

/// By the even-odd rule only where the oracle finds the polygon invalid.
pub fn build_any<T: Float>(spec: &Spec) -> Result<Shape<T>, Error> {
    build_checked(spec).or_else(|_| build_even_odd(spec))
}

pub fn describe<T: Float>(shape: &Shape<T>) -> Spec {
    match shape {
        Shape::Point(it) => Spec::Point { at: wide(it.at()) },
        Shape::Segment(it) => Spec::Segment { a: wide(it.a()), b: wide(it.b()) },
        Shape::Circle(it) => Spec::Circle { center: wide(it.center()), radius: it.radius().to_f64() },
        Shape::Rect(it) => Spec::Rect { min: wide(it.min()), max: wide(it.max()) },
        Shape::Capsule(it) => Spec::Capsule { a: wide(it.a()), b: wide(it.b()), radius: it.radius().to_f64() },
        Shape::Convex(it) => Spec::Convex { points: it.points().map(wide).collect(), radius: it.radius().to_f64() },
        Shape::Polygon(it) => Spec::Polygon {
            points: it.points().map(wide).collect(),
            holes: it.holes().map(|hole| hole.map(wide).collect()).collect(),
        },
        Shape::Polyline(it) => Spec::Polyline { points: it.points().map(wide).collect() },
    }
}

/// Runs `$body` with `$it` bound to the concrete shape inside a `Shape`.
macro_rules! with_concrete {
    ($shape:expr, $it:ident => $body:expr) => {
        match $shape {
            Shape::Point($it) => $body,
            Shape::Segment($it) => $body,
            Shape::Circle($it) => $body,
            Shape::Rect($it) => $body,
            Shape::Capsule($it) => $body,
            Shape::Convex($it) => $body,
            Shape::Polygon($it) => $body,
            Shape::Polyline($it) => $body,
        }
    };
}
pub(crate) use with_concrete;
