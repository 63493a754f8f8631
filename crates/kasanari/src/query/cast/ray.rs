use super::driver::{ShapeCast, ShapeHit};
use super::exit::Passing;
use super::hit::Hit;
use crate::error::{Error, check_length, check_point};
use crate::exact::orient2d;
use crate::kernel::cast::try_cast_point;
use crate::kernel::{CastOutcome, PolygonLanes, Support};
use crate::math::{Real, Vec2, Vector, cold_path, select};
use crate::query::Geometry;
use crate::query::relate::intersects_dyn;
use crate::rounding::back_off;
use crate::shape::ConvexCore::{Box, Point, Polygon, Segment};
use crate::shape::{Core, Shape, View, Viewed};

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
    pub(super) max_t: T,
    ignores_start: bool,
}

impl<T: Real> Ray<T> {
    /// An endless ray. The direction need not be a unit vector: `t` counts in its lengths.
    pub fn new(origin: impl Into<[T; 2]>, direction: impl Into<[T; 2]>) -> Result<Self, Error> {
        let origin = check_point("a coordinate of the origin", origin)?;
        match check_point("a coordinate of the direction", direction)? {
            direction if direction == Vector::ZERO => Err(Error::ZeroDirection),
            direction => Ok(Self { origin, direction, max_t: T::INFINITE, ignores_start: false }),
        }
    }

    /// This ray, ending at `t = max_t`. The end counts.
    pub fn up_to(self, max_t: T) -> Result<Self, Error> {
        Ok(Self { max_t: check_length("the ray's length", max_t)?, ..self })
    }

    /// This ray, passing out of whatever it starts on or in without a hit: for bounces, and for sight lines from
    /// within a body. It still hits a concave shape where it comes back to it.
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
    pub fn cast<S: Geometry<T>>(&self, target: &S) -> Option<Hit<T>> {
        if const { !S::IS_SHAPE } {
            return self.cast_at(target.view());
        }
        match target.as_shape()? {
            Shape::Circle(circle) if !cfg!(debug_assertions) => self.cast_at(circle.view()),
            shape => self.at_shape(shape),
        }
    }

    /// Where it first leaves `target`, having started in it or entered it: the last point before a gap.
    ///
    /// The normal points out of the target. It is `None` if the ray misses, or ends inside. It is never before the
    /// point where the ray first meets the target.
    pub fn exit(&self, target: &impl Geometry<T>) -> Option<Hit<T>> {
        let exit: Hit<T> = rounded(self.shape_cast().first_passing(&target.view().wide(), Passing::Out)?);
        let entry = Self { ignores_start: false, ..*self }.cast(target)?;
        // The two are rounded apart.
        Some(Hit { t: exit.t.fast_max(entry.t), ..exit })
    }

