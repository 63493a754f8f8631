//! Curves that no shape holds exactly, as polygons within a tolerance: ellipses, sectors, arcs, and round shapes that
//! are scaled unevenly.
//!
//! Every corner lies on the curve. A chord over the angle `2a` of a circle is `1 − cos a ≤ a² / 2` of the radius inside
//! it. An ellipse is the circle of its larger radius, squeezed, which brings no chord farther from it.

use alloc::vec::Vec;
use core::f64::consts::{FRAC_PI_2, TAU};

use super::convexity::VertexList;
use super::mapping::{Mapped, Stretch};
use super::{
    Capsule, Circle, Convex, ConvexPolygon, Point, Polygon, Polyline, Pose, Rect, Segment, Shape, View, Viewed,
};
use crate::error::{Error, check_length, check_number, check_point};
use crate::exact::cross_sign;
use crate::math::{Aabb, Real, Vec2, Vector};

/// The least tolerance, as a share of the radius. A whole turn then takes about 700,000 corners.
const LEAST_TOLERANCE_SHARE: f64 = 1e-11;

/// The widest angle that one chord may span.
fn widest_step<T: Real>(radius: f64, tolerance: T) -> Result<f64, Error> {
    let tolerance = check_length("the tolerance", tolerance)?.to_f64();
    if tolerance == 0.0 || tolerance < LEAST_TOLERANCE_SHARE * radius {
        let expected = "above zero, and at least 1e-11 of the radius";
        return Err(Error::OutOfRange { name: "the tolerance", value: tolerance, expected });
    }
    Ok(libm::sqrt(8.0 * tolerance / radius).min(FRAC_PI_2))
}

/// The unit vector at an angle, exact for quarter turns.
fn direction<T: Real>(angle: T) -> Result<Vec2, Error> {
    let axis = Pose::new([T::ZERO; 2], angle)?.axis.wide();
    let (sin, cos) = libm::sincos(angle.to_f64());
    Ok(if axis.x * axis.y == 0.0 { axis } else { Vec2::new(cos, sin) })
}

/// The unit vectors from `from` to `to`, which is `sweep` farther on, at even steps.
fn fan([from, to]: [Vec2; 2], sweep: f64, widest: f64) -> impl Iterator<Item = Vec2> + Clone {
    let steps = libm::ceil(sweep.abs() / widest).max(1.0);
    let turned = move |step: u32| {
        let (sin, cos) = libm::sincos(sweep * f64::from(step) / steps);
        from * cos - from.right() * sin
    };
    (0..steps as u32).map(turned).chain([to])
}

/// The corners of an arc. Those of a whole turn end where they start.
fn arc_points<T: Real>(
    center: Vector<T>,
    radius: T,
    start: T,
    sweep: T,
    tolerance: T,
) -> Result<Vec<Vector<T>>, Error> {
    let radius = check_length("the radius", radius)?.to_f64();
    let from = direction(check_number("the start angle", start)?)?;
    let turn = direction(check_number("the sweep angle", sweep)?)?;
    let is_whole = turn == Vec2::new(1.0, 0.0) && (1.0..7.0).contains(&sweep.to_f64().abs());
    if sweep.to_f64().abs() > TAU && !is_whole {
        let expected = "at most a whole turn, in radians";
        return Err(Error::OutOfRange { name: "the sweep angle", value: sweep.to_f64(), expected });
    }
    let spokes = fan([from, from * turn.x - from.right() * turn.y], sweep.to_f64(), widest_step(radius, tolerance)?);
    Ok(spokes.map(|spoke| (center.wide() + spoke * radius).narrow()).collect())
}

impl<T: Real> Polyline<T> {
    /// An arc of a circle. It begins at the angle `start` and turns by `sweep`, both in radians. A positive angle turns
    /// the x axis towards the y axis, and a whole turn is closed.
    ///
    /// Its corners are on the circle, and no point of it or of the true arc is farther than `tolerance` from the other,
    /// but for the rounding of the corners.
    ///
    /// # Errors
    /// If `sweep` is more than a whole turn, or `tolerance` is zero or under 1e-11 of the radius.
    pub fn arc(center: impl Into<[T; 2]>, radius: T, start: T, sweep: T, tolerance: T) -> Result<Self, Error> {
        Self::new(arc_points(check_point("a coordinate of the center", center)?, radius, start, sweep, tolerance)?)
    }
}

impl<T: Real> Polygon<T> {
    /// A slice of a disc, such as a cone of vision: the area between `center` and the [`Polyline::arc`] with the same
    /// arguments. Edge 0 leaves the centre. With no sweep it is a spike, and with a whole turn a disc.
    ///
    /// ```
    /// use kasanari::prelude::*;
    ///
    /// let sight = Polygon::sector([0.0, 0.0], 100.0, -0.5, 1.0, 0.1)?;
    /// assert!(sight.intersects(&Circle::new([90.0, 20.0], 1.0)?));
    /// assert!(!sight.intersects(&Circle::new([20.0, 90.0], 1.0)?));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// As for an arc.
    pub fn sector(center: impl Into<[T; 2]>, radius: T, start: T, sweep: T, tolerance: T) -> Result<Self, Error> {
        let center = check_point("a coordinate of the center", center)?;
        Self::even_odd([[center].into_iter().chain(arc_points(center, radius, start, sweep, tolerance)?)])
    }
}

