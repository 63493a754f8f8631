//! How far apart two shapes are, and where.

use core::hint::select_unpredictable;

use super::common_point::{common_core_point, common_point, common_point_given, on_surfaces};
use super::nearest::{self, Gap, Nearest};
use super::pieces::{each_edge_pair, numbered};

use super::relate::{Relation, intersects_dyn, relate};
use crate::exact::polynomials::{line_gap, point_gap};
use crate::exact::{RadiusSum, Scaled, dot_sign};
use crate::math::{Aabb, Float, Real, Vec2, Vector, cold_path};
use crate::shape::View;
use crate::shape::form::{Form, POINT, Question, are_axis_aligned};

/// The result of [`closest_points`](crate::Geometry::closest_points), called as `a.closest_points(&b)`.
///
/// Each point is within 32 roundoffs of its shape, counted on the largest coordinate or radius of the two shapes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClosestPoints<T> {
    /// The point of `a`.
    pub on_a: Vector<T>,
    /// The point of `b`.
    pub on_b: Vector<T>,
    /// As [`distance`](crate::Geometry::distance) gives it.
    pub distance: T,
    /// The edge nearest to `on_a`, if `a` is a polygon or a polyline.
    pub edge_a: Option<usize>,
    /// The edge nearest to `on_b`, likewise.
    pub edge_b: Option<usize>,
}

pub struct Distance;

impl<T: Real> Question<T> for Distance {
    type Output = T;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn forms<const A: u8, const B: u8>(self, a: Form<'_, T, A>, b: Form<'_, T, B>) -> T {
        let (own, other) = (a.wide(), b.wide());
        match clear_gap(own, other, nearest::gap::<false, A, B>(own, other)) {
            Some(gap) => T::from_f64(gap),
            None if meet(a, b) => T::ZERO,
            None => distance_of_apart(own.view(), other.view()),
        }
    }

    #[inline]
    fn outlines(self, a: View<'_, f64>, b: View<'_, f64>) -> T {
        if intersects_dyn(a, b) { T::ZERO } else { distance_of_apart(a, b) }
    }
}

/// The gap or zero, unless rounding leaves doubt about which, or about its digits.
#[cfg_attr(not(debug_assertions), inline(always))]
fn clear_gap<const A: u8, const B: u8>(a: Form<'_, f64, A>, b: Form<'_, f64, B>, cores: Gap) -> Option<f64> {
    let slanting = |kind: u8, bounds: Aabb<f64>| {
        if kind == POINT || are_axis_aligned(A, B) { -0.0 } else { bounds.half_perimeter() }
    };
    let radii = a.radius + b.radius;
    let gap = cores.square.sqrt() - radii;
    let gap = select_unpredictable(cores.surely_meet, f64::MIN, gap);
    ((gap.abs() > doubt(slanting(A, a.bounds()) + slanting(B, b.bounds()) + radii)) & !cores.may_meet)
        .then_some(gap.fast_max(0.0))
}

/// A gap is off by under 16 roundoffs of itself and this extent, or by what underflows. So one that is larger than
/// this has its sign and its first 29 bits right, and is not zero in `f32`.
#[inline(always)]
fn doubt(extent: f64) -> f64 {
    extent * 1e-6 + 1e-37
}

/// For a close call.
#[cfg_attr(not(debug_assertions), inline(always))]
fn meet<T: Real, const A: u8, const B: u8>(a: Form<'_, T, A>, b: Form<'_, T, B>) -> bool {
    cold_path();
    relate(a, b) != Relation::Apart
}

#[inline(never)]
fn distance_of_apart<T: Real>(a: View<'_, f64>, b: View<'_, f64>) -> T {
    gap_of_apart(a, b, &nearest::of_cores::<false>(a.core, b.core))
}

#[inline(always)]
fn gap_of_apart<T: Real>(a: View<'_, f64>, b: View<'_, f64>, nearest: &Nearest<'_>) -> T {
    let radii = a.radius + b.radius;
    let (gap, extent) = (nearest.distance - radii, a.core.bounds().half_perimeter() + b.core.bounds().half_perimeter());
    T::from_f64(if gap > doubt(extent + radii) {
        gap
    } else {
        narrow_gap(a, b, nearest.distance).max(T::MIN_SUBNORMAL)
    })
}

