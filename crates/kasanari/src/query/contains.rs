//! Whether no point of one shape lies outside another.

use alloc::vec::Vec;

use super::relate::{relate_cores, relate_edges, starts_inside};
use crate::composite::{Composite, Location, Region, locate_outlines};
use crate::exact::{RadiusSum, orient2d};
use crate::kernel::{self, Relation, boxes, point_segment, sat};
use crate::math::{Aabb, Real, Vec2, sort_by};
use crate::shape::ConvexCore::{Box, Point, Polygon, Segment};
use crate::shape::{Core, Outline, View};

#[cfg_attr(debug_assertions, inline(never))]
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn contains<T: Real>(outer: View<T>, inner: View<T>) -> bool {
    // A convex shape holds a disc if it meets the centre once its own radius is shrunk by the disc's.
    let (is_larger, shrunk) = (outer.radius >= inner.radius, RadiusSum::of(outer.radius, -inner.radius));
    let meets = |relation: Relation| relation != Relation::Apart;
    match (outer.core, inner.core) {
        (Core::Convex(Box(aabb)), _) if inner.radius == T::ZERO => aabb.holds(inner.core.bounds()),
        (Core::Convex(Point(p)), Core::Convex(Point(q))) => is_larger & meets(boxes::relate_points(p, q, shrunk)),
        (Core::Convex(Segment(p)), Core::Convex(Point(q))) => is_larger & meets(point_segment::relate(q, p, shrunk)),
        _ if !outer.bounds().holds(inner.bounds()) => false,
        (Core::Convex(Point(p)), Core::Convex(core)) => {
            is_larger && core.all_vertices(|vertex| meets(boxes::relate_points(p, vertex, shrunk)))
        }
        (Core::Convex(Segment(p)), Core::Convex(core)) => {
            is_larger && core.all_vertices(|vertex| meets(point_segment::relate(vertex, p, shrunk)))
        }
        (Core::Convex(Polygon(_, polygon)), Core::Convex(core)) if is_larger => {
            core.all_vertices(|vertex| meets(sat::relate(polygon, Point(vertex.wide()), shrunk.wide())))
        }
        (Core::Convex(Box(aabb)), _) => aabb.holds(inner.outer_bounds()),
        _ => contains_dyn(&outer.wide(), &inner.wide()),
    }
}

#[inline(never)]
fn contains_dyn(outer: &View, inner: &View) -> bool {
    let (outer, inner) = (outer.simplified(), inner.simplified());
    match (outer.core, inner.core) {
        (Core::Outline(polyline), _) if !polyline.is_closed => match inner.core {
            _ if inner.has_area() => false,
            Core::Outline(other) => other.edges.iter().all(|edge| covers(polyline, edge.ends)),
            Core::Convex(core) => covers(polyline, core.first_edge()),
        },
        (Core::Outline(polygon), _) if polygon.convex.is_none() => polygon_contains(polygon, inner),
        // A convex shape holds the hull of whatever it holds.
        (_, Core::Outline(other)) => other.points.iter().all(|&point| holds_disc(&outer, point, inner.radius)),
        (_, Core::Convex(core)) => core.all_vertices(|point| holds_disc(&outer, point, inner.radius)),
    }
}

fn holds_disc(convex: &View, center: Vec2, radius: f64) -> bool {
    let (point, shrunk) = (Point(center), RadiusSum::of(convex.radius, -radius));
    // What the convex shape's own radius does not cover must fit within its core.
    let excess = RadiusSum::of(radius, -convex.radius);
    match convex.core {
        Core::Convex(core) if radius <= convex.radius => kernel::relate_dyn(&core, &point, &shrunk) != Relation::Apart,
        Core::Convex(Point(_) | Segment(_)) => false,
        Core::Convex(core @ (Box(_) | Polygon(..))) => sat::holds_disc(&core.polygon(), center, excess),
        Core::Outline(_) if radius <= convex.radius => {
            relate_cores(&convex.core, &Core::Convex(point), &shrunk, Relation::Touching) != Relation::Apart
        }
        Core::Outline(outline) => {
            outline.locate(center) == Location::INSIDE
                && relate_edges(outline, &point, &excess, Relation::Overlapping) != Relation::Overlapping
        }
    }
}

fn polygon_contains(polygon: &Outline, inner: View) -> bool {
    let radii = RadiusSum::of(inner.radius, 0.0);
    match inner.core {
        Core::Outline(other) if radii.is_zero() => {
            // An area also sticks out where it fills a hole, or covers one.
            let out = if other.is_closed { Location::OUTSIDE | Location::AGAINST } else { Location::OUTSIDE };
            let [of_inner, of_outer] = locate_outlines(other, polygon, false, [out, Location::INSIDE]);
            !of_inner.has_any(out) && !of_outer.has_any(Location::INSIDE)
        }
        Core::Convex(Point(point)) if radii.is_zero() => polygon.locate(point) != Location::OUTSIDE,
        Core::Convex(core) if !inner.has_area() => {
            !polygon.locate_segment(core.first_edge(), Location::OUTSIDE).has_any(Location::OUTSIDE)
        }
        // Only a convex shape has a radius.
        core => core.convex().is_some_and(|core| {
            let is_cut = polygon.any_near(&core, &radii, |edge, is_sure| {
                (is_sure || kernel::relate_dyn(&Segment(edge.ends), &core, &radii) == Relation::Overlapping)
                    && polygon.spike(edge.ends).is_none()
            });
            !is_cut && starts_inside(polygon, core, &radii)
        }),
    }
}

/// Whether the edges that lie in line with a segment leave no gap in it.
fn covers(polyline: &Outline, [a, b]: [Vec2; 2]) -> bool {
    if a == b {
        return relate_edges(polyline, &Point(a), &RadiusSum::none(), Relation::Touching) != Relation::Apart;
    }
    let mut in_line: Vec<[Vec2; 2]> = Vec::new();
    polyline.any_near(&Segment([a, b]), &RadiusSum::none(), |edge, _| {
        if edge.bounds().meets(Aabb::between(a, b)) && edge.ends.iter().all(|&end| orient2d(a, b, end).is_eq()) {
            in_line.push(Vec2::sorted(edge.ends));
        }
        false
    });
    sort_by(&mut in_line, |first, second| first[0].order(&second[0]));
    let [mut covered_to, end] = Vec2::sorted([a, b]);
    for [low, high] in in_line {
        if !covered_to.precedes(low) && covered_to.precedes(high) {
            covered_to = high;
        }
    }
    !covered_to.precedes(end)
}
