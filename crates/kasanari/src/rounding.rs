//! The bounds on rounding errors that stand behind exact promises, each with its derivation.
//!
//! The signs of polynomials need none of these: their filter carries its own bound, proved in `exact/estimate.rs`.
//! These are for *constructions*, such as depths and times, which are rounded and yet must never contradict the signs.
//! The `cross-check` feature asserts what they promise.
//!
//! # Notation
//!
//! `u` is the roundoff of `f64`, 2^-53, and `u_T` that of the shapes' own type. `D` is the half perimeter of a box
//! around both cores, so no two of their points are farther apart. `R` is the sum of the radii. Bounds are to first
//! order, and each constant is rounded up to cover the rest.
//!
//! A *height* is a distance along a unit vector, `(p − q) · n`.

use crate::math::{Aabb, Float, Format, Real, TINY_LENGTH};

/// Whether each fast cast and contact is asserted against the exact path.
pub(crate) const CROSS_CHECK: bool = cfg!(feature = "cross-check");

const U: f64 = f64::ROUNDOFF;

/// How far the computed separation of two shapes along a computed unit normal can exceed the true one.
///
/// The kernels get a separation in one of three ways.
///
/// 1. By projecting both cores on the normal. A height is off by `3uD` (a difference, a product, a sum), and by `3uD`
///    more as the normal's length is off by `3u`. Two heights and their difference make `13uD`.
/// 2. From a face and the other core's support point. That point is picked by heights that are each off by `4uD`, so it
///    may be `8uD` too high. Its height is then taken again, off by `6uD`. The normal is within an angle of `2u` of the
///    face's, so the face's own core sticks out by at most `2uD`. That makes `16uD`.
/// 3. From a vertex and a point, where dot products show the normal to be in the vertex's normal cone. Each of those is
///    right to an angle of `4u`, as tiny vectors are scaled up first. With the normal's `2u` and the height's `6uD`,
///    that makes `12uD`. The fast cast is far inside the cone, but its normal at an arc comes from Pythagoras, and has
///    a length that is off by up to `11u`. That makes `14uD`.
///
/// Subtracting the radii adds `uD + 2uR`. A product that underflows loses half a subnormal step, and there are under 8.
#[inline(always)]
pub(crate) fn separation_error(a: Aabb, b: Aabb, radii: f64) -> f64 {
    U * (18.0 * a.union(b).half_perimeter() + 3.0 * radii) + 4.0 * f64::MIN_SUBNORMAL
}

/// The gap that a move must aim for, so that a shape does not overlap another once it is placed in the numbers of `T`.
///
/// The move is a direction times a number, and is about `travel` long. Rounding the two and their product loses
/// `3u_T·travel`. Each new coordinate is then rounded, which along any unit vector is `u_T(√2·max_norm + travel)`. The
/// `f64` steps that found the number add `15u·travel`: `2u` for a dot product, `11u` for the normal's length, and a
/// sum and a quotient. Among subnormals, each of the three roundings is at most `√2 / 2` of their step.
#[inline(always)]
pub(crate) fn placement_margin<T: Real>(mover: Aabb, other: Aabb, radii: f64, travel: f64) -> f64 {
    let at_rest = separation_error(mover, other, radii) + T::ROUNDOFF * 1.5 * mover.max_norm() + 3.0 * T::MIN_SUBNORMAL;
    at_rest + (4.0 * T::ROUNDOFF + 15.0 * U) * travel
}

/// How far short of its hit a sweep may stop without an exact search, given its [`placement_margin`].
///
/// The manual promises 256 roundoffs of the largest coordinate or radius. Placing the shape takes under 64 of those.
#[inline(always)]
pub(crate) fn sweep_shortfall<T: Real>(margin: f64, magnitude: f64) -> f64 {
    (12.0 * margin).fast_min(192.0 * T::ROUNDOFF * magnitude)
}

