//! How far apart two shapes are, and where.

use super::common_point::{common_core_point, common_point, on_surfaces};
use super::relate::intersects_dyn;
use crate::composite::{Nearest, any_edge_pair, edge_number, nearest_pieces};
use crate::exact::{RadiusSum, Scaled, dot_sign, line_gap, point_gap};
use crate::kernel::{self, Gap, Relation};
use crate::math::{Aabb, Float, Real, TINY_LENGTH, Vec2, Vector, cold_path, select};
use crate::rounding::{distance_error, distance_margin};
use crate::shape::ConvexCore::{self, Box, Point};
use crate::shape::{Core, Shape, View, Viewed};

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

#[cfg_attr(debug_assertions, inline(never))]
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn distance<T: Real>(a: View<T>, b: View<T>) -> T {
    let Some((distance, _)) = of_convex(a, b, false) else {
        return T::from_f64(distance_dyn(&a.wide(), &b.wide(), T::MIN_SUBNORMAL));
    };
    T::from_f64(distance)
}

#[cfg_attr(debug_assertions, inline(never))]
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn closest_points<T: Real>(a: View<T>, b: View<T>) -> ClosestPoints<T> {
    let (distance, [on_a, on_b], [edge_a, edge_b]) = match of_convex(a, b, true) {
        Some((distance, gap)) => (distance, points_of(a.wide(), b.wide(), distance, &gap), [None; 2]),
        None => closest_points_dyn(&a.wide(), &b.wide(), T::MIN_SUBNORMAL),
    };
    ClosestPoints { on_a: on_a.narrow(), on_b: on_b.narrow(), distance: T::from_f64(distance), edge_a, edge_b }
}

#[inline(never)]
pub(crate) fn distance_of_shapes<T: Real>(a: &Shape<T>, b: &Shape<T>) -> T {
    let b = b.view();
    distance(a.view(), b)
}

#[inline(never)]
pub(crate) fn closest_points_of_shapes<T: Real>(a: &Shape<T>, b: &Shape<T>) -> ClosestPoints<T> {
    let b = b.view();
    closest_points(a.view(), b)
}

/// The distance of two convex shapes and the gap between their cores, unless they are apart by so little that rounding
/// leaves doubt about its digits.
#[inline(always)]
fn of_convex<T: Real>(a: View<T>, b: View<T>, wants_points: bool) -> Option<(f64, Gap)> {
    let (Core::Convex(p), Core::Convex(q), radii) = (a.core, b.core, a.radii(b)) else { return None };
    let gap = kernel::distance::gap(p.wide(), q.wide(), wants_points);
    let (sum, size) = (radii.wide().sum(), |core: ConvexCore<T>| core.wide().bounds().half_perimeter());
    let extent = if have_exact_points(a.core, b.core) { -0.0 } else { size(p) + size(q) };
    let distance = select(gap.surely_meet, f64::MIN, gap.square.sqrt() - sum);
    if (distance.abs() > distance_margin(extent + sum)) & !gap.may_meet {
        return Some((distance.fast_max(0.0), gap));
    }
    cold_path();
    let relation = if have_exact_points(a.core, b.core) {
        kernel::boxes::relate(p.bounds(), q.bounds(), radii)
    } else {
        kernel::relate_dyn(&p.wide(), &q.wide(), &radii.wide())
    };
    // The nearest points of cores that may cross, or that are tiny, are no common point.
    let has_points = !gap.may_meet && (extent + sum > TINY_LENGTH || extent + sum == 0.0);
    (relation != Relation::Apart && (has_points || !wants_points)).then_some((0.0, gap))
}

/// The nearest points of points and boxes take no arithmetic.
#[inline(always)]
fn have_exact_points<T>(a: Core<T>, b: Core<T>) -> bool {
    matches!((a, b), (Core::Convex(Point(_) | Box(_)), Core::Convex(Point(_) | Box(_))))
}

/// The points of two convex shapes this far apart, from the gap between their cores.
#[inline(always)]
fn points_of(a: View, b: View, distance: f64, gap: &Gap) -> [Vec2; 2] {
    if !have_exact_points(a.core, b.core) && gap.surely_meet {
        return [common_core_point(a.core, b.core); 2];
    }
    on_surfaces(gap.points, gap.square.sqrt(), [a.radius, b.radius], distance > 0.0)
}

