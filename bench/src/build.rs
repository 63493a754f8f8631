//! Figures as kasanari's shapes.

use harness::input::{Figure, Kind, Precision, Xy};
use kasanari::prelude::*;

pub const VALID: &str = "generated input is valid";

pub trait Scalar: Real {
    const PRECISION: Precision;
}

impl Scalar for f32 {
    const PRECISION: Precision = Precision::Single;
}

impl Scalar for f64 {
    const PRECISION: Precision = Precision::Double;
}

#[inline]
pub fn xy<T: Real>(point: Xy) -> [T; 2] {
    point.to_array().map(T::from_f64)
}

pub fn ray<T: Real>(origin: Xy, motion: Xy) -> Ray<T> {
    Ray::new(xy::<T>(origin), xy::<T>(motion)).and_then(|ray| ray.up_to(T::from_f64(1.0))).expect(VALID)
}

/// The numbers of a figure, in the precision that is timed.
pub struct Numbers<T> {
    pub kind: Kind,
    pub points: Vec<[T; 2]>,
    pub radius: T,
}

impl<T: Real> Numbers<T> {
    pub fn new(figure: &Figure) -> Self {
        let points = figure.points.iter().copied().map(xy).collect();
        Self { kind: figure.kind, points, radius: T::from_f64(figure.radius) }
    }
}

pub trait Build<T: Real>: Geometry<T> + Clone + 'static {
    fn from_numbers(numbers: &Numbers<T>) -> Result<Self, Error>;

    fn moved(&self, offset: [T; 2]) -> Result<Self, Error>;

    fn placed(&self, pose: Pose<T>) -> Result<impl Geometry<T> + use<Self, T>, Error>;

    fn build(figure: &Figure) -> Self {
        Self::from_numbers(&Numbers::new(figure)).expect(VALID)
    }
}

macro_rules! builders {
    ($($shape:ident: |$numbers:pat_param| $constructor:expr;)*) => {$(
        impl<T: Real> Build<T> for $shape<T> {
            #[inline(always)]
            fn from_numbers($numbers: &Numbers<T>) -> Result<Self, Error> {
                $constructor
            }

            #[inline(always)]
            fn moved(&self, offset: [T; 2]) -> Result<Self, Error> {
                self.translated(offset)
            }

            #[inline(always)]
            fn placed(&self, pose: Pose<T>) -> Result<impl Geometry<T> + use<T>, Error> {
                self.transformed(pose)
            }
        }
    )*};
}
builders! {
    Point: |Numbers { points, .. }| Point::new(points[0]);
    Circle: |Numbers { points, radius, .. }| Circle::new(points[0], *radius);
    Segment: |Numbers { points, .. }| Segment::new(points[0], points[1]);
    Rect: |Numbers { points, .. }| Rect::new(points[0], points[1]);
    Capsule: |Numbers { points, radius, .. }| Capsule::new(points[0], points[1], *radius);
    Convex: |Numbers { points, .. }| Convex::new(points.iter().copied());
    Polygon: |Numbers { points, .. }| Polygon::new(points.iter().copied());
    Polyline: |Numbers { points, .. }| Polyline::new(points.iter().copied());
    Shape: |numbers| with_type!(numbers.kind, all, S => S::from_numbers(numbers).map(Shape::from));
}

/// Evaluates `$body` with `$alias` as the type of `$kind`, which must be one of those listed.
macro_rules! with_type {
    ($kind:expr, all, $alias:ident => $body:expr) => {
        with_type!($kind, [Point Circle Segment Rect Capsule Convex Polygon Polyline], $alias => $body)
    };
    ($kind:expr, [$($shape:ident)*], $alias:ident => $body:expr) => {
        match $kind {
            $(harness::input::Kind::$shape => {
                use kasanari::$shape as $alias;
                $body
            })*
            #[allow(unreachable_patterns)]
            kind => unreachable!("no row for a {kind}"),
        }
    };
}
pub(crate) use with_type;