/// A manifold's separation or depth that is beyond this shows the relation, given the [`separation_error`], `e`.
///
/// A separation above `e` is a separating axis. Faces are compared by squared heights, which doubles that. A depth
/// counts only if it is *witnessed*: it is the least over all faces, each off by under `e`, or it is that of two
/// points of the cores. Such a point may be accepted `e` beside its face and `e` above the deepest, and those two tests
/// and the depth are each off by `e`. That is `5e` at most. Tiny shapes are left to the exact test.
pub(crate) fn contact_margin(separation_error: f64) -> f64 {
    8.0 * separation_error + TINY_LENGTH
}

/// The least sine of the angle at which the fast cast meets a face.
pub(crate) const LEAST_CAST_SINE: f64 = 0.01;

/// The fast cast meets an arc only if half of its chord is at least this share of the line's distance from the centre.
pub(crate) const LEAST_CHORD_SHARE: f64 = 1.0 / 16.0;

/// And only if the radius is at least this share of the distance to the centre, so that the normal keeps six digits.
pub(crate) const LEAST_RADIUS_SHARE: f64 = 1e-6;

/// The exact cast takes a time as a plain quotient only if the way is at least this share of the distance to the edge's
/// vertex, so that it keeps nine digits.
pub(crate) const LEAST_TRAVEL_SHARE: f64 = 1e-6;

/// How far from every tie the fast cast must be. Let `E = D + R`.
///
/// A height, or a position along a face, takes a few operations on differences of at most `E`, so it is off by under
/// `16uE`. Dividing by the sine of the approach, at least [`LEAST_CAST_SINE`], leaves the position of the hit off by
/// under `4000uE`, or `5e-13·E`. At an arc, half the chord is at least a seventeenth of the radius, which gives less;
/// the normal is then off by under `5e-13·E / R`. The margin is 200 times that: `1e-10·E`, or that over `R` for a
/// normal.
///
/// Underflow is far smaller: the margin, the speed and the face's length must all be above [`TINY_LENGTH`], and the
/// edges beside an arc are scaled up.
#[inline(always)]
pub(crate) fn cast_margin(a: Aabb, b: Aabb, radii: f64) -> f64 {
    1e-10 * (a.union(b).half_perimeter() + radii)
}

/// How far a rounded distance between two cores can be off, given their `D`.
///
/// It is the length of `offset − edge · share`. The share moves the foot by under `10u` of the offset's length, and the
/// other steps add `6u`. This is twice that, so that it also covers the choice between two distances.
pub(crate) fn distance_error(extent: f64) -> f64 {
    32.0 * U * extent
}

/// A rounded gap that is larger than this has its sign and its first 29 bits right, and is not zero in `f32`.
///
/// It is off by under `16u` of itself and the extent (see [`distance_error`]), and `16u / 1e-6 < 2^-29`.
pub(crate) fn distance_margin(extent: f64) -> f64 {
    1e-6 * extent + TINY_LENGTH
}

/// No less than the true distance behind a result of `distance` in `T`, from a box with coordinates of this magnitude.
///
/// The result is off by `2e-9` of itself and by its rounding to `T`, and the box's sides by `u_T` of the magnitude.
#[inline(always)]
pub(crate) fn distance_limit<T: Real>(distance: f64, magnitude: f64) -> f64 {
    distance * 1.000_001 + 4.0 * T::ROUNDOFF * magnitude + T::MIN_NORMAL
}

/// What up to eight roundings can lose on numbers of this magnitude. A box that is grown by it, after a few additions,
/// still holds all that the true box does. It only ever adds candidates for an exact test.
pub(crate) fn box_margin(magnitude: f64) -> f64 {
    8.0 * U * magnitude + f64::MIN_POSITIVE
}

/// The distance within which two constructed points count as one, at this magnitude. It is a tolerance and no bound:
/// it merges repeats among crossings, and widens the search for a minimum translation. It decides no yes/no answer.
pub(crate) fn point_tolerance(magnitude: f64) -> f64 {
    16.0 * U * magnitude
}

/// How far a computed crossing of two lines can be off, if it and the point that it is reckoned from are in `area`.
///
/// The way there is a quotient of two values that are each right to 2^-40, and adding it rounds once.
pub(crate) fn cut_error(area: Aabb) -> f64 {
    1e-11 * area.half_perimeter() + box_margin(area.max_norm())
}

