//! Every polynomial whose sign the library needs. `r`, `s` and `t` are the terms of a [`RadiusSum`](super::RadiusSum),
//! `R`.
//!
//! Each becomes a module with `estimate` (floats or lanes), `sign` (by every tier), `exact` (that, as a call)
//! and `value`.

use core::cmp::Ordering;

use super::{Estimate, Number, convert};
use crate::math::{Float, Vector};

macro_rules! polynomials {
    ($(
        $(#[$doc:meta])*
        $name:ident($($point:ident),*; $($number:ident),*) $(degree $degree:literal)? $body:block
    )*) => {$(
        $(#[$doc])*
        #[allow(dead_code, reason = "not every polynomial is run in every way")]
        pub(crate) mod $name {
            use super::*;
            use crate::exact::{Polynomial, Scaled, integers};
            use crate::math::Vec2;

            const P: usize = <[&str]>::len(&[$(stringify!($point)),*]);
            const N: usize = <[&str]>::len(&[$(stringify!($number)),*]);

            struct Formula;

            impl Polynomial<P, N> for Formula {
                $(const DEGREE_LIMIT: u32 = $degree;)?

                #[inline(always)]
                fn evaluate<X: Number>([$($point),*]: [Vector<X>; P], [$($number),*]: [X; N]) -> X $body
            }

            #[inline(always)]
            pub fn estimate<F: Float>(points: [Vector<F>; P], numbers: [F; N]) -> Estimate<F> {
                let (points, numbers) = convert(points, numbers, #[inline(always)] |x| Estimate::input(x));
                Formula::evaluate(points, numbers)
            }

            #[inline(always)]
            pub fn sign(points: [Vec2; P], numbers: [f64; N]) -> Ordering {
                integers::sign::<Formula, P, N>(points, numbers)
            }

            #[inline(never)]
            pub fn exact(points: [Vec2; P], numbers: [f64; N]) -> Ordering { sign(points, numbers) }

            /// The value, to a relative error of 2^-40 at any magnitude.
            #[inline(never)]
            pub fn value(points: [Vec2; P], numbers: [f64; N]) -> Scaled {
                match estimate(points, numbers).precise() {
                    Some(value) => Scaled::new(value, 0),
                    None => integers::value::<Formula, P, N>(points, numbers),
                }
            }
        }
    )*};
}

polynomials! {
    /// `(b − a) × (d − c)`.
    cross(a, b, c, d;) { (b - a).cross(d - c) }

    /// `(b − a) · (d − c)`.
    dot(a, b, c, d;) { (b - a).dot(d - c) }

    /// Positive if `p` is farther than `R` from `q`.
    point_gap(p, q; r, s, t) { beyond_point(p - q, r + s + t) }

    /// Positive if `p` is farther than `R` from the line through `q` in the direction from `a` to `b`.
    line_gap(a, b, q, p; r, s, t) { beyond_line(b - a, p - q, r + s + t) }

    /// Positive if `p` is farther than `R` from the segment from `a` to `b`; zero if that has no length.
    ///
    /// With `e = b − a` and `u = p − a`, the distance across the segment is `e × u / |e|`, and the distance past
    /// its ends is the overshoot of `e · u` beyond `0..e · e`, over `|e|`. So one formula serves all three regions.
    segment_gap(a, b, p; r, s, t) {
        let (edge, offset) = (b - a, p - a);
        let past = edge.dot(offset).overshoot(edge.dot(edge));
        beyond_line(edge, offset, r + s + t) + past * past
    }

    /// `(d × (q − p))² − (R · d·e / |e|)²`, times `|e|²`, with `e = b − a`: whether a vertex is farther to the side
    /// of a path than pushing its edge out by `R` moves it.
    offset_side(a, b, p, q, d; r, s, t) {
        let edge = b - a;
        let (aside, pushed) = (d.cross(q - p), d.dot(edge) * (r + s + t));
        aside * aside * edge.dot(edge) - pushed * pushed
    }

    /// Positive if the path from `p` along `d = head − tail` meets the line through `q` in the direction from `a` to
    /// `b` later than that through `w` in the direction from `u` to `v`, given that `d` is to the left of both.
    time_gap(a, b, q, u, v, w, p, tail, head;) {
        (b - a).cross(q - p) * (v - u).cross(head - tail) - (v - u).cross(w - p) * (b - a).cross(head - tail)
    }

    // These concern a cut: where the line from `p` to `q` meets that through `w` in the direction from `u` to `v`.

    /// [`point_gap`] of the cut and `c`.
    cut_point_gap(p, q, u, v, w, c; r) {
        let (offset, scale) = scaled_cut([p, q, u, v, w], c);
        beyond_point(offset, r * scale)
    }

    /// [`line_gap`] of the cut and the line from `a` to `b`.
    cut_line_gap(p, q, u, v, w, a, b; r) degree 12 {
        let (offset, scale) = scaled_cut([p, q, u, v, w], a);
        beyond_line(b - a, offset, r * scale)
    }

    // These concern a joint: the vertex `v`, pushed out by `r` to the right of the edge `e = b − a`.

    /// `α`, where the joint is outside the circle about `c` of radius `s` if `α|e| + 2r (v − c) × e` is positive.
    joint_power(v, c; r, s) { beyond_point(v - c, s) + r * r }

    /// The difference of the squares of those two terms.
    joint_circle(a, b, v, c; r, s) {
        let (power, outward) = (beyond_point(v - c, s) + r * r, (v - c).cross(b - a) * (r + r));
        power * power * (b - a).dot(b - a) - outward * outward
    }

    /// With `f = q − p`, the joint is `(h|e| + k) / |e||f|` to the right of the line from `p` to `q`, where
    /// `h = (v − p) × f` and `k = r e·f`. This is `h²|e|² − k²`.
    joint_line(a, b, v, p, q; r) {
        let (h, k) = ((v - p).cross(q - p), (b - a).dot(q - p) * r);
        h * h * (b - a).dot(b - a) - k * k
    }

    /// `β`, where the square of that distance exceeds `s²` if `β + 2hk|e|` is positive.
    joint_line_square(a, b, v, p, q; r, s) { joint_terms([a, b, v, p, q], r, s)[0] }

    /// The difference of the squares of those two terms.
    joint_offset_line(a, b, v, p, q; r, s) degree 12 {
        let [rational, mixed] = joint_terms([a, b, v, p, q], r, s);
        rational * rational - mixed * mixed * (b - a).dot(b - a)
    }

    // The rest concern the end of a path, `p + d·length`, which no float need hold. `one` is 1, and evens the degrees.

    /// [`cross`] of `b − a` and the way from `q` to the end.
    end_cross(a, b, q, p, d; length, one) { (b - a).cross((p - q) * one + d * length) }

    /// [`dot`] of `d` and the way from `q` to the end.
    end_dot(q, p, d; length, one) { d.dot((p - q) * one + d * length) }

    /// [`point_gap`] of the end.
    end_point_gap(q, p, d; length, one, r, s, t) { beyond_point((p - q) * one + d * length, (r + s + t) * one) }

    /// [`line_gap`] of the end.
    end_line_gap(a, b, q, p, d; length, one, r, s, t) {
        beyond_line(b - a, (p - q) * one + d * length, (r + s + t) * one)
    }
}

/// `segment_gap::estimate` with a size that takes fewer steps.
///
/// Let `l = e·e` and `S = l + u·u + R²`, with `R = |r + s| + |t|`, the size of the radii. By Cauchy and Schwarz, the
/// sizes of the cross product and of the overshoot are at most `|e||u|` and `|e||u| + l`. With `R²l`, their squares
/// come to at most `3lS`. The covers `c` add at most `5cS + 3c²`. So `(l + 2c)(3S + 2c)` will do.
#[inline(always)]
pub(crate) fn quick_segment_gap<F: Float>([a, b, p]: [Vector<F>; 3], [r, s, t]: [F; 3]) -> Estimate<F> {
    let (edge, offset, radii) = (b - a, p - a, (r + s).abs() + t.abs());
    let (length, three) = (edge.dot(edge), r.constant(3.0));
    let covers = Estimate::cover(r) + Estimate::cover(r);
    let size = (length + covers) * ((length + offset.dot(offset) + radii * radii) * three + covers);
    segment_gap::estimate([a, b, p], [r, s, t]).resized(size)
}

/// The way from `origin` to a cut, times the denominator of its time; and that denominator.
#[inline(always)]
fn scaled_cut<X: Number>([p, q, u, v, w]: [Vector<X>; 5], origin: Vector<X>) -> (Vector<X>, X) {
    let scale = (v - u).cross(q - p);
    ((p - origin) * scale + (q - p) * (v - u).cross(w - p), scale)
}

/// `β` and `2hk`, as for [`joint_line_square`].
#[inline(always)]
fn joint_terms<X: Number>([a, b, v, p, q]: [Vector<X>; 5], r: X, s: X) -> [X; 2] {
    let (e, f) = (b - a, q - p);
    let (h, k) = ((v - p).cross(f), e.dot(f) * r);
    [beyond_line(f, v - p, s) * e.dot(e) + k * k, h * (k + k)]
}

#[inline(always)]
fn beyond_point<X: Number>(offset: Vector<X>, radii: X) -> X {
    offset.dot(offset) - radii * radii
}

#[inline(always)]
fn beyond_line<X: Number>(edge: Vector<X>, offset: Vector<X>, radii: X) -> X {
    let across = edge.cross(offset);
    across * across - radii * radii * edge.dot(edge)
}
