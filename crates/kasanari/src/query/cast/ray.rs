use super::input::CastInput;
use super::leaving::{leave, turning_point};
use super::travel::ShapeCast;
use super::{Arrival, Cast, Hit, SealedCast};
use crate::error::{Error, check_length, check_point};
use crate::exact::orient2d;
use crate::math::select;
use crate::math::{Aabb, Real, Vec2, Vector, cold_path};
use crate::query::Geometry;
use crate::query::pieces::Piece;
use crate::shape::form::{EDGE, Form, Visitor};
use crate::shape::{Core, View};

/// The points `origin + t · direction`, from `t = 0` on.
///
/// A ray hits what it touches, so it cannot leak between tiles or through a corner. If it starts on or inside a shape,
/// whatever the shape, it hits at `t = 0`.
///
/// ```
/// use kasanari::prelude::*;
///
/// let ball = Circle::new([0.0, 0.0], 5.0)?;
/// let ray = Ray::new([9.0, 0.0], [-1.0, 0.0])?.up_to(20.0)?;
/// let hit = ray.cast(&ball).unwrap();
/// assert_eq!((hit.t, hit.point, hit.normal), (4.0, Vector::new(5.0, 0.0), Vector::new(1.0, 0.0)));
/// assert_eq!(ray.exit(&ball).unwrap().t, 14.0);
///
/// let bounce = Ray::new(hit.point, hit.normal)?.ignoring_start();
/// assert_eq!(bounce.cast(&ball), None);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray<T> {
    origin: Vector<T>,
    direction: Vector<T>,
    max_t: T,
    ignores_start: bool,
}

impl<T: Real> Ray<T> {
    /// An endless ray. The direction need not be a unit vector: `t` counts in its lengths.
    #[inline]
    pub fn new(origin: impl Into<[T; 2]>, direction: impl Into<[T; 2]>) -> Result<Self, Error> {
        let origin = check_point("a coordinate of the origin", origin)?;
        match check_point("a coordinate of the direction", direction)? {
            direction if direction == Vector::ZERO => Err(Error::ZeroDirection),
            direction => Ok(Self { origin, direction, max_t: T::INFINITE, ignores_start: false }),
        }
    }

    /// This ray, ending at `t = max_t`. The end counts.
    #[inline]
    pub fn up_to(self, max_t: T) -> Result<Self, Error> {
        Ok(Self { max_t: check_length("the ray's length", max_t)?, ..self })
    }

    /// This ray, passing out of whatever it starts on or in without a hit: for bounces, and for sight lines from
    /// within a body. It still hits a concave shape where it comes back to it.
    #[inline]
    #[must_use]
    pub fn ignoring_start(self) -> Self {
        Self { ignores_start: true, ..self }
    }

    /// Where it starts.
    pub fn origin(&self) -> Vector<T> {
        self.origin
    }

    /// Its direction, as given.
    pub fn direction(&self) -> Vector<T> {
        self.direction
    }

    /// The `t` at which it ends, if it does.
    pub fn max_t(&self) -> Option<T> {
        (self.max_t < T::INFINITE).then_some(self.max_t)
    }

    /// The first point that it has in common with `target`.
    #[inline]
    pub fn cast(&self, target: &impl Geometry<T>) -> Option<Hit<T>> {
        let hit = if self.ignores_start { self.cast_on_any(target.view().wide()) } else { target.visit(self) }?;
        Some(hit.with_edge_of(target))
    }

    #[inline(never)]
    fn cast_on_any(&self, target: View<'_, f64>) -> Option<Hit<T>> {
        let travel = self.travel();
        let arrival = match target.core {
            Core::Outline(outline) if self.ignores_start && outline.convex.is_none() && travel.starts_on(target) => {
                turning_point(&travel, target, outline, false)
            }
            _ => travel.first(target, self.ignores_start),
        }?;
        let wall = match target.core {
            Core::Edge(ends) if target.radius == 0.0 => Some(ends),
            Core::Outline(line) if !line.is_closed => {
                arrival.edge.and_then(|edge| line.points[edge..].first_chunk().copied())
            }
            _ => None,
        };
        Some(self.hit(arrival, wall))
    }

