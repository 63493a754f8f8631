//! How far apart two shapes are, and where.

use super::common_point::{common_core_point, common_point, on_surfaces};
use super::relate::intersects_dyn;
use crate::composite::{Nearest, any_edge_pair, edge_number, nearest_pieces};
use crate::exact::{RadiusSum, Scaled, dot_sign, line_gap, point_gap};
use crate::kernel::Gap;
use crate::kernel::distance as kernel;
use crate::math::{Aabb, Float, Real, TINY_LENGTH, Vec2, Vector, select};
use crate::rounding::{distance_error, distance_margin};
use crate::shape::ConvexCore::{self, Box, Point, Polygon};
use crate::shape::{Core, View};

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
    let (a, b) = (a.wide(), b.wide());
    let certain = match (a.core, b.core) {
        // This is one call into the kernel, and little else.
        (Core::Convex(p @ Polygon(..)), Core::Convex(q @ Polygon(..))) => {
            certain_gap(&kernel::gap(p, q, false), a.radius + b.radius, extent(p, q))
        }
        _ => of_points_and_boxes(a, b).map(|found| found.0),
    };
    T::from_f64(certain.unwrap_or_else(|| distance_dyn(&{ a }, &{ b }, T::MIN_SUBNORMAL)))
}

#[cfg_attr(debug_assertions, inline(never))]
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn closest_points<T: Real>(a: View<T>, b: View<T>) -> ClosestPoints<T> {
    let (a, b) = (a.wide(), b.wide());
    let ClosestPoints { on_a, on_b, distance, edge_a, edge_b } = match of_points_and_boxes(a, b) {
        Some((distance, cores)) => {
            let [on_a, on_b] = on_surfaces(cores.points, cores.square.sqrt(), [a.radius, b.radius], distance > 0.0);
            ClosestPoints { on_a, on_b, distance, edge_a: None, edge_b: None }
        }
        None => closest_points_dyn(&{ a }, &{ b }, T::MIN_SUBNORMAL),
    };
    ClosestPoints { on_a: on_a.narrow(), on_b: on_b.narrow(), distance: T::from_f64(distance), edge_a, edge_b }
}

/// The pairs that are small enough to inline. Their nearest points are exact, so only the radii count towards the error.
#[inline(always)]
fn of_points_and_boxes(a: View, b: View) -> Option<(f64, Gap)> {
    let cores = match (a.core, b.core) {
        (Core::Convex(Point(p)), Core::Convex(Point(q))) => Gap::between([p, q], false),
        (Core::Convex(Point(point)), Core::Convex(Box(aabb))) => kernel::of_point_and_box(point, aabb),
        (Core::Convex(Box(aabb)), Core::Convex(Point(point))) => kernel::of_point_and_box(point, aabb).swapped_if(true),
        (Core::Convex(Box(p)), Core::Convex(Box(q))) => kernel::of_boxes(p, q),
        _ => return None,
    };
    Some((certain_gap(&cores, a.radius + b.radius, -0.0)?, cores))
}

/// The gap between two shapes, or zero, unless rounding leaves doubt about which, or about its digits. `extent` is the
/// size of the edges that the gap between the cores was measured to.
#[inline]
fn certain_gap(cores: &Gap, radii: f64, extent: f64) -> Option<f64> {
    let gap = select(cores.surely_meet, f64::MIN, cores.square.sqrt() - radii);
    ((gap.abs() > distance_margin(extent + radii)) & !cores.may_meet).then_some(gap.fast_max(0.0))
}

#[inline]
fn extent(a: ConvexCore, b: ConvexCore) -> f64 {
    a.bounds().half_perimeter() + b.bounds().half_perimeter()
}

/// Shapes that are apart are at least `least` apart, so that the result is not rounded to zero.
#[inline(never)]
fn distance_dyn(a: &View, b: &View, least: f64) -> f64 {
    if let (Core::Convex(p), Core::Convex(q)) = (a.core.simplified(), b.core.simplified())
        && let Some(gap) = certain_gap(&kernel::gap(p, q, false), a.radius + b.radius, extent(p, q))
    {
        return gap;
    }
    if intersects_dyn(*a, *b) { 0.0 } else { of_shapes_apart(a, b, false, least).0 }
}

#[inline(never)]
fn closest_points_dyn(a: &View, b: &View, least: f64) -> ClosestPoints<f64> {
    let (radii, cores) = ([a.radius, b.radius], [a.core.simplified(), b.core.simplified()]);
    let mut certain = None;
    if let [Core::Convex(p), Core::Convex(q)] = cores {
        let gap = kernel::gap_with_points(&p, &q);
        certain = certain_gap(&gap, a.radius + b.radius, extent(p, q)).map(|distance| (distance, gap));
    }
    let common = |point: Vec2| (0.0, Nearest { points: [point; 2], ..Nearest::default() });
    let (distance, nearest) = match certain {
        Some((_, gap)) if gap.surely_meet => common(common_core_point(cores[0], cores[1])),
        Some((0.0, gap)) => common(on_surfaces(gap.points, 0.0, radii, false)[0]),
        Some((distance, Gap { square, points, features, .. })) => {
            (distance, Nearest { distance: square.sqrt(), points, edges: [None; 2], features: features.map(Some) })
        }
        None if intersects_dyn(*a, *b) => common(common_point(*a, *b)),
        None => of_shapes_apart(a, b, true, least),
    };
    let [on_a, on_b] =
        if distance > 0.0 { on_surfaces(nearest.points, nearest.distance, radii, true) } else { nearest.points };
    let edge_a = edge_number(a.core, nearest.edges[0], nearest.features[0], on_a);
    let edge_b = edge_number(b.core, nearest.edges[1], nearest.features[1], on_b);
    ClosestPoints { on_a, on_b, distance, edge_a, edge_b }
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
