//! The orders in which a search can take boxes. Each errs towards taking a box too soon.

use core::hint::select_unpredictable;

use crate::math::{Aabb, Float, Real, Vec2, Vector};

/// Ranks boxes for a search that takes the best first.
pub(crate) trait Probe<T: Real> {
    /// No more than the rank of anything in each box, and which boxes may hold something within `limit`.
    fn ranks<F: Float<Element = T>>(&self, boxes: Aabb<F>, limit: T) -> (F, F::Mask);
    /// The highest rank that is within `limit`.
    fn cutoff(limit: T) -> T;
}

/// Ranks by squared distance from a box. Limits are distances.
pub(crate) struct DistanceProbe<T>(pub Aabb<T>);

impl<T: Real> Probe<T> for DistanceProbe<T> {
    #[inline(always)]
    fn ranks<F: Float<Element = T>>(&self, boxes: Aabb<F>, limit: T) -> (F, F::Mask) {
        let like = boxes.min.x;
        let from = self.0.splat(like);
        let gap = (boxes.min - from.max).max(from.min - boxes.max).max(Vector::ZERO.splat(like));
        let square = gap.dot(gap);
        // The second test still prunes where squares underflow, and leaves out empty lanes.
        let within = gap.x.fast_max(gap.y).at_most(like.splat(limit.fast_min(T::HUGE)));
        (square, square.at_most(like.splat(Self::cutoff(limit))) & within)
    }

    /// Covers the four roundings in a rank, those here, and underflow.
    #[inline]
    fn cutoff(limit: T) -> T {
        limit * limit * T::from_f64(1.0 + 16.0 * T::ROUNDOFF) + T::from_f64(T::MIN_NORMAL)
    }
}

/// Ranks by the time at which a moving box first meets each box. Limits are times.
pub(crate) struct PathProbe<T> {
    /// The sides of the moving box that lead, and those that trail.
    front: Vector<T>,
    back: Vector<T>,
    /// One over the motion: a little small for entering, and a little large for leaving.
    ///
    /// A box may be rounded inward by `u(|start| + t·|motion|)`. The room around the start covers the first term.
    /// With the second, a time takes at most five of the eight roundoffs allowed here.
    entering: Vector<T>,
    leaving: Vector<T>,
    backwards: [bool; 2],
}

impl<T: Real> PathProbe<T> {
    /// A limit a little later than a rounded time, so that no tie with it, or with a rank that was cut to it, is lost.
    #[inline]
    pub fn just_after(time: T) -> T {
        time * T::from_f64(1.0 + 1.0 / 65_536.0) + T::from_f64(T::MIN_NORMAL)
    }

    /// `start` must be strictly larger than what moves. Along an axis with no motion, a box that just touches it
    /// gives zero times infinity, and so either answer.
    #[inline]
    pub fn new(start: Aabb<T>, motion: Vec2) -> Self {
        let axis = |low: T, high: T, speed: f64| {
            let (pace, backwards) = (1.0 / speed.abs(), speed < 0.0);
            let entering = T::from_f64(pace * (1.0 - 8.0 * T::ROUNDOFF)).fast_min(T::HUGE);
            let leaving = T::from_f64(pace * (1.0 + 8.0 * T::ROUNDOFF));
            select_unpredictable(backwards, [low, high, -entering, -leaving], [high, low, entering, leaving])
        };
        let (x, y) = (axis(start.min.x, start.max.x, motion.x), axis(start.min.y, start.max.y, motion.y));
        let [front, back, entering, leaving] = core::array::from_fn(|i| Vector::new(x[i], y[i]));
        Self { front, back, entering, leaving, backwards: [motion.x < 0.0, motion.y < 0.0] }
    }
}

impl<T: Real> Probe<T> for PathProbe<T> {
    #[inline(always)]
    fn ranks<F: Float<Element = T>>(&self, boxes: Aabb<F>, limit: T) -> (F, F::Mask) {
        let (like, Aabb { min, max }) = (boxes.min.x, boxes);
        let (near_x, far_x) = if self.backwards[0] { (max.x, min.x) } else { (min.x, max.x) };
        let (near_y, far_y) = if self.backwards[1] { (max.y, min.y) } else { (min.y, max.y) };
        let near = Vector::new(near_x, near_y) - self.front.splat(like);
        let far = Vector::new(far_x, far_y) - self.back.splat(like);
        let (entering, leaving) = (self.entering.splat(like), self.leaving.splat(like));
        let enter = (near.x * entering.x).fast_max(near.y * entering.y).fast_max(like.constant(0.0));
        let leave = (far.x * leaving.x).fast_min(far.y * leaving.y).fast_min(like.splat(limit));
        (enter, enter.at_most(leave))
    }

    #[inline]
    fn cutoff(limit: T) -> T {
        limit
    }
}
