//! Point location in a polygon that touches or crosses itself. Its edges do not say where the inside is, so each piece
//! of a segment asks the even-odd rule for what lies beside it.

use super::Composite;
use super::location::{Location, Region, intersection};
use crate::exact::{Cut, RadiusSum, Scanline};
use crate::math::{Aabb, Vec2};
use crate::shape::{ConvexCore, Outline, Sides};

impl Location {
    /// Of a piece with these sides in the region. `own` gives those in the shape that it is a part of.
    pub(super) fn of_sides(region: Sides, own: impl FnOnce() -> Sides) -> Self {
        if region.is_inside() {
            return Self::INSIDE;
        }
        if !region.is_on_edge {
            return Self::OUTSIDE;
        }
        let own = own();
        let of_side = |own: bool, region: bool| match (own, region) {
            (false, _) => Self::BOUNDARY,
            (true, true) => Self::ALONG,
            (true, false) => Self::AGAINST,
        };
        Self::BOUNDARY | of_side(own.left, region.left) | of_side(own.right, region.right)
    }
}

/// The locations that a segment has just after it meets an edge. `own` gives its own sides after a cut.
fn after_meeting(region: &Outline, edge: [Vec2; 2], segment: [Vec2; 2], own: &dyn Fn(Cut) -> Sides) -> Location {
    let (line, [from, to], mut found) = (Scanline::of(segment), segment, Location::BOUNDARY);
    let Some([first, last]) = line.cuts(edge).filter(|_| from != to) else { return found };
    let first = if first.cmp_point(from).is_gt() { line.cut_at(from) } else { first };
    let cuts = [Some(first), (last.through != first.through).then_some(last)];
    for cut in cuts.into_iter().flatten().filter(|cut| cut.cmp_point(to).is_gt()) {
        found |= Location::of_sides(region.sides_after(line, cut, Aabb::between(from, to)), || own(cut));
    }
    found
}

/// As [`Region::locate_segment`].
pub(super) fn locate_segment(region: &Outline, segment @ [from, to]: [Vec2; 2], enough: Location) -> Location {
    let mut found = region.locate(from);
    let _ = found.has_any(enough)
        || from == to
        || region.any_near(&ConvexCore::Segment(segment), &RadiusSum::none(), |edge, crosses| {
            if intersection(segment, edge.ends, crosses).is_some() {
                found |= after_meeting(region, edge.ends, segment, &|_| Sides::default());
            }
            found.has_any(enough)
        });
    found
}

/// The locations of the edges of `own` in `region`, up to the first that is `enough`.
pub(super) fn locate_edges(own: &Outline, with_spikes: bool, region: &Outline, enough: Location) -> Location {
    let mut found = Location::default();
    let _ = own.any_pair(region, &RadiusSum::none(), &mut |[edge, other], crosses| {
        if (with_spikes || own.spike(edge.ends).is_none()) && intersection(edge.ends, other.ends, crosses).is_some() {
            // Both ways, as its edges need not follow each other.
            for ends in [edge.ends, edge.reversed().ends] {
                let own_sides = |cut: Cut| match own.has_area() {
                    true => own.sides_after(Scanline::of(ends), cut, edge.bounds()),
                    false => Sides::default(),
                };
                found |= after_meeting(region, other.ends, ends, &own_sides);
            }
        }
        found.has_any(enough)
    }) || own.any_seed(with_spikes, |seed| {
        found |= region.locate(seed);
        found.has_any(enough)
    });
    found
}