/// How far the computed distance from a joint of a rounded outline to a line or a circle can be off, where `M` bounds
/// the coordinates of both shapes, radii included.
///
/// The joint is off by `4uM` along each axis. Its height, of a difference under `3M` long, is off by `18uM`, and a
/// length by less. Subtracting the radius adds `3uM`. That makes under `32uM`, and this is twice as much.
pub(crate) fn joint_error(magnitude: f64) -> f64 {
    64.0 * U * magnitude + TINY_LENGTH
}

/// How far the radii of two circles must be changed to cover the rounding of their boxes, whose coordinates reach `m`.
///
/// A side is off by at most `u_T·m`. So each coordinate of a centre, and a radius, is off by at most `2u_T·m` once
/// computed, and the gap by `(2√2 + 2) · 2u_T·m < 10u_T·m`.
#[inline(always)]
pub(crate) fn circle_from_box_error<F: Float>(m: F) -> F {
    m * m.constant(12.0 * F::Element::ROUNDOFF) + m.constant(F::Element::MIN_NORMAL)
}

/// How far along each axis a vertex can be from its true place, once a pose has been applied to it in `T`.
///
/// The pose's axis is within `4u_T` of a unit vector, which scales the shape by as much. With that, two products and
/// two sums in `f64` and the rounding to `T` stay under `12u_T` of the vertex's and the position's magnitudes together.
#[inline(always)]
pub(crate) fn pose_error<T: Real>(magnitude: f64) -> f64 {
    12.0 * (T::ROUNDOFF * magnitude + T::MIN_SUBNORMAL)
}

/// How far the rounding of a translation can put a vertex from its true place, among results of this magnitude.
pub(crate) fn translation_error<T: Real>(magnitude: f64) -> f64 {
    1.5 * T::ROUNDOFF * magnitude + T::MIN_SUBNORMAL
}

/// How much the rounding of a map can take off the distance from a corner to an edge, among results of this magnitude.
///
/// In roundoffs of the magnitude, that distance is computed to under 17, and each of two corners moves by under 7.
pub(crate) fn feature_size_error<T: Real>(magnitude: f64) -> f64 {
    32.0 * (T::ROUNDOFF * magnitude + T::MIN_SUBNORMAL)
}

/// What rounding can do to a gap beside a mover, whose position and whose own coordinates have these magnitudes.
///
/// Its position is rounded, and then each corner: `2√2·u_T` of a placed coordinate, and a few `u` for the height. It is
/// a tolerance. It decides what counts as a touch or as one surface, and never whether a position is clear.
#[inline(always)]
pub(crate) fn slide_rounding<T: Real>(position: f64, size: f64) -> f64 {
    (4.0 * T::ROUNDOFF + 16.0 * U) * (position + 1.5 * size) + 4.0 * T::MIN_SUBNORMAL
}

/// What a long side adds to that, as heights are taken from its far end. A side along an axis adds nothing.
#[inline(always)]
pub(crate) fn side_error(core: Aabb, is_box: bool) -> f64 {
    let size = core.size();
    if is_box | (size.x == 0.0) | (size.y == 0.0) { 0.0 } else { 8.0 * U * (size.x + size.y) }
}

/// Backs off from a rounded position until an exact test passes, where no bound is tight enough.
///
/// It offers `test` the distances 0, `step`, and ever twice as much, below `limit`. It then bisects between the last
/// one refused and the first one taken, or `limit`, down to `tolerance`. `None` if no distance was taken.
pub(crate) fn back_off<R>(step: f64, limit: f64, tolerance: f64, test: &mut dyn FnMut(f64) -> Option<R>) -> Option<R> {
    let (mut refused, mut taken, mut result) = (0.0, 0.0, None);
    while taken < limit {
        result = test(taken);
        if result.is_some() {
            break;
        }
        (refused, taken) = (taken, (2.0 * taken).max(step).max(f64::MIN_SUBNORMAL).min(limit));
    }
    while taken - refused > tolerance.max(4.0 * U * taken + f64::MIN_SUBNORMAL) {
        let middle = refused.midpoint(taken);
        match test(middle) {
            Some(nearer) => (taken, result) = (middle, Some(nearer)),
            None => refused = middle,
        }
    }
    result
}
