//! Relations in which an outline takes part. The edges near the other shape decide, unless one lies within the other.

use super::place::{self, Places};
use super::{Relate, Relation, relate_any};
use crate::exact::Reach;
use crate::math::Vec2;
use crate::shape::form::ask;
use crate::shape::{Capsule, Core, Outline, Quad, Segment, View};

/// At least one of the cores is an outline.
pub fn relate(a: Core<'_, f64>, b: Core<'_, f64>, reach: Reach<f64>) -> Relation {
    match (a, b) {
        _ if !a.bounds().meets(b.bounds().grown(reach.upper_bound())) => Relation::Apart,
        (Core::Point(point), Core::Outline(polygon)) | (Core::Outline(polygon), Core::Point(point))
            if polygon.is_closed && reach.is_zero() =>
        {
            place::of_point(polygon, point).relation()
        }
        (Core::Outline(a), Core::Outline(b)) => relate_outlines(a, b, reach),
        (Core::Outline(outline), other) | (other, Core::Outline(outline)) => relate_convex(outline, other, reach),
        _ => relate_any(a, b, reach),
    }
}

fn relate_convex(outline: &Outline, core: Core<'_, f64>, reach: Reach<f64>) -> Relation {
    if !outline.is_closed {
        return relate_edges(outline, core, reach);
    }
    if reach.is_zero() && !core.has_area() {
        return place::of_segment(outline, first_edge(core), Places::INSIDE).relation();
    }
    let edges = relate_edges(outline, core, reach);
    if edges == Relation::Overlapping || starts_inside(outline, core, reach) { Relation::Overlapping } else { edges }
}

/// Whether a convex shape with area, which no edge of the polygon overlaps, is within it rather than out of it.
pub fn starts_inside(polygon: &Outline, core: Core<'_, f64>, reach: Reach<f64>) -> bool {
    if !polygon.bounds.holds(core.bounds()) {
        return false;
    }
    let mut places = place::of_point(polygon, core.any_point());
    if places == Places::BOUNDARY && reach.is_zero() {
        let edge = first_edge(core);
        places = place::of_heading(polygon, edge[0], edge);
    }
    places.has_any(Places::INSIDE | Places::ALONG)
}

/// All of a convex core without area.
pub fn first_edge(core: Core<'_, f64>) -> [Vec2; 2] {
    core.corners(&mut Quad::default()).edge(0)
}

/// The closest relation of any edge to a core.
pub fn relate_edges(outline: &Outline, core: Core<'_, f64>, reach: Reach<f64>) -> Relation {
    let (mut closest, other) = (Relation::Apart, View { core, radius: reach.0[1] });
    outline.any_edge_near(core, reach.upper_bound(), &mut |edge| {
        let edge = Capsule { spine: Segment { ends: edge.ends }, radius: reach.0[0] };
        closest = closest.max(ask(Relate(reach.0[2]), &edge, &other));
        closest == Relation::Overlapping
    });
    closest
}

fn relate_outlines(a: &Outline, b: &Outline, reach: Reach<f64>) -> Relation {
    if reach.is_zero() && (a.is_closed || b.is_closed) {
        // Areas whose edges run the same way along each other lie on the same side of them.
        let depth = if a.is_closed && b.is_closed { Places::INSIDE | Places::ALONG } else { Places::INSIDE };
        let [a_in_b, b_in_a] = place::of_outlines(a, b, [depth; 2]);
        let places = a_in_b | b_in_a;
        return if places.has_any(depth) { Relation::Overlapping } else { places.relation() };
    }
    let mut closest = Relation::Apart;
    let edges_overlap = a.any_edge_pair(b, reach.upper_bound(), &mut |edge_a, edge_b| {
        closest = closest.max(relate_any(Core::Edge(edge_a.ends), Core::Edge(edge_b.ends), reach));
        closest == Relation::Overlapping
    });
    let is_within =
        |inner: &Outline, outer: &Outline| outer.is_closed && place::of_point(outer, inner.points[0]) == Places::INSIDE;
    if edges_overlap || is_within(a, b) || is_within(b, a) { Relation::Overlapping } else { closest }
}
