//! A point that two shapes have in common. They must not be apart.

use super::nearest::{self, Gap};
use super::relate::intersects_dyn;
use super::relate::runs::any_edges_meeting;
use crate::exact::{RadiusSum, cross_properly, crossing_point, orient2d};
use crate::math::select;
use crate::math::{Aabb, Float, Vec2};
use crate::shape::form::{Form, POINT, are_axis_aligned};
use crate::shape::{Core, View};

/// From the nearest points of two cores, this far apart, to those of the shapes; or to one that both hold.
#[inline(always)]
pub fn on_surfaces([p, q]: [Vec2; 2], distance: f64, r: f64, s: f64, are_apart: bool) -> [Vec2; 2] {
    let whole = distance.fast_max(r + s).fast_max(f64::from_bits(1));
    let on_b = q + (p - q) * (s / whole);
    [select(are_apart, p + (q - p) * (r / whole), on_b), on_b]
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn common_point_of<const A: u8, const B: u8>(a: Form<'_, f64, A>, b: Form<'_, f64, B>) -> Vec2 {
    if A == POINT && a.radius == 0.0 {
        a.at()
    } else if a.radii(b).is_zero() && !are_axis_aligned(A, B) {
        common_core_point(a.view().core, b.view().core)
    } else {
        common_point_given(a, b, nearest::gap::<true, A, B>(a, b))
    }
}

/// Given the gap between the cores, with its points.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn common_point_given<const A: u8, const B: u8>(a: Form<'_, f64, A>, b: Form<'_, f64, B>, cores: Gap) -> Vec2 {
    if are_axis_aligned(A, B)
        || (!cores.surely_meet && !cores.may_meet && !a.radii(b).is_zero() && cores.square > 1e-100)
    {
        on_surfaces(cores.points, 0.0, a.radius, b.radius, false)[0]
    } else if A == POINT && (a.radius == 0.0 || cores.surely_meet) {
        a.at()
    } else if cores.surely_meet {
        common_core_point(a.view().core, b.view().core)
    } else {
        common_point(a.view(), b.view())
    }
}

pub fn common_point(a: View<'_, f64>, b: View<'_, f64>) -> Vec2 {
    if let (Core::Point(point), true) = (a.core, a.radius == 0.0) {
        return point;
    }
    if a.radius + b.radius == 0.0 || intersects_dyn(a.core.without_radius(), b.core.without_radius()) {
        return common_core_point(a.core, b.core);
    }
    on_surfaces(nearest::of_cores::<true>(a.core, b.core).points, 0.0, a.radius, b.radius, false)[0]
}

/// For cores that meet: where their edges do, or else any point of the one that is within the other.
pub fn common_core_point(a: Core<'_, f64>, b: Core<'_, f64>) -> Vec2 {
    let mut found = None;
    match (a, b) {
        (Core::Point(point), _) | (_, Core::Point(point)) => return point,
        (Core::Box(a), Core::Box(b)) => return a.nearest_points(b)[0],
        (Core::Edge(p), Core::Edge(q)) => found = edges_point(p, q, false),
        _ => {
            any_edges_meeting([a, b], RadiusSum::none(), &mut |p, q, crosses| {
                found = edges_point(p.ends, q.ends, crosses);
                found.is_some()
            });
        }
    }
    found.unwrap_or_else(|| if a.bounds().holds(b.bounds()) { b.any_point() } else { a.any_point() })
}

/// A point where two edges meet, if they do: exact, unless they cross within both. `crosses` says that this is known.
#[inline]
pub fn edges_point(p: [Vec2; 2], q: [Vec2; 2], crosses: bool) -> Option<Vec2> {
    let (own, other) = (Aabb::between(p[0], p[1]), Aabb::between(q[0], q[1]));
    if !crosses {
        let lies_on = |point: Vec2, [from, to]: [Vec2; 2], bounds: Aabb<f64>| {
            (bounds.meets(Aabb::at(point)) && (point == from || point == to || orient2d(from, to, point).is_eq()))
                .then_some(point)
        };
        let end = || lies_on(p[0], q, other).or_else(|| lies_on(p[1], q, other));
        let end = end().or_else(|| lies_on(q[0], p, own)).or_else(|| lies_on(q[1], p, own));
        if end.is_some() || !cross_properly(p, q) {
            return end;
        }
    }
    Some(other.clamp(own.clamp(crossing_point(p[0], p, q[0], q))))
}
