//! The first contact of a convex core that moves along a straight line with one that stands still.
//!
//! The moves that bring the two within their radii form a convex set: their Minkowski difference, grown by the radii.
//! Its boundary is made of edges of either core and, with a radius, of arcs around pairs of vertices. So a cast is a
//! ray from the origin against that set, and comes down to finding the [`entry`] feature. The [`fast`] cast guesses it
//! in floats, and stands only if it is far from every tie. Otherwise the [`exact`] cast walks the boundary.

mod entry;
mod exact;
mod fast;

use fearless_simd::Simd;

use super::Feature;
use super::polygon::{PolygonLanes, with_polygons};
use super::support::Support;
use crate::exact::RadiusSum;
use crate::math::{Vec2, baseline, with_simd};
use crate::rounding::{CROSS_CHECK, cast_margin};
use crate::shape::ConvexCore::{self, Box, Point, Polygon, Segment};
use crate::shape::ConvexPolygon;

pub(crate) use exact::exit;

/// At time `t` the mover has moved by `direction · t`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CastInput {
    /// Not zero.
    pub direction: Vec2,
    /// It may be infinite.
    pub max_t: f64,
    pub radii: RadiusSum,
    /// Whether passing by in touch is a hit.
    pub counts_grazes: bool,
    /// Whether arriving just at `max_t` is.
    pub counts_end: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum CastOutcome {
    Miss,
    /// The line enters before time zero. The mover starts inside the target, or past it.
    Behind,
    Hit(RawHit),
}

/// A hit in `f64`, before any margin is applied. Whether there is one is exact, and `t` is zero if the two start in
/// touch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RawHit {
    pub t: f64,
    /// Out of the target.
    pub normal: Vec2,
    /// On the target's core.
    pub point: Vec2,
    /// Where that point lies.
    pub feature: Feature,
    /// How far apart the projections of the cores on the normal are at the start, to within
    /// [`separation_error`](crate::rounding::separation_error).
    pub separation: f64,
}

/// One core moving is the same as the other moving the opposite way, so each pair of kinds is compiled in one order.
#[inline(always)]
pub(crate) fn cast(input: &CastInput, mover: &ConvexCore, target: &ConvexCore) -> CastOutcome {
    let swaps = mover.comes_after(*target);
    match (mover, target) {
        (Point(a), Point(b)) => of_small(input, a, b, false),
        (Point(a), Segment(b)) | (Segment(b), Point(a)) => of_small(input, a, b, swaps),
        (Point(a), Box(b)) | (Box(b), Point(a)) => of_small(input, a, b, swaps),
        (Segment(a), Segment(b)) => of_small(input, a, b, false),
        (Segment(a), Box(b)) | (Box(b), Segment(a)) => of_small(input, a, b, swaps),
        (Box(a), Box(b)) => of_small(input, a, b, false),
        (Point(a), Polygon(_, b)) | (Polygon(_, b), Point(a)) => of_point_and_polygon(input, a, b, swaps),
        (Polygon(_, a), Polygon(_, b)) => of_polygons(input, a, b, 0),
        (a, Polygon(_, b)) | (Polygon(_, b), a) => of_any_and_polygon(input, a, b, swaps),
    }
}

/// [`cast`] of a point at a core of a known kind, to be inlined. To stay small it may give `None` near a tie.
#[inline(always)]
pub(crate) fn try_cast_point(input: &CastInput, origin: Vec2, target: impl Support) -> Option<CastOutcome> {
    match target.as_polygon() {
        Some(polygon) => Some(of_point_and_polygon(input, &origin, polygon.polygon, false)),
        None => fast::cast(baseline(), input, origin, target, false)
            .map(|fast| if CROSS_CHECK { cross_checked(input, &[Point(origin), target.core()], fast) } else { fast }),
    }
}

#[inline(never)]
fn of_small<A: Support, B: Support>(input: &CastInput, a: &A, b: &B, swaps: bool) -> CastOutcome {
    of_pair(baseline(), input, *a, *b, swaps)
}

#[inline(never)]
fn of_point_and_polygon(input: &CastInput, a: &Vec2, b: &ConvexPolygon, swaps: bool) -> CastOutcome {
    with_polygons!(simd, b => of_pair(simd, input, *a, b, swaps))
}

/// The dispatch passes `swaps` in memory, where a load that is wider than the store of a `bool` would stall.
#[inline(never)]
fn of_polygons(input: &CastInput, a: &ConvexPolygon, b: &ConvexPolygon, swaps: u32) -> CastOutcome {
    with_polygons!(simd, a, b => of_pair(simd, input, a, b, swaps != 0))
}