/// The gap from exact values of the polynomials, where subtracting rounded lengths would leave few digits.
#[cold]
fn narrow_gap(a: View<'_, f64>, b: View<'_, f64>, between_cores: f64) -> f64 {
    let (radii, none) = (RadiusSum::of(a.radius, b.radius), RadiusSum::<f64>::none());
    let extent = a.core.bounds().union(b.core.bounds()).half_perimeter();
    let margin = between_cores + 16.0 * f64::EPSILON * extent + extent.min(1e-135) + f64::MIN_POSITIVE;
    // With the cores at distance d, the gap is (d² − R²) / (d + R).
    let gap = |excess: Scaled, square: Scaled| match square.sqrt().to_f64() {
        between if radii.is_zero() => between,
        between => (excess / Scaled::new(between + radii.sum(), 0)).to_f64(),
    };
    let mut least = f64::INFINITY;
    each_edge_pair([a.core, b.core], margin, &mut |p, q| {
        for (point, [from, to]) in [(p[0], q), (p[1], q), (q[0], p), (q[1], p)] {
            if !Aabb::between(from, to).grown(margin).meets(Aabb::at(point)) {
                continue;
            }
            let end =
                [(from, to), (to, from)].into_iter().find(|&(end, other)| dot_sign([end, other], [end, point]).is_le());
            least = least.min(match end {
                Some((end, _)) => gap(point_gap::value([point, end], radii.0), point_gap::value([point, end], none.0)),
                None => {
                    let value = |radii: RadiusSum<f64>| line_gap::value([from, to, from, point], radii.0);
                    let length = point_gap::value([from, to], none.0);
                    gap(value(radii) / length, value(none) / length)
                }
            });
        }
    });
    least
}

pub struct Closest;

impl<T: Real> Question<T> for Closest {
    type Output = ClosestPoints<T>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn forms<const A: u8, const B: u8>(self, a: Form<'_, T, A>, b: Form<'_, T, B>) -> Self::Output {
        let (given, (a, b)) = ((a, b), (a.wide(), b.wide()));
        let cores = nearest::gap::<true, A, B>(a, b);
        // The points of boxes that meet are common to both already.
        let has_points = !cores.surely_meet || are_axis_aligned(A, B);
        let Some(gap) = clear_gap(a, b, cores) else {
            if !meet(given.0, given.1) {
                return closest_of_apart(a.view(), b.view());
            }
            return ClosestPoints::new([common_point_given(a, b, cores); 2], T::ZERO, [None; 2]);
        };
        let points = match () {
            _ if has_points => on_surfaces(cores.points, cores.square.sqrt(), a.radius, b.radius, gap > 0.0),
            _ if A == POINT => [a.at(); 2],
            _ if B == POINT => [b.at(); 2],
            _ => [common_core_point(a.view().core, b.view().core); 2],
        };
        ClosestPoints::new(points, T::from_f64(gap), [None; 2])
    }

    #[inline]
    fn outlines(self, a: View<'_, f64>, b: View<'_, f64>) -> Self::Output {
        if intersects_dyn(a, b) {
            ClosestPoints::new([common_point(a, b); 2], T::ZERO, [None; 2])
        } else {
            closest_of_apart(a, b)
        }
    }
}

#[inline(never)]
fn closest_of_apart<T: Real>(a: View<'_, f64>, b: View<'_, f64>) -> ClosestPoints<T> {
    let nearest = nearest::of_cores::<true>(a.core, b.core);
    let points = on_surfaces(nearest.points, nearest.distance, a.radius, b.radius, true);
    ClosestPoints::new(
        points,
        gap_of_apart(a, b, &nearest),
        [numbered(a, nearest.pieces[0]), numbered(b, nearest.pieces[1])],
    )
}

impl<T: Real> ClosestPoints<T> {
    #[inline(always)]
    fn new([on_a, on_b]: [Vec2; 2], distance: T, [edge_a, edge_b]: [Option<usize>; 2]) -> Self {
        Self { on_a: on_a.narrow(), on_b: on_b.narrow(), distance, edge_a, edge_b }
    }
}
