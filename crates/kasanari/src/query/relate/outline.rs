//! Relations in which an outline takes part. The edges near the other shape decide, unless one lies within the other.

use super::place::{self, Location};
use super::runs::{any_edge_meeting, any_edges_meeting};
use super::{Relate, Relation, relate_dyn};
use crate::exact::RadiusSum;
use crate::math::Vec2;
use crate::shape::form::ask;
use crate::shape::{Capsule, Core, Outline, Quad, Segment, View};

/// At least one of the cores is an outline. The search may end at a relation that is `enough`, though there is a
/// closer one.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn relate(a: Core<'_, f64>, b: Core<'_, f64>, radii: RadiusSum<f64>, enough: Relation) -> Relation {
    match (a, b) {
        _ if !a.bounds().meets(b.bounds().grown(radii.upper_bound())) => Relation::Apart,
        (Core::Point(point), Core::Outline(polygon)) | (Core::Outline(polygon), Core::Point(point))
            if polygon.is_closed && radii.is_zero() =>
        {
            place::of_point_in_bounds(polygon, point).relation()
        }
        (Core::Outline(a), Core::Outline(b)) => relate_outlines(a, b, radii, enough),
        (Core::Outline(outline), other) | (other, Core::Outline(outline)) => {
            relate_convex(outline, &other, &radii, enough)
        }
        _ => unreachable!("one core is an outline"),
    }
}

fn relate_convex(outline: &Outline, core: &Core<'_, f64>, radii: &RadiusSum<f64>, enough: Relation) -> Relation {
    if outline.is_closed && radii.is_zero() && !core.has_area() {
        return place::of_segment(outline, first_edge(*core), Location::showing(enough)).relation();
    }
    match relate_edges(outline, core, radii, enough) {
        edges if edges < enough && outline.is_closed && starts_inside(outline, *core, *radii) => Relation::Overlapping,
        edges => edges,
    }
}

/// Whether a convex shape with area, which no edge of the polygon overlaps, is within it rather than out of it.
#[inline]
pub fn starts_inside(polygon: &Outline, core: Core<'_, f64>, radii: RadiusSum<f64>) -> bool {
    if !polygon.bounds.holds(core.bounds()) {
        return false;
    }
    let mut places = place::of_point_in_bounds(polygon, core.any_point());
    if places == Location::BOUNDARY && radii.is_zero() {
        let edge = first_edge(core);
        places = place::of_heading(polygon, edge[0], edge);
    }
    places.has_any(Location::INSIDE | Location::ALONG)
}

/// All of a convex core without area.
#[inline]
pub fn first_edge(core: Core<'_, f64>) -> [Vec2; 2] {
    match core {
        Core::Edge(ends) => ends,
        _ => core.corners(&mut Quad::default()).edge(0),
    }
}

/// The closest relation of any edge to a core, or one that is `enough`.
#[inline]
pub fn relate_edges(outline: &Outline, core: &Core<'_, f64>, radii: &RadiusSum<f64>, enough: Relation) -> Relation {
    #[inline(never)]
    fn relate_edge(ends: [Vec2; 2], core: &Core<'_, f64>, &RadiusSum([r, s, t]): &RadiusSum<f64>) -> Relation {
        ask(Relate(t), &Capsule { spine: Segment { ends }, radius: r }, &View { core: *core, radius: s })
    }
    let mut closest = Relation::Apart;
    any_edge_meeting(
        outline,
        core,
        radii,
        #[inline(always)]
        |edge, is_sure| {
            closest = if is_sure { Relation::Overlapping } else { closest.max(relate_edge(edge.ends, core, radii)) };
            closest >= enough
        },
    );
    closest
}

fn relate_outlines(a: &Outline, b: &Outline, radii: RadiusSum<f64>, enough: Relation) -> Relation {
    if radii.is_zero() && (a.is_closed || b.is_closed) {
        // Areas whose edges run the same way along each other lie on the same side of them.
        let depth = if a.is_closed && b.is_closed { Location::INSIDE | Location::ALONG } else { Location::INSIDE };
        let [a_in_b, b_in_a] = place::of_outlines(a, b, [depth | Location::showing(enough); 2]);
        let places = a_in_b | b_in_a;
        return if places.has_any(depth) { Relation::Overlapping } else { places.relation() };
    }
    let mut closest = Relation::Apart;
    let is_done = any_edges_meeting([Core::Outline(a), Core::Outline(b)], radii, &mut |a, b, is_sure| {
        closest = if is_sure {
            Relation::Overlapping
        } else {
            closest.max(relate_dyn(Core::Edge(a.ends), Core::Edge(b.ends), radii))
        };
        closest >= enough
    });
    let is_within = |inner: &Outline, outer: &Outline| {
        outer.is_closed
            && outer.bounds.holds(inner.bounds)
            && place::of_point(outer, inner.points[0]) == Location::INSIDE
    };
    if !is_done && (is_within(a, b) || is_within(b, a)) { Relation::Overlapping } else { closest }
}
