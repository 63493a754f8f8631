use super::input::CastInput;
use super::travel::ShapeCast;
use super::{Cast, Hit, RawHit, SealedCast};
use crate::error::{Error, check_number, check_point};
use crate::exact::RadiusSum;
use crate::math::{Aabb, Float, Real, Vec2, Vector};
use crate::query::Geometry;
use crate::query::pieces::{allowance, clears_along_axis};
use crate::query::relate::{Relation, relate_dyn};
use crate::shape::form::{Form, POINT, Question, ask};
use crate::shape::{Core, TransformScratch, View};

/// A shape moving along a straight line, as `t` runs from 0 to 1. Nothing tunnels, at any speed.
///
/// A shape with area hits only what it would go on to overlap: grazing, sliding along and leaving a surface are not
/// hits. A shape without area hits what it touches, as a [`Ray`](crate::Ray) does.
///
/// Unless it started inside, `shape.translated(motion * hit.t)` does not overlap the target: exactly, with every
/// rounding counted. For that `t` may be early, and leave a gap of up to 256 roundoffs of the largest coordinate or
/// radius. Only a convex shape of more than eight corners, at a glancing angle, may stop farther off.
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
    shape: &'a S,
    motion: Vector<T>,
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
        ask(*self, self.shape, target).map(|hit| hit.with_edge_of(target))
    }
}

impl<T: Real, S: Geometry<T>> Question<T> for Sweep<'_, T, S> {
    type Output = Option<Hit<T>>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn forms<const A: u8, const B: u8>(self, mover: Form<'_, T, A>, target: Form<'_, T, B>) -> Self::Output {
        let (mover, target, motion) = (mover.wide(), target.wide(), self.motion.wide());
        // Between two discs, the first sign of the walk is as quick a test.
        if A + B != POINT && !may_meet(mover.bounds().grown(mover.radius), motion, target.bounds().grown(target.radius))
        {
            return None;
        }
        if motion == Vec2::ZERO {
            return self.outlines(mover.view(), target.view());
        }
        let arrival = CastInput::new(motion, 1.0, mover.radii(target), !mover.has_area()).first(mover, target)?;
        let t = match plain_time(mover.bounds(), target.bounds(), mover.radii(target), motion, arrival.impact) {
            Ok(t) => t,
            Err(gap) => glancing_time(&self.travel(), target.view(), arrival.impact, gap),
        };
        Some(arrival.hit(t))
    }

    #[inline(never)]
    fn outlines(self, mover: View<'_, f64>, target: View<'_, f64>) -> Self::Output {
        let (travel, radii) = (self.travel(), RadiusSum::of(mover.radius, target.radius));
        if !may_meet(mover.bounds(), travel.direction, target.bounds()) {
            return None;
        }
        let arrival = ShapeCast { mover, ..travel }.first(target, false)?;
        let (bounds, RawHit { t, normal, .. }) = ([mover.core.bounds(), target.core.bounds()], arrival.impact);
        let safe = if mover.core.convex().is_some() && target.core.convex().is_some() {
            plain_time(bounds[0], bounds[1], radii, travel.direction, arrival.impact)
                .unwrap_or_else(|gap| glancing_time(&travel, target, arrival.impact, gap))
        } else if t == 0.0 || clears_along_axis(bounds[0], bounds[1], radii, normal, self.motion * T::from_f64(t)) {
            T::from_f64(t)
        } else {
            tried_time(&travel, target, t, needed_gap::<T>(bounds[0], bounds[1], radii, travel.direction, t))
        };
        Some(arrival.hit(safe))
    }
}

impl<'a, T: Real, S: Geometry<T>> Sweep<'a, T, S> {
    fn travel(&self) -> ShapeCast<'a> {
        let mover = self.shape.whole_view();
        ShapeCast { mover, direction: self.motion.wide(), length: 1.0, counts_grazes: !mover.has_area() }
    }
}

/// Whether a box that moves by `motion` may meet another.
#[inline(always)]
fn may_meet(mover: Aabb<f64>, motion: Vec2, target: Aabb<f64>) -> bool {
    let start = mover.grown(2.0 * f64::EPSILON * mover.max_norm());
    start.union(start.shifted(motion)).meets(target)
}

