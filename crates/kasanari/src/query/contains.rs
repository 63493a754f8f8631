//! Whether no point of one shape lies outside another.

use alloc::vec::Vec;

use super::relate::lanes::ring_holds_disc;
use super::relate::outline::{first_edge, relate_edges, starts_inside};
use super::relate::place::{self, Location};
use super::relate::{Meets, Relation, relate, relate_dyn};
use crate::exact::{RadiusSum, orient2d};
use crate::math::{Aabb, Real, Vec2, Vector};
use crate::shape::form::{BOX, EDGE, Form, POINT, Question};
use crate::shape::{Core, Outline, Quad, View};

/// Whether the first shape contains the second.
pub struct Contains;

impl<T: Real> Question<T> for Contains {
    type Output = bool;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn forms<const A: u8, const B: u8>(self, outer: Form<'_, T, A>, inner: Form<'_, T, B>) -> bool {
        let bounds_hold = outer.bounds().grown(outer.radius).holds(inner.bounds().grown(inner.radius));
        match (A, B) {
            (POINT | EDGE, POINT) => (outer.radius >= inner.radius) & meets_shrunk(outer, inner.at(), inner.radius),
            (BOX, _) if inner.radius == T::ZERO => bounds_hold,
            (BOX, _) => bounds_hold && outer.bounds().holds(inner.bounds().grown_outward(inner.radius)),
            _ if !bounds_hold => false,
            (_, POINT) if outer.radius >= inner.radius => meets_shrunk(outer, inner.at(), inner.radius),
            (_, EDGE) if outer.radius >= inner.radius => {
                inner.ends.iter().all(|&end| meets_shrunk(outer, end, inner.radius))
            }
            (POINT | EDGE, BOX) if outer.radius >= inner.radius => {
                inner.bounds().corners().iter().all(|&corner| meets_shrunk(outer, corner, inner.radius))
            }
            _ => contains_dyn(outer.wide().view(), inner.wide().view()),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn outlines(self, outer: View<'_, f64>, inner: View<'_, f64>) -> bool {
        match (outer.core, inner.core) {
            _ if !outer.bounds().holds(inner.bounds()) => false,
            (Core::Box(_), _) if inner.radius == 0.0 => true,
            (_, Core::Point(_)) if inner.radius == 0.0 => Question::<f64>::outlines(Meets, outer, inner),
            _ => contains_dyn(outer, inner),
        }
    }
}

/// A convex shape holds a disc if it meets the centre once its own radius is shrunk by the disc's.
#[cfg_attr(not(debug_assertions), inline(always))]
fn meets_shrunk<T: Real, const KIND: u8>(outer: Form<'_, T, KIND>, center: Vector<T>, radius: T) -> bool {
    relate(outer, Form::point(center, -radius)) != Relation::Apart
}

fn contains_dyn(outer: View<'_, f64>, inner: View<'_, f64>) -> bool {
    match outer.core {
        Core::Outline(polyline) if !polyline.is_closed => match inner.core {
            _ if inner.has_area() => false,
            Core::Outline(other) => other.edges.iter().all(|edge| covers(polyline, edge.ends)),
            core => covers(polyline, first_edge(core)),
        },
        Core::Outline(polygon) if polygon.convex.is_none() => polygon_contains(polygon, inner),
        // A convex shape holds the hull of whatever it holds.
        _ => match inner.core {
            Core::Outline(other) => other.points.iter().all(|&point| holds_disc(outer, point, inner.radius)),
            core => core.corners(&mut Quad::default()).iter().all(|point| holds_disc(outer, point, inner.radius)),
        },
    }
}

fn holds_disc(convex: View<'_, f64>, center: Vec2, radius: f64) -> bool {
    if radius <= convex.radius {
        return relate_dyn(convex.core, Core::Point(center), RadiusSum::of(convex.radius, -radius)) != Relation::Apart;
    }
    // What the convex shape's own radius does not cover must fit within its core.
    if let Core::ConvexPolygon(ring) = convex.core
        && ring.len() > 2
    {
        return ring_holds_disc(ring, center, radius, -convex.radius);
    }
    let (center, excess) = (Core::Point(center), RadiusSum::of(radius, -convex.radius));
    let is_clear = |edge: [Vec2; 2]| relate_dyn(Core::Edge(edge), center, excess) != Relation::Overlapping;
    relate_dyn(convex.core, center, RadiusSum::none()) == Relation::Overlapping
        && match convex.core {
            Core::Outline(outline) => {
                relate_edges(outline, &center, &excess, Relation::Overlapping) != Relation::Overlapping
            }
            core => core.corners(&mut Quad::default()).edges().all(is_clear),
        }
}

fn polygon_contains(polygon: &Outline, inner: View<'_, f64>) -> bool {
    let radii = RadiusSum::of(inner.radius, 0.0);
    match inner.core {
        Core::Outline(other) if radii.is_zero() => {
            // An area also sticks out where it fills a hole, or covers one.
            let out = if other.is_closed { Location::OUTSIDE | Location::AGAINST } else { Location::OUTSIDE };
            let [inner_places, outer_places] = place::of_outlines(other, polygon, [out, Location::INSIDE]);
            !inner_places.has_any(out) && !outer_places.has_any(Location::INSIDE)
        }
        core if inner.has_area() => {
            relate_edges(polygon, &core, &radii, Relation::Overlapping) != Relation::Overlapping
                && starts_inside(polygon, core, radii)
        }
        Core::Point(point) => place::of_point(polygon, point) != Location::OUTSIDE,
        core => !place::of_segment(polygon, first_edge(core), Location::OUTSIDE).has_any(Location::OUTSIDE),
    }
}

/// Whether the edges that lie in line with a segment leave no gap in it.
fn covers(polyline: &Outline, [a, b]: [Vec2; 2]) -> bool {
    if a == b {
        return relate_edges(polyline, &Core::Point(a), &RadiusSum::none(), Relation::Touching) != Relation::Apart;
    }
    let in_order = |[a, b]: [Vec2; 2]| if a.precedes(b) { [a, b] } else { [b, a] };
    let mut in_line: Vec<[Vec2; 2]> = Vec::new();
    polyline.any_edge_near(Core::Edge([a, b]), 0.0, &mut |edge| {
        if edge.bounds().meets(Aabb::between(a, b)) && edge.ends.iter().all(|&end| orient2d(a, b, end).is_eq()) {
            in_line.push(in_order(edge.ends));
        }
        false
    });
    in_line.sort_unstable_by(|first, second| first[0].order(&second[0]));
    let [mut covered_to, end] = in_order([a, b]);
    for [low, high] in in_line {
        if !covered_to.precedes(low) && covered_to.precedes(high) {
            covered_to = high;
        }
    }
    !covered_to.precedes(end)
}