/// [`of_convex`] for outlines that are convex.
#[inline(never)]
fn of_convex_outlines(a: &View, b: &View) -> Option<(f64, Gap)> {
    let has_outline = matches!((a.core, b.core), (Core::Outline(_), _) | (_, Core::Outline(_)));
    if has_outline { of_convex(a.simplified(), b.simplified(), true) } else { None }
}

/// Shapes that are apart are at least `least` apart, so that the result is not rounded to zero.
#[inline(never)]
fn distance_dyn(a: &View, b: &View, least: f64) -> f64 {
    match of_convex_outlines(a, b) {
        Some((distance, _)) => distance,
        None if intersects_dyn(*a, *b) => 0.0,
        None => of_shapes_apart(a, b, false, least).0,
    }
}

/// The distance, the points and their edges.
#[inline(never)]
fn closest_points_dyn(a: &View, b: &View, least: f64) -> (f64, [Vec2; 2], [Option<usize>; 2]) {
    let (distance, points, edges, features) = match of_convex_outlines(a, b) {
        Some((distance, gap)) => {
            let features = if distance > 0.0 { gap.features.map(Some) } else { [None; 2] };
            (distance, points_of(a.simplified(), b.simplified(), distance, &gap), [None; 2], features)
        }
        None if intersects_dyn(*a, *b) => (0.0, [common_point(*a, *b); 2], [None; 2], [None; 2]),
        None => {
            let (distance, Nearest { distance: between, points, edges, features }) = of_shapes_apart(a, b, true, least);
            (distance, on_surfaces(points, between, [a.radius, b.radius], true), edges, features)
        }
    };
    let edge = |side: usize, shape: &View| edge_number(shape.core, edges[side], features[side], points[side]);
    (distance, points, [edge(0, a), edge(1, b)])
}

#[inline(never)]
fn of_shapes_apart(a: &View, b: &View, wants_points: bool, least: f64) -> (f64, Nearest) {
    let (cores, radii) = ([a.core.simplified(), b.core.simplified()], a.radii(*b));
    let nearest = nearest_pieces(cores[0], cores[1], wants_points);
    let (gap, extent) =
        (nearest.distance - radii.sum(), cores[0].bounds().half_perimeter() + cores[1].bounds().half_perimeter());
    let is_certain = gap > distance_margin(extent + radii.sum());
    (if is_certain { gap } else { narrow_gap(cores, radii, nearest.distance).max(least) }, nearest)
}

/// The gap from exact values of the polynomials, where subtracting rounded lengths would leave few digits.
#[cold]
fn narrow_gap(cores @ [a, b]: [Core; 2], radii: RadiusSum, between_cores: f64) -> f64 {
    let (extent, none) = (a.bounds().union(b.bounds()).half_perimeter(), RadiusSum::<f64>::none());
    // Only the edges that may be the nearest are measured again.
    let margin = between_cores + distance_error(extent) + extent.min(TINY_LENGTH * TINY_LENGTH) + f64::MIN_POSITIVE;
    // With the cores at distance d, the gap is (d² − R²) / (d + R).
    let gap = |excess: Scaled, square: Scaled| match square.sqrt().to_f64() {
        between if radii.is_zero() => between,
        between => (excess / Scaled::new(between + radii.sum(), 0)).to_f64(),
    };
    let mut least = f64::INFINITY;
    any_edge_pair(cores, &RadiusSum::of(margin, 0.0), &mut |[p, q], _| {
        for (point, [from, to]) in [(p.ends[0], q.ends), (p.ends[1], q.ends), (q.ends[0], p.ends), (q.ends[1], p.ends)]
        {
            if !Aabb::between(from, to).grown(margin).meets(Aabb::at(point)) {
                continue;
            }
            let end =
                [(from, to), (to, from)].into_iter().find(|&(end, other)| dot_sign([end, other], [end, point]).is_le());
            least = least.min(match end {
                Some((end, _)) => gap(point_gap::value([point, end], radii.0), point_gap::value([point, end], none.0)),
                None => {
                    let value = |radii: RadiusSum| line_gap::value([from, to, from, point], radii.0);
                    let length = point_gap::value([from, to], none.0);
                    gap(value(radii) / length, value(none) / length)
                }
            });
        }
        false
    });
    least
}
