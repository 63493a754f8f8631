//! How far apart two shapes are, and where.

use core::hint::select_unpredictable;

use super::nearest::{self, Gap, Nearest};
use super::pieces::{each_edge_pair, numbered};
use super::relate::{Relation, place, relate_any};
use crate::exact::polynomials::{line_gap, point_gap};
use crate::exact::{Reach, Scaled, agreement, crossing_point};
use crate::math::{Aabb, Float, Real, Vec2, Vector};
use crate::shape::form::{EDGE, Form, POINT, Question, are_upright};
use crate::shape::{Core, Quad, View};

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
        let (a, b) = (a.wide(), b.wide());
        match clear_gap(a, b, nearest::gap::<false, A, B>(a, b)) {
            Some(gap) => T::from_f64(gap),
            None => close_distance(a.view(), b.view()),
        }
    }

    fn outlines(self, a: View<'_, f64>, b: View<'_, f64>) -> T {
        close_distance(a, b)
    }
}

/// The gap or zero, unless rounding leaves doubt about which, or about its digits.
#[cfg_attr(not(debug_assertions), inline(always))]
fn clear_gap<const A: u8, const B: u8>(a: Form<'_, f64, A>, b: Form<'_, f64, B>, cores: Gap) -> Option<f64> {
    let slanting =
        |kind: u8, bounds: Aabb<f64>| if kind == POINT || are_upright(A, B) { -0.0 } else { bounds.half_perimeter() };
    let reach = a.radius + b.radius;
    let gap = cores.square.root() - reach;
    let gap = select_unpredictable(cores.surely_meet, f64::MIN, gap);
    ((gap.abs() > doubt(slanting(A, a.bounds()) + slanting(B, b.bounds()) + reach)) & !cores.may_meet)
        .then_some(gap.greater(0.0))
}

/// A gap is off by under 16 roundoffs of itself and this extent, or by what underflows. So one that is larger than
/// this has its sign and its first 29 bits right, and is not zero in `f32`.
#[inline(always)]
fn doubt(extent: f64) -> f64 {
    extent * 1e-6 + 1e-37
}

#[inline(never)]
fn close_distance<T: Real>(a: View<'_, f64>, b: View<'_, f64>) -> T {
    match relate_any(a.core, b.core, Reach::of(a.radius, b.radius)) {
        Relation::Apart => gap_of_apart(a, b, &nearest::of_cores(a.core, b.core)),
        _ => T::ZERO,
    }
}

fn gap_of_apart<T: Real>(a: View<'_, f64>, b: View<'_, f64>, nearest: &Nearest<'_>) -> T {
    let reach = a.radius + b.radius;
    let (gap, extent) = (nearest.distance - reach, a.core.bounds().half_perimeter() + b.core.bounds().half_perimeter());
    T::from_f64(if gap > doubt(extent + reach) {
        gap
    } else {
        narrow_gap(a, b, nearest.distance).max(T::MIN_SUBNORMAL)
    })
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

pub struct Closest;

impl<T: Real> Question<T> for Closest {
    type Output = ClosestPoints<T>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn forms<const A: u8, const B: u8>(self, a: Form<'_, T, A>, b: Form<'_, T, B>) -> Self::Output {
        let (a, b) = (a.wide(), b.wide());
        let cores = nearest::gap::<true, A, B>(a, b);
        // The points of boxes that meet are common to both already.
        let has_points = !cores.surely_meet || are_upright(A, B);
        let Some(gap) = clear_gap(a, b, cores) else { return self.outlines(a.view(), b.view()) };
        let points = match () {
            _ if has_points => on_surfaces(cores.points, cores.square.root(), a.radius, b.radius, gap > 0.0),
            _ if A == POINT => [a.at(); 2],
            _ if B == POINT => [b.at(); 2],
            _ => [common_point(a.view(), b.view()); 2],
        };
        ClosestPoints::new(points, T::from_f64(gap), [None; 2])
    }

    #[inline(never)]
    fn outlines(self, a: View<'_, f64>, b: View<'_, f64>) -> Self::Output {
        if relate_any(a.core, b.core, Reach::of(a.radius, b.radius)) != Relation::Apart {
            return ClosestPoints::new([common_point(a, b); 2], T::ZERO, [None; 2]);
        }
        let nearest = nearest::of_cores(a.core, b.core);
        let points = on_surfaces(nearest.points, nearest.distance, a.radius, b.radius, true);
        ClosestPoints::new(
            points,
            gap_of_apart(a, b, &nearest),
            [numbered(a, nearest.pieces[0]), numbered(b, nearest.pieces[1])],
        )
    }
}

impl<T: Real> ClosestPoints<T> {
    #[inline(always)]
    fn new([on_a, on_b]: [Vec2; 2], distance: T, [edge_a, edge_b]: [Option<usize>; 2]) -> Self {
        Self { on_a: on_a.narrow(), on_b: on_b.narrow(), distance, edge_a, edge_b }
    }
}

/// From the nearest points of two cores, this far apart, to those of the shapes; or to one that both hold.
#[inline(always)]
fn on_surfaces([p, q]: [Vec2; 2], distance: f64, r: f64, s: f64, are_apart: bool) -> [Vec2; 2] {
    let whole = distance.greater(r + s).greater(f64::from_bits(1));
    let on_b = q + (p - q) * (s / whole);
    [(p + (q - p) * (r / whole)).or_else(are_apart, on_b), on_b]
}

/// [`common_point`] for two forms.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn common_point_of<const A: u8, const B: u8>(a: Form<'_, f64, A>, b: Form<'_, f64, B>) -> Vec2 {
    if are_upright(A, B) || A + B == EDGE {
        return on_surfaces(nearest::gap::<true, A, B>(a, b).points, 0.0, a.radius, b.radius, false)[0];
    }
    common_point(a.view(), b.view())
}