impl<T: Real> Convex<T> {
    /// An ellipse with these radii along x and y. To tilt it, build it about the origin and give it a [`Pose`].
    ///
    /// Its corners are on the ellipse, among them the ends of the axes, and no point of the ellipse is farther than
    /// `tolerance` outside it, but for the rounding of the corners.
    ///
    /// # Errors
    /// If `tolerance` is zero, or under 1e-11 of the larger radius.
    pub fn ellipse(center: impl Into<[T; 2]>, radii: impl Into<[T; 2]>, tolerance: T) -> Result<Self, Error> {
        let ([x, y], center) = (radii.into(), check_point("a coordinate of the center", center)?);
        let radii = Vector::new(check_length("the radius along x", x)?, check_length("the radius along y", y)?);
        Self::around(&[center.wide()], radii.wide(), tolerance)
    }

    /// The Minkowski sum of a convex polygon and the polygon that stands for an ellipse about the origin.
    fn around(vertices: &[Vec2], radii: Vec2, tolerance: T) -> Result<Self, Error> {
        let x_axis = Vec2::new(1.0, 0.0);
        let quarter = fan([x_axis, -x_axis.right()], FRAC_PI_2, widest_step(radii.max_norm(), tolerance)?);
        let turned = |turns: u32| quarter.clone().map(move |spoke| (0..turns).fold(spoke, |it, _| -it.right()));
        let mut ellipse = ConvexPolygon::default();
        ellipse.assign_hull(&mut (0..4).flat_map(turned).map(|spoke| spoke.scaled_by(radii)).collect());

        // Both start at their least vertex, and their edges are merged by slope.
        let (spokes, mut corners): (Vec<Vec2>, _) = (ellipse.vertices().collect(), VertexList::new());
        let edge = |ring: &[Vec2], at: usize| [ring[at % ring.len()], ring[(at + 1) % ring.len()]];
        let heads_left = |[a, b]: [Vec2; 2]| b.precedes(a);
        let (mut i, mut j) = (0, 0);
        while i < vertices.len() || j < spokes.len() {
            let (own, other) = (edge(vertices, i), edge(&spokes, j));
            corners.push((own[0] + other[0]).narrow::<T>().wide());
            let is_sooner = heads_left(own).cmp(&heads_left(other)).then_with(|| cross_sign(other, own)).is_le();
            if j == spokes.len() || i < vertices.len() && is_sooner { i += 1 } else { j += 1 }
        }
        check_number("the magnitude of a coordinate", Aabb::around(corners.iter().copied()).max_norm())?;
        Ok(Self::of_hull(&mut corners))
    }
}

impl Vec2 {
    fn scaled_by(self, factors: Self) -> Self {
        Self::new(self.x * factors.x, self.y * factors.y)
    }
}

impl<T: Real> Shape<T> {
    /// This shape scaled about the origin, with a factor for each axis. A negative one mirrors it.
    ///
    /// It keeps its kind, unless it has a radius and the factors differ in magnitude. It then becomes a [`Convex`]
    /// within `tolerance` of the true result, as an [ellipse](Convex::ellipse) is.
    ///
    /// ```
    /// use kasanari::prelude::*;
    ///
    /// let ball = Shape::from(Circle::new([1.0, 0.0], 1.0)?);
    /// assert_eq!(ball.scaled_xy([-2.0, 2.0], 0.01)?, Circle::new([-2.0, 0.0], 2.0)?.into());
    /// assert_eq!(ball.scaled_xy([3.0, 1.0], 0.01)?.bounds(), Rect::new([0.0, -1.0], [6.0, 1.0])?);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the result is past the limit, or `tolerance` is zero or under 1e-11 of its larger radius.
    pub fn scaled_xy(&self, factors: impl Into<[T; 2]>, tolerance: T) -> Result<Self, Error> {
        let (factors, View { core, radius }) = (check_point("a factor of the scale", factors)?, self.view().wide());
        let Some(core) = core.convex().filter(|_| radius > 0.0 && factors.x.abs() != factors.y.abs()) else {
            return widest_step(0.0, tolerance).and_then(|_| self.mapped(&Stretch(factors.x, factors.y)));
        };
        let (factors, mut polygon) = (factors.wide(), ConvexPolygon::default());
        polygon.assign_hull(&mut core.polygon().vertices().map(|vertex| vertex.scaled_by(factors)).collect());
        let radii = Vec2::new(factors.x.abs(), factors.y.abs()) * radius;
        check_number("a scaled radius", radii.max_norm())?;
        Convex::around(&polygon.vertices().collect::<Vec<_>>(), radii, tolerance).map(Self::Convex)
    }
}

macro_rules! impl_scaled_xy {
    ($($shape:ident),*) => {$(
        impl<T: Real> $shape<T> {
            /// As [`Shape::scaled_xy`].
            pub fn scaled_xy(&self, factors: impl Into<[T; 2]>, tolerance: T) -> Result<Shape<T>, Error> {
                Shape::from(Self::clone(self)).scaled_xy(factors, tolerance)
            }
        }
    )*};
}
impl_scaled_xy!(Circle, Capsule, Convex);

macro_rules! impl_exact_scaled_xy {
    ($($shape:ident),*) => {$(
        impl<T: Real> $shape<T> {
            /// This shape scaled about the origin, with a factor for each axis. A negative one mirrors it.
            pub fn scaled_xy(&self, factors: impl Into<[T; 2]>) -> Result<Self, Error> {
                let factors = check_point("a factor of the scale", factors)?;
                self.mapped(&Stretch(factors.x, factors.y))
            }
        }
    )*};
}
impl_exact_scaled_xy!(Point, Segment, Rect, Polygon, Polyline);
