//! Apart, touching or overlapping. For an outline, the edges near the other shape decide; where none does, the
//! location of one point. Paths that only seem to touch may still cross at a corner or after a shared stretch.

use crate::composite::{Composite, Location, Region, locate_outlines, paths_cross};
use crate::exact::RadiusSum;
use crate::kernel::{self, Relation};
use crate::math::{Real, Vec2, Vector};
use crate::shape::{ConvexCore, Core, Edge, Outline, TransformScratch, View};

/// The relation of two shapes, of which one is grown by `margin` more. A search of an outline may end at a relation
/// that is `enough`, though there is a closer one.
#[cfg_attr(debug_assertions, inline(never))]
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn relate<T: Real>(a: View<T>, b: View<T>, margin: T, enough: Relation) -> Relation {
    let radii = RadiusSum([a.radius, b.radius, margin]);
    match (a.core, b.core) {
        (Core::Convex(a), Core::Convex(b)) => kernel::relate(a, b, radii),
        (a, b) if !a.wide().bounds().meets(b.wide().bounds().grown(radii.upper_bound())) => Relation::Apart,
        (a, b) => relate_cores(&a.wide(), &b.wide(), &radii.wide(), enough),
    }
}

/// The relation of two shapes, as a call.
pub(crate) fn relate_dyn(a: View, b: View) -> Relation {
    relate_cores(&a.core, &b.core, &a.radii(b), Relation::Overlapping)
}

/// Whether two shapes have a common point, as a call.
pub(crate) fn intersects_dyn(a: View, b: View) -> bool {
    relate_cores(&a.core, &b.core, &a.radii(b), Relation::Touching) != Relation::Apart
}

/// Whether `shape.translated(offset)` does not overlap `other`, exactly.
pub(crate) fn is_clear_after<T: Real>(
    shape: View,
    offset: Vector<T>,
    other: View,
    room: &mut TransformScratch,
) -> bool {
    relate_dyn(room.translated(shape, offset), other) != Relation::Overlapping
}

/// Asserts that, where a margin should have made it so. It leaves out shapes that would take an allocation to move.
pub(crate) fn cross_check_placement<T: Real>(shape: View, offset: Vector<T>, other: View) {
    let Some(vertices) = shape.core.convex().map(|core| core.polygon().len()) else { return };
    if vertices <= 8 && !matches!(shape.core, Core::Outline(outline) if outline.edges.len() != vertices) {
        let is_clear = is_clear_after(shape, offset, other, &mut TransformScratch::default());
        assert!(is_clear, "{shape:?} moved by {offset:?} overlaps {other:?}");
    }
}

#[inline(never)]
pub(crate) fn relate_cores(a: &Core, b: &Core, radii: &RadiusSum, enough: Relation) -> Relation {
    if let (Core::Convex(a), Core::Convex(b)) = (a, b) {
        return kernel::relate_dyn(a, b, radii);
    }
    if !a.bounds().meets(b.bounds().grown(radii.upper_bound())) {
        return Relation::Apart;
    }
    let relation = match (a.simplified(), b.simplified()) {
        (Core::Convex(a), Core::Convex(b)) => return kernel::relate_dyn(&a, &b, radii),
        (Core::Outline(outline), Core::Convex(core)) | (Core::Convex(core), Core::Outline(outline)) => {
            outline_and_convex(outline, &core, radii, enough)
        }
        (Core::Outline(a), Core::Outline(b)) => outlines(a, b, radii, enough),
    };
    let may_cross = relation == Relation::Touching && enough == Relation::Overlapping && radii.is_zero();
    if may_cross && paths_cross(*a, *b) { Relation::Overlapping } else { relation }
}

fn outline_and_convex(outline: &Outline, core: &ConvexCore, radii: &RadiusSum, enough: Relation) -> Relation {
    if outline.is_closed && radii.is_zero() && !core.has_area() {
        return match *core {
            ConvexCore::Point(point) => outline.locate(point).relation(),
            _ => outline.locate_segment(core.first_edge(), Location::showing(enough)).relation(),
        };
    }
    match relate_edges(outline, core, radii, enough) {
        edges if edges < enough && outline.is_closed && starts_inside(outline, *core, radii) => Relation::Overlapping,
        edges => edges,
    }
}

/// The closest relation of any edge to a core, or one that is `enough`.
pub(super) fn relate_edges(outline: &Outline, core: &ConvexCore, radii: &RadiusSum, enough: Relation) -> Relation {
    outline.relate(core, radii, enough, |edge| kernel::relate_dyn(&ConvexCore::Segment(edge.ends), core, radii))
}

/// Whether a convex shape with area, which no edge of the polygon overlaps, is within it rather than out of it.
pub(super) fn starts_inside(polygon: &Outline, core: ConvexCore, radii: &RadiusSum) -> bool {
    if !polygon.bounds.holds(core.bounds()) {
        return false;
    }
    let edge = core.first_edge();
    let mut location = polygon.locate(edge[0]);
    if location == Location::BOUNDARY && radii.is_zero() {
        location = polygon.locate_heading(edge[0], edge);
    }
    location.has_any(Location::INSIDE | Location::ALONG)
}

fn outlines(a: &Outline, b: &Outline, radii: &RadiusSum, enough: Relation) -> Relation {
    if radii.is_zero() && (a.is_closed || b.is_closed) {
        // Areas whose edges run the same way along each other lie on the same side of them.
        let deep = if a.is_closed && b.is_closed { Location::INSIDE | Location::ALONG } else { Location::INSIDE };
        let [a_in_b, b_in_a] = locate_outlines(a, b, true, [deep | Location::showing(enough); 2]);
        return if (a_in_b | b_in_a).has_any(deep) { Relation::Overlapping } else { (a_in_b | b_in_a).relation() };
    }
    let relate =
        |[a, b]: [Edge; 2]| kernel::relate_dyn(&ConvexCore::Segment(a.ends), &ConvexCore::Segment(b.ends), radii);
    let is_within = |inner: &Outline, outer: &Outline| {
        // The parts of a polygon that is not simple need not lie within one another.
        let is_inside = |point: Vec2| outer.locate(point) == Location::INSIDE;
        outer.is_closed
            && match inner.is_non_simple() {
                true => inner.any_seed(true, is_inside),
                false => outer.bounds.holds(inner.bounds) && is_inside(inner.points[0]),
            }
    };
    match a.relate_pairs(b, radii, enough, &relate) {
        edges if edges < enough && (is_within(a, b) || is_within(b, a)) => Relation::Overlapping,
        edges => edges,
    }
}