/// A point of both shapes, which must not be apart.
pub fn common_point(a: View<'_, f64>, b: View<'_, f64>) -> Vec2 {
    common_core_point(a, b)
        .unwrap_or_else(|| on_surfaces(nearest::of_cores(a.core, b.core).points, 0.0, a.radius, b.radius, false)[0])
}

/// A point of both cores, if they meet.
fn common_core_point(a: View<'_, f64>, b: View<'_, f64>) -> Option<Vec2> {
    let meet = |a: Core<'_, f64>, b: Core<'_, f64>| relate_any(a, b, Reach::none()) != Relation::Apart;
    if let (Core::Point(_) | Core::Box(_), Core::Point(_) | Core::Box(_)) = (a.core, b.core) {
        let [p, q] = a.core.bounds().nearest_points(b.core.bounds());
        return (p == q).then_some(p);
    }
    if a.radius + b.radius > 0.0 && !meet(a.core, b.core) {
        return None;
    }
    for (inner, outer) in [(a.core, b.core), (b.core, a.core)] {
        if outer.has_area() && meet(Core::Point(inner.any_point()), outer) {
            return Some(inner.any_point());
        }
    }
    if !matches!((a.core, b.core), (Core::Outline(_), _) | (_, Core::Outline(_))) {
        let (mut room_a, mut room_b) = (Quad::default(), Quad::default());
        let (near_b, others) = (
            |&[p, q]: &[Vec2; 2]| Aabb::between(p, q).meets(b.core.bounds()),
            b.core.corners(&mut room_b).distinct_edges(),
        );
        return a
            .core
            .corners(&mut room_a)
            .distinct_edges()
            .filter(near_b)
            .find_map(|p| others.clone().find_map(|q| edges_point(p, q)));
    }
    let mut found = None;
    each_edge_pair([a.core, b.core], 0.0, &mut |p, q| found = found.or_else(|| edges_point(p, q)));
    found
}

/// A point where two edges meet: exact, unless they cross within both.
pub fn edges_point(p: [Vec2; 2], q: [Vec2; 2]) -> Option<Vec2> {
    if place::relate_edges(p[0], p[1], q[0], q[1]) == Relation::Apart {
        return None;
    }
    let lies_on = |&(point, [from, to]): &(Vec2, [Vec2; 2])| {
        Aabb::between(from, to).meets(Aabb::at(point)) && crate::exact::side(from, to, point).is_eq()
    };
    [(p[0], q), (p[1], q), (q[0], p), (q[1], p)].into_iter().find(lies_on).map(|(point, _)| point).or_else(|| {
        Some(Aabb::between(q[0], q[1]).clamp(Aabb::between(p[0], p[1]).clamp(crossing_point(p[0], p, q[0], q))))
    })
}
