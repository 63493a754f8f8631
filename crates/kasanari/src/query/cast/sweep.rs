use super::driver::{ShapeCast, ShapeHit};
use super::hit::Hit;
use crate::error::{Error, check_number, check_point};
use crate::kernel::{clears_along_axis, separation};
use crate::math::{Float, Real, Vec2, Vector};
use crate::query::Geometry;
use crate::query::relate::{cross_check_placement, is_clear_after};
use crate::rounding::{CROSS_CHECK, back_off, box_margin, placement_margin, sweep_shortfall};
use crate::shape::{ConvexCore, TransformScratch, View};

/// A shape moving along a straight line, as `t` runs from 0 to 1. Nothing tunnels, at any speed.
///
/// A shape with area hits only what it would go on to overlap: grazing, sliding along and leaving a surface are not
/// hits. A shape without area hits what it touches, as a [`Ray`](crate::Ray) does.
///
/// Unless it started inside, `shape.translated(motion * hit.t)` does not overlap the target: exactly, with every
/// rounding counted. For that `t` may be early, and leave a gap of up to 256 roundoffs of the largest coordinate or
/// radius. Only a convex shape of more than eight corners that comes in at under 30° to the surface may stop farther
/// off: by half of that over the sine of the angle.
///
/// ```
/// use kasanari::prelude::*;
///
/// let (ball, floor) = (Circle::new([0.0, 3.0], 1.0)?, Rect::new([-9.0, -1.0], [9.0, 0.0])?);
/// assert_eq!(Sweep::new(&ball, [0.0, -8.0])?.cast(&floor).unwrap().t, 0.25);
///
/// let resting = ball.translated([0.0, -2.0])?;
/// assert_eq!(Sweep::new(&resting, [5.0, 0.0])?.cast(&floor), None);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
pub struct Sweep<'a, T, S> {
    pub(super) shape: &'a S,
    pub(super) motion: Vector<T>,
}

impl<T: Copy, S> Copy for Sweep<'_, T, S> {}

impl<T: Copy, S> Clone for Sweep<'_, T, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<'a, T: Real, S: Geometry<T>> Sweep<'a, T, S> {
    /// `shape`, moving by `motion`, which may be zero.
    #[inline]
    pub fn new(shape: &'a S, motion: impl Into<[T; 2]>) -> Result<Self, Error> {
        let motion = check_point("a coordinate of the motion", motion)?;
        check_number("the magnitude of a moved coordinate", shape.view().core.bounds().shifted(motion).max_norm())?;
        Ok(Self { shape, motion })
    }

    /// The whole motion.
    pub fn motion(&self) -> Vector<T> {
        self.motion
    }

    /// The first hit on `target`. It does not allocate for convex shapes.
    #[inline]
    pub fn cast(&self, target: &impl Geometry<T>) -> Option<Hit<T>> {
        first_hit(self.shape.view(), self.motion, target.view())
    }
}

#[cfg_attr(debug_assertions, inline(never))]
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn first_hit<T: Real>(shape: View<T>, motion: Vector<T>, target: View<T>) -> Option<Hit<T>> {
    let (shape, target, direction) = (shape.wide(), target.wide(), motion.wide());
    let start = shape.bounds();
    if !start.grown(box_margin(start.max_norm())).swept(direction).meets(target.bounds()) {
        return None;
    }
    let (cast, target) = (&ShapeCast { shape, direction, max_t: 1.0, counts_grazes: !shape.has_area() }, &{ target });
    let finish = |hit: ShapeHit| {
        let t = safe_time(cast, target, hit.normal, hit.t, hit.separation);
        if CROSS_CHECK && !hit.started_inside {
            cross_check_placement(shape, motion * t, *target);
        }
        Hit::new(hit, t)
    };
    if direction == Vec2::ZERO { cast.hit_at_start(target).map(finish) } else { cast.first_hit(target, finish) }
}

/// The time of a hit, made early enough that the shape, once placed there in the numbers of `T`, does not overlap.
///
/// The normal is a separating axis for as long as the projections on it stay a margin apart,
/// however that normal was found. So the promise rests on [`placement_margin`] alone, or else on an exact test.
#[inline(never)]
fn safe_time<T: Real>(cast: &ShapeCast, target: &View, normal: Vec2, t: f64, separation: f64) -> T {
    let (own, other, radii) = (cast.shape.core.bounds(), target.core.bounds(), cast.shape.radii(*target));
    if t == 0.0 || clears_along_axis([own, other], radii, normal, cast.direction.narrow::<T>() * T::from_f64(t)) {
        return T::from_f64(t);
    }
    // A subnormal time is rounded as coarsely as the least normal one.
    let speed = cast.direction.x.abs() + cast.direction.y.abs();
    let margin = placement_margin::<T>(own, other, radii.sum(), speed * t.fast_max(T::MIN_NORMAL));
    let early = time_to_close(separation - (radii.sum() + margin), normal, cast.direction).fast_min(t);
    let shortfall = sweep_shortfall::<T>(margin, own.union(other).max_norm().fast_max(radii.sum() / 2.0));
    // As a rule that leaves a gap of about the margin. At a glancing angle it may be far earlier than need be.
    let is_close = (t - early) * speed <= shortfall && (early - t) * cast.direction.dot(normal) <= 1.5 * margin;
    if is_close { T::from_f64(early) } else { tried_time(cast, target, early, t, margin) }
}

/// How long a move by `direction` takes to close a gap along a unit axis.
fn time_to_close(gap: f64, axis: Vec2, direction: Vec2) -> f64 {
    (gap / (-direction.dot(axis)).fast_max(0.0)).fast_max(0.0)
}

/// A time from `early`, which is safe, up to `t`: the latest that an exact test passes.
#[inline(never)]
fn tried_time<T: Real>(cast: &ShapeCast, target: &View, early: f64, t: f64, margin: f64) -> T {
    // The boxes of the two give separating axes as well.
    let [own, other] = [cast.shape.core.bounds(), target.core.bounds()].map(ConvexCore::Box);
    let mut early = early;
    for axis in [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]].map(Vec2::from) {
        let gap = separation(own, other, other.bounds().min, axis) - (cast.shape.radius + target.radius + margin);
        early = early.fast_max(time_to_close(gap, axis, cast.direction)).fast_min(t);
    }
    // Moving a polygon of more than one block would allocate, which a sweep of convex shapes must not.
    if target.core.convex().is_some()
        && matches!(cast.shape.core.convex(), Some(ConvexCore::Polygon(_, polygon)) if polygon.len() > 8)
    {
        return T::from_f64(early);
    }
    let (mut scratch, step) = (TransformScratch::default(), margin / 4.0 / cast.direction.length());
    let mut accept = |back: f64| {
        let t = T::from_f64(t - back);
        is_clear_after(cast.shape, cast.direction.narrow::<T>() * t, *target, &mut scratch).then_some(t)
    };
    back_off(step, t - early, step, &mut accept).unwrap_or(T::from_f64(early))
}