#[inline(never)]
fn of_any_and_polygon(input: &CastInput, a: &ConvexCore, b: &ConvexPolygon, swaps: bool) -> CastOutcome {
    of_polygons(input, &a.polygon(), b, swaps.into())
}

#[inline(always)]
fn of_pair<S: Simd>(simd: S, input: &CastInput, a: impl Support, b: impl Support, swaps: bool) -> CastOutcome {
    let cores = || if swaps { [b.core(), a.core()] } else { [a.core(), b.core()] };
    match fast::cast(simd, input, a, b, swaps) {
        Some(outcome) if CROSS_CHECK => cross_checked(input, &cores(), outcome),
        Some(outcome) => outcome,
        None => exact::cast(input, &cores()),
    }
}

/// Asserts that the fast cast gave what the exact one does.
fn cross_checked(input: &CastInput, cores @ [mover, target]: &[ConvexCore; 2], fast: CastOutcome) -> CastOutcome {
    let exact = exact::cast(input, cores);
    let agrees = match (fast, exact) {
        (CastOutcome::Miss, CastOutcome::Miss) | (CastOutcome::Behind, CastOutcome::Behind) => true,
        // The fast cast may see that all of the target is behind the start.
        (CastOutcome::Miss, CastOutcome::Behind) => {
            super::relate_dyn(mover, target, &input.radii) == super::Relation::Apart
        }
        (CastOutcome::Hit(fast), CastOutcome::Hit(exact)) => {
            // The errors that `cast_margin` derives are a 200th of it, in each of the two.
            let (radii, speed) = (input.radii.sum(), input.direction.max_norm());
            let error = cast_margin(mover.bounds(), target.bounds(), radii) / 100.0;
            let normal_error = if radii > 0.0 { (error / radii).max(1e-12) } else { 1e-12 };
            (fast.t - exact.t).abs() * speed <= error && (fast.normal - exact.normal).max_norm() <= normal_error
        }
        _ => false,
    };
    assert!(agrees, "fast {fast:?}, exact {exact:?}: {cores:?}, {input:?}");
    fast
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prelude::*;
    use crate::shape::Viewed;

    #[test]
    fn the_fast_cast_mostly_has_an_answer_and_it_is_the_exact_one() -> Result<(), Error> {
        let (mut random, mut answered) = (fastrand::Rng::with_seed(1), 0);
        for trial in 0..60_000 {
            // Whole numbers, the same but for their last bits, and any numbers.
            let blur = [0.0, 4e-15, 1.0][trial % 3];
            let mut number = |most: i32| f64::from(random.i32(-most..=most)) + blur * (random.f64() - 0.5);
            let mut shape = |kind: usize, shift: f64| -> Result<Shape<f64>, Error> {
                let points: [[f64; 2]; 14] = core::array::from_fn(|_| [number(3) + shift, number(3)]);
                let radius = number(2).max(0.0);
                Ok(match kind % 5 {
                    0 => Circle::new(points[0], radius)?.into(),
                    1 => Capsule::new(points[0], points[1], radius)?.into(),
                    2 => Rect::new(points[0], points[1])?.into(),
                    kind => Convex::hull(points.into_iter().take(10 * kind - 26))?.with_radius(radius)?.into(),
                })
            };
            let (Ok(mover), Ok(target)) = (shape(trial / 3, -7.0), shape(trial / 15, 0.0)) else { continue };
            let (direction, max_t) = (Vec2::new(number(4) + 5.0, number(4)), [1.0, f64::INFINITY][trial / 75 % 2]);
            let (radii, counts_grazes) = (mover.view().radii(target.view()), !mover.view().has_area());
            let input = CastInput { direction, max_t, radii, counts_grazes, counts_end: counts_grazes };
            let cores = [&mover, &target].map(|shape| shape.view().core.convex().unwrap());
            let [a, b] = cores.map(|core| core.polygon());
            // This has the `cross-check` feature, so it asserts that the two agree on the outcome.
            if let (CastOutcome::Hit(hit), CastOutcome::Hit(exact)) =
                (cast(&input, &cores[0], &cores[1]), exact::cast(&input, &cores))
            {
                assert!((hit.t - exact.t).abs() < 1e-11 && (hit.normal - exact.normal).length() < 1e-11);
            }
            answered += usize::from(
                fast::cast(baseline(), &input, PolygonLanes::of(&a), PolygonLanes::of(&b), false).is_some(),
            );
        }
        assert!(answered > 45_000, "{answered}");
        Ok(())
    }
}
