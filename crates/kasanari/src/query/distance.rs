//! How far apart two shapes are, and where.

use super::nearest::{self, piece_distance, piece_points, piece_square};
use super::pieces::{each_edge_pair, numbered};
use super::relate::{Relation, relate_any, relate_views};
use crate::exact::polynomials::{line_gap, point_gap};
use crate::exact::{Reach, Scaled, agreement, cross_properly, crossing_point};
use crate::math::{Aabb, Float, Real, Vec2, Vector};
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

#[inline(always)]
pub fn distance<T: Real>(a: View<'_, T>, b: View<'_, T>) -> T {
    let (p, q) = (a.wide(), b.wide());
    // Between boxes and discs, the gap itself shows an overlap, and no branch need depend on it.
    if matches!(
        (p.core, q.core),
        (Core::Point(_), Core::Point(_) | Core::Edge(_) | Core::Box(_))
            | (Core::Edge(_) | Core::Box(_), Core::Point(_))
    ) {
        let gap = piece_square(p.core, q.core).root() - (p.radius + q.radius);
        if gap.abs() > doubt(p, q) {
            return T::from_f64(gap.greater(0.0));
        }
    }
    if relate_views(a, b) != Relation::Apart {
        return T::ZERO;
    }
    let between_cores = match (p.core, q.core) {
        (Core::Outline(_), _) | (_, Core::Outline(_)) => {
            let [on_a, on_b] = nearest::points(p.core, q.core).1;
            piece_distance(on_a.core, on_b.core)
        }
        _ => piece_square(p.core, q.core).root(),
    };
    gap_of_apart(p, q, between_cores)
}

/// A rounded gap that is larger than this has its first 30 bits right, and is not zero in `f32`.
#[inline(always)]
fn doubt(a: View<'_, f64>, b: View<'_, f64>) -> f64 {
    let slanting = |core: Core<'_, f64>| match core {
        Core::Point(_) | Core::Box(_) => -0.0,
        _ => core.bounds().half_perimeter(),
    };
    (slanting(a.core) + slanting(b.core) + a.radius + b.radius) * 1e-6 + 1e-37
}

#[inline(always)]
fn gap_of_apart<T: Real>(a: View<'_, f64>, b: View<'_, f64>, between_cores: f64) -> T {
    let gap = between_cores - (a.radius + b.radius);
    T::from_f64(if gap > doubt(a, b) { gap } else { narrow_gap(a, b, between_cores).max(T::MIN_SUBNORMAL) })
}

/// The gap from exact values of the polynomials, where subtracting rounded lengths would leave few digits.
#[cold]
fn narrow_gap(a: View<'_, f64>, b: View<'_, f64>, between_cores: f64) -> f64 {
    let (reach, none) = (Reach::of(a.radius, b.radius), Reach::<f64>::none());
    let extent = a.core.bounds().union(b.core.bounds()).half_perimeter();
    let margin = between_cores + 16.0 * f64::EPSILON * extent + extent.min(1e-135) + f64::MIN_POSITIVE;
    // With the cores at distance d, the gap is (d² − R²) / (d + R).
    let gap = |excess: Scaled, square: Scaled| match square.sqrt().to_f64() {
        between if reach.is_zero() => between,
        between => (excess / Scaled::new(between + reach.sum(), 0)).to_f64(),
    };
    let mut least = f64::INFINITY;
    each_edge_pair([a.core, b.core], margin, &mut |p, q| {
        for (point, [from, to]) in [(p[0], q), (p[1], q), (q[0], p), (q[1], p)] {
            if !Aabb::between(from, to).grown(margin).meets(Aabb::at(point)) {
                continue;
            }
            let end = [(from, to), (to, from)]
                .into_iter()
                .find(|&(end, other)| agreement([end, other], [end, point]).is_le());
            least = least.min(match end {
                Some((end, _)) => gap(point_gap::value([point, end], reach.0), point_gap::value([point, end], none.0)),
                None => {
                    let value = |reach: Reach<f64>| line_gap::value([from, to, from, point], reach.0);
                    let length = point_gap::value([from, to], none.0);
                    gap(value(reach) / length, value(none) / length)
                }
            });
        }
    });
    least
}

#[inline(always)]
pub fn closest_points<T: Real>(a: View<'_, T>, b: View<'_, T>) -> ClosestPoints<T> {
    let (p, q) = (a.wide(), b.wide());
    if relate_views(a, b) != Relation::Apart {
        let point = common_point(p, q).narrow();
        return ClosestPoints { on_a: point, on_b: point, distance: T::ZERO, edge_a: None, edge_b: None };
    }
    let ([on_a, on_b], [piece_a, piece_b]) = nearest::points(p.core, q.core);
    let toward_b = if p.radius + q.radius > 0.0 { (on_b - on_a).unit().unwrap_or_default() } else { Vec2::ZERO };
    ClosestPoints {
        on_a: (on_a + toward_b * p.radius).narrow(),
        on_b: (on_b - toward_b * q.radius).narrow(),
        distance: gap_of_apart(
            p,
            q,
            match (p.core, q.core) {
                (Core::Outline(_), _) | (_, Core::Outline(_)) => piece_distance(piece_a.core, piece_b.core),
                _ => piece_square(p.core, q.core).root(),
            },
        ),
        edge_a: numbered(p, piece_a),
        edge_b: numbered(q, piece_b),
    }
}

/// A point of both shapes, which must not be apart.
#[inline(always)]
pub fn common_point(a: View<'_, f64>, b: View<'_, f64>) -> Vec2 {
    let [on_a, on_b] = match (a.core, b.core) {
        (Core::Point(_) | Core::Box(_), Core::Point(_) | Core::Box(_))
        | (Core::Point(_), Core::Edge(_))
        | (Core::Edge(_), Core::Point(_)) => piece_points(a.core, b.core),
        _ => match common_core_point(a, b) {
            Some(point) => return point,
            None => nearest::points(a.core, b.core).0,
        },
    };
    let share = if b.radius > 0.0 { a.radius / (a.radius + b.radius) } else { return on_b };
    on_a + (on_b - on_a) * share
}

/// A point of both cores, if they meet.
fn common_core_point(a: View<'_, f64>, b: View<'_, f64>) -> Option<Vec2> {
    let meet = |a: Core<'_, f64>, b: Core<'_, f64>| relate_any(a, b, Reach::none()) != Relation::Apart;
    if a.radius + b.radius > 0.0 && !meet(a.core, b.core) {
        return None;
    }
    for (inner, outer) in [(a.core, b.core), (b.core, a.core)] {
        if outer.has_area() && meet(Core::Point(inner.any_point()), outer) {
            return Some(inner.any_point());
        }
    }
    let mut found = None;
    each_edge_pair([a.core, b.core], 0.0, &mut |p, q| found = found.or_else(|| edges_point(p, q)));
    found
}

/// A point where two edges meet: exact, unless they cross within both.
pub fn edges_point(p: [Vec2; 2], q: [Vec2; 2]) -> Option<Vec2> {
    if cross_properly(p, q) {
        return Some(
            Aabb::between(q[0], q[1]).clamp(Aabb::between(p[0], p[1]).clamp(crossing_point(p[0], p, q[0], q))),
        );
    }
    let lies_on = |&(point, [from, to]): &(Vec2, [Vec2; 2])| {
        Aabb::between(from, to).meets(Aabb::at(point)) && crate::exact::side(from, to, point).is_eq()
    };
    [(p[0], q), (p[1], q), (q[0], p), (q[1], p)].into_iter().find(lies_on).map(|(point, _)| point)
}