    /// `wall` is the edge that is met, if it has no thickness.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn hit(&self, arrival: Arrival, wall: Option<[Vec2; 2]>) -> Hit<T> {
        let mut hit = arrival.hit(T::from_f64(arrival.impact.t).fast_min(T::HUGE));
        if arrival.impact.t == 0.0 {
            cold_path();
            hit.point = self.origin;
        } else if let Some(wall) = wall {
            hit.point = self.on_near_side(wall, hit.point, arrival.impact.normal);
        }
        hit
    }

    /// Where it first leaves `target`, having started in it or entered it: the last point before a gap.
    ///
    /// The normal points out of the target. It is `None` if the ray misses, or ends inside.
    pub fn exit(&self, target: &impl Geometry<T>) -> Option<Hit<T>> {
        let (travel, view) = (self.travel(), target.view().wide());
        let arrival = match (view.core, view.core.convex()) {
            (Core::Outline(outline), None) => turning_point(&travel, view, outline, true),
            (_, core) => core.and_then(|core| {
                Some(Arrival::on(view, Piece { core, edge: None }, leave(&travel, core, view.radius)?))
            }),
        }?;
        Some(arrival.hit(T::from_f64(arrival.impact.t).fast_min(T::HUGE)).with_edge_of(target))
    }

    #[inline(always)]
    fn travel(&self) -> ShapeCast<'static> {
        let mover = Core::Point(self.origin.wide()).without_radius();
        ShapeCast { mover, direction: self.direction.wide(), length: self.max_t.to_f64(), counts_grazes: true }
    }

    /// A point rounded to the far side of a thin wall would make a bounce from it hit the wall again.
    #[inline(always)]
    fn on_near_side(&self, [from, to]: [Vec2; 2], point: Vector<T>, normal: Vec2) -> Vector<T> {
        let mut step = T::ROUNDOFF * point.max_norm().to_f64() + T::MIN_SUBNORMAL;
        // Every other point is there, so the first step back is taken with no branch.
        let height = |point: Vec2| (to - from).cross(point - from);
        let seems_near = height(point.wide()) * height(self.origin.wide()) >= 0.0;
        let mut point = select(seems_near, point, (point.wide() + normal * (2.0 * step)).narrow());
        let far = orient2d(from, to, self.origin.wide()).reverse();
        while (orient2d(from, to, point.wide()) == far) & far.is_ne() {
            let back = (to - from).right().unit().unwrap_or_default() * f64::from(far as i8);
            (point, step) = ((point.wide() + back * step).narrow(), 2.0 * step);
        }
        point
    }
}

impl<T: Real> Visitor<T> for &Ray<T> {
    type Output = Option<Hit<T>>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn form<const KIND: u8>(self, target: Form<'_, T, KIND>) -> Self::Output {
        let (origin, target) = (Form::point(self.origin.wide(), -0.0), target.wide());
        let arrival = CastInput::new(self.direction.wide(), self.max_t.to_f64(), origin.radii(target), true)
            .first(origin, target)?;
        Some(self.hit(arrival, (KIND == EDGE && target.radius == 0.0).then_some(target.ends)))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn outline(self, target: View<'_, T>) -> Self::Output {
        self.cast_on_any(target.wide())
    }
}

impl<T: Real> Cast<T> for Ray<T> {}

impl<T: Real> SealedCast<T> for Ray<T> {
    #[inline]
    fn path(&self) -> (Aabb<T>, Vec2, T) {
        let rounding = self.origin.max_norm() * T::from_f64(4.0 * T::ROUNDOFF) + T::from_f64(T::MIN_NORMAL);
        (Aabb::at(self.origin).grown(rounding), self.direction.wide(), self.max_t)
    }

    #[inline]
    fn first_hit(&self, target: &impl Geometry<T>) -> Option<Hit<T>> {
        self.cast(target)
    }
}
