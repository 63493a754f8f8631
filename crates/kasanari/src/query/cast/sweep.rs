use super::travel::Travel;
use super::{Cast, Hit, Impact, Traveller};
use crate::error::{Error, check_number, check_point};
use crate::exact::Reach;
use crate::math::{Aabb, Float, Real, Vec2, Vector};
use crate::query::Geometry;
use crate::query::pieces::{allowance, clears_along_axis};
use crate::query::relate::{Relation, relate_any};
use crate::shape::{Core, Moved, View};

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
        let (mover, view) = (self.shape.view().wide(), target.view().wide());
        let travel = Travel { mover, direction: self.motion.wide(), length: 1.0, counts_grazes: !mover.has_area() };
        let start = mover.bounds().grown(2.0 * f64::EPSILON * mover.bounds().max_norm());
        if !start.union(start.shifted(travel.direction)).meets(view.bounds()) {
            return None;
        }
        let arrival = travel.first(view, false)?;
        let t = if arrival.impact.t == 0.0 {
            T::ZERO
        } else {
            safe_time(&Travel { mover: self.shape.whole_view(), ..travel }, view, arrival.impact)
        };
        Some(arrival.hit(target, t))
    }
}

/// The time of an impact, made early enough that the mover, once placed there, does not overlap.
#[inline(always)]
fn safe_time<T: Real>(travel: &Travel<'_>, target: View<'_, f64>, Impact { t, normal, .. }: Impact) -> T {
    let (mover, other, reach) =
        (travel.mover.core.bounds(), target.core.bounds(), Reach::of(travel.mover.radius, target.radius));
    let (motion, plain) = (travel.direction, T::from_f64(t));
    if clears_along_axis(mover, other, reach, normal, motion.narrow::<T>() * plain) {
        return plain;
    }
    let speed = motion.x.abs() + motion.y.abs();
    let gap = allowance::<T>(mover, other, reach.sum(), speed * t) + speed * T::MIN_SUBNORMAL;
    if travel.mover.core.convex().is_none() || target.core.convex().is_none() {
        return tried_time(travel, target, t, gap);
    }
    let approach = (-motion.dot(normal) - 2.0 * f64::EPSILON * speed).greater(0.0);
    // A moved copy of a larger ring would allocate.
    if approach * 16.0 < speed && !matches!(travel.mover.core.convex(), Some(Core::Ring(ring)) if ring.len() > 8) {
        return tried_time(travel, target, t, gap);
    }
    let early = t - gap / approach;
    // At a glancing angle, that is long before the shapes are anywhere near.
    let floor = if approach * 8.0 < speed { bounds_time(travel, target, gap).lesser(t) } else { 0.0 };
    T::from_f64(early.greater(floor))
}

fn bounds_time(travel: &Travel<'_>, target: View<'_, f64>, gap: f64) -> f64 {
    travel.bounds_apart_until(target.bounds(), gap + 2.0 * f64::EPSILON * target.bounds().max_norm())
}

/// At a glancing angle, or where a concave shape may also be grazing elsewhere, times are tried: ever earlier until
/// one is clear, and then by halves.
#[inline(never)]
fn tried_time<T: Real>(travel: &Travel<'_>, target: View<'_, f64>, t: f64, gap: f64) -> T {
    let (reach, floor) = (Reach::of(travel.mover.radius, target.radius), bounds_time(travel, target, gap).min(t));
    let mut room = Moved::new();
    let mut is_clear = |t: f64| {
        let moved = room.translated(travel.mover, travel.direction.narrow::<T>() * T::from_f64(t));
        relate_any(moved.core, target.core, reach) != Relation::Overlapping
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

impl<T: Real, S: Geometry<T>> Traveller<T> for Sweep<'_, T, S> {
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