#[inline(always)]
fn needed_gap<T: Real>(mover: Aabb<f64>, other: Aabb<f64>, radii: RadiusSum<f64>, motion: Vec2, t: f64) -> f64 {
    let speed = motion.x.abs() + motion.y.abs();
    // A subnormal time is rounded as coarsely as the least normal one.
    allowance::<T>(mover, other, radii.sum(), speed * t.fast_max(T::MIN_NORMAL))
}

/// The time of an impact of convex cores with these bounds, made early enough that the mover, once placed there, does
/// not overlap. At a glancing angle it fails, with the gap that is needed.
#[cfg_attr(not(debug_assertions), inline(always))]
fn plain_time<T: Real>(
    mover: Aabb<f64>,
    other: Aabb<f64>,
    radii: RadiusSum<f64>,
    motion: Vec2,
    impact: RawHit,
) -> Result<T, f64> {
    let RawHit { t, normal, .. } = impact;
    if t == 0.0 || clears_along_axis(mover, other, radii, normal, motion.narrow::<T>() * T::from_f64(t)) {
        return Ok(T::from_f64(t));
    }
    let (gap, approach) = (needed_gap::<T>(mover, other, radii, motion, t), approach(motion, normal));
    if approach * 12.0 > motion.x.abs() + motion.y.abs() {
        Ok(T::from_f64((t - gap / approach).fast_max(0.0)))
    } else {
        Err(gap)
    }
}

/// No more than the speed at which the gap closes.
#[inline(always)]
fn approach(motion: Vec2, normal: Vec2) -> f64 {
    (-motion.dot(normal) - 2.0 * f64::EPSILON * (motion.x.abs() + motion.y.abs())).fast_max(0.0)
}

#[cold]
fn glancing_time<T: Real>(
    travel: &ShapeCast<'_>,
    target: View<'_, f64>,
    RawHit { t, normal, .. }: RawHit,
    gap: f64,
) -> T {
    match travel.mover.core.convex() {
        // Trying a time out on a large ring would allocate.
        Some(Core::ConvexPolygon(ring)) if ring.len() > 8 => {
            let early = t - gap / approach(travel.direction, normal);
            T::from_f64(early.fast_max(bounds_time(travel, target, gap).fast_min(t)))
        }
        _ => tried_time(travel, target, t, gap),
    }
}

fn bounds_time(travel: &ShapeCast<'_>, target: View<'_, f64>, gap: f64) -> f64 {
    travel.bounds_apart_until(target.bounds(), gap + 2.0 * f64::EPSILON * target.bounds().max_norm())
}

/// At a glancing angle, or where a concave shape may also be grazing elsewhere, times are tried: ever earlier until
/// one is clear, and then by halves.
#[inline(never)]
fn tried_time<T: Real>(travel: &ShapeCast<'_>, target: View<'_, f64>, t: f64, gap: f64) -> T {
    let (radii, floor) = (RadiusSum::of(travel.mover.radius, target.radius), bounds_time(travel, target, gap).min(t));
    let mut room = TransformScratch::new();
    let mut is_clear = |t: f64| {
        let moved = room.translated(travel.mover, travel.direction.narrow::<T>() * T::from_f64(t));
        relate_dyn(moved.core, target.core, radii) != Relation::Overlapping
    };
    let step = (gap / travel.direction.length()).max(f64::MIN_POSITIVE);
    let (mut clear, mut blocked) = (t, t);
    while clear > floor && !is_clear(clear) {
        (clear, blocked) = ((t - (2.0 * (t - clear)).max(step)).max(floor), clear);
    }
    while blocked - clear > 2.0 * step {
        let middle = clear.midpoint(blocked);
        *(if is_clear(middle) { &mut clear } else { &mut blocked }) = middle;
    }
    T::from_f64(clear)
}

impl<T: Real, S: Geometry<T>> Cast<T> for Sweep<'_, T, S> {}

impl<T: Real, S: Geometry<T>> SealedCast<T> for Sweep<'_, T, S> {
    #[inline]
    fn path(&self) -> (Aabb<T>, Vec2, T) {
        let (bounds, motion) = (self.shape.view().bounds(), self.motion.wide());
        let early = 16.0 * allowance::<T>(bounds.cast(), bounds.cast(), 0.0, motion.max_norm());
        (bounds.grown(T::from_f64(early + T::MIN_NORMAL)), motion, T::ONE)
    }

    #[inline]
    fn first_hit(&self, target: &impl Geometry<T>) -> Option<Hit<T>> {
        self.cast(target)
    }
}