    #[inline(always)]
    fn shape_cast(&self) -> ShapeCast<'static> {
        let shape = Point(self.origin.wide()).without_radius();
        ShapeCast { shape, direction: self.direction.wide(), max_t: self.max_t.to_f64(), counts_grazes: true }
    }

    #[inline(never)]
    fn at_shape(&self, target: &Shape<T>) -> Option<Hit<T>> {
        self.cast_at(target.view())
    }

    #[cfg_attr(debug_assertions, inline(never))]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn cast_at(&self, target @ View { core, radius }: View<T>) -> Option<Hit<T>> {
        match core.wide() {
            // These two take about as long as a call.
            Core::Convex(Point(center)) => self.at_convex(center, radius.to_f64()),
            Core::Convex(Segment(ends)) if radius == T::ZERO => self.at_convex(ends, -0.0),
            Core::Convex(Segment(ends)) => self.at_larger(ends, radius),
            Core::Convex(Box(aabb)) => self.at_larger(aabb, radius),
            Core::Convex(Polygon(_, polygon)) => self.at_larger(PolygonLanes::of(polygon), radius),
            Core::Outline(_) => self.at_any(&target.wide()),
        }
    }

    /// [`at_convex`](Self::at_convex) as a call, for the cores that take more code.
    #[inline(never)]
    fn at_larger(&self, core: impl Support, radius: T) -> Option<Hit<T>> {
        // A box has no radius. The compiler need not add one of -0.
        self.at_convex(core, if matches!(core.core(), Box(_)) { -0.0 } else { radius.to_f64() })
    }

    /// The usual case: a convex target, far from any tie.
    #[inline(always)]
    fn at_convex(&self, core: impl Support, radius: f64) -> Option<Hit<T>> {
        let target = || core.core().with_radius(radius);
        match try_cast_point(&self.shape_cast().input(radius), self.origin.wide(), core) {
            Some(CastOutcome::Miss) => None,
            Some(CastOutcome::Hit(hit)) if hit.t > 0.0 => {
                Some(self.finish(ShapeHit::on(target(), None, hit), target()))
            }
            Some(CastOutcome::Behind) if !self.ignores_start => self.at_start(&target()),
            Some(CastOutcome::Hit(_) | CastOutcome::Behind) | None => self.at_any(&target()),
        }
    }

    #[inline(never)]
    fn at_start(&self, target: &View) -> Option<Hit<T>> {
        Some(Hit { point: self.origin, ..rounded(self.shape_cast().hit_at_start(target)?) })
    }

    #[inline(never)]
    fn at_any(&self, target: &View) -> Option<Hit<T>> {
        let cast = self.shape_cast();
        let mut hit = cast.first_hit(target, |hit| hit)?;
        if hit.t == 0.0 && self.ignores_start && intersects_dyn(cast.shape, *target) {
            hit = cast.first_passing(target, Passing::BackIn)?;
        }
        Some(if hit.t == 0.0 { Hit { point: self.origin, ..rounded(hit) } } else { self.finish(hit, *target) })
    }

    #[inline(always)]
    fn finish(&self, hit: ShapeHit, target: View) -> Hit<T> {
        let wall = match target.core {
            Core::Convex(Segment(ends)) if target.radius == 0.0 => Some(ends),
            Core::Outline(line) if !line.is_closed => {
                hit.edge.and_then(|edge| line.points[edge..].first_chunk().copied())
            }
            Core::Convex(_) | Core::Outline(_) => None,
        };
        let Some(wall) = wall else { return rounded(hit) };
        Hit { point: self.on_near_side(wall, hit.point.narrow(), hit.normal), ..rounded(hit) }
    }

    /// A point rounded to the far side of a wall of no thickness would make a bounce from it hit the wall again.
    #[inline(always)]
    fn on_near_side(&self, [from, to]: [Vec2; 2], point: Vector<T>, normal: Vec2) -> Vector<T> {
        let step = T::ROUNDOFF * point.max_norm().to_f64() + T::MIN_SUBNORMAL;
        // Every other point is on the far side, so the first step back is taken with no branch.
        let height = |point: Vec2| (to - from).cross(point - from);
        let seems_near = height(point.wide()) * height(self.origin.wide()) >= 0.0;
        let point = select(seems_near, point, (point.wide() + normal * (2.0 * step)).narrow());
        let far = orient2d(from, to, self.origin.wide()).reverse();
        if (orient2d(from, to, point.wide()) != far) | far.is_eq() {
            return point;
        }
        cold_path();
        let back = (to - from).right().unit().unwrap_or_default() * f64::from(far as i8);
        let moved = move |distance: f64| (point.wide() + back * distance).narrow::<T>();
        let mut accept = move |distance: f64| (orient2d(from, to, moved(distance).wide()) != far).then_some(distance);
        back_off(step, f64::INFINITY, f64::INFINITY, &mut accept).map_or(point, moved)
    }
}

#[inline(always)]
fn rounded<T: Real>(hit: ShapeHit) -> Hit<T> {
    Hit::new(hit, T::from_f64(hit.t).fast_min(T::HUGE))
}
